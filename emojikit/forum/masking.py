"""Take contact details and the names of known people out of a text. All else stays as written."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cached_property

import regex

from emojikit.forum.stop_words import STOP_WORDS
from emojikit.text.contacts import GAP, PHONE_NUMBERS
from emojikit.text.patterns import EMAIL, NAME, URL
from emojikit.text.scripts import CJK

MASK = "[name]"

_NUMBERS = (
    *PHONE_NUMBERS,
    r"\d{3}-\d{2}-\d{4}|\d{4}(?:[ -]\d{4}){3}|[6-9]\d{4}[ -]\d{5}",
    r"(?<![A-Za-z])[A-Za-z]{1,2}\d{6,}[A-Za-z]?|\d{7,}(?<!0000)",  # a student's, or a phone's
)
_NO_HANDLE = r"\d{1,4}(?i:[ap]m|s|mins?)?\b(?![.-][^\W\d])"  # @12:27 in a video, @123 on Piazza
_CALL = r"(?i:\b(?:call|ring|text|phone|tel|mobile|cell|whatsapp|(?:my|her|his) number)\b)"
_MESSENGER = r"(?i:wechat|skype|snapchat|instagram|telegram|discord|(?-i:LINE)|qq|微信|ライン)"
_PROFILE = re.compile(
    r"(?:\w+://)?(?:[\w-]+\.)*(?:(?:linkedin|facebook|instagram|twitter|x|weibo|tiktok|whatsapp)"
    r"\.com|(?:wa|t|m|line)\.me|discord\.gg|zoom\.us)/|.*/[~@]",
    re.IGNORECASE,
)
_CONTACT = regex.compile(
    rf"(?P<link>{URL})|(?<![A-Za-z0-9._%+-])(?P<email>{EMAIL})"
    rf"|(?P<name><user>|[@＠](?!{_NO_HANDLE})(?:{NAME}|\w+)(?:[\p{{Latin}}\d_]|[.-]\w)*)"
    rf"|(?<![\d]|\d[.,])(?P<number>{'|'.join(_NUMBERS)})(?!\d|[.,]\d)"
    rf"|(?=\d)(?<={_CALL}[^\d.\n]{{1,12}})"
    rf"(?P<number>\d{{2,5}}(?:{GAP}\d{{2,5}}){{1,4}}(?<=[\d\W]{{8}}))"
    r"|\b(?P<address>\d{1,5}[A-Za-z]? (?:\p{Lu}\w+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane)\b)"
    rf"|(?<={_MESSENGER} ?(?:(?i:id|handle)(?: is|:)|号[是:：]?|:|：) ?)"
    r"(?P<name>[A-Za-z][A-Za-z0-9_.#-]{3,})"
)
_MAY_HOLD_CONTACTS = re.compile(r"[\d@＠<:：号]|www\.| (?:id|ID|handle) ")
_LETTER = rf"[\w--[{CJK}]]"
_WORD = regex.compile(
    rf"(?<![#\w--[{CJK}]]){_LETTER}+(?:(?:[-.]|['’](?!s\b)){_LETTER}+)*", regex.V1
)
_PART = re.compile(rf"[^\W_{CJK}]+")
_UNSPACED = regex.compile(f"[{CJK}\\p{{Hangul}}\\p{{Thai}}]{{2,}}")
_AFTER_ARTICLE = re.compile(r" (?:the|an?|my|your|our|their|each|every|last|next) (?=([a-z]+))")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n])[\s\"“(]*$")
_SEVERAL = re.compile(r"\[name\](?: \[name\])+")
_STUDIED_CHARACTERS = 3_000_000


def mask_contact_details(text: str) -> str:
    """Mail addresses, phone and student numbers, street addresses, @names and links to profiles."""
    return _CONTACT.sub(_placeholder, text) if _MAY_HOLD_CONTACTS.search(text) else text


class Masker:
    """`prose` shows which names are also words in this course, as "field" and "summer" may be."""

    def __init__(self, names: Collection[str], prose: Collection[str] = ()) -> None:
        names = {spelling for name in names for spelling in _spellings(name)}
        self._prose, listed = prose, "\n".join(names).lower()
        # A short number is more likely a page than somebody's id.
        self._words = {w for w in _WORD.findall(listed) if len(w) > (4 if w.isdigit() else 1)}
        self._parts = {part for word in self._words for part in _PART.findall(word)[:1]}
        words = [_WORD.findall(name.lower()) for name in names if " " in name]
        self._pairs = {(a, b) for name in words for a in name for b in name if a != b}
        unspaced = {*_UNSPACED.findall(listed), *_UNSPACED.findall(re.sub("[ 　]", "", listed))}
        # A Chinese or Korean name of three characters is often used without its first.
        unspaced |= {name[1:] for name in unspaced if len(name) == 3}
        self._unspaced = regex.compile(r"\L<names>", names=unspaced) if unspaced else None

    def mask(self, text: str) -> str:
        text = mask_contact_details(text)
        if not self._parts.isdisjoint(_PART.findall(text.lower())):
            text = _SEVERAL.sub(MASK, "".join(self._without_names(text)))
        return self._unspaced.sub(MASK, text) if self._unspaced else text

    def is_name(self, word: str) -> bool:
        """Whether this word, seen alone, is somebody's name or id and nothing else."""
        if self._unspaced and self._unspaced.search(word):
            return True
        word = word.lower()
        return word in self._words and word not in STOP_WORDS and word not in self._nouns

    def _without_names(self, text: str) -> Iterable[str]:
        words, end = list(_WORD.finditer(text)), 0
        keys = ["", *(word[0].lower() for word in words), ""]
        for before, word, key, after in zip(keys, words, keys[1:], keys[2:], strict=False):
            if self._parts.isdisjoint(_PART.findall(key)):
                continue
            is_in_full = (before, key) in self._pairs or (key, after) in self._pairs
            if is_in_full or self._stands_as_name(word, text):
                yield text[end : word.start()] + MASK
                end = word.end()
        yield text[end:]

    def _stands_as_name(self, word: regex.Match[str], text: str) -> bool:
        """A student called Will does not take "will" with him, nor "Will this be on the exam?"."""
        if word[0].lower() not in self._words:  # but it may hold a name, as "ann-lee.pdf" does
            return any(map(self.is_name, _PART.findall(word[0])))
        if word[0].islower() or word[0].isdigit():
            return self.is_name(word[0])
        opens = _SENTENCE_START.search(text[max(0, word.start() - 8) : word.start()])
        goes_on = re.match(r" \w", text[word.end() : word.end() + 2])
        return not (word[0].lower() in STOP_WORDS and opens and goes_on)

    @cached_property
    def _nouns(self) -> set[str]:
        texts = list(self._prose)
        stride = 1 + sum(map(len, texts)) // _STUDIED_CHARACTERS
        return {*_AFTER_ARTICLE.findall(" " + " \n ".join(texts[::stride]))}


def _spellings(name: str) -> set[str]:
    """A class list and a post may differ in their apostrophes, and in how they store an accent."""
    forms = (unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name))
    return {name, *(re.sub("['’]", mark, form) for form in forms for mark in "'’")}


def _placeholder(found: regex.Match[str]) -> str:
    """A link is kept, as a question is often about it, unless it leads to a person."""
    is_kept = found.lastgroup == "link" and not _PROFILE.match(found[0]) and "@" not in found[0]
    return found[0] if is_kept else f"[{found.lastgroup}]"
