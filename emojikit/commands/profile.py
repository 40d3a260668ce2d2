"""The `profile` command."""

import shlex
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self, cast

from emojikit.commands.options import Option, Seed
from emojikit.commands.reading import Posts, ReadOptions
from emojikit.commands.registry import step
from emojikit.commands.results import JsonResult, Tables, refuse_to_misname_a_page
from emojikit.commands.summary import Drawing, Part, Summary, Table
from emojikit.posts.settings import Source
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.files import format_suffix, open_output
from emojikit.runtime.paths import STANDARD_STREAM, StrPath
from emojikit.runtime.wording import counted, one_line, percent

if TYPE_CHECKING:
    from emojikit.cultures.profiles import Difference, Profile
    from emojikit.reports.charts.canvas import Chart

_LINES = 3  # of concordance for each sense, in the terminal and in JSON
_SIDE = 36  # columns of a line that the terminal shows on each side of the emoji


@dataclass(frozen=True)
class ProfileOptions(ReadOptions):
    emoji: Annotated[
        str | Sequence[str],
        Option("An emoji or its name, such as skull. Give two emoji to compare them.", "EMOJI"),
    ]
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    by: Annotated[
        str | None,
        Option(
            "Also describe each value of this field, or each file, year or month.",
            metavar="FIELD",
            suggestions=("country", "lang", "file", "year", "month"),
        ),
    ] = None
    output: Annotated[
        StrPath | None,
        Option("Save a page here, or JSON if the name says so.", "FILE", short="-o", path="output"),
    ] = None
    examples: Annotated[
        int | None,
        Option(
            f"Quote N typical posts of each sense. Default: none on a page, {_LINES} elsewhere.",
            minimum=0,
        ),
    ] = None
    senses: Annotated[
        int | None,
        Option("Find N senses. Default: as many as are stable, up to 6.", minimum=1, maximum=50),
    ] = None
    encoder: Annotated[
        str | None,
        Option(
            "A Hugging Face sentence encoder, which knows words that few of the posts have.",
            metavar="NAME",
            suggestions=("sentence-transformers/all-MiniLM-L6-v2",),
            or_folder=True,
        ),
    ] = None
    lexicon: Annotated[
        StrPath | None,
        Option("Your own dictionary of emotions. Default: the built-in one.", "FILE", path="input"),
    ] = None
    seed: Seed = 0

    def __post_init__(self) -> None:
        named = self.emoji if isinstance(self.emoji, list | tuple) else [self.emoji]
        if not all(isinstance(one, str) for one in named):
            raise UsageError("the emoji comes before the posts", 'Write profile("💀", posts).')
        if isinstance(self.emoji, list | tuple):
            object.__setattr__(self, "emoji", ",".join(self.emoji))
        super().__post_init__()
        _refuse_other_formats(self.output)


def _refuse_other_formats(path: StrPath | None) -> None:
    if path and format_suffix(path) != ".json":
        refuse_to_misname_a_page(path, "End the name in .html, or in .json for the numbers.")


class EmojiProfile(JsonResult):
    """The first emoji's profile, with the second's under `other`, and their `difference`."""

    def __init__(
        self, profiles: "list[Profile]", difference: "Difference | None", options: ProfileOptions
    ) -> None:
        self._profiles, self._difference, self._options = profiles, difference, options
        self._other = next(iter(profiles[1:]), None)
        self.reading: list[str] = []
        super().__init__(profiles[0], other=self._other, difference=difference)

    def describe(self) -> Summary:
        from emojikit.reports.profile import sentences

        first, other, options = self._profiles[0], self._other, self._options
        parts: list[Part] = []
        if other and self._difference:
            parts += sentences.on_difference(first["emoji"], other["emoji"], self._difference)
        for one in self._profiles:
            parts += _parts(one, with_concordance=other is None or bool(options.examples))
        parts += [*self.reading, f"Wrote {options.output}." if options.output else ""]
        words = ["emojikit", "profile", *(one["emoji"] for one in self._profiles)]
        words += [*map(str, options.paths("posts")), *(["--by", options.by] if options.by else [])]
        following = "" if options.output else f"{shlex.join(words)} -o profile.html"
        return Summary(sentences.headline(first, other, self._difference), parts, following)

    def tables(self) -> Tables:
        views: list[tuple[dict[str, Any], Any]] = [
            ({"profiled": one["emoji"], "group": view.get("group")}, view)
            for one in self._profiles
            for view in (one, *one["groups"])
        ]

        def rows(key: str) -> list[dict[str, Any]]:
            return [whose | row for whose, view in views for row in view[key]]

        return {
            "senses": lambda: [_without(row, "concordance") for row in rows("senses")],
            "concordance": lambda: [
                {"profiled": row["profiled"], "sense": row["sense"], **line}
                for row in rows("senses")
                for line in row.get("concordance", ())
            ],
            "use": lambda: [
                whose
                | {key: value for key, value in view.items() if isinstance(value, int | float)}
                | (view["position"] or {})
                | (view["repetition"] or {})
                for whose, view in views
            ],
            "company": lambda: rows("company"),
            "leanings": lambda: rows("leanings"),
            "over_time": lambda: rows("over_time"),
        }

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.profile.page import profile_charts

        return profile_charts(self._profiles[0])

    def save(self, path: StrPath) -> Self:
        """Write the page, or JSON if the name ends in .json. Either quotes only on request."""
        quotes = bool(self._options.examples)
        _refuse_other_formats(path)
        self._inputs.refuse_as_output(path)
        if format_suffix(path) == ".json":
            from emojikit.runtime.files import json_document

            content = json_document(self if quotes else _without_quotes(self))
        else:
            from emojikit.reports.profile.page import profile_page

            content = profile_page(self._profiles, self._difference, quotes=quotes).html().encode()
        with open_output(path, private=quotes) as file:
            file.write(content)
        return self


def _without(row: Mapping[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name != key}


def _without_quotes(profile: Mapping[str, Any]) -> dict[str, Any]:
    senses = [sense | {"concordance": []} for sense in profile["senses"]]
    other = {"other": _without_quotes(profile["other"])} if profile.get("other") else {}
    return {**profile, "senses": senses, **other}


def _parts(profile: "Profile", *, with_concordance: bool) -> list[Part]:
    from emojikit.reports.profile import sentences as say

    emoji, senses, groups = profile["emoji"], profile["senses"], profile["groups"]
    found = (on(profile) for on in (say.on_habits, say.on_company, say.on_leanings, say.on_time))
    parts: list[Part] = [" ".join([say.on_use(emoji, profile), *filter(None, found)])]
    rows = [
        (
            s["sense"],
            percent(s["share"]),
            ", ".join(s["words"][:6]),
            "".join(s["like"]),
            say.steadiness(s),
        )
        for s in senses
    ]
    columns = ["sense", "share of its posts", "key words", "used like", "stability (0 to 1)"]
    has_senses = len(senses) > 1
    if has_senses:
        parts.append(Table(f"Senses of {emoji}", columns, rows))
    elif senses:
        parts.append(say.on_words(senses[0]))
    if groups:
        columns = ["group", "posts with it", "share of posts"]
        columns += [f"sense {sense['sense']}" for sense in senses if has_senses]
        by_group = []
        for group in say.groups_shown(profile):
            use = group["group"], group["posts"], say.share_of_posts(group["post_share"])
            shares = [percent(sense["share"]) for sense in group["senses"]] or ["–"] * len(senses)
            by_group.append([*use, *(shares if has_senses else ())])
        which = "each group" if len(groups) == len(by_group) else "the groups that have it most"
        parts.append(Table(f"{emoji} in {which}", columns, by_group))
    lines = [
        f"{sense['sense']}  " * has_senses + _lined_up(line["before"], emoji, line["after"])
        for sense in senses
        for line in sense["concordance"]
    ]
    if with_concordance and lines:
        parts.append(Drawing("Typical posts" + " of each sense" * has_senses, lines))
    return parts


def _lined_up(before: str, emoji: str, after: str) -> str:
    before, after = before.strip()[-2 * _SIDE :], after.strip()[: 2 * _SIDE]
    while _columns(before) > _SIDE:
        before = "…" + before.removeprefix("…")[1:]
    while _columns(after) > _SIDE:
        after = after.removesuffix("…")[:-1] + "…"
    return f"{' ' * (_SIDE - _columns(before))}{before} {emoji} {after}"


def _columns(text: str) -> int:
    """In a terminal a Chinese character or an emoji takes two, and a vowel sign none."""
    shown = (one for one in text if unicodedata.category(one) not in ("Mn", "Me", "Cf"))
    wide = sum(2 if unicodedata.east_asian_width(one) in "WF" else 1 for one in shown)
    return wide + text.count("\N{VARIATION SELECTOR-16}")  # which widens ❤ to ❤️


@step(ProfileOptions)
def profile(options: ProfileOptions) -> EmojiProfile:
    """Look closely at one emoji, or compare two.

    Finds the emoji's senses, each with its key words and typical posts. Also shows where it stands
    in a post, which emoji and emotions go with it, and its course over time. It prints JSON when
    piped.

    Example:
      emojikit profile 💀 tweets.csv --by country
      emojikit profile 💀 😂 tweets.csv -o skull-or-tears.html
    """
    from emojikit.cultures.profiles import Profiler, sample_for_profiles
    from emojikit.forum.masking import mask_contact_details
    from emojikit.lexicons.formats import read_lexicon
    from emojikit.posts.reader import PostReader

    emoji, posts = _emoji_and_posts(options)
    lexicon = read_lexicon(options.lexicon) if options.lexicon else None
    reader = PostReader(posts, options.read_settings(), instead_of_text="tokens")
    sample, for_senses = sample_for_profiles(
        reader, emoji, options.by, is_encoded=bool(options.encoder), seed=options.seed
    )
    if options.by:
        sample.groups_called([], options.by)  # which refuses a field that no post has
    if absent := [one for one in emoji if one not in sample.emoji]:
        raise EmojikitError(
            f"none of the {counted(reader.counts.read, 'post')} has {absent[0]}",
            hint="`emojikit stats` lists the emoji that they have.",
        )
    profiler = Profiler(sample, options.encoder, lexicon, options.workers)
    lines = _LINES if options.examples is None else options.examples
    profiles = [
        profiler.profile(one, for_senses[one], options.senses, lines, options.seed) for one in emoji
    ]
    for line in (line for one in profiles for s in one["senses"] for line in s["concordance"]):
        line["before"] = one_line(mask_contact_details(line["before"]))
        line["after"] = one_line(mask_contact_details(line["after"]))
    result = EmojiProfile(profiles, profiler.difference(*emoji) if emoji[1:] else None, options)
    result.reading += reader.counts.sentences()
    if left_out := sample.posts_without_group:
        result.reading.append(f"In no group: {counted(left_out, 'post')} without {options.by}.")
    return result.save(options.output) if options.output else result


def _emoji_and_posts(options: ProfileOptions) -> tuple[list[str], Source]:
    """In a shell, a second emoji arrives as the first of the files."""
    from emojikit.text.emoji import canonical, emoji_named, find_emoji

    posts, named = options.posts, str(options.emoji).split(",")
    second = posts[0] if isinstance(posts, list) and posts and isinstance(posts[0], str) else ""
    if canonical(second) or (emoji_named(second) and not Path(second).exists()):
        named, posts = [*named, second], cast("list[str]", posts)[1:] or STANDARD_STREAM
    emoji = []
    for name in map(str.strip, named):
        one = canonical(name) or emoji_named(name)
        if not (found := [one] if one else find_emoji(name)):
            raise UsageError(
                f"{name!r} is neither an emoji nor the name of one",
                hint="Name the emoji before the files: emojikit profile 💀 tweets.csv",
            )
        emoji += found
    if len(emoji := list(dict.fromkeys(emoji))) > 2:
        raise UsageError(f"a profile is of one emoji or two, not of {len(emoji)}")
    return emoji, posts
