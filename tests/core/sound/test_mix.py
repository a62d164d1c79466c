from dataclasses import replace

import numpy as np
import pytest

from core.scene.reading import Reading
from core.scene.scene import Film, Scene, TitleCard
from core.scene.speech import Line
from core.sound.limits import RATE
from core.sound.mix import Soundtrack

VOICE, MUSIC = 1000, 200  # hertz


@pytest.fixture(scope="module")
def film(tone):
    """Ten seconds, with a line from 5 to 6."""
    line = Line("Hello", 0.25, 0.75, "Mia", recording=tone(1, VOICE))
    scenes = (Scene(Reading(""), seconds=3), Scene(Reading(""), seconds=4, lines=(line,)))
    return Film((*scenes, Scene(Reading(""), seconds=2)), title=TitleCard("Title", seconds=1))


def strength(track, hertz, start, end):
    left = track.between(start, end)[:, 0]
    return abs(left @ np.exp(-2j * np.pi * hertz * np.arange(len(left)) / RATE)) / len(left)


def test_a_line_is_heard_from_its_start(film):
    whole = np.concatenate(list(Soundtrack(film).blocks()))
    sounding = np.flatnonzero(np.abs(whole[:, 0]) > 500) / RATE
    assert len(whole) == 10 * RATE
    assert (sounding[0], sounding[-1]) == pytest.approx((5, 6), abs=0.005)


def test_music_repeats_ducks_under_a_line_and_fades_out(film, tone):
    track = Soundtrack(replace(film, music=tone(2, MUSIC)))
    before, under, after, last = (strength(track, MUSIC, it, it + 0.2) for it in (1, 5.4, 7, 9.8))
    assert before == pytest.approx(after, rel=0.05)
    assert 0.2 * before < under < 0.4 * before
    assert last < 0.1 * before
    assert strength(track, VOICE, 5.4, 5.6) > 5 * under


def test_stretches_join_exactly(film, tone):
    track = Soundtrack(replace(film, music=tone(2, MUSIC)))
    parts = [track.between(4.5, 4.9), track.between(4.9, 5.333), track.between(5.333, 7)]
    assert np.array_equal(np.concatenate(parts), track.between(4.5, 7))


def test_a_recording_ends_with_its_scene(film):
    short = replace(film.scenes[1], seconds=0.8)
    track = Soundtrack(Film((short, film.scenes[0])))
    assert track.between(0.7, 0.8).any() and not track.between(0.8, 2).any()


def test_a_film_with_nothing_to_hear_is_silent(film, tone):
    assert not Soundtrack(film).is_silent
    assert Soundtrack(Film(film.scenes[:1], music=tone(1), music_volume=0)).is_silent
