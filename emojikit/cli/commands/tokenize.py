from emojikit.cli.display import Display
from emojikit.commands.summary import Table
from emojikit.commands.tokenize import TokenizeOptions
from emojikit.corpus.tokenizing import TokenCounts
from emojikit.posts.stream import PostStream


def show(stream: PostStream[TokenCounts], options: TokenizeOptions, display: Display) -> None:
    counts = stream.summary
    languages = ", ".join(f"{lang} {posts:,}" for lang, posts in counts.languages.most_common(6))
    uses = counts.emoji.total()
    commonest = [(emoji, n, f"{n / uses:.1%}") for emoji, n in counts.emoji.most_common(5)]
    display.summary(
        f"Tokenised {counts.languages.total():,} posts into {counts.tokens:,} tokens, "
        f"{uses:,} of them emoji ({len(counts.emoji):,} different).",
        counts.reading.describe() if counts.reading.dropped else "",
        f"Languages: {languages}." if languages else "The input held no posts.",
        _about_emoticons(counts, options),
        Table("Commonest emoji", ["emoji", "uses", "share"], commonest) if uses else "",
    )


def _about_emoticons(counts: TokenCounts, options: TokenizeOptions) -> str:
    if not counts.weibo_emoticons:
        return ""
    found = f"Weibo emoticons: {counts.weibo_emoticons:,}"
    if options.weibo_emoticons == "emoji":
        return f"{found}, of which {counts.weibo_emoticons_with_emoji:,} became emoji."
    return f"{found}. --weibo-emoticons emoji would map {counts.weibo_emoticons_with_emoji:,}."
