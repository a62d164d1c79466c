import errno
import os

import pytest

from core.errors import CraftError
from core.files import check_writable, replacing


def test_a_failed_write_is_named_and_leaves_only_the_old_file(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")
    with pytest.raises(CraftError, match=r"kept\.txt: No space left"), replacing(path) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    path, link = tmp_path / "private.txt", tmp_path / "link.txt"
    path.touch(mode=0o600)
    link.symlink_to(path)
    with replacing(link) as draft:
        draft.write_text("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
    assert link.is_symlink()


def test_what_cannot_be_written_is_refused_with_the_reason(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CraftError, match="there is no folder"):
        check_writable(tmp_path / "missing" / "out.mp4")
    with pytest.raises(CraftError, match="is not a file"):
        check_writable(tmp_path)
    with pytest.raises(CraftError, match="is not a folder"):
        check_writable(tmp_path / "file", folder=True)
    with pytest.raises(CraftError, match="Cannot write"):
        check_writable(tmp_path / ("long" * 100))
