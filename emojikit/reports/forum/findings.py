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
    sure = sum(bool(post.reason) for post, _ in dashboard.waiting)
    unsure = len(dashboard.waiting) - sure
    if not dashboard.knows_replies and sure:
        return (
            f"{counted(sure, 'post needs', 'posts need')} help"
            f"{f' and {unsure:,} more may' * bool(unsure)}, but the export does not say which "
            "were answered."
        )
    if sure:
        more = f", and {unsure:,} more may be" * bool(unsure)
        return f"{counted(sure, 'post is', 'posts are')} waiting for an answer{more}."
    if unsure:
        state = "be waiting for an answer" if dashboard.knows_replies else "need help"
        return f"{counted(unsure, 'post')} may {state}."
    if dashboard.size.need_help:
        return "Every post that needs help has had an answer."
    return "No post seems to need help."


def about_staff(dashboard: Dashboard) -> str:
    if dashboard.staff_posts:
        return ""
    how = "Name the staff with --staff FILE." if dashboard.authors else "The posts have no authors."
    return f"No staff are known, so teachers' posts count as students'. {how}"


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
