"""English, and every other language that puts spaces between words."""

import warnings
from functools import cache

from emojikit.text.blocks import LATER_RUN, as_block
from emojikit.text.chunks import LARGE_BLOCK, ChunkTokenizer, Settings, in_slices, interleaved
from emojikit.text.languages.language import Language
from emojikit.text.patterns import with_links_and_names_marked
from emojikit.text.quantities import replace_spaced_quantities
from emojikit.text.words import Segment


class SpacedTokenizer(ChunkTokenizer):
    def __init__(self, settings: Settings) -> None:
        super().__init__(lambda run: [run], _ekphrasis() if settings.paper_libraries else None)

    def cut_posts(self, texts: list[str]) -> str:
        block = replace_spaced_quantities(with_links_and_names_marked(as_block(texts)))
        if self.library or len(block) <= LARGE_BLOCK:
            return self.cut_chunks(block)
        from emojikit.text.shortcuts import without_plain_words

        rest, runs = without_plain_words(block)
        between = "".join(map(self.__getitem__, rest.split()))
        return interleaved(between, LATER_RUN, self.lower(runs).replace("\n", " \n").splitlines())


@cache
def _ekphrasis() -> Segment:
    from ekphrasis.classes.tokenizer import SocialTokenizer

    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # about its patterns
        tokenize = SocialTokenizer(lowercase=True).tokenize
    # It decodes character references, which was done already and must not happen twice.
    return in_slices(lambda text: tokenize(text.replace("&", "&amp;")))


ENGLISH = Language(("en",), SpacedTokenizer)
