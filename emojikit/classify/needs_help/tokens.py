"""Words and signs as hashes, for many texts at once. A Chinese or Japanese character is a word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from emojikit.classify.arrays import Integers
from emojikit.runtime.cache import compiled
from emojikit.text.patterns import LINK

MOST_CHARACTERS = 20_000  # of one post
MIXER = np.uint64(0x9E3779B97F4A7C15)

_STEM = 7  # letters that are read of a word, so that its forms and late misspellings are one
_SKIPPED, _NEWLINE, _SPACE, _DOT, _ZERO = b"\0\n .0"
_CAPITAL_A, _CAPITAL_Z, _SMALL_A, _SMALL_Z = b"AZaz"
# The characters of the Chinese cues that are written in two ways.
_TRADITIONAL = (
    "業兩個為麼義習書亂於雲從們會傳體興寫決況準幾別辦區卻厲參發變號嗎聽啟嗚國聲復頭學對導嘗豈"
    "師幫應開異當錄總擾報數無時顯暈來樣歡沒淺測瀏塗潰點煩著碼確積筆類終經結統績緒網獲裝觀覽覺"
    "計認讓議記講訪證評試該誤說請讀課誰謝敗賜贊軟載過運還這進連釋裡鈕鏈錯閃問陣難霧頁頓題驗裏"
    "爲麽"
)
_SIMPLIFIED = (
    "业两个为么义习书乱于云从们会传体兴写决况准几别办区却厉参发变号吗听启呜国声复头学对导尝岂"
    "师帮应开异当录总扰报数无时显晕来样欢没浅测浏涂溃点烦着码确积笔类终经结统绩绪网获装观览觉"
    "计认让议记讲访证评试该误说请读课谁谢败赐赞软载过运还这进连释里钮链错闪问阵难雾页顿题验里"
    "为么"
)


class Tokens(NamedTuple):
    """Every text ends with a token for a line break, so none is without tokens."""

    hashes: Integers
    begins: Integers  # in the token's own text
    ends: Integers
    text_starts: Integers  # each text's first token, and then the number of tokens


def _folding() -> Integers:
    """For each code point of the basic plane, the one that is read in its place."""
    table = np.arange(0x10000, dtype=np.uint32)
    table[:0x530] = [ord(chr(point).lower()[0]) for point in range(0x530)]
    table[_ZERO : _ZERO + 10] = _ZERO
    alike = {"\0": "'‘’´`\ufe0f\u200d", " ": "\xa0\u3000", '"': "“”", "?": "؟❓❔⁇⁈⁉‽"}
    for plain, others in alike.items():
        table[list(map(ord, others))] = ord(plain)
    table[0xFF01:0xFF5F] = table[0x21:0x7F]  # full-width forms
    table[list(map(ord, _TRADITIONAL))] = list(map(ord, _SIMPLIFIED))
    return table


_FOLDING = _folding()


def _without_links(text: str) -> str:
    """Spaces stand in for them, so that every word keeps its place."""
    if "://" in text or "www." in text:
        return LINK.sub(lambda link: " " * len(link[0]), text)
    return text


def tokenize(texts: Sequence[str]) -> Tokens:
    framed = [_without_links(text[:MOST_CHARACTERS]) + "\n" for text in texts]
    points = np.frombuffer("".join(framed).encode("utf-32-le", "surrogatepass"), np.uint32)
    return Tokens(*_tokenize(points, np.cumsum([0, *map(len, framed)]), _FOLDING))


@compiled(inline="always")
def mix(state: np.uint64, value: np.uint64) -> np.uint64:
    return ((state >> np.uint64(29)) ^ state ^ np.uint64(value)) * MIXER


@compiled(inline="always")
def _folded(point: int, folding: Integers) -> int:
    return int(folding[point] if point < len(folding) else point)


@compiled(inline="always")
def _is_letter(point: int) -> bool:
    """Or a digit, in the scripts that use spaces."""
    return _SMALL_A <= point <= _SMALL_Z or point == _ZERO or 0xC0 <= point < 0x2000


@compiled(inline="always")
def _is_inside_word(points: Integers, dot: int, folding: Integers) -> bool:
    """As in 3.5, data.csv and U.S, but not where an export lost the break in "done.Next"."""
    glued = points[dot - 1] >= _SMALL_A and _CAPITAL_A <= points[dot + 1] <= _CAPITAL_Z
    return _is_letter(_folded(points[dot + 1], folding)) and not glued


@compiled(inline="always")
def _read_word(points: Integers, at: int, folding: Integers) -> tuple[np.uint64, int]:
    state, letters, previous = np.uint64(1), 0, _SPACE
    while True:
        point = _folded(points[at], folding)
        if _is_letter(point):
            if letters < _STEM and not (point == _ZERO and previous == _ZERO):
                state, letters = mix(state, np.uint64(point)), letters + 1
        elif point != _SKIPPED:
            return state, at
        previous, at = point, at + 1


@compiled()
def _tokenize(
    points: Integers, starts: Integers, folding: Integers
) -> tuple[Integers, Integers, Integers, Integers]:
    hashes = np.empty(len(points), np.uint64)
    begins, ends = np.empty(len(points), np.int32), np.empty(len(points), np.int32)
    text_starts = np.zeros(len(starts), np.int64)
    count = 0
    for text in range(len(starts) - 1):
        at = starts[text]
        while at < starts[text + 1]:
            begin, point = at, _folded(points[at], folding)
            if _is_letter(point):
                state, at = _read_word(points, at, folding)
            else:
                state, at = mix(np.uint64(1), np.uint64(point)), at + 1
                is_leading = count == text_starts[text] and at < starts[text + 1]
                if point <= _SPACE and (point != _NEWLINE or is_leading):
                    continue
                if point == _DOT and _is_inside_word(points, begin, folding):
                    continue
            hashes[count] = state
            begins[count], ends[count] = begin - starts[text], at - starts[text]
            count += 1
        text_starts[text + 1] = count
    return hashes[:count], begins[:count], ends[:count], text_starts
