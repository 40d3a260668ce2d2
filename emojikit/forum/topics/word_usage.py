"""Tell the words that may name a topic from those that name a person, or nothing by themselves.

No export lists everybody whom its posts mention, so the forum's own usage has to decide.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from emojikit.forum.words import Word, is_unspaced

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
_BEFORE_A_NOUN = _ARTICLES | {*"this these any some no about of on in for with between".split()}
_SENTENCE_ENDS = frozenset(".!?:")
_STOP: Word = ".", ""
_FEWEST_USES = 8  # to tell that a word is no noun


class WordUsage:
    """How each word is written, and between which others."""

    def __init__(self, texts: Iterable[Sequence[Word]], is_known: Callable[[str], bool]) -> None:
        self._is_known = is_known
        self._uses = defaultdict[str, Counter[str]](Counter)
        for words in texts:
            padded = [_STOP, _STOP, *words, _STOP]
            for place, (_, stem) in enumerate(words):
                if stem:
                    self._uses[stem].update(_kinds_of_use(*padded[place : place + 4]))

    def may_be_a_person(self, word: Word) -> bool:
        """A capitalised word has to show that it is a thing, as "the Krebs cycle" does."""
        written, stem = word
        uses = self._uses[stem]
        if self._is_known(written) or written.lower() in _TITLES:
            return True
        if uses["person"] > max(uses["thing"], uses["all"] / 8):
            return True
        if self.is_mostly_lower_case(stem) or 2 * uses["acronym"] > uses["all"]:
            return False
        return uses["thing"] < max(1, uses["all"] / 8, 4 * uses["person"])

    def is_mostly_lower_case(self, stem: str) -> bool:
        uses = self._uses[stem]
        return uses["lower"] > uses["capital"] + uses["acronym"]

    def can_stand_alone(self, stem: str) -> bool:
        """A verb or an adjective, such as "received" or "small", names no subject by itself."""
        uses = self._uses[stem]
        is_judged = uses["all"] >= _FEWEST_USES and self.is_mostly_lower_case(stem)
        return is_unspaced(stem) or not is_judged or uses["noun"] >= uses["all"] / 8


def _kinds_of_use(earlier: Word, previous: Word, own: Word, following: Word) -> Iterator[str]:
    word, before, after = own[0], previous[0].lower(), following[0].lower()
    last_word = earlier[0].lower() if before in (".", ",", "with") else before
    yield "all"
    if before in _ARTICLES:
        yield "thing"
    elif last_word in _BEFORE_A_PERSON or after in _AFTER_A_PERSON or word.lower().endswith("'s"):
        yield "person"
    opener = earlier[0].lower() if previous[1] else before  # "the link", or "the second link"
    if opener in _BEFORE_A_NOUN and not following[1]:
        yield "noun"
    if not word[0].isupper():  # as in scripts without case
        yield "lower"
    elif word.isupper():
        yield "acronym"
    elif before not in _SENTENCE_ENDS:
        yield "capital"
