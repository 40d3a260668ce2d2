"""Several sources in one step, and a model in the place of posts."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings, Source
from emojikit.runtime.artifacts import MANIFEST, Artifact
from emojikit.runtime.files import open_output


class OpenReader(Protocol):
    def __call__(
        self, source: Source, instead_of_text: str | None = None, **overrides: Any
    ) -> PostReader: ...


@contextmanager
def readers(settings: ReadSettings) -> Iterator[OpenReader]:
    """Opens readers that share --bad-lines, where each alone would replace the other's lines."""
    with TemporaryDirectory() as folder:
        asides: list[Path] = []

        def open_reader(
            source: Source, instead_of_text: str | None = None, **overrides: Any
        ) -> PostReader:
            if settings.bad_lines:
                asides.append(Path(folder, str(len(asides))))
                overrides["bad_lines"] = asides[-1]
            own = replace(settings, **overrides)
            return PostReader(source, own, instead_of_text=instead_of_text)

        yield open_reader
        if settings.bad_lines:
            with open_output(settings.bad_lines) as bad_lines:
                bad_lines.writelines(aside.read_bytes() for aside in asides)


def as_model(source: Source) -> Artifact | None:
    """The model that `source` names, if it is an artifact and not posts."""
    only = source[0] if isinstance(source, list | tuple) and len(source) == 1 else source
    if isinstance(only, str | os.PathLike) and Path(only, MANIFEST).exists():
        return Artifact.open(only, "model")
    return None


def without_empty_folders(source: Source) -> Source:
    """To a nightly job, a folder with nothing in it is a night without posts."""

    def is_empty(item: object) -> bool:
        is_folder = isinstance(item, str | os.PathLike) and Path(item).is_dir()
        return is_folder and not any(Path(str(item)).glob("[!.]*"))

    if isinstance(source, list | tuple):
        return [item for item in source if not is_empty(item)]
    return [] if is_empty(source) else source
