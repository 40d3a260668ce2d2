import sys

from emojikit.cli.display import Display
from emojikit.commands.report import ReportOptions
from emojikit.reports.reporting import Report
from emojikit.runtime.errors import UsageError
from emojikit.runtime.files import open_output
from emojikit.runtime.paths import STANDARD_STREAM


def show(result: Report, options: ReportOptions, display: Display) -> None:
    if not (options.output or options.figures):
        if sys.stdout.isatty():
            raise UsageError("a page is no use in a terminal", hint="Name its file: -o report.html")
        with open_output(STANDARD_STREAM) as output:
            output.write(result.html.encode())
    size = f"{len(result.html.encode()) / 1e6:.1f} MB"
    display.summary(
        result.headline,
        f"Wrote {options.output} ({size})." if options.output else "",
        f"Saved {len(result.figures)} files in {options.figures}." if options.figures else "",
    )
