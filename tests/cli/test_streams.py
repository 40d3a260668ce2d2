"""The contract of streams, errors and exit codes, on the real program."""

import gzip
import json
import os
import pty
import re
import select
import signal
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

import emojikit
from emojikit.cli.app import build_app
from emojikit.commands.registry import STEP_NAMES

PROGRAM = f"{sys.executable} -m emojikit"


def shell(script, folder):
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", script.replace("emojikit ", f"{PROGRAM} ")],
        cwd=folder,
        capture_output=True,
        text=True,
    )


def test_output_is_the_same_for_any_workers_and_through_python(cli, many_posts, tmp_path):
    options = "--dedupe", "--max-per-author", "40"
    one, three = (cli("filter", many_posts, *options, "--workers", n).stdout for n in (1, 3))

    assert one == three
    numbers = [int(json.loads(line)["id"]) for line in one.splitlines()]
    assert numbers == sorted(numbers)
    assert 0 < len(numbers) < 30_000
    emojikit.tokenize(
        emojikit.filter(many_posts, dedupe=True, max_per_author=40, workers=2),
        workers=2,
        output=tmp_path / "api.jsonl.gz",
    )
    assert (
        gzip.decompress((tmp_path / "api.jsonl.gz").read_bytes()).decode()
        == cli("tokenize", stdin=one).stdout
    )


def test_a_script_needs_no_main_guard(many_posts, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import threading, time, emojikit\n"
        "threading.Thread(target=time.sleep, args=[99], daemon=True).start()  # rules out forking\n"
        f"print(emojikit.tokenize({str(many_posts)!r}, lang='en', workers=2).summary.reading.read)"
    )
    assert (
        subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "30000\n"
    )


def test_standard_output_has_data_alone_and_quiet_silences_the_rest(cli):
    told, quiet = (
        cli("tokenize", stdin="hello there 👋\n"),
        cli("tokenize", "-q", stdin="hello there 👋\n"),
    )
    assert json.loads(told.stdout)["tokens"] == ["hello", "there", "👋"]
    assert "Tokenised 1 post " in told.stderr
    assert (quiet.stdout, quiet.stderr) == (told.stdout, "")


def test_an_empty_result_says_which_stage_emptied_it(cli):
    result = cli("filter", "--country", "JP", stdin='{"text": "hello", "country": "US"}')
    assert result.stdout == ""
    assert "the country stage" in result.stderr


@pytest.mark.parametrize(
    ("header", "line"),
    [(b"", b'{"text": "good morning", "id": %d}\n'), (b"text,id\n", b'"good\nmorning",%d\n')],
)
def test_a_slow_producers_lines_come_through(header, line):
    command = f"{PROGRAM} filter -q | {PROGRAM} tokenize -q"
    with subprocess.Popen(
        command, shell=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as pipe:
        for number in range(4):  # the later ones go to workers
            pipe.stdin.write((b"" if number else header) + line % number)
            assert select.select([pipe.stdout], [], [], 60)[0]
            assert json.loads(pipe.stdout.readline())["id"] == str(number)
        pipe.stdin.close()


def test_a_closed_pipe_ends_the_command_quietly(many_posts, tmp_path):
    result = shell(f"emojikit tokenize {many_posts} --lang en | head -1", tmp_path)
    assert (result.returncode, result.stderr, result.stdout.count("\n")) == (0, "", 1)


@pytest.mark.parametrize(
    "first",
    [
        "emojikit filter missing.jsonl",
        "(cat {posts}; echo '{{broken') | emojikit filter",
        "(cat {posts}; echo '{{broken') | emojikit filter -o /dev/stdout",
    ],
)
def test_a_failure_travels_down_the_pipe_and_spares_the_output(many_posts, tmp_path, first):
    (tmp_path / "good.jsonl").write_text("yesterday's")
    rest = "emojikit tokenize --bad-lines bad | emojikit filter -o good.jsonl"
    script = f"{first.format(posts=many_posts)} | {rest}"

    result = shell(script + '; echo "${PIPESTATUS[@]: -3}"', tmp_path)

    assert result.stdout == "1 1 1\n"
    assert result.stderr.count("an earlier command failed") >= 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("good.jsonl", "yesterday's")
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tokenize", "--skin-tones", "pale"], "keep or fold"),
        (["filter", "--workers", "two"], "whole number"),
        (["filter", "--lnag", "en"], "--lang"),
        (["stats", "--by", "country", "--by", "month"], "takes one value"),
        (["train-w2v", "-o", "w", "--min-count", "1" + "0" * 20], "at most"),
        (["train-w2v", "-o", "w", "--min-count", "1" + "0" * 400], "at most"),
        (["train-w2v"], "--output"),
        (["filter", "a.jsonl", "-o", "./a.jsonl"], "among the inputs"),
        (["filter", ".", "-o", "clean.jsonl"], "among the inputs"),
    ],
)
def test_bad_usage_exits_2(cli, arguments, message):
    result = cli(*arguments, exit_code=2)
    assert message in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    "command",
    [
        "filter --lang zh -o in.jsonl < in.jsonl",
        "filter - --rejected in.jsonl < in.jsonl",
        "filter in.jsonl >> in.jsonl",
        "filter in.jsonl -o other-name.jsonl",
    ],
)
def test_an_input_is_never_an_output_by_whatever_way_it_is_named(write_posts, tmp_path, command):
    posts = write_posts([{"text": "good morning to you all"}], "in.jsonl")
    before = posts.read_bytes()
    (tmp_path / "other-name.jsonl").hardlink_to(posts)

    assert shell(f"emojikit {command}", tmp_path).returncode == 2
    assert posts.read_bytes() == before


def test_crons_bare_environment_gives_the_same_result(cli, write_posts):
    posts = write_posts(
        [{"text": "今天真开心😀", "location": "北京"}, {"text": "good morning ☕"}], "帖子.jsonl"
    )
    bare = {
        "LANG": "C",
        "LC_ALL": "POSIX",
        "HOME": "/proc/nowhere",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
    }
    assert (
        cli("filter", posts, "--funnel", "f.json", env=bare).stdout == cli("filter", posts).stdout
    )


def on_a_terminal(*arguments, program=("-m", "emojikit")):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "100"}
    with subprocess.Popen(
        [sys.executable, *program, *arguments],
        stdout=theirs,
        stderr=theirs,
        env=environment,
    ):
        os.close(theirs)
        shown = b""
        try:
            while chunk := os.read(ours, 65536):
                shown += chunk
        except OSError:  # how Linux says that the program has ended
            os.close(ours)
    return shown.decode()


def test_a_terminal_gets_a_bar_and_a_table(many_posts, tmp_path):
    shown = on_a_terminal("filter", many_posts, "--tokenize", "-o", tmp_path / "out.jsonl")
    assert re.search(r"Filtering .*kB", shown)
    assert "Commonest emoji" in shown


def test_a_bar_has_the_rate_and_the_time_left():
    slow_work = """
import time
from emojikit.cli.progress_bars import ProgressBars
with ProgressBars()("Waiting", 10**6, "bytes") as advance:
    for _ in range(3):
        advance(10**5)
        time.sleep(0.15)
"""
    shown = re.sub(r"\x1b\[[\d;?]*\w", "", on_a_terminal(program=("-c", slow_work)))
    assert re.search(r"Waiting .*300.0 kB, [\d.]+ [kM]B/s +0:\d\d:\d\d", shown)


def test_users_text_stays_text_on_a_terminal(write_posts):
    posts = write_posts([{"text": "😀", "team": "[/bold] :smile: \x1b]0;title\x07"}])
    shown = on_a_terminal("stats", posts, "--by", "team")
    assert "[/bold] :smile:" in shown
    assert "\x1b]0;" not in shown


@pytest.mark.parametrize("name", STEP_NAMES)
def test_help_shows_an_example_and_then_ten_options_at_most(name):
    page = CliRunner().invoke(build_app(name), [name, "--help"]).stdout
    example, _, options = page.partition("\nOptions:\n")
    everyday = re.findall(r"^  -", options.partition("\n\n")[0], re.MULTILINE)

    assert re.search(rf"Examples?:\n.*emojikit {name}", example, re.DOTALL)
    assert 0 < len(everyday) <= 10
    assert name.replace("-", "_") in emojikit.__all__


def test_the_programs_help_lists_every_command_even_if_one_follows():
    arguments = [sys.executable, "-m", "emojikit", "--help", "filter"]
    page = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    assert set(re.findall(r"^  ([a-z][a-z0-9-]+)  ", page, re.MULTILINE)) == {
        *STEP_NAMES,
        "completions",
    }


def test_help_loads_no_heavy_library():
    arguments = [sys.executable, "-X", "importtime", "-m", "emojikit", "train-classifier", "--help"]
    loaded = set(
        re.findall(
            r"\| +(\w+)$",
            subprocess.run(arguments, capture_output=True, text=True).stderr,
            re.MULTILINE,
        )
    )
    assert "typer" in loaded
    assert not loaded & {"numpy", "pandas", "rich", "regex", "yaml"}


def test_a_missing_extra_names_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(emojikit.EmojikitError, match=r"pip install '\.\[dask\]'"):
        list(emojikit.tokenize([{"text": "a"}], scheduler="tcp://127.0.0.1:1"))


def test_a_mistyped_command_spares_the_next_ones_output(tmp_path):
    (tmp_path / "good.jsonl").write_text("yesterday's")
    result = shell("emojikit filter --lnag en | emojikit tokenize -o good.jsonl", tmp_path)

    assert "nothing came through the pipe" in result.stderr
    assert (tmp_path / "good.jsonl").read_text() == "yesterday's"


def test_the_output_of_a_command_that_was_killed_between_two_writes_is_refused(
    cli, many_posts, tmp_path
):
    os.mkfifo(tmp_path / "never")  # opening it blocks, once the first file has been sent on
    arguments = [
        sys.executable,
        "-m",
        "emojikit",
        "filter",
        "--workers",
        "1",
        many_posts,
        tmp_path / "never",
    ]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as killed:
        sent = b"".join(killed.stdout.readline() for _ in range(29_999))
        killed.kill()
        sent += killed.stdout.read()

    result = cli("tokenize", "--bad-lines", "bad", "-o", "out.jsonl", stdin=sent, exit_code=1)

    assert "as when it is killed" in result.stderr
    assert not (tmp_path / "out.jsonl").exists()


def test_suspending_a_command_in_mid_write_loses_nothing(many_posts):
    arguments = [
        sys.executable,
        "-u",
        "-m",
        "emojikit",
        "tokenize",
        "--lang",
        "en",
        "--workers",
        "1",
        many_posts,
    ]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as process:
        received = b""
        while chunk := process.stdout.read(300_000):
            received += chunk
            time.sleep(0.1)  # for the pipe to fill again
            process.send_signal(signal.SIGSTOP)
            time.sleep(0.01)
            process.send_signal(signal.SIGCONT)
    assert len(list(map(json.loads, received.splitlines()))) == 30_000
