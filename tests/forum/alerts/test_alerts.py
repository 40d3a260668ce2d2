import json
import os
import subprocess
import sys

import pytest

import emojikit
from emojikit.forum.alerts.state import locked
from tests.reports.course import post, reply


def lost(paragraph=1, p=0.9, **fields):
    return post("no idea", paragraph, guess="#lost", p=p, **fields)


def calm(paragraph=1, text="I see", **fields):
    return post(text, paragraph, guess="#i-think", **fields)


def ids(alerts_or_posts):
    return [each["id"] for each in alerts_or_posts]


def as_jsonl(posts):
    return "".join(json.dumps(each) + "\n" for each in posts)


def test_the_surest_posts_come_first_and_each_comes_once(night):
    sure, surer, unsure, said = lost(1), lost(2, 0.97), lost(3, 0.6), calm(4, "help #lost")
    first = night([sure, surer, unsure, said, calm()])
    assert ids(first) == ids([said, surer, sure])
    assert (first[1]["probability"], first[1]["model"]) == (0.97, "linear@1234abcd")
    assert [(a["tagged"], a["predicted"]) for a in first[:2]] == [(True, False), (False, True)]
    assert ids(night([sure, surer, unsure, said, new := lost(5), new])) == ids([new])


def test_the_models_threshold_holds_unless_one_is_given(night):
    own = {"alert_thresholds": {"#lost": 0.55}}
    posts = [
        lost(1, 0.6, **own),
        lost(2, 0.52, **own),
        lost(3, 0.85, alert_thresholds={"#lost": 0.9}, model="linear@00000000"),
    ]
    assert ids(night(posts)) == ids(posts[:1])
    assert ids(night(posts, threshold=0.5)) == ids([posts[2], posts[1]])


def test_counts_build_up_across_nights_and_a_passage_comes_once(night):
    first = lost()
    assert night([first, calm()], "passage") == []
    assert night([first, lost(author=first["author"]), lost()], "passage") == []
    [alert] = night([reply(first, guess="#lost")], "passage")
    assert (alert["passage"], alert["raised_by"]) == ("Paragraph 1", ["predicted"])
    counts = alert["predicted"]
    assert (counts["posts"], counts["of_posts"], counts["students"]) == (4, 5, 3)
    assert night([lost(), lost()], "passage") == []


def test_a_busy_passage_does_not_gather_on_volume(night):
    busy = [lost(1) for _ in range(10)] + [calm(1) for _ in range(90)]
    small = [lost(2) for _ in range(3)] + [calm(2) for _ in range(5)]
    assert [alert["passage"] for alert in night(busy + small, "passage")] == ["Paragraph 2"]


def test_without_authors_no_students_are_claimed(night, caplog):
    [alert] = night([lost(author=None) for _ in range(3)], "passage")
    assert (alert["predicted"]["posts"], alert["predicted"]["students"]) == (3, None)
    assert "--field author=COLUMN" in caplog.text


def test_tags_and_guesses_do_not_add_up(night):
    assert night([lost(), lost(), calm(1, "#lost"), calm(1, "#lost")], "passage") == []


def test_staff_and_what_staff_answered_raise_nothing(night):
    asked = lost()
    assert night([asked, reply(asked, role="staff", guess="#lost")]) == []


def test_posts_beyond_the_top_wait_unless_they_are_answered(night):
    posts = [lost(n, 0.99 - n / 100) for n in range(1, 5)]
    assert ids(night(posts, top=2)) == ids(posts[:2])
    assert ids(night([reply(posts[2], role="staff", guess="#i-think")], top=2)) == ids(posts[3:])
    assert night([]) == []
    assert ids(night([], resend=True)) == ids(posts[3:])


@pytest.mark.parametrize("digest", [[], ["--digest"]])
def test_a_quiet_night_prints_nothing_at_all(cli, digest):
    for posts in [], [calm()]:
        result = cli("alerts", "--state", "s", *digest, stdin=as_jsonl(posts))
        assert (result.stdout, result.stderr) == ("", "")


@pytest.mark.parametrize("failure", ["full disk", "closed pipe"])
def test_a_failed_write_loses_no_alert(night, state, failure):
    if failure == "closed pipe":
        reading_end, output = os.pipe()
        os.close(reading_end)
    elif os.path.exists("/dev/full"):  # noqa: PTH110
        output = os.open("/dev/full", os.O_WRONLY)
    else:
        pytest.skip("needs /dev/full")
    command = [sys.executable, "-m", "emojikit", "alerts", "--state", state]
    posts = as_jsonl([first := lost()]).encode()
    result = subprocess.run(command, input=posts, stdout=output, stderr=subprocess.PIPE)
    os.close(output)
    assert result.returncode == (1 if failure == "full disk" else 0)
    assert ids(night([second := lost(2, 0.85)])) == ids([first, second])


def test_a_failed_night_changes_nothing(cli, night, state):
    night([calm(2)])
    before, posts = state.read_bytes(), [lost(), {"emojikit_error": "predict: out of memory"}]
    result = cli("alerts", "--state", state, stdin=as_jsonl(posts), exit_code=1)
    assert "an earlier command failed" in result.stderr
    assert state.read_bytes() == before
    assert ids(night(posts[:1])) == ids(posts[:1])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"id": None}, "had `id`"),
        ({"anchor": None}, "had `anchor`"),
        ({"author": None}, "had `author`"),
        ({"created_at": "soon"}, "had `created_at`"),
        ({"text": ""}, "no post has any text"),
        ({"probabilities": None}, "no `probabilities`"),
        ({"probabilities": {"#lost": "high"}}, "no `probabilities`"),
        ({"probabilities": {"sad": 0.5, "glad": 0.5}, "model": "new"}, "stands for confusion"),
    ],
)
def test_an_export_that_changed_shape_is_an_error(night, state, change, message):
    night([calm()])
    before = state.read_bytes()
    with pytest.raises(emojikit.EmojikitError, match=message):
        night([calm(**change) for _ in range(5)])
    assert state.read_bytes() == before


def test_old_files_do_not_hide_a_change_in_tonights(night):
    old = [calm() for _ in range(50)]
    night(old)
    with pytest.raises(emojikit.EmojikitError, match="had `id`"):
        night([*old, *(lost(id=None) for _ in range(5))])


def test_a_lone_anonymous_post_is_no_change_of_shape(night):
    night([calm() for _ in range(50)])
    assert len(night([lost(2, author=None)])) == 1


def test_other_affects_groups_and_forums_without_a_model(tmp_path):
    def affects(posts, **options):
        found = emojikit.alerts(posts, state=tmp_path / posts[0]["id"], **options).alerts
        return [alert["affect"] for alert in found]

    split = {"#lost": 0.45, "#question": 0.45, "#i-think": 0.1}
    assert affects([post(probabilities=split)]) == []
    assert affects([post(probabilities=split)], affect=["lost", "question"]) == ["#lost+#question"]
    assert affects([post(probabilities={"#question+#lost": 0.9, "x": 0.1})]) == ["#question+#lost"]
    assert affects([post(probabilities={"false": 0.1, "true": 0.9})]) == ["true"]
    assert affects([post("eh #Lost"), post("fine")], evidence="tags") == ["#lost"]
    with pytest.raises(emojikit.EmojikitError, match="Did you mean #lost"):
        affects([lost()], affect=["lsot"])


def test_the_state_is_guarded(night, state):
    night([lost(author="ann.lee"), calm(2, "aardvarks")])
    assert not [word for word in ("ann.lee", "aardvarks") if word in state.read_text()]
    assert state.stat().st_mode & 0o077 == 0
    with pytest.raises(emojikit.EmojikitError, match="a state file of its own"):
        night([lost()], affect=["question"])
    with locked(state), pytest.raises(emojikit.EmojikitError, match="another run is using"):
        night([lost()])
    state.write_text(notes := '{"text": "my notes"}')
    with pytest.raises(emojikit.EmojikitError, match="left alone"):
        night([lost()])
    assert state.read_text() == notes


def test_the_digest_is_short_and_safe_for_mail(cli):
    hostile = post(
        "~!run x\n.\n\x1b[1m ask @ann 😖", guess="#lost", p=0.99, url="https://f.example/1"
    )
    private = post("my illness", 2, guess="#lost", p=0.98, staff_only=True)
    posts = [hostile, private, *(lost(3) for _ in range(30))]
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    text = cli("alerts", "--state", "s", "--digest", stdin=as_jsonl(posts), env=plain).stdout
    assert text.startswith("Watching #lost: 32 posts worth answering and 1 passage")
    assert "“~!run x\n     .\n     [1m ask [name] 😖”" in text
    assert "https://f.example/1" in text
    assert all(each["id"] in text for each in posts[1:])
    assert not [word for word in ("illness", "student-") if word in text]
    assert len(text.splitlines()) < 65


def test_an_empty_folder_is_a_quiet_night_but_one_of_other_files_is_not(night, tmp_path):
    (exports := tmp_path / "exports").mkdir()
    (exports / ".keep").touch()
    assert night(exports) == []
    (exports / "forum.pdf").touch()
    with pytest.raises(emojikit.EmojikitError, match="no files of posts"):
        night(exports)


def test_quotes_are_whole_with_only_contacts_and_known_names_masked(state):
    text = (
        "Hi Oluwaseun, why does Nernst's ΔG flip? " + "I reread it all. " * 30 + "Ring 07700 900123"
    )
    posts = [calm(1, f"{text} #lost", title="For Oluwaseun"), calm(author_name="Oluwaseun Ade")]
    result = emojikit.alerts(posts, state=state)
    masked = text.replace("Oluwaseun", "[name]").replace("07700 900123", "[number]")
    assert (result.alerts[0]["text"], result.alerts[0]["title"]) == (
        f"{masked} #lost",
        "For [name]",
    )
    assert masked in " ".join(result.as_digest().split())
    assert "Oluwaseun" not in state.read_text()


def test_posts_without_tags_or_predictions_are_read_by_the_built_in_model(state):
    stuck = post("I am completely stuck on problem 4 and cannot submit. Can anyone help me?")
    posts = [stuck, post("Nice chapter, I enjoyed it. #important", 2), post("Thanks, all clear", 3)]
    result = emojikit.alerts(posts, state=state)
    assert ids(result.alerts) == ids([stuck])
    mail = " ".join(result.as_digest().split())
    assert "% likely, by the model" in mail
    assert "built-in model" in mail
    assert "better than looking for question marks" in mail
    assert [*result.posts["id"]] == ids([stuck])


def test_a_night_of_one_tagged_post_is_still_read_by_the_model(night):
    assert len(night([post("I am stuck and cannot submit. Can anyone help? #important")])) == 1


def test_top_gives_the_likeliest_where_no_post_reaches_the_threshold(night):
    strict = {"alert_thresholds": {"#lost": 1.0}}
    posts = [lost(n, p, **strict) for n, p in enumerate([0.3, 0.7, 0.1, 0.6, 0.4, 0.55])]
    assert [alert["probability"] for alert in night(posts, top=2)] == [0.7, 0.6]
    assert [alert["probability"] for alert in night(posts, top=2)] == [0.55]
    later = [lost(7, 0.4, **strict), lost(8, 0.1, **strict)]
    assert [alert["probability"] for alert in night(later, top=10)] == [0.4]
    assert night([calm(9)], top=10) == []


def test_a_strict_threshold_does_not_keep_a_night_silent(night):
    posts = [lost(1, 0.7, alert_thresholds={"#lost": 1.0}), lost(2, 0.3)]
    assert [ids(night(posts)), ids(night(posts))] == [ids(posts[:1]), []]


def test_posts_that_nobody_has_replied_to_come_first(night):
    helped, alone = lost(1, 0.95), lost(2, 0.85)
    found = night([helped, alone, reply(helped, "see page 4", guess="#i-think")])
    assert [(a["id"], a["has_reply"]) for a in found] == [
        (alone["id"], False),
        (helped["id"], True),
    ]


def test_a_persons_label_overrules_the_model(night, write_posts):
    wrong, missed = lost(1, 0.99), calm(2)
    labels = write_posts([wrong | {"labels": ["ok"]}, missed | {"labels": ["needs-help"]}])
    [alert] = night([wrong, missed], labels=labels)
    assert (alert["id"], alert["labelled"], alert["predicted"]) == (missed["id"], True, False)


@pytest.mark.parametrize(("evidence", "alerts"), [("both", 0), ("model", 1)])
def test_so_does_a_code_that_the_model_knows_unless_only_it_is_asked(night, evidence, alerts):
    coded = post(labels=["false"], probabilities={"true": 0.95, "false": 0.05})
    assert len(night([coded], evidence=evidence)) == alerts


def test_named_staff_answer_and_raise_nothing(night, tmp_path):
    (staff := tmp_path / "staff.txt").write_text("Okafor, Helen\n")
    asked, other = lost(), lost(2)
    posts = [asked, other, reply(asked, author_name="Helen Okafor", guess="#lost")]
    [alert] = night(posts, staff=staff, forum_url="https://f.example/p/{id}")
    assert alert["url"] == f"https://f.example/p/{other['id']}"


def test_the_digest_says_when_a_model_is_no_better_than_question_marks(state):
    quality = {"share": 0.2, "average_precision": 0.31, "question_mark_average_precision": 0.3}
    quality |= {"beats_question_marks": False, "precision": 0.4, "recall": 0.1}
    card = {"name": "linear@1234abcd", "groups": {"#lost": ["#lost"]}, "multi_label": False}
    card |= {"alert_thresholds": {}, "quality": {"#lost": quality}, "measured_on": "400 posts"}
    posts = [lost(model_card=card)]
    mail = " ".join(emojikit.alerts(posts, state=state).as_digest().split())
    for words in mail, emojikit.report(posts).html:
        assert "no better than looking for question marks" in words


@pytest.mark.parametrize("digest", [True, False])
def test_the_terminal_says_once_how_good_the_model_is(tmp_path, digest):
    posts = [{"id": "1", "text": "Can someone explain osmosis? I am lost."}]

    night = emojikit.alerts(posts, state=tmp_path / "s", digest=digest)

    shown = [*night.describe().sentences(), night.as_digest() * digest]
    assert " ".join(shown).count("Model:") == 1


def test_a_passage_in_the_digest_has_a_link(tmp_path):
    posts = [{"id": n, "author": n, "thread": "5", "text": f"{n} #lost"} for n in "abc"]
    address = "https://forum.example/t/{thread}#{id}"

    night = emojikit.alerts(posts, state=tmp_path / "s", forum_url=address, evidence="tags")

    assert "https://forum.example/t/5#a" in night.as_digest().partition("PASSAGES")[2]
