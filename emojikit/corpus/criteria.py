"""What `filter` asks of each post on its own: date, language, country and own words."""

import re
from dataclasses import dataclass
from typing import Self

from emojikit.commands.filter import FilterOptions
from emojikit.corpus.funnel import KEPT
from emojikit.corpus.geography import country_code, country_of
from emojikit.corpus.reposts import own_words, unless_reposted
from emojikit.posts.dates import DateOrder, utc_timestamp
from emojikit.posts.record import Post
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.text.language import detect_languages, detect_languages_as_the_paper, is_detected
from emojikit.text.language_codes import UNDETERMINED, language_code


@dataclass(frozen=True)
class Criteria:
    # Both ends are prefixes of a timestamp, so that "until 2014" holds all of 2014.
    since: str | None
    until: str | None
    languages: frozenset[str]
    countries: frozenset[str]
    letterless: bool
    keep_reposts: bool
    paper: bool

    @classmethod
    def from_options(cls, options: FilterOptions) -> Self:
        since = options.since and _timestamp_prefix(options.since, "--since", options.date_order)
        until = options.until and _timestamp_prefix(options.until, "--until", options.date_order)
        if since and until and since[: len(until)] > until:
            raise UsageError(f"--since {options.since} is after --until {options.until}")
        return cls(
            since,
            until,
            frozenset(map(_language, options.lang)),
            frozenset(map(_country, options.country)),
            not options.drop_letterless,
            options.keep_reposts,
            options.preset == "paper",
        )

    def judge(self, posts: list[Post]) -> list[str]:
        """Set each post's `lang` and `country`, and give the first reason to drop it, or KEPT."""
        words = unless_reposted if self.paper else own_words
        own = [post["text"] for post in posts] if self.keep_reposts else list(map(words, posts))
        fates = list(map(self._by_date, posts)) if self.since or self.until else [KEPT] * len(posts)
        in_period = [index for index, fate in enumerate(fates) if fate == KEPT]
        detect = detect_languages_as_the_paper if self.paper else detect_languages
        languages = detect([own[index] or posts[index]["text"] for index in in_period])
        for post in posts:
            _locate(post)
        for index, lang in zip(in_period, languages, strict=True):
            post = posts[index]
            if "lang" in post:
                post.setdefault("source_lang", post["lang"])
            post["lang"] = lang
            if not (self.letterless if lang == UNDETERMINED else self._wants(lang)):
                fates[index] = "language"
            elif self.countries and post.get("country") not in self.countries:
                fates[index] = "country" if "country" in post else "no country"
            elif own[index] is None:
                fates[index] = "repost"
            elif own[index] != post["text"]:
                post["text"] = own[index]
                for stale in "tokens", "emoji", "tokenizer":
                    post.pop(stale, None)
        return fates

    def _wants(self, lang: str) -> bool:
        return not self.languages or lang in self.languages

    def _by_date(self, post: Post) -> str:
        if "created_at" not in post:
            return "no date"
        is_early = self.since and post["created_at"] < self.since
        is_late = self.until and post["created_at"][: len(self.until)] > self.until
        return "date" if is_early or is_late else KEPT


def _locate(post: Post) -> None:
    if "country" in post and country_code(post["country"]) is None:
        post["source_country"] = post.pop("country")
    if country := country_of(post):
        post["country"] = country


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


def _language(spelling: str) -> str:
    code = language_code(spelling)
    if code is None or not is_detected(code):
        raise UsageError(
            f"--lang {spelling} is not a language that can be detected",
            hint="Use ISO 639 codes, such as en, zh, yue or ja.",
        )
    return code


def _country(spelling: str) -> str:
    if code := country_code(spelling):
        return code
    raise UsageError(
        f"--country {spelling} is not a country", hint="Use ISO 3166 codes, such as US, GB or JP."
    )
