import numpy as np

from emojikit.cli.display import Display
from emojikit.commands.liwc_project import LiwcProjectOptions
from emojikit.commands.summary import Table
from emojikit.embeddings.settings import STEADY_COUNT
from emojikit.runtime.artifacts import Artifact

_TOP = 5
_COVERAGE = ("entries", "found", "split", "words")


def show(result: Artifact, options: LiwcProjectOptions, display: Display) -> None:
    lexicon, emoji = result.manifest["lexicon"], result.table("emoji")
    categories = [row for row in result.table("coverage") if row["kind"] == "category"]
    top = _top_emoji(result)
    rows = [[row["axis"], *map(row.get, _COVERAGE), top.get(row["axis"])] for row in categories]
    entries, found, split = (sum(row[key] for row in categories) for key in _COVERAGE[:3])
    missing = ", ".join(row["axis"] for row in categories if row["status"] == "missing")
    unused = [row["axis"] for row in categories if row["status"] in ("umbrella", "dependent")]
    skipped = ", ".join(f"{n:,} {reason}" for reason, n in lexicon["skipped"].items())
    display.summary(
        f"Scored {len(emoji):,} emoji on {len(top)} categories, into {options.output}",
        f"Lexicon: {lexicon['name']}" + " (model-labelled; not LIWC)" * lexicon["builtin"],
        f"Found {found:,} of {entries:,} entries."
        + f" Of the others, the tokeniser cuts {split:,} in pieces." * bool(split),
        skipped and f"Skipped in the dictionary: {skipped}.",
        missing and f"Missing, with fewer than {options.min_words} words: {missing}.",
        f"Left out of the orthogonal axes: {', '.join(unused)}." if unused else "",
        Table("Coverage", ["category", *_COVERAGE, "nearest emoji"], rows),
    )


def _top_emoji(result: Artifact) -> dict[str, str]:
    """Of those common enough to be compared, if there are some."""
    emoji = result.table("emoji")
    common = [i for i, row in enumerate(emoji) if (row["count"] or 0) >= STEADY_COUNT]
    places = np.array(common or range(len(emoji)))
    return {
        axis["axis"]: " ".join(
            emoji[i]["emoji"] for i in places[np.argsort(-scores[places])[:_TOP]]
        )
        for axis, scores in zip(result.table("axes"), result.array("scores").mean(0), strict=True)
        if axis["kind"] == "category"
    }
