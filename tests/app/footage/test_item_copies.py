"""A project that is open while its library's drive is unplugged."""

import pytest
from PySide6.QtWidgets import QMessageBox

from core import Project
from core.errors import CraftError
from core.library.disk.projects import open_project
from core.library.disk.store import Store
from core.library.disk.stored import stored_in
from core.library.entries import item_id


@pytest.fixture
def stick(stock, tmp_path):
    stock(tmp_path / "stick", "Zog")
    stock(tmp_path / "stick", "lawn", background=True)
    return tmp_path / "stick"


@pytest.fixture
def pictures(stick):
    store = Store.open(stick)
    return {entry.id: store.reel(entry).path.read_bytes() for entry in store.entries()}


@pytest.fixture
def pictures_in(library):
    def carried(path):
        items = stored_in(open_project(path, library).carried)
        return {item.entry.id: item.reel.path.read_bytes() for item in items}

    return carried


def unplug(stick):
    return stick.rename(stick.with_name("unplugged"))


def too_late_to_copy(reel):
    raise CraftError("The drive has gone.")


def save_as(user, path):
    user.will_answer(path)
    user.menu("File", "Save as")


def test_saving_autosaving_and_editing_go_on(me, stick, pictures, pictures_in, tmp_path):
    me.drop(stick)
    me.user.type("Zog waves on the lawn.")
    unplug(stick)
    save_as(me.user, tmp_path / "zog.craft")
    assert pictures_in(tmp_path / "zog.craft") == pictures

    me.user.type(" A dog runs.")
    assert item_id(me.user.span("zog").pick.segment) in pictures
    me.user.space.stop()
    [copy] = (tmp_path / "home" / "recovery").glob("*.craft")
    assert pictures_in(copy) == pictures
    assert not stick.exists()


def test_the_copy_follows_an_edit_and_is_not_spoilt_by_damage(
    me, stick, pictures, pictures_in, library, tmp_path
):
    me.drop(stick)
    me.user.type("Zog waves on the lawn.")
    store = Store.open(stick)
    [zog] = store.entries("segment")
    store.update(zog.id, height=2.5)
    me.user.menu("Library", "Refresh")
    store.reel(zog).path.write_bytes(b"scribble")
    save_as(me.user, tmp_path / "zog.craft")
    assert pictures_in(tmp_path / "zog.craft") == pictures
    carried = open_project(tmp_path / "zog.craft", library).carried
    assert carried.segment(zog.id).entry.height == 2.5


def test_exporting_goes_on(me, stick, tmp_path):
    me.drop(stick)
    me.user.type("Zog waves on the lawn.")
    unplug(stick)
    me.user.export(tmp_path / "zog.png")
    assert (tmp_path / "zog.png").exists()


def test_the_pictures_that_a_project_came_with_are_kept(
    start_importer, stick, pictures, pictures_in, tmp_path, monkeypatch
):
    me = start_importer()
    me.drop(stick)
    me.user.type("Zog waves on the lawn.")
    save_as(me.user, tmp_path / "zog.craft")
    me.user.space.stop()

    monkeypatch.setattr("app.footage.item_copies.copy_of", too_late_to_copy)
    me = start_importer(tmp_path / "zog.craft")
    unplug(stick)
    me.user.menu("File", "Save")
    assert pictures_in(tmp_path / "zog.craft") == pictures


def test_what_was_never_copied_is_a_box_until_its_library_is_back(
    start_importer, stick, pictures, pictures_in, tmp_path, monkeypatch
):
    path, me, told = tmp_path / "zog.craft", start_importer(), []
    me.drop(stick)
    with monkeypatch.context() as patch:
        patch.setattr("app.footage.item_copies.copy_of", too_late_to_copy)
        me.user.type("Zog waves on the lawn.")
        elsewhere = unplug(stick)
        patch.setattr(QMessageBox, "exec", lambda box: told.append(box.text()))
        save_as(me.user, path)
    assert "grey box for “Zog”, “lawn”" in told[0]
    assert (Project.open(path).frame(1) == 160).mean() > 0.9
    me.user.space.stop()

    elsewhere.rename(stick)
    start_importer(path).user.menu("File", "Save")
    assert pictures_in(path) == pictures
