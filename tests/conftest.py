import json
import signal
import subprocess
import sys
import tarfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

import emojikit
from tests.embeddings.synthetic import make_posts

ROOT = Path(__file__).parent.parent

# A shell that runs the tests in the background has Ctrl-C ignored, which commands would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def fixtures():
    return ROOT / "fixtures"


@pytest.fixture(scope="session")
def shared_data():
    """Real posts and ratings, which are kept beside the repository and not in it."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs ../shared/data")
    return folder


@pytest.fixture
def format_1(tmp_path, fixtures):
    """What emojikit 0.1.0 stored from the demo's sample, with its answers in expected.json."""
    with tarfile.open(fixtures / "format-1.tar.xz") as archive:
        archive.extractall(tmp_path / "format-1", filter="data")
    return tmp_path / "format-1"


@pytest.fixture
def cli(tmp_path):
    """Run the real program in `tmp_path`, and check its exit code."""

    def run(*arguments, stdin="", exit_code=0, **popen):
        result = subprocess.run(
            [sys.executable, "-m", "emojikit", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            timeout=300,
            **popen,
        )
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        assert result.returncode == exit_code, result.stderr
        assert "Traceback" not in result.stderr
        return result

    return run


@pytest.fixture
def write_posts(tmp_path):
    """Save records as JSONL in `tmp_path`, and return the path."""

    def write(posts, name="posts.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(post) + "\n" for post in posts), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def many_posts(tmp_path_factory):
    """Enough posts for several blocks, and so for workers. Some are copies."""
    random, words = Random(0), "the cat sat on my warm mat today and we loved it 😀 ☕ 🐈".split()
    path = tmp_path_factory.mktemp("many") / "many.jsonl"
    with path.open("w") as file:
        for number in range(30_000):
            text = " ".join(random.choices(words, k=random.choice([2, 14, 14])))
            post = {"id": str(number), "text": text, "author": f"a{random.randrange(700)}"}
            file.write(json.dumps(post) + "\n")
    return path


@pytest.fixture(scope="session")
def small_embeddings(tmp_path_factory):
    output = tmp_path_factory.mktemp("embeddings") / "small.w2v"
    return emojikit.train_w2v(make_posts(4000), output=output, runs=2)
