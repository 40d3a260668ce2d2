import pytest

from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings


@pytest.fixture
def reader_of(tmp_path):
    """A reader of a new file with this content."""

    def make(name, content, **settings):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return PostReader(tmp_path / name, ReadSettings(**settings))

    return make


@pytest.fixture
def read(reader_of):
    return lambda name, content, **settings: list(reader_of(name, content, **settings))
