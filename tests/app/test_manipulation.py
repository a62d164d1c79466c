from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.scene.geometry import Point
from core.scene.placement import Pick, Pin
from widgets.stage.marks import Grip


def handle(user, grip):
    return next(h.position.toPoint() for h in user.window.stage.marks.handles if h.grip is grip)


def test_a_drag_is_one_step_of_undo_and_the_hat_follows(fred):
    before, edits = fred.document.draft, fred.document.history.count()
    man, hat = fred.figure("fred").key.x, fred.figure("hat").key.x
    fred.drag(fred.point_on("fred"), 50, 0)
    shift = fred.figure("fred").key.x - man
    assert shift > 0
    assert fred.figure("hat").key.x - hat == pytest.approx(shift, abs=0.01)
    assert fred.document.history.count() == edits + 1
    assert not fred.window.candidates.cards.thumbnails.paused
    fred.press("Ctrl+Z")
    assert fred.document.draft == before


def test_escape_abandons_a_drag(fred):
    before, start = fred.document.draft, fred.point_on("wilma")
    surface, left = fred.window.stage.viewport(), Qt.MouseButton.LeftButton
    QTest.mousePress(surface, left, pos=start)
    QTest.mouseMove(surface, start + QPoint(40, 0))
    QTest.keyClick(fred.window.stage, Qt.Key.Key_Escape)
    QTest.mouseRelease(surface, left, pos=start + QPoint(40, 0))
    assert fred.document.draft is before


def test_handles_resize_and_rotate(fred):
    fred.select("wilma")
    scale = fred.figure("wilma").key.scale
    fred.drag(handle(fred, Grip.CORNER), 10, 40)
    assert fred.figure("wilma").key.scale < scale
    assert fred.span("wilma").pins == {Pin.SIZE}
    fred.drag(handle(fred, Grip.TURN), 20, 40)
    assert fred.figure("wilma").key.angle > 0


def test_keys_nudge_flip_restack_and_delete(fred):
    fred.select("wilma")
    fred.press("F6")
    before = fred.span("wilma")
    for keys in ("Right", "F", "Ctrl+["):
        fred.press(keys)
    after = fred.span("wilma")
    assert after.track.keys[0].x > before.track.keys[0].x
    assert after.pick.mirrored != before.pick.mirrored
    assert after.depth < fred.span("fred").depth
    fred.press("Del")
    assert fred.span("wilma") is None


def test_a_key_point_is_added_and_dragged(fred):
    fred.select("wilma")
    fred.window.transport.step(20)
    moment, before = fred.window.transport.moment, fred.span("wilma").track
    fred.press("F6")
    fred.press("K")
    keys = fred.span("wilma").track.keys
    index = [key.moment for key in keys].index(moment)
    point = fred.window.stage.to_pixels(keys[index].foot).toPoint()
    fred.drag(point, 0, -30)
    track = fred.span("wilma").track
    assert track.at(moment).y < before.at(moment).y
    assert track.keys[0] == before.keys[0]


def test_a_hat_is_detached_and_attached_to_someone_else(fred):
    fred.select("hat")
    fred.menu("Entity", "Detach")
    resting = fred.figure("hat").key
    fred.drag(fred.point_on("fred"), 40, 0)
    assert fred.figure("hat").key == resting
    fred.select("hat")
    fred.menu("Entity", "Attach to", "Wilma")
    assert fred.span("hat").track.attachment.support == fred.step("wilma").entity
    assert "follows Wilma" in [row.detail for row in fred.window.steps.list.rows]


def test_a_right_click_on_a_figure_offers_its_edits(fred):
    fred.select("hat")
    fred.window.stage.menu_requested.emit(fred.step("hat").entity, QPoint(0, 0))
    assert "Detach" in [each.iconText() for each in QApplication.activePopupWidget().actions()]
    QApplication.activePopupWidget().close()


def test_anything_in_the_library_can_be_added_and_outlasts_typing(fred):
    fred.window.stage.dropped.emit(Pick("dog"), Point(0.6, 0.95))
    fred.wait()
    dog = fred.span("dog")
    assert dog.track.keys[0].foot == (0.6, 0.95)
    fred.type(" A cat is sleeping.")
    assert replace(fred.span("dog"), aim=None) == dog  # though it may look at the newcomer


def test_adding_to_an_empty_scene_gives_it_a_background(user):
    user.fill(user.window.library.search, "apple")
    user.press("Return")
    assert user.scene.backdrop
    assert "apple" in user.library.words(user.span("apple").pick)


def test_the_stage_zooms_and_fits(fred):
    stage = fred.window.stage
    fitted = stage.to_pixels(Point(0.5, 0.9))
    fred.press("Ctrl+=")
    assert stage.to_pixels(Point(0.5, 0.9)).x() > fitted.x()
    fred.press("Ctrl+0")
    assert stage.to_pixels(Point(0.5, 0.9)) == fitted


def test_time_is_played_stepped_and_set(fred):
    transport = fred.window.transport
    fred.press(".")
    assert transport.moment == 1 / 74
    fred.press("Space")
    fred.until(lambda: transport.moment != 1 / 74)
    fred.press("Space")
    assert not transport.playing
    fred.fill(transport.duration, "5")
    assert fred.scene.seconds == 5
    assert not fred.document.draft.accepted  # Enter was the field's, and not Accept


def test_an_upright_frame_keeps_everyone_in_view(fred):
    fred.choose(fred.window.transport.shape, "Upright")
    view = fred.scene.camera.view
    assert fred.document.film.size == (720, 1280)
    for noun in ("fred", "wilma"):
        assert view.left <= fred.figure(noun).box.left < fred.figure(noun).box.right <= view.right


def test_a_drag_ends_quietly_if_the_figures_words_were_just_deleted(fred):
    fred.type(" A cat is sleeping.")
    surface, cat = fred.window.stage.viewport(), fred.point_on("cat")
    fred.select_words(" A cat is sleeping.")
    QTest.keyClick(fred.window.caption, Qt.Key.Key_Backspace)

    QTest.mousePress(surface, Qt.MouseButton.LeftButton, pos=cat)
    QTest.mouseMove(surface, cat + QPoint(20, 0))
    fred.wait()
    settled = fred.document.draft
    QTest.mouseMove(surface, cat + QPoint(40, 0))
    QTest.mouseRelease(surface, Qt.MouseButton.LeftButton, pos=cat + QPoint(40, 0))
    fred.wait()

    assert "cat" not in [entity.noun for entity in fred.scene.reading.entities]
    assert (fred.document.draft, fred.notice) == (settled, "")
