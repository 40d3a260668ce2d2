"""The `train-w2v` command."""

import shlex
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, fields
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from emojikit.commands.options import COMPUTING, ArtifactOutput, Option, Preset, Seed
from emojikit.commands.reading import Posts, ReadOptions
from emojikit.commands.registry import step
from emojikit.commands.results import ArtifactResult
from emojikit.commands.summary import Summary, Table
from emojikit.embeddings import files
from emojikit.embeddings.settings import (
    PAPER_SAMPLE,
    SMALLEST_SAMPLE,
    Architecture,
    EngineName,
    Word2VecSettings,
)
from emojikit.runtime.artifacts import draft_artifact
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM, or_temporary
from emojikit.runtime.wording import counted, listed

if TYPE_CHECKING:
    from emojikit.reports.charts.canvas import Chart

_DEFAULT = Word2VecSettings()
_MOST_USED = 15
_UNNAMED = count(1)
_Model = partial(Option, panel="The word2vec model")


@dataclass(frozen=True)
class TrainW2vOptions(ReadOptions):
    paper: ClassVar[Mapping[str, Any]] = {
        "engine": "gensim",
        "ladder": False,
        "sample": PAPER_SAMPLE,
    }

    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    output: ArtifactOutput = None
    by: Annotated[
        str | None,
        Option(
            "Train on each value of this field apart, into FOLDER/VALUE.w2v.",
            metavar="FIELD",
            suggestions=("country", "lang", "year", "month", "file"),
        ),
    ] = None
    runs: Annotated[
        int, Option("How many models to train, each with its own seed.", minimum=1, maximum=1000)
    ] = 5
    min_count: Annotated[int, Option("The uses that a token needs for a vector.", minimum=1)] = (
        _DEFAULT.min_count
    )
    ladder: Annotated[
        bool,
        Option(
            "Also train on subsamples of equal size, from which `compare` learns what is noise."
        ),
    ] = True
    epochs: Annotated[int, _Model("Passes over the posts.", minimum=1)] = _DEFAULT.epochs
    dim: Annotated[int, _Model("Numbers in a vector.", minimum=2, maximum=1024)] = _DEFAULT.dim
    window: Annotated[int, _Model("Most context words on each side.", minimum=1, maximum=100)] = (
        _DEFAULT.window
    )
    negative: Annotated[int, _Model("Negative samples for each word.", minimum=1, maximum=100)] = (
        _DEFAULT.negative
    )
    sample: Annotated[
        float | None,
        _Model(
            "Downsample tokens with more than this share; 0 for none. "
            "Default: from 0.001 for a million tokens to 0.0001 for ten million.",
            minimum=0,
            maximum=0.5,
        ),
    ] = _DEFAULT.sample
    engine: Annotated[EngineName, _Model("emojikit's own code, or the paper's library.")] = (
        _DEFAULT.engine
    )
    architecture: Annotated[Architecture, _Model("Skip-gram needs --engine gensim.")] = (
        _DEFAULT.architecture
    )
    seed: Seed = 0
    preset: Preset = None
    lock_free: Annotated[
        bool,
        Option("Share spare cores within runs. Faster, but no longer repeatable.", panel=COMPUTING),
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.architecture == "skipgram" and self.engine != "gensim":
            raise UsageError("--architecture skipgram needs --engine gensim")


class WordVectors(ArtifactResult):
    """Embeddings, or with `by`, a folder of embeddings for each value."""

    @property
    def groups(self) -> dict[str, "WordVectors"]:
        """With `by`, each value's own vectors."""
        members = self.details(files.EmbeddingsManifest).get("members", {})
        return {c["value"]: self.of(self.open(self.path / name)) for name, c in members.items()}

    def describe(self) -> Summary:
        manifest = self.details(files.EmbeddingsManifest)
        options, members = manifest["options"], manifest.get("members")
        corpora: Mapping[str, files.CorpusFacts] = members or {self.path.name: manifest["corpus"]}
        posts = counted(sum(corpus["posts"] for corpus in corpora.values()), "post")
        if members:
            what = f"each of {counted(len(members), 'value')} of {options['by']}"
        else:
            emoji, tokens = manifest["corpus"]["emoji"], manifest["corpus"]["vocabulary"]
            what = f"{emoji:,} emoji and {counted(tokens - emoji, 'word')}"
        dropped = [f"{n:,} {reason}" for reason, n in manifest["posts"]["dropped"].items()]
        withheld = sum(corpus.get("tokens_withheld", 0) for corpus in corpora.values())
        small = [name for name, corpus in corpora.items() if not corpus["rungs"]]
        columns = ["corpus", "posts", "tokens", "vocabulary", "tokens in a subsample"]
        rows = [
            [name, c["posts"], c["tokens"], c["vocabulary"], max(c["rungs"], default=None)]
            for name, c in corpora.items()
        ]
        first = self.path / min(members) if members else self.path
        return Summary(
            f"Trained vectors for {what} on {posts}, in {counted(options['runs'], 'run')}.",
            [
                *manifest.get("reading", ()),
                f"Dropped: {', '.join(dropped)}." * bool(dropped),
                f"Left out {counted(withheld, 'word')} that only one author wrote, or that may "
                "be contact details." * bool(withheld),
                _too_little(small) if small and options["ladder"] else "",
                Table("Corpora", columns, rows),
            ],
            shlex.join(["emojikit", "liwc-project", str(first), "-o", f"{first.stem}.liwc"]),
        )

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.charts.panels import Bars

        if members := self.details(files.EmbeddingsManifest).get("members"):
            posts = [(c["value"], c["posts"], f"{c['posts']:,}") for c in members.values()]
            return {"posts": Bars({"Posts in each corpus": posts})}
        rows = self.read(files.EMOJI_COUNTS)[:_MOST_USED]
        uses = [(row["emoji"], row["count"], f"{row['count']:,}") for row in rows]
        return {"most_used": Bars({"Uses of the commonest emoji": uses})} if uses else {}


def _temporary_name(options: TrainW2vOptions) -> str:
    """A comparison calls its corpora by their folders, so two of these must not be alike."""
    paths = options.paths("posts")
    name = paths[0].name.partition(".")[0] if len(paths) == 1 else ""
    return f"{name or f'corpus{next(_UNNAMED)}'}.w2v"


def _too_little(names: list[str]) -> str:
    return (
        f"Too little data in {listed(names)} to tell what the vectors show from noise. That takes "
        f"{2 * SMALLEST_SAMPLE:,} tokens in posts with emoji, about 8,000 tweets, by many authors. "
        "`emojikit compare` and `emojikit profile` work on the posts, and need far fewer."
    )


@step(TrainW2vOptions)
def train_w2v(options: TrainW2vOptions) -> WordVectors:
    """Train word and emoji vectors on tokenised posts.

    This is the first step of the cultures paper's pipeline, before `liwc-project` and `neighbors`.
    The same posts and seed give the same vectors on any number of cores. If a run is interrupted,
    the same command keeps the models that were finished.

    Example:
      emojikit tokenize us.jsonl | emojikit train-w2v -o us.w2v
      emojikit train-w2v tokens/ --by year -o years
    """
    from emojikit.embeddings.training import TrainingPlan, train_embeddings
    from emojikit.posts.reader import PostReader
    from emojikit.runtime.workers import core_count

    plan = TrainingPlan(
        Word2VecSettings(**{f.name: getattr(options, f.name) for f in fields(Word2VecSettings)}),
        runs=options.runs,
        seed=options.seed,
        subsamples=options.ladder,
        by=options.by,
        cores=core_count(options.workers),
        lock_free=options.lock_free,
        scheduler=options.scheduler,
    )
    reader = PostReader(options.posts, options.read_settings(), instead_of_text="tokens")
    kind, recorded = files.SET_KIND if options.by else files.KIND, options.recorded()
    with draft_artifact(
        or_temporary(options.output, _temporary_name(options)), kind, recorded
    ) as draft:
        return WordVectors.of(train_embeddings(reader, plan, draft, recorded))
