"""What holds on any stage: room for everyone, one scale, and something under each foot."""

from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest

from core.compose.layout.perspective import nearness
from core.compose.layout.room import with_room
from core.compose.layout.stands import Stands
from core.render.frame.faces import face
from core.render.frame.figures import figures
from core.render.shots.composition import share_within
from core.scene.camera import GROUND_LINE
from core.scene.geometry import Point
from core.scene.placement import Pin
from core.scene.scene import Step

CAST = """\
who mia: girl, named, she
who tom: boy, named, he
who gran: old woman, named, she
who farmer
who dog
who owl
thing well
thing table
thing bed
thing cup
place park
place sea: ocean
place room
"""
WALKERS = ["mia", "tom", "gran", "farmer", "dog"]


@pytest.fixture(scope="module")
def tell(shoot):
    """The film of some paragraphs, whose events semicolons part."""

    def film(*paragraphs, more=""):
        told = ("> So it was.\n" + each.replace(";", "\n") for each in paragraphs)
        return shoot(CAST + more + "\n---\n".join(told))

    return film


@pytest.fixture(scope="module")
def stage(library):
    def seen(scene, moment=1.0):
        shown = figures(scene, library, moment, eased=False)
        return {scene.per_individual.entity(each.entity).name: each for each in shown}

    return seen


@pytest.fixture(scope="module", params=range(5))
def at_rest(request, tell, stage):
    """Who is where at the end of each scene of a story of random comings and goings."""
    chance = Random(request.param)

    def errand():
        walker, other = chance.sample(WALKERS, 2)
        deed = chance.choice([f"walk to {other}", f"run to {other}", "walk to well", "wave"])
        return f"{walker} {deed}"

    everyone = f"mentions: {' '.join(WALKERS)}"
    paragraphs = [f"scene: park; {errand()}; {errand()}", f"{errand()}; {errand()}; {everyone}"]
    return [(scene, stage(scene)) for scene in tell(*paragraphs).scenes]


def beings(seen):
    return [figure for figure in seen.values() if figure.segment.record.is_being]


def test_nobody_at_rest_hides_a_face(at_rest):
    for _, seen in at_rest:
        for farther, nearer in combinations(beings(seen), 2):
            assert share_within(face(farther), np.array(nearer.box)) < 0.35


def test_everyone_at_rest_is_in_view_and_on_the_ground(at_rest):
    for scene, seen in at_rest:
        for figure in beings(seen):
            assert share_within(figure.box, np.array(scene.camera.view)) > 0.85
            assert figure.key.y > GROUND_LINE


def test_all_who_share_a_stage_have_one_scale(at_rest):
    for _, seen in at_rest:
        scales = [each.key.scale / nearness(each.key.y) for each in beings(seen)]
        assert max(scales) < 1.35 * min(scales)


def test_a_clear_place_stays_exactly_and_a_taken_one_is_given_up(tell, library):
    [scene] = tell("scene: park; mia wave; & tom wave").scenes
    mia, tom = (Step(each.id) for each in scene.reading.entities)
    stands = Stands(scene, library, lambda *_: Point(1, 1))
    own, taken = (scene.span(each).track.keys[0] for each in (mia, tom))
    assert with_room(own, mia, stands) is own
    assert abs(with_room(taken, mia, stands).x - taken.x) > 0.4 * taken.scale


def test_neither_a_pin_nor_a_raw_layout_is_moved_for_room(tell, composer, raw_composer):
    [scene] = tell("scene: park; mia wave; & tom wave").scenes
    mia, tom = (Step(each.id) for each in scene.reading.entities)
    taken = scene.span(tom).track.keys[0].foot

    def placed(by, *pins):
        proposal = replace(by.propose(scene, mia, start=taken), pins=frozenset(pins))
        return by.place(scene, proposal).span(mia).track.keys[0].foot

    assert placed(composer, Pin.PLACE) == placed(raw_composer) == taken != placed(composer)


def test_one_sleeps_in_a_bed_and_the_others_lie_apart_on_the_floor(tell, stage):
    [scene] = tell("scene: room; mia and tom and gran sleep in bed").scenes
    seen = stage(scene)
    others = sorted(each.box for each in beings(seen) if not each.span.track.attachment)
    assert len(others) == 2
    assert all(box.bottom > seen["Bed"].key.y for box in others)
    assert others[0].right - others[1].left < 0.2 * others[0].width


def test_those_who_share_a_couch_sit_on_it_side_by_side(tell, stage):
    [scene] = tell("scene: room; mia and tom and gran sit on couch", more="thing couch\n").scenes
    seen = stage(scene)
    faces = sorted(face(each) for each in beings(seen))
    assert all(seen["Couch"].box.left < each.centre.x < seen["Couch"].box.right for each in faces)
    assert all(right.centre.x - left.centre.x > 0.6 * left.width for left, right in pairwise(faces))


@pytest.mark.parametrize("event", ["farmer walk onto gran", "mia be in mirror", "farmer catch tom"])
def test_what_cannot_bear_someone_has_them_beside_it(tell, stage, event):
    [scene] = tell(f"scene: room; {event}", more="thing mirror\n").scenes
    for figure in beings(stage(scene)):
        assert figure.span.track.attachment is None and figure.key.y > GROUND_LINE


def test_what_breaks_in_the_hand_ends_on_the_ground(tell, stage):
    seen = stage(tell("scene: room; mia hold cup; cup break").scenes[-1])
    assert seen["Cup"].box.bottom == pytest.approx(seen["Mia"].key.y, abs=0.03)


def test_whoever_gets_onto_a_bicycle_sits_on_it(tell, stage):
    [scene] = tell("scene: park; mia walk onto bicycle", more="thing bicycle\n").scenes
    assert stage(scene)["Mia"].segment.record.action.startswith("sit")


def test_a_bird_that_is_left_in_the_air_goes_on_flying(tell, stage):
    owl = stage(tell("scene: park; owl fly up", "tom wave at owl").scenes[1])["Owl"]
    assert owl.key.y < GROUND_LINE and owl.segment.record.action == "fly"


def test_nobody_stands_on_the_open_sea(tell, stage):
    [scene] = tell("scene: sea; farmer sit in boat; mia wave", more="thing boat\n").scenes
    seen = stage(scene)
    assert "afloat" in seen["Mia"].span.forms
    assert "afloat" not in seen["Farmer"].span.forms


def test_whoever_comes_down_a_chimney_drops_straight_in_from_above(tell, stage):
    things = "thing chimney\nthing pot\n"
    [scene] = tell("scene: room; tom climb down chimney; tom fall into pot", more=things).scenes
    tom, pot = stage(scene)["Tom"], stage(scene)["Pot"]
    first = scene.span(Step(tom.entity)).track.keys[0]
    assert first.y <= scene.camera.view.top and pot.box.left < first.x < pot.box.right
    assert tom.span.track.attachment.support == pot.entity


def test_a_root_grows_down_into_the_ground(tell, stage):
    [scene] = tell("scene: park; root grow", more="thing root\n").scenes
    young, grown = stage(scene, 0.0)["Root"], stage(scene)["Root"]
    assert young.box.top == grown.box.top == pytest.approx(grown.key.y)
    assert grown.box.bottom > young.box.bottom


def test_a_dragon_has_a_far_larger_egg_than_a_chick(tell, stage):
    def egg_over_girl(noun):
        film = tell(
            f"scene: park; mia wave; egg hatch into {noun}", more=f"thing egg\nwho {noun}\n"
        )
        seen = stage(film.scenes[0], 0.0)
        return seen["Egg"].box.height / seen["Mia"].box.height

    assert egg_over_girl("dragon") > 1.7 * egg_over_girl("chick")


@pytest.mark.parametrize(
    ("noun", "comes_down"), [("boat", True), ("puddle", True), ("helicopter", False)]
)
def test_a_heavy_thing_that_is_put_in_the_air_for_no_reason_comes_down(
    tell, composer, noun, comes_down
):
    [scene] = tell(f"scene: park; mia wave; mentions: {noun}", more=f"thing {noun}\n").scenes
    thing = next(step for step in scene.steps if not scene.is_being(step.entity))
    scene = composer.place(scene, composer.propose(scene, thing, start=Point(0.4, 0.35)))
    assert (scene.span(thing).track.keys[0].y > GROUND_LINE) == comes_down


def test_nobody_stands_on_the_fence_at_the_back_of_a_garden(tell, composer):
    [scene] = tell("scene: garden; mia wave", more="place garden\n").scenes
    [mia], [ground] = scene.steps, composer.library.background("garden-day").regions["ground"]
    scene = composer.place(scene, composer.propose(scene, mia, start=Point(0, ground.top - 0.03)))
    assert scene.span(mia).track.keys[0].y > ground.top


def test_whoever_an_elephant_carries_sits_on_its_back(tell, stage):
    [scene] = tell("scene: park; elephant catch mia", more="who elephant\n").scenes
    mia = stage(scene)["Mia"]
    assert mia.span.track.attachment.to == "seat" and mia.segment.record.action.startswith("sit")


def test_whoever_joins_small_creatures_on_a_far_bank_has_their_head_in_view(tell, stage):
    cast = "who frogs: 3 frog\nplace pond\n"
    film = tell("scene: pond; frogs sit", "farmer wave at frogs", more=cast)
    assert stage(film.scenes[1])["Farmer"].box.top > film.scenes[1].camera.view.top - 0.02


def test_what_is_on_a_thing_takes_room_too(tell, stage, library):
    [scene] = tell("scene: room; cup be on table; mia wave").scenes
    seen = stage(scene)
    stands = Stands(scene, library, lambda *_: Point(1, 1))
    others = stands.during(stands.of(Step(seen["Mia"].entity), seen["Mia"].key))
    assert {each.entity for each in others} == {seen["Cup"].entity, seen["Table"].entity}


@pytest.mark.parametrize(
    "events", ["dog hide behind bush", "dog bark; dog nod; dog hide behind bush"]
)
def test_whoever_hides_looks_out_from_the_edge_of_their_cover(tell, stage, library, events):
    [scene] = tell(f"scene: park; {events}", more="thing bush\n").scenes
    dog, bush = (stage(scene)[name] for name in ("Dog", "Bush"))
    side = "right" if dog.key.x > bush.key.x else "left"
    assert 0.2 < share_within(dog.box, np.array(bush.box)) < 0.8
    assert dog.span.depth < bush.span.depth and library.facing(dog.span.pick) == side


@pytest.mark.parametrize("place", ["river", "stream"])
def test_an_animal_drinks_with_its_head_at_the_water(tell, stage, library, place):
    [scene] = tell(f"scene: {place}; dog bark; dog drink", more=f"place {place}\n").scenes
    dog = stage(scene)["Dog"]
    [water] = library.background(scene.backdrop.background).regions_for(scene.camera.aspect)[
        "water"
    ]
    nose = dog.box.right if library.facing(dog.span.pick) == "right" else dog.box.left
    assert water.left - 0.1 < nose < water.right + 0.1 and dog.key.y > water.top - 0.05


def test_two_who_lie_down_are_not_end_to_end(tell, stage):
    [scene] = tell("scene: park; mia and farmer lie").scenes
    one, other = sorted((each.box for each in stage(scene).values()), key=lambda box: box.left)
    assert other.left - one.right > 0.1 or abs(one.bottom - other.bottom) > 0.06


@pytest.mark.parametrize(
    ("place", "who", "what"), [("park", "owl", "barn"), ("room", "tom", "shelf")]
)
def test_whoever_is_high_up_on_something_is_in_view(tell, stage, place, who, what):
    [scene] = tell(f"scene: {place}; {who} sit on {what}", more=f"thing {what}\n").scenes
    assert stage(scene)[who.title()].box.top > scene.camera.view.top


@pytest.mark.parametrize("chase", ["chase fox away from hen", "scare fox away from hen"])
def test_whoever_is_driven_from_another_ends_farther_from_them(tell, stage, chase):
    [scene] = tell(f"scene: park; dog {chase}", more="who fox\nwho hen\n").scenes
    first, last = stage(scene, 0.0), stage(scene, 0.8)
    gaps = [seen["Fox"].key.x - seen["Hen"].key.x for seen in (first, last)]
    assert gaps[1] / gaps[0] > 1


def test_what_is_only_wanted_is_on_the_ground(tell, stage):
    [scene] = tell("scene: park; dog want cup").scenes
    cup = stage(scene)["Cup"]
    assert cup.span.track.attachment is None and cup.key.y > stage(scene)["Dog"].box.centre.y


def test_nobody_holds_the_motorcycle_that_they_have(tell, stage):
    [scene] = tell("scene: park; farmer keep motorcycle", more="thing motorcycle\n").scenes
    assert stage(scene)["Motorcycle"].span.track.attachment is None


def test_nobody_seems_to_stand_on_the_back_of_whoever_is_in_front(tell, library):
    [scene] = tell("scene: park; cow stand; dog stand", more="who cow\n").scenes
    cow, dog = (Step(each.entity) for each in scene.placements)
    stands = Stands(scene, library, lambda *_: Point(1, 1))
    front = stands.of(cow, scene.span(cow).track.keys[0])
    behind = replace(front.key, y=front.key.y - 0.95 * front.box.height)
    assert abs(with_room(behind, dog, stands).x - front.key.x) > front.box.width / 2
