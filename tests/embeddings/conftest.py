import pytest

import emojikit
from tests.embeddings.synthetic import make_posts


@pytest.fixture(scope="session")
def small_embeddings(tmp_path_factory):
    output = tmp_path_factory.mktemp("embeddings") / "small.w2v"
    return emojikit.train_w2v(make_posts(4000), output=output, runs=2)
