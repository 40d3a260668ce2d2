import tempfile
from pathlib import Path

import pytest

from emojikit import EmojikitError
from emojikit.runtime.files import open_output


def test_a_second_writer_is_turned_away(tmp_path):
    with open_output(tmp_path / "a") as first:
        first.write(b"first")
        with (
            pytest.raises(EmojikitError, match="another run is writing"),
            open_output(tmp_path / "a"),
        ):
            pass
    assert (tmp_path / "a").read_bytes() == b"first"


def test_replacing_a_file_keeps_its_permissions_and_its_link(tmp_path):
    (tmp_path / "private").touch(0o600)
    (tmp_path / "link").symlink_to("private")
    with open_output(tmp_path / "link") as file:
        file.write(b"new")
    assert (
        Path(tmp_path / "private").read_bytes(),
        (tmp_path / "private").stat().st_mode & 0o777,
    ) == (b"new", 0o600)


@pytest.mark.skipif(not Path("/dev/shm").is_dir(), reason="needs /dev/shm")
def test_a_file_under_dev_is_replaced_like_any_other():
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        for _ in range(3):
            with open_output(Path(folder, "out")) as file:
                file.write(b"once")
        assert Path(folder, "out").read_bytes() == b"once"


def test_a_private_file_is_its_owners_alone_from_the_first_byte(tmp_path):
    (tmp_path / "state").touch(0o644)
    with open_output(tmp_path / "state", private=True) as file:
        file.write(b"secret")
        assert (tmp_path / ".state.partial").stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "state").stat().st_mode & 0o777 == 0o600
