"""Tell the words that may name a topic from those that may name a person.

No export lists everybody whom its posts mention, so the forum's own usage has to decide.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from emojikit.forum.words import Word

_ARTICLES = frozenset("the a an my your our their each every".split())
_TITLES = frozenset("dr prof professor mr mrs ms miss ta tutor instructor".split())
_BEFORE_A_PERSON = _TITLES | {
    *"hi hello hey dear agree disagree thanks regards cheers".split(),
    *"ask asked asking told tell emailed messaged".split(),
    *"谢谢 感谢 謝謝 问 问过 找".split(),
}
_AFTER_A_PERSON = frozenset(
    "said says told wrote mentioned suggested replied answered thinks "
    "老师 老師 同学 同學 助教 教授 学长 学姐 说 說 さん 先生 くん 君 ちゃん 様 氏".split()
)
_SENTENCE_ENDS = frozenset(".!?:")


class WordUsage:
    """How each word is written, and between which others."""

    def __init__(self, texts: Iterable[Sequence[Word]], is_known: Callable[[str], bool]) -> None:
        self._is_known = is_known
        self._all, self._lower, self._capital = Counter[str](), Counter[str](), Counter[str]()
        self._acronym, self._as_thing, self._as_person = (
            Counter[str](),
            Counter[str](),
            Counter[str](),
        )
        for words in texts:
            lowered = [".", ".", *(word.lower() for word, _ in words), "."]
            for (word, stem), earlier, before, after in zip(
                words, lowered, lowered[1:], lowered[3:], strict=False
            ):
                if stem:
                    self._count(
                        word,
                        stem,
                        earlier if before in (".", ",", "with") else before,
                        before,
                        after,
                    )

    def may_be_a_person(self, word: Word) -> bool:
        """A capitalised word has to show that it is a thing, as "the Krebs cycle" does."""
        written, stem = word
        uses, as_thing = self._all[stem], self._as_thing[stem]
        if self._is_known(written) or written.lower() in _TITLES:
            return True
        if self._as_person[stem] > max(as_thing, uses / 8):
            return True
        if self.is_mostly_lower_case(stem) or 2 * self._acronym[stem] > uses:
            return False
        return as_thing < max(1, uses / 8, 4 * self._as_person[stem])

    def is_mostly_lower_case(self, stem: str) -> bool:
        return self._lower[stem] > self._capital[stem] + self._acronym[stem]

    def _count(self, word: str, stem: str, last_word: str, before: str, after: str) -> None:
        self._all[stem] += 1
        is_possessive = word.lower().endswith("'s")
        if before in _ARTICLES:
            self._as_thing[stem] += 1
        elif last_word in _BEFORE_A_PERSON or after in _AFTER_A_PERSON or is_possessive:
            self._as_person[stem] += 1
        if not word[0].isupper():  # as in scripts without case
            self._lower[stem] += 1
        elif word.isupper():
            self._acronym[stem] += 1
        elif before not in _SENTENCE_ENDS:
            self._capital[stem] += 1
