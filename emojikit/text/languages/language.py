"""What a language's file declares."""

from collections.abc import Callable
from dataclasses import dataclass

from emojikit.text.chunks import ChunkTokenizer, Script, Settings


@dataclass(frozen=True, eq=False)
class Language:
    codes: tuple[str, ...]  # ISO 639
    tokenizer: Callable[[Settings], ChunkTokenizer] | None = None  # None for the English one
    script: Script | None = None
    has_weibo_emoticons: bool = False

    @property
    def code(self) -> str:
        return self.codes[0]
