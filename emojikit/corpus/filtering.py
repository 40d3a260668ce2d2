"""The `filter` step.

Workers judge each post alone. What depends on other posts is then settled in order, from a few
numbers a post: the language of posts without letters, duplicates, and the cap on authors. Where a
worker can tell what will be kept, it goes straight on to the next step. Elsewhere, or if it was
wrong, its posts go back to the workers once they are settled.
"""

import logging
import pickle
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from itertools import compress
from typing import IO, Generic, TypeVar

import numpy as np

from emojikit.corpus.criteria import Criteria, Judgement
from emojikit.corpus.funnel import KEPT, UNKNOWN_COUNTRY, Authors, Funnel
from emojikit.corpus.letterless import Booleans, Clues, with_decisions
from emojikit.corpus.pseudonyms import Pseudonyms
from emojikit.corpus.tally import Keys, Tally, as_keys, distinct_keys
from emojikit.corpus.tokenizing import AddTokens, TokenCounts
from emojikit.posts.account import ReadCounts
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Job, Post
from emojikit.runtime.files import json_document, json_lines, open_output
from emojikit.runtime.paths import StrPath
from emojikit.runtime.wording import listed
from emojikit.runtime.workers import Finished, map_ordered, without_garbage_collection
from emojikit.text.fingerprint import fingerprints
from emojikit.text.tokenizer import Tokenizer

Result = TypeVar("Result")

REASON_FIELD = "drop_reason"


@dataclass
class FilterCounts(Funnel):
    """A funnel, and what else a run has to tell."""

    reading: ReadCounts = field(default_factory=ReadCounts)
    left_out: set[str] = field(default_factory=set)  # fields, for the sake of pseudonyms
    tokens: TokenCounts | None = None


@dataclass(frozen=True, kw_only=True)
class Filter:
    criteria: Criteria
    dedupe: bool = False
    max_per_author: int | None = None
    pseudonyms: Pseudonyms | None = None
    tokenizer: Tokenizer | None = None
    rejected: StrPath | None = None
    funnel: StrPath | None = None
    recorded: Mapping[str, object] = field(default_factory=dict)  # the settings, for the funnel
    workers: int | None = None
    scheduler: str | None = None

    def __call__(
        self, reader: PostReader, then: Job[Result]
    ) -> Generator[Result, None, FilterCounts]:
        counts = FilterCounts(options=dict(self.recorded), reading=reader.counts)
        with ExitStack() as stack:
            rejected, funnel = (
                stack.enter_context(open_output(path)) if path else None
                for path in (self.rejected, self.funnel)
            )
            selection = _Selection(self, counts, rejected)
            if self.tokenizer:
                counts.tokens = TokenCounts(reader.counts)
                blocks = self._run(reader, selection, AddTokens(self.tokenizer, None, then))
                for result, tokens in stack.enter_context(closing(blocks)):
                    counts.tokens += tokens
                    yield result
            else:
                yield from self._run(reader, selection, then)
            selection.conclude()
            if reader.counts.dropped:
                counts.outcomes[UNKNOWN_COUNTRY].update(reader.counts.dropped)
            counts.undated, counts.inputs = reader.counts.undated, list(reader.inputs)
            if funnel:
                funnel.write(json_document(counts.as_json()))
        return counts

    def _run(
        self, reader: PostReader, selection: "_Selection", then: Job[Result]
    ) -> Generator[Result, None, None]:
        def judged() -> Iterator[tuple[_Judged[Result], Clues] | None]:
            for block in reader.map(partial(_judge, self, then), "Filtering"):
                yield block, block.judgement.clues
                if reader.is_waiting:
                    yield None

        tasks = (block and selection.settle(*block) for block in with_decisions(judged()))
        finish = partial(_finish, then)
        return map_ordered(finish, tasks, self.workers, warm_up=2, scheduler=self.scheduler)


@dataclass
class _Judged(Generic[Result]):
    judgement: Judgement
    countries: list[str]
    fingerprints: Keys | None  # of the posts that passed
    fields: set[str]
    unknown_fields: set[str]
    left_out: set[str]
    parcel: bytes = b""  # those posts, or all if rejected ones are saved; only workers open it
    expected: Booleans | None = None  # the posts that the worker went on with
    finished: Finished[Result] | None = None


def _judge(step: Filter, then: Job[Result], posts: list[Post]) -> _Judged[Result]:
    conditions = step.criteria.conditions
    fields = set[str]().union(*posts) if conditions else set()
    unknown = {c.field for c in conditions if all(c.value_in(post) is None for post in posts)}
    judgement = step.criteria.judge(posts)
    is_kept = judgement.outcomes == KEPT
    passed = list(compress(posts, is_kept.tolist()))
    digests = as_keys(fingerprints([post["text"] for post in passed])) if step.dedupe else None
    countries = [post.get("country", UNKNOWN_COUNTRY) for post in posts]
    block = _Judged[Result](judgement, countries, digests, fields, unknown, set())
    written = posts if step.rejected else passed
    if step.pseudonyms:
        block.left_out.update(*map(step.pseudonyms.apply, written))
    is_foreseen = not (step.dedupe or step.max_per_author)
    if step.rejected or not is_foreseen or is_kept[judgement.open_rows].any():
        block.parcel = pickle.dumps(written, pickle.HIGHEST_PROTOCOL)
    if is_foreseen:
        is_kept[judgement.open_rows] &= judgement.clues.likely_kept()
        block.expected = is_kept
        block.finished = Finished(then(list(compress(posts, is_kept.tolist()))))
    return block


def _finish(then: Job[Result], task: tuple[bytes, Booleans]) -> Result:
    parcel, is_kept = task
    with without_garbage_collection():
        return then(list(compress(pickle.loads(parcel), is_kept.tolist())))


class _Selection:
    """The stages that depend on the posts before, and the counts of all stages."""

    def __init__(self, step: Filter, counts: FilterCounts, rejected: IO[bytes] | None) -> None:
        self._max_per_author, self._counts, self._rejected = step.max_per_author, counts, rejected
        self._texts, self._authors = Tally(), Tally()
        self._authors_in: defaultdict[str, Tally] = defaultdict(Tally)
        self._fields: set[str] = set()  # that some post has, if there are conditions on them
        self._unknown_fields = {condition.field for condition in step.criteria.conditions}

    def settle(
        self, block: _Judged[Result], belongs: Booleans
    ) -> Finished[Result] | tuple[bytes, Booleans]:
        """The worker's result if it kept the right posts, or else what `_finish` needs."""
        outcomes, authors, _, open_rows = block.judgement
        passed = np.flatnonzero(outcomes == KEPT)
        outcomes[open_rows[~belongs]] = "no language"
        if block.fingerprints is not None:
            left = outcomes[passed] == KEPT
            outcomes[passed[left][self._texts.add(block.fingerprints[left]) > 0]] = "duplicate"
        if self._max_per_author:
            signed = np.flatnonzero((outcomes == KEPT) & (authors != 0))
            earlier = self._authors.add(authors[signed])
            outcomes[signed[earlier >= self._max_per_author]] = "author cap"
        is_kept = outcomes == KEPT
        self._count(block, is_kept)
        if self._rejected:
            dropped = compress(zip(pickle.loads(block.parcel), outcomes, strict=True), ~is_kept)
            self._rejected.write(json_lines(post | {REASON_FIELD: why} for post, why in dropped))
        if block.finished and np.array_equal(is_kept, np.asarray(block.expected)):
            return block.finished
        return block.parcel, is_kept if self._rejected else is_kept[passed]

    def _count(self, block: _Judged[Result], is_kept: Booleans) -> None:
        counts, (outcomes, authors, _, _) = self._counts, block.judgement
        pairs = Counter(zip(block.countries, outcomes.tolist(), strict=True))
        for (country, outcome), count in pairs.items():
            counts.outcomes[country][outcome] += count
        signed = np.flatnonzero(is_kept & (authors != 0))
        countries = np.array(block.countries, object)[signed]
        for country in set(countries.tolist()):
            self._authors_in[country].add(authors[signed[countries == country]])
        self._fields |= block.fields
        self._unknown_fields &= block.unknown_fields
        counts.left_out |= block.left_out

    def conclude(self) -> None:
        tallies = self._authors_in
        self._counts.all_authors = Authors(sum(map(len, distinct_keys(tallies.values()))))
        self._counts.authors.update({name: Authors(len(tally)) for name, tally in tallies.items()})
        for name in sorted(self._unknown_fields) if self._fields else ():
            logging.getLogger(__name__).warning(
                f"--where names the field {name!r}, which no post has. "
                f"The fields are {listed(sorted(self._fields))}."
            )
