"""Mandarin and Cantonese, cut by jieba's method, with Weibo's names and emoticons."""

import logging
import re
from collections.abc import Callable
from functools import cache

from emojikit.text.blocks import BREAK
from emojikit.text.chunks import Settings, in_slices
from emojikit.text.languages.language import Language
from emojikit.text.languages.unspaced import UnspacedTokenizer
from emojikit.text.patterns import WEIBO_NAME
from emojikit.text.scripts import HAN
from emojikit.text.simplified import simplifier
from emojikit.text.weibo import EMOTICON, is_weibo_emoticon
from emojikit.text.words import Segment

_RUNS_A_CALL = 100  # more would push the segmenter's working memory out of the processor's cache


class _ChineseTokenizer(UnspacedTokenizer):
    run = f"[{HAN}][{HAN}]*"  # with +, `re` would not skip ahead to the first character

    def __init__(self, settings: Settings, simplify: Callable[[str], str]) -> None:
        segment = (_jieba if settings.paper_libraries else _rjieba)(settings)
        super().__init__(segment, segment if settings.paper_libraries else None)
        self._simplify = simplify

    def without_names(self, block: str) -> str:
        for at in "@＠":
            if at in block:
                block = re.sub(at + WEIBO_NAME, " <user> ", block)
        return block

    def around_pieces(self, block: str) -> list[str]:
        parts = re.split(f"({EMOTICON})", block)
        parts[::2] = [BREAK.join(map(self._simplify, part.split(BREAK))) for part in parts[::2]]
        return parts

    def cut_runs(self, runs: list[str]) -> list[str]:
        tokens = []
        for start in range(0, len(runs), _RUNS_A_CALL):
            words = self.segment("\n".join(runs[start : start + _RUNS_A_CALL]))
            tokens += f"{' '.join(words)} ".split("\n ")
        return tokens

    def cut_chunk(self, chunk: str) -> str:
        if is_weibo_emoticon(chunk):
            return f"{self._simplify(chunk.lower())} "
        return super().cut_chunk(chunk)


@cache
def _rjieba(settings: Settings) -> Segment:
    import rjieba

    if not settings.user_words:
        return rjieba.cut
    jieba = rjieba.Jieba()
    for word, frequency in sorted(settings.user_words):
        jieba.add_word(word, frequency or None, None)
    return jieba.cut


@cache
def _jieba(settings: Settings) -> Segment:
    import jieba

    jieba.setLogLevel(logging.ERROR)
    segmenter = jieba.Tokenizer()
    # Its own start-up would load a cache from the shared temporary folder, unchecked.
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    for word, frequency in sorted(settings.user_words):
        segmenter.add_word(word, frequency or None)
    cut = in_slices(lambda text: [word.lower() for word in segmenter.cut(text)])
    return lambda text: [word for run in re.split("(\n)", text) for word in cut(run)]


MANDARIN = Language(
    ("zh",), lambda settings: _ChineseTokenizer(settings, simplifier()), has_weibo_emoticons=True
)
# Simplifying would turn Cantonese words, such as 係, into other words.
CANTONESE = Language(
    ("yue",), lambda settings: _ChineseTokenizer(settings, str), has_weibo_emoticons=True
)
