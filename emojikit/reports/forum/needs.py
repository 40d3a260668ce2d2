"""The two sections that lead the page: what students are stuck on, and who is waiting."""

from emojikit.forum.dashboard import Dashboard
from emojikit.forum.disclosure import ShownPost
from emojikit.forum.needs import POSSIBLE
from emojikit.forum.topics.naming import FEWEST_STUDENTS
from emojikit.forum.trends import WeeklyTrend, day_of
from emojikit.reports.charts.panels import Bars
from emojikit.reports.forum.findings import waiting_finding
from emojikit.reports.forum.names import Names
from emojikit.reports.forum.tables import topic_rows, waiting_rows
from emojikit.reports.page import Figure, Section
from emojikit.runtime.wording import counted, day, percent, shortened

_MOST_BARS = 26  # in a topic's small chart of its weeks


def topics_section(dashboard: Dashboard, names: Names) -> Section:
    topics = dashboard.topics
    finding = f"No subject is shared by {names.students(dashboard.min_students)}"
    finding += " in more than one thread." if dashboard.knows_replies else "."
    if topics:
        where = "across threads" if dashboard.knows_replies else "in several posts"
        finding = f"{counted(len(topics), 'subject comes', 'subjects come')} up {where}."
    if rising := [t for t in topics if t.trend and t.trend.direction == "rising"]:
        finding += f" “{rising[0].name}” rose in the last seven days."
    how_to_read = (
        "Posts that need help, or may, are grouped by the words that they share. A topic is named "
        f"by phrases that the reading has, or that at least {FEWEST_STUDENTS} students use in more "
        "than one thread."
    )
    figure = Figure(finding, "topics", rows=topic_rows(dashboard))
    return Section("topics", "What they are stuck on", [figure], how_to_read)


def topics_chart(dashboard: Dashboard) -> Bars:
    bars = [
        (
            shortened(t.name, 44),
            float(t.size.students),
            f"{t.size.students:,}" + f" ({t.size.waiting:,} waiting)" * dashboard.knows_replies,
        )
        for t in dashboard.topics
    ]
    return Bars({f"What they are stuck on, by number of {Names(dashboard).writer}s": bars})


def waiting_section(dashboard: Dashboard) -> Section:
    order = "The likeliest to need help come first"
    if dashboard.last_day:
        order += (
            ", and of those about as likely, the one that has waited longest. Days are counted "
            f"up to the last post, on {day(dashboard.last_day)}"
        )
    answers = (
        "A post waits until somebody else answers it, or its writer says that it is solved. A "
        "reply that says “me too”, or asks for help itself, is no answer. "
    ) * dashboard.knows_replies
    how_to_read = (
        f"{answers}A model's guess is listed from a chance of {percent(POSSIBLE)}. {order}."
    )
    notes = []
    posts = [post for post, _ in dashboard.waiting]
    if any(post.id or post.thread for post in posts) and not any(post.url for post in posts):
        notes.append("To link each post to the forum, give its address with --forum-url.")
    if any(not (post.id or post.url) for post in posts):
        notes.append("“Post no. 5” is the fifth post in the export.")
    if dashboard.has_quotes and (bare := sum(not post.quote for post in posts)):
        notes.append(f"The last {bare:,} have no quote, to keep the page small.")
    figure = Figure(
        waiting_finding(dashboard), "waiting", rows=waiting_rows(dashboard), note=" ".join(notes)
    )
    return Section("waiting", "Who is waiting", [figure], how_to_read)


def why(post: ShownPost) -> str:
    """It is said to need help."""
    if post.reason == "label":
        return "Labelled"
    if post.reason == "tag":
        return " ".join(post.tags[:2]) or "Tagged"
    if not post.reason:
        return f"{percent(post.probability)} chance"
    return "Likely" if post.probability is None else f"{percent(post.probability)} likely"


def waited(post: ShownPost, dashboard: Dashboard) -> str:
    if not (post.created_at and dashboard.last_day):
        return ""
    days = (dashboard.last_day - day_of(post.created_at)).days
    return counted(days, "day") if days else "new"


def trend_words(trend: WeeklyTrend) -> str:
    if not trend.recent:
        return f"quiet since {trend.last_day.day} {trend.last_day:%b}"
    return f"{trend.direction}: {trend.recent:,} in the last 7 days"


def trend_heights(trend: WeeklyTrend) -> list[int]:
    """Of the latest weeks' bars, in percent."""
    weekly = trend.weekly[-_MOST_BARS:]
    return [round(100 * posts / max(1, *weekly)) for posts in weekly]
