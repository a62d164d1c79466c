"""A library from a stranger touches nothing outside its folder. test_store.py has its records."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from shutil import copytree
from zipfile import ZipFile

import numpy as np
import pytest

from core.errors import CraftError
from core.library.disk.store import Store
from core.library.entries import Provenance
from core.library.reel import ReelFrame

pytestmark = pytest.mark.skipif(os.name == "nt", reason="links are POSIX's")
LEFT = f"incoming/.craft-{'0' * 16}"


@pytest.fixture
def folder(tmp_path):
    return copytree(Path(__file__).with_name("format-1"), tmp_path / "library")


def use(folder):
    store = Store.open(folder)
    for entry in store.entries():
        store.reel(entry).pixels(0)
    with store.adding("more") as batch:
        batch.add_segment(
            [ReelFrame(np.full((4, 4, 4), 255, np.uint8))], Provenance("a.png", (4, 4))
        )


@pytest.mark.parametrize("target", ["outside", "outside/notes", "outside/new"])
@pytest.mark.parametrize(
    "link",
    [*(f"library.sqlite-{it}" for it in ("journal", "wal", "shm")), LEFT, f"{LEFT}.lock"],
)
def test_a_link_changes_nothing_outside(folder, tmp_path, link, target):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/notes").write_text("mine")
    with closing(sqlite3.connect(folder / "library.sqlite")) as records:
        records.execute("PRAGMA journal_mode = WAL")
    (folder / "incoming").mkdir(exist_ok=True)
    (folder / f"{LEFT}.lock").touch()
    (folder / link).unlink(missing_ok=True)
    (folder / link).symlink_to(tmp_path / target)
    with suppress(CraftError):
        use(folder)
    outside = {file.name: file.read_text() for file in (tmp_path / "outside").iterdir()}
    assert outside == {"notes": "mine"}


@pytest.mark.parametrize("name", ["media", "incoming"])
def test_a_link_to_itself_is_a_clear_error(folder, name):
    with suppress(FileNotFoundError):
        (folder / name).rename(folder / "moved")
    (folder / name).symlink_to(name)
    with pytest.raises(CraftError, match="library"):
        use(folder)


def test_a_view_in_place_of_a_table_is_never_run(folder):
    with closing(sqlite3.connect(folder / "library.sqlite")) as records:
        records.executescript("DROP TABLE items; CREATE VIEW items AS SELECT 1 id, 2 entry")
    with pytest.raises(CraftError, match="not a Craft library"):
        use(folder)


@pytest.mark.parametrize("content", ["#EXTM3U\nother.png\n", "%!PS-Adobe-3.0 EPSF-3.0\n"])
def test_a_picture_that_is_a_playlist_or_a_program_is_damaged(folder, content):
    [reel] = folder.glob("media/*/s-*.zip")
    with ZipFile(reel, "w") as archive:
        archive.writestr("00000.png", content)
    with pytest.raises(CraftError, match=r"pictures in .* are damaged"):
        use(folder)
