"""A result as Jupyter shows it."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from emojikit.commands.summary import Drawing, Part, Summary, Table

if TYPE_CHECKING:
    from emojikit.reports.charts.canvas import Chart


def as_html(summary: Summary, chart: "Chart | None", tables: Sequence[str]) -> str:
    pieces = [f"<p><strong>{escape(summary.finding)}</strong></p>"]
    if chart:
        from emojikit.reports.charts.canvas import WIDE, as_svg

        drawn = as_svg(chart, WIDE, summary.finding, summary.finding)
        pieces.append(f'<div style="background:#fff;width:fit-content;padding:8px">{drawn}</div>')
    pieces += [_part(part) for part in summary.parts if part]
    if tables:
        names = ", ".join(f"<code>.{escape(name)}</code>" for name in tables)
        pieces.append(f"<p>Tables: {names}</p>")
    # The classes keep MathJax from reading the text between two $ as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(pieces)}</div>'


def _part(part: Part) -> str:
    if isinstance(part, Table):
        return _table(part)
    if isinstance(part, Drawing):
        lines = "\n".join(part.lines)
        return f"<p>{escape(part.title)}</p><pre>{escape(lines)}</pre>"
    return f"<p>{escape(part)}</p>"


def _table(table: Table) -> str:
    sides = ["right" if numeric else "left" for numeric in table.numeric_columns()]

    def row(tag: str, cells: Sequence[str]) -> str:
        return "".join(
            f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )

    body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in table.cells())
    return (
        f"<table><caption>{escape(table.title)}</caption>"
        f"<thead><tr>{row('th', table.columns)}</tr></thead><tbody>{body}</tbody></table>"
    )
