"""Keep a folder of shards to those that the study now makes, since the next step reads them all."""

from contextlib import suppress
from pathlib import Path

import orjson

from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import json_document, open_output

# The folder lists its own shards, so the list outlives a failed job and a renamed study.
_LIST = ".shards.json"


def remove_other_shards(folder: Path, suffix: str, wanted: set[Path], recorded: set[Path]) -> None:
    """Only what emojikit wrote is removed: what the folder lists, or a study has `recorded`."""
    listed: list[str] = []
    with suppress(FileNotFoundError, orjson.JSONDecodeError):
        listed = orjson.loads((folder / _LIST).read_bytes())
    others = sorted(set(folder.glob(f"[!.]*{suffix}")) - wanted)
    if strangers := [path for path in others if path.name not in listed and path not in recorded]:
        raise EmojikitError(
            f"{strangers[0]} lies among a step's shards, but the study does not make it",
            hint="The next step would read it too. Move it elsewhere, or delete it.",
        )
    for path in others:
        path.unlink()
    if (names := sorted(path.name for path in wanted if path.parent == folder)) != listed:
        with open_output(folder / _LIST) as file:
            file.write(json_document(names))
