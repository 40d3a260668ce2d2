import sys

from emojikit.cli.display import Display
from emojikit.commands.alerts import AlertsOptions
from emojikit.forum.alerts.watching import Alerts
from emojikit.runtime.wording import counted


def show(result: Alerts, options: AlertsOptions, display: Display) -> None:
    # cron mails whatever a job prints, so a quiet night must leave standard error empty too.
    if sys.stderr.isatty():
        alerts, posts = counted(len(result.alerts), "alert"), counted(result.new_posts, "new post")
        display.summary(
            f"{alerts}, from {posts}.",
            f"{counted(result.waiting, 'more post')} will come later." if result.waiting else "",
        )
