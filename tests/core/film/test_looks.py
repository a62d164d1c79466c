"""Looks from words, through the real readers and composer."""

import pytest

from core.film.builder import film_of
from core.film.cast import pick_of, with_cast
from core.film.order import Order
from core.language.script import parse
from core.story.design import Part, Piece, piece_of
from core.story.looks import COLOURS

FAMILY = """\
who mum: mum, she
who gran: grandma, she, pale skin
> Mia hugs her brother Ben.
  mia hug ben
---
> Later, Tom waves to her mum and her grandma.
  scene: later
  tom wave to mum
  mentions: mia(her), gran(grandma)
"""


@pytest.fixture
def worn(library):
    def pieces(film, name):
        pick = pick_of(with_cast(film, library).role(name), library)
        return library.wardrobe(pick).worn(pick.variant)

    return pieces


def test_a_caption_gives_just_the_looks_that_it_says(composer, worn):
    caption = "A boy with red hair and brown skin in a white shirt and yellow shorts waves."
    film = film_of(caption, composer, Order())
    design = worn(film, "Boy")
    assert piece_of(design, Part.HAIR).colour == "ginger"
    assert {
        Piece(Part.SKIN, "", "umber"),
        Piece(Part.TOP, "shirt", "white"),
        Piece(Part.BOTTOM, "shorts", "yellow"),
    } <= set(design)
    assert len(film.scenes[0].placements) == 1
    assert not film.warnings
    assert {"shirt", "shorts"} < {entity.noun for entity in composer.read(caption).entities}


def test_dark_hair_and_clothes_do_not_make_it_night(compose):
    assert "night" not in compose("A man with dark hair wears a dark coat.").backdrop.background


def test_a_garment_that_is_put_on_is_then_drawn_on_its_wearer(tell, stage):
    [scene] = tell("thing coat: coat, red\n> Mia puts on a coat.\nmia put on coat").scenes
    before, after = (stage(scene, moment)["Mia"].variant.design for moment in (0, 1))
    assert (before, after) == ((), (Piece(Part.COAT, "coat", "red"),))


def test_a_story_gives_them_too(composer, worn):
    story = (
        "Once there was a girl called Ada. She had long black hair, and she always wore a yellow "
        "raincoat and red boots.\n\nThen Ada met an old man in a wheelchair. His beard was white."
    )
    film = film_of(parse(story), composer, Order())
    assert {
        Piece(Part.HAIR, "long", "jet"),
        Piece(Part.COAT, "raincoat", "yellow"),
        Piece(Part.SHOES, "boot", "red"),
    } <= set(worn(film, "Ada"))
    [man] = (role.name for role in film.cast if role.name != "Ada")
    assert Piece(Part.BEARD, "beard", "snow") in worn(film, man)
    assert piece_of(worn(film, man), Part.WHEELCHAIR).is_worn


def test_retyped_words_change_every_scene_and_nothing_else(tell, retype, worn):
    film = tell("> Mia waves.\nmia wave\n---\n> Later Mia dances.\nscene: later\nmia dance")
    look = film.role("Mia").variant.look
    for colour in ("red", "green", "red", ""):
        film = retype(film, 0, f"Mia waves in a {colour} coat." if colour else "Mia waves.")
        variants = [scene.placements[0].spans[0].pick.variant for scene in film.scenes]
        design = (Piece(Part.COAT, "coat", colour),) if colour else ()
        assert {(each.look, each.design) for each in variants} == {(look, design)}


@pytest.mark.parametrize("seed", [0, 1])
def test_relatives_have_one_skin_unless_it_is_told_and_a_boy_has_short_hair(tell, worn, seed):
    film = tell(FAMILY, seed=seed)
    skins = {name: piece_of(worn(film, name), Part.SKIN).colour for name in ("Mia", "Ben", "Mum")}
    assert len(set(skins.values())) == 1
    assert piece_of(worn(film, "Gran"), Part.SKIN).colour == "porcelain"
    for boy in ("Ben", "Tom"):
        assert piece_of(worn(film, boy), Part.HAIR).style != "locs"
    assert len({worn(film, role.name)[4:8] for role in film.cast}) == len(film.cast)


@pytest.mark.parametrize("order", [("mia", "ben", "thief"), ("mia", "thief", "ben")])
def test_a_thief_is_no_darker_than_anyone_else(tell, worn, order):
    film = tell("who thief\n" + "\n---\n".join(f"> Hello.\n{name} wave" for name in order))
    tones = list(COLOURS[Part.SKIN])
    skins = {name: piece_of(worn(film, name), Part.SKIN).colour for name in order}
    assert skins["thief"] == min(skins.values(), key=tones.index)
