import shutil

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMessageBox

from core.library.disk.caption_ties import CaptionTie, tie
from core.library.disk.clips import Clip
from core.library.disk.store import Store
from core.library.entries import Provenance, item_id
from core.paths import WEIGHTS
from core.scene.geometry import Box
from core.scene.placement import Variant
from core.scene.reading import Reading


@pytest.fixture
def usual(tmp_path):
    return tmp_path / "home" / "library"


def test_libraries_are_opened_narrowed_to_remembered_and_closed(
    start_importer, stock, usual, tmp_path
):
    stock(usual, "Zog")
    stock(tmp_path / "R&D", "gizmo")
    me = start_importer()
    me.user.will_answer(tmp_path)
    me.user.menu("Library", "Open a library")
    assert "is not a library" in me.user.notice
    me.user.will_answer(tmp_path / "R&D")
    me.user.menu("Library", "Open a library")
    assert [tile.noun for tile in me.panel.grid.tiles] == ["gizmo"]
    me.user.space.stop()

    me = start_importer()
    assert [tile.noun for tile in me.panel.grid.tiles[:3]] == ["Zog", "gizmo", "man"]
    me.user.menu("Library", "Close", "")
    assert not me.user.library.labelled("gizmo")
    assert (tmp_path / "R&D").exists()


def test_a_library_that_has_gone_is_named_and_the_others_still_work(me, stock, usual, tmp_path):
    stock(usual, "Zog")
    stock(tmp_path / "stick", "gizmo")
    me.drop(tmp_path / "stick")
    shutil.rmtree(tmp_path / "stick")
    me.user.menu("Library", "Refresh")
    assert "stick" in me.user.notice
    assert [entry.words.text for entry in me.entries] == ["Zog"]


def test_a_deleted_item_stays_with_the_project_that_shows_it(
    start_importer, stock, usual, tmp_path
):
    zog = stock(usual, "Zog")
    me = start_importer()
    me.user.type("Zog waves.")
    me.user.will_answer(QMessageBox.StandardButton.Yes)
    me.press_on("Zog", Qt.Key.Key_Delete)
    assert not Store.open(usual).entries()
    me.user.menu("Scene", "Another take")
    assert item_id(me.user.span("zog").pick.segment) == zog.id
    me.user.will_answer(tmp_path / "zog.craft")
    me.user.menu("File", "Save")
    me.user.menu("File", "New")
    assert zog.id not in me.user.library.segments

    shutil.rmtree(usual)
    me.drop(tmp_path / "zog.craft")
    assert item_id(me.user.figure("zog").segment.record.id) == zog.id
    assert me.user.space.models.renderer.frame(me.user.scene, 0, (64, 36)).any()


def test_a_lost_item_is_named_and_a_project_shows_its_own_copy(
    start_importer, stock, usual, tmp_path
):
    zog = stock(usual, "Zog")
    me = start_importer()
    me.user.type("Zog waves.")
    me.user.will_answer(tmp_path / "zog.craft")
    me.user.menu("File", "Save")
    me.user.menu("File", "New")
    Store.open(usual).reel(zog).path.unlink()
    me.user.menu("Library", "Refresh")
    assert "'Zog' is left out" in me.user.notice
    assert me.entries == [zog]

    me.drop(tmp_path / "zog.craft")
    me.user.menu("Scene", "Another take")
    assert item_id(me.user.span("zog").pick.segment) == zog.id
    assert me.user.library.segment(zog.id).draw(0, Variant(), 20).pixels.any()


def test_suggested_words_are_marked_until_they_are_corrected(start_importer, stock, usual):
    item = stock(usual, "plum", suggested=True)
    reading, appearances = tie(
        Reading("A plum sits."), [CaptionTie(item.id, "plum", (0, 6), ((0, Box(0, 0, 9, 9)),))]
    )
    with Store.open(usual).adding("clip") as batch:
        source = Provenance("disc.png", (60, 60))
        batch.add_clip(
            Clip(reading=reading, appearances=appearances, source=source, suggested=True)
        )
    me = start_importer()
    me.user.type("A boy looks at a theodolite.")
    assert len(me.panel.grid.unconfirmed) == 1
    me.press_on("plum", Qt.Key.Key_F2)
    dialog = me.footage_workspace.items.dialog
    assert dialog.name.mark.isVisible()
    assert dialog.caption.text.mark.isVisible()
    me.write(dialog.name, "theodolite")
    me.write(dialog.caption.text, "The theodolite shines.")
    assert not dialog.name.mark.isVisible()
    me.user.choose(dialog.caption.ties[0], "plum")
    me.user.click(dialog.save)

    [clip] = Store.open(usual).clips()
    assert not clip.suggested
    assert clip.reading.entity(clip.appearances[0].entity).mention.text == "The theodolite"
    assert not me.panel.grid.unconfirmed
    assert me.user.span("theodolite").pick.segment == item.id


def test_a_hat_follows_a_dragged_anchor_and_only_what_changed_is_stored(
    start_importer, stock, usual
):
    stock(usual, "Zog")
    me = start_importer()
    me.user.type("Zog wears a hat.")
    before = me.user.figure("hat").box.centre
    me.press_on("Zog", Qt.Key.Key_F2)
    dialog = me.footage_workspace.items.dialog
    me.user.choose(dialog.dots, "Anchors: where things go")
    head = dialog.view.position("head").toPoint()
    me.drag(dialog.view, head, head + QPoint(0, 150))
    me.user.choose(dialog.facing, "left")
    me.user.click(dialog.save)
    [zog] = me.entries
    assert (list(zog.anchors), zog.facing, zog.height) == (["head"], "left", None)
    assert (zog.body, zog.joints) == (None, {})
    assert me.user.figure("hat").box.centre.y > before.y + 0.03

    me.press_on("Zog", Qt.Key.Key_F2)
    me.user.fill(dialog.metres, "2")
    assert me.user.library.segment(zog.id).record.height == 2


def test_a_skeleton_is_corrected_or_dropped_and_the_scene_follows(start_importer, stock, usual):
    zog = stock(usual, "Zog")
    me = start_importer()
    me.user.type("Zog holds an apple.")
    before = me.user.figure("apple").box.centre
    me.press_on("Zog", Qt.Key.Key_F2)
    dialog = me.footage_workspace.items.dialog
    form, view = dialog.skeleton, dialog.view
    assert form.body.currentText() == "without limbs"
    assert not form.preview.pixmap().isNull()
    me.user.choose(form.body, "on two legs")
    next(part for part in form.parts if part.text() == "Right arm").click()
    hand = view.position("right hand").toPoint()
    me.drag(view, hand, hand + QPoint(900, 0))
    me.user.click(dialog.save)
    [saved] = me.entries
    assert (saved.body, "left_hand" in saved.joints) == ("two legs", False)
    assert saved.joints["right_hand"].x == pytest.approx(59, abs=1)
    assert me.user.figure("apple").box.centre != before

    for body, is_stiff in (("as a stiff picture", True), ("without limbs", False)):
        me.press_on("Zog", Qt.Key.Key_F2)
        me.user.choose(form.body, body)
        me.user.click(dialog.save)
        assert (me.user.span("zog").pick.segment == zog.id) == is_stiff


def test_a_backgrounds_ground_line_is_set_by_a_click(start_importer, stock, usual):
    stock(usual, "lawn", background=True)
    me = start_importer()
    me.press_on("lawn", Qt.Key.Key_F2)
    dialog = me.footage_workspace.items.dialog
    picture = dialog.view.to_rect(dialog.view.extent)
    me.user.click(dialog.view, QPoint(99, round(picture.top() + 0.8 * picture.height())))
    me.user.click(dialog.save)
    assert me.entries[0].ground == pytest.approx(0.8, abs=0.01)
    me.press_on("lawn", Qt.Key.Key_Return)
    assert me.user.scene.backdrop.background == me.entries[0].id


def test_other_weights_are_used_and_a_wrong_folder_falls_back(me, tmp_path, monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)
    me.user.will_answer(tmp_path)
    me.user.menu("Library", "Use other weights")
    assert "its own weights instead" in me.user.notice
    assert me.user.space.models.weights is None

    mine = shutil.copytree(WEIGHTS, tmp_path / "mine")
    me.user.will_answer(mine)
    me.user.menu("Library", "Use other weights")
    assert f"the weights in {mine}" in me.user.notice
    me.user.type("A dog runs.")
    assert me.user.span("dog")
