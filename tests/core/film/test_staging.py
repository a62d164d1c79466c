from dataclasses import replace
from itertools import pairwise

import pytest
from pytest import approx

from core.film.builder import film_of
from core.film.order import Order
from core.film.sightlines import unhidden
from core.language.script import parse
from core.render.frame.figures import figures
from core.scene.placement import Track
from core.scene.scene import Step


def told(*paragraphs):
    """A breakdown's sentences with these events, which semicolons part."""
    return "\n---\n".join("> So it was.\n" + events.replace(";", "\n") for events in paragraphs)


def test_what_is_put_down_leaves_the_hand_and_stays_there(tell, stage):
    story = told("mia stand by table; & mia hold cake", "mia put cake on table", "mia wave")
    _, putting, after = tell(story).scenes
    for scene, moment, name in ((putting, 0, "Mia"), (putting, 1, "Table"), (after, 1, "Table")):
        seen = stage(scene, moment)
        assert seen["Cake"].span.track.attachment.support == seen[name].entity


def test_what_is_dropped_falls(tell, stage):
    story = told("crow sit on rock; & crow hold cheese; crow drop cheese")
    [scene] = tell("who crow\nthing rock\nthing cheese\n" + story).scenes
    held, dropped = (stage(scene, moment)["Cheese"] for moment in (0, 1))
    assert dropped.box.bottom > held.box.bottom


@pytest.mark.parametrize(
    "paragraphs", [["tom wave at dog; dog chase tom"], ["tom wave at dog", "dog chase tom"]]
)
def test_a_chase_from_a_standstill_goes_towards_the_quarry(tell, stage, paragraphs):
    scene = tell(told(*paragraphs)).scenes[-1]
    before, after = stage(scene, 0), stage(scene, 1)
    way = before["Tom"].key.x - before["Dog"].key.x
    assert all((after[name].key.x - before[name].key.x) * way > 0 for name in ("Tom", "Dog"))


def test_a_mood_begins_when_the_story_says_so_and_the_last_one_lingers(tell, stage):
    story = told("mia be happy; mia wave; tom shout; mia feel sad", "tom jump; mentions: mia")
    first, second = tell(story).scenes
    seen = (stage(first, 0), stage(first, 1), stage(second, 0))
    assert [each["Mia"].span.pick.variant.mood for each in seen] == ["happy", "sad", "sad"]


def test_a_story_with_mum_in_it_is_about_children_and_cooking_makes_nobody_a_chef(composer):
    film = film_of(parse("Fred waves at Mr Ross.\n\nMum cooks."), composer, Order())
    assert [role.subject.split("-")[-1] for role in film.cast] == ["boy", "man", "woman"]
    assert film.role("Mum").variant.costume is None


def test_a_caption_and_a_script_cast_the_same_words_alike(composer):
    text = "Fred waves at Mum."
    caption, script = (film_of(source, composer, Order()) for source in (text, parse(text)))
    assert caption.cast == script.cast


def test_a_sitter_keeps_her_seat_while_she_talks(tell, stage):
    [scene] = tell(told('mia sit on bench; tom wave; mia say "So it was"')).scenes
    places = [stage(scene, moment)["Mia"].key.x for moment in (0, 0.5, 1)]
    assert places == approx([places[0]] * 3, abs=0.03)


def test_someone_far_from_a_seat_walks_over_to_it_first(tell):
    scene = tell(told("ben wave; mentions: couch", "ben sit on couch")).scenes[1]
    assert [(beat.verb, beat.turn) for beat in scene.reading.beats] == [("walk", 0), ("sit", 1)]


def test_new_furniture_hides_nobody_who_was_there(tell, stage, library):
    scene = tell(told("scene: park; tom stand", "dog sit by tree; mentions: tom")).scenes[1]
    tom, tree = stage(scene)["Tom"], stage(scene)["Tree"]
    in_the_way = replace(tree.span, track=Track((tom.key,)), depth=tom.span.depth + 9)
    scene = scene.with_span(Step(tree.entity), in_the_way)
    far_to_near = list(stage(unhidden(scene, library)))
    assert far_to_near.index("Tom") > far_to_near.index("Tree")


def test_whoever_stands_under_something_tall_is_in_front_of_it(tell, stage, library):
    [scene] = tell(told("scene: park; tom stand under tree")).scenes
    tom, tree = stage(scene)["Tom"], stage(scene)["Tree"]
    in_the_way = replace(tree.span, track=Track((replace(tree.key, x=tom.key.x),)), depth=99)
    far_to_near = list(stage(unhidden(scene.with_span(Step(tree.entity), in_the_way), library)))
    assert far_to_near.index("Tom") > far_to_near.index("Tree")


def test_a_posture_that_cannot_be_acted_is_warned_of_only_where_it_is_written(tell):
    film = tell("who snail\n" + told("snail kneel", "mia wave; mentions: snail"))
    assert [warning.split(" is ")[0] for warning in film.warnings] == ['Scene 1: "kneel"']


def test_a_latecomer_arrives_in_their_mood(tell, stage):
    [scene] = tell(told("mia wave; tom walk in; & tom be sad")).scenes
    assert stage(scene, 1)["Tom"].span.pick.variant.mood == "sad"


@pytest.mark.parametrize("entrance", ["wolf come out of forest", "wolf creep up to sheep"])
def test_a_newcomer_to_a_crowded_stage_comes_into_view(tell, stage, entrance):
    cast = "who wolf\nwho sheep: 2 sheep\nplace field\nplace forest\n"
    scene = tell(cast + told("scene: field; tom watch sheep", entrance)).scenes[1]
    view, wolf = scene.camera.view, stage(scene, 1)["Wolf"]
    assert view.left < wolf.key.x < view.right


def test_the_story_does_not_follow_a_thing_but_goes_indoors_to_bed(tell, library):
    cast = "thing kite\nthing bed\nplace beach\nplace sea\n"
    days = (
        "scene: beach; tom fly kite",
        "kite fall into sea",
        "scene: later, night; tom sleep in bed",
    )
    film = tell(cast + told(*days))
    beach, same, indoors = (library.background(each.backdrop.background) for each in film.scenes)
    assert same is beach
    assert {"inside", "night"} <= {*indoors.kinds, *indoors.adjectives}


def test_what_is_put_on_the_ground_ends_clear_of_the_feet(tell, stage):
    [scene] = tell(told("mia hold cake; mia put cake down")).scenes
    seen = stage(scene, 1)
    assert abs(seen["Cake"].key.x - seen["Mia"].key.x) > seen["Cake"].box.width / 2


def test_three_houses_are_built_side_by_side(tell, stage):
    houses = "thing h1: house, straw\nthing h2: house, stick\nthing h3: house, brick\n"
    [scene] = tell(houses + told("mia build h1; tom build h2; dog build h3")).scenes
    seen = stage(scene, 1).values()
    boxes = sorted(figure.box for figure in seen if "building" in figure.segment.record.kinds)
    assert len(boxes) == 3
    assert all(left.right - right.left < left.width / 3 for left, right in pairwise(boxes))


def test_those_who_live_in_a_house_are_first_seen_on_the_ground_by_it(tell, stage):
    [scene] = tell("thing hut\n" + told("mia and tom and dog live in hut")).scenes
    assert not any(figure.span.track.attachment for figure in stage(scene).values())


def test_whoever_runs_past_a_thing_turns_back_to_gnaw_it(shoot, library):
    told = "> So it was.\nscene: field\nlion trap in net\n---\n> So it went.\n"
    film = shoot(
        f"who lion\nwho mouse\nthing net\nplace field\n{told}mouse run to lion\nmouse chew net"
    )
    scene = film.scenes[-1]
    seen = {scene.told(each.entity).noun: each for each in figures(scene, library, 0.85)}
    side = "right" if seen["net"].box.centre.x > seen["mouse"].key.x else "left"
    assert library.facing(seen["mouse"].span.pick) == side


def test_furniture_that_leaves_only_a_head_in_sight_goes_behind(tell, stage, library):
    [scene] = tell(told("scene: lounge; tom wave; mentions: couch")).scenes
    tom, couch = stage(scene)["Tom"], stage(scene)["Couch"]
    low = replace(tom.key, scale=0.55 * tom.box.height / couch.segment.record.height)
    scene = scene.with_span(Step(couch.entity), replace(couch.span, track=Track((low,)), depth=99))
    far_to_near = list(stage(unhidden(scene, library)))
    assert far_to_near.index("Tom") > far_to_near.index("Couch")


def test_a_dropped_spade_lies_on_the_ground(tell, stage):
    [scene] = tell("thing spade\n" + told("mia drop spade")).scenes
    held, dropped = (stage(scene, moment)["Spade"].box for moment in (0, 1))
    assert held.height > held.width
    assert dropped.width > 2 * dropped.height


def test_whoever_sits_in_a_park_stays_on_the_ground(tell, library):
    [scene] = tell(told("scene: park; mia sit; mia nod")).scenes
    records = [library.record(span.pick) for span in scene.placements[0].spans]
    assert {record.action.partition(".")[0] for record in records} == {"floor"}


def test_nobody_stands_on_the_point_of_an_arrow(tell, stage):
    [scene] = tell("thing arrow\n" + told("mia stand on arrow")).scenes
    assert stage(scene)["Mia"].span.track.attachment is None


def test_a_cart_follows_its_team_and_faces_their_way(tell, stage, library):
    [scene] = tell("who team: 2 ox\nthing cart\n" + told("team pull cart")).scenes
    seen = stage(scene, 0.5)
    cart = seen.pop("Cart")
    puller = next(
        each for each in seen.values() if each.entity == cart.span.track.attachment.support
    )
    facing = library.facing(puller.span.pick)
    assert library.facing(cart.span.pick) == facing
    assert all((cart.key.x < ox.key.x) == (facing == "right") for ox in seen.values())
