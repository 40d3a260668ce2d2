import os
import subprocess
import sys

import pytest

KERNEL = """
import resource, sys
from emojikit.runtime.cache import compiled

@compiled()
def double(x):
    return 2 * x

if sys.argv[1:]:
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
print(double(21))
"""


@pytest.fixture
def run_kernel(tmp_path):
    (tmp_path / "kernel.py").write_text(KERNEL)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    return lambda *arguments: subprocess.check_output(
        [sys.executable, tmp_path / "kernel.py", *arguments], env=environment
    )


def test_a_truncated_cache_is_made_again(run_kernel, tmp_path):
    run_kernel()
    for suffix in "nbc", "nbi":
        (file,) = tmp_path.rglob(f"*.{suffix}")
        file.write_bytes(file.read_bytes()[:50])
        assert run_kernel() == b"42\n"


def test_a_cache_that_cannot_be_written_only_costs_time(run_kernel):
    assert run_kernel("full disk") == b"42\n"
