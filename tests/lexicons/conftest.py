import pytest

from emojikit.lexicons.formats import read_lexicon


@pytest.fixture
def read(tmp_path):
    """Save text under a file name, byte for byte, and read it as a lexicon."""

    def save_and_read(name, text, saved_as="utf-8", **options):
        path = tmp_path / name
        path.write_bytes(text.encode(saved_as))
        return read_lexicon(path, **options)

    return save_and_read
