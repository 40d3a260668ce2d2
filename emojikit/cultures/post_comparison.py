"""From groups of posts to the tables on the use and the meaning of each emoji."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from emojikit.corpus.use import FEWEST_USES, Side, compare_use, why_lacking
from emojikit.cultures import explanations, tables
from emojikit.cultures.covariates import period_overlap
from emojikit.cultures.meaning import UNTESTED, MeaningTests, PairTest
from emojikit.embeddings.post_vectors import encoder_vectors
from emojikit.runtime.progress import track
from emojikit.statistics.significance import q_values, rounded
from emojikit.text.emoji import emoji_info

_MOST_DIFFERENT = 10


@dataclass(frozen=True)
class PostSettings:
    adjust_for: Sequence[str] = ()  # the sample must have `fields_to_read` of these
    encoder: str | None = None
    min_count: int = FEWEST_USES
    fdr: float = 0.05
    workers: int | None = None
    periods_differ: bool = False  # by design, as when years are compared
    command: str = "emojikit compare …"  # to which a message may add an option


@dataclass
class PostComparison:
    corpora: list[tables.CorpusRow] = field(default_factory=list)
    emoji: list[tables.EmojiRow] = field(default_factory=list)
    across_groups: list[tables.AcrossGroupsRow] = field(default_factory=list)
    use: list[tables.UseRow] = field(default_factory=list)
    trends: list[tables.TrendRow] = field(default_factory=list)
    balance: list[tables.BalanceRow] = field(default_factory=list)
    overlap: list[tables.OverlapRow] = field(default_factory=list)
    pairs: list[tables.PairSummary] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    method: tables.Method | None = None


def compare_posts(
    corpora: Sequence[Side], cultures: Sequence[Side], settings: PostSettings
) -> PostComparison:
    """Each corpus with each other, and each culture, which pools some of them, with each other."""
    tests = MeaningTests([*corpora, *cultures], settings.adjust_for, settings.workers)
    pairs = [(a, b) for sides in (corpora, cultures) for a, b in combinations(sides, 2)]
    if settings.encoder:
        texts = [post.text for post in tests.sample.posts]
        tests.encoded = encoder_vectors(texts, settings.encoder)
    found = PostComparison()
    # With one thread, the sums do not depend on the number of cores.
    with threadpool_limits(1), track("Testing", len(pairs), "pairs") as advance:
        for a, b in pairs:
            _add_pair(found, tests, a, b, a in cultures, settings)
            advance(1)
    for side in corpora:
        found.corpora.append(_corpus_row(side, tests))
        found.use += _use_rows(side)
        trends = side.trends(settings.min_count, settings.fdr)
        found.trends += [tables.TrendRow(corpus=side.name, **trend) for trend in trends]
    if len(corpora) > 2:
        found.across_groups = _across_groups(found.emoji, settings.fdr)
    found.caveats = list(explanations.caveats(found.corpora, found.overlap))
    found.method = explanations.method(
        found.corpora,
        found.pairs,
        encoder=settings.encoder and _public_name(settings.encoder),
        adjusted_for=settings.adjust_for,
        fdr=settings.fdr,
        across_groups=bool(found.across_groups),
        trends=bool(found.trends),
    )
    return found


def _public_name(encoder: str) -> str:
    """A folder's path would tell on its owner."""
    return Path(encoder).resolve().name if Path(encoder).is_dir() else encoder


def _add_pair(
    found: PostComparison,
    tests: MeaningTests,
    a: Side,
    b: Side,
    pooled: bool,
    settings: PostSettings,
) -> None:
    pair = tables.PairColumns(a=a.name, b=b.name, pooled=pooled)
    test = tests.test(a, b, pair, settings.fdr)
    rows = sorted(_emoji_rows(tests, a, b, pair, test, settings), key=_how_different)
    found.emoji += rows
    found.balance += test.balance
    topics, periods = test.topic_overlap, rounded(period_overlap(a.days, b.days))
    warning = explanations.overlap_warning(
        pair, topics, None if settings.periods_differ else periods, settings.adjust_for
    )
    found.overlap.append(tables.OverlapRow(**pair, topics=topics, periods=periods, warning=warning))

    differing = [row["emoji"] for row in rows if row["differs"]]
    detectable = [row["detectable"] for row in rows if row["detectable"] is not None]
    reason = None if test.by_emoji else explanations.untested(tests, a, b, settings.command)
    summary = tables.PairSummary(
        **pair,
        same_language=tests.same_language(a, b),
        tested=len(test.by_emoji),
        differing=len(differing) if test.by_emoji else None,
        most_different=differing[:_MOST_DIFFERENT],
        untested_because=reason,
        **tables.lacking_emoji(rows),
        median_detectable=rounded(np.median(detectable)) if detectable else None,
        between_emoji=test.between_emoji,
    )
    found.pairs.append(summary)


def _emoji_rows(
    tests: MeaningTests,
    a: Side,
    b: Side,
    pair: tables.PairColumns,
    test: PairTest,
    settings: PostSettings,
) -> Iterator[tables.EmojiRow]:
    names = a.sample.emoji
    listed = np.union1d(np.flatnonzero(a.uses + b.uses >= settings.min_count), tests.testable(a, b))
    use = compare_use(a, b, settings.min_count, settings.fdr)
    enough = {"a": tests.evidence[a].is_enough, "b": tests.evidence[b].is_enough}
    for index, words_a, words_b in zip(listed, *tests.key_words(a, b, listed), strict=True):
        emoji, info = names[index], emoji_info(names[index])
        lacks = [
            f"{why_lacking(emoji, side.uses[index], side.span[1])} {letter}"
            for letter, side in sorted(
                zip("ab", (a, b), strict=True), key=lambda s: s[1].uses[index]
            )
            if not enough[letter][index]
        ]
        yield tables.EmojiRow(
            emoji=emoji,
            **pair,
            status="tested" if emoji in test.by_emoji else next(iter(lacks), "untested"),
            **test.by_emoji.get(emoji, UNTESTED),
            words_a=words_a,
            words_b=words_b,
            posts_a=int(a.posts_with[index]),
            posts_b=int(b.posts_with[index]),
            writers_a=int(tests.evidence[a].writers[index]),
            writers_b=int(tests.evidence[b].writers[index]),
            count_a=int(a.uses[index]),
            count_b=int(b.uses[index]),
            use_share_a=rounded(a.uses[index] / max(a.uses.sum(), 1)),
            use_share_b=rounded(b.uses[index] / max(b.uses.sum(), 1)),
            post_share_a=rounded(a.posts_with[index] / a.posts),
            post_share_b=rounded(b.posts_with[index] / b.posts),
            use_log_odds=use[emoji]["log_odds"],
            use_low=use[emoji]["low"],
            use_high=use[emoji]["high"],
            use_q=use[emoji]["q"],
            used_more_by=use[emoji]["used_more_by"],
            name=info.name,
            group=info.group,
            version=info.version,
        )


def _how_different(row: tables.EmojiRow) -> tuple[bool, bool, float, float]:
    """By the low end of the interval, so that rare emoji do not lead by luck."""
    return row["p"] is None, not row["differs"], -(row["effect_low"] or 0), row["p"] or 0


def _across_groups(rows: Sequence[tables.EmojiRow], fdr: float) -> list[tables.AcrossGroupsRow]:
    """Simes's test, of the hypothesis that none of an emoji's pairs differs."""
    tested: dict[str, list[tables.EmojiRow]] = {}
    for row in rows:
        if row["p"] is not None and not row["pooled"]:
            tested.setdefault(row["emoji"], []).append(row)
    p = np.array([q_values(np.array([row["p"] for row in own])).min() for own in tested.values()])
    found = [
        tables.AcrossGroupsRow(
            emoji=emoji,
            groups=list(dict.fromkeys(name for row in own for name in (row["a"], row["b"]))),
            p=rounded(its_p),
            q=rounded(its_q),
            differs=bool(its_q < fdr),
            name=own[0]["name"],
        )
        for (emoji, own), its_p, its_q in zip(tested.items(), p, q_values(p), strict=True)
    ]
    return sorted(found, key=lambda row: row["p"] or 0)


def _corpus_row(side: Side, tests: MeaningTests) -> tables.CorpusRow:
    sample, evidence = side.sample, tests.evidence[side]
    authors = [sample.posts[row].author for row in side.rows.tolist()]
    return tables.CorpusRow(
        corpus=side.name,
        lang=next(iter(evidence.languages), None),
        posts=side.posts,
        authors=len(set(authors) - {None}) or None,
        posts_without_author=authors.count(None),
        first_day=side.span[0],
        last_day=side.span[1],
        posts_with_emoji=sum(totals.posts_with_emoji for totals in side.totals),
        posts_sampled=len(side.rows),
        posts_in_templates=int(
            (np.bincount(sample.template)[sample.template[side.rows]] > 1).sum()
        ),
        posts_tested=int(evidence.rows.sum()),
    )


def _use_rows(side: Side) -> list[tables.UseRow]:
    shares, names = side.shares(), side.sample.emoji
    ranked = np.argsort(-side.posts_with, kind="stable")[: np.count_nonzero(side.posts_with)]
    return [
        tables.UseRow(
            corpus=side.name, emoji=names[i], rank=rank, count=int(side.uses[i]), **shares[names[i]]
        )
        for rank, i in enumerate(ranked.tolist(), 1)
    ]
