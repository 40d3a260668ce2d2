import numpy as np
import pytest
import yaml

import emojikit
from tests.embeddings.synthetic import ONE_RUNG, WORDS, make_posts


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
    changed = {"moved": {"💀": "Money", "🦑": "Ingest"}, "rarer": ["🍕"]}
    return {
        "us": project("us", make_posts(ONE_RUNG, 1), {"runs": 2}),
        "uk": project("uk", make_posts(2 * ONE_RUNG, 2)),
        "jp": project("jp", make_posts(2 * ONE_RUNG, 3, **changed)),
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
