"""Someone, something or somewhere that a story shows."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import count

from core.story import nouns
from core.story.lettering import ANNOTATIONS, AnnotationKind
from core.story.nouns import Sort, sort_of

STORYBOOK = "storybook"
"""The adjective of an animal that stands upright and wears clothes, or of a sun with a face."""

WHEELCHAIR = "wheelchair"
"""The adjective of someone who is drawn in one."""


class Nature(StrEnum):
    BEING = "who"
    THING = "thing"
    PLACE = "place"


@dataclass(frozen=True)
class Entity:
    """One individual, or several alike. Its id holds for the whole film."""

    id: str
    noun: str  # in lower case and singular: "girl", "ice cream", or a name: "mia"
    name: str  # as a viewer would call it, and no other entity: "Mia", "First pig", "Dog 2"
    nature: Nature = Nature.THING
    kind: str | None = None  # what to draw, where the noun does not say: "girl" for Mia
    count: int = 1
    adjectives: tuple[str, ...] = ()  # those that hold throughout; moods and forms are events
    pronoun: str = ""  # "he" or "she", if the story says
    group: str | None = None  # the entity that it is one of: "the second pig" of three pigs
    whole: str | None = None  # the thing that it is part of, or the building that a room is in
    is_implied: bool = False  # the planner added it, since an action cannot do without it
    lettering: str = ""  # the words on it, until an event gives it others
    about: str | None = None  # of an annotation: what it labels or points at, if that is shown
    about_part: str = ""  # "leaf"; or with nothing to point at, a direction: "left"
    family: str = ""  # the name of its family's first member, if the planner finds it relatives
    drawn_as: tuple[str, ...] = ()  # the planner's sense of its noun; individuals take turns

    @property
    def common_noun(self) -> str:
        return self.kind or self.noun

    @property
    def drawn_noun(self) -> str:
        """Its common noun in the story's sense: "pebble", for a rock that is thrown."""
        return self.drawn_as[0] if self.drawn_as else self.common_noun

    @property
    def annotation(self) -> AnnotationKind | None:
        return ANNOTATIONS.get(self.common_noun)

    @property
    def is_being(self) -> bool:
        return self.nature is Nature.BEING

    @property
    def is_place(self) -> bool:
        return self.nature is Nature.PLACE

    @property
    def is_animal(self) -> bool:
        return self.is_being and sort_of(self.drawn_noun) is Sort.ANIMAL

    @property
    def is_creature(self) -> bool:
        """Whether it is a person or an animal, and no tree or teapot that talks."""
        return self.is_being and sort_of(self.drawn_noun) in nouns.BEINGS

    @property
    def has_hands(self) -> bool:
        return self.is_being and (not self.is_animal or STORYBOOK in self.adjectives)

    @property
    def is_in_the_sky(self) -> bool:
        return not self.is_place and self.is_among(nouns.SKYBORNE)

    @property
    def is_clothing(self) -> bool:
        return self.nature is Nature.THING and sort_of(self.drawn_noun) is Sort.CLOTHING

    @property
    def is_building(self) -> bool:
        return self.nature is Nature.THING and sort_of(self.common_noun) is Sort.BUILDING

    @property
    def is_vehicle(self) -> bool:
        return self.is_among(nouns.VEHICLES) and "toy" not in self.adjectives

    @property
    def is_portable(self) -> bool:
        is_fixed = _is_among(self.drawn_noun, _UNMOVED) or self.is_building or self.is_vehicle
        return self.nature is Nature.THING and (not is_fixed or "toy" in self.adjectives)

    @property
    def is_slender(self) -> bool:
        return self.is_portable and _is_among(self.drawn_noun, nouns.SLENDER)

    @property
    def conceals(self) -> bool:
        """Whether what is in it is out of sight."""
        return self.is_building or (not self.is_place and self.is_among(nouns.HIDEOUTS))

    @property
    def is_indoors(self) -> bool:
        """Whether it is a place with a roof. A place may be a phrase: "gran's kitchen at night"."""
        words = re.findall(r"\w+", self.noun)
        if not self.is_place or {"outside", "ext"} & {*words, *self.adjectives}:
            return False
        places = [word for word in words if word in nouns.ROOMS or sort_of(word) in _LOCATIONS]
        is_roofed = (word in nouns.ROOMS or sort_of(word) is Sort.BUILDING for word in places[-1:])
        return self.whole is not None or "int" in words or (any(is_roofed) and not self.has_water)

    @property
    def has_water(self) -> bool:
        """A place has it by any of its words, and a thing by its last: not a "water bottle"."""
        if self.is_place:
            return not nouns.WATERS.isdisjoint([*re.findall(r"\w+", self.noun), self.kind])
        return not self.is_being and _is_among(self.drawn_noun, nouns.POOLS)

    @property
    def is_underwater(self) -> bool:
        return self.is_place and not nouns.DEPTHS.isdisjoint(re.findall(r"\w+", self.noun))

    def can_lift(self, load: "Entity") -> bool:
        """Nobody lifts water or a place, and only a giant or the wind lifts a house or an ox."""
        if load.is_place or load.has_water:
            return False
        if self.is_among(nouns.GIANTS) or self.is_in_the_sky:
            return True
        if load.is_being:
            is_small = not _SMALL.isdisjoint(load.adjectives) and load.count == 1
            return is_small or not _is_among(load.drawn_noun, nouns.HEAVY)
        return load.is_portable or _is_among(load.drawn_noun, _LIFTED)

    def is_among(self, listed: Collection[str]) -> bool:
        """Whether its noun is listed, whole or by its last word."""
        return _is_among(self.common_noun, listed)


_LOCATIONS = (Sort.PLACE, Sort.BUILDING)
_UNMOVED = nouns.FIXED | nouns.FURNITURE | nouns.MOUNTS | nouns.SKYBORNE
_LIFTED = nouns.LIFTABLE | nouns.MOUNTS | nouns.SKYBORNE
_SMALL = frozenset({"baby", "newborn", "tiny", "toy", "teddy"})


def _is_among(noun: str, listed: Collection[str]) -> bool:
    return noun in listed or noun.rpartition(" ")[2] in listed


def free_id(taken: Collection[str]) -> str:
    """The first of "e1", "e2" and so on that is not taken."""
    candidates = (f"e{number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number if it is taken in any letter case: the second dog is "Dog 2"."""
    keys = {other.casefold() for other in taken}
    stem = re.sub(r" \d+$", "", name)
    candidates = (name if number == 1 else f"{stem} {number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in keys)
