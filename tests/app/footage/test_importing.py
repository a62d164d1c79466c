import shutil
import threading

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from app.footage.model_downloads import PURPOSES
from core.library.disk.store import Store
from core.library.entries import item_id
from core.scene.geometry import Point


def test_a_drawing_is_dropped_named_and_added_and_then_walks(me, drawing):
    me.drop(drawing, on=me.user.window.caption.viewport())
    assert me.mask[200, 120]
    assert not me.mask[20, 20]
    assert not me.window.better_cutter.isVisible()
    me.user.fill(me.window.focusWidget(), "Zog")
    [zog] = me.entries
    assert not me.window.isVisible()
    assert item_id(me.user.span("zog").pick.segment) == zog.id
    assert me.panel.grid.tiles[0].noun == "Zog"
    walk = me.user.span("zog")
    assert walk.pick.segment == f"{zog.id}.walk"
    assert walk.track.keys[0].x != walk.track.keys[-1].x
    assert me.user.window.transport.playing
    me.user.window.transport.pause()

    me.drop(drawing)
    me.user.fill(me.window.focusWidget(), "Zog")
    assert me.entries == [zog]
    assert "already has" in me.user.notice


def test_a_drawing_is_brushed_and_erased_and_is_mended_after_it_is_added(me, drawing):
    me.drop(drawing)
    me.user.click(me.window.tools.buttons["brush"])
    me.box(170, 200, 220, 200)
    me.user.click(me.window.tools.buttons["eraser"])
    me.click(120, 200)
    assert (me.mask[200, 210], me.mask[200, 120], me.mask[110, 120]) == (True, False, True)
    me.user.fill(me.window.subjects.rows[0].name, "Zog")

    def belly():
        """Its pixel as the scene has it."""
        reel = me.footage_workspace.library.segment(me.entries[0].id).reel
        pixels, box = reel.pixels(0), reel.frame_infos[0].box
        assert box.right > 220
        return pixels[200 - round(box.top), 120 - round(box.left)]

    assert belly()[3] == 0
    me.panel.mend_requested.emit(me.entries[0])
    me.user.wait()
    dialog = me.footage_workspace.mending.dialog
    me.drag(dialog.view, *(dialog.view.to_pixels(Point(x, 200)).toPoint() for x in (110, 130)))
    me.user.click(dialog.save)
    red, green, _, alpha = belly()
    assert alpha == 255 and red < 120 < green  # as in the original file
    assert me.user.span("zog").pick.segment.startswith(me.entries[0].id)
    me.user.click(me.user.window.notices.button)
    assert belly()[3] == 0


def test_a_word_that_cannot_be_drawn_offers_the_users_own_picture(me, drawing):
    me.user.type("A girl stands next to a theodolite.")
    girl = me.user.span("girl")
    [(mention, link)] = me.footage_workspace.new_items.links.links.items()
    assert mention.text == "a theodolite"
    me.user.will_answer(drawing)
    me.user.click(link)
    me.user.click(me.window.add)
    assert me.user.span("theodolite").pick.segment == me.entries[0].id
    assert me.user.span("girl").track == girl.track
    assert not me.footage_workspace.new_items.links.links
    assert not me.user.scene.notices


def test_a_mask_is_corrected_by_clicks_and_undo_keeps_the_name(me, photo):
    me.drop(photo)
    assert not me.window.add.isEnabled()
    assert me.window.better_cutter.download.text() == "Download 156 MB"
    me.box(25, 58, 150, 102)
    assert me.mask[80, 50]
    assert me.mask[85, 130]
    me.click(130, 85, Qt.MouseButton.RightButton)
    assert me.mask[80, 50]
    assert not me.mask[85, 130]
    me.write(me.window.subjects.rows[0].name, "ball")
    me.user.click(me.window.tools.undo)
    assert me.mask[85, 130]
    me.user.click(me.window.tools.redo)
    me.user.will_answer(QMessageBox.StandardButton.Cancel)
    assert not me.window.close()
    me.user.click(me.window.add)
    [ball] = me.entries
    assert ball.words.nouns == ("ball",)
    assert 0.9 < ball.aspect < 1.1


def test_find_with_no_words_marks_the_obvious_subject(me, tmp_path):
    backdrop = Image.new("RGB", (160, 120), "navy")
    backdrop.paste("orange", (60, 40, 110, 90))
    backdrop.save(tmp_path / "parcel.png")
    me.drop(tmp_path / "parcel.png")
    me.user.click(me.window.seek)
    assert me.mask[65, 85]
    assert not me.mask[20, 20]
    me.user.click(me.window.subjects.rows[0].remove)
    assert not me.window.add.isEnabled()


def test_a_captioned_video_becomes_a_training_clip(me, video):
    me.drop(video)
    me.window.scrubber.slider.setValue(4)
    me.box(34, 60, 74, 100)
    me.write(me.window.subjects.rows[0].name, "Reddy")
    me.user.click(me.window.another)
    me.box(113, 68, 147, 102)
    me.write(me.window.subjects.rows[1].name, "lemon")
    me.write(me.window.setting, "lawn")
    me.write(me.window.caption.text, "A ball rolls to a lemon.")
    assert [tie.currentText() for tie in me.window.caption.ties] == ["not shown", "lemon"]
    me.user.choose(me.window.caption.ties[0], "Reddy")
    me.user.click(me.window.add)

    items = {entry.words.text: entry for entry in me.entries}
    [clip] = Store.open(me.footage_workspace.libraries.usual).clips()
    shown = {clip.reading.entity(it.entity).mention.text: it.segment for it in clip.appearances}
    assert shown == {"A ball": items["Reddy"].id, "a lemon": items["lemon"].id}
    assert clip.background == items["lawn"].id
    assert items["Reddy"].frames == 8
    assert not me.window.add.isEnabled()  # the window stays, ready for more of the video


def test_a_setting_that_cannot_be_drawn_takes_a_whole_picture(me, drawing):
    me.user.type("A dog runs in the planetarium.")
    [link] = me.footage_workspace.new_items.links.links.values()
    me.user.will_answer(drawing)
    me.user.click(link)
    me.user.click(me.window.add_whole)
    [place] = me.entries
    assert (place.kind, place.words.nouns) == ("background", ("planetarium",))
    assert me.user.scene.backdrop.background == place.id
    assert not me.footage_workspace.new_items.links.links


def test_a_bad_file_is_refused_by_name_and_the_rest_of_the_folder_goes_on(me, drawing, tmp_path):
    (tmp_path / "0 empty.mp4").touch()
    (tmp_path / "z broken.png").write_bytes(b"no picture")
    me.drop(tmp_path)
    assert me.window.files.count() == 3
    assert "0 empty.mp4 is empty" in me.window.view.empty_text
    me.user.click(me.window.add_all)
    assert [entry.source.name for entry in me.entries] == [drawing.name]
    assert "z broken.png" in me.user.notice

    me.user.click(me.user.window.notices.button)
    me.user.fill(me.footage_workspace.items.dialog.name, "Zog")
    assert item_id(me.user.span("zog").pick.segment) == me.entries[0].id


def test_a_cancelled_import_adds_nothing_and_keeps_the_marks(me, video):
    me.drop(video)
    me.box(10, 60, 50, 100)
    held, task_queue = threading.Event(), me.footage_workspace.task_queue
    blocker = task_queue.add("Waiting", lambda _: held.wait(), print, print)
    try:
        QTest.mouseClick(me.window.add, Qt.MouseButton.LeftButton)
        assert "1 more to do" in me.panel.task_bar.label.text()
        task_queue.cancel(blocker)
        QTest.mouseClick(me.window.task_bar.cancel, Qt.MouseButton.LeftButton)
    finally:
        held.set()
    me.user.wait()
    assert not me.entries
    assert not me.panel.task_bar.isVisible()
    assert me.window.add.isEnabled()


def test_a_missing_model_is_offered_and_a_wrong_folder_is_refused(me, photo, tmp_path):
    me.drop(photo)
    me.user.fill(me.window.words, "ball")
    dialog = me.footage_workspace.downloads.dialog
    [offer] = (it for it in dialog.offers.values() if it.isVisible())
    assert offer.download.text() == "Download 615 MB"
    me.user.will_answer(tmp_path)
    me.user.click(offer.browse)
    assert "model.safetensors" in dialog.failure.text()
    assert offer.browse.isEnabled()


def test_a_model_is_taken_from_a_folder_and_what_needed_it_goes_on(
    start_importer, hub, tmp_path, monkeypatch
):
    contents = {"config.json": b"{}", "parts/weights": bytes(500_000)}
    model = hub.publish("nobody/small", contents)
    monkeypatch.setitem(PURPOSES, model, "It fits in a test.")
    for name, data in contents.items():
        file = tmp_path / "stick" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    me, ran = start_importer(), []
    downloads = me.footage_workspace.downloads
    downloads.with_model(model, lambda: ran.append(model.is_present))
    me.user.will_answer(tmp_path / "stick")
    me.user.click(downloads.dialog.offers[model].browse)
    assert ran == [True]
    assert not downloads.dialog.isVisible()
    assert downloads.dialog.offers[model].is_present
    shutil.rmtree(tmp_path / "stick")
    assert model.is_present


def test_an_item_takes_over_from_the_starters_only_when_asked(me, drawing):
    me.user.type("A dog runs.")
    starters = me.user.span("dog").pick
    me.drop(drawing)
    me.user.fill(me.window.focusWidget(), "dog")
    assert me.user.span("dog").pick == starters
    me.user.click(me.user.window.notices.button)
    assert item_id(me.user.span("dog").pick.segment) == me.entries[0].id
