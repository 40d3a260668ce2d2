"""Text as its writer typed it, from what R, Python, a web page or a wrong encoding made of it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache

from emojikit.text.emoji import find_emoji
from emojikit.text.markup import decode_entities, render_html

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

_TAG_NAMES = (
    "a|b|i|u|s|p|br|hr|em|strong|span|div|ul|ol|li|h[1-6]|pre|code|blockquote|img|sub|sup|font|del"
    "|strike|small|table|thead|tbody|tr|td|th|html|body|o:p|wbr|col|colgroup|caption|iframe"
    "|figure|figcaption|center|section|dl|dt|dd|mark|ins|big|tt|cite|video|audio|source"
    "|paragraph|bold|italic|underline|list-item|break"  # Ed's
)
# "a<b and c>d" is no tag: an attribute has a value.
_TAG = rf"""</?(?:{_TAG_NAMES})\s*/?>|<[a-z][\w:-]*\s+[\w:-]+=(?:"[^"\\]*"|'[^']*'|[^<>"'\\])*+>"""
# One whose quotes a CSV writer has spoilt, or that was cut off.
_MANGLED_TAG = r"<([a-z][\w:-]*)\s+[\w:-]+=(?:[^<>]*>|[\\\"][^<>]*$)"
_SIGN_OF_HTML = rf"<br\s*/?>|</(?:{_TAG_NAMES})>|^\s*<(?:p|div)>|<(?:{_TAG_NAMES})\s+[\w-]+=[\\\"']"
_TALK_OF_ENTITIES = re.compile(r"`| (?:html|HTML|XML|entity|entities)\b")
_TALK_OF_HTML = (
    r"""(?i)(?<![\w./=;"-])(?:html5?|css|jsx|markup)\b(?![/>:=])|> (?:tag|element)|`<"""
    r"|\b(?:use|using|add|an?|the) </?[a-z]+> (?:to|for|in|instead)\b"
    r"|\A[^<]++(?<=\n)<(?:div|html|body|table)\b(?s:.*)>\s*+[^<>]++\Z"  # code amid a question
)

_ORDINARY = bytes(set(range(1, 128)) - set(b"<&\\"))
# How UTF-8 looks in the encodings that programs fall back on, in three families of like ones.
_MISREADINGS = ("latin-1 cp1250 cp1251 cp1252 cp1253 cp1254 cp1257", "mac-roman", "cp437")
# Mac Roman shows an emoji as Apple's logo, ü and these. Copying loses the logo, but üçü is Turkish.
_AFTER_LOGO = f"(?![çßöü])[{bytes(range(0x80, 0xC0)).decode('mac-roman')}]{{2}}"


def suspects(texts: Sequence[str]) -> list[int]:
    """The few texts that the functions below might change, found in one pass over them all."""
    data = "\0".join(["", *texts]).encode(errors="replace")
    data = re.sub(rb"""\0[bu]['"]""", b"\0<", data)  # the start of a Python literal
    rest = data.translate(None, _ORDINARY).decode()  # far shorter, in a Latin script
    if rest.count("\0") != len(texts):
        return list(range(len(texts)))
    found, index, start_at = [], -1, 0
    for match in _suspect().finditer(rest):
        index += rest.count("\0", start_at, start_at := match.start())
        found.append(index)
    return found


def has_escapes(text: str) -> bool:
    is_escaped = ("<" in text or "\\" in text) and _SIGN_OF_ESCAPES.search(text)
    return bool(is_escaped or (text.isascii() and _PYTHON_LITERAL.fullmatch(text)))


def looks_damaged(text: str) -> bool:
    return has_escapes(text) or without_html(without_mojibake(text)) != text


def without_mojibake(text: str) -> str:
    """ðŸ˜‚ is 😂 again."""
    if text.isascii() or not _mojibake().search(text):  # ftfy is slow, also to import
        return text
    from ftfy import fix_encoding

    text = fix_encoding(_cut_emoji().sub("\ufffd", _misread_emoji(text)))
    return re.sub("[^\0-\x7f]{3,}", lambda run: _misread_emoji(run[0]), text)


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


def without_html(text: str) -> str:
    """A text that is HTML as it would be shown. Any other keeps its < and its tags."""
    if "<" in text and re.search(_SIGN_OF_HTML, text, re.IGNORECASE):
        is_document = text.lstrip().startswith("<") and text.rstrip().endswith(">")
        if not is_document and re.search(_TALK_OF_HTML, text):
            return text
        markup = re.sub(rf"(?i)({_TAG}|</[\w:-]+>|<!--)|{_MANGLED_TAG}|<", _sound_markup, text)
        has_breaks = re.search(r"(?i)<(?:br|p|div|li)\b", markup)
        return render_html(markup if has_breaks else markup.replace("\n", "<br>")).text
    if "&" not in text or _TALK_OF_ENTITIES.search(text):
        return text
    decoded = decode_entities(text)
    return decoded if decode_entities(decoded) == decoded else text


def _sound_markup(match: re.Match[str]) -> str:
    return match[1] or (f"<{match[2]}>" if match[2] else "&lt;")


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


def _misread_emoji(text: str) -> str:
    """ftfy waits for letters that look odd together. Bytes that spell an emoji are proof enough."""
    whole = re.sub(f"\uf8ff?(ü{_AFTER_LOGO})", "\uf8ff\\1", text)
    for encoding in " ".join(_MISREADINGS).replace("cp125", "sloppy-cp125").split():
        with suppress(UnicodeError):
            if find_emoji(decoded := whole.encode(encoding).decode()):
                return decoded
    return text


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


@cache
def _suspect() -> re.Pattern[str]:
    return re.compile(_misread_utf8(r"<&\\", r"(?<=[<&\\])|") + r"[^\0]*")


@cache
def _mojibake() -> re.Pattern[str]:
    return re.compile(_misread_utf8())


@cache
def _cut_emoji() -> re.Pattern[str]:
    """😍 and 👍 end in bytes that Windows drops. ftfy would read a space there as 😠 and 👠."""
    windows = _MISREADINGS[0]
    start = f"(?<![а-я])[{_shown(0xF0, 0xF0, windows)}][{_shown(0x9F, 0x9F, windows)}]"
    byte = f"[{_shown(0x80, 0xBF, windows)}\ufffd]"
    return re.compile(f"{start}(?: {byte}|{byte}(?!{byte}))|â[˜\x98](?= )")


def _misread_utf8(other_starts: str = "", other_ends: str = "") -> str:
    """A lead byte and its continuation bytes. One class at the start lets `re` skip ahead."""
    ends = (
        f"(?<=[{_shown(first, last, family)}])[{_shown(0x80, 0xBF, family)}]{{{following}}}"
        for family in _MISREADINGS
        for first, last, following in ((0xC2, 0xDF, 1), (0xE0, 0xF4, 2))
    )
    starts = _shown(0xC2, 0xF4, " ".join(_MISREADINGS))
    return f"[{other_starts}{starts}ü](?:{other_ends}{'|'.join(ends)}|(?<=ü){_AFTER_LOGO})"


def _shown(first: int, last: int, encodings: str) -> str:
    """The characters that these bytes are in any of the encodings."""
    data = bytes(range(first, last + 1))
    return "".join({c: 0 for name in encodings.split() for c in data.decode(name, "ignore")})
