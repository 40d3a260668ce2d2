"""What a comparison of posts says in words: what was done, what was not, and what to beware of."""

from collections.abc import Iterator, Sequence

from emojikit.corpus.use import Side
from emojikit.cultures.meaning import FEWEST_POSTS, FEWEST_WRITERS, MeaningTests
from emojikit.cultures.references import references
from emojikit.cultures.tables import (
    CorpusRow,
    Method,
    OverlapRow,
    PairColumns,
    PairSummary,
    Untested,
)
from emojikit.runtime.wording import counted, listed, percent

MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TEST = "weighted generalised covariance measure"
NULL_HYPOTHESIS = (
    "Given what a post says, the chance that it has the emoji differs between the two sides by "
    "one factor at most, which is the emoji's popularity."
)
_LITTLE_OVERLAP = 0.3
_MANY_WITHOUT_AUTHOR = 0.1


def untested(tests: MeaningTests, a: Side, b: Side, command: str) -> Untested:
    if len(tests.testable(a, b)):
        message = (
            "Groups that write different languages are tested for meaning only with a multilingual "
            f"encoder: {command} --encoder {MULTILINGUAL_ENCODER}"
        )
        return Untested(message=message)
    fewer = min(a, b, key=lambda side: tests.evidence[side].is_enough.sum())
    evidence = tests.evidence[fewer]
    if evidence.is_enough.any():
        lack = "They have no such emoji in common."
    elif (evidence.posts >= FEWEST_POSTS).any():
        writers = evidence.writers[evidence.posts >= FEWEST_POSTS].max()
        lack = f"In {fewer.name}, no emoji with enough posts has over {counted(writers, 'author')}."
    else:
        most = counted(evidence.posts.max(initial=0), "such post")
        lack = f"In {fewer.name}, the commonest emoji has {most}."
    return Untested(
        message=f"Too little data to test meaning between {a.name} and {b.name}. On each side, an "
        f"emoji needs {FEWEST_POSTS} posts with words that are not copies of each other, by "
        f"{FEWEST_WRITERS} authors. {lack}"
    )


def overlap_warning(
    pair: PairColumns, topics: float | None, periods: float | None, adjusted_for: Sequence[str]
) -> str | None:
    sentences, both = [], f"{pair['a']} and {pair['b']}"
    if topics is not None and topics < _LITTLE_OVERLAP:
        sentences.append(
            f"{both} hardly overlap in {listed(['topics', *adjusted_for])} ({percent(topics)}), "
            "so the test rests on the few posts that either side might have written."
        )
    if periods is not None and periods < _LITTLE_OVERLAP:
        sentences.append(
            f"The periods of {both} hardly overlap ({percent(periods)}), so a difference between "
            "them may be a change over time."
        )
    return " ".join(sentences) or None


def share_without_author(corpus: CorpusRow) -> float:
    missing = corpus.get("posts_without_author")
    return missing / corpus["posts_sampled"] if missing else 0


def lacks_many_authors(corpus: CorpusRow) -> bool:
    return share_without_author(corpus) >= _MANY_WITHOUT_AUTHOR


def _is_one_person(corpus: CorpusRow) -> bool:
    return corpus["authors"] == 1 and not share_without_author(corpus)


def caveats(corpora: Sequence[CorpusRow], overlap: Sequence[OverlapRow]) -> Iterator[str]:
    if nameless := [row["corpus"] for row in corpora if not row["authors"]]:
        yield (
            f"The posts of {listed(nameless)} name no authors. Near-copies count once, but one "
            "person who writes many different posts counts many times."
        )
    if partly := [row for row in corpora if row["authors"] and lacks_many_authors(row)]:
        shares = (
            f"{percent(share_without_author(r))} of the posts of {r['corpus']}" for r in partly
        )
        yield (
            f"No author is named in {listed(shares)}, so one person who writes many different "
            "posts may count many times."
        )
    if lone := [row["corpus"] for row in corpora if _is_one_person(row)]:
        yield (
            f"{listed(lone)} {'has' if len(lone) == 1 else 'each have'} one author, whose days "
            "are the evidence, so the findings hold for that person alone."
        )
    yield from (row["warning"] for row in overlap if row["warning"])


def method(
    corpora: Sequence[CorpusRow],
    pairs: Sequence[PairSummary],
    *,
    encoder: str | None,
    adjusted_for: Sequence[str],
    fdr: float,
    across_groups: bool,
    trends: bool,
) -> Method:
    tested = [pair for pair in pairs if pair["tested"]]
    steps = [*_steps_for_use(corpora, trends)]
    if tested:
        steps += _steps_for_meaning(corpora, tested, encoder, adjusted_for)
    if across_groups:
        steps.append("Each emoji's pairs were combined into one test across groups (Simes 1986).")
    steps += [
        "The words listed with an emoji were ranked by their log odds ratio with an informative "
        "prior (Monroe et al. 2008).",
        f"Each family of tests was held to a false discovery rate of {fdr:g} over its emoji "
        "(Benjamini and Hochberg 1995).",
    ]
    return Method(
        test=TEST if tested else None,
        steps=steps,
        references=references(" ".join(steps)),
        vectors="encoder" if encoder else "lsa",
        encoder=encoder,
        adjusted_for=list(adjusted_for),
        fewest_writers=FEWEST_WRITERS,
        fdr=fdr,
        sampled=any(row["posts_sampled"] < row["posts"] for row in corpora),
    )


def _steps_for_use(corpora: Sequence[CorpusRow], trends: bool) -> Iterator[str]:
    posts, sampled = sum(r["posts"] for r in corpora), sum(r["posts_sampled"] for r in corpora)
    if sampled < posts:
        yield (
            f"Emoji were counted in all {posts:,} posts. Intervals and tests used a systematic "
            f"sample of {sampled:,}, stratified by group and by whether a post has emoji."
        )
    known = [row["authors"] for row in corpora]
    is_complete = not any(map(share_without_author, corpora))
    unit = "the author" if is_complete else "the author or, where none is known, the text"
    unit = (unit if any(known) else "the text, as no authors are known") + (
        ", and the day in a group with one author" if any(map(_is_one_person, corpora)) else ""
    )
    yield (
        f"The unit of evidence was {unit}. MinHash (Broder 1997) found "
        f"{counted(sum(row['posts_in_templates'] for row in corpora), 'post')} with a near-copy, "
        "and each set of near-copies counted as one post."
    )
    yield (
        "An emoji's use is the share of posts that have it, with an interval at its effective "
        "sample size (Korn and Graubard 1998). Use was compared by the log odds ratio, with a "
        "jackknife over units and the most prolific ones scaled down."
    )
    if trends:
        yield "Its trend is the slope of that share on the date, with the same jackknife."


def _steps_for_meaning(
    corpora: Sequence[CorpusRow],
    tested: Sequence[PairSummary],
    encoder: str | None,
    adjusted_for: Sequence[str],
) -> Iterator[str]:
    within, between = (any(p["same_language"] == same for p in tested) for same in (True, False))
    sources = ["latent semantic analysis of its words (Deerwester et al. 1990)"] * within
    sources += [f"the sentence encoder {encoder}"] * bool(encoder)
    yield (
        f"Meaning was tested on the {sum(row['posts_tested'] for row in corpora):,} posts that "
        f"have both emoji and words. Each was described, without its emoji, by {listed(sources)}, "
        "and by the emoji that a cross-fitted ridge regression expects from its text."
    )
    if between:
        yield (
            "Between languages only the encoder was used, less the direction from one language's "
            "mean post to the other's."
        )
    yield (
        f"Each emoji with {FEWEST_POSTS} posts from {FEWEST_WRITERS} units a side was tested with "
        f"the {TEST} (Shah and Peters 2020; Scheidegger et al. 2022), holding "
        f"{listed(['topics', *adjusted_for])} equal. "
        f"The null hypothesis is that, {NULL_HYPOTHESIS[0].lower()}{NULL_HYPOTHESIS[1:]}"
    )
    yield (
        "An emoji's posts also had to differ with nothing held equal, so p is the larger of two "
        "(an intersection-union test, Berger 1982)."
    )
    yield (
        "A unit's n posts weighed as the square root of n, and their mean was divided by the root "
        "of their design effect. The p value came from the first three moments of a wild bootstrap "
        "over units. The effect is the adjusted distance between the two sides' mean posts, in "
        "standard deviations of single posts."
    )
