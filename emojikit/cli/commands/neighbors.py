from itertools import zip_longest
from typing import Any

from emojikit.cli.display import Display
from emojikit.commands.neighbors import NeighborsOptions
from emojikit.commands.summary import Table


def show(result: dict[str, Any], options: NeighborsOptions, display: Display) -> None:
    corpora = result["corpora"]
    names = [corpus["corpus"] for corpus in corpora]
    tables = [
        Table(f"Nearest {kind}", names, _side_by_side([corpus[kind] for corpus in corpora]))
        for kind in ("words", "emoji")
    ]
    examples = [
        Table(f"Posts from {corpus['corpus']}", ["text"], [[text] for text in corpus["examples"]])
        for corpus in corpora
        if corpus.get("examples")
    ]
    headline = " ".join(filter(None, [result["query"], result["name"]]))
    display.answer(result, headline, "; ".join(map(_use, corpora)), *tables, *examples)


def _side_by_side(lists: list[list[dict[str, Any]]]) -> list[tuple[str, ...]]:
    columns = [[f"{n['similarity']:.2f}  {n['token']}" for n in near] for near in lists]
    return list(zip_longest(*columns, fillvalue=""))


def _use(corpus: dict[str, Any]) -> str:
    if not corpus["found"]:
        return f"too rare in {corpus['corpus']}"
    uses = "a vector" if corpus["count"] is None else f"{corpus['count']:,} uses"
    return f"{uses} in {corpus['corpus']}"
