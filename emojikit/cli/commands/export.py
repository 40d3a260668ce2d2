from pathlib import Path

from emojikit.cli.display import Display
from emojikit.commands.export import ExportOptions
from emojikit.runtime.paths import STANDARD_STREAM


def show(result: list[Path], options: ExportOptions, display: Display) -> None:
    if options.output != STANDARD_STREAM:
        inside = [path.relative_to(options.output).parts for path in result]
        names = dict.fromkeys(parts[0] + "/" * (len(parts) > 1) for parts in inside if parts)
        display.summary(f"Exported to {options.output}", ", ".join(names))
