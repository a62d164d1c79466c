"""Spans become figures: loops keep time, aims are followed, and one span gives way to the next."""

from itertools import pairwise
from math import dist, remainder

import numpy as np
import pytest

from core.render.frame.figures import figures
from core.scene.placement import Attachment, Key, Pick, Placement, Span, Track
from core.scene.reading import Reading
from core.scene.scene import Scene

SCALE = 0.25  # stage units a metre
FRAMES = np.linspace(0, 1, 151)  # 50 a second


def span(segment, *xs, up=0.0, start=0.0, end=1.0, mirrored=False, on=None, **fields):
    """Places are in metres, and evenly spread over its time."""
    moments = np.linspace(start, end, len(xs))
    keys = (Key(at, x * SCALE, 0.9 - up * SCALE, SCALE) for at, x in zip(moments, xs, strict=True))
    return Span(Pick(segment, mirrored=mirrored), Track(tuple(keys), on), 0, start, end, **fields)


def held_by(holder, **times):
    return span("apple", 0, on=Attachment(holder, "hand", "grip"), **times)


def scene_of(**spans):
    placements = tuple(Placement(entity, tuple(own)) for entity, own in spans.items())
    return Scene(Reading(""), None, placements, seconds=3.0)


def metres_between(first, second):
    return dist(first[:2], second[:2]) / SCALE


def largest_step(seen, scene, entity, anchor):
    places = [seen(scene, entity, moment).anchor(anchor) for moment in FRAMES]
    return max(metres_between(*pair) for pair in pairwise(places))


def test_a_gesture_plays_its_loop_once_and_holds_both_ends(seen):
    scene = scene_of(girl=[span("girl.stand.throw", 0, gesture=(0.2, 0.5))])
    times = [seen(scene, "girl", moment).seconds for moment in (0, 0.2, 0.3, 0.5, 1)]
    assert times == pytest.approx([0, 0, 1, 2.98, 2.98])


def test_a_gesture_that_takes_no_time_shows_its_end(seen):
    scene = scene_of(girl=[span("girl.fall", 0, gesture=(0, 0))])
    assert seen(scene, "girl", 0).seconds == pytest.approx(2.98)


def test_a_gesture_makes_one_jump(seen):
    scene = scene_of(boy=[span("boy.jump", 0, gesture=(0, 1))])
    aloft = [seen(scene, "boy", moment).outline.box.bottom < -0.05 for moment in FRAMES]
    assert sum(before != after for before, after in pairwise(aloft)) == 2


@pytest.mark.parametrize("segment", ["man.walk", "girl.run", "dog.walk", "car.roll"])
@pytest.mark.parametrize("xs", [(0, 0.2), (0, 14), (0, 0.3, 5), (0, 2, 1)])
def test_feet_and_wheels_keep_time_with_the_ground_at_any_speed(seen, library, segment, xs):
    record = library.segment(segment).record
    scene = scene_of(walker=[span(segment, *xs, mirrored=record.facing == "left")])
    for moment in FRAMES[::7]:
        figure = seen(scene, "walker", moment)
        late = figure.key.x / SCALE / record.pace - figure.seconds
        assert abs(remainder(late, record.seconds)) < 0.021


def test_those_at_rest_change_pose_together_and_on_twos(seen):
    scene = scene_of(man=[span("man.sit.talk", 0)], dog=[span("dog", 2, start=0.013)])
    changes = [
        [a != b for a, b in pairwise(seen(scene, who, moment).seconds for moment in FRAMES[2:-1])]
        for who in ("man", "dog")
    ]
    assert changes[0] == changes[1]
    assert sum(changes[0]) == 35


@pytest.mark.parametrize("segment", ["girl.dance", "man.stand.clap", "bird.fly", "dog.tremble"])
def test_a_quick_loop_has_a_new_pose_in_every_frame(seen, segment):
    scene = scene_of(actor=[span(segment, 0)])
    assert all(a != b for a, b in pairwise(seen(scene, "actor", at).seconds for at in FRAMES[::2]))


def test_wings_beat_however_slow_the_flight(seen):
    scene = scene_of(bird=[span("bird.fly", 0, 0.01)])
    assert len({seen(scene, "bird", moment).seconds for moment in FRAMES}) > 10


def test_a_runner_who_waits_stands_on_both_feet(seen):
    waiting = seen(scene_of(man=[span("man.run", 0, 2.1, 2.1)]), "man", 0.9)
    standing = seen(scene_of(man=[span("man.stand", 2.1)]), "man", 0.9)
    assert waiting.box == pytest.approx(standing.box)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("up", [0, 0.7, 1.6])
def test_a_thing_is_picked_up_from_where_it_lies(seen, up, mirrored):
    scene = scene_of(
        girl=[span("girl.stand.pick", 0, mirrored=mirrored, aim="apple", gesture=(0, 1))],
        apple=[
            span("apple", -0.6 if mirrored else 0.6, up=up, end=1 / 3),
            held_by("girl", start=1 / 3),
        ],
    )
    hand, apple = seen(scene, "girl", 0.333).anchor("hand"), seen(scene, "apple").anchor("grip")
    assert metres_between(hand, apple) < 0.04
    assert largest_step(seen, scene, "apple", "grip") < 0.12


def test_a_thing_is_put_down_where_it_will_lie(seen):
    scene = scene_of(
        man=[span("man.stand.put", 0, aim="apple", gesture=(0, 1))],
        apple=[held_by("man", end=1 / 3), span("apple", 0.7, start=1 / 3)],
    )
    held, lying = (seen(scene, "apple", moment).anchor("grip") for moment in (0.333, 1))
    assert metres_between(held, lying) < 0.04


@pytest.mark.parametrize("receivers_aim", ["man", "apple"])
def test_the_hands_of_giver_and_receiver_meet(seen, receivers_aim):
    scene = scene_of(
        man=[span("man.stand.give", 0, aim="girl", gesture=(0, 1))],
        girl=[span("girl.stand.receive", 1.5, mirrored=True, aim=receivers_aim, gesture=(0, 1))],
        apple=[held_by("man", end=2 / 3), held_by("girl", start=2 / 3)],
    )
    hands = [seen(scene, entity, 0.66).anchor("hand") for entity in ("man", "girl")]
    assert metres_between(*hands) < 0.05


def test_an_aim_at_someone_who_stays_put_is_one_variant(seen):
    scene = scene_of(man=[span("man.stand", 0, aim="girl")], girl=[span("girl.dance", 1.5)])
    [variant] = {seen(scene, "man", moment).variant for moment in FRAMES}
    assert variant.aim == pytest.approx((1.5, -0.95), abs=0.12)


@pytest.mark.parametrize("aim", ["man", "nobody", "apple"])
def test_an_aim_at_oneself_at_nobody_or_at_what_one_holds_is_ignored(seen, aim):
    scene = scene_of(man=[span("man.stand.pick", 0, aim=aim)], apple=[held_by("man")])
    assert seen(scene, "man", 0.3).variant.aim is None


@pytest.mark.parametrize(
    ("first", "second", "turns"),
    [
        ("man.stand.cheer", "man.crouch", False),
        ("man.fallen", "man.stand", False),
        ("man.stand.hold", "man.stand.phone", False),
        ("man.stand.hold", "man.stand.hold", True),
    ],
)
def test_nothing_pops_as_one_span_gives_way_to_the_next(seen, first, second, turns):
    scene = scene_of(
        man=[span(first, 0, end=0.5), span(second, 0, start=0.5, mirrored=turns)],
        apple=[held_by("man", end=0.5), held_by("man", start=0.5)],
    )
    assert largest_step(seen, scene, "man", "head") < 0.12
    assert largest_step(seen, scene, "apple", "grip") < 0.25


def test_an_animal_narrows_as_it_turns_round(seen):
    scene = scene_of(dog=[span("dog", 0, end=0.5), span("dog", 0, start=0.5, mirrored=True)])
    start, middle, end = (seen(scene, "dog", moment) for moment in (0.5, 0.555, 0.7))
    assert (start.mirrored, end.mirrored) == (False, True)
    assert middle.box.width < 0.6 * min(start.box.width, end.box.width)


def test_a_walker_keeps_to_the_track_from_the_first_step(seen):
    walk = span("man.walk", 0, 2, start=0.5)
    scene = scene_of(man=[span("man.stand", 0, end=0.5), walk])
    assert seen(scene, "man", 0.55).key.x == pytest.approx(walk.track.at(0.55).x)


def test_a_join_is_drawn_and_can_be_left_out(renderer, library):
    later = span("man.crouch", 0, start=0.5)
    joined, alone = (
        scene_of(man=[span("man.stand", 0, end=0.5), later]),
        scene_of(man=[later]),
    )
    frames = [renderer.frame(scene, 0.55, (160, 90)) for scene in (joined, alone)]
    assert (frames[0] != frames[1]).any()
    assert figures(joined, library, 0.55, eased=False) == figures(alone, library, 0.55)
