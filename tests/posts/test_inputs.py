import gzip
import hashlib
import io
import zipfile

import pytest

from emojikit import EmojikitError
from emojikit.commands.reading import ReadOptions
from emojikit.posts.facets import facet
from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings


def make(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def texts(source):
    return [post["text"] for post in PostReader(source, ReadSettings())]


def test_a_folder_is_read_in_order_without_its_hidden_and_other_files(tmp_path):
    posts = {"b/1.txt": "third", "a2.txt": "second", "a1.txt": "first"}
    make(tmp_path, posts | dict.fromkeys([".x.txt", "README.txt", "x.png"], "no"))

    reader = PostReader(tmp_path, ReadSettings())

    assert [post["text"] for post in reader] == ["first", "second", "third"]
    assert reader.inputs[0] == {"name": "a1.txt", "sha256": hashlib.sha256(b"first").hexdigest()}


def test_what_links_lead_to_is_read_once(tmp_path):
    make(tmp_path, {"in/2024-03/a.txt": "march", "elsewhere/b.txt": "april"})
    links = {"0-latest": "2024-03", "copy.txt": "2024-03/a.txt", "up": ".", "more": "../elsewhere"}
    for name, target in links.items():
        (tmp_path / "in" / name).symlink_to(target)

    assert texts(tmp_path / "in") == ["march", "april"]
    assert sorted(texts(sorted((tmp_path / "in").iterdir()))) == ["april", "march"]


def test_a_spreadsheet_in_the_open_format_is_read_inside_a_folder(tmp_path):
    def row(text, repeated=1):
        filled = f' office:value-type="string"><text:p>{text}</text:p>'
        cell = f"<table:table-cell{filled if text else '>'}</table:table-cell>"
        return f'<table:table-row table:number-rows-repeated="{repeated}">{cell}</table:table-row>'

    rows = row("text") + row("hi") + row("", 1_000_000) + row("far below")
    content = f'<office:document-content><table:table table:name="a">{rows}</table:table>'
    book = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"{content}</office:document-content>",
    }
    make(tmp_path, {"posts.ods": zipped(book)})
    assert texts(tmp_path) == ["hi", "far below"]


def test_an_archive_gives_its_posts_and_names_what_it_passed_over(tmp_path, caplog):
    files = {
        "export/comments.csv": "id,body\n1,first\n",
        "export/friends.csv": "username,note\nana,\n",
        "export/profile.json": '{"name": "ana"}',
        "export/z/more.jsonl.gz": gzip.compress(b'{"text": "second"}\n'),
        "export/photo.jpg": "no",
        "__MACOSX/export/._comments.csv": "no",
    }
    make(tmp_path, {"download.zip": zipped(files)})

    assert texts(tmp_path / "download.zip") == texts(tmp_path) == ["first", "second"]
    assert "skipped 2 files without a text column" in caplog.text


def test_an_archive_without_posts_is_refused(tmp_path):
    make(tmp_path, {"a.zip": zipped({"a.csv": "name\nana\n", "b.csv": "age\n3\n"})})
    with pytest.raises(EmojikitError, match=r"a\.zip/a\.csv:1: no text found"):
        texts(tmp_path / "a.zip")


def test_a_slack_export_is_the_same_zipped_as_unpacked_and_is_not_read_twice(fixtures, tmp_path):
    folder = fixtures / "cases/exports/slack-folder"
    files = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.json")}
    make(tmp_path, {"slack.zip": zipped(files)})
    make(tmp_path / "slack", files)

    unpacked, packed, both = (
        list(PostReader(source, ReadSettings()))
        for source in (tmp_path / "slack", tmp_path / "slack.zip", tmp_path)
    )
    assert len(unpacked) == 3
    assert unpacked == packed == both


@pytest.mark.parametrize(
    ("names", "groups"),
    [
        (["us.jsonl.gz", "gb.jsonl"], ["gb", "us"]),
        (["us/posts.jsonl", "gb/posts.jsonl"], ["gb/posts", "us/posts"]),
    ],
)
@pytest.mark.parametrize("in_zip", [False, True])
def test_by_file_names_each_post_after_its_file(tmp_path, names, groups, in_zip):
    class Grouping(ReadOptions):
        by = "file"

    files = {name: (gzip.compress if "gz" in name else bytes)(b'{"text": "a"}') for name in names}
    make(tmp_path, {"all.zip": zipped(files)} if in_zip else files)

    posts = PostReader(tmp_path, Grouping().read_settings())

    assert [facet(post, "file") for post in posts] == groups
    assert list(PostReader(tmp_path, ReadSettings())) == [{"text": "a"}] * 2
