from pathlib import Path

from emojikit.cli.commands.run import while_running
from emojikit.cli.display import Display
from emojikit.commands.demo import DemoOptions
from emojikit.pipeline.running import Verdict

__all__ = ["show", "while_running"]


def show(verdicts: list[Verdict], options: DemoOptions, display: Display) -> None:
    folder = Path(options.output)
    pages = [path for job, _ in verdicts for path in job.outputs if path.suffix == ".html"]
    display.summary(
        "\nThe demo is done. Its posts are synthetic, and its differences were planted.",
        f"To start a study of your own, copy {folder / 'study.yaml'}.",
        "Open these pages in a browser:",
        *(f"  {folder / page.name}" for page in pages),
    )
