import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import emojikit
from emojikit.pipeline.planning import plan_study

STUDY = """
steps:
  - for_each:
      norway: {country: NO}
    steps:
      - filter: {posts: raw/, country: $country, funnel: $name.json, output: kept/}
  - tokenize: {posts: kept/, lang: en, output: tokens/}
  - train-w2v: {posts: tokens/, runs: 1, dim: 010, sample: 2e-5, min_count: 1,
                ladder: no, output: w2v}
  - stats: {posts: tokens/, tags: ['#lost'], output: stats.json}
"""


def add_day(study, day, text="good morning to all of you 🌞"):
    posts = [
        {"text": f"{text} {day}", "country": c, "author": f"{c}{day}"} for c in ("NO", "NO", "SE")
    ]
    (study.parent / f"raw/day{day}.jsonl").write_text("".join(json.dumps(p) + "\n" for p in posts))


@pytest.fixture
def study(tmp_path):
    path = tmp_path / "my study" / "study.yaml"
    (path.parent / "raw").mkdir(parents=True)
    path.write_text(STUDY)
    for day in 1, 2:
        add_day(path, day)
    return path


def made(study, **options):
    verdicts = emojikit.run(study, workers=1, **options)
    return [job.outputs[-1].name for job, stale_because in verdicts if stale_because]


def test_yamls_traps_give_the_meant_values(study):
    made(study)
    options = json.loads((study.parent / "w2v/manifest.json").read_bytes())["options"]
    funnel = json.loads((study.parent / "norway.json").read_bytes())

    assert (options["dim"], options["sample"], options["ladder"]) == (10, 2e-5, False)
    assert (funnel["read"], funnel["kept"], funnel["authors"]) == (6, 4, 2)


def test_only_what_a_change_touches_is_done_again(study):
    assert len(made(study)) == 7
    add_day(study, 1)  # the same bytes again
    assert made(study) == []

    add_day(study, 3)
    foreseen = made(study, dry_run=True)
    assert (
        foreseen
        == made(study)
        == ["day3.jsonl.zst", "norway.json", "day3.jsonl.zst", "w2v", "stats.json"]
    )

    study.write_text(STUDY.replace("runs: 1", "runs: 2"))
    assert made(study) == ["w2v"]

    (study.parent / "tokens/day2.jsonl.zst").write_bytes(b"damaged")
    assert made(study) == ["day2.jsonl.zst"]


def test_a_moved_study_is_still_up_to_date(study):
    made(study)
    assert made(study.parent.rename(study.parent.with_name("moved")) / study.name) == []


def test_the_shards_of_a_removed_file_go_with_it(study):
    made(study)
    (study.parent / "raw/day1.jsonl").unlink()
    made(study)

    assert [path.name for path in (study.parent / "tokens").glob("[!.]*")] == ["day2.jsonl.zst"]
    assert json.loads((study.parent / "stats.json").read_bytes())["posts"] == 2


SHARDS = "steps: [filter: {posts: raw/, output: f/}, stats: {posts: f/, output: stats.json}]"


def posts_counted(study):
    made(study)
    return json.loads((study.parent / "stats.json").read_bytes())["posts"]


def test_the_shard_of_a_file_that_broke_and_was_then_removed_goes_too(study):
    study.write_text(SHARDS)
    assert posts_counted(study) == 6
    (study.parent / "raw/day2.jsonl").write_text('{"text": "fine"}\n{broken\n')
    with pytest.raises(emojikit.EmojikitError, match="day2"):
        made(study)
    (study.parent / "raw/day2.jsonl").unlink()

    assert posts_counted(study) == 3


def test_old_shards_go_when_a_renamed_study_makes_others(study):
    study.write_text(SHARDS)
    made(study)
    shutil.rmtree(study.with_name(".study.yaml.done"))
    renamed = study.rename(study.with_name("renamed.yaml"))
    renamed.write_text(SHARDS.replace("output: f/", "dedupe: true, output: f/"))

    assert posts_counted(renamed) == 2


def test_a_file_of_the_users_among_the_shards_is_named_and_kept(study):
    study.write_text(SHARDS)
    made(study)
    mine = Path(shutil.copy(study.parent / "f/day1.jsonl.zst", study.parent / "f/mine.jsonl.zst"))

    with pytest.raises(emojikit.EmojikitError, match=r"mine\.jsonl\.zst lies among"):
        made(study)
    assert mine.exists()


@pytest.mark.parametrize("content", [b"", b"{}", b"[1]", b'{\n  "kind": "embe'])
@pytest.mark.parametrize("damaged", ["w2v/manifest.json", ".study.yaml.done/*.json"])
def test_a_damaged_manifest_or_record_is_made_again(study, damaged, content):
    made(study)
    (study.parent / "w2v/notes.txt").write_text("mine")
    for path in study.parent.glob(damaged):
        path.write_bytes(content)

    assert "w2v" in made(study)
    assert made(study) == []
    assert (study.parent / "w2v/notes.txt").read_text() == "mine"


def test_duplicates_are_found_across_files(study):
    study.write_text(STUDY.replace("output: kept/", "dedupe: yes, output: kept/"))
    (study.parent / "raw/day9.jsonl").write_bytes((study.parent / "raw/day1.jsonl").read_bytes())
    made(study)
    assert json.loads((study.parent / "norway.json").read_bytes())["dropped"]["duplicate"] == 4


def test_a_new_key_makes_new_pseudonyms(study, monkeypatch):
    study.write_text("steps: [filter: {posts: raw, pseudonymize: true, output: kept.jsonl}]")
    for key, outputs in (
        ("first key", ["kept.jsonl"]),
        ("first key", []),
        ("second key", ["kept.jsonl"]),
    ):
        monkeypatch.setenv("EMOJIKIT_KEY", key)
        assert made(study) == outputs


def test_the_dry_runs_commands_give_the_same_results(study, cli, tmp_path):
    script = cli("run", study, "--dry-run").stdout
    assert script.count("# stale: not run yet") == 7
    assert not (study.parent / "kept").exists()

    subprocess.run(
        ["bash", "-ec", f'emojikit() {{ {sys.executable} -m emojikit -q "$@"; }}\n{script}'],
        check=True,
    )
    by_hand = [(study.parent / name).read_bytes() for name in ("w2v/vectors.npy", "stats.json")]
    made(study)

    assert [
        (study.parent / name).read_bytes() for name in ("w2v/vectors.npy", "stats.json")
    ] == by_hand


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "runs: 1",
            "rnus: 1",
            r"(?s)step 3 \(train-w2v\): unknown option 'rnus'.*Did you mean runs",
        ),
        ("- tokenize", "- tokenise", "Did you mean tokenize"),
        ("\nsteps:", "\nstep:", "Did you mean steps"),
        ("runs: 1", "runs: many", r"step 3 .*--runs takes a whole number"),
        ("runs: 1", "runs: 1, runs: 2", r"study\.yaml:8: 'runs' is given twice"),
        ("$country", "$contry", "Did you mean country"),
        ("posts: raw/", "posts: row/", "row/ does not exist"),
        (", output: w2v", "", "needs output"),
        ("output: tokens/", "output: raw/", "among the inputs|earlier step"),
        (
            "{posts: tokens/, tags: ['#lost'], output: stats.json}",
            "\n      posts: tokens/\n      tags:\n        - #lost\n      output: s.json",
            "write '#lost'",
        ),
    ],
)
def test_a_mistake_stops_the_study_before_any_work(study, old, new, message):
    study.write_text(STUDY.replace(old, new))
    with pytest.raises(emojikit.EmojikitError, match=message):
        emojikit.run(study)
    assert sorted(path.name for path in study.parent.iterdir()) == ["raw", "study.yaml"]


WORDS = "steps for_each filter compare posts output group fields lang by dedupe out/ $name $ * -"
yaml_values = st.recursive(
    st.sampled_from(["", *WORDS.split()]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(WORDS.split()), inner, max_size=3)
    ),
    max_leaves=8,
)


@given(
    st.sampled_from(["filter", "stats", "compare", "for_each"]),
    st.dictionaries(st.sampled_from(WORDS.split()), yaml_values, max_size=2),
)
def test_any_study_file_is_planned_or_refused(tmp_path_factory, command, options):
    path = tmp_path_factory.getbasetemp() / "fuzzed.yaml"
    step = {command: {"posts": path.name, "output": "out"} | options}
    path.write_text(json.dumps({"steps": [step]}))
    try:
        outcome = [str(job) for stage in plan_study(path) for job in stage.jobs]
    except emojikit.EmojikitError as error:
        outcome = [error.message]
    assert all(line.startswith(("emojikit ", str(path))) for line in outcome)


@pytest.mark.parametrize("name", ["cultures-paper.yaml", "forums-paper.yaml"])
def test_the_papers_study_files_ask_for_the_presets(tmp_path, name):
    (tmp_path / name).write_bytes((Path(__file__).parents[2] / "docs/examples" / name).read_bytes())
    posts = "twitter/1.jsonl", "weibo/1.csv", "forum/1.json", "past-posts/1.json", "textbook.txt"
    for made_up in *posts, "LIWC-en.dic", "LIWC-zh.dic", "LIWC-ja.dic":
        (tmp_path / made_up).parent.mkdir(exist_ok=True)
        (tmp_path / made_up).touch()

    jobs = [
        job
        for stage in plan_study(tmp_path / name)
        for job in stage.jobs
        if hasattr(job, "options")
    ]

    with_presets = [job.options() for job in jobs if hasattr(job.options(), "preset")]
    assert len(with_presets) >= 5
    assert {options.preset for options in with_presets} == {"paper"}
