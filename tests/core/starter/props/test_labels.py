"""A story's word gives the story's thing, with the anchors that actions need."""

import pytest

from core.library.disk.stored_records import exemplar
from core.library.library import Library
from core.scene.placement import Variant
from core.starter import props

LIBRARY = Library(props.segments(), ())
THINGS = [records[0] for records in LIBRARY.subjects.values() if "animal" not in records[0].kinds]


def anchors(record):
    return LIBRARY.segment(record.id).outline(0.0, Variant()).anchors


def named(nouns):
    return [exemplar(LIBRARY, noun) for noun in nouns.split(",")]


@pytest.mark.parametrize(
    ("noun", "kind"),
    [("stick", "wood"), ("straw", "plant"), ("glass", "tableware"), ("branch", "wood")],
)
def test_a_word_has_the_sense_that_stories_give_it(noun, kind):
    assert kind in exemplar(LIBRARY, noun).kinds


@pytest.mark.parametrize("noun", ["trunk", "heel", "horn", "world", "case", "sheet", "board"])
def test_a_word_whose_usual_sense_is_not_drawn_names_nothing(noun):
    assert not LIBRARY.labelled(noun)


def test_no_two_plain_things_have_the_same_everyday_name():
    names = [record.nouns[0] for record in THINGS if "storybook" not in record.adjectives]
    assert len(names) == len(set(names))


def test_weapons_tobacco_and_alcohol_are_marked_and_answer_to_no_harmless_word():
    marked = [record for record in THINGS if "unsuitable" in record.kinds]
    assert set(named("sword,spear,bomb,cigar,beer,wine,whisky")) <= set(marked)
    assert all(record in marked for record in THINGS if {"weapon", "tobacco"} & {*record.kinds})
    assert not {"glass", "cup", "bottle", "water", "pipe"} & {n for r in marked for n in r.nouns}


def test_every_thing_is_large_enough_to_see():
    assert [record.id for record in THINGS if max(record.height, record.width) < 0.15] == []


def test_a_tool_stands_upright_with_its_working_end_above_the_hand():
    tools = "axe,shovel,hammer,broom,paintbrush,pencil,toothbrush,comb,spoon,fishing rod,wand"
    for record in named(tools):
        grip, tip = anchors(record)["grip"], anchors(record)["tip"]
        assert grip.angle == 0, record.id
        assert grip.y - tip.y > 1.5 * abs(grip.x - tip.x), record.id


def test_a_tool_that_lies_aslant_says_which_way_it_points():
    assert anchors(exemplar(LIBRARY, "pickaxe"))["grip"].angle == -45


def test_what_pours_has_its_spout_on_the_right():
    for record in named("jug,pitcher,teapot,watering can"):
        assert anchors(record)["grip"].x < 0 < anchors(record)["spout"].x, record.id


@pytest.mark.parametrize("material", ["straw", "stick", "wood", "wooden", "brick", "stone"])
def test_one_house_is_made_of_each_material(material):
    [house] = [record for record in LIBRARY.labelled("house") if material in record.adjectives]
    assert "open" in house.forms
    assert anchors(house)["door"].width > 0.8


def test_the_buildings_of_stories_open_and_have_their_parts():
    for record in named("house,hut,cottage,barn,shop,school,palace,castle,tower"):
        assert "open" in record.forms, record.id
        assert {"door", "roof", "window"} <= anchors(record).keys(), record.id


def test_every_building_has_a_door():
    doorless = [r.id for r in THINGS if "building" in r.kinds and "door" not in anchors(r)]
    assert doorless == ["bridge", "market-stall", "tower"]  # the last is a radio mast


@pytest.mark.parametrize(
    ("anchor", "nouns"),
    [
        ("inside", "basket,pot,bin,box,nest,well,pail,sack,cart,net,cage,hole,chest,cave"),
        ("door", "cave,hole,burrow,tent,doghouse"),
        ("top", "fence,wall,log,rock,ladder,bridge"),
        ("branch", "tree,apple tree,pine tree,palm tree,beanstalk"),
        ("start", "bridge,hill"),
        ("end", "bridge,hill"),
        ("hitch", "cart,wagon,carriage"),
        ("sign", "sign,signpost,shop"),
    ],
)
def test_things_have_the_anchors_that_actions_need(anchor, nouns):
    assert [record.id for record in named(nouns) if anchor not in anchors(record)] == []
