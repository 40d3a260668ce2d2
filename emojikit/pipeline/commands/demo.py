"""The `demo` command."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from emojikit.commands.options import Option, Options, Seed, Workers
from emojikit.commands.registry import step
from emojikit.commands.summary import Summary
from emojikit.pipeline.commands.run import StudyRun, run
from emojikit.runtime.paths import StrPath


@dataclass(frozen=True, kw_only=True)
class DemoOptions(Options):
    output: Annotated[
        StrPath, Option("The folder to write.", metavar="FOLDER", short="-o", path="output")
    ] = "emojikit-demo"
    sample_only: Annotated[bool, Option("Write the posts and the study file, and run nothing.")] = (
        False
    )
    seed: Seed = 0
    workers: Workers = None


class Demo(StudyRun):
    def describe(self) -> Summary:
        if not self:
            return Summary(
                f"Wrote synthetic posts into {os.path.relpath(self.study.parent / 'synthetic')}.",
                next_command=shlex.join(["emojikit", "run", os.path.relpath(self.study)]),
            )
        return Summary(
            "The demo is done. Its posts are synthetic, and its differences were planted.",
            [
                f"To start a study of your own, copy {os.path.relpath(self.study)}.",
                "Open these pages in a browser:",
                *(f"  {page}" for page in self.pages),
            ],
        )


@step(DemoOptions)
def demo(options: DemoOptions) -> Demo:
    """Run both studies on a synthetic sample.

    Makes up posts from five countries and a course forum, plants some differences in them, and
    prints each command as it runs. It needs no network.

    Example:
      emojikit demo
    """
    from emojikit.pipeline.demo.sample import write_sample

    study = write_sample(Path(options.output), options.seed)
    return Demo([] if options.sample_only else run(study, workers=options.workers), study)
