"""What Chinese and Japanese share: runs of the script go to a segmenter, a block at a time."""

import re
from collections.abc import Callable

from emojikit.text.blocks import LATER_PIECE, LATER_RUN, as_block
from emojikit.text.chunks import ChunkTokenizer, interleaved
from emojikit.text.patterns import with_links_and_names_marked
from emojikit.text.quantities import replace_cjk_quantities
from emojikit.text.words import Segment

# "注：（一）" holds no frown, and "（=猫）" no smile.
_BEFORE_NO_FACE = re.compile(
    r"[:：;；=(（](?:(?<![(（])(?=[(（\[#＃][^\s(（])|(?<=[(（])(?=[:：=]\S))"
)


class UnspacedTokenizer(ChunkTokenizer):
    run: str  # a pattern, for what the segmenter cuts

    def __init__(self, segment: Segment, library: Segment | None = None) -> None:
        super().__init__(segment, library)
        self._around_runs = re.compile(f"({self.run})").split

    def around_pieces(self, block: str) -> list[str]:
        """Text, piece, text, ..., text. Each piece is one chunk, though it holds the script."""
        raise NotImplementedError

    def cut_runs(self, runs: list[str]) -> list[str]:
        raise NotImplementedError

    def without_names(self, block: str) -> str:
        return block

    def cut_posts(self, texts: list[str]) -> str:
        block = replace_cjk_quantities(self.without_names(as_block(texts)))
        parts = self.around_pieces(_BEFORE_NO_FACE.sub(lambda mark: f"{mark[0]} ", block))
        pieces = list(map(self.__getitem__, parts[1::2]))
        return _around(parts, LATER_PIECE, self._cut_sentences, pieces)

    def _cut_sentences(self, block: str) -> str:
        parts = self._around_runs(block)
        return _around(parts, LATER_RUN, self._cut_between_runs, self.cut_runs(parts[1::2]))

    def _cut_between_runs(self, block: str) -> str:
        return self.cut_chunks(with_links_and_names_marked(block))


def _around(parts: list[str], mark: str, cut: Callable[[str], str], later: list[str]) -> str:
    return interleaved(cut(f" {mark} ".join(parts[::2])), mark, later)
