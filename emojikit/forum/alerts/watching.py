"""Hand over the alerts that are due.

Alerts are saved before they are written out, and struck off only afterwards. So a failure in
between can repeat an alert, but cannot lose one.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from emojikit.forum.alerts.records import Alert, PostAlert
from emojikit.forum.alerts.run import AlertRun
from emojikit.forum.alerts.scoring import Rules, check_same_affect
from emojikit.forum.alerts.state import locked
from emojikit.forum.loading import Forum


@dataclass(frozen=True)
class Batch:
    alerts: list[Alert]  # posts, the most worth answering first; then passages
    new_posts: int
    waiting: int  # held back by `top`
    quality: Mapping[str, str]  # of the models behind these alerts, in words


def raise_alerts(
    forum: Forum, path: Path, rules: Rules, send: Callable[[Batch], None], *, resend: bool = False
) -> Batch:
    with locked(path) as state:
        check_same_affect(state, rules.affect, str(path))
        run = AlertRun(forum, state, rules)
        run.update_state()
        state.save(path)

        flagged = sorted((a for a in state.unsent if a["kind"] == "post"), key=_urgency)
        waiting = [] if rules.top is None else flagged[rules.top :]
        due: list[Alert] = [*flagged[: rules.top]]
        due += [alert for alert in state.unsent if alert["kind"] == "passage"]
        alerts = [*due, *state.last_sent] if resend else due
        models = dict.fromkeys(alert["model"] for alert in alerts if alert["model"])
        quality = {model: state.quality.get(model, "") for model in models}
        batch = Batch(alerts, len(run.new), len(waiting), quality)
        send(batch)
        if due:
            state.unsent, state.last_sent = [*waiting], due
            state.save(path)
    return batch


def _urgency(alert: PostAlert) -> tuple[bool, bool, float, str]:
    """A person's word comes before a guess, and of equals the one who has waited longest."""
    is_guess = not (alert["tagged"] or alert["labelled"])
    return is_guess, alert["has_reply"], -(alert["probability"] or 0), alert["created_at"] or ""
