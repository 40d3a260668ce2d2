"""What `filter` asks of each post on its own: fields, date, language, country and own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.corpus.conditions import Condition
from emojikit.corpus.funnel import KEPT
from emojikit.corpus.geography import PLACE_FIELDS, country_code, country_of
from emojikit.corpus.letterless import Clues
from emojikit.corpus.reposts import own_words
from emojikit.corpus.tally import Keys, hashed_keys
from emojikit.posts.dates import DateOrder, utc_timestamp
from emojikit.posts.record import Post, as_record
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.text.country_languages import MAIN_LANGUAGE
from emojikit.text.detection import detect_languages, detect_languages_as_the_paper, is_detected
from emojikit.text.language_codes import UNDETERMINED, language_code


class Judgement(NamedTuple):
    outcomes: NDArray[np.object_]  # each post's first reason to be dropped, or KEPT
    authors: Keys
    clues: Clues
    open_rows: NDArray[np.intp]  # posts without letters, whose language the others must settle


@dataclass(frozen=True)
class Criteria:
    conditions: tuple[Condition, ...] = ()
    # Both ends are prefixes of a timestamp, so that "until 2014" holds all of 2014.
    since: str | None = None
    until: str | None = None
    languages: frozenset[str] = frozenset()
    countries: frozenset[str] = frozenset()
    drop_letterless: bool = False
    keep_reposts: bool = False
    uses_langid: bool = False
    drops_commented_reposts: bool = False

    def judge(self, posts: list[Post]) -> Judgement:
        """Also sets each post's `lang` and `country`, and cuts its text to the poster's words."""
        fields = set[str]().union(*posts)
        if not fields.isdisjoint(PLACE_FIELDS):
            for post in posts:
                _locate(post)
        outcomes = np.array([KEPT] * len(posts), object)
        if self.conditions or self.since or self.until:
            outcomes[:] = list(map(self._by_fields, posts))
        rows = np.flatnonzero(outcomes == KEPT)
        chosen = posts if len(rows) == len(posts) else [posts[row] for row in rows.tolist()]
        texts = [post["text"] for post in chosen]
        own = {} if self.keep_reposts else own_words(chosen, fields, self.drops_commented_reposts)
        for index, words in own.items():
            texts[index] = words or texts[index]
        detect = detect_languages_as_the_paper if self.uses_langid else detect_languages
        languages = detect(texts)
        _set_languages(chosen, languages, "lang" in fields)
        authors = _keys_of(posts, "author", fields)
        clues = self._clues(chosen, languages, authors[rows], fields)

        # The last stage comes first here, so that an earlier one's reason replaces its own.
        outcomes[rows[[index for index, words in own.items() if words is None]]] = "repost"
        if self.countries:
            countries = [post.get("country") for post in chosen]
            outcomes[rows[[country not in self.countries for country in countries]]] = "country"
            outcomes[rows[[country is None for country in countries]]] = "no country"
        outcomes[rows[~clues.is_wanted & ~clues.is_open]] = "language"
        for index, words in own.items():
            if words is not None and outcomes[rows[index]] == KEPT:
                replace_text(chosen[index], words)
        return Judgement(outcomes, authors, clues, rows[clues.is_open])

    def _by_fields(self, post: Post) -> str:
        if not all(condition.holds_for(post) for condition in self.conditions):
            return "where"
        if "created_at" not in post:
            return "no date" if self.since or self.until else KEPT
        is_early = self.since and post["created_at"] < self.since
        is_late = self.until and post["created_at"][: len(self.until)] > self.until
        return "date" if is_early or is_late else KEPT

    def _clues(
        self, posts: list[Post], languages: list[str], authors: Keys, fields: set[str]
    ) -> Clues:
        has_letters = np.fromiter(map(UNDETERMINED.__ne__, languages), bool, len(posts))
        is_wanted, is_open = np.ones(len(posts), bool), np.zeros(len(posts), bool)
        if self.languages:
            is_wanted[:] = np.fromiter(map(self.languages.__contains__, languages), bool)
        if self.drop_letterless:
            is_wanted &= has_letters
        needs_evidence = ~has_letters & ~is_wanted & (not self.drop_letterless)
        for index in np.flatnonzero(needs_evidence).tolist():
            post = posts[index]
            tag = language_code(str(post.get("source_lang", ""))) or UNDETERMINED
            is_open[index] = tag == UNDETERMINED
            lang = MAIN_LANGUAGE.get(post.get("country", "")) if is_open[index] else tag
            is_wanted[index] = lang in self.languages
        threads, countries = _keys_of(posts, "thread", fields), np.zeros(len(posts), np.uint64)
        if self.languages and not fields.isdisjoint(PLACE_FIELDS):
            names = [post.get("country") for post in posts]
            countries = hashed_keys([None if name in MAIN_LANGUAGE else name for name in names])
        return Clues(has_letters, is_wanted, is_open, authors, threads, countries)


def replace_text(post: Post, text: str) -> None:
    post["text"] = text
    for stale in "tokens", "emoji", "tokenizer":
        as_record(post).pop(stale, None)


def _set_languages(posts: list[Post], languages: list[str], some_have_one: bool) -> None:
    if some_have_one:
        for post in compress(posts, ["lang" in post for post in posts]):
            post.setdefault("source_lang", post["lang"])
    for post, lang in zip(posts, languages, strict=True):
        post["lang"] = lang


def _keys_of(posts: Sequence[Post], field: str, fields: set[str]) -> Keys:
    if field not in fields:
        return np.zeros(len(posts), np.uint64)
    return hashed_keys([as_record(post).get(field) for post in posts])


def _locate(post: Post) -> None:
    if "country" in post and country_code(post["country"]) is None:
        post["source_country"] = post.pop("country")
    if country := country_of(post):
        post["country"] = country


def parse_period(
    since: str | None, until: str | None, order: DateOrder | None
) -> tuple[str | None, str | None]:
    first = since and _timestamp_prefix(since, "--since", order)
    last = until and _timestamp_prefix(until, "--until", order)
    if first and last and first[: len(last)] > last:
        raise UsageError(f"--since {since} is after --until {until}")
    return first, last


def _timestamp_prefix(text: str, flag: str, order: DateOrder | None) -> str:
    if re.fullmatch(r"\d{4}(-0[1-9]|-1[0-2])?", text):
        return text
    try:
        timestamp = utc_timestamp(text, order)
    except EmojikitError as error:
        raise UsageError(f"{flag}: {error.message}", hint="Write it as 2014-03-15.") from error
    if timestamp is None:
        raise UsageError(f"{flag} takes a date such as 2014, 2014-03 or 2014-03-15, not {text!r}")
    return timestamp if ":" in text or (len(text) > 8 and text.isdigit()) else timestamp[:10]


def parse_language(spelling: str) -> str:
    code = language_code(spelling)
    if code is None or not is_detected(code):
        raise UsageError(
            f"--lang {spelling} is not a language that can be detected",
            hint="Use ISO 639 codes, such as en, zh, yue or ja.",
        )
    return code


def parse_country(spelling: str) -> str:
    if code := country_code(spelling):
        return code
    raise UsageError(
        f"--country {spelling} is not a country", hint="Use ISO 3166 codes, such as US, GB or JP."
    )
