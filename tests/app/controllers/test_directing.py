"""Lines, sound, camera, title and cast, set by hand."""

import wave

import numpy as np
import pysubs2
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from core.scene.placement import Pick
from core.scene.speech import Lettering
from widgets.common.dragging import drag_data


def attach(user, number, path):
    user.click(user.window.lines.cards[number].attach)
    user.will_answer(path)
    user.click(user.space.sound.record_dialog.browse)
    user.activate()


def hum(path, seconds):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((8000 * np.sin(np.arange(8000 * seconds) / 4)).astype("<i2").tobytes())
    return path


def shown_as(user, noun):
    """The pick that shows a name, in each scene that has it."""
    return [
        scene.placement(entity.id).spans[0].pick
        for scene in user.document.film.scenes
        for entity in scene.reading.entities
        if entity.noun == noun
    ]


def test_a_line_is_added_typed_given_a_speaker_and_shown_on_the_stage(teller):
    before, lines = teller.picture(), teller.window.lines
    teller.turn_to("Scene")
    teller.click(lines.add)
    QTest.keyClicks(teller.window.focusWidget(), "<b>Hi</b>")
    teller.choose(lines.cards[-1].speaker, "Ben")
    line = teller.scene.lines[-1]
    assert (line.text, line.name, line.speaker) == ("<b>Hi</b>", "Ben", teller.step("ben").entity)

    with_bubble = teller.picture()
    teller.turn_to("Film")
    teller.choose(teller.window.speech.lettering, "not shown")
    assert teller.document.film.speech.lettering is Lettering.NEITHER
    assert before != with_bubble != teller.picture()
    for _ in range(3):
        teller.press("Ctrl+Z")
    assert teller.scene.lines[-1].text == "Hello!"


def test_typing_in_a_line_rewrites_its_quotation_and_keeps_the_accepted_steps(teller):
    teller.open_scene(1)
    teller.click(teller.window.steps.accept_all)
    teller.turn_to("Scene")
    before = teller.document.draft
    number = next(n for n, line in enumerate(teller.scene.lines) if line.name == "Mia")
    teller.fill(teller.window.lines.cards[number].words, "Bye!")
    assert teller.window.caption.toPlainText() == 'Mia walks in the kitchen. "Bye!" says Mia.'
    assert teller.document.draft.accepted == before.accepted
    teller.type(" A cat sleeps.")
    assert teller.scene.lines[number].text == "Bye!"


def test_a_recording_lengthens_its_scene_and_music_is_added_and_removed(teller, tmp_path):
    teller.open_scene(1)
    teller.turn_to("Scene")
    number = next(n for n, line in enumerate(teller.scene.lines) if line.name == "Mia")
    attach(teller, number, hum(tmp_path / "take & 1.wav", 8))
    assert teller.scene.lines[number].recording.title == "take & 1.wav"
    teller.fill(teller.window.transport.duration, "2")
    assert teller.window.transport.duration.value() >= 8
    assert "lines need" in teller.notice

    teller.turn_to("Film")
    (tmp_path / "bad.mp3").write_bytes(b"not a sound")
    for path in (tmp_path / "bad.mp3", hum(tmp_path / "tune.wav", 1)):
        assert teller.document.film.music is None
        teller.will_answer(path)
        teller.click(teller.window.music.add)
        assert ("bad.mp3" in teller.notice) == (path.name == "bad.mp3")
    teller.click(teller.window.transport.play_button)  # with no audio device, or with one
    teller.until(lambda: teller.window.transport.moment > 0)
    teller.click(teller.window.music.music)
    assert teller.document.film.music is None


def test_voices_that_are_not_installed_are_explained(teller, monkeypatch):
    monkeypatch.setattr("app.controllers.speech.dialogue.voices_installed", lambda: False)
    teller.turn_to("Film")
    teller.window.speech.voices.click()
    assert "optional extra" in teller.notice
    assert not teller.window.speech.voices.isChecked()


def test_the_title_card_shows_while_it_is_typed(teller):
    teller.menu("Film", "Title card")
    QTest.keyClicks(teller.window.focusWidget(), "A day out")
    assert teller.document.film.title.text == "A day out"
    assert teller.window.film_screen.isVisible()
    teller.press("Ctrl+Z")
    assert teller.document.film.title is None
    assert teller.window.stage.isVisible()


def test_a_name_is_recast_in_every_scene_from_the_cast_the_library_or_the_stage(teller):
    cast, library, ben = teller.window.cast, teller.library, shown_as(teller, "ben")
    teller.turn_to("Film")
    teller.click_item(cast.portraits, 0)
    teller.choose(cast.subject, "old woman")
    assert {library.record(pick).subject for pick in shown_as(teller, "mia")} == {"old-woman"}

    data, left, plain = drag_data(Pick("apple")), Qt.LeftButton, Qt.NoModifier
    cast.portraits.dropEvent(QDropEvent(QPointF(20, 20), Qt.CopyAction, data, left, plain))
    teller.wait()
    assert {pick.segment for pick in shown_as(teller, "mia")} == {"apple"}
    teller.press("Ctrl+Z")

    teller.select("mia")
    assert not teller.window.cast_everywhere.isVisible()
    teller.choose(teller.window.pick_inspector.choosers["subject"], "boy")
    assert len({library.character(pick) for pick in shown_as(teller, "mia")}) == 2
    teller.click(teller.window.cast_everywhere)
    assert {library.record(pick).subject for pick in shown_as(teller, "mia")} == {"boy"}
    assert shown_as(teller, "ben") == ben


def test_a_range_of_scenes_exports_as_subtitles_and_the_film_as_a_storyboard(teller, tmp_path):
    dialog = teller.window.export_dialog
    teller.click(teller.window.export)
    dialog.path.setText(str(tmp_path / "part.srt"))
    assert not dialog.frame.isEnabled()
    teller.choose(dialog.scenes.kind, "Some scenes")
    dialog.scenes.first.setValue(2)
    teller.click(dialog.start)
    said = pysubs2.load(str(tmp_path / "part.srt"))[0]
    assert "Good morning" in said.text
    assert said.start < 1000 * teller.document.film.scenes[1].seconds

    dialog = teller.window.export_dialog
    teller.click(teller.window.export)
    assert not dialog.paper.isVisible()
    dialog.path.setText(str(tmp_path / "board.pdf"))
    teller.choose(dialog.page_layout, "Storyboard, 3 across and 2 down")
    teller.choose(dialog.paper, "Letter")
    teller.click(dialog.start)
    assert PdfReader(tmp_path / "board.pdf").pages[0].mediabox.width == 792
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "board.pdf").pages)
    assert "Mia waves" in text
    assert "Ben sleeps" in text


def test_mending_a_typo_keeps_a_recording_and_rewritten_narration(teller, tmp_path):
    teller.open_scene(1)
    teller.type("mornign", replacing="morning")
    teller.turn_to("Scene")
    teller.fill(teller.window.lines.cards[0].words, "Breakfast time.")
    attach(teller, 1, hum(tmp_path / "take.wav", 1))

    teller.type("morning", replacing="mornign")
    teller.type("strolls", replacing="walks")

    narration, speech = teller.scene.lines
    assert (narration.text, speech.text) == ("Breakfast time.", "Good morning.")
    assert speech.recording.title == "take.wav"


def test_lines_that_a_scene_has_no_time_for_go_on_in_a_new_one(teller, tmp_path):
    teller.open_scene(1)
    teller.click(teller.window.steps.accept_all)
    accepted = teller.document.draft.accepted
    teller.turn_to("Scene")
    for number in (0, 1):
        attach(teller, number, hum(tmp_path / f"take {number}.wav", 70))
    scenes = teller.document.film.scenes
    heard = [
        [(line.end - line.start) * each.seconds for line in each.lines] for each in scenes[1:3]
    ]
    assert heard == [[pytest.approx(70, abs=0.1)]] * 2
    assert (len(scenes), teller.document.draft.accepted) == (4, accepted)


@pytest.mark.parametrize("where", ["caption", "line"])
def test_a_speech_too_long_for_a_scene_goes_on_in_a_new_one(teller, where):
    speech = " ".join(f"This is thought {number}!" for number in range(80))
    teller.open_scene(1)
    if where == "caption":
        teller.type(speech, replacing="Good morning,")
    else:
        teller.turn_to("Scene")
        teller.window.lines.words_edited.emit(1, speech)
    scenes = teller.document.film.scenes
    assert len(scenes) == 4
    assert " ".join(line.text for each in scenes for line in each.lines if line.name) == speech
