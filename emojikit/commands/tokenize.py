"""The `tokenize` command."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from emojikit.commands.options import Option, Preset
from emojikit.commands.reading import Posts, StreamOptions
from emojikit.commands.registry import step
from emojikit.commands.results import Tables
from emojikit.commands.streams import StreamResult
from emojikit.commands.summary import Part, Summary, Table
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM, StrPath
from emojikit.runtime.wording import counted, listed, percent

if TYPE_CHECKING:
    from emojikit.corpus.tokenizing import TokenCounts
    from emojikit.reports.charts.canvas import Chart

_LANGUAGES_SHOWN, _EMOJI_SHOWN, _EMOJI_DRAWN = 5, 5, 10
_IN_WORDS = {"und": "without letters"}


@dataclass(frozen=True)
class TokenizeOptions(StreamOptions):
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    lang: Annotated[
        str | None,
        Option(
            "The language of all posts. Default: each post's own, else detected.",
            metavar="CODE",
            suggestions=("en", "zh", "ja", "th", "tr"),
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


class TokenizedPosts(StreamResult["TokenCounts"]):
    def describe(self) -> Summary:
        counts = self.summary
        if not counts.reading.read:
            return Summary("The input held no posts.")
        commonest = dict(counts.languages.most_common(_LANGUAGES_SHOWN))
        languages = [f"{n:,} {_IN_WORDS.get(lang, f'in {lang}')}" for lang, n in commonest.items()]
        if others := counts.languages.total() - sum(commonest.values()):
            languages.append(f"{others:,} in other languages")
        return Summary(
            f"Tokenised {counted(counts.languages.total(), 'post')} into {tokens_found(counts)}.",
            [
                counts.reading.describe() if counts.reading.dropped else "",
                *counts.reading.sentences(),
                f"Posts by language: {listed(languages)}." if languages else "",
                *about_emoji(counts),
            ],
            self.followed_by("emojikit stats {}"),
        )

    def tables(self) -> Tables:
        def languages() -> list[dict[str, object]]:
            return [{"lang": lang, "posts": n} for lang, n in self.summary.languages.most_common()]

        def emoji() -> list[dict[str, object]]:
            return [{"emoji": emoji, "uses": n} for emoji, n in self.summary.emoji.most_common()]

        return {**super().tables(), "emoji": emoji, "languages": languages}

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.charts.panels import Bars

        bars = [(emoji, n, f"{n:,}") for emoji, n in self.summary.emoji.most_common(_EMOJI_DRAWN)]
        return {"emoji": Bars({"Uses of the commonest emoji": bars}, 18)} if bars else {}


def tokens_found(counts: "TokenCounts") -> str:
    emoji = f"{counts.emoji.total():,} of them emoji ({len(counts.emoji):,} different)"
    return f"{counted(counts.tokens, 'token')}, {emoji if counts.emoji else 'none of them emoji'}"


def about_emoji(counts: "TokenCounts") -> list[Part]:
    parts: list[Part] = []
    if counts.weibo_emoticons:
        known = f"{counts.weibo_emoticons_with_emoji:,}"
        parts.append(
            f"The posts also have {counted(counts.weibo_emoticons, 'Weibo emoticon')}. "
            + (
                f"Of those, {known} became emoji."
                if counts.maps_emoticons
                else f"`tokenize --weibo-emoticons emoji` would turn {known} of them into emoji."
            )
        )
    if uses := counts.emoji.total():
        rows = [
            (emoji, n, percent(n / uses)) for emoji, n in counts.emoji.most_common(_EMOJI_SHOWN)
        ]
        parts.append(Table("Commonest emoji", ["emoji", "uses", "share of all uses"], rows))
    return parts


@step(TokenizeOptions)
def tokenize(options: TokenizeOptions) -> TokenizedPosts:
    """Cut each post into words and emoji.

    Adds `tokens` and `emoji` to each post. Emoji stay whole, and links, names, dates and amounts
    become placeholders such as <url>. Languages that are written without spaces, such as Chinese,
    Japanese and Thai, are cut into words too.

    Example:
      emojikit tokenize posts.jsonl -o tokens.jsonl.zst
    """
    from emojikit.corpus.tokenizing import read_user_words, tokenize_posts
    from emojikit.text.language_codes import language_code
    from emojikit.text.tokenizer import Tokenizer

    lang = language_code(options.lang) if options.lang else None
    if options.lang and lang is None:
        raise UsageError(
            f"--lang {options.lang} is not a language's code",
            hint="Use an ISO 639 code, such as en, zh, ja or th.",
        )
    user_words = read_user_words(options.user_dict)
    as_the_paper = options.preset == "paper"
    tokenizer = Tokenizer(options.skin_tones, options.weibo_emoticons, as_the_paper, user_words)
    return TokenizedPosts.of(partial(tokenize_posts, tokenizer, lang), options)
