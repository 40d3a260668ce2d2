"""The `liwc-project` command."""

import shlex
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from emojikit.commands.options import ArtifactOutput, Option, Options, Preset
from emojikit.commands.registry import step
from emojikit.commands.results import ArtifactResult
from emojikit.commands.summary import Summary, Table
from emojikit.cultures.projection import files
from emojikit.cultures.projection.settings import Orthogonalization, ProjectionSettings
from emojikit.embeddings.settings import DEFAULT_SPACE, STEADY_COUNT, Space
from emojikit.lexicons.lexicon import ENCODING
from emojikit.runtime.artifacts import draft_artifact
from emojikit.runtime.errors import UsageError
from emojikit.runtime.files import describe_file
from emojikit.runtime.paths import StrPath, or_temporary
from emojikit.runtime.wording import counted, listed

if TYPE_CHECKING:
    from emojikit.reports.charts.canvas import Chart

_TOP = 5
_Scoring = partial(Option, panel="How scores are taken")
SpaceChoice = Annotated[Space, _Scoring("How vectors are prepared before cosines are taken.")]


@dataclass(frozen=True)
class LiwcProjectOptions(Options):
    paper: ClassVar[Mapping[str, Any]] = {
        "orthogonalize": "gram-schmidt",
        "space": "raw",
        "min_words": 1,
    }

    embeddings: Annotated[
        StrPath, Option("A folder from `train-w2v`, or a word2vec file.", path="input")
    ]
    _: KW_ONLY
    output: ArtifactOutput = None
    lexicon: Annotated[
        StrPath | None,
        Option(
            "A .dic, .dicx, CSV or YAML dictionary. Default: the built-in one, which is not LIWC.",
            metavar="FILE",
            path="input",
        ),
    ] = None
    encoding: Annotated[str, Option("The dictionary's encoding.", metavar="NAME")] = ENCODING
    lang: Annotated[
        str | None,
        Option(
            "The corpus's language. Default: that of its posts.",
            "CODE",
            suggestions=("en", "zh", "ja", "es", "pt", "ar", "ko", "th"),
        ),
    ] = None
    counts: Annotated[
        StrPath | None,
        Option("For a word2vec file: a word and its count on each line.", "FILE", path="input"),
    ] = None
    min_words: Annotated[
        int, _Scoring("The words that a category must match in order to be scored.", minimum=1)
    ] = ProjectionSettings.min_words
    orthogonalize: Annotated[
        Orthogonalization, _Scoring("Make the categories perpendicular, at a cost in accuracy.")
    ] = "none"
    space: SpaceChoice = DEFAULT_SPACE
    preset: Preset = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.encoding != ENCODING and not self.lexicon:
            raise UsageError("--encoding is that of a dictionary file, so it needs --lexicon")


class Projection(ArtifactResult):
    def describe(self) -> Summary:
        manifest, nearest = self.details(files.ProjectionManifest), self._nearest_emoji()
        lexicon, coverage = manifest["lexicon"], self.read(files.COVERAGE)
        categories = [row for row in coverage if row["kind"] == "category"]
        scored = [row for row in categories if row["status"] == "scored"]
        split = sum(row["split"] for row in categories)
        noisy = [row["axis"] for row in scored if row["axis"] not in nearest]
        too_noisy = (
            f"The scores on {listed(noisy)} are mostly noise with so little text, so no emoji are "
            "listed there."
            if nearest
            else "The scores on every category are mostly noise. Steady scores take more posts, or "
            "more words in each category."
        )
        skipped = [f"{n:,} {reason}" for reason, n in lexicon["skipped"].items()]

        def naming(kind: str, *statuses: str, words: str) -> str:
            names = [r["axis"] for r in coverage if r["kind"] == kind and r["status"] in statuses]
            return f"{words}: {', '.join(names)}." if names else ""

        fewest = counted(manifest["options"]["min_words"], "word")
        columns = ["category", "entries", "entries found", "reliability", "nearest emoji"]
        rows = [
            [r["axis"], r["entries"], r["found"], r.get("reliability"), nearest.get(r["axis"])]
            for r in categories
        ]
        return Summary(
            f"Scored {len(self.read(files.NEIGHBORS)):,} emoji on "
            f"{counted(len(scored), 'category', 'categories')} of the lexicon “{lexicon['name']}”"
            + ", which is model-labelled and is not LIWC" * lexicon["builtin"]
            + ".",
            [
                f"The corpus has {sum(row['found'] for row in categories):,} of the lexicon's "
                f"{sum(row['entries'] for row in categories):,} entries."
                + f" Of the others, {split:,} are phrases, or words that the tokeniser cuts."
                * bool(split),
                f"Skipped in the dictionary: {listed(skipped)}." * bool(skipped),
                naming("category", "missing", words=f"Not scored, with fewer than {fewest}"),
                naming("word", "missing", words="Emotion words that the corpus lacks"),
                naming("category", "umbrella", "dependent", words="Left out, as sums of others"),
                too_noisy * bool(noisy),
                Table("Categories", columns, rows),
            ],
            shlex.join(["emojikit", "compare", str(self.path), "OTHER.liwc", "-o", "comparison"]),
        )

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.charts.panels import Bars

        nearest = self._nearest_emoji()
        bars = [
            (row["axis"], row["words"], f"{row['words']:,}  {nearest.get(row['axis'], '')}")
            for row in self.read(files.COVERAGE)
            if row["kind"] == "category"
        ]
        title = "Words found in each category" + ", and its nearest emoji" * bool(nearest)
        return {"categories": Bars({title: bars})}

    def _nearest_emoji(self) -> dict[str, str]:
        """For each category whose scores are more than noise."""
        facts = files.corpus_facts(self.details(files.ProjectionManifest))
        emoji = self.read(files.NEIGHBORS)
        common = [i for i, row in enumerate(emoji) if (row["count"] or 0) >= STEADY_COUNT]
        places = common or list(range(len(emoji)))
        scored = [row for row in self.read(files.COVERAGE) if row["status"] == "scored"]
        return {
            row["axis"]: " ".join(emoji[places[i]]["emoji"] for i in (-scores).argsort()[:_TOP])
            for row, scores in zip(scored, self.array("scores").mean(0)[:, places], strict=True)
            if row["kind"] == "category" and not files.is_noise(row, facts)
        }


@step(LiwcProjectOptions)
def liwc_project(options: LiwcProjectOptions) -> Projection:
    """Score each emoji on a dictionary's categories and on Ekman's emotion words.

    A score is the cosine between the emoji and the mean of the category's words, averaged over the
    runs. The dictionary's word lists are not written into the result, so it may be shared.

    Example:
      emojikit liwc-project us.w2v -o us.liwc
      emojikit liwc-project us.w2v --lexicon LIWC2015.dic -o us.liwc
    """
    from emojikit.cultures.projection.coverage import builtin_lexicon_for, language_of
    from emojikit.cultures.projection.projecting import project
    from emojikit.embeddings.saved import open_embeddings
    from emojikit.lexicons.formats import read_lexicon

    settings = ProjectionSettings(
        options.min_words, options.orthogonalize, options.space, options.preset == "paper"
    )
    output = or_temporary(options.output, f"{Path(options.embeddings).stem}.liwc")
    with draft_artifact(output, files.KIND, options.recorded()) as draft:
        embeddings = open_embeddings(options.embeddings, options.counts)
        lang, path = options.lang or language_of(embeddings), options.lexicon
        lexicon = read_lexicon(path, options.encoding) if path else builtin_lexicon_for(lang)
        details = project(embeddings, lexicon, lang, settings, draft)
        source = embeddings.artifact
        read = [options.lexicon, options.counts, None if source else options.embeddings]
        published = draft.publish(
            inputs=[describe_file(file) for file in read if file],
            made_from=[source] if source else [],
            libraries=[] if source else ["gensim"],
            **details,
        )
    return Projection.of(published)
