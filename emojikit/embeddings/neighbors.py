"""`neighbors`: one emoji's nearest words and emoji in several corpora, with example posts."""

from difflib import get_close_matches
from functools import partial
from hashlib import blake2b
from heapq import nsmallest
from typing import Any

from emojikit.commands.neighbors import NeighborsOptions
from emojikit.embeddings.nearest import nearest
from emojikit.embeddings.saved import Embeddings, open_embeddings
from emojikit.posts.facets import facet
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.paths import StrPath
from emojikit.text.emoji import (
    EMOJI,
    canonical,
    emoji_info,
    emoji_named,
    fold_tones,
    is_emoji,
)
from emojikit.text.tokenizer import Tokenizer


def find_neighbors(options: NeighborsOptions) -> dict[str, Any]:
    corpora = [open_embeddings(path) for path in options.embeddings]
    query = options.query
    if not options.word:
        query = canonical(query) or emoji_named(query) or query
    answers = [_answer(corpus, query, options) for corpus in corpora]
    if not any(answer["found"] for answer in answers):
        raise EmojikitError(
            f"{query} has no vector in {', '.join(corpus.name for corpus in corpora)}",
            hint=_hint(query),
        )
    for corpus, answer, posts in zip(corpora, answers, _posts_of(corpora, options), strict=False):
        answer["examples"] = _examples(posts, corpus, answer["token"], options)
    name = emoji_info(query).name if is_emoji(query) else None
    return {"query": query, "name": name, "corpora": answers}


def _hint(query: str) -> str:
    if is_emoji(query):
        return "It is too rare there."
    named = {info.name: emoji for emoji, info in EMOJI.items()}
    if close := get_close_matches(query.strip(":").replace("_", " "), named, n=1):
        return f"Did you mean {named[close[0]]} ({close[0]})?"
    return "An emoji's name is Unicode's, such as 'red heart'."


def _answer(corpus: Embeddings, query: str, options: NeighborsOptions) -> dict[str, Any]:
    spellings = (query, fold_tones(query) if is_emoji(query) else query.lower())
    token = next((spelling for spelling in spellings if spelling in corpus.row_of), None)
    if token is None and len(cut := corpus.tokenizer().tokenize_all([query])[0]) == 1:
        [token] = cut  # as it is in the corpus: don’t, 餐廳 and [泪] are all spelt otherwise
    if token is None or token not in corpus.row_of:
        nothing: dict[str, Any] = {"count": None, "words": [], "emoji": []}
        return {"corpus": corpus.name, "token": query, "found": False, **nothing}
    row = corpus.row_of[token]
    [near] = nearest(corpus, [row], options.space, options.top, options.min_count)
    return {
        "corpus": corpus.name,
        "token": token,
        "found": True,
        "count": corpus.count(row),
        **near,
    }


def _posts_of(corpora: list[Embeddings], options: NeighborsOptions) -> list[list[StrPath]]:
    """Each corpus's posts. Corpora that `--by` made from one stream can be told apart in it."""
    if options.posts and (len(corpora) == 1 or all(map(_selection, corpora))):
        return [list(options.posts)] * len(corpora)
    if len(options.posts) not in (0, len(corpora)):
        raise UsageError(
            f"--posts was given {len(options.posts)} times for {len(corpora)} corpora",
            hint="Give it once for each, in their order.",
        )
    return [[path] for path in options.posts]


def _selection(corpus: Embeddings) -> tuple[str, str] | None:
    manifest = corpus.artifact.manifest if corpus.artifact else {}
    return (manifest["options"]["by"], manifest["value"]) if "value" in manifest else None


def _examples(
    posts: list[StrPath], corpus: Embeddings, token: str, options: NeighborsOptions
) -> list[str]:
    """A random draw of different posts: those whose hashes are lowest."""
    reader = PostReader(posts, options.read_settings(), instead_of_text="tokens")
    lot = partial(_lot, options.seed)
    chosen: list[str] = []
    job = partial(_texts_with, token, _selection(corpus), corpus.tokenizer())
    for texts in reader.map(job, "Finding examples"):
        chosen = nsmallest(options.examples, {*chosen, *texts}, key=lot)
    return chosen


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
