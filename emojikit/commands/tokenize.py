"""The `tokenize` command."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from emojikit.commands.options import Option, Preset
from emojikit.commands.reading import Posts, StreamOptions
from emojikit.commands.registry import step
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

if TYPE_CHECKING:
    from emojikit.corpus.tokenizing import TokenCounts
    from emojikit.posts.stream import PostStream


@dataclass(frozen=True)
class TokenizeOptions(StreamOptions):
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    lang: Annotated[
        str | None,
        Option(
            "The language of all posts. Default: each post's own, else detected.",
            metavar="CODE",
            suggestions=("en", "zh", "ja"),
        ),
    ] = None
    skin_tones: Annotated[
        Literal["keep", "fold"], Option("Whether 👍🏽 stays itself in `tokens`, or becomes 👍.")
    ] = "fold"
    weibo_emoticons: Annotated[
        Literal["keep", "emoji"],
        Option("Whether [泪] stays itself in `tokens`, or becomes its nearest emoji, 😭."),
    ] = "keep"
    user_dict: Annotated[
        Sequence[StrPath],
        Option("Chinese words to keep whole, one a line, in jieba's format.", "FILE", path="input"),
    ] = ()
    preset: Preset = None


@step(TokenizeOptions)
def tokenize(options: TokenizeOptions) -> "PostStream[TokenCounts]":
    """Add `tokens` and `emoji` to each post.

    English, Chinese and Japanese have their own tokenisers, and other languages that use spaces
    get the English one. Emoji stay whole; links, names, dates and amounts become meta-tokens.

    Example:
      emojikit tokenize posts.jsonl -o tokens.jsonl.zst
    """
    from emojikit.corpus.tokenizing import tokenize_posts

    return tokenize_posts(options)
