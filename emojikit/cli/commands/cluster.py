from emojikit.classify.label_clustering.dendrogram import draw_dendrogram
from emojikit.classify.label_clustering.proposal import Proposal
from emojikit.cli.commands.evaluate import controls_table
from emojikit.cli.display import Display
from emojikit.commands.cluster import ClusterOptions
from emojikit.commands.summary import Drawing, Table
from emojikit.runtime.paths import STANDARD_STREAM


def show(proposal: Proposal, options: ClusterOptions, display: Display) -> None:
    if options.output is None:
        proposal.write(STANDARD_STREAM)
    grouping = proposal.grouping
    rows = [
        [" ".join(group), f"{grouping.stability[name]:.0%}"]
        for name, group in proposal.groups.items()
    ]
    posts = {"predictions": "predicted", "cross-validation": "cross-validated"}.get(
        proposal.chosen_on, proposal.chosen_on
    )
    display.summary(
        f"{len(grouping.labels)} labels make {len(rows)} groups, "
        f"on {proposal.posts:,} {posts} posts."
        + (f" Wrote {options.output}." if options.output else ""),
        _what_to_beat(proposal),
        Drawing(f"Average linkage, by {options.distance} distance", draw_dendrogram(grouping)),
        Table("Groups", ["labels", "same in resamples"], rows),
        *(controls_table(f"Scores: {split}", found) for split, found in proposal.controls.items()),
    )


def _what_to_beat(proposal: Proposal) -> str:
    if not proposal.controls:
        return "These posts have no `labels`, so what merging would score is unknown."
    split, found = list(proposal.controls.items())[-1]
    unseen = split == "test" and proposal.chosen_on == "validation"
    return (
        f"Merging alone takes macro-F1 from {found['unmerged']['macro_f1']:.3f} to "
        f"{found['merged']['macro_f1']:.3f} on "
        f"{'the test posts' if unseen else 'the posts that chose the groups'}: a retrained model "
        f"gains only what it scores above that. These groups beat "
        f"{found['random']['macro_f1']['percentile']:.0f}% of random ones of the same sizes."
    )
