import numpy as np
import pytest
import yaml

import emojikit
from tests.embeddings.synthetic import ONE_SIZE, WORDS, make_posts

CHANGED = {"moved": {"💀": "Money", "🦑": "Ingest"}, "rarer": ["🍕"]}


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """Train on posts and project them on the topics' own words."""
    lexicon = tmp_path_factory.mktemp("lexicon") / "topics.yaml"
    lexicon.write_text(yaml.safe_dump(WORDS))

    def run(name, posts, training=None, **options):
        folder = tmp_path_factory.mktemp(name)
        settings = {"runs": 1, "workers": 1, **(training or {})}
        vectors = emojikit.train_w2v(posts, output=folder / f"{name}.w2v", **settings)
        options = {"lexicon": lexicon, **options}
        return emojikit.liwc_project(vectors, output=folder / f"{name}.liwc", **options)

    return run


@pytest.fixture(scope="session")
def countries(project):
    """us and uk are alike. In jp, 💀 is about money, 🍕 is rarer, and 🦑 is new."""
    return {
        "us": project("us", make_posts(ONE_SIZE, 1), {"runs": 2}),
        "uk": project("uk", make_posts(2 * ONE_SIZE, 2)),
        "jp": project("jp", make_posts(2 * ONE_SIZE, 3, **CHANGED)),
    }


@pytest.fixture
def write_vectors(tmp_path):
    """Save a dictionary of vectors in word2vec's text format."""

    def write(vectors, name="vectors.txt"):
        lines = [f"{word} {' '.join(map(str, np.array(v, float)))}" for word, v in vectors.items()]
        header = f"{len(vectors)} {len(next(iter(vectors.values())))}"
        (tmp_path / name).write_text("\n".join([header, *lines]) + "\n", encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def graded(tmp_path_factory):
    """With some words of every topic, each of these categories puts all the emoji in an order."""
    topics, lexicon = list(WORDS.values()), tmp_path_factory.mktemp("lexicon") / "graded.yaml"
    lists = {f"c{i}": [w for n in range(8) for w in topics[(i + n) % 8][:n]] for i in range(8)}
    lexicon.write_text(yaml.safe_dump(lists))
    return lexicon
