"""Which dictionary a corpus gets, and which of its categories the corpus can support."""

import hashlib
from collections.abc import Iterable
from functools import partial

from emojikit.cultures.projection.axes import Axis, DependentAxis, score
from emojikit.cultures.projection.files import CoverageRow, LexiconFacts
from emojikit.cultures.projection.settings import ProjectionSettings
from emojikit.embeddings.saved import Embeddings
from emojikit.lexicons.categories import (
    STUDY_CATEGORIES,
    UMBRELLA_CATEGORIES,
    canonical_names,
    family,
)
from emojikit.lexicons.ekman import ekman_words
from emojikit.lexicons.formats import builtin_languages, builtin_lexicon
from emojikit.lexicons.lexicon import Lexicon
from emojikit.lexicons.matching import CategoryMatch, match_vocabulary
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import json_lines
from emojikit.runtime.wording import listed

_CLEAR_MAJORITY = 2 / 3
_WORDS_TO_DETECT = 300
_LIKE_LIWC = 0.75


def language_of(embeddings: Embeddings) -> str:
    """The language of most of its posts, or of its common words where the posts do not say."""
    languages = embeddings.facts["languages"] if embeddings.facts else {}
    posts = {lang: n for lang, n in languages.items() if lang != "und"}
    if not posts:
        from emojikit.text.detection import detect_languages

        return detect_languages([" ".join(embeddings.tokens[:_WORDS_TO_DETECT])])[0]
    commonest: str = max(posts, key=posts.__getitem__)
    total = sum(posts.values())
    if posts[commonest] < _CLEAR_MAJORITY * total:
        mix = ", ".join(f"{lang} {n / total:.0%}" for lang, n in list(posts.items())[:4])
        raise EmojikitError(
            f"{embeddings.name} has no main language ({mix})",
            hint="Name one with --lang, or train on the output of `emojikit filter --lang`.",
        )
    return commonest


def builtin_lexicon_for(lang: str) -> Lexicon:
    if lang not in (known := builtin_languages()):
        raise EmojikitError(
            f"there is no built-in lexicon for the language {lang!r}, only for {listed(known)}",
            hint="Give a dictionary in that language with --lexicon FILE. To compare how emoji are "
            "used and what they mean, you need none: run `emojikit compare` on the posts.",
        )
    return builtin_lexicon(lang)


def find_axes(
    embeddings: Embeddings, lexicon: Lexicon, lang: str, settings: ProjectionSettings
) -> list[tuple[Axis, CoverageRow]]:
    """Every category, in alphabetical order, and every Ekman word, each with its coverage."""

    def covered(
        axis: Axis, canonical: str, family: str | None, match: CategoryMatch
    ) -> tuple[Axis, CoverageRow]:
        rows = axis.rows()
        return axis, {
            "axis": axis.name,
            "kind": axis.kind,
            "canonical": canonical,
            "family": family,
            "entries": match.entries,
            "found": len(match.rows),
            "missing": match.missing,
            "split": match.split,
            "words": len(rows),
            "uses": None if embeddings.counts is None else int(embeddings.counts[rows].sum()),
            "status": "scored" if axis.is_usable(settings.min_words) else "missing",
            "reliability": None,
        }

    tokenizer = embeddings.tokenizer()
    matches = match_vocabulary(lexicon, embeddings.tokens, partial(tokenizer.tokenize, lang=lang))
    canonical = canonical_names(matches)
    axes = [
        covered(Axis(name, "category", match.rows), canonical[name], family(name), match)
        for name, match in sorted(matches.items(), key=lambda item: canonical[item[0]])
    ]
    for _, row in axes:
        if settings.orthogonalize != "none" and row["canonical"] in UMBRELLA_CATEGORIES:
            row["status"] = "umbrella"
    if settings.skips_dependent_extras and is_like_liwc(canonical.values()):
        _mark_dependent_extras(axes, embeddings, settings)
    for name, form, word in ekman_words(lang):
        rows = [[embeddings.row_of[word]]] if word in embeddings.row_of else []
        match = CategoryMatch(rows, entries=1, split=0)
        axes.append(covered(Axis(name, "word", rows, form), name, form, match))
    return axes


def is_like_liwc(categories: Iterable[str]) -> bool:
    """Whether a dictionary has most of the study's categories, so that its others are extras."""
    return len(set(categories) & set(STUDY_CATEGORIES)) >= _LIKE_LIWC * len(STUDY_CATEGORIES)


def _mark_dependent_extras(
    axes: list[tuple[Axis, CoverageRow]], embeddings: Embeddings, settings: ProjectionSettings
) -> None:
    """LIWC's pronouns are the sum of their kinds, which must not stop the paper's Gram-Schmidt."""
    extras = {axis.name: row for axis, row in axes if row["family"] is None}
    vectors = embeddings.runs[0]
    while True:
        try:
            score(
                [axis for axis, row in axes if row["status"] == "scored"],
                vectors,
                vectors[:1],
                settings,
            )
        except DependentAxis as error:
            if error.name not in extras:
                raise
            extras[error.name]["status"] = "dependent"
        else:
            return


def describe_lexicon(lexicon: Lexicon) -> LexiconFacts:
    """Its fingerprint is the same for the same lists, in any order and file format."""
    canonical = canonical_names(lexicon.categories)
    lists = sorted([canonical[name], *sorted(words)] for name, words in lexicon.categories.items())
    return {
        "name": lexicon.name,
        "builtin": lexicon.builtin,
        "fingerprint": hashlib.sha256(json_lines(lists)).hexdigest()[:16],
        "skipped": lexicon.skipped,
    }
