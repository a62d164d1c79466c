"""What cannot be pictured is shown in another way, or not at all."""

import pytest

CAST = """
who mia: girl, named
who mum: woman, named
who baby
who giant
who wolf
who hen
who cow
who goats: 2 goat
thing water
thing tap
thing pond
thing hut
thing log
thing pen
thing bun
thing spade
thing cup
thing arrow
thing cart
thing wheels: 2 wheel
place garden
place forest
"""


@pytest.mark.parametrize("verb", ["take", "steal", "catch", "carry", "buy"])
@pytest.mark.parametrize("load", ["cow", "pond", "hut", "cart", "tap"])
def test_nobody_holds_what_cannot_be_lifted(told, verb, load):
    [scene] = told(f"mia {verb} {load}")
    assert not any(world.held_by(scene.ids["Mia"]) for world in scene.plan.worlds)


@pytest.mark.parametrize(("actor", "load"), [("Mia", "Hen"), ("Mia", "Log"), ("Giant", "Cow")])
def test_what_can_be_lifted_is_held(told, actor, load):
    [scene] = told(f"{actor} take {load}".lower())
    assert scene.spot(load) == f"held by {actor}"


def test_a_stolen_cow_is_led_away(told):
    [scene] = told("scene: garden; mia steal cow")
    assert scene.doings == ["Mia lead"]
    assert not scene.plan.closing.is_here(scene.ids["Cow"])


def test_goats_are_led_into_their_pen(told):
    [scene] = told("mia put goats into pen")
    assert scene.spot("Goat") == "behind Pen"


def test_water_is_fetched_in_a_full_bucket_from_beside_the_tap(told):
    [scene] = told("mia fetch water from tap")
    assert (scene.spot("Mia", at_first=True), scene.spot("Water")) == ("at Tap", "held by Mia")
    assert all("full" in cue.forms for cue in scene.cues("Water"))


@pytest.mark.parametrize(("verb", "start"), [("run", None), ("jump", "on Log")])
def test_only_whoever_comes_down_from_a_thing_was_on_it(told, verb, start):
    [scene] = told(f"mia {verb} from log")
    assert scene.spot("Mia", at_first=True) == start


def test_nobody_gets_onto_what_they_look_upon(told):
    [scene] = told("hen look upon log")
    assert scene.spot("Hen") is None


def test_wheels_are_drawn_with_their_cart(told):
    [scene] = told("scene: garden; cow pull cart; wheels tremble")
    assert scene.shown == {"Cow", "Cart"}


@pytest.mark.parametrize(
    ("event", "is_flat"),
    [("mia drop spade", True), ("mia take spade", False), ("mia put spade in cup", False)],
)
def test_a_spade_lies_flat_unless_something_holds_it_up(told, event, is_flat):
    [scene] = told(event)
    assert ("flat" in scene.cues("Spade")[-1].forms) is is_flat


def test_an_arrow_is_shot_from_a_bow(told):
    [scene] = told("mia shoot arrow")
    assert {cue.spot.support for cue in scene.cues("Longbow")} == {scene.ids["Mia"]}


def test_what_is_inside_someone_is_unseen(told):
    [scene] = told("bun lie in wolf")
    assert scene.shown == {"Wolf"}
    _, inside = told("wolf eat hen", "hen sit in wolf")
    assert inside.shown == {"Wolf"}


@pytest.mark.parametrize(
    ("event", "spot"), [("baby lie in mum", "held by Mum"), ("baby run into mum", "at Mum")]
)
def test_nobody_else_is_inside_someone(told, event, spot):
    [scene] = told(event)
    assert scene.spot("Baby") == spot


@pytest.mark.parametrize(
    ("place", "night", "slept_in"),
    [
        ("garden", "scene: night; mia sleep", "Bedroom"),
        ("garden", "mia sleep", "Garden"),
        ("garden", "scene: night; mia sleep on log", "Garden"),
        ("garden", "scene: night; hen sleep", "Garden"),
        ("forest", "scene: night; mia sleep", "Forest"),
    ],
)
def test_whoever_is_near_home_spends_the_night_in_bed(told, place, night, slept_in):
    assert told(f"scene: {place}; mia wave", night)[-1].place == slept_in


def test_a_night_is_only_told_if_its_sentence_goes_on_out_of_doors(told):
    _, night = told("scene: garden; mia wave", "scene: night; mia sleep; mia walk to hut")
    assert (night.place, night.doings) == ("Garden", ["Mia walk"])


def test_whoever_weeps_speaks_sadly(told):
    [scene] = told("mia cry; mia say to mum")
    assert {cue.mood for cue in scene.cues("Mia")} == {"sad"}


def test_what_is_found_is_picked_up_and_comes_out_of_no_pocket(planned):
    [scene] = planned(
        "who mia: girl, named\nthing bun\n> Mia saw a bun and ate it.\n"
        "mia see bun(a bun)\nmia eat bun"
    )
    assert "~Mia take" in scene.doings
