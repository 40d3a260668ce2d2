"""Characters that R or Python wrote as escapes, such as <U+0001F602>."""

import re
from functools import lru_cache

# One character or one byte, as R and Python write them. R mixes the two: <f0><U+009F>.
_ESCAPE = (
    r"<U\+[0-9A-F]{4,8}>|<[89a-f][0-9a-f]>|\\x[0-9a-fA-F]{2}"
    r"|\\u[0-9a-fA-F]{4}|\\U00[01][0-9a-fA-F]{5}|\\u\{[0-9a-fA-F]{2,6}\}"
)
_RUN = f"(?:{_ESCAPE})(?:{_ESCAPE})*"  # `re` skips ahead to this, and not to (...)+
_CODE = re.compile("[0-9a-fA-F]+")
_RUNS = re.compile(f"({_RUN})")
_RUNS_AND_BACKSLASHES = re.compile(rf"""({_RUN}|\\[nrt'"/\\])""")
# A lone <be> or \x41 is no sign of anything.
_SIGN_OF_ESCAPES = re.compile(
    r"<U\+[0-9A-F]{4,8}>|<[c-f][0-9a-f]><[89ab][0-9a-f]>|\\x[c-f][0-9a-f]\\x[89ab]"
    r"|\\u(?!00[0-7])[0-9a-fA-F]{4}|\\U000[01][0-9a-fA-F]{4}|\\u\{[0-9a-fA-F]{4,6}\}"
)
_PYTHON_LITERAL = re.compile(
    r"(?!b'day|u'(?:r|re|ll|ve|d) )"  # people type these, and may end on an apostrophe too
    r"""[bu](?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")"""
)
_BACKSLASHED = {"n": "\n", "r": "\r", "t": "\t"}
_UTF8 = re.compile("[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")
_OF_ENCODINGS = frozenset(
    """
    unicode utf utf8 utf16 ascii codepoint codepoints surrogate surrogates regex encode encodes
    encoded encoding decode decodes decoded decoding
    """.split()
)
# These are everyday words too, so they count only where the escape is a part of the sentence.
_OF_PROGRAMS = frozenset(
    """
    escape escapes escaped escaping literal byte bytes string python json csv rstudio rtweet pandas
    javascript data output
    """.split()
)
_BEFORE_A_NOUN = frozenset(
    """
    as into like is does do of to from with has get gets got see gives print prints printing outputs
    returns shows becomes contains write type use escape sequence point character string
    """.split()
)
_WITHOUT_PUNCTUATION = bytes.maketrans(b".,:;!?()-", b" " * 9)
# This sees a text in which each run of escapes is a §.
_TALK_OF_ESCAPES = (
    r"(?i)\b(?:(?:shows?|appears?|comes?)(?: up| out)? as|turn(?:s|ed)? into) §|§ instead of"
    r"|\b(?:prints?|outputs?|write|type|use) § (?:for|to|in|instead|when|and)\b"
    r"|\bwhat (?:does|do|is) § (?:mean|stand for)"
)
_TALK_IN_CJK = re.compile("编码|转义|乱码|文字化け|エスケープ")
_QUOTED_ESCAPE = rf"""(?<!\w)(?:(["'])(?=\\){_RUN}\1|`[^`\n]{{0,30}}{_RUN}[^`\n]{{0,9}}`)"""
_WINDOWS_PATH = r"\b[A-Z]:\\(?!n|[uUx][0-9a-f]{2})\w+\\"
_EMOJI = re.compile("[\U0001f1e6-\U0001faff]")


def has_escapes(text: str) -> bool:
    is_escaped = ("<" in text or "\\" in text) and _SIGN_OF_ESCAPES.search(text)
    return bool(is_escaped or (text.isascii() and _PYTHON_LITERAL.fullmatch(text)))


def without_escapes(text: str) -> str:
    r"""<U+0001F602>, <ed><a0><bd><ed><b8><82>, b'\xf0\x9f\x98\x82' and \ud83d\ude02 are all 😂."""
    if literal := text.isascii() and _PYTHON_LITERAL.fullmatch(text):
        text = literal[1] or literal[2] or ""
    elif not _SIGN_OF_ESCAPES.search(text):
        return text
    # Whatever wrote \ud83d also wrote \n for a line break. R's <U+…> leaves those alone.
    is_backslashed = literal or ("\\" in text and re.search(r"\\[uUx]", text))
    pieces = (_RUNS_AND_BACKSLASHES if is_backslashed else _RUNS).split(text)
    if not literal and _were_typed(text, pieces[::2]):
        return text
    pieces[1::2] = map(_unescaped, pieces[1::2])
    return "".join(pieces)


def with_whole_emoji(text: str) -> str:
    """Surrogate pairs are joined. Half of one, as at the end of a shortened tweet, is U+FFFD."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _were_typed(text: str, between: list[str]) -> bool:
    """A program that escaped this text would have left no emoji whole, and quotes no escape."""
    if not text.isascii() and (_EMOJI.search(text) or _TALK_IN_CJK.search(text)):
        return True
    if ("\\" in text or "`" in text) and re.search(f"{_QUOTED_ESCAPE}|{_WINDOWS_PATH}", text):
        return True
    said = "§".join(between)
    words = said.encode(errors="replace").lower().translate(_WITHOUT_PUNCTUATION).decode().split()
    if _OF_ENCODINGS.isdisjoint(words) and _OF_PROGRAMS.isdisjoint(words) and "n R " not in said:
        before = [part.rpartition(" ")[2] for part in said.split(" §")[:-1]]
        return not _BEFORE_A_NOUN.isdisjoint(before) and bool(re.search(_TALK_OF_ESCAPES, said))
    if re.search(r"\w§\w", said):  # nobody types it<U+2019>s
        return False
    before = re.findall(r"(\w+):? (?:b')?§", said.lower())
    is_noun = not _BEFORE_A_NOUN.isdisjoint(before) or re.search(r"""§(?: [a-z]|['"?])""", said)
    return bool(is_noun) or not _OF_ENCODINGS.isdisjoint(words)


@lru_cache(maxsize=4096)
def _unescaped(run: str) -> str:
    if len(run) == 2:
        return _BACKSLASHED.get(run[1], run[1])
    characters = "".join([chr(min(int(code, 16), 0x10FFFF)) for code in _CODE.findall(run)])
    return with_whole_emoji(_UTF8.sub(_as_utf8, characters)).replace("\U0010ffff", "\ufffd")


def _as_utf8(match: re.Match[str]) -> str:
    try:
        return match[0].encode("latin-1").decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return match[0]
