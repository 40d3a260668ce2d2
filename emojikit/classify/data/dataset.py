"""From a user's files to examples that are labelled, cleaned and split."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from emojikit.classify.arrays import Booleans, Integers
from emojikit.classify.data.examples import Examples, count_labels
from emojikit.classify.data.label_groups import Groups, membership, read_groups
from emojikit.classify.data.label_normalization import (
    MISSING,
    label_key,
    labels_in,
    usual_spellings,
)
from emojikit.classify.data.labelling import Labelling, field_value, needs_help_among
from emojikit.classify.data.near_duplicates import duplicate_ids
from emojikit.classify.data.reading import OpenReader
from emojikit.classify.data.splits import (
    DROPPED,
    FEWEST_UNITS,
    TEST,
    TRAINING,
    VALIDATION,
    Split,
    split_posts,
    units_of,
)
from emojikit.classify.model_files import PostCounts
from emojikit.classify.needs_help.labels import LABEL, OTHER_LABEL
from emojikit.classify.settings import LabelSettings, SplitSettings
from emojikit.classify.uncertainty_sampling import was_picked
from emojikit.posts.reader import InputHash
from emojikit.posts.settings import Source
from emojikit.runtime.errors import EmojikitError, suggestion

logger = logging.getLogger(__name__)

_FEW_POSTS = 20
_MOST_LABELS = 500


class _Record(NamedTuple):
    text: str
    seen: Any  # what it holds by way of labels
    labels_field: Any
    unit: str | None  # its value of --split-by
    author: str | None
    id: str | None
    picked: bool
    part: int  # which option gave it


class Sources(NamedTuple):
    posts: Source
    valid: Source | None = None
    test: Source | None = None


@dataclass(frozen=True)
class Dataset:
    labelling: Labelling
    groups: Groups  # the labels of `examples`, and the user's labels in each
    examples: Examples
    ids: list[str | None]
    own_labels: list[list[str]]  # before grouping
    split: Split
    picked: Booleans  # by a model, even where too few others were labelled to leave them unscored
    has_authors: bool
    counts: PostCounts
    inputs: list[InputHash]
    reading: list[str]  # which source and columns the reader took


def read_dataset(
    sources: Sources, open_reader: OpenReader, labels: LabelSettings, split: SplitSettings
) -> Dataset:
    return _Assembly(labels, split).run(sources, open_reader)


def is_about_help(labelling: Labelling, labels: Sequence[str]) -> bool:
    """Whether the labels only say who needs help, as those that `emojikit label` writes do."""
    names = map(label_key, [labelling.field or "", *labels])
    return len(labels) <= 2 and label_key(LABEL) in names and bool(needs_help_among(labels))


class _Assembly:
    """Each stage drops posts under a reason. The split comes before the grouping, so a model
    and its grouped successor are scored on the same posts."""

    def __init__(self, settings: LabelSettings, splitting: SplitSettings) -> None:
        self._settings, self._splitting = settings, splitting
        self._labelling = Labelling.named(settings.labels_from or "emoji")
        self._dropped: Counter[str] = Counter()
        self._read = 0
        self._reading: list[str] = []
        self._inputs: list[InputHash] = []

    def run(self, sources: Sources, open_reader: OpenReader) -> Dataset:
        settings = self._settings
        records = [
            record
            for part, source in zip((TRAINING, VALIDATION, TEST), sources, strict=True)
            if source is not None
            for record in self._read_source(open_reader, source, part)
        ]
        if settings.labels_from is None and _were_labelled_for_help(records):
            self._labelling = Labelling("field", "labels")
            records = [record._replace(seen=record.labels_field) for record in records]
        self._settle_labels([record.seen for record in records if record.part == TRAINING])
        records, label_lists = self._labelled(records)
        labels = self._labelling.labels
        texts, targets = [record.text for record in records], count_labels(label_lists, labels)
        copies = duplicate_ids(texts)
        given = np.array([record.part for record in records])
        units, picked = [r.unit for r in records], np.array([r.picked for r in records])
        self._check_held_out(sources, given)
        split = split_posts(given, targets, copies, units, picked, self._splitting)

        groups = (
            read_groups(settings.groups, labels) if settings.groups else {a: [a] for a in labels}
        )
        groups, rare = self._without_rare(groups, targets[given == TRAINING])
        grouped = targets @ membership(groups, labels)
        kept = self._keep(split.parts != DROPPED, "copy of a post in another part")
        kept &= self._keep(~kept | grouped.any(axis=1) | ~targets.any(axis=1), "rare label")
        split = split.where(kept)
        split.check(str(self._dropped_so_far()))

        author_ids = units_of([record.author for record in records], copies)
        if author_ids.max() + 1 < FEWEST_UNITS:  # to resample, or to have words in common
            author_ids = copies
        grouped = grouped.clip(max=1) if settings.multi_label else grouped
        examples = Examples(tuple(groups), texts, grouped, author_ids).where(kept)
        counts = PostCounts(
            read=self._read,
            used=len(examples),
            dropped=dict(self._dropped),
            with_several_labels=int((examples.targets.sum(axis=1) > 1).sum()),
            rare_labels=rare,
        )
        ids = [record.id for record in compress(records, kept)]
        own = list(compress(label_lists, kept))
        return Dataset(
            self._labelling,
            groups,
            examples,
            ids,
            own,
            split,
            picked[kept],
            any(record.author for record in records),
            counts,
            self._inputs,
            self._reading,
        )

    def _read_source(self, open_reader: OpenReader, source: Source, part: int) -> list[_Record]:
        reader, look, split_by = open_reader(source), self._labelling.look, self._splitting.split_by
        records, names, has_field = [], set[str](), dict[str, bool]()  # the last, by file
        for post in reader:
            names.update(post)
            if post.get("role") == "staff":
                self._dropped["staff"] += 1
                continue
            unit = field_value(post, split_by)
            unit = None if unit is None else str(unit).strip().casefold()
            known = post.get("author"), post.get("id"), was_picked(post)
            records.append(
                _Record(post["text"], look(post), post.get("labels"), unit, *known, part)
            )
            file = reader.where.rpartition(":")[0]
            has_field[file] = has_field.get(file, False) or records[-1].seen not in (None, "")
        self._read += reader.counts.read
        self._dropped.update(reader.counts.dropped)
        self._inputs += reader.inputs
        self._reading += [line for line in reader.counts.sentences() if line not in self._reading]
        where = ", ".join(entry["name"] for entry in reader.inputs)
        if not records:
            raise EmojikitError(
                f"{where or 'the input'} has no posts to use{self._dropped_so_far()}"
            )
        field = self._labelling.field
        if field and all(record.seen is None for record in records):
            raise EmojikitError(f"{where}: no post has {field!r}", suggestion(field, sorted(names)))
        if field and (without := [file for file, has in has_field.items() if not has]):
            logger.warning("no post has %r in %s, so none is used", field, ", ".join(without[:5]))
        needs_units = part == TRAINING and split_by not in ("author", "post")
        if needs_units and not any(record.unit for record in records):
            problem = f"{where}: no post has {split_by!r} to split by"
            raise EmojikitError(problem, suggestion(split_by, sorted(names)))
        return records

    def _settle_labels(self, seen: Sequence[Any]) -> None:
        settings = self._settings
        self._labelling = labelling = self._labelling.settle(
            seen, settings.labels, settings.top_labels
        )
        if len(labelling.labels) > _MOST_LABELS:
            raise EmojikitError(
                f"{labelling.name} gives {len(labelling.labels):,} different labels",
                hint="Check the field's name, or choose some with --labels or --top-labels.",
            )
        labelled = sum(bool(labelling.among(value)) for value in seen)
        if not labelled:
            others = usual_spellings(a for value in seen for a in labels_in(value, separated=False))
            commonest = ", ".join(list(others.values())[:8])
            raise EmojikitError(
                f"none of the {len(seen):,} posts has a label from {labelling.name}",
                hint=f"They have {commonest}: use --labels or --top-labels."
                if others
                else "Say where the labels are: --labels-from emoji, hashtags, "
                "reactions or field:NAME.",
            )
        if labelling.source == "hashtags" and not (settings.labels or settings.top_labels):
            _point_out_other_tags(seen, labelling, least=max(_FEW_POSTS, labelled // 50))

    def _labelled(self, records: list[_Record]) -> tuple[list[_Record], list[list[str]]]:
        """The records that have labels and words, with their text as a model will read it."""
        kept, label_lists, unknown = [], [], 0
        for record in records:
            labels = self._labelling.among(record.seen)
            none_applies = self._labelling.says_none_applies(record.seen)
            if not labels and not (none_applies and self._settings.multi_label):
                reason = self._why_unlabelled(record.seen)
                self._dropped[reason] += 1
                unknown += reason == "other label" and record.part != TRAINING
            elif not (text := self._labelling.prepare(record.text)).strip():
                self._dropped["no text"] += 1
            else:
                kept.append(record._replace(text=text))
                label_lists.append(labels)
        if unknown and not (self._settings.labels or self._settings.top_labels):
            logger.warning(
                "%d held-out posts are not scored: no training post has their label", unknown
            )
        if not any(record.part == TRAINING for record in kept):
            raise EmojikitError(f"no post is left to train on{self._dropped_so_far()}")
        return kept, label_lists

    def _why_unlabelled(self, seen: Any) -> str:
        others = labels_in(seen, separated=False) if self._labelling.field else []
        if not others:
            return "no label"
        return f"marked {others[0]}" if MISSING.issuperset(others) else "other label"

    def _without_rare(self, groups: Groups, targets: Integers) -> tuple[Groups, dict[str, int]]:
        if is_about_help(self._labelling, list(groups)):  # the built-in model knows both already
            return groups, {}
        least = self._settings.min_label_posts
        posts = np.count_nonzero(targets @ membership(groups, self._labelling.labels), axis=0)
        counts = dict(zip(groups, posts.tolist(), strict=True))
        rare = {name: count for name, count in counts.items() if count < least}
        if len(groups) - len(rare) < (1 if self._settings.multi_label else 2):
            ticked = self._labelling.field and len(groups) == 1 and self._dropped["no label"]
            raise EmojikitError(
                f"too few labels have {least} or more posts: {_listed(counts)}",
                hint="A blank cell means that a post was not read yet. Where it means no, write no."
                if ticked
                else "Label more posts, or lower --min-label-posts.",
            )
        # Most courses use only some of the 11 tags; a label that the user listed should be there.
        if worth_saying := {a: n for a, n in rare.items() if n or self._settings.labels}:
            logger.warning("left out, with fewer than %d posts: %s", least, _listed(worth_saying))
        if few := {name: count for name, count in counts.items() if least <= count < _FEW_POSTS}:
            logger.warning("too few posts for a score to rely on; label more of: %s", _listed(few))
        return {name: members for name, members in groups.items() if name not in rare}, rare

    def _check_held_out(self, sources: Sources, given: Integers) -> None:
        for part, name, source in (
            (VALIDATION, "valid", sources.valid),
            (TEST, "test", sources.test),
        ):
            if source is not None and part not in given:
                raise EmojikitError(f"no post of --{name} is left to score{self._dropped_so_far()}")

    def _keep(self, kept: Booleans, reason: str) -> Booleans:
        self._dropped += Counter({reason: int(np.count_nonzero(~kept))})
        return kept

    def _dropped_so_far(self) -> str:
        return f" (dropped: {_listed(self._dropped)})" if self._dropped else ""


def _were_labelled_for_help(records: Sequence[_Record]) -> bool:
    found = {label_key(a) for r in records for a in labels_in(r.labels_field, separated=False)}
    return label_key(LABEL) in found or found == {OTHER_LABEL}


def _point_out_other_tags(seen: Sequence[list[str]], labelling: Labelling, least: int) -> None:
    """A course may have tags of its own beside the study's."""
    counts = Counter(tag for tags in seen for tag in dict.fromkeys(tags))
    if others := {t: n for t, n in counts.most_common() if n >= least and not labelling.among(t)}:
        logger.warning(
            "not learnt, as they are not among the study's 11 tags: %s. Choose the tags with "
            "--labels or --top-labels.",
            _listed(others),
        )


def _listed(counts: dict[str, int]) -> str:
    shown = [f"{name} ({count:,})" for name, count in counts.items()]
    return ", ".join(shown[:12]) + (f" and {len(shown) - 12} more" if len(shown) > 12 else "")
