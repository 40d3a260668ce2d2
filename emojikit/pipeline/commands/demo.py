"""The `demo` command."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from emojikit.commands.options import Option, Options, Seed, Workers
from emojikit.commands.registry import step
from emojikit.commands.run import run
from emojikit.runtime.paths import StrPath

if TYPE_CHECKING:
    from emojikit.pipeline.running import Verdict


@dataclass(frozen=True, kw_only=True)
class DemoOptions(Options):
    output: Annotated[
        StrPath, Option("The folder to write.", metavar="FOLDER", short="-o", path="output")
    ] = "emojikit-demo"
    seed: Seed = 0
    workers: Workers = None


@step(DemoOptions)
def demo(options: DemoOptions) -> list["Verdict"]:
    """Run both studies on a synthetic sample.

    Makes up posts from five countries and a course forum, plants some differences in them, and
    prints each command as it runs. It needs no network.

    Example:
      emojikit demo
    """
    from pathlib import Path

    from emojikit.pipeline.demo.sample import write_sample

    return run(write_sample(Path(options.output), options.seed), workers=options.workers)
