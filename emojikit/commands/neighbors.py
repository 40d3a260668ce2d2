"""The `neighbors` command."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import zip_longest
from typing import TYPE_CHECKING, Annotated, cast

from emojikit.commands.liwc_project import SpaceChoice
from emojikit.commands.options import Option, Seed, parameters
from emojikit.commands.reading import ReadOptions
from emojikit.commands.registry import step
from emojikit.commands.results import JsonResult, Tables
from emojikit.commands.summary import Summary, Table
from emojikit.embeddings.settings import DEFAULT_SPACE, STEADY_COUNT
from emojikit.posts.settings import Source
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import StrPath
from emojikit.runtime.wording import decimal, listed

if TYPE_CHECKING:
    from emojikit.embeddings.lookup import InCorpus, Lookup
    from emojikit.embeddings.neighbors import Neighbor
    from emojikit.embeddings.saved import Embeddings
    from emojikit.reports.charts.canvas import Chart

_ONLY_FOR_POSTS = (
    "examples",
    "text_field",
    "fields",
    "format",
    "encoding",
    "date_order",
    "bad_lines",
)


@dataclass(frozen=True)
class NeighborsOptions(ReadOptions):
    query: Annotated[
        str, Option("An emoji, its name (skull or :skull:), or a word.", metavar="EMOJI")
    ]
    embeddings: Annotated[
        Sequence[StrPath], Option("Folders from `train-w2v`, or word2vec files.", path="input")
    ]
    _: KW_ONLY
    top: Annotated[int, Option("How many words to list, and how many emoji.", minimum=1)] = 10
    word: Annotated[bool, Option("Take the query as a word, even if it names an emoji.")] = False
    min_count: Annotated[
        int | None,
        Option(
            f"Uses that a neighbour needs. Default: {STEADY_COUNT}, or fewer in a small corpus.",
            minimum=1,
        ),
    ] = None
    posts: Annotated[
        Source | None,
        Option(
            "Posts to quote examples from; once for each corpus, in order.", "FILE", path="posts"
        ),
    ] = None
    examples: Annotated[int, Option("How many posts to quote from each corpus.", minimum=1)] = 3
    space: SpaceChoice = DEFAULT_SPACE
    seed: Seed = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        for idle in () if self.sources() else parameters(NeighborsOptions):
            if idle.name in _ONLY_FOR_POSTS and getattr(self, idle.name) != idle.default:
                raise UsageError(f"{idle.flag} is for example posts, so it needs --posts")

    def uses_scheduler(self) -> bool:
        return bool(self.sources())

    def sources(self) -> list[Source]:
        """Each file, DataFrame or list of posts that was given."""
        posts = self.posts
        if isinstance(posts, list | tuple) and not (posts and isinstance(posts[0], Mapping)):
            return list(posts)
        return [] if posts is None else [posts]


class NearestNeighbors(JsonResult):
    def describe(self) -> Summary:
        lookup = cast("Lookup", self)
        corpora, subject = lookup["corpora"], " ".join(filter(None, [self["query"], self["name"]]))
        names = [f"{corpus['corpus']}: {_use(corpus)}" for corpus in corpora]
        steady = [c for c in corpora if c["words"] and c["steady"]]
        shaky = [c["corpus"] for c in corpora if c["found"] and not c["steady"]]
        nearest = [f"{listed(n['token'] for n in c['words'][:3])} in {c['corpus']}" for c in steady]
        doubt = f"is too little text in {listed(shaky)} to tell these neighbours from chance."
        return Summary(
            f"{subject} is nearest to {'; '.join(nearest)}."
            if steady
            else f"{subject}: there {doubt}",
            [
                f"There {doubt}" * bool(shaky and steady),
                Table(
                    "Nearest words, by cosine", names, _side_by_side(c["words"] for c in corpora)
                ),
                Table(
                    "Nearest emoji, by cosine", names, _side_by_side(c["emoji"] for c in corpora)
                ),
                *(
                    Table(f"Posts from {c['corpus']}", ["text"], [[text] for text in c["examples"]])
                    for c in corpora
                    if c.get("examples")
                ),
            ],
            shlex.join(["emojikit", "profile", lookup["query"], "POSTS"]) if lookup["name"] else "",
        )

    def tables(self) -> Tables:
        corpora = cast("Lookup", self)["corpora"]
        return {
            "words": lambda: ({"corpus": c["corpus"], **n} for c in corpora for n in c["words"]),
            "emoji": lambda: ({"corpus": c["corpus"], **n} for c in corpora for n in c["emoji"]),
            "examples": lambda: (
                {"corpus": c["corpus"], "text": text}
                for c in corpora
                for text in c.get("examples", ())
            ),
        }

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.charts.panels import Bars

        corpora = cast("Lookup", self)["corpora"]
        words = {f"{self['query']} in {c['corpus']}": _bars(c["words"]) for c in corpora}
        emoji = {f"{self['query']} in {c['corpus']}": _bars(c["emoji"]) for c in corpora}
        both = {"words": words, "emoji": emoji}
        return {name: Bars(panels) for name, panels in both.items() if any(panels.values())}


def _bars(near: Sequence["Neighbor"]) -> list[tuple[str, float, str]]:
    return [(n["token"], max(n["similarity"], 0), decimal(n["similarity"])) for n in near]


def _side_by_side(lists: Iterator[Sequence["Neighbor"]]) -> list[tuple[str, ...]]:
    columns = [[f"{n['similarity']:.2f}  {n['token']}" for n in near] for near in lists]
    return list(zip_longest(*columns, fillvalue=""))


def _use(corpus: "InCorpus") -> str:
    if not corpus["found"]:
        return "too rare"
    return "uses not known" if corpus["count"] is None else f"{corpus['count']:,} uses"


def _source_for_each(corpora: Sequence["Embeddings"], sources: list[Source]) -> list[Source]:
    """Corpora that `--by` made from one stream can be told apart in it."""
    from emojikit.embeddings.lookup import selection_of

    if sources and (len(corpora) == 1 or all(map(selection_of, corpora))):
        return [sources[0] if len(sources) == 1 else cast(Source, sources)] * len(corpora)
    if len(sources) not in (0, len(corpora)):
        raise UsageError(
            f"--posts was given {len(sources)} times for {len(corpora)} corpora",
            hint="Give it once for each, in their order.",
        )
    return sources


@step(NeighborsOptions)
def neighbors(options: NeighborsOptions) -> NearestNeighbors:
    """List the words and emoji nearest to an emoji.

    Neighbours are used in the same contexts as the emoji. Their similarities are averaged over the
    runs, and several corpora stand side by side. With --posts, the result quotes posts.

    Example:
      emojikit neighbors skull 2019.w2v 2024.w2v --posts 2019.jsonl --posts 2024.jsonl
    """
    from emojikit.embeddings.lookup import example_posts, look_up, selection_of
    from emojikit.embeddings.saved import open_each
    from emojikit.posts.reader import PostReader
    from emojikit.text.emoji import canonical, emoji_named

    corpora = [corpus for path in options.embeddings for corpus in open_each(path)]
    query = options.query
    if not options.word:
        query = canonical(query) or emoji_named(query) or query
    sources = _source_for_each(corpora, options.sources())
    found = look_up(query, corpora, options.space, options.top, options.min_count)
    for corpus, answer, source in zip(corpora, found["corpora"], sources, strict=False):
        by_file = "file" in (selection_of(corpus) or ())[:1]
        settings = replace(options.read_settings(), adds_file=by_file)
        reader = PostReader(source, settings, instead_of_text="tokens")
        answer["examples"] = example_posts(
            reader, corpus, answer["token"], options.examples, options.seed
        )
    return NearestNeighbors(found)
