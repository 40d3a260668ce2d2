"""The platforms that can be fetched, and the token for each."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from emojikit.forum.fetching.canvas import CanvasCourse
from emojikit.forum.fetching.course import Course
from emojikit.forum.fetching.discourse import DiscourseCourse
from emojikit.forum.fetching.moodle import MoodleCourse
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import StrPath

PLATFORMS: dict[str, Callable[[str, str | None, str | None], Course]] = {
    "canvas": CanvasCourse,
    "moodle": MoodleCourse,
    "discourse": DiscourseCourse,
}
_MAY_BE_PUBLIC = {"discourse"}


def open_course(
    platform: str, address: str, token_file: StrPath | None, user: str | None
) -> Course:
    """Each platform has a variable of its own, so that no site gets a token meant for another."""
    variable = f"{platform.upper()}_TOKEN"
    token = _read_token(token_file) if token_file else os.environ.get(variable, "").strip()
    if token and not re.fullmatch(r"[!-~]+", token):
        raise UsageError(f"{token_file or variable} should hold the token and nothing else")
    course = PLATFORMS[platform](_checked(address), token or None, user)
    if not token and (platform not in _MAY_BE_PUBLIC or user):
        raise UsageError(
            f"{platform.title()} needs a token",
            hint=f"Name its file with --token-file, or set {variable}. {course.token_help}",
        )
    return course


def _read_token(path: StrPath) -> str:
    try:
        token = Path(path).expanduser().read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        # The path is not shown, because it may be the token itself, typed in the wrong place.
        raise UsageError(
            f"cannot read the file that --token-file names: {error.strerror}"
        ) from None
    if not token:
        raise UsageError(f"{path} is empty")
    return token


def _checked(address: str) -> str:
    address = address.strip() if "://" in address else f"https://{address.strip()}"
    try:
        parts = urlsplit(address)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or "@" in parts.netloc or not address.isprintable() or " " in address:
        raise UsageError(
            "give the course's address as a browser shows it, without name or password"
        )
    return address
