import subprocess
import sys

import pytest

SCRIPT = """
import os, signal
from emojikit.runtime import pools

signal.signal(signal.SIGTERM, signal.default_int_handler)
started, tell = os.pipe()
pools._start_worker = lambda parent: (os.write(tell, b"!"), signal.pause())
try:
    with pools.local_pool(1):
        os.read(started, 1)
        raise LookupError
except LookupError:
    pass
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only forked workers inherit the handler")
def test_a_worker_that_is_stopped_while_it_starts_prints_nothing():
    result = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
