"""Alerts as a short plain text for mail."""

import textwrap
from collections.abc import Iterator, Sequence

from emojikit.forum.alerts.state import Alert
from emojikit.runtime.wording import counted, day, listed, one_line, percent

_QUOTED_POSTS = 10
_WIDTH = 72


def digest(alerts: Sequence[Alert], waiting: int) -> str:
    """Users' text never starts a line: `mail` obeys a line that starts with ~ or is a lone dot."""
    if not alerts:
        return ""
    posts, passages = ([a for a in alerts if a["kind"] == kind] for kind in ("post", "passage"))
    affect = listed(dict.fromkeys(one_line(alert["affect"]) for alert in alerts), "or")
    found = [f"{counted(len(posts), 'post')} worth answering"] * bool(posts)
    found += [f"{counted(len(passages), 'passage')} where it gathers"] * bool(passages)
    blocks = [f"Watching {affect}: {listed(found)}."]
    if passages:
        blocks += ["PASSAGES", *("\n".join(_passage(alert)) for alert in passages)]
    if posts:
        numbered = enumerate(posts[:_QUOTED_POSTS], 1)
        blocks += ["POSTS", *("\n".join(_post(alert, number)) for number, alert in numbered)]
    if rest := posts[_QUOTED_POSTS:]:
        names = ", ".join(a["url"] or a["id"] or f"“{(a['text'] or '')[:40]}”" for a in rest)
        blocks.append(_wrapped(f"And {len(rest):,} more: {names}", "  "))
    if waiting:
        blocks.append(f"{counted(waiting, 'more post')} will come with the next run.")
    if models := [*dict.fromkeys(str(alert["model"]) for alert in alerts if alert["model"])]:
        blocks.append(one_line(f"Model: {listed(models)}"))
    return "\n\n".join(blocks) + "\n"


def _passage(alert: Alert) -> Iterator[str]:
    yield _wrapped(_place(alert), "  ")
    for name, words in ("tagged", "Tagged"), ("predicted", "Guessed by the model"):
        if (counts := alert[name])["posts"]:
            students = (
                f", from {counted(counts['students'], 'student')}" if counts["students"] else ""
            )
            yield (
                f"    {words}: {counts['posts']:,} of {counted(counts['of_posts'], 'post')} "
                f"({percent(counts['share'])}){students}"
            )


def _post(alert: Alert, number: int) -> Iterator[str]:
    reasons = ["Tagged"] * alert["tagged"]  # by its writer, or by whoever filled in `labels`
    reasons += [f"{percent(alert['probability'])} likely, by the model"] * alert["predicted"]
    yield f"{number:3}. {'; '.join(reasons)}"
    indent = " " * 5
    text = (
        "(For the staff only: read it in the forum.)"
        if alert["text"] is None
        else f"“{alert['text']}”"
    )
    yield _wrapped(text, indent)
    details = [_place(alert), alert["created_at"] and day(alert["created_at"])]
    details.append(alert["id"] and not alert["url"] and f"post {alert['id']}")
    if any(details):
        yield _wrapped(" · ".join(filter(None, details)), indent)
    if alert["url"]:
        yield indent + one_line(alert["url"])


def _place(alert: Alert) -> str:
    return " of ".join(filter(None, [alert["passage"], alert["document"]]))


def _wrapped(text: str, indent: str) -> str:
    wrapper = textwrap.TextWrapper(
        _WIDTH, indent, indent, break_long_words=False, break_on_hyphens=False
    )
    return wrapper.fill(one_line(text))
