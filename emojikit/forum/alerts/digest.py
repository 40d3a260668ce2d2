"""Alerts as a short plain text for mail."""

import textwrap
from collections.abc import Iterator

from emojikit.forum.alerts.records import Alert, PassageAlert, PostAlert
from emojikit.forum.alerts.watching import Batch
from emojikit.forum.quality import name_model
from emojikit.forum.quotes import quotes_of
from emojikit.runtime.wording import counted, day, listed, one_line, percent

_QUOTED_POSTS = 10  # unless `top` asks for more
_LONGEST_QUOTE = 1500
_WIDTH = 72


def digest(batch: Batch, top: int | None = None) -> str:
    """Users' text never starts a line: `mail` obeys a line that starts with ~ or is a lone dot."""
    if not batch.alerts:
        return ""
    posts = [alert for alert in batch.alerts if alert["kind"] == "post"]
    passages = [alert for alert in batch.alerts if alert["kind"] == "passage"]
    affect = listed(dict.fromkeys(one_line(alert["affect"]) for alert in batch.alerts), "or")
    found = [f"{counted(len(posts), 'post')} worth answering"] * bool(posts)
    found += [f"{counted(len(passages), 'passage')} to look at"] * bool(passages)
    blocks, quoted = [f"Watching {affect}: {listed(found)}."], max(top or 0, _QUOTED_POSTS)
    if posts:
        numbered = enumerate(posts[:quoted], 1)
        blocks += ["POSTS", *("\n".join(_post(alert, number)) for number, alert in numbered)]
    if rest := posts[quoted:]:
        names = ", ".join(a["url"] or a["id"] or f"“{(a['text'] or '')[:40]}”" for a in rest)
        blocks.append(_wrapped(f"And {len(rest):,} more: {names}", "  "))
    if batch.waiting:
        blocks.append(f"{counted(batch.waiting, 'more post')} will come with later runs.")
    if passages:
        blocks += ["PASSAGES", *("\n".join(_passage(alert)) for alert in passages)]
    for model, quality in batch.quality.items():
        blocks.append(_wrapped(f"Model: {name_model(model)}. {quality}", "  ").lstrip())
    return "\n\n".join(blocks) + "\n"


def _passage(alert: PassageAlert) -> Iterator[str]:
    yield _wrapped(_place(alert), "  ")
    for words, counts in ("Tagged", alert["tagged"]), ("Guessed by the model", alert["predicted"]):
        if counts["posts"]:
            students = (
                f", from {counted(counts['students'], 'student')}" if counts["students"] else ""
            )
            yield (
                f"    {words}: {counts['posts']:,} of {counted(counts['of_posts'], 'post')} "
                f"({percent(counts['share'])}){students}"
            )
    if url := alert.get("url"):
        yield f"    {one_line(url)}"


def _post(alert: PostAlert, number: int) -> Iterator[str]:
    reasons = ["Labelled by a person"] if alert["labelled"] else ["Tagged"] * alert["tagged"]
    reasons += [f"{percent(alert['probability'])} likely, by the model"] * alert["predicted"]
    reasons += ["somebody has replied"] * alert["has_reply"]
    yield f"{number:3}. {'; '.join(reasons)}"
    indent, text = " " * 5, alert["text"]
    if alert["title"] and not (text or "").startswith(alert["title"]):
        yield _wrapped(f"In the thread “{alert['title']}”", indent)
    if text is None:
        yield f"{indent}(It is private or may have been withdrawn: read it in the forum.)"
    else:
        if len(text) > _LONGEST_QUOTE:
            text = quotes_of([text])[0].excerpt(_LONGEST_QUOTE).text
        yield from (_wrapped(line, indent) for line in f"“{text}”".splitlines())
    details = [_place(alert), alert["created_at"] and day(alert["created_at"])]
    details.append(f"post {alert['id']}" if alert["id"] and not alert["url"] else None)
    if any(details):
        yield _wrapped(" · ".join(filter(None, details)), indent)
    if alert["url"]:
        yield indent + one_line(alert["url"])


def _place(alert: Alert) -> str:
    place = " of ".join(filter(None, [alert["passage"], alert["document"]]))
    return ", ".join(filter(None, [place, alert["course"]]))


def _wrapped(text: str, indent: str) -> str:
    wrapper = textwrap.TextWrapper(
        _WIDTH, indent, indent, break_long_words=False, break_on_hyphens=False
    )
    return wrapper.fill(one_line(text))
