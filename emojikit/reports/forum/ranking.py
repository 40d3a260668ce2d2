"""The passages to look at first."""

from emojikit.corpus.forum_tables import Passage
from emojikit.forum.dashboard import Dashboard
from emojikit.forum.views import View
from emojikit.reports.forum.names import Names, having
from emojikit.reports.forum.tables import ranking_rows
from emojikit.reports.page import Figure, Section
from emojikit.runtime.wording import percent, quoted

_FEW_POSTS = 20  # for a percentage


def passage_finding(view: View, names: Names) -> str:
    if view.ranking and view.ranking[0].is_beyond_chance:
        passage, tally, _ = view.ranking[0]
        part = f"{tally.affected} of {tally.posts}"
        part = part if tally.posts < _FEW_POSTS else f"{percent(tally.share)} of"
        return f"Look first at {_in_a_sentence(passage, names)}, where {part} posts {having(view)}"
    if view.labels and not view.watched:
        label = view.labels[0]
        share = percent(view.whole.labels[label] / view.whole.posts)
        return (
            f"The commonest label is {quoted(label)}: {share} of the posts {having(view, [label])}"
        )
    share = percent(view.whole.share) if view.whole.affected else "none"
    overall = f"In all, {share} of the posts {having(view)}"
    has_rivals = view.whole.affected and len(view.by_passage) > 1
    return f"{overall}, and no {names.unit} clearly stands out" if has_rivals else overall


def ranking_section(view: View, dashboard: Dashboard, names: Names) -> Section:
    unit, students = names.unit, names.students(dashboard.min_students)
    if view.ranking:
        passage, tally, is_clear = view.ranking[0]
        finding = (
            f"In {_in_a_sentence(passage, names)}, {percent(tally.share)} of the posts "
            f"{having(view)}, against {percent(view.whole.share)} in all."
        )
        finding += "" if is_clear else " That could be chance."
        figure = Figure(finding, f"{view.id}_ranking", rows=ranking_rows(view))
    elif not view.watched and view.labels:
        wanted = "a label for confusion" if dashboard.watches_help else "the label asked for"
        note = "To rank by another label, give it to emojikit report with --affect."
        figure = Figure(f"No post has {wanted}.", note=note)
    else:
        figure = Figure(f"No {unit} stands out. It takes {students} for one to be listed.")
    how_to_read = (
        f"A {unit} is listed if its share is above that of the whole forum, which the upright line "
        f"marks, and comes from at least {students}. So a busy {unit} does not win on volume. "
        "Those whose share is too high for chance come first."
    )
    title = f"{unit.capitalize()}s to look at first"
    return Section(f"{view.id}-ranking", title, [figure], how_to_read)


def _in_a_sentence(passage: Passage, names: Names) -> str:
    """A whole document goes by its title, which may have commas and full stops of its own."""
    return names.place(passage) if passage[1] else f"“{names.place(passage)}”"
