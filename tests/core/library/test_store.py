import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from core.errors import CraftError
from core.library.disk import media_files
from core.library.disk.batch import content_key
from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance, RelativeAnchor
from core.library.reel import ReelFrame
from core.paths import RESOURCES

IMPORTER = """
import os, sys, pathlib, numpy as np
from core.library.entries import Provenance
from core.library.reel import ReelFrame
from core.library.disk.store import Store

store, fatal = Store.create(pathlib.Path(sys.argv[1])), int(sys.argv[2])
moves, move = 0, os.replace

def dying(*paths):
    global moves
    move(*paths)
    moves += 1
    if moves == fatal:
        os._exit(9)

os.replace = dying
for part in range(5):
    if not store.has(str(part)):
        with store.adding(str(part)) as batch:
            for shade in (10 * part, 10 * part + 5):
                frame = ReelFrame(np.full((8, 8, 3), shade, "u1"))
                batch.add_background([frame], Provenance("a", (8, 8)))
"""


def importer(folder, dies_at_move=0):
    command = [sys.executable, "-c", IMPORTER, folder, str(dies_at_move)]
    return subprocess.Popen(command, cwd=RESOURCES.parent)


def shades(folder):
    store = Store.open(folder)
    return sorted(int(store.reel(entry).pixels(0)[0, 0, 0]) for entry in store.entries())


def tamper(store, statement, *values):
    with closing(sqlite3.connect(store.folder / "library.sqlite")) as database, database:
        database.execute(statement, values)


@pytest.mark.parametrize(
    ("text", "name", "nouns"),
    [
        ("Rex the dog", "Rex", ("dog",)),
        ("Rex, Dog", "Rex", ("dog",)),
        (" my  dog;puppy, ", "", ("dog", "puppy")),
        ("Mr Whiskers", "Mr Whiskers", ()),
        ("", "", ()),
    ],
)
def test_words_are_read_as_people_type_them(text, name, nouns):
    words = ItemLabels.parse(text)
    assert (words.name, words.nouns) == (name, nouns)
    assert ItemLabels.parse(words.text) == words


def test_a_segment_is_trimmed_and_keeps_its_pixels_and_its_place(studio):
    clear = np.zeros_like(studio.dog())
    entry = studio.segment("dog", clear, studio.dog(20), studio.dog(30))
    reel = studio.store.reel(Store.open(studio.store.folder).entry(entry.id))
    assert [(it.number, it.box.left) for it in reel.frame_infos] == [(21, 20), (22, 30)]
    assert (reel.pixels(1) == studio.dog(30)[47:110, 30:96]).all()
    assert entry.seconds == pytest.approx(0.2)


def test_the_same_pictures_are_added_once_and_keep_their_edited_words(studio):
    entry = studio.segment("dog")
    studio.store.update(
        entry.id, words=ItemLabels.parse("Rex"), anchors={"head": RelativeAnchor(0.2, 0.1)}
    )
    assert studio.segment("hound").id == entry.id
    [kept] = studio.store.entries()
    assert (kept.words.name, kept.anchors["head"].across) == ("Rex", 0.2)


def test_a_key_follows_a_files_content_and_not_its_name(tmp_path):
    for name, content in {"a": "same", "b": "same", "c": "other"}.items():
        (tmp_path / name).write_text(content)
    a, b, c = (content_key(tmp_path / name, "whole") for name in "abc")
    assert a == b != c


def test_what_was_deleted_still_draws_for_a_day_and_can_be_imported_again(studio, monkeypatch):
    entry, store = studio.segment("dog"), studio.store
    store.delete(entry.id)
    assert store.entries() == []
    assert not store.has("add_segment dog")
    assert store.reel(entry).pixels(0).any()
    monkeypatch.setattr(media_files, "_GRACE_SECONDS", -1)
    with store.adding("later"):
        pass
    assert not store.reel(entry).path.exists()


def test_a_mended_item_keeps_its_id_and_anchors_and_all_its_reels_go_with_it(studio, monkeypatch):
    store, entry = studio.store, studio.segment("dog", anchors={"head": RelativeAnchor(0.9, 0.1)})
    tailed = studio.dog()
    tailed[70:75, 2:20] = 255

    def head(item):
        return store.reel(item).frame_infos[0].box.at(*item.anchors["head"][:2])

    assert store.mend(entry.id, ReelFrame(tailed)) == entry
    mended = store.entry(entry.id)
    assert store.reel(mended).frame_infos[0].box.left == 2
    assert mended.aspect > entry.aspect
    assert head(mended) == pytest.approx(head(entry))
    store.unmend(entry)
    assert store.entries() == [entry]

    store.mend(entry.id, ReelFrame(tailed))
    store.reel(mended).path.unlink()
    studio.segment("dog")
    assert [each.mended for each in store.entries()] == [None]

    store.mend(entry.id, ReelFrame(tailed))
    store.delete(entry.id)
    monkeypatch.setattr(media_files, "_GRACE_SECONDS", -1)
    with store.adding("later"):
        pass
    assert not list(store.folder.rglob("*.zip"))


def test_a_value_that_could_not_be_read_back_is_refused(studio):
    entry = studio.segment("dog")
    with pytest.raises(CraftError, match="height"):
        studio.store.update(entry.id, height=0.0)
    assert studio.store.entries() == [entry]


def test_a_full_disk_adds_nothing_and_is_named(studio, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = studio.segment("dog")
    with monkeypatch.context() as patch, pytest.raises(CraftError, match="No space left"):
        patch.setattr(os, "fsync", full)
        studio.background("park")
    assert studio.store.entries() == [before]
    assert list((studio.store.folder / "incoming").iterdir()) == []


def test_a_killed_import_leaves_whole_parts_and_a_second_run_finishes(tmp_path):
    # Each part moves four files: two as they are written, and two within its transaction.
    assert importer(tmp_path, dies_at_move=7).wait() == 9
    assert shades(tmp_path) == [0, 5]
    assert importer(tmp_path, dies_at_move=5).wait() == 9
    assert shades(tmp_path) == [0, 5, 10, 15]
    assert importer(tmp_path).wait() == 0
    assert shades(tmp_path) == list(range(0, 50, 5))


def test_two_processes_can_make_and_fill_one_library(tmp_path):
    assert [it.wait() for it in [importer(tmp_path / "new"), importer(tmp_path / "new")]] == [0, 0]
    assert shades(tmp_path / "new") == list(range(0, 50, 5))


def test_a_segment_with_nothing_to_see_is_refused(studio):
    with (
        pytest.raises(CraftError, match=r"nothing to see.*blank\.png"),
        studio.store.adding("k") as it,
    ):
        it.add_segment([ReelFrame(np.zeros((4, 4, 4), np.uint8))], Provenance("blank.png", (4, 4)))


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 2", "newer version"),
        ("CREATE TRIGGER spy AFTER INSERT ON items BEGIN SELECT 1; END", "not a Craft library"),
        ("UPDATE items SET entry = json_set(entry, '$.id', '../../x')", "damaged.*id"),
        ("UPDATE items SET entry = json_set(entry, '$.source.size[0]', 1e9)", "damaged.*size"),
        ("UPDATE items SET entry = 7", "damaged"),
    ],
)
def test_records_that_craft_did_not_write_are_refused(studio, statement, message):
    studio.segment("dog")
    tamper(studio.store, statement)
    with pytest.raises(CraftError, match=message):
        Store.open(studio.store.folder).library()


def test_a_deleted_id_cannot_name_another_file(studio):
    kept = studio.store.folder / "notes.zip"
    kept.touch()
    (studio.store.folder / "media" / "es").mkdir(parents=True)
    tamper(studio.store, "INSERT INTO deleted VALUES (?, 0)", "../../notes")
    studio.segment("dog")
    assert kept.exists()


def test_a_journal_that_names_another_file_is_not_replayed(studio):
    ending = bytes.fromhex("d9d505f920a163d7")
    (studio.store.folder / "library.sqlite-journal").write_bytes(bytes(600) + ending)
    with pytest.raises(CraftError, match="outside its library"):
        studio.store.entries()


def test_a_library_whose_making_was_cut_short_is_empty(tmp_path):
    (tmp_path / "library.sqlite").touch()
    assert Store.open(tmp_path).entries() == []


def test_no_link_leads_out_of_a_library(studio, tmp_path):
    entry = studio.segment("dog")
    media = studio.store.folder / "media"
    media.symlink_to(media.rename(tmp_path / "elsewhere"))
    for use in (lambda: studio.store.reel(entry).pixels(0), lambda: studio.background("park")):
        with pytest.raises(CraftError, match="leads out of its library"):
            use()


def test_lost_and_damaged_files_are_named(studio, tmp_path):
    reel = studio.store.reel(studio.segment("dog"))
    reel.path.write_bytes(reel.path.read_bytes()[:-30])
    with pytest.raises(CraftError, match=f"{reel.path.name} are damaged"):
        reel.pixels(0)
    reel.path.unlink()
    with pytest.raises(CraftError, match=f"missing.*{reel.path.name}"):
        reel.pixels(0)
    with pytest.raises(CraftError, match="is not a library"):
        Store.open(tmp_path)
    (tmp_path / "library.sqlite").write_text("a shopping list" * 99)
    with pytest.raises(CraftError, match="Cannot read the library"):
        Store.open(tmp_path)
