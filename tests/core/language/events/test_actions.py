"""A caption's words find the rows of the table of actions, with everyone in the right role."""

import pytest

from core.language.script import Script
from core.story.actions import roles_of


@pytest.fixture(scope="module")
def story(reader):
    return lambda caption: reader.story(Script.of_caption(caption))


def events_of(story):
    nouns = {entity.id: entity.noun for entity in story.entities}
    for event in (event for sentence in story.sentences for event in sentence.events):
        thing, target = (nouns.get(roles_of(event)[role]) for role in ("object", "target"))
        where = [event.relation, target] if target or " " in event.relation else []
        parts = [nouns[event.actor], event.action, thing, *where, event.quality, event.when]
        yield " ".join(filter(None, parts))


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("Tom puts on a scarf.", "tom put-on scarf"),
        ("Tom tries on a crown.", "tom put-on crown"),
        ("Tom chops down an elm.", "tom chop-down elm"),
        ("Tom runs into a shed.", "tom run into shed"),
        ("Tom walks to a gate, carrying a bag.", "tom walk to gate; tom hold bag"),
        ("Tom points at a jug on a shelf.", "tom point at jug; jug be on shelf"),
        ("Tom puts his cap on.", "tom put-on cap"),
        ("The kids play soccer.", "kid kick soccer ball"),
        ("Nina brushes her teeth.", "nina brush-teeth"),
        ("“Help!” cried Nina.", "nina shout"),
        ("Tom fills a mug and drinks.", "tom fill mug; tom drink"),
        ("Tom lets go of a rope.", "tom release rope"),
        ("Tom lets a moth go.", "tom release moth"),
        ("Tom lets a dog go to a pond.", "tom know dog; dog walk to pond"),
        ("Nina paints a gate green.", "nina paint gate green"),
        ("Nina pushes the gate open.", "nina open gate"),
        ("A wizard turns a king into a toad.", "wizard become king into toad"),
        ("A hare breaks loose.", "hare break-free"),
        ("A girl gets free tickets.", "girl take ticket"),
        ("The pirates hatch a plot.", "pirate think"),
        ("Tom lets a wren out of a cage.", "tom release wren out of cage"),
        ("Tom scares a crow away from a pie.", "tom drive-off crow away from pie"),
        ("A horse drinks from the stream.", "horse drink"),
        ("A pig on the right and a hen on the left", "pig be on the right; hen be on the left"),
        ("Put a jug on a desk and a cat under a bed.", "jug be on desk; cat be under bed"),
        (
            "Tom gives a bun to Nina and a pear to Ivo.",
            "tom give bun to nina; tom give pear to ivo",
        ),
        ("A pig and a hen on a cart", "pig be on cart; hen be on cart"),
        ("A tadpole becomes a frog.", "tadpole become frog"),
        ("A tulip grows tall.", "tulip grow"),
        ("A fairy appears and waves.", "fairy appear; fairy wave"),
        ("A fairy appears to sing.", "fairy sing"),
        ("Tom gets into a van.", "tom walk into van"),
        ("Nina slides down a pole.", "nina slide down pole"),
        ("The wind blows Nina's cap off.", "wind blow-off cap off nina"),
        ("A crow steals Nina's ring.", "crow steal ring from nina"),
        ("A cat knocks a mug off a shelf.", "cat knock-off mug off shelf"),
        ("A goose lays an egg.", "goose lay egg"),
        ("Tom lays a book on a desk.", "tom put book on desk"),
        ("Nina takes a pen from a box and drops it.", "nina take pen from box; nina drop pen"),
        ("A bat flies out of a cave.", "bat fly out of cave"),
        ("A bat sleeps in a cave.", "bat sleep"),
        ("Tom walks to a gate and back.", "tom walk to gate; tom walk"),
        ("A toad leaps from a log to a rock.", "toad be on log; toad jump to rock"),
        (
            "A hen runs from the right of a well to its left.",
            "hen be to the right of well; hen run to the left of well",
        ),
        (
            "A moth flies from the top to the middle, then to the left.",
            "moth fly from the top to the middle; moth fly to the left",
        ),
        ("At first Tom sits. At the end he jumps.", "tom sit start; tom jump end"),
        ("Tom waves, and halfway through he sneezes.", "tom wave; tom sneeze middle"),
        ("Tom sneezes in the middle of the scene and sits.", "tom sneeze middle; tom sit"),
        ("Tom sits in the middle.", "tom sit in the middle"),
        ("A knight drops to his knees.", "knight kneel"),
        ("A boy falls on his head.", "boy fall"),
        ("A man lifts a box with his arms.", "man take box"),
        ("A woman knits a hat.", "woman tailor hat"),
    ],
)
def test_a_caption_tells_of_these_actions(story, caption, expected):
    assert "; ".join(events_of(story(caption))) == expected


@pytest.mark.parametrize(
    "caption", ["Tom makes a hut of sticks.", "Tom makes a hut out of sticks."]
)
def test_what_a_building_is_made_of_describes_it(story, caption):
    _, hut = story(caption).entities
    assert (hut.noun, hut.adjectives) == ("hut", ("stick",))


@pytest.mark.parametrize("caption", ["A cat is on the roof of a hut.", "A cat is on a hut's roof."])
def test_a_roof_is_part_of_its_building(story, caption):
    entities = {entity.noun: entity for entity in story(caption).entities}
    assert entities["roof"].whole == entities["hut"].id


@pytest.mark.parametrize(
    ("caption", "drawn"),
    [
        ("ME AND MY HAMSTER", ["person", "hamster"]),
        ("My dad and I wave.", ["dad", "child"]),
        ("Fred waves at his mum.", ["boy", "mum"]),
        ("Fred drives a car and waves at his mum.", ["man", "car", "mum"]),
        ("Fred waves at his wife.", ["man", "wife"]),
        ("Two lambs run to their mother.", ["lamb", "sheep"]),
        ("A lion cub sits by its father.", ["cub", "lion"]),
        ("A mole hugs his brother.", ["mole", "mole"]),
        ("A pig feeds her baby.", ["pig", "piglet"]),
    ],
)
def test_a_relative_says_who_the_other_is(story, caption, drawn):
    assert [entity.common_noun for entity in story(caption).entities] == drawn
