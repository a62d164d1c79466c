import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtTest import QTest

from core.limits import MAX_CAPTION_CHARACTERS
from core.scene.placement import Pin
from widgets.common.naming import BACKGROUND, step_colour


def styles(box):
    """Each coloured run of the caption, by its words."""
    text = box.toPlainText()
    runs = box.document().firstBlock().layout().formats()
    return {text[run.start : run.start + run.length]: QTextCharFormat(run.format) for run in runs}


def test_words_are_coloured_before_the_preview_follows(start_editor, monkeypatch):
    monkeypatch.setattr("app.controllers.story.pending_work._PAUSE_MILLISECONDS", 600_000)
    user = start_editor()
    user.wait()
    QTest.keyClicks(user.window.caption, "Mia waves in the park")
    user.until(lambda: set(styles(user.window.caption)) == {"Mia", "the park"})
    assert not user.scene.steps


def test_a_word_its_step_and_its_figure_select_each_other(fred):
    box, steps = fred.window.caption, fred.window.steps.list
    fred.click_word("Wilma")
    assert steps.rows[steps.currentRow()].name == "Wilma"
    assert fred.window.stage.marks.box

    fred.click(fred.window.stage.viewport(), fred.point_on("fred"))
    assert steps.rows[steps.currentRow()].name == "Fred"
    washes = {words: style.background().style() for words, style in styles(box).items()}
    lit = [words for words, wash in washes.items() if wash != Qt.BrushStyle.NoBrush]
    assert lit == ["Fred"]
    colour = step_colour(fred.scene.reading, fred.step("fred"))
    assert styles(box)["Fred"].foreground().color() == colour


def test_another_sentence_leaves_everyone_where_they_are(fred):
    before = {noun: fred.span(noun) for noun in ("fred", "hat", "wilma")}
    fred.type(" A cat is sleeping.")
    assert {noun: fred.span(noun) for noun in before} == before
    assert fred.span("cat")


def test_manual_work_survives_half_typed_words(fred):
    fred.drag(fred.point_on("wilma"), 30, 10)
    fred.click(fred.window.steps.accept)
    before = fred.document.draft
    fred.type("", replacing="to Wilma ")
    assert "wilma" not in [entity.noun for entity in fred.scene.reading.entities]
    fred.type("talking to Wi ", replacing="talking ")
    fred.type("Wilma", replacing="Wi")
    assert fred.document.draft == before


def test_manual_work_survives_clearing_the_caption_and_typing_it_again(fred):
    fred.drag(fred.point_on("wilma"), 30, 10)
    before = fred.document.draft
    fred.type("", replacing=before.text)
    assert fred.window.welcome.isVisible()
    fred.type(before.text)
    assert fred.document.draft == before


def test_a_new_name_keeps_everything(fred):
    fred.drag(fred.point_on("wilma"), 30, 10)
    before = fred.span("wilma")
    fred.type("Betty", replacing="Wilma")
    assert fred.span("betty") == before


def test_a_changed_word_releases_only_the_pin_it_contradicts(fred):
    fred.select("hat")
    fred.choose(fred.window.pick_inspector.choosers["colour"], "green")
    fred.click(fred.window.pick_inspector.pins[Pin.SIZE])
    fred.type("red", replacing="blue")
    assert fred.span("hat").pins == {Pin.SIZE}
    assert "red" in fred.library.words(fred.span("hat").pick)
    assert "colour" in fred.notice


def test_words_can_be_unmarked_and_marked_again(fred):
    box = fred.window.caption
    fred.select_words("Wilma")
    box.words_menu().actions()[0].trigger()
    fred.wait()
    assert [row.name for row in fred.window.steps.list.rows][1:] == ["Fred", "a blue hat"]

    fred.select_words("a blue hat")
    box.words_menu().actions()[0].trigger()
    fred.wait()
    assert "a blue hat" not in styles(box)
    box.words_menu().actions()[0].trigger()
    fred.wait()
    assert "blue" in fred.library.words(fred.span("hat").pick)


def test_action_partner_and_count_can_be_corrected(user):
    user.type("A girl is standing in the park. A dog is sleeping.")
    inspector = user.window.reading_inspector
    user.select("girl")
    user.choose(inspector.verb, "dance")
    assert "dance" in user.library.words(user.span("girl").pick)

    user.choose(inspector.partner, "a dog")
    user.choose(inspector.relation, "behind")
    beat = next(b for b in user.scene.reading.beats if b.entity == user.step("girl").entity)
    assert (beat.verb, beat.relation, beat.partner) == ("dance", "behind", user.step("dog").entity)

    user.fill(inspector.count, "2")
    assert [row.name for row in user.window.steps.list.rows][1:] == ["girl 1", "girl 2", "a dog"]
    assert all(user.scene.span(step) for step in user.scene.steps)


def test_an_unknown_noun_is_warned_of_at_its_word(user):
    user.type("Mia holds a theodolite.")
    style = styles(user.window.caption)["a theodolite"]
    assert style.underlineStyle() == style.UnderlineStyle.WaveUnderline
    assert "theodolite" in user.window.caption.accessibleDescription()


def test_a_caption_that_looks_like_html_is_shown_as_typed(user):
    caption = "<b>Mia</b> &amp; a <img src=x> dog"
    user.type(caption)
    assert user.window.caption.toPlainText() == user.scene.reading.caption == caption


def test_colours_fall_on_the_right_words_after_an_emoji(user):
    user.type("\N{GRINNING FACE}\N{GRINNING FACE} Mia waves at a dog.")
    box = user.window.caption
    user.click_word("dog")
    assert user.document.step == user.step("dog")
    assert box.chosen_words() == (18, 21)


@pytest.mark.parametrize(
    ("text", "cause"), [("x" * MAX_CAPTION_CHARACTERS, "characters"), (" Ninety dogs run.", "24")]
)
def test_a_caption_past_a_limit_is_refused_and_the_scene_kept(fred, text, cause):
    fred.click(fred.window.steps.accept)
    before = fred.scene
    fred.type(text)
    assert cause in fred.notice
    assert fred.scene == before
    fred.press("Ctrl+Z")
    assert not fred.notice


def test_an_empty_caption_is_named(user):
    user.type(" ")
    assert "empty" in user.notice


def test_undo_in_the_caption_box_takes_back_the_typing_and_its_scene(fred):
    fred.click(fred.window.steps.accept)
    before = fred.document.draft
    fred.type(" A cat is sleeping.")
    after = fred.document.draft
    fred.window.caption.setFocus()
    fred.press("Ctrl+Z")
    assert fred.document.draft == before
    assert fred.window.caption.toPlainText() == before.text
    assert BACKGROUND in before.accepted
    fred.press("Ctrl+Shift+Z")
    assert fred.document.draft == after
