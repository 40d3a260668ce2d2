"""`compare`: from projections to a folder of tables, from which all figures can be drawn."""

from dataclasses import fields

from emojikit.commands.compare import CompareOptions
from emojikit.corpus.funnel import Funnel, totals_by_filter
from emojikit.cultures.agreement import comparing
from emojikit.cultures.agreement.settings import AgreementSettings
from emojikit.runtime.artifacts import Artifact, draft_artifact
from emojikit.runtime.files import describe_file
from emojikit.runtime.paths import or_temporary


def compare_projections(options: CompareOptions) -> Artifact:
    projections = [Artifact.open(path, "projection") for path in options.projections]
    names = [field.name for field in fields(AgreementSettings) if field.name != "as_published"]
    given = {name: getattr(options, name) for name in names}
    settings = AgreementSettings(**given, as_published=options.preset == "paper")
    output = or_temporary(options.output, "comparison")
    with draft_artifact(output, "comparison", options.recorded()) as draft:
        funnels = {path: Funnel.load(path) for path in options.funnel}
        draft.save_table("funnel", Funnel.combine(funnels.values()).table())
        draft.save_table("filters", totals_by_filter(funnels, [p.name for p in projections]))
        found = comparing.compare_projections(projections, settings, draft)
        draft.save_table("corpora", found.corpora)
        draft.save_table(
            "emoji", ({**r, "p": None, "q": None, "differs": None} for r in found.emoji)
        )
        reason = {
            "message": "Single emoji are tested on the posts. Give them with --posts.",
            "needs": [],
        }
        untested = {
            "tested": 0,
            "differing": None,
            "most_different": [],
            "untested_because": reason,
        }
        pairs = [{**pair, **untested} for pair in found.summary["pairs"]]
        summary = {**found.summary, "corpora": found.corpora, "pairs": pairs, "null_hypothesis": ""}
        draft.save_json("summary", summary)
        return draft.publish(
            inputs=[describe_file(path) for path in options.funnel],
            made_from=projections,
            libraries=["scipy"],
            filters=[funnel.options for funnel in funnels.values()],
        )
