"""Look up an emoji or a word in several corpora: its neighbours there, and posts that have it."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial
from hashlib import blake2b
from heapq import nsmallest
from typing import NotRequired, TypedDict

from emojikit.embeddings.files import is_small
from emojikit.embeddings.neighbors import Neighbors, nearest
from emojikit.embeddings.saved import Embeddings
from emojikit.embeddings.settings import STEADY_COUNT, Space
from emojikit.posts.facets import facet
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.runtime.errors import EmojikitError
from emojikit.text.emoji import EMOJI, emoji_info, fold_tones, is_emoji
from emojikit.text.tokenizer import Tokenizer


class InCorpus(Neighbors):
    corpus: str
    token: str  # as this corpus spells the query
    found: bool
    count: int | None
    steady: bool  # whether there is enough text for the neighbours to be more than chance
    examples: NotRequired[list[str]]


class Lookup(TypedDict):
    query: str
    name: str | None
    corpora: list[InCorpus]


def look_up(
    query: str, corpora: Sequence[Embeddings], space: Space, top: int, min_count: int | None
) -> Lookup:
    def within(corpus: Embeddings) -> InCorpus:
        token = _as_spelt_in(corpus, query)
        if (row := corpus.row_of.get(token)) is None:
            return InCorpus(
                corpus=corpus.name,
                token=query,
                found=False,
                count=None,
                steady=False,
                words=[],
                emoji=[],
            )
        [near] = nearest(corpus, [row], space, top, min_count)
        count = corpus.count(row)
        steady = count is None or (count >= STEADY_COUNT and not is_small(corpus.facts))
        return InCorpus(
            corpus=corpus.name,
            token=token,
            found=True,
            count=count,
            steady=steady,
            words=near["words"],
            emoji=near["emoji"],
        )

    answers = list(map(within, corpora))
    if not any(answer["found"] for answer in answers):
        names = ", ".join(corpus.name for corpus in corpora)
        raise EmojikitError(f"{query} has no vector in {names}", hint=_hint(query))
    name = emoji_info(query).name if is_emoji(query) else None
    return Lookup(query=query, name=name, corpora=answers)


def selection_of(corpus: Embeddings) -> tuple[str, str] | None:
    """The field and the value by which `train-w2v --by` chose its posts."""
    manifest = corpus.manifest
    return (by, manifest["value"]) if manifest and (by := manifest["options"]["by"]) else None


def example_posts(
    reader: PostReader, corpus: Embeddings, token: str, count: int, seed: int
) -> list[str]:
    """A random draw of different posts: those whose hashes are lowest."""
    chosen: list[str] = []
    job = partial(_texts_with, token, selection_of(corpus), corpus.tokenizer())
    for texts in reader.map(job, "Finding examples"):
        chosen = nsmallest(count, {*chosen, *texts}, key=partial(_lot, seed))
    return chosen


def _as_spelt_in(corpus: Embeddings, query: str) -> str:
    for spelling in query, fold_tones(query) if is_emoji(query) else query.lower():
        if spelling in corpus.row_of:
            return spelling
    [tokens] = corpus.tokenizer().tokenize_all([query])  # don’t, 餐廳 and [泪] all change
    return tokens[0] if len(tokens) == 1 else query


def _hint(query: str) -> str:
    if is_emoji(query):
        return "It is too rare there."
    named = {info.name: emoji for emoji, info in EMOJI.items()}
    if close := get_close_matches(query.strip(":").replace("_", " "), named, n=1):
        return f"Did you mean {named[close[0]]} ({close[0]})?"
    return "A word may be too rare. An emoji's name is Unicode's, such as 'red heart'."


def _lot(seed: int, text: str) -> bytes:
    return blake2b(text.encode(), salt=seed.to_bytes(8)).digest()


def _texts_with(
    token: str, selection: tuple[str, str] | None, tokenizer: Tokenizer, posts: list[Post]
) -> list[str]:
    posts = [post for post in posts if not selection or facet(post, selection[0]) == selection[1]]
    raw = [post for post in posts if not isinstance(post.get("tokens"), list)]
    texts = [post.get("text", "") for post in raw]
    # An emoji is the same token in any language, and Weibo's emoticons come with Chinese.
    langs = ["zh" if "[" in text else "en" for text in texts] if is_emoji(token) else None
    for post, tokens in zip(raw, tokenizer.tokenize_all(texts, langs), strict=True):
        post["tokens"] = tokens
    return [
        post.get("text") or " ".join(post["tokens"]) for post in posts if token in post["tokens"]
    ]
