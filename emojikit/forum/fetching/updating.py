"""Bring a course's file of posts up to date, reading only the discussions that may have changed."""

import hashlib
import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, TypedDict
from urllib.parse import urlsplit

import orjson

from emojikit.forum.fetching.course import Course, Discussion
from emojikit.forum.fetching.site import BadToken, Gone, Refused
from emojikit.posts.dates import utc_timestamp
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import beside, json_lines, open_output
from emojikit.runtime.progress import track
from emojikit.runtime.version import __version__
from emojikit.runtime.wording import counted

# No platform's list of discussions shows that a reply was edited. So a discussion is read every
# time while it is young, as that is when people edit, and now and then afterwards.
YOUNG_FOR, READ_AGAIN_AFTER = timedelta(days=14), timedelta(days=7)
_IDS = "id", "author", "thread", "parent", "topic"

logger = logging.getLogger(__name__)


class Copy(TypedDict):
    """A discussion as it was last read."""

    marker: str
    etag: str | None
    read_at: str
    is_refused: bool
    records: list[Record]


class Cache(TypedDict):
    version: str
    knows_staff: bool
    copies: dict[str, Copy]


@dataclass(frozen=True)
class Update:
    path: Path
    posts: int
    new: int
    changed: int
    withdrawn: int
    discussions: int
    refused: int  # discussions that the token may not read
    staff: int | None  # how many of the writers are; None if the site would not say


def update_export(course: Course, platform: str, folder: Path, *, read_all: bool = False) -> Update:
    """The file is replaced whole, and only once every request has succeeded."""
    site = urlsplit(course.site.address)
    name = re.sub(r"[^\w.]+", "-", f"{platform} {site.hostname}{site.path} {course.id}").strip("-")
    path = folder / f"{name}.jsonl"
    before = {record["id"]: record for record in _load_lines(path)}
    cache = _load_cache(beside(path, "cache"))
    try:
        _refresh(course, cache, read_all)
    except BaseException:
        if cache["copies"] and not path.exists():  # a long first fetch goes on where it stopped
            _write(beside(path, "cache"), orjson.dumps(cache))
        raise
    finally:
        course.site.close()
    if before and not cache["copies"]:
        raise EmojikitError(
            f"{course.site.host} no longer lists any discussions, so {path} was left as it was",
            hint="Check that the token may still see the course. If it is empty, delete that file.",
        )
    records = {r["id"]: r for copy in cache["copies"].values() for r in copy["records"]}
    # What has vanished leaves a trace, so that an alert that still waits for it can be dropped.
    records |= {
        key: _trace(old) for key, old in before.items() if not records.get(key, {}).get("text")
    }
    _write(path, json_lines(records.values()))
    _write(beside(path, "cache"), orjson.dumps(cache))
    old, now = _standing(before), _standing(records)
    staff = {post.get("author") for post in now.values() if post.get("role") == "staff"}
    return Update(
        path,
        posts=len(now),
        new=len(now.keys() - old.keys()),
        changed=sum(old[key]["text"] != now[key]["text"] for key in now.keys() & old.keys()),
        withdrawn=len(old.keys() - now.keys()),
        discussions=len(cache["copies"]),
        refused=sum(copy["is_refused"] for copy in cache["copies"].values()),
        staff=len(staff - {None}) if cache["knows_staff"] else None,
    )


def _refresh(course: Course, cache: Cache, read_all: bool) -> None:
    try:
        discussions = _listed(course)
        staff = _staff(course, cache)
        copies, refused = cache["copies"], _refused(cache)
        with track("Fetching", len(discussions), "discussions") as advance:
            for key, discussion in discussions.items():
                try:
                    copies[key] = _current(course, discussion, staff, copies.get(key), read_all)
                except Gone:
                    copies.pop(key, None)
                advance(1)
    except BadToken as error:
        raise EmojikitError(f"the token was not accepted: {error}", course.token_help) from None
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else type(error).__name__
        raise EmojikitError(
            f"{course.site.host} gave an answer that emojikit does not understand ({cause})",
            hint="Check that the platform and the address belong together.",
        ) from None
    cache["copies"] = {key: copies[key] for key in sorted(discussions, key=int) if key in copies}
    if newly_refused := _refused(cache) - refused:
        logger.warning("the token may not read %s", counted(len(newly_refused), "discussion"))


def _listed(course: Course) -> dict[str, Discussion]:
    discussions: dict[str, Discussion] = {}
    try:
        for discussion in course.discussions():
            discussions.setdefault(discussion.key, discussion)
    except Refused as error:
        raise EmojikitError(f"the course may not be read: {error}", course.token_help) from None
    except Gone as error:
        raise EmojikitError(f"there is no such course: {error}", "Check its address.") from None
    return discussions


def _staff(course: Course, cache: Cache) -> set[str] | None:
    try:
        staff = course.staff()
    except (Refused, Gone):
        staff = set()
    if staff == set() and cache["knows_staff"]:  # said once, and not every night
        logger.warning("the site did not say who is staff; give report and alerts --staff FILE")
    cache["knows_staff"] = staff != set()
    return staff


def _refused(cache: Cache) -> set[str]:
    return {key for key, copy in cache["copies"].items() if copy["is_refused"]}


def _current(
    course: Course,
    discussion: Discussion,
    staff: set[str] | None,
    last: Copy | None,
    read_all: bool,
) -> Copy:
    state = [discussion.marker, sorted(staff or ()), course.site.address]
    marker, now = hashlib.sha256(orjson.dumps(state)).hexdigest(), datetime.now(UTC)
    same = last if last and last["marker"] == marker and not read_all else None
    if same and not (same["etag"] or same["is_refused"] or _is_due(discussion, same, now)):
        return same
    copy = Copy(marker=marker, etag=None, read_at=now.isoformat(), is_refused=False, records=[])
    try:
        contents = course.read(discussion, staff, same and same["etag"])
    except Refused:
        return copy | {"is_refused": True, "records": last["records"] if last else []}
    if contents is None:
        return same or copy
    return copy | {"etag": contents.etag, "records": list(_records(contents.found, course.id))}


def _is_due(discussion: Discussion, copy: Copy, now: datetime) -> bool:
    last_active = utc_timestamp(discussion.last_active)
    is_young = not last_active or now - datetime.fromisoformat(last_active) < YOUNG_FOR
    return is_young or now - datetime.fromisoformat(copy["read_at"]) >= READ_AGAIN_AFTER


def _records(found: Iterable[Found], course: str) -> Iterable[Record]:
    for item in found:
        if isinstance(item, Dropped) and item.id:
            yield _trace(item._asdict() | {"course": course}, item.reason)
        elif isinstance(item, dict):
            posted = utc_timestamp(item.get("created_at"))
            # `verbatim` tells the reader that what looks like markup here was typed.
            post = {**item, "created_at": posted, "course": course, "verbatim": True}
            yield {"text": ""} | {k: str(v) if k in _IDS else v for k, v in post.items() if v}


def _trace(post: Record, reason: str = "deleted") -> Record:
    """Stands for a withdrawn post, without its words or its writer."""
    place = {key: str(post[key]) for key in ("id", "thread", "document", "course") if post.get(key)}
    return {"text": "", **place, "private" if post.get("private") else reason: True}


def _standing(records: dict[str, Record]) -> dict[str, Record]:
    return {key: record for key, record in records.items() if record["text"]}


def _load_lines(path: Path) -> list[Any]:
    try:
        records = list(map(orjson.loads, path.read_bytes().splitlines()))
    except FileNotFoundError:
        return []
    except orjson.JSONDecodeError:
        records = [None]
    if not all(isinstance(r, dict) and {"id", "text"} <= r.keys() for r in records):
        raise EmojikitError(f"{path} is not as fetch left it", "Move it away, and fetch again.")
    return records


def _load_cache(path: Path) -> Cache:
    """It only saves requests, so one that is damaged or of another release is set aside."""
    try:
        cache: Cache = orjson.loads(path.read_bytes())
        if cache["version"] == __version__:
            return cache
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        pass
    return Cache(version=__version__, knows_staff=True, copies={})


def _write(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        with open_output(path, private=not path.exists()) as file:
            file.write(content)
