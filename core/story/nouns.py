"""What sort of thing a noun names, and which adjectives name a form, a mood or the weather."""

from collections.abc import Iterable
from enum import StrEnum

from core.story.tables import table, words


class Sort(StrEnum):
    """What a noun names. The tagger's weights depend on this order."""

    MAN = "man"
    WOMAN = "woman"
    BOY = "boy"
    GIRL = "girl"
    OLD_MAN = "old man"
    OLD_WOMAN = "old woman"
    PERSON = "person"
    ANIMAL = "animal"
    CLOTHING = "clothing"
    THING = "thing"
    PLACE = "place"
    BUILDING = "building"
    SCENERY = "scenery"
    WEATHER = "weather"
    REGION = "region"
    BODY = "body"
    ABSTRACT = "abstract"


MALE = frozenset({Sort.MAN, Sort.BOY, Sort.OLD_MAN})
FEMALE = frozenset({Sort.WOMAN, Sort.GIRL, Sort.OLD_WOMAN})
PEOPLE = MALE | FEMALE | {Sort.PERSON}
BEINGS = PEOPLE | {Sort.ANIMAL}
DRAWN = BEINGS | {Sort.CLOTHING, Sort.THING, Sort.BUILDING}

STAND_INS = {
    section: {noun: label for label, nouns in labels.items() for noun in words(nouns)}
    for section, labels in table("stand_ins").items()
}
"""For beings, things, places and the endings of compounds: the label that is drawn for a word."""

SORTS = {noun: Sort(sort) for sort, nouns in table("nouns").items() for noun in words(nouns)}
SORTS |= {
    noun: SORTS[label.rpartition(" ")[2]]
    for noun, label in STAND_INS["beings"].items()
    if noun not in SORTS
}

_TRAITS = table("traits")


def _by_word(section: str) -> dict[str, str]:
    return {word: name for name, text in _TRAITS[section].items() for word in words(text)}


FIXED = frozenset(words(_TRAITS["fixed"]))
FURNITURE = frozenset(words(_TRAITS["furniture"]))
LIFTABLE = frozenset(words(_TRAITS["liftable"]))
HEAVY = frozenset(words(_TRAITS["heavy"]))
GIANTS = frozenset(words(_TRAITS["giants"]))
SLENDER = frozenset(words(_TRAITS["slender"]))
WRONGDOERS = frozenset(words(_TRAITS["wrongdoers"]))
SKYBORNE = frozenset(words(_TRAITS["skyborne"]))
OVERHEAD = frozenset(words(_TRAITS["overhead"]))
WORLDS = frozenset(words(_TRAITS["worlds"]))
ELDERS = frozenset(words(_TRAITS["elders"]))
KIN = ELDERS.union(words(_TRAITS["kin"]))
RELATIVES = KIN | {"baby", "child"}
SERVED = frozenset(words(_TRAITS["served"]))
VESSELS = frozenset(words(_TRAITS["vessels"]))
TABLETOP = SERVED.union(VESSELS, words(_TRAITS["tabletop"]))
PETS = frozenset(words(_TRAITS["pets"]))
CARS = frozenset(words(_TRAITS["cars"]))
CREW = frozenset(words(_TRAITS["crew"]))
CONTAINERS = frozenset(words(_TRAITS["containers"]))
AIRY = SKYBORNE.union(words(_TRAITS["airy"]))
AQUATIC = frozenset(words(_TRAITS["aquatic"]))
VEHICLES = frozenset(words(_TRAITS["vehicles"]))
AIRCRAFT = frozenset(words(_TRAITS["aircraft"]))
MOUNTS = frozenset(words(_TRAITS["mounts"]))
SEATS = frozenset(words(_TRAITS["seats"]))
HIDEOUTS = frozenset(words(_TRAITS["hideouts"]))
TRAPS = frozenset(words(_TRAITS["traps"]))
COVER = frozenset(words(_TRAITS["cover"]))
CLIMBERS = frozenset(words(_TRAITS["climbers"]))
COUNTERS = frozenset(words(_TRAITS["counters"]))
SEEDS = frozenset(words(_TRAITS["seeds"]))
PLANTS = frozenset(words(_TRAITS["plants"]))
UNDERGROUND = frozenset(words(_TRAITS["underground"]))
LARGE_HATCHLINGS = frozenset(words(_TRAITS["large_hatchlings"]))
LIQUIDS = frozenset(words(_TRAITS["liquids"]))
PARTS = frozenset(words(_TRAITS["parts"]))
MATERIALS = frozenset(words(_TRAITS["materials"]))
ROOMS = frozenset(words(_TRAITS["rooms"]))
NEAR_HOME = frozenset(words(_TRAITS["near_home"]))
SHORES = frozenset(words(_TRAITS["shores"]))
POOLS = frozenset(words(_TRAITS["pools"]))
WATERS = SHORES.union(words(_TRAITS["waters"]))
DEPTHS = frozenset(words(_TRAITS["depths"]))
FURNISHINGS = frozenset((*words(_TRAITS["inside"]), *words(_TRAITS["furnishings"])))
SIDES = {noun: side for side in ("inside", "outside") for noun in words(_TRAITS[side])}

# Each of these gives the name for a word: "sad" for "gloomy", "night" for "dusk".
FORMS, MOODS = _by_word("forms"), _by_word("moods")
LIGHTS, SKIES = _by_word("lights"), _by_word("skies")
HOMES, WHOLES, CRIES = _by_word("homes"), _by_word("wholes"), _by_word("cries")
PARENTS = _by_word("young")
OPPOSITES: dict[str, str] = _TRAITS["opposites"]


def sort_of(noun: str) -> Sort | None:
    """That of a noun, or of the last word of a compound that is not listed."""
    return SORTS.get(noun) or SORTS.get(noun.rpartition(" ")[2])


def species_of(relative: str, animal: str, adjectives: Iterable[str] = ()) -> str:
    """What is drawn for an animal's relative: a duck for a duckling's mother, and the reverse."""
    if relative in ("baby", "child"):
        return next((young for young, parent in PARENTS.items() if parent == animal), animal)
    if relative not in ELDERS:
        return animal
    stated = (each for each in (*adjectives, *animal.split()[:-1]) if sort_of(each) is Sort.ANIMAL)
    return next(stated, PARENTS.get(animal, animal))  # a lion, for a lion cub
