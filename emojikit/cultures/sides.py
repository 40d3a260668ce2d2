"""Which posts stand on each side of a comparison."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from emojikit.corpus.sampling import PostSample
from emojikit.corpus.use import Side
from emojikit.posts.inputs import find_files
from emojikit.runtime.errors import EmojikitError, UsageError, suggestion
from emojikit.runtime.paths import StrPath
from emojikit.runtime.wording import counted

MOST_GROUPS = 12  # which make 66 pairs
_SMALL_GROUP = 500  # posts

Members = Mapping[str, Sequence[str]]  # a side's name, and its groups in the sample


def groups_by_path(sample: PostSample, paths: Sequence[StrPath]) -> Members:
    """Of a sample by file. A folder is one side, under its own name."""
    group_of = {file.label: file.file or "-" for file in find_files(paths)}
    members: dict[str, list[str]] = {}
    for path in paths:
        groups = [group_of[file.label] for file in find_files([path]) if file.label in group_of]
        name = Path(path).resolve().stem if Path(path).is_dir() else "".join(groups)
        if not name or name in members:
            raise UsageError(
                f"two inputs are called {name or path}", "Rename one, or leave it out."
            )
        members[name] = [group for group in groups if group in sample.totals]
    return members


def largest_groups(sample: PostSample, by: str) -> tuple[Members, str]:
    """Every group, unless there are too many. The sentence says what was left out."""
    sizes = {name: sample.totals[name].posts for name in sample.named_groups}
    if len(sizes) <= MOST_GROUPS:
        return {name: [name] for name in sizes}, ""
    largest = sorted(sizes, key=lambda name: -sizes[name])[:MOST_GROUPS]
    kept = largest[: max(2, sum(sizes[name] >= _SMALL_GROUP for name in largest))]
    rest = sum(sizes.values()) - sum(sizes[name] for name in kept)
    return {name: [name] for name in sorted(kept)}, (
        f"Only the {len(kept)} largest of the {len(sizes):,} values of {by} are compared, which "
        f"leaves out {counted(rest, 'post')}. Choose others with --between."
    )


def matched_to_projections(members: Members, projections: Sequence[str], in_order: bool) -> Members:
    """By name, as us.tokens.jsonl belongs to us.liwc; or else, if `in_order`, by position."""

    def plain(name: str) -> str:
        stem = name.lower().partition(".")[0]
        return "gb" if stem == "uk" else stem

    if members.keys() >= set(projections):
        return {name: members[name] for name in projections}
    given, wanted = list(map(plain, members)), list(map(plain, projections))
    groups = list(members.values())
    if all(given.count(name) == wanted.count(name) == 1 for name in wanted):
        return {name: groups[given.index(plain(name))] for name in projections}
    is_misplaced = any(
        own != name and own in wanted for own, name in zip(given, wanted, strict=False)
    )
    if in_order and len(given) == len(wanted) and not is_misplaced:
        return dict(zip(projections, groups, strict=True))
    raise EmojikitError(
        f"cannot tell which posts ({', '.join([*members][:20])}) belong to which projection "
        f"({', '.join(projections)})",
        hint="Give --posts once for each projection, in the same order, or once with a --by "
        "whose values are the projections' names.",
    )


def corpora_and_cultures(
    sample: PostSample, members: Members, cultures: Members
) -> tuple[list[Side], list[Side]]:
    """`cultures` names the corpora that each pools."""
    if len(members) < 2:
        found = f"only one group of posts, {next(iter(members))}" if members else "no posts"
        raise EmojikitError(
            f"there is nothing to compare: the input has {found}",
            hint="Give a file for each group, or name the field that holds the groups with --by.",
        )
    for name, groups in members.items():
        if not groups:
            raise EmojikitError(f"{name} has no posts")
    pooled = [
        Side(culture, sample, [group for name in names for group in members[name]])
        for culture, names in corpora_by_culture(cultures, [*members]).items()
    ]
    return [Side(name, sample, groups) for name, groups in members.items()], pooled


def corpora_by_culture(cultures: Members, corpora: list[str]) -> dict[str, list[str]]:
    """`--group` may name a corpus in any letter case, or by its file."""
    known = {name.lower(): name for name in corpora} | {name: name for name in corpora}
    found: dict[str, list[str]] = {culture: [] for culture in cultures}
    for culture, names in cultures.items():
        if culture in corpora:
            raise UsageError(f"--group {culture} has the name of a corpus", "Give it another.")
        for name in names:
            spellings = name, name.lower(), Path(name).stem, Path(name).stem.lower()
            if not (corpus := next((known[one] for one in spellings if one in known), None)):
                raise UsageError(f"--group {culture}: no corpus {name}", suggestion(name, corpora))
            if any(corpus in own for own in found.values()):
                raise UsageError(f"--group names {name} twice", "A corpus is in one group at most.")
            found[culture].append(corpus)
    return found
