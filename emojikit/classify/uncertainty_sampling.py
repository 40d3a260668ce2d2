"""The posts to label next: those nearest to being given another label."""

from collections.abc import Iterable
from typing import NamedTuple

from emojikit.posts.record import Post, as_record, is_set
from emojikit.text.fingerprint import fingerprint

PICKED = "picked_to_label"  # the field by which training knows them


class Candidate(NamedTuple):
    margin: float
    text: str  # as the model read it
    post: Post


def least_sure(candidates: Iterable[Candidate], count: int) -> list[Candidate]:
    """The least sure first, with one of each text, and none that training would leave out."""
    chosen: dict[bytes, Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: candidate.margin):
        if len(chosen) == count:
            break
        if candidate.text.strip() and candidate.post.get("role") != "staff":
            chosen.setdefault(fingerprint(candidate.text), candidate)
    return list(chosen.values())


def was_picked(post: Post) -> bool:
    """By `predict --to-label`, whose mark a spreadsheet may have translated, or by `label`."""
    record = as_record(post)
    return is_set(record.get(PICKED)) or record.get("picked") == "model"
