"""Japanese, cut by MeCab with UniDic."""

import re
import shlex
from functools import cache, lru_cache, partial
from typing import Any
from unicodedata import normalize

from emojikit.text.chunks import Settings, in_slices
from emojikit.text.languages.language import Language
from emojikit.text.languages.unspaced import UnspacedTokenizer
from emojikit.text.scripts import CJK

_FROM_A_TAG_ON = re.compile(r"([#＃]\S*)")
_SHORT_RUN, _RUNS_REMEMBERED = 40, 1 << 16  # a fifth of all text is in runs that recur
_plain = partial(normalize, "NFKC")


class _JapaneseTokenizer(UnspacedTokenizer):
    # MeCab cuts at a space, but needs the words beside it: alone, まで becomes ま and で.
    run = f"[{CJK}][{CJK}]*(?: [{CJK}]+)*"

    def __init__(self, _: Settings) -> None:
        parse = mecab("wakati").parse
        self._cut_short_run = lru_cache(_RUNS_REMEMBERED)(lambda run: f"{parse(_plain(run))} ")
        super().__init__(in_slices(lambda text: parse(text).split()))

    def around_pieces(self, block: str) -> list[str]:
        """A piece is a chunk that holds a tag, from the space before it."""
        parts = _FROM_A_TAG_ON.split(block)
        for index in range(1, len(parts), 2):
            if (before := parts[index - 1]) and not before[-1].isspace():
                start = before.rsplit(maxsplit=1)[-1]
                parts[index - 1], parts[index] = before.removesuffix(start), start + parts[index]
        return parts

    def cut_runs(self, runs: list[str]) -> list[str]:
        """One by one, since MeCab would read on across a break."""
        recurring, cut = self._cut_short_run, self.segment
        return [
            recurring(run) if len(run) <= _SHORT_RUN else f"{' '.join(cut(_plain(run)))} "
            for run in runs
        ]


@cache
def mecab(output_format: str) -> Any:
    import fugashi
    import unidic_lite

    # Named outright: fugashi would prefer a full UniDic that happens to be installed.
    folder = shlex.quote(unidic_lite.DICDIR)
    return fugashi.GenericTagger(f"-O '{output_format}' -d {folder} -r {folder}/mecabrc")


JAPANESE = Language(("ja",), _JapaneseTokenizer)
