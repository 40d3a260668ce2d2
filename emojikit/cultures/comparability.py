"""Refuse projections whose differences would come from how they were made."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError
from emojikit.text.tokenizer import Tokenizer

Setting = tuple[str, str, Any]  # the step, the setting, and its value


def check_comparable(projections: Sequence[Artifact], *, own_axes: bool) -> None:
    """With `own_axes`, each may have been orthogonalised on its own dictionary's categories."""
    for a, b in combinations(projections, 2):
        same_language = a.manifest["lang"] == b.manifest["lang"]
        theirs = {name: value for _, name, value in _settings(b, same_language)}
        for step, name, value in _settings(a, same_language):
            if theirs.get(name, value) != value:
                raise EmojikitError(
                    f"{a.name} and {b.name} cannot be compared: {name} is {value} for {a.name} "
                    f"and {theirs[name]} for {b.name}",
                    hint=f"Run `emojikit {step}` on both with the same {name}.",
                )
        odd = _categories(a) ^ _categories(b)
        if odd and a.manifest["options"]["orthogonalize"] != "none" and not own_axes:
            raise EmojikitError(
                f"{a.name} and {b.name} cannot be compared: --orthogonalize depends on the set of "
                f"axes, and only one of them has {', '.join(sorted(odd))}",
                hint="Use --orthogonalize none, or only the categories that both corpora cover.",
            )


def _settings(projection: Artifact, same_language: bool) -> Iterator[Setting]:
    """The settings that must be equal, as far as they are known. Runs and seeds may differ."""
    manifest = projection.manifest
    for name in "orthogonalize", "space":
        yield "liwc-project", f"--{name}", manifest["options"][name]
    lexicon = manifest["lexicon"]
    yield "liwc-project", "--lexicon", "the built-in one" if lexicon["builtin"] else "a file"
    if same_language:  # between languages, the dictionaries are translations
        yield "liwc-project", "--lexicon (by its fingerprint)", lexicon["fingerprint"]
    for name, value in manifest["training"].items():
        yield "train-w2v", "--" + name.replace("_", "-"), "unset" if value is None else value
    if tokenizer := Tokenizer.from_name(manifest["corpus"].get("tokenizer")):
        yield "tokenize", "--skin-tones", tokenizer.skin_tones
        if same_language:
            yield "tokenize", "--preset", tokenizer.preset or "unset"
            yield "tokenize", "--weibo-emoticons", tokenizer.weibo_emoticons
            yield "tokenize", "tokenizer", manifest["corpus"]["tokenizer"]


def _categories(projection: Artifact) -> set[str]:
    return {row["canonical"] for row in projection.table("axes") if row["kind"] == "category"}
