"""The `filter` command."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated

from emojikit.commands.options import Option, Preset
from emojikit.commands.reading import Posts, StreamOptions
from emojikit.commands.registry import step
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

if TYPE_CHECKING:
    from emojikit.corpus.funnel import Funnel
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
