"""Looks, costumes and moods: what a variant makes of a body."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from core.library.segment import Offers
from core.scene.placement import Variant
from core.starter.palette import COLOUR_WORDS
from core.starter.people.bodies import Body
from core.starter.people.motions import manners
from core.starter.people.tables import rows, sections


@dataclass(frozen=True, kw_only=True)
class Look:
    """Styles name parts of the sheets, or rows of the tables of tops and bottoms."""

    skin: str
    hair: str
    hair_colour: str
    beard: str = ""
    glasses: str = ""
    top: str
    top_colour: str
    trim_colour: str
    bottom: str
    bottom_colour: str
    shoe_colour: str
    shoes: str = "shoe"
    headgear: str = ""
    cape_colour: str = ""
    words: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Garment:
    """How a top or a bottom covers the limbs. Lengths are shares of the limb's."""

    length: float  # of its sleeves or its legs
    paint: str
    cuff: str = ""  # the paint of a band at their ends
    drape: float = 0.0  # how far down the legs a skirt or a coat hangs
    flare: float = 0.0  # how far its hem stands off them, in leg lengths
    drape_paint: str = ""
    hem: str = ""  # the paint of a band along that hem


@dataclass(frozen=True, kw_only=True)
class Mood:
    words: tuple[str, ...] = ()
    eyes: str = "open"
    brows: str = "calm"
    mouth: str = "smile"
    speech: str = "glad"  # the family of mouths with which it talks
    extra: str = ""
    nod: float = 0.0  # degrees by which the head hangs


def look_for(body: Body, variant: Variant) -> Look:
    """Values that are not on offer are left as they usually are."""
    wardrobe = looks()[body.wardrobe]
    look = wardrobe.get(variant.look or "", wardrobe[body.usual_look])
    changes: dict[str, Any] = {**body.own, **_costumes(body).get(variant.costume or "", {})}
    if variant.colour in COLOUR_WORDS:
        changes[body.coloured] = variant.colour
    if variant.hatted:
        changes["headgear"] = ""
    return replace(look, **changes)


def mood_for(variant: Variant) -> Mood:
    return moods().get(variant.mood or "", _PLEASANT)


def offers(body: Body) -> Offers:
    return {
        "look": {name: look.words for name, look in looks()[body.wardrobe].items()},
        "colour": COLOUR_WORDS,
        "mood": {name: mood.words for name, mood in moods().items()},
        "costume": {name: costume["words"] for name, costume in _costumes(body).items()},
        "manner": _manner_words(),
    }


@cache
def looks() -> dict[str, dict[str, Look]]:
    """Each wardrobe's looks, by their permanent numbers."""
    wardrobes: dict[str, dict[str, Look]] = defaultdict(dict)
    for row in rows("looks"):
        wardrobe, number, words = row.pop("wardrobe"), row.pop("look"), row.pop("words")
        wardrobes[wardrobe][number] = Look(words=tuple(words.split()), **row)
    return dict(wardrobes)


@cache
def moods() -> dict[str, Mood]:
    return {name: Mood(**row) for name, row in sections("moods").items()}


@cache
def garments() -> dict[str, Garment]:
    return {name: Garment(**row) for name, row in sections("garments").items()}


@cache
def _costumes(body: Body) -> dict[str, dict[str, Any]]:
    """For each costume that suits a body, the fields of a look that it replaces."""
    return {
        name: {field: value for field, value in costume.items() if field != "wardrobes"}
        for name, costume in _all_costumes().items()
        if body.wardrobe in costume["wardrobes"].split()
    }


@cache
def _manner_words() -> dict[str, tuple[str, ...]]:
    return {
        name: tuple(verb for gesture in gestures for verb in gesture.verbs[0])
        for name, gestures in manners().items()
    }


@cache
def _all_costumes() -> dict[str, dict[str, Any]]:
    return sections("costumes")


_PLEASANT = Mood()
