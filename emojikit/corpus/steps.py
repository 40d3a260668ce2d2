"""The steps that make and describe a corpus: `filter`, `tokenize` and `stats`."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from emojikit.posts.options import Posts, ReadOptions, StreamOptions
from emojikit.runtime.errors import UsageError
from emojikit.runtime.options import STANDARD_STREAM, Option, Preset, StrPath
from emojikit.runtime.steps import step

if TYPE_CHECKING:
    from emojikit.corpus.funnel import Funnel
    from emojikit.corpus.tokenizing import TokenCounts
    from emojikit.posts.stream import PostStream


@dataclass(frozen=True)
class FilterOptions(StreamOptions):
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    lang: Annotated[
        Sequence[str],
        Option(
            "Keep these languages, and posts without letters.",
            metavar="CODES",
            commas=True,
            suggestions=("en", "zh", "yue", "ja"),
        ),
    ] = ()
    drop_letterless: Annotated[
        bool, Option("Drop posts without letters, whose language cannot be told.")
    ] = False
    country: Annotated[
        Sequence[str], Option("Keep these countries, such as US,GB.", "CODES", commas=True)
    ] = ()
    since: Annotated[
        str | None, Option("Keep posts from this year, month, day or time on (UTC).", "DATE")
    ] = None
    until: Annotated[
        str | None, Option("Keep posts up to and including this one (UTC).", "DATE")
    ] = None
    keep_reposts: Annotated[bool, Option("Keep reposts, and quoted text after a comment.")] = False
    dedupe: Annotated[
        bool, Option("Drop posts that repeat an earlier one but for links and names.")
    ] = False
    max_per_author: Annotated[
        int | None, Option("Keep each author's first N posts.", minimum=1)
    ] = None
    pseudonymize: Annotated[
        bool, Option("Replace authors and mentions, under the key in $EMOJIKIT_KEY or --key-file.")
    ] = False
    key_file: Annotated[
        StrPath | None,
        Option("A file that holds the secret key.", "FILE", path="input", recorded=False),
    ] = None
    funnel: Annotated[
        StrPath | None, Option("Save the counts after each stage, as JSON.", "FILE", path="output")
    ] = None
    rejected: Annotated[
        StrPath | None,
        Option("Save the dropped posts, each with its `drop_reason`.", "FILE", path="output"),
    ] = None
    preset: Preset = None


@step(FilterOptions)
def filter(options: FilterOptions) -> "PostStream[Funnel]":
    """Keep the posts of a period, language and country.

    Reads JSONL, JSON, CSV, xlsx or text, compressed or not, as exported by Twitter, Weibo,
    Reddit, Mastodon, Bluesky or a course forum. Sets `lang` and `country`, and drops reposts.

    Example:
      emojikit filter tweets/ --lang en --country US --funnel us.funnel.json -o us.jsonl.zst
    """
    from emojikit.corpus.filtering import filter_posts

    return filter_posts(options)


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


@dataclass(frozen=True)
class StatsOptions(ReadOptions):
    paper: ClassVar[Mapping[str, Any]] = {"min_paragraph_posts": 1}

    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    by: Annotated[
        str | None,
        Option(
            "Count apart for each value of a field, or each year, month, week or day.",
            metavar="FIELD",
            suggestions=("country", "lang", "year", "month", "week", "day"),
        ),
    ] = None
    between: Annotated[
        Sequence[str],
        Option("Two values of --by: find the emoji that each uses more.", "A,B", commas=True),
    ] = ()
    top: Annotated[
        int | None,
        Option("Rows in each ranking. Default: 10 on a terminal, and all in JSON.", minimum=1),
    ] = None
    skin_tones: Annotated[
        Literal["keep", "fold"], Option("Whether 👍🏽 counts as itself or as 👍.")
    ] = "fold"
    tags: Annotated[
        Sequence[str], Option("Count only these hashtags. Default: all.", "TAGS", commas=True)
    ] = ()
    min_count: Annotated[
        int, Option("Uses that an emoji needs, on both sides together, to be compared.", minimum=1)
    ] = 20
    min_paragraph_posts: Annotated[
        int, Option("Tagged posts that a paragraph needs, to count in correlations.", minimum=1)
    ] = 5
    preset: Preset = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.between and not (self.by and len(set(self.between)) == len(self.between) == 2):
            raise UsageError(
                "--between takes two values of --by, as in --by country --between US,GB"
            )


@step(StatsOptions)
def stats(options: StatsOptions) -> dict[str, Any]:
    """Count emoji and hashtags by uses, posts and authors.

    Also Unicode groups, what occurs together in posts and in a forum's paragraphs, and which emoji
    one group uses more than another. Prints JSON when piped.

    Example:
      emojikit stats tweets.jsonl --by country --between US,GB
      emojikit stats forum.json --by week | jq '.groups[] | {value, hashtags}'
    """
    from emojikit.corpus.describing import describe_posts

    return describe_posts(options)
