"""Refuse projections whose differences would come from how they were made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from emojikit.cultures.projection.files import AXES, ProjectionManifest, corpus_facts
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.text.tokenizer import Tokenizer

Setting = tuple[str, str, object]  # the step, the setting, and its value


def check_comparable(projections: Sequence[Artifact], *, own_axes: bool) -> None:
    """With `own_axes`, each may have been orthogonalised on its own dictionary's categories."""
    if len(projections) < 2:
        raise UsageError("compare needs two projections or more")
    [(name, times)] = Counter(projection.name for projection in projections).most_common(1)
    if times > 1:
        raise UsageError(
            f"two projections are called {name}",
            hint="A corpus is named by its folder, less the extension: rename one.",
        )
    for a, b in combinations(projections, 2):
        first, second = a.details(ProjectionManifest), b.details(ProjectionManifest)
        same_language = first["lang"] == second["lang"]
        theirs = {name: value for _, name, value in _settings(second, same_language)}
        for step, name, value in _settings(first, same_language):
            if theirs.get(name, value) != value:
                raise EmojikitError(
                    f"{a.name} and {b.name} cannot be compared: {name} is {value} for {a.name} "
                    f"and {theirs[name]} for {b.name}",
                    hint=f"Run `emojikit {step}` on both with the same {name}.",
                )
        # Between languages, the dictionaries are translations.
        if same_language and first["lexicon"]["fingerprint"] != second["lexicon"]["fingerprint"]:
            raise EmojikitError(
                f"{a.name} and {b.name} cannot be compared: their dictionaries differ",
                hint="Run `emojikit liwc-project` on both with the same --lexicon.",
            )
        odd = _categories(a) ^ _categories(b)
        if odd and first["options"]["orthogonalize"] != "none" and not own_axes:
            raise EmojikitError(
                f"{a.name} and {b.name} cannot be compared: --orthogonalize depends on the set of "
                f"axes, and only one of them has {', '.join(sorted(odd))}",
                hint="Use --orthogonalize none, or only the categories that both corpora cover.",
            )


def _settings(manifest: ProjectionManifest, same_language: bool) -> Iterator[Setting]:
    """The settings that must be equal, as far as they are known. Runs and seeds may differ."""
    yield "liwc-project", "--orthogonalize", manifest["options"]["orthogonalize"]
    yield "liwc-project", "--space", manifest["options"]["space"]
    lexicon = manifest["lexicon"]
    yield "liwc-project", "--lexicon", "the built-in one" if lexicon["builtin"] else "a file"
    for name, value in manifest["training"].items():
        yield "train-w2v", "--" + name.replace("_", "-"), "unset" if value is None else value
    if (facts := corpus_facts(manifest)) and (tokenizer := Tokenizer.from_name(facts["tokenizer"])):
        yield "tokenize", "--skin-tones", tokenizer.skin_tones
        if same_language:
            yield "tokenize", "--preset", "paper" if tokenizer.paper_libraries else "unset"
            yield "tokenize", "--weibo-emoticons", tokenizer.weibo_emoticons
            yield "tokenize", "tokenizer", facts["tokenizer"]


def _categories(projection: Artifact) -> set[str]:
    return {row["canonical"] for row in projection.read(AXES) if row["kind"] == "category"}
