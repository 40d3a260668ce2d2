"""The `label` command."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import KW_ONLY, InitVar, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Self, cast

from emojikit.classify.annotation.questions import Ask
from emojikit.commands.audience import audience
from emojikit.commands.forum_options import StaffOptions
from emojikit.commands.options import Option, Seed
from emojikit.commands.reading import Posts
from emojikit.commands.registry import step
from emojikit.commands.results import Result, Tables
from emojikit.commands.summary import Part, Summary, Table
from emojikit.posts.record import Post
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.paths import STANDARD_STREAM, StrPath, or_temporary
from emojikit.runtime.wording import counted, decimal

if TYPE_CHECKING:
    from emojikit.classify.annotation.learning_curve import LearningCurve
    from emojikit.reports.charts.canvas import Chart


@dataclass(frozen=True)
class LabelOptions(StaffOptions):
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    output: Annotated[
        StrPath | None,
        Option(
            "The .jsonl file of your labels. If it exists, you go on where you stopped.",
            metavar="FILE",
            short="-o",
            path="output",
            required_in_shell=True,
        ),
    ] = None
    count: Annotated[int | None, Option("Stop after N new labels.", minimum=1)] = None
    seed: Seed = 0
    ask: InitVar[Ask | None] = None  # only Python can give it, so it is no field

    def __post_init__(self, ask: Ask | None) -> None:
        super().__post_init__()
        object.__setattr__(self, "ask", ask)
        if self.output is not None:
            _refuse_other_formats(self.output)


def _refuse_other_formats(path: StrPath) -> None:
    if ".jsonl" not in map(str.lower, Path(path).suffixes):
        raise UsageError(
            f"labels are kept in a .jsonl file, which {path} is not",
            hint="Name one, such as labels.jsonl. `emojikit export` turns it into CSV.",
        )


@dataclass(frozen=True, repr=False)
class Labels(Result):
    path: Path | None  # None unless the user has named a file
    _file: Path  # a temporary one, in that case
    labelled: Sequence[Post]
    added: int
    is_complete: bool  # no post is left to ask about
    curve: "LearningCurve | None"
    notes_on_reading: Sequence[str]

    def describe(self) -> Summary:
        from emojikit.classify.annotation.label_file import answer_in
        from emojikit.classify.annotation.learning_curve import advice

        if not self.labelled:
            return Summary("No post was labelled.", self.notes_on_reading)
        needing = sum(answer_in(post) is True for post in self.labelled)
        is_resumed = 0 <= self.added < len(self.labelled)
        parts: list[Part] = [
            "No post is left to label." if self.is_complete else advice(self.curve),
            f"The labels are in {self.path}. It holds students' words, so only you can read it."
            if self.path
            else 'The labels are not in a file yet. Keep them with .save("labels.jsonl").',
            *self.notes_on_reading,
        ]
        if self.curve:
            rows = [
                [f"built-in, with {counted(point['labels'], 'label')}", point["average_precision"]]
                for point in self.curve.points
            ]
            rows.insert(0, ["question marks", self.curve.question_mark_average_precision])
            title = f"Scores on the {self.curve.scored_posts:,} posts that were picked at random"
            parts.append(Table(title, ["model", "average precision (1 is best)"], rows))
        return Summary(
            f"You have labelled {counted(len(self.labelled), 'post')}"
            f"{f' ({self.added:,} just now)' * is_resumed}, {needing:,} as needing help.",
            parts,
            f"emojikit train-classifier {shlex.quote(str(self.path))} -o model"
            if self.path
            else "",
        )

    def tables(self) -> Tables:
        points = self.curve.points if self.curve else []
        return {"posts": lambda: self.labelled, "learning_curve": lambda: points}

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.charts.panels import Bars

        if not self.curve:
            return {}
        scores = {"question marks": self.curve.question_mark_average_precision} | {
            counted(point["labels"], "label"): point["average_precision"]
            for point in self.curve.points
        }
        bars = [(name, score, decimal(score)) for name, score in scores.items()]
        return {"learning_curve": Bars({"Average precision on the random picks": bars})}

    def save(self, path: StrPath) -> Self:
        """Other labels in the file are kept, as they would be by `output`."""
        from emojikit.classify.annotation.label_file import Answers, labels_to_resume, write_labels
        from emojikit.classify.annotation.sitting import sole_labeller

        _refuse_other_formats(path)
        self._inputs.refuse_as_output(path)
        answers, file = Answers(self.labelled), Path(path)
        with sole_labeller(file):
            others = [post for post in labels_to_resume(file) if answers.of(post) is None]
            write_labels(file, labelled := [*others, *self.labelled])
        return replace(self, path=file, _file=file, labelled=labelled)

    def __fspath__(self) -> str:
        """So that `report` and `alerts` take the result as their `labels`."""
        return str(self._file)

    def __iter__(self) -> Iterator[Post]:
        return iter(self.labelled)


@step(LabelOptions)
def label(options: LabelOptions) -> Labels:
    """Mark the posts that need help, with one key for each.

    You see a post under its thread, and press y or n. Every key is saved, u undoes one, and the
    same command goes on where you stopped. The top line says when more labels stop helping. Your
    labels train a model for your course, and overrule the model in `report` and `alerts`.

    Example:
      emojikit label exports/ -o labels.jsonl
    """
    from emojikit.classify.annotation.label_file import labels_to_resume
    from emojikit.classify.annotation.learning_curve import learning_curve
    from emojikit.classify.annotation.session import Session
    from emojikit.classify.annotation.sitting import label_posts, sole_labeller
    from emojikit.forum.loading import standing_posts
    from emojikit.forum.people import mark_staff
    from emojikit.forum.threads import posts_above
    from emojikit.posts.reader import PostReader

    path = or_temporary(options.output, "labels.jsonl")
    given: Ask | None = vars(options)["ask"]
    with nullcontext(given) if given else audience().keyboard() as ask, sole_labeller(path):
        earlier = labels_to_resume(path)
        reader = PostReader(options.posts, options.read_settings(), for_forum=True)
        posts = [post for post in reader if post.get("role") != "bot"]
        unmatched = mark_staff(posts, reader.counts.staff, cast(StrPath | None, options.staff))
        posts = standing_posts(posts, reader.counts.withdrawn)
        if all(post.get("role") == "staff" for post in posts):
            raise EmojikitError("there are no students' posts to label")
        session = Session(posts, earlier, options.seed)
        label_posts(session, posts_above(posts), ask, path, options.count)
    if options.output is None:
        path.touch()  # the result stands for its file, even where nothing was labelled
    return Labels(
        path=None if options.output is None else path,
        _file=path,
        labelled=session.labels,
        added=len(session.labels) - len(earlier),
        is_complete=not session.remaining,
        curve=learning_curve(session.labelled()),
        notes_on_reading=[*reader.counts.sentences(), *unmatched],
    )
