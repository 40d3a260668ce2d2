"""The `compare` command."""

import os
import shlex
from collections.abc import Mapping, Sequence, Set, ValuesView
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

from emojikit.commands.options import ArtifactOutput, Option, Preset, Seed, parameters
from emojikit.commands.reading import ReadOptions
from emojikit.commands.registry import step, with_paths_listed
from emojikit.commands.results import ArtifactResult
from emojikit.commands.summary import Summary
from emojikit.cultures.agreement.settings import AgreementSettings
from emojikit.posts.settings import Source
from emojikit.runtime.artifacts import MANIFEST, Artifact, Draft, draft_artifact
from emojikit.runtime.errors import UsageError
from emojikit.runtime.files import describe_file
from emojikit.runtime.paths import STANDARD_STREAM, StrPath, or_temporary

if TYPE_CHECKING:
    from emojikit.corpus.sampling import PostSample
    from emojikit.cultures.post_comparison import PostComparison
    from emojikit.cultures.sides import Members
    from emojikit.posts.reader import PostReader
    from emojikit.reports.charts.canvas import Chart

_OF_PROJECTIONS = "The paper's figures, from projections"
_Projections = partial(Option, panel=_OF_PROJECTIONS)
_Counting = partial(Option, panel="Which emoji count")
_ONLY_FOR_POSTS = {"by", "between", "adjust_for", "encoder", "skin_tones", "weibo_emoticons"} | {
    one.name for one in fields(ReadOptions) if one.name != "workers"
}


@dataclass(frozen=True)
class CompareOptions(ReadOptions):
    paper: ClassVar[Mapping[str, Any]] = {
        "min_count": 5,
        "min_total": 1001,
        "commonest": 200,
        "emoji_version": 1.0,
        "pooling": "counts",
        "similarity": "pearson",
        "equal_sizes": False,
        "resamples": 0,
    }

    projections: Annotated[
        Source | None,
        Option(
            "Posts: a file for each group, or any files with --by. Or folders from `liwc-project`. "
            "Default: posts on standard input.",
            metavar="INPUTS",
            path="posts",
        ),
    ] = None
    _: KW_ONLY
    output: ArtifactOutput = None
    by: Annotated[
        str | None,
        Option(
            "The field that holds the groups, or year, month, week, day or file.",
            metavar="FIELD",
            suggestions=("country", "lang", "year", "month", "file"),
        ),
    ] = None
    between: Annotated[
        Sequence[str], Option("Compare only these values of --by.", "A,B", commas=True)
    ] = ()
    adjust_for: Annotated[
        Sequence[str],
        Option(
            "Hold these equal as well as topics: reply, length, month, or any field.",
            metavar="FIELDS",
            commas=True,
            suggestions=("reply", "length", "month", "year"),
        ),
    ] = ()
    encoder: Annotated[
        str | None,
        Option(
            "A sentence encoder on the Hugging Face hub, or its folder. It finds smaller "
            "differences, and a multilingual one can compare languages.",
            metavar="NAME",
            or_folder=True,
        ),
    ] = None
    posts: Annotated[
        Source | None,
        Option("With projections: each one's posts, to test single emoji.", "FILE", path="posts"),
    ] = None
    group: Annotated[
        Mapping[str, Sequence[str]],
        Option("Also compare cultures, each pooled from some groups.", "NAME=a,b", commas=True),
    ] = field(default_factory=dict)
    fdr: Annotated[
        float, Option("The false discovery rate: what q must be under.", minimum=0, maximum=1)
    ] = AgreementSettings.fdr
    min_count: Annotated[
        int,
        _Counting(
            "The uses that an emoji needs to be listed: in a pair's posts, or in each projection.",
            minimum=1,
        ),
    ] = AgreementSettings.min_count
    skin_tones: Annotated[
        Literal["keep", "fold"], _Counting("Whether 👍🏽 counts as itself or as 👍.")
    ] = "fold"
    weibo_emoticons: Annotated[
        Literal["keep", "emoji"], _Counting("With `emoji`, Weibo's [泪] counts as 😭.")
    ] = "keep"
    funnel: Annotated[
        Sequence[StrPath],
        _Projections("A file from `filter --funnel`; shards add up.", "FILE", path="input"),
    ] = ()
    categories: Annotated[
        Sequence[str],
        _Projections(
            "The categories to compare, or all. Default: the paper's, for a dictionary like LIWC.",
            metavar="a,b",
            commas=True,
        ),
    ] = ()
    min_sample_count: Annotated[
        int, _Projections("The uses that an emoji needs in each equal sample.", minimum=1)
    ] = AgreementSettings.min_sample_count
    min_total: Annotated[
        int, _Projections("The uses that an emoji needs in all, for Figures 3 to 5.", minimum=0)
    ] = AgreementSettings.min_total
    commonest: Annotated[
        int | None, _Projections("Use only so many emoji for Figure 6. Default: all.", minimum=1)
    ] = None
    emoji_version: Annotated[
        float | None, _Projections("Leave out emoji newer than this release of Unicode Emoji.")
    ] = None
    min_emoji: Annotated[int, _Projections("The emoji that a correlation needs.", minimum=4)] = (
        AgreementSettings.min_emoji
    )
    resamples: Annotated[
        int, _Projections("The resamples behind an interval; 0 for none.", minimum=0)
    ] = AgreementSettings.resamples
    equal_sizes: Annotated[bool, _Projections("Judge agreement on samples of equal size.")] = True
    pooling: Annotated[
        Literal["shares", "counts"],
        _Projections("A culture's use: its corpora's mean share, or their sum."),
    ] = "shares"
    similarity: Annotated[
        Literal["cosine", "pearson"], _Projections("How alike two emoji are, for Figure 3.")
    ] = "cosine"
    seed: Seed = 0
    preset: Preset = None

    def __post_init__(self) -> None:
        for name in "projections", "posts":
            if isinstance(source := getattr(self, name), Set | ValuesView):
                object.__setattr__(self, name, with_paths_listed(iter(source)))
        super().__post_init__()
        if self.between and not (self.by and len(set(self.between)) == len(self.between) > 1):
            raise UsageError("--between takes values of --by, as in --by country --between US,GB")
        _refuse_a_page(self.output)
        if self.by in self.adjust_for:
            raise UsageError(f"--adjust-for {self.by} would take away the difference under test")

    @cached_property
    def projection_paths(self) -> list[StrPath]:
        """The inputs, if they are artifacts and not posts."""
        paths = _as_paths(self.projections)
        are_artifacts = ((p / MANIFEST).is_file() or p.suffix == ".liwc" for p in map(Path, paths))
        return paths if any(are_artifacts) else []

    @cached_property
    def source(self) -> Source | None:
        """The posts, whichever way they were given."""
        if self.projection_paths:
            return self.posts
        if self.projections is not None and self.posts is not None:
            raise UsageError(
                "--posts goes with projections, but the inputs are posts themselves",
                hint="List all the files of posts together, without --posts.",
            )
        return next(s for s in (self.projections, self.posts, STANDARD_STREAM) if s is not None)

    def refuse_unused(self) -> None:
        """Only once the inputs exist can one tell what they are."""
        given = [p for p in parameters(type(self))[1:] if p.name != "posts"]
        for parameter in (p for p in given if getattr(self, p.name) != p.default):
            if self.source is None and parameter.name in _ONLY_FOR_POSTS:
                hint = "Give each projection's posts with --posts."
                raise UsageError(f"{parameter.flag} is about posts, and there are none", hint)
            for_figures = parameter.option.panel == _OF_PROJECTIONS or parameter.name == "preset"
            if not self.projection_paths and for_figures and parameter.name != "funnel":
                raise UsageError(
                    f"{'--preset' if self.preset else parameter.flag} is about the paper's "
                    "figures, which need projections",
                    hint="Leave it out, or compare folders from `liwc-project`.",
                )

    def as_typed(self) -> str:
        """Enough of this command for a message to suggest it again. Folders tell on people."""

        def spelt(source: object) -> list[str]:
            return [p.name if p.is_absolute() else str(p) for p in map(Path, _as_paths(source))]

        names = spelt(self.projections) or ["POSTS"]
        names += [word for name in spelt(self.posts) for word in ("--posts", name)]
        names += ["--by", self.by] if self.by else []
        names += ["--between", ",".join(self.between)] if self.between else []
        names += ["--adjust-for", ",".join(self.adjust_for)] if self.adjust_for else []
        for culture, members in self.group.items():
            names += ["--group", f"{culture}={','.join(members)}"]
        names += ["--skin-tones", "keep"] * (self.skin_tones == "keep")
        names += ["--weibo-emoticons", "emoji"] * (self.weibo_emoticons == "emoji")
        return shlex.join(["emojikit", "compare", *names, "-o", "comparison"])


class Comparison(ArtifactResult):
    def describe(self) -> Summary:
        from emojikit.commands.compare_summary import summarise

        return summarise(self)

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.comparison.page import comparison_charts

        return comparison_charts(self)

    def save(self, path: StrPath) -> Self:
        _refuse_a_page(path)
        return super().save(path)


def _refuse_a_page(path: StrPath | None) -> None:
    """`profile -o` writes a page, so people expect the same here."""
    if path and Path(path).suffix.lower() in (".html", ".pdf", ".csv", ".xlsx"):
        raise UsageError(
            f"a comparison is a folder of tables, not a file such as {Path(path).name}",
            hint="Give it a plain name. `emojikit report` then makes its page, and "
            "`emojikit export` its CSV files.",
        )


@step(CompareOptions)
def compare(options: CompareOptions) -> Comparison:
    """Find the emoji that groups of people use more, or use differently.

    Given what a post says, do the groups choose an emoji differently? Topics are held equal, and an
    author or a template is one piece of evidence. Given folders from `liwc-project`, it makes the
    figures of the East-West study.

    Example:
      emojikit compare tweets.csv --by country -o countries
      emojikit compare us.jsonl gb.jsonl --adjust-for reply -o us-gb
      emojikit compare us.liwc gb.liwc --posts us.jsonl --posts gb.jsonl -o us-gb
    """
    from emojikit.cultures.comparing import write_comparison
    from emojikit.cultures.post_comparison import PostComparison

    options.refuse_unused()
    projections = [Artifact.open(path, "projection") for path in options.projection_paths]
    reader = None if options.source is None else _reader(options, options.source)
    output = or_temporary(options.output, "comparison")
    with draft_artifact(output, "comparison", options.recorded()) as draft:
        agreements, from_posts, notes = None, PostComparison(), list[str]()
        if projections:
            from emojikit.cultures.agreement.comparing import compare_projections

            agreements = compare_projections(projections, _agreement_settings(options), draft)
        if reader:
            from_posts, notes = _compare_posts(options, reader, [p.name for p in projections])
        write_comparison(
            draft, from_posts, agreements, cultures=options.group, by=options.by, reading=notes
        )
        names = [p.name for p in projections] or [row["corpus"] for row in from_posts.corpora]
        published = draft.publish(
            inputs=[*(reader.inputs if reader else ()), *map(describe_file, options.funnel)],
            made_from=projections,
            libraries=["scipy", *["torch", "transformers"] * bool(options.encoder)],
            filters=_write_funnels(draft, options.funnel, names),
        )
    return Comparison.of(published)


def _as_paths(source: object) -> list[StrPath]:
    items = source if isinstance(source, list | tuple) else [source]
    paths: list[StrPath] = [item for item in items if isinstance(item, str | os.PathLike)]
    return paths if len(paths) == len(items) else []


def _agreement_settings(options: CompareOptions) -> AgreementSettings:
    names = [one.name for one in fields(AgreementSettings) if one.name != "as_published"]
    given = {name: getattr(options, name) for name in names}
    return AgreementSettings(**given, as_published=options.preset == "paper")


def _reader(options: CompareOptions, source: Source) -> "PostReader":
    from emojikit.posts.reader import PostReader

    if not options.by and _as_paths(source) in ([], [STANDARD_STREAM]):
        raise UsageError(
            "compare needs to know the groups",
            hint="Name the field that holds them with --by, as in --by country, or give a file "
            "for each group."
            if _as_paths(source)
            else 'Name the column that holds them, as in by="country". To compare two DataFrames, '
            'join them first: pandas.concat([a.assign(group="a"), b.assign(group="b")]).',
        )
    settings = replace(options.read_settings(), adds_file=options.by in (None, "file"))
    return PostReader(source, settings, instead_of_text="tokens")


def _compare_posts(
    options: CompareOptions, reader: "PostReader", projections: list[str]
) -> tuple["PostComparison", list[str]]:
    """Also what there is to say about the input."""
    from emojikit.corpus.sampling import SampleBlock, sample_posts
    from emojikit.cultures.covariates import fields_to_read
    from emojikit.cultures.post_comparison import PostSettings, compare_posts
    from emojikit.cultures.sides import corpora_and_cultures
    from emojikit.posts.facets import PERIODS
    from emojikit.runtime.wording import counted

    job = SampleBlock(
        options.by or "file",
        fields_to_read(options.adjust_for),
        fold_tones=options.skin_tones == "fold",
        weibo_emoticons=options.weibo_emoticons == "emoji",
    )
    sample = sample_posts(reader, job, options.seed)
    members, left_out = _members(options, sample, projections)
    settings = PostSettings(
        adjust_for=options.adjust_for,
        encoder=options.encoder,
        min_count=options.min_count,
        fdr=options.fdr,
        workers=options.workers,
        periods_differ=options.by in PERIODS,
        command=options.as_typed(),
    )
    found = compare_posts(*corpora_and_cultures(sample, members, options.group), settings)
    notes = [*reader.counts.sentences(), left_out]
    if reader.counts.dropped:
        notes.append(reader.counts.describe())
    if sample.posts_without_group:
        notes.append(
            f"Left out: {counted(sample.posts_without_group, 'post')} without {options.by}."
        )
    return found, list(filter(None, notes))


def _members(
    options: CompareOptions, sample: "PostSample", projections: list[str]
) -> tuple["Members", str]:
    from emojikit.cultures.sides import groups_by_path, largest_groups, matched_to_projections

    members: Members
    chosen, left_out = sample.groups_called(options.between, options.by or "file"), ""
    if chosen:
        members = {name: [name] for name in chosen}
    elif not options.by and len(paths := _as_paths(options.source)) > 1:
        members = groups_by_path(sample, paths)
    elif projections:
        members = {name: [name] for name in sample.named_groups}
    else:
        members, left_out = largest_groups(sample, options.by or "file")
    if projections:
        members = matched_to_projections(members, projections, in_order=not options.by)
    return members, left_out


def _write_funnels(draft: Draft, paths: Sequence[StrPath], corpora: list[str]) -> list[object]:
    """Gives each filter's options, for the manifest."""
    from emojikit.corpus.funnel import Funnel, totals_by_filter

    funnels = {path: Funnel.load(path) for path in paths}
    draft.save_table("funnel", Funnel.combine(funnels.values()).table())
    draft.save_table("filters", totals_by_filter(funnels, corpora))
    return [funnel.options for funnel in funnels.values()]
