import subprocess
import sys
import threading

import pytest

from emojikit.runtime.workers import map_ordered

SCRIPT = """
import os, signal
from emojikit.runtime.pools import local_pool

signal.signal(signal.SIGTERM, signal.default_int_handler)
started, tell = os.pipe()
os.register_at_fork(after_in_child=lambda: (os.write(tell, b"!"), signal.pause()))
try:
    with local_pool(1):
        os.read(started, 1)
        raise LookupError
except LookupError:
    pass
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only forked workers inherit the handler")
def test_a_worker_that_is_stopped_while_it_starts_prints_nothing():
    result = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_failure_is_passed_on_where_workers_cannot_be_forked():
    done = threading.Event()
    threading.Thread(target=done.wait).start()  # as in a notebook
    try:
        with pytest.raises(ValueError, match="'x'"):
            list(map_ordered(int, ["1", "2", "x"], 2))
    finally:
        done.set()
