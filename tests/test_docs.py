"""The manual builds, its commands and notebooks run, and its generated page is current."""

import csv
import os
import re
import shutil
import subprocess
import sys
from datetime import datetime
from itertools import islice
from pathlib import Path

import pytest

import emojikit
from emojikit.pipeline.demo.countries import country_posts
from emojikit.pipeline.demo.discussions import discussion_posts
from emojikit.pipeline.demo.forum import forum_posts, reading_html
from emojikit.runtime.files import json_lines, open_output

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
POSTS_A_COUNTRY = 5000


def blocks(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.M)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """The files that the manual speaks of, made from the demo's sample."""
    folder = tmp_path_factory.mktemp("docs")
    us, britain, japan, china = (
        list(islice(country_posts(country, 0), POSTS_A_COUNTRY))
        for country in ("US", "GB", "JP", "CN")
    )
    forum = list(forum_posts(0, count=1500, first_day=datetime(2024, 9, 2), days=70, tagged=0.8))
    files = {
        "us.jsonl": us,
        "gb.jsonl": britain,
        "dumps/us.jsonl.zst": us,
        "dumps/gb.jsonl.zst": [post | {"created_at": "2019-06-01"} for post in britain],
        "dumps/jp.jsonl.zst": japan,
        "weibo/cn.jsonl": china,
        "reddit.jsonl": [p | {"subreddit": "teens"} for p in us]
        + [p | {"subreddit": "history"} for p in britain],
        "forum.jsonl": forum,
        "new.jsonl": forum_posts(1, count=200, first_day=datetime(2024, 11, 11), days=1, tagged=0),
        "exports/discussions.jsonl": discussion_posts(0),
    }
    for name, posts in files.items():
        with open_output(folder / name) as file:
            file.write(json_lines(posts))
    columns = ["text", "author", "created_at", "country"]
    write_csv(
        folder / "tweets.csv", [columns, *([p.get(c) for c in columns] for p in us + britain)]
    )
    coded = (
        [p["text"].partition("#")[0], "lost" if "#lost" in p["text"] else "fine"]
        for p in forum[:300]
    )
    write_csv(folder / "coded.csv", [["Message", "Code"], *coded])
    chat = (
        f"{13 + n // 60}/03/2024, 09:{n % 60:02} - {('Ana', 'Ben', 'Chi')[n % 3]}: {p['text']}\n"
        for n, p in enumerate(us[:900])
    )
    (folder / "chat.txt").write_text("".join(chat), "utf-8")
    (folder / "membranes.html").write_text(reading_html(), "utf-8")
    (folder / "staff.txt").write_text("staff-1\n")
    return folder


@pytest.fixture
def inputs(sample, tmp_path):
    return Path(shutil.copytree(sample, tmp_path / "inputs"))


def run(script, folder, program=("bash", "-eo", "pipefail", "-c"), **environment):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        [*program, script],
        cwd=folder,
        env=os.environ | {"PATH": path, "MPLBACKEND": "agg"} | environment,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, f"{script}\n{result.stderr}"
    return result.stdout


def run_page(page, folder):
    """What each shell block printed. The Python blocks then run as one script."""
    printed = [run(script, folder) for language, script in blocks(page) if language == "sh"]
    if python := "\n".join(script for language, script in blocks(page) if language == "python"):
        run(python, folder, (sys.executable, "-c"))
    return printed


needs_jq = pytest.mark.skipif(not shutil.which("jq"), reason="needs jq")
RECIPES = ROOT / "docs/recipes.md"


@needs_jq
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p) and p != RECIPES], ids=name_of)
def test_a_pages_examples_run(page, inputs):
    run_page(page, inputs)


@needs_jq
def test_the_recipes_run_and_print_what_they_promise(inputs):
    printed = dict(enumerate(run_page(RECIPES, inputs), 1))

    assert len(printed) == 12
    assert '"emoji":"💀"' in printed[2]
    assert '{"emoji":"☕","status":"tested","differs":false,"used_more_by":"2019"}' in printed[3]
    assert '"axis":"Rage"' in printed[5]
    assert '"effect_low":0.' in printed[6]
    assert len((inputs / "next.csv").read_text("utf-8").splitlines()) > 100
    assert "forum.example.edu" in printed[12]


@pytest.mark.parametrize(
    ("name", "finding"), [("two-countries.ipynb", "🐐"), ("course-forum.ipynb", "Nernst")]
)
def test_a_notebook_runs_and_shows_what_was_planted(name, finding, tmp_path):
    import nbclient
    import nbformat

    notebook = nbformat.read(ROOT / "docs/notebooks" / name, as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [output.get("data", {}).get("text/html", "") for output in outputs]
    assert any(finding in html for html in shown)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


def test_the_slurm_arrays_tasks_give_shards_and_funnels(inputs):
    for task in "0", "2":
        run(f"bash {ROOT / 'docs/examples/array.sbatch'}", inputs, SLURM_ARRAY_TASK_ID=task)
    assert sorted(path.name for path in (inputs / "funnels").iterdir()) == [
        "gb.jsonl.zst.json",
        "us.jsonl.zst.json",
    ]
    assert len(list((inputs / "tokens").iterdir())) == 2


def test_the_crontabs_digest_names_each_post_once(inputs):
    command = (ROOT / "docs/examples/crontab").read_text().splitlines()[-1].split(maxsplit=5)[5]
    home = str(inputs.rename(inputs.with_name("course")).parent)

    nights = [run(command, home, HOME=home, LANG="C") for _ in range(2)]

    first, second = (set(re.findall(r"https://\S+#post-\d+", night)) for night in nights)
    assert len(first) >= 10
    assert not first & second


def test_the_site_builds_with_a_search_index_and_no_broken_link(tmp_path):
    run(f"sphinx-build --quiet --fail-on-warning --nitpicky docs {tmp_path}", ROOT)
    assert "whatsapp" in (tmp_path / "searchindex.js").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES[:2], ids=name_of)
def test_links_outside_the_site_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_paths_on_the_architecture_page_exist():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    paths = re.findall(r"`([a-z_]+/[a-z_/0-9]*(?:\.py)?)`", page)
    assert len(paths) > 30
    assert [p for p in paths if not ((ROOT / "emojikit" / p).exists() or (ROOT / p).exists())] == []


def test_the_citation_and_the_changelog_name_this_version():
    assert f"version: {emojikit.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"## {emojikit.__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_the_command_reference_is_current():
    printed = subprocess.run(
        [sys.executable, ROOT / "docs/make_reference.py"], capture_output=True, check=True
    )
    assert printed.stdout == (ROOT / "docs/commands.md").read_bytes(), "run make generated"
