"""The manual's commands run, its links lead somewhere, and its generated page is current."""

import csv
import os
import re
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from emojikit.pipeline.demo.countries import country_posts
from emojikit.pipeline.demo.forum import forum_posts, reading_html
from emojikit.runtime.files import json_lines, open_output

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """The files that the docs speak of, made from the demo's sample."""
    folder = tmp_path_factory.mktemp("docs")
    us, britain = list(country_posts("US", 0)), list(country_posts("GB", 0))
    forum = list(forum_posts(0, count=1500, first_day=datetime(2024, 9, 2), days=70, tagged=0.8))
    files = {
        "dumps/us.jsonl.zst": us,
        "dumps/gb.jsonl.zst": [post | {"created_at": "2019-06-01"} for post in britain],
        "dumps/jp.jsonl.zst": country_posts("JP", 0),
        "weibo/cn.jsonl": country_posts("CN", 0),
        "reddit.jsonl": [
            p | {"subreddit": s}
            for s, posts in (("teens", us), ("history", britain))
            for p in posts
        ],
        "forum.jsonl": forum,
        "new.jsonl": forum_posts(1, count=200, first_day=datetime(2024, 11, 11), days=1, tagged=0),
    }
    for name, posts in files.items():
        with open_output(folder / name) as file:
            file.write(json_lines(posts))
    (folder / "membranes.html").write_text(reading_html(), "utf-8")
    with (folder / "coded.csv").open("w", newline="") as file:
        rows = (
            [p["text"].partition("#")[0], "lost" if "#lost" in p["text"] else "fine"]
            for p in forum[:300]
        )
        csv.writer(file).writerows([["Message", "Code"], *rows])
    return folder


def run(script, folder, **environment):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=folder,
        env=os.environ | {"PATH": path} | environment,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, f"{script}\n{result.stderr}"
    return result.stdout


def test_the_readmes_pipelines_run(inputs):
    run("\n".join(blocks("README.md", "sh")), inputs)
    assert "🐐" in (inputs / "us-gb.html").read_text("utf-8")
    assert "#lost" in (inputs / "course.html").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("jq"), reason="needs jq")
def test_the_recipes_run_and_print_what_they_promise(inputs):
    printed = dict(
        enumerate((run(script, inputs) for script in blocks("docs/recipes.md", "sh")), 1)
    )

    assert len(printed) == 12
    assert '"emoji":"💀"' in printed[2]
    assert '{"emoji":"☕","status":"tested","differs":false,"used_more_by":"2019"}' in printed[3]
    assert '"axis":"Rage"' in printed[5]
    assert '"share_high":0.' in printed[6]
    assert '"gap":' in printed[6]
    assert len((inputs / "next.csv").read_text("utf-8").splitlines()) > 100
    assert "worth answering" in printed[12]


def test_the_slurm_arrays_tasks_give_shards_and_funnels(inputs):
    for task in "0", "2":
        run(f"bash {ROOT / 'docs/examples/array.sbatch'}", inputs, SLURM_ARRAY_TASK_ID=task)
    assert sorted(path.name for path in (inputs / "funnels").iterdir()) == [
        "gb.jsonl.zst.json",
        "us.jsonl.zst.json",
    ]
    assert len(list((inputs / "tokens").iterdir())) == 2


def test_the_crontabs_digest_comes_once(inputs, tmp_path):
    command = (ROOT / "docs/examples/crontab").read_text().splitlines()[-1].split(maxsplit=5)[5]
    (tmp_path / "course/exports").mkdir(parents=True)
    shutil.copy(inputs / "new.jsonl", tmp_path / "course/exports")
    run(
        f"emojikit train-classifier {inputs}/forum.jsonl --labels-from hashtags -o course/affect",
        tmp_path,
    )

    first, second = (run(command, tmp_path, HOME=str(tmp_path), LANG="C") for _ in range(2))

    assert "#lost" in first
    assert not set(re.findall(r"1111-\d+", first)) & set(re.findall(r"1111-\d+", second))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_command_reference_is_current():
    printed = subprocess.run(
        [sys.executable, ROOT / "docs/make_reference.py"], capture_output=True, check=True
    )
    assert printed.stdout == (ROOT / "docs/commands.md").read_bytes(), "run make generated"
