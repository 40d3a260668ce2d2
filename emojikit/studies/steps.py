"""The steps that run other steps: `run` and `demo`."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated

from emojikit.runtime.options import Option, Options, Scheduler, Seed, StrPath, Workers
from emojikit.runtime.steps import step

if TYPE_CHECKING:
    from emojikit.studies.running import Verdict


@dataclass(frozen=True)
class RunOptions(Options):
    study: Annotated[StrPath, Option("A YAML file that lists steps.", path="input")]
    _: KW_ONLY
    dry_run: Annotated[
        bool, Option("Print the same work as shell commands, and say which are stale.")
    ] = False
    workers: Workers = None
    scheduler: Scheduler = None


@step(RunOptions)
def run(options: RunOptions) -> list["Verdict"]:
    """Run a whole study from one file.

    A step is skipped when its inputs, its options and emojikit's version are unchanged, so a run
    that was killed goes on where it stopped. `emojikit demo` writes a study file to copy.

    Example:
      emojikit run study.yaml --dry-run
      emojikit run study.yaml --scheduler tcp://127.0.0.1:8786
    """
    from emojikit.studies.running import run_study

    return run_study(options)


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

    from emojikit.studies.demo.sample import write_sample

    return run(write_sample(Path(options.output), options.seed), workers=options.workers)
