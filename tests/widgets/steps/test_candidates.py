import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QShortcut
from PySide6.QtWidgets import QApplication

from core.compose.proposal import BackgroundCandidate, Candidate, Score
from core.scene.placement import Pick
from widgets.common.theme import theme
from widgets.steps.candidates import CandidateStrip

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


@pytest.fixture
def picks(stage_proposal):
    return [candidate.pick for candidate in stage_proposal.candidates]


@pytest.fixture
def strip(qtbot, library, renderer, stage_proposal, picks):
    strip = CandidateStrip()
    qtbot.addWidget(strip)
    strip.resize(780, 200)
    strip.set_library(library, renderer)
    strip.set_candidates("Ben", stage_proposal.candidates, picks[0])
    with qtbot.waitActive(strip):
        strip.show()
        strip.activateWindow()
    return strip


@pytest.fixture
def card(strip, pixels_of):
    def look(row):
        rect = rect_of(strip, row)
        return pixels_of(strip.cards.viewport())[:, rect.left() : rect.right()]

    return look


def rect_of(strip, row):
    return strip.cards.visualRect(strip.cards.model().index(row, 0))


def coloured(pixels, colour):
    return (pixels == QColor(colour).getRgb()[:3]).all(axis=-1)


def test_thumbnails_arrive_and_then_move(qtbot, card):
    qtbot.waitUntil(lambda: bool(card(0)[30:100, 20:-20].std() > 20))
    first = card(0)
    qtbot.waitUntil(lambda: not np.array_equal(card(0), first))


def test_paused_thumbnails_arrive_but_hold_still_until_they_are_let_go(qtbot, strip, card):
    strip.set_paused(True)
    qtbot.waitUntil(lambda: bool(card(0)[30:90, 20:-20].std() > 20))
    first = card(0)
    qtbot.wait(300)
    assert np.array_equal(card(0), first)
    strip.set_paused(False)
    qtbot.waitUntil(lambda: not np.array_equal(card(0), first))


def test_a_card_shows_its_words_and_both_parts_of_its_score(strip, card):
    strip.set_candidates("Ben", [Candidate(Pick("old-man.walk.talk"), Score(0.2, 0.4))], None)
    bars = card(0)[-30:]
    fit, words = (coloured(bars, part).any(axis=0).sum() for part in (theme().fit, theme().words))
    assert words / fit == pytest.approx(2, abs=0.2)
    assert strip.cards.tiles[0].title == "old man · walk, talk"
    assert "Matches the words: 0.40" in strip.cards.tiles[0].details


def test_the_reason_is_that_of_the_card_pointed_at_or_else_the_present_one(qtbot, strip):
    assert strip.reason.text() == "Reason 0."
    qtbot.mouseMove(strip.cards.viewport(), rect_of(strip, 2).center())
    assert strip.reason.text() == "Reason 2."


def test_only_the_present_pick_is_ringed(strip, card, stage_proposal, picks):
    strip.set_candidates("Ben", stage_proposal.candidates, picks[2])
    assert [row for row in range(6) if coloured(card(row)[50, 0], theme().fit)] == [2]


def test_hovering_previews_until_the_pointer_leaves(qtbot, strip, heard, picks):
    previews = heard(strip.previewed)
    qtbot.mouseMove(strip.cards.viewport(), rect_of(strip, 1).center())
    assert (strip.fit.text(), strip.words.text()) == ("Fit 0.41", "Words 0.35")
    QApplication.sendEvent(strip.cards.viewport(), QEvent(QEvent.Type.Leave))
    assert previews == [(picks[1],), (None,)]
    assert strip.fit.text() == "Fit 0.48"


def test_a_click_or_a_number_picks(qtbot, strip, heard, picks):
    chosen = heard(strip.chosen)
    qtbot.mouseClick(strip.cards.viewport(), LEFT, pos=rect_of(strip, 3).center())
    qtbot.keyClicks(strip.cards, "290")
    assert chosen == [(picks[3],), (picks[1],)]


def test_arrows_preview_and_enter_picks_unless_it_is_picked(qtbot, strip, heard, picks):
    previews, chosen = heard(strip.previewed), heard(strip.chosen)
    QShortcut(Key.Key_Return, strip, lambda: chosen.append("accept"))
    strip.cards.setFocus()
    for key in (Key.Key_Return, Key.Key_Right, Key.Key_Return):
        qtbot.keyClick(strip.cards, key)
    assert previews == [(picks[1],)]
    assert chosen == ["accept", (picks[1],)]


def test_typing_searches_after_a_pause_and_escape_goes_back(qtbot, strip, heard):
    searches = heard(strip.searched)
    qtbot.keyClicks(strip.search, "red hat ")
    qtbot.waitUntil(lambda: bool(searches))
    qtbot.keyClick(strip.search, Key.Key_Escape)
    assert searches == [("red hat",), ("",)]


def test_more_like_this_and_the_count_are_asked_for(qtbot, strip, heard, picks):
    similar, counts = heard(strip.similar_requested), heard(strip.count_changed)
    qtbot.mouseClick(strip.similar, LEFT)
    qtbot.keyClick(strip.top, Key.Key_Up)
    assert (similar, counts, strip.count) == ([(picks[0],)], [(7,)], 7)


def test_a_second_click_on_more_like_this_goes_back(qtbot, strip, heard):
    searches = heard(strip.searched)
    for _ in range(2):
        qtbot.mouseClick(strip.similar, LEFT)
    assert searches == [("",)]


def test_backgrounds_are_shown_and_picked_the_same_way(qtbot, strip, heard, card):
    ids = ("park-day", "park-night")
    strip.set_candidates("park", [BackgroundCandidate(it, Score(0.3, 0.3)) for it in ids], ids[0])
    chosen = heard(strip.chosen)
    qtbot.waitUntil(lambda: bool(card(1)[15:40, 30:100].mean() < 130))
    assert card(0)[15:40, 30:100].mean() > 150
    strip.choose(1)
    assert chosen == [("park-night",)]


def test_a_long_title_like_html_is_text_and_widens_nothing(strip, stage_proposal):
    before, title = strip.minimumSizeHint(), "<b>Ben</b>" * 50
    strip.set_candidates(title, stage_proposal.candidates, None)
    assert strip.heading.textFormat() == Qt.TextFormat.PlainText
    assert title in strip.heading.text()
    assert strip.minimumSizeHint().width() <= before.width()
