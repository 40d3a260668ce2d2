"""The libraries that cut Chinese and Japanese into words, each loaded on first use."""

import logging
import re
import shlex
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

from emojikit.text.words import Segment

# Words to keep whole, each with jieba's frequency, or 0 for as high as it takes.
UserWords = frozenset[tuple[str, int]]

# MeCab and ekphrasis take quadratic and cubic time on long runs that no real post holds.
_LONGEST_RUN = 200


@cache
def simplifier() -> Callable[[str], str]:
    """Traditional to simplified characters, by OpenCC, which converts whole words."""
    import opencc

    convert = opencc.OpenCC("t2s").convert
    # Most posts are simplified already, and a search is far cheaper than a conversion.
    characters = "".join(map(chr, range(0x3400, 0xA000)))
    converted = convert(" ".join(characters)).split(" ")
    changed = "".join(old for old, new in zip(characters, converted, strict=True) if old != new)
    traditional = re.compile(f"[{changed}\U00020000-\U000323af]").search
    return lambda text: str(convert(text)) if traditional(text) else text


@cache
def chinese(user_words: UserWords) -> Segment:
    import rjieba

    if not user_words:
        return rjieba.cut
    jieba = rjieba.Jieba()
    for word, frequency in sorted(user_words):
        jieba.add_word(word, frequency or None, None)
    return jieba.cut


@cache
def mecab(output_format: str) -> Any:
    import fugashi
    import unidic_lite

    # Named outright: fugashi would prefer a full UniDic that happens to be installed.
    folder = shlex.quote(unidic_lite.DICDIR)
    return fugashi.GenericTagger(f"-O '{output_format}' -d {folder} -r {folder}/mecabrc")


def japanese() -> Segment:
    parse = mecab("wakati").parse
    return _in_slices(lambda text: parse(text).split())


@cache
def paper_chinese(user_words: UserWords) -> Segment:
    import jieba

    jieba.setLogLevel(logging.ERROR)
    segmenter = jieba.Tokenizer()
    # Its own start-up would load a cache from the shared temporary folder, unchecked.
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    for word, frequency in sorted(user_words):
        segmenter.add_word(word, frequency or None)
    return _in_slices(lambda text: [word.lower() for word in segmenter.cut(text)])


@cache
def paper_english() -> Segment:
    from ekphrasis.classes.tokenizer import SocialTokenizer

    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # about its patterns
        tokenize = SocialTokenizer(lowercase=True).tokenize
    # It decodes character references, which was done already and must not happen twice.
    return _in_slices(lambda text: tokenize(text.replace("&", "&amp;")))


def _in_slices(cut: Segment) -> Segment:
    def cut_slices(text: str) -> list[str]:
        if len(text) <= _LONGEST_RUN:
            return cut(text)
        starts = range(0, len(text), _LONGEST_RUN)
        return [word for start in starts for word in cut(text[start : start + _LONGEST_RUN])]

    return cut_slices
