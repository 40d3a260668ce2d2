"""The `run` command."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated

from emojikit.commands.options import Option, Options, Scheduler, Workers
from emojikit.commands.registry import step
from emojikit.runtime.paths import StrPath

if TYPE_CHECKING:
    from emojikit.pipeline.running import Verdict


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
    from emojikit.pipeline.running import run_study

    return run_study(options)
