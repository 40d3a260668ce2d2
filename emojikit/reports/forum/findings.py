"""The sentences at the top of a dashboard, which its summary in the terminal shares."""

from emojikit.forum.dashboard import Dashboard, ModelNote
from emojikit.reports.forum.names import Names
from emojikit.reports.forum.ranking import passage_finding
from emojikit.runtime.wording import counted, day, listed, percent

HOW_TO_QUOTE = (
    "This page holds no student's post, so it can be passed on. For the teaching team's own page, "
    "with quotes and thread titles, add --examples 3."
)
HOLDS_POSTS = "This page holds students' posts. Keep it within the teaching team."
NO_STAFF = (
    "No staff are known, so teachers' posts count as students'. Name the staff with --staff FILE."
)


def headline(dashboard: Dashboard, names: Names) -> str:
    view = dashboard.views[0]
    # Tags that point to a paragraph say more than a topic can.
    is_clear = view.source != "model" and any(each.is_beyond_chance for each in view.ranking)
    if dashboard.watches_help and dashboard.topics and not is_clear:
        topic = dashboard.topics[0]
        verb = "are stuck on" if dashboard.authors else "ask about"
        subject = topic.phrases[0] if " " in topic.phrases[0] else topic.name
        return f"{names.students(topic.size.students)} {verb} “{subject}”"
    has_news = dashboard.waiting or (dashboard.size.need_help and not view.ranking)
    if dashboard.watches_help and has_news and not is_clear:
        return waiting_finding(dashboard).removesuffix(".")
    return passage_finding(view, names)


def waiting_finding(dashboard: Dashboard) -> str:
    size = dashboard.size
    unsure = sum(not post.reason for post, _ in dashboard.waiting)
    if unsure and dashboard.knows_replies:
        if not (sure := size.waiting - unsure):
            return f"{counted(unsure, 'post')} may be waiting for an answer."
        waiting = f"{counted(sure, 'post is', 'posts are')} waiting for an answer"
        return f"{waiting}, and {unsure:,} more may be."
    if not size.need_help:
        return (
            f"{counted(unsure, 'post')} may need help." if unsure else "No post seems to need help."
        )
    if not dashboard.knows_replies:
        return (
            f"{counted(size.need_help, 'post needs', 'posts need')} help, but the export does not "
            "say which were answered."
        )
    if not size.waiting:
        return "Every post that needs help has had an answer."
    return f"{counted(size.waiting, 'post is', 'posts are')} waiting for an answer."


def extent(dashboard: Dashboard) -> str:
    words, first, last = (
        counted(dashboard.size.posts, "post"),
        dashboard.first_day,
        dashboard.last_day,
    )
    if dashboard.authors:
        by = "by at least" if dashboard.anonymous else "by"
        words += f" {by} {counted(dashboard.authors, 'student')}"
    if dashboard.runs:
        words += f" in {len(dashboard.runs)} runs of the course"
    if first and last:
        words += f", on {day(first)}" if first == last else f", from {day(first)} to {day(last)}"
    return f"{words}."


def basis(dashboard: Dashboard) -> str:
    """On whose word posts are said to need help."""
    size, reasons = dashboard.size, dashboard.reasons
    sources = {"tag": "their tags", "label": "a person's labels", "model": "a model's guess"}
    if not reasons:
        return ""
    by = listed(f"{reasons[key]:,} by {words}" for key, words in sources.items() if reasons[key])
    share = f"{counted(size.need_help, 'post')} ({percent(size.need_help / size.posts)})"
    need = "needs" if size.need_help == 1 else "need"
    if len(reasons) == 1:
        return f"{share} {need} help, going by {sources[next(iter(reasons))]}."
    return f"{share} {need} help: {by}."


def about_model(note: ModelNote) -> str:
    name = "emojikit's built-in model" if note.is_builtin else f"the trained model {note.name}"
    untrained = ", which has not been trained on this course" if note.is_builtin else ""
    return f"The guesses are those of {name}{untrained}. {note.quality}"
