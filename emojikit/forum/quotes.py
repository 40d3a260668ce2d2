"""A post as the teaching team reads it: whole, masked, and with the sentence that asks marked."""

from collections.abc import Sequence
from typing import NamedTuple

from emojikit.forum.masking import Masker
from emojikit.runtime.wording import one_line

_QUESTION_LEAD = 1.5  # a reader would rather be shown the question than the worry beside it


class Quote(NamedTuple):
    before: str
    asking: str
    after: str

    @property
    def text(self) -> str:
        return "".join(self)

    def below(self, title: str | None) -> "Quote":
        """Without its first line, where that is the title that stands above it."""
        return self._replace(before=self.before.removeprefix(f"{title}\n"))

    def excerpt(self, length: int) -> "Quote":
        """The sentence that asks, with as much around it as fits in about `length` characters."""
        if (room := length - len(self.asking)) >= len(self.before) + len(self.after):
            return self
        room_before = max(0, room * 2 // 3, room - len(self.after))
        before = self.before[max(0, len(self.before) - room_before) :]
        after = self.after[: max(0, room - len(before))]
        if before != self.before:
            before = "… " + before[before.find(" ", 0, 20) + 1 :]
        if after != self.after:
            after = (after.rpartition(" ")[0] if " " in after[-20:] else after).rstrip() + " …"
        return Quote(before, self.asking, after)


def quotes_of(texts: Sequence[str]) -> list[Quote]:
    if not texts:
        return []
    from emojikit.classify.needs_help.model import asking_spans

    spans = zip(texts, asking_spans(texts, _QUESTION_LEAD), strict=True)
    return [Quote(text[:start], text[start:end], text[end:]) for text, (start, end) in spans]


def masked_text(text: str, masker: Masker) -> str:
    """Lines stay apart, but nothing is left that a terminal or a mail program would obey."""
    return masker.mask("\n".join(filter(None, map(one_line, text.splitlines()))))
