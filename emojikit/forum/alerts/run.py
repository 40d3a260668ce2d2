"""One run: bring the state up to the latest export, and queue the alerts that are new."""

import logging
from collections.abc import Iterator, Mapping, Sequence

from emojikit.classify.needs_help.labels import LABEL, OTHER_LABEL
from emojikit.forum.affects import Affect, check_known
from emojikit.forum.alerts.gathering import passage_alerts, where
from emojikit.forum.alerts.memory import as_seen, missing_from, recognise
from emojikit.forum.alerts.records import Alert, PostAlert
from emojikit.forum.alerts.schema_drift import check_predictions, check_schema
from emojikit.forum.alerts.scoring import Rules, choose_affect, score
from emojikit.forum.alerts.state import State
from emojikit.forum.answers import answered, could_answer, solved
from emojikit.forum.loading import Forum, withdrawn_among
from emojikit.forum.masking import Masker
from emojikit.forum.needs import LIKELY, POSSIBLE, assess
from emojikit.forum.quality import describe_quality
from emojikit.forum.quotes import masked_text
from emojikit.forum.threads import link_replies
from emojikit.text.hashtags import FORUM_TAGS

_INSTEAD_OF_SILENCE = 3  # posts


class AlertRun:
    def __init__(self, forum: Forum, state: State, rules: Rules) -> None:
        self._forum, self._state, self._rules = forum, state, rules
        self._masker = Masker(forum.names, [post.text for post in forum.posts])
        self._seen = {post: as_seen(post, state) for post in forum.posts}  # before any is placed
        self._latest = recognise(self._seen, state)
        # In a folder of all the term's exports, the old files would hide a change in the last.
        self.new = {key: post for key, post in self._latest.items() if key not in state.posts}
        check_schema(forum, [*self.new.values()], state)
        self._affect = self._read_for_affect()
        self._scores = {
            key: score(post, self._affect, forum.cards, rules) for key, post in self._latest.items()
        }

    def update_state(self) -> None:
        state = self._state
        missing = missing_from(self._latest, state.posts)
        self._remember()
        withdrawn = {
            *withdrawn_among(((p.id, p) for p in state.posts.values()), self._forum.withdrawn)
        }
        gone = {key for key, seen in state.posts.items() if seen in withdrawn or missing.get(key)}
        for key in gone:  # it is still known, so that it raises nothing more if it comes back
            state.posts[key].tags, state.posts[key].guesses = [], None
        # Placing fills in what is missing from what is known now, which may yet change.
        self._placed = {key: seen.as_post() for key, seen in state.posts.items()}
        for key, post in self._latest.items():
            self._placed[key].url = post.url  # the state keeps none
        seen_as = {post: state.posts[key] for key, post in self._placed.items()}
        threads = link_replies([*seen_as])
        by_staff = answered(threads, lambda post: post.is_staff)
        self._replied = answered(
            threads, lambda post: seen_as[post].could_answer, knows_staff=False
        )
        self._closed = gone | {
            key for key, post in self._placed.items() if post in by_staff or seen_as[post].is_solved
        }

        before = {alert["key"] for alert in state.unsent}
        state.unsent = [*self._revised(state.unsent, missing)]
        state.last_sent = [*self._revised(state.last_sent, missing)]
        # An alert that was dropped unsent may come after all, if its post does.
        dropped = before - {alert["key"] for alert in state.unsent}
        state.raised = [key for key in state.raised if key not in dropped]
        counted = {post: seen for post, seen in seen_as.items() if seen not in withdrawn}
        passages = passage_alerts(counted, state, self._affect, self._rules)
        if passages and not state.fields_seen.get("author"):
            logging.getLogger(__name__).warning(
                "no post has an author, so --min-students counts posts. Name the column with "
                "--field author=COLUMN."
            )
        new: list[Alert] = [*map(self._alert, self._worth_an_alert()), *passages]
        state.raised += [alert["key"] for alert in new]
        state.unsent += new

    def _read_for_affect(self) -> Affect:
        forum, state, rules = self._forum, self._state, self._rules
        uses_model = rules.evidence != "tags"
        watches_help = Affect.chosen(rules.affect, [], {}).covers(LABEL)
        if uses_model:
            check_predictions(forum, state)
        if uses_model and not (watches_help or forum.cards):
            tags = {tag for post in forum.posts for tag in (*post.tags, *post.labels)}
            check_known(rules.affect, [*sorted(tags), *FORUM_TAGS], {})
        for post in forum.posts if rules.evidence == "model" else ():
            post.labels = [label for label in post.labels if label in (LABEL, OTHER_LABEL)]
        # One night's few posts cannot show whether the course has the habit of tagging.
        assess(forum, use_builtin=uses_model and watches_help, heed_tags=False)
        affect = choose_affect(forum.cards if uses_model else {}, state, rules.affect)
        texts = [post.text for post in forum.posts]
        for name, card in forum.cards.items() if uses_model else ():
            state.quality[name] = describe_quality(card, affect, texts)
        return affect

    def _remember(self) -> None:
        state, posts = self._state, self._latest
        is_solved = {post for thread in link_replies([*posts.values()]) for post in solved(thread)}
        for key, post in posts.items():
            now, earlier, found = self._seen[post], state.posts.get(key), self._scores[key]
            now.tags, now.guesses = found.tags, found.guesses
            now.could_answer, now.is_solved = could_answer(post), post in is_solved
            if earlier:  # a post that became anonymous is still the same student's
                now.author = now.author or earlier.author
                now.in_alerted_passage = earlier.in_alerted_passage
            state.posts[key] = now

    def _revised(self, alerts: Sequence[Alert], missing: Mapping[str, bool]) -> Iterator[Alert]:
        """What is yet to be mailed follows the latest export."""
        for alert in alerts:
            if alert["kind"] == "passage":
                yield alert
            elif (key := alert["key"]) in self._closed:
                continue
            elif key not in self._latest:
                alert["has_reply"] = self._placed[key] in self._replied
                if key in missing:
                    alert["text"] = alert["title"] = None
                yield alert
            elif self._is_sure(key) or self._chance(key) >= POSSIBLE:
                yield self._alert(key)

    def _worth_an_alert(self) -> list[str]:
        """Those that reach the threshold; and less likely ones, where there is room or silence."""
        rules, settled = self._rules, {*self._state.raised} | self._closed
        keys = [key for key in self._latest if key not in settled]
        chosen = [key for key in keys if self._is_sure(key)]
        if rules.threshold is not None:
            return chosen
        others = sorted((key for key in keys if not self._is_sure(key)), key=self._chance)[::-1]
        queued = sum(alert["kind"] == "post" for alert in self._state.unsent)
        if rules.top is None:
            likely = [key for key in others if key in self.new and self._chance(key) >= LIKELY]
            return chosen if chosen or queued else likely[:_INSTEAD_OF_SILENCE]
        chosen += [key for key in others if self._chance(key) >= LIKELY]
        spare = [k for k in others if k in self.new and POSSIBLE <= self._chance(k) < LIKELY]
        return chosen + spare[: max(0, rules.top - len(chosen) - queued)]

    def _is_sure(self, key: str) -> bool:
        found = self._scores[key]
        return bool(found.tags or found.guesses or found.verdict)

    def _chance(self, key: str) -> float:
        found = self._scores[key]
        return 0 if found.verdict is False else found.probability or 0

    def _alert(self, key: str) -> PostAlert:
        post, found = self._latest[key], self._scores[key]
        labels = found.guesses or found.tags or self._affect.among(post.probabilities) or [LABEL]
        # What a student wrote for the staff alone should not travel by mail.
        is_public = not post.staff_only
        return {
            "kind": "post",
            "key": key,
            "affect": "+".join(labels),
            "id": post.id,
            "url": post.url,
            "tagged": bool(found.tags),
            "labelled": bool(found.verdict),
            "predicted": found.probability is not None
            and found.verdict is None
            and bool(found.guesses or not found.tags),
            "probability": found.probability,
            "threshold": found.threshold,
            "model": None if found.probability is None else post.model,
            "created_at": post.created_at,
            **where(self._placed[key]),
            "has_reply": self._placed[key] in self._replied,
            "title": masked_text(post.title, self._masker) if post.title and is_public else None,
            "text": masked_text(post.text, self._masker) if is_public else None,
        }
