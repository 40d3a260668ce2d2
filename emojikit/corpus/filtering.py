"""The `filter` step: workers judge each post alone, then duplicates and caps follow in order."""

import logging
from collections import Counter, defaultdict
from collections.abc import Generator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import compress
from typing import IO

import numpy as np
import orjson

from emojikit.commands.filter import FilterOptions
from emojikit.corpus.criteria import Criteria
from emojikit.corpus.funnel import KEPT, UNKNOWN_COUNTRY, Authors, Funnel
from emojikit.corpus.pseudonyms import Pseudonyms
from emojikit.corpus.tally import Keys, Tally, as_keys, hashed_keys
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.posts.stream import PostStream
from emojikit.runtime.files import json_document, json_lines, open_output
from emojikit.text.fingerprint import fingerprint
from emojikit.text.language_codes import UNDETERMINED

REASON_FIELD = "drop_reason"
_FEW_LETTERLESS = 100


def filter_posts(options: FilterOptions) -> PostStream[Funnel]:
    wants_pseudonyms = options.pseudonymize or options.key_file
    job = _Judge(
        Criteria.from_options(options),
        Pseudonyms.with_key_from(options.key_file) if wants_pseudonyms else None,
        fingerprints=options.dedupe,
        writes_rejected=options.rejected is not None,
    )
    reader = PostReader(options.posts, options.read_settings())

    def chunks() -> Generator[bytes, None, Funnel]:
        with ExitStack() as stack:
            rejected, funnel_file = (
                stack.enter_context(open_output(path)) if path else None
                for path in (options.rejected, options.funnel)
            )
            sieve = _Sieve(options.max_per_author, rejected)
            yield from map(sieve.sift, reader.map(job, "Filtering"))
            funnel = sieve.funnel()
            if reader.counts.dropped:
                funnel.fates[UNKNOWN_COUNTRY].update(reader.counts.dropped)
            funnel.undated = reader.counts.undated
            funnel.options, funnel.inputs = options.recorded(), reader.inputs
            if funnel_file:
                funnel_file.write(json_document(funnel.as_json()))
        if options.lang and not options.country:
            _warn_of_strangers(funnel, sieve.letterless)
        return funnel

    return PostStream(chunks(), reader, options.output)


def _warn_of_strangers(funnel: Funnel, letterless: int) -> None:
    """Every language taken from one stream would get the same emoji-only posts."""
    if letterless > _FEW_LETTERLESS and funnel.dropped["language"] > funnel.kept:
        logging.getLogger(__name__).warning(
            f"{letterless:,} of the {funnel.kept:,} posts kept have no letters. Most of the input "
            "is in other languages, so most of these are probably by other languages' writers: "
            "before comparing emoji, add --drop-letterless or --country"
        )


@dataclass
class _Judged:
    """A block's posts, with what the stages that need the whole corpus must know of each."""

    lines: list[bytes]  # of the posts that passed, or of all if rejected posts are written
    fates: list[str]
    countries: list[str]
    authors: Keys  # of the posts that passed
    fingerprints: Keys | None
    letterless: list[bool]


@dataclass(frozen=True)
class _Judge:
    criteria: Criteria
    pseudonyms: Pseudonyms | None
    fingerprints: bool
    writes_rejected: bool

    def __call__(self, posts: list[Post]) -> _Judged:
        fates = self.criteria.judge(posts)
        passed = [post for post, fate in zip(posts, fates, strict=True) if fate == KEPT]
        digests = as_keys([fingerprint(p["text"]) for p in passed]) if self.fingerprints else None
        written = posts if self.writes_rejected else passed
        if self.pseudonyms:
            for post in written:
                self.pseudonyms.apply(post)
        return _Judged(
            json_lines(written).splitlines(keepends=True),
            fates,
            [post.get("country", UNKNOWN_COUNTRY) for post in posts],
            hashed_keys([post.get("author") for post in passed]),
            digests,
            [post["lang"] == UNDETERMINED for post in passed],
        )


class _Sieve:
    """The stages that depend on the posts before, and the counts of all stages."""

    def __init__(self, max_per_author: int | None, rejected: IO[bytes] | None) -> None:
        self._max_per_author, self._rejected = max_per_author, rejected
        self._texts, self._authors = Tally(), Tally()
        self._authors_in: defaultdict[str, Tally] = defaultdict(Tally)
        self._fates: Counter[tuple[str, str]] = Counter()
        self.letterless = 0  # of the posts kept

    def sift(self, block: _Judged) -> bytes:
        fates = np.array(block.fates, object)
        passed = np.flatnonzero(fates == KEPT)
        if block.fingerprints is not None:
            fates[passed[self._texts.add(block.fingerprints) > 0]] = "duplicate"
        signed = (fates[passed] == KEPT) & (block.authors != 0)
        rows, authors = passed[signed], block.authors[signed]
        if self._max_per_author:
            within_cap = self._authors.add(authors) < self._max_per_author
            fates[rows[~within_cap]] = "author cap"
            rows, authors = rows[within_cap], authors[within_cap]
        countries = np.array(block.countries, object)[rows]
        for country in set(countries.tolist()):
            self._authors_in[country].add(authors[countries == country])
        self._fates.update(zip(block.countries, fates.tolist(), strict=True))
        self.letterless += int((fates[passed[block.letterless]] == KEPT).sum())
        if self._rejected:
            dropped = (
                (line, fate) for line, fate in zip(block.lines, fates, strict=True) if fate != KEPT
            )
            self._rejected.write(
                json_lines(orjson.loads(line) | {REASON_FIELD: fate} for line, fate in dropped)
            )
        written = fates if self._rejected else fates[passed]
        return b"".join(compress(block.lines, (written == KEPT).tolist()))

    def funnel(self) -> Funnel:
        funnel = Funnel(all_authors=Authors.of(*self._authors_in.values()))
        for (country, fate), count in self._fates.items():
            funnel.fates[country][fate] = count
        funnel.authors.update({name: Authors.of(tally) for name, tally in self._authors_in.items()})
        return funnel
