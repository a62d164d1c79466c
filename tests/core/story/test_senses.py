"""The planner settles what is drawn for a noun that has several senses."""

from dataclasses import replace

import pytest

from core.story.breakdown import parse_breakdown
from core.story.planner.senses import with_senses


def story_of(declarations, event="boy stand"):
    return parse_breakdown("\n".join(["who boy", *declarations.split(";"), "> So.", f"  {event}"]))


def first_of(story, **options):
    return with_senses(story, **options).entities[1]


@pytest.mark.parametrize(
    ("declarations", "event", "label"),
    [
        ("thing rock", "boy throw rock", "pebble"),
        ("thing rock", "boy stand near rock", "boulder"),
        ("thing stone", "boy take stone", "pebble"),
        ("thing stone", "boy sit on stone", "boulder"),
        ("thing blanket", "boy sit on blanket", "picnic blanket"),
        ("thing blanket;place bedroom", "boy take blanket", "folded blanket"),
        ("thing vine", "boy hide under vine", "grapevine"),
        ("thing vine", "boy climb vine", "creeper"),
        ("thing bow;thing arrow", "boy hold bow", "longbow"),
        ("thing fire;thing pot", "boy put pot on fire", "campfire"),
        ("thing bow", "boy wear bow", "hair bow"),
        ("who kid;who wolf", "kid run", "baby goat"),
        ("who kid;who goat", "kid feed goat", "kid"),
        ("who kite", "kite fly", "eagle"),
        ("thing kite", "kite fly", "kite"),
        ("thing bat", "boy swing bat", "baseball bat"),
        ("thing water", "boy carry water", "bucket"),
        ("thing water", "boy drink water", "glass"),
        ("thing water;who horse", "boy give water to horse", "bucket"),
        ("thing water;who horse", "horse drink water", "pond"),
        ("thing water;place kitchen", "scene: kitchen\nboy see water", "bucket"),
        ("thing water", "boy jump into water", "pond"),
        ("thing food;who cow", "boy give food to cow", "bundle of straw"),
        ("thing food;who hen", "hen eat food", "grain"),
        ("thing food;who hen", "boy eat food", "food"),
        ("thing pen;who pig", "boy put pig into pen", "fence"),
        ("thing pen;who pig", "boy write with pen", "pen"),
        ("thing wagon;who horse", "horse pull wagon", "cart"),
        ("thing wagon", "boy pull wagon", "wagon"),
        ("thing container", "boy open container", "box"),
        ("who beast", "beast roar", "bear"),
        ("place court;who king", "king stand", "throne room"),
        ("place court;thing ball", "boy kick ball", "gym"),
        ("place court", "boy stand", "office"),
    ],
)
def test_the_story_chooses_the_sense(declarations, event, label):
    assert first_of(story_of(declarations, event)).drawn_noun == label


def test_a_sense_decides_what_can_be_done_with_it():
    assert first_of(story_of("thing rock", "boy throw rock")).is_portable
    assert not first_of(story_of("thing rock", "boy sit on rock")).is_portable
    assert not first_of(story_of("thing bow;thing arrow")).is_clothing
    assert first_of(story_of("who hind")).is_animal


@pytest.mark.parametrize(
    ("declarations", "species"),
    [
        ("who beasts: 3 beast;who lion", ("giraffe", "monkey", "elephant")),
        ("who beasts: 3 beast;who monkey;place savanna", ("giraffe", "elephant", "zebra")),
        ("who animals: 2 animal;place farm", ("cow", "sheep")),
        ("who creatures: 2 sea creature", ("fish", "turtle")),
    ],
)
def test_the_animals_suit_their_place_and_are_none_of_the_cast(declarations, species):
    assert first_of(story_of(declarations)).drawn_as == species


def test_a_sense_outlasts_a_scene_that_says_nothing_of_it_but_not_a_new_noun():
    thrown = first_of(story_of("thing rock", "boy throw rock"))
    later = story_of("thing rock").with_entities(thrown)
    assert first_of(later).drawn_noun == "pebble"
    assert first_of(later.with_entities(replace(thrown, noun="apple"))).drawn_noun == "apple"


def test_what_is_drawn_already_keeps_its_sense():
    boulder = first_of(story_of("thing rock"))
    later = story_of("thing rock", "boy throw rock").with_entities(boulder)
    assert first_of(later, settled={boulder.id}).drawn_noun == "boulder"
