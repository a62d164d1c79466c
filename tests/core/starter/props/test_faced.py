"""The sun, the moon, a cloud and the wind as characters."""

import pytest

from core.library.disk.stored_records import exemplar
from core.library.library import Library
from core.scene.placement import Variant
from core.starter import props

LIBRARY = Library(props.segments(), ())
NOUNS = ["sun", "moon", "cloud", "wind"]


def picture(name, seconds=0.0, **aspects):
    return LIBRARY.segment(name).draw(seconds, Variant(**aspects), 80).pixels.tobytes()


@pytest.mark.parametrize("noun", NOUNS)
def test_the_noun_alone_means_the_plain_one(noun):
    assert exemplar(LIBRARY, noun).id == noun
    assert not exemplar(LIBRARY, noun).has_mouth
    faced = [record for record in LIBRARY.labelled(noun) if record.has_mouth]
    assert {record.adjectives for record in faced} == {("storybook",)}


def test_every_mood_and_every_mouth_looks_different():
    moods = LIBRARY.segment("storybook-cloud").record.offers["mood"]
    assert len({picture("storybook-cloud", mood=mood) for mood in (None, *moods)}) == len(moods) + 1
    mouths = ("shut", "small", "wide", "round")
    assert len({picture("storybook-cloud", mouth=mouth) for mouth in mouths}) == len(mouths)


def test_talking_is_mimed_unless_a_line_sets_the_mouth():
    name, times = "storybook-moon.talk", (0.0, 0.2, 0.4)
    assert len({picture(name, seconds) for seconds in times}) == len(times)
    assert len({picture(name, seconds, mouth="shut") for seconds in times}) == 1


@pytest.mark.parametrize(
    ("noun", "own"), [("sun", "shine"), ("moon", "shine"), ("cloud", "blow"), ("wind", "blow")]
)
def test_each_does_what_fits_it_and_every_action_shows(noun, own):
    records = LIBRARY.actions(f"storybook-{noun}")
    assert {record.action for record in records} & {"shine", "blow"} == {own}
    assert len({picture(record.id) for record in records}) == len(records)
