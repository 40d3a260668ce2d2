"""`emojikit label`, through a real pseudo-terminal."""

import json
import os
import select
import subprocess
import sys
import time

import pytest

termios = pytest.importorskip("termios")

CLEAR, LEAVE_SCREEN = "\x1b[2J", "\x1b[?1049l"


class Terminal:
    def __init__(self, *arguments, piped=None):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (24, 80))
        environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "emojikit", "label", *map(str, arguments)],
            stdin=piped or self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**environment, "TERM": "xterm"},
            start_new_session=True,
            # A session's first terminal becomes its /dev/tty.
            preexec_fn=lambda: os.close(os.open(os.ttyname(self.slave), os.O_RDWR)),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def screen(self):
        """What was drawn last, once the program waits for a key or has ended."""
        drawn, deadline = b"", time.monotonic() + 300
        while time.monotonic() < deadline:
            has_ended = self.process.poll() is not None
            is_raw = not termios.tcgetattr(self.slave)[3] & termios.ICANON
            if select.select([self.master], [], [], 0.05)[0]:
                drawn += os.read(self.master, 1 << 16)
            elif has_ended or (is_raw and b"quit" in drawn):
                return drawn.decode().rpartition(CLEAR)[2]
        raise TimeoutError(drawn)

    def press(self, key):
        os.write(self.master, key.encode())
        return self.screen()


def labels_in(path):
    return [json.loads(line)["labels"][0] for line in path.read_text().splitlines()]


def test_one_key_a_post_with_undo_and_a_summary(write_posts, tmp_path):
    opening = {"text": "Week 3: tides", "thread": "1", "role": "staff"}
    posts = write_posts([opening, *({"text": f"Why {n}?", "thread": "1"} for n in range(5))])
    path = tmp_path / "labels.jsonl"
    with Terminal(posts, "-o", path) as terminal:
        first = terminal.screen()
        assert first.index("from the staff: Week 3: tides") < first.index("│ ")
        assert "1 labelled, 1 as needing help" in terminal.press("y")
        assert labels_in(path) == ["needs-help"]
        assert terminal.press("u") == first
        assert terminal.press("\x1b[A") == first  # an arrow answers nothing
        terminal.press("N")
        terminal.press("s")
        terminal.press("y")
        last = terminal.press("\x03")

        assert terminal.process.returncode == 0
    assert labels_in(path) == ["ok", "needs-help"]
    assert "You have labelled 2 posts" in last.partition(LEAVE_SCREEN)[2]


def test_a_piped_post_stays_text_and_a_long_one_is_paged(write_posts, tmp_path):
    text = "[bold]a[/bold] :smile: \x1b]0;title\x07\n" + "line\n" * 25 + "the end"
    path = tmp_path / "labels.jsonl"
    with (
        write_posts([{"text": text}]).open() as piped,
        Terminal("-o", path, piped=piped) as terminal,
    ):
        first = terminal.screen()
        second = terminal.press(" ")
        terminal.press("y")

    assert "[bold]a[/bold] :smile:" in first
    assert "\x1b]" not in first
    assert first.count("\n") < 24
    assert ("the end" in first, "the end" in second) == (False, True)
    assert labels_in(path) == ["needs-help"]


def test_without_a_terminal_it_says_so_and_writes_nothing(cli, write_posts, tmp_path):
    result = cli("label", write_posts([{"text": "Why?"}]), "-o", "labels.jsonl", exit_code=1)

    assert "needs a terminal" in result.stderr
    assert not (tmp_path / "labels.jsonl").exists()
