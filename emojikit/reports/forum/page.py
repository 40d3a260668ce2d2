"""The instructor's page. It is drawn from a `Dashboard` alone, and never sees a post."""

from emojikit.forum.dashboard import Dashboard
from emojikit.posts.writers.csv_files import csv_bytes
from emojikit.reports.forum import findings, needs
from emojikit.reports.forum.colours import colours_of
from emojikit.reports.forum.heatmap import heatmap_sections
from emojikit.reports.forum.listing import MOST_RANKED, Listing
from emojikit.reports.forum.names import VIEW_TITLES, Names
from emojikit.reports.forum.pairs import pair_sections
from emojikit.reports.forum.ranking import ranking_section
from emojikit.reports.forum.tables import passage_rows, run_rows
from emojikit.reports.forum.weeks import weeks_sections
from emojikit.reports.page import Figure, Page, Section
from emojikit.runtime.wording import counted, day, listed


def dashboard_page(dashboard: Dashboard, *, with_all_passages: bool = False) -> Page:
    """`with_all_passages` adds a table that is too large for the page, and is only saved."""
    names, colours = Names(dashboard), colours_of(dashboard.views)
    listing = Listing(dashboard, names)
    charts = {
        view.id: [
            *weeks_sections(view, colours),
            *heatmap_sections(view, dashboard, names),
            *pair_sections(view, names.unit),
        ]
        for view in dashboard.views
    }
    sections = [
        needs.topics_section(dashboard, names),
        needs.waiting_section(dashboard),
        *_runs_sections(dashboard),
        *(ranking_section(view, dashboard, names) for view in dashboard.views),
        *(section for own in charts.values() for section in own),
    ]
    tables = {
        f"{view.id}_passages.csv": passage_rows(view, dashboard.place_of)
        for view in (dashboard.views if with_all_passages else ())
    }
    return Page(
        kind="forum",
        title="Course forum",
        headline=findings.headline(dashboard, names),
        standfirst=f"{findings.extent(dashboard)} {findings.basis(dashboard)}",
        sections=sections,
        parts={
            "dashboard": dashboard,
            "names": names,
            "listing": listing,
            "charts": charts,
            "findings": findings,
            "needs": needs,
            "day": day,
            "view_titles": VIEW_TITLES,
            "most_ranked": MOST_RANKED,
            "left_out": listed(f"{n:,} {reason}" for reason, n in dashboard.left_out.items()),
        },
        data=listing.data(colours),
        attachments={name: csv_bytes(rows) for name, rows in tables.items() if rows},
    )


def _runs_sections(dashboard: Dashboard) -> list[Section]:
    finding = f"These posts come from {counted(len(dashboard.runs), 'run')} of the course."
    figure = Figure(finding, "runs", rows=run_rows(dashboard))
    return [Section("runs", "Run by run", [figure])] if dashboard.runs else []
