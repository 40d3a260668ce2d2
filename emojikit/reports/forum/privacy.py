"""Take the people out of a post before it is quoted."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import regex

from emojikit.posts.record import Post, as_string, names_a_person
from emojikit.reports.wording import one_line, shortened
from emojikit.runtime.options import StrPath
from emojikit.text.patterns import EMAIL, NAME, URL
from emojikit.text.scripts import CJK, HAN

MASK = "[name]"
_LONGEST_QUOTE = 320

_CONTACT = regex.compile(
    rf"(?P<link>{URL})|(?P<email>{EMAIL})"
    r"|(?P<number>(?<![\d.])(?:\+\d{1,3}[ -]?)?\(?\d{3}\)?[ .-]\d{3,4}[ .-]\d{4}|\+?\d{7,})"
    rf"|(?P<name><user>|[@＠](?:{NAME}|\w+)(?:[\p{{Latin}}\d_]|[.-]\w)*(?: \p{{Lu}}\p{{Ll}}+)?"
    rf"|[{HAN}]{{1,3}}(?=同学|老师|さん|くん|先生))"
)
_TOKEN = regex.compile(rf"[\w--[{CJK}]]+(?:[-.][\w--[{CJK}]]+)*", regex.V1)
_UNSPACED = regex.compile(f"[{CJK}]{{2,}}")
_CAPITALISED = r"\p{Lu}\p{Ll}[\p{Lu}\p{Ll}\p{M}]*"
_CAPITALS = regex.compile(rf"(?<![\p{{Lu}}\p{{Ll}}#\[]){_CAPITALISED}(?:[ -]{_CAPITALISED})*")
_MID_SENTENCE = r"(?<=[\p{Ll}\p{Lu}\d,&] *\(?)(?<=[ (])"
_GREETING = (
    r"(?<=\b(?i:hi|hello|hey|dear|thanks|thank you|regards|cheers|sincerely|mrs?\.?|ms\.?|dr\.?"
    r"|prof\.?|professor|name is)[, ]+)"
)
_IS_MID_SENTENCE, _IS_GREETED = regex.compile(_MID_SENTENCE), regex.compile(_GREETING)
# What follows a name that opens a sentence; nothing follows a signature.
_AFTER_A_NAME = regex.compile(
    r"\s*$|,|['’]s\b| (?:\w+ed|said|says|wrote|told|thinks|thought|made|and I|is right|you)\b"
)
_NEVER_NAMES = frozenset(
    "a about actually after again agreed aha all also although an and anyone anyway are as at "
    "because before but by can class could did do does everybody everyone finally first folks for "
    "from good great guys he hello help here hey hi hmm honestly how however if in is it its just "
    "let maybe me my no not now of oh ok okay on once one or otherwise our overall perhaps "
    "personally please question right same second she should so some sorry still that the then "
    "there therefore these they this those thank thanks to today unfortunately wait was we well "
    "what when where which while who why with would wow yeah yes you your english google monday "
    "tuesday wednesday thursday friday saturday sunday january february march july september "
    "october november december figure table chapter section page unit week".split()
)
_WORDS_AND_NAMES = frozenset("will may mark bill long young white green brown black cook".split())
_WHOLE_VOCABULARY = 3000  # distinct words, from which a forum has used most ordinary ones


class People:
    """The names and ids that the posts' own fields, or a class list, give away."""

    def __init__(self, class_list: StrPath | None) -> None:
        self.names = set(Path(class_list).read_text("utf-8-sig").splitlines() if class_list else ())
        self._columns: dict[tuple[str, ...], list[str]] = {}

    def note(self, post: Post) -> None:
        if (columns := tuple(post)) not in self._columns:
            self._columns[columns] = [*filter(names_a_person, columns)]
        for column in self._columns[columns]:
            value = post[column]
            values = value.values() if isinstance(value, dict) else [value]
            self.names.update(as_string(each) for each in values if each)


class Masker:
    """Masks contact details and known people."""

    def __init__(self, people: People) -> None:
        names = "\n".join(people.names)
        tokens = {token.lower() for token in _TOKEN.findall(names)}
        self._known = {
            token
            for token in tokens - _NEVER_NAMES
            if len(token) > (3 if token.isdigit() else 1)  # a short number is more likely a page
        }
        unspaced = {*_UNSPACED.findall(names), *_UNSPACED.findall(names.replace(" ", ""))}
        self._unspaced = regex.compile(r"\L<names>", names=unspaced) if unspaced else None

    def quote(self, text: str, length: int = _LONGEST_QUOTE) -> str:
        # Cut late, since half of a name or an address would not be recognised.
        return shortened(one_line(self.mask(text[: length + 400])), length)

    def mask(self, text: str) -> str:
        text = _CONTACT.sub(lambda found: f"[{found.lastgroup}]", text)
        text = _TOKEN.sub(lambda found: MASK if self._is_known(found[0]) else found[0], text)
        return self._unspaced.sub(MASK, text) if self._unspaced else text

    def link(self, url: str | None) -> str | None:
        """A link to a post, unless it holds its writer's name."""
        names_somebody = url and ("@" in url or any(map(self._is_known, _TOKEN.findall(url)[2:])))
        return None if names_somebody else url

    def _is_known(self, token: str) -> bool:
        if token.lower() in self._known:
            return not (token in _WORDS_AND_NAMES or (len(token) == 2 and token.islower()))
        parts = token.replace(".", "-").split("-")
        return len(parts) > 1 and any(self._is_known(part) for part in parts)


class WaryMasker(Masker):
    """Also masks whatever looks like a name: no export lists all the people that posts mention.

    A capitalised word is spared if the forum mostly writes it in lower case, if it follows an
    article ("the Krebs cycle"), or if the reading has it.
    """

    def __init__(self, people: People, texts: Iterable[str], reading: str) -> None:
        super().__init__(people)
        sample = "\n".join(texts)
        words = Counter(word.strip(".,;:!?()\"'") for word in sample.split())
        self._in_lower_case = {word: count for word, count in words.items() if word.islower()}
        self._mid_sentence: Counter[str] = Counter()
        self._things = {word.lower() for word in regex.findall(r"\w+", reading)} | _NEVER_NAMES
        for found in _CAPITALS.finditer(sample):
            start, run = found.start(), regex.split("[ -]", found[0])
            if sample.endswith((" the ", " a ", " an "), 0, start) or run[0] == "The":
                self._things.update(word.lower() for word in run)
            self._mid_sentence.update(run[0 if _IS_MID_SENTENCE.match(sample, start) else 1 :])

    def mask(self, text: str) -> str:
        text = _CAPITALS.sub(self._masked_run, super().mask(text))
        return regex.sub(
            rf"\[name\](?: (?:\[name\]|{_CAPITALISED}(?=[ ]*(?:$|[\p{{Ll}},.?!]))))+", MASK, text
        )

    def _masked_run(self, found: regex.Match[str]) -> str:
        """From the first word that may be a name to the run's end, which takes a surname too."""
        text = found.string
        for word in regex.compile(_CAPITALISED).finditer(text, *found.span()):
            if self._may_be_name(word[0], text, *word.span()):
                return text[found.start() : word.start()] + MASK
        return found[0]

    def _may_be_name(self, word: str, text: str, start: int, end: int) -> bool:
        lower = word.lower()
        if _IS_GREETED.match(text, start):
            return lower not in _NEVER_NAMES
        if (
            lower in self._things
            or self._in_lower_case.get(lower, 0) > self._mid_sentence[word] / 2
        ):
            return False
        return bool(
            len(self._in_lower_case) >= _WHOLE_VOCABULARY
            or self._mid_sentence[word]
            or _IS_MID_SENTENCE.match(text, start)
            or _AFTER_A_NAME.match(text, end)
            or regex.match(rf" {_CAPITALISED}", text, pos=end)
        )
