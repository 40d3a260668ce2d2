from pathlib import Path

from emojikit.cli.display import Display
from emojikit.embeddings.steps import ExportOptions
from emojikit.runtime.options import STANDARD_STREAM


def show(result: list[Path], options: ExportOptions, display: Display) -> None:
    if options.output != STANDARD_STREAM:
        names = ", ".join(path.name for path in result) if len(result) > 1 else ""
        display.summary(f"Exported {options.artifact} to {options.output}", names)
