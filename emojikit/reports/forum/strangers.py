"""Mask what looks like a name: no export lists all the people that its posts mention."""

from collections import Counter
from collections.abc import Iterable

import regex

from emojikit.reports.forum.privacy import MASK, Masker, People
from emojikit.reports.forum.words import ALSO_WORDS, NEVER_NAMES, given_names

_CAPITALISED = regex.compile(
    r"(?:\p{Lu}['’])?\p{Lu}\p{Ll}[\p{Lu}\p{Ll}\p{M}]*+(?![+⁺⁻\d])"
)  # not Na+
_RUN = regex.compile(
    rf"(?<![\p{{Lu}}\p{{Ll}}#]){_CAPITALISED.pattern}(?:[ -]{_CAPITALISED.pattern})*"
)
_SURNAMES = regex.compile(rf"\[name\](?: (?:\[name\]|{_CAPITALISED.pattern}))+")
_IS_GREETED = regex.compile(
    r"(?<=\b(?i:hi|hello|hey|dear|thanks|thank you|regards|cheers|sincerely|mrs?\.?|ms\.?|dr\.?"
    r"|prof\.?|professor|name is|agree with)[, ]{1,3})"
)
_ANY_CASE = regex.compile(r"(?<![#\[])\b(?:\p{Ll}{3,}|\p{Lu}{4,})\b")

_IS_MID_SENTENCE = regex.compile(r"(?<=[\p{L}\d,&] {1,3}\(?)")
# What follows a name that opens a sentence. Nothing follows a signature.
_AFTER_A_NAME = regex.compile(
    rf"\s*$|,|['’]s\b| {_CAPITALISED.pattern}"
    r"| (?:\w+ed|said|says|wrote|told|thinks|thought|made|and I|is right)\b"
)
_ENDS_AS_A_WORD = ("ing", "ly", "ed", "tion", "s")
_WHOLE_VOCABULARY = 3000  # distinct words, from which a forum has used most ordinary ones


class WaryMasker(Masker):
    """A capitalised word is masked unless something shows it to be no name.

    The reading may have it, the forum may mostly write it in lower case, or it may often follow an
    article, as in "the Krebs cycle". At a sentence's start the capital itself is no evidence.
    """

    def __init__(self, people: People, texts: Iterable[str], reading: str) -> None:
        super().__init__(people)
        sample = "\n".join(texts)
        self._in_reading = {*regex.findall(r"\w+", reading.lower())}
        self._in_lower_case, self._mid_sentence = Counter[str](), Counter[str]()
        for word, count in Counter(sample.split()).items():
            if word.islower():
                self._in_lower_case[word.strip(".,;:!?()\"'")] += count
        self._after_article = Counter[str]()
        for found in _RUN.finditer(sample):
            words, start = regex.split("[ -]", found[0].lower()), found.start()
            if sample.endswith((" the ", " a ", " an "), 0, start) or words[0] == "the":
                self._after_article.update(words)
            self._mid_sentence.update(words if _IS_MID_SENTENCE.match(sample, start) else words[1:])

    def mask(self, text: str) -> str:
        text = _RUN.sub(self._masked_run, super().mask(text))
        text = _ANY_CASE.sub(self._masked_in_any_case, text)
        return _SURNAMES.sub(self._masked_surnames, text)

    def _masked_run(self, found: regex.Match[str]) -> str:
        text = found.string
        for word in _CAPITALISED.finditer(text, *found.span()):
            if self._may_be_name(word[0].lower(), text, *word.span()):
                surnames = text[word.end() : found.end()].replace("-", " ")
                return text[found.start() : word.start()] + MASK + surnames
        return found[0]

    def _masked_surnames(self, found: regex.Match[str]) -> str:
        """A surname may be any word, but "Thanks [name] This helps" only lacks a full stop."""
        words = found[0].split(" ")
        return " ".join([MASK, *(word for word in words if word.lower() in NEVER_NAMES)])

    def _masked_in_any_case(self, found: regex.Match[str]) -> str:
        word = found[0].lower()
        if word not in given_names() or word in ALSO_WORDS or word in self._in_reading:
            return found[0]
        is_mostly_a_name = self._mid_sentence[word] >= max(1, self._in_lower_case[word])
        return (
            MASK if is_mostly_a_name or _IS_GREETED.match(found.string, found.start()) else found[0]
        )

    def _may_be_name(self, word: str, text: str, start: int, end: int) -> bool:
        if word in NEVER_NAMES or _IS_GREETED.match(text, start):
            return word not in NEVER_NAMES
        if word in self._in_reading:
            return False
        in_the_middle = self._mid_sentence[word]
        is_ordinary = word in ALSO_WORDS or self._in_lower_case[word] > in_the_middle / 2
        is_placed_so = bool(_IS_MID_SENTENCE.match(text, start) or _AFTER_A_NAME.match(text, end))
        if word in given_names():
            return is_placed_so or not is_ordinary
        if is_ordinary or self._after_article[word] > in_the_middle / 8:
            return False
        is_unheard_of = len(self._in_lower_case) >= _WHOLE_VOCABULARY
        return bool(
            is_placed_so or in_the_middle or (is_unheard_of and not word.endswith(_ENDS_AS_A_WORD))
        )
