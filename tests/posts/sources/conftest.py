import json
import zipfile

import pytest

from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings


@pytest.fixture
def read():
    """The posts and the counts. A later command of a pipe must read those posts unchanged."""

    def read_source(source, **options):
        reader = PostReader(source, ReadSettings(**options), for_forum=True)
        posts = list(reader)
        assert list(PostReader(json.loads(json.dumps(posts)), ReadSettings())) == posts
        assert reader.counts.read == len(posts) + reader.counts.dropped.total()
        return posts, reader.counts

    return read_source


@pytest.fixture
def save(tmp_path):
    """Write one file. What is not text is written as JSON."""

    def save_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return save_file


@pytest.fixture(params=["folder", "zip"])
def pack(request, save, tmp_path):
    """An export of several files, as it is handed out and as it is unpacked."""

    def pack_files(files):
        paths = {name: save(f"export/{name}", content) for name, content in files.items()}
        if request.param == "folder":
            return tmp_path / "export"
        with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
            for name, path in paths.items():
                archive.write(path, name)
        return tmp_path / "export.zip"

    return pack_files
