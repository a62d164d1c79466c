"""A cut-out of one subject, whether it is drawn on demand or comes from footage.

A segment has its own coordinates: metres from its *foot point*, the spot on the ground under its
middle, with y pointing down. So the top of a standing man is near y = -1.75. Sizes are storybook
sizes: an apple is large enough to see, and a house small enough to share a frame with a child.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.library.wardrobe import Wardrobe
from core.scene.geometry import Box, Point
from core.scene.placement import Variant
from core.story.design import Design, has_wheelchair

Pixels = NDArray[np.uint8]
Rgb = tuple[int, int, int]
Facing = Literal["left", "right"]
Aspect = Literal["look", "colour", "mood", "costume", "manner"]
AimedPart = Literal["eyes", "head", "hand", "grip", "top", "side"]
Offers = Mapping[Aspect, Mapping[str, tuple[str, ...]]]
"""For each aspect of a variant, its values, and the words that each value adds to the segment."""

POSES_PER_SECOND = 50  # fine enough for any frame rate, and lets a loop's poses be cached


class Anchor(NamedTuple):
    """A point at which segments touch. Where there are several of a kind: seat, seat2, seat3.

    | A support offers | The dependant brings | Else its |
    |---|---|---|
    | head: the middle of where a hat's band lies | band | foot |
    | eyes, neck | lenses, collar | middle |
    | hand | grip | middle |
    | torso: where a garment is while its wearer is drawn in it | | middle |
    | seat: where hips rest, on a chair, a bed or a horse | hips | foot |
    | top: a surface, such as a table's | foot | |
    """

    x: float
    y: float
    angle: float = 0.0  # degrees clockwise
    width: float = 0.0  # of a head, a face or a neck, and of what is worn there, so that it fits


@dataclass(frozen=True)
class Outline:
    """A segment's geometry at one time."""

    box: Box  # tight around the visible pixels
    anchors: Mapping[str, Anchor] = field(default_factory=dict)
    seconds: float = 0.0  # whose mask the anchors that it does not state are estimated from


@dataclass(frozen=True, eq=False)
class Sprite:
    pixels: Pixels  # (height, width, 4): RGBA with premultiplied alpha
    box: Box  # the metres that the pixels cover, edge to edge


class SpriteLayer(NamedTuple):
    """One of the sprites that a picture is made of, and the affine map from its box to metres."""

    sprite: Sprite
    to_metres: Callable[[Point], Point] = lambda point: point


@dataclass(frozen=True, kw_only=True, eq=False, slots=True)
class Record:
    """What is known of a segment without drawing it."""

    id: str  # permanent, named by content and safe as a file name: "old-man.sit.talk"
    subject: str  # shared by all segments of the same body or thing: "old-man", "apple"
    action: str = ""  # tells a subject's segments apart, and is shared across subjects: "sit.talk"
    name: str = ""  # who it is, in lower case, if the user has said: "rex". It leads the nouns.
    nouns: tuple[str, ...] = ()  # the everyday name, then synonyms: "dog", "puppy"
    kinds: tuple[str, ...] = ()  # what it is one of: "animal", "pet"
    verbs: tuple[tuple[str, ...], ...] = ()  # for each thing it does, the lemma and its synonyms
    adjectives: tuple[str, ...] = ()  # true of every variant: "old"
    facing: Facing | None = None
    height: float  # natural size in metres
    width: float
    seconds: float = 0.0  # the length of its loop; 0 for a still
    poses_per_second: float = POSES_PER_SECOND  # at which its loop is shown
    is_calm: bool = False  # its loop is slow enough to be shown on twos, as cartoons are drawn
    once: bool = False  # it ends in another state than it began, and then stays so
    cycle: float = 0.0  # if its loop repeats a deed, the seconds of the one that a gesture plays
    strikes: tuple[float, ...] = ()  # the seconds of its loop at which a foot, hand or tool lands
    aims_at: AimedPart = "eyes"  # the part of another that it looks at or reaches for
    pace: float = 0.0  # metres a second at which its feet do not slide; 0 if it does not travel
    needs_seat: bool = False  # with nothing under it, it is drawn `unseated`: on a stool
    needs_legs: bool = False  # a wheelchair user does not do it
    is_character: bool = False  # someone, rather than a prop or an unnamed animal
    has_mouth: bool = False  # it opens its mouth when a variant asks
    is_own: bool = False  # from a library of the user's, which is searched first
    is_scrap: bool = False  # a cut-out that is tiny or mostly hidden
    is_suggested: bool = False  # its words are a model's, and nobody has confirmed them
    modelled_on: str = ""  # of a drawing's action: the starter segment that it is indexed as
    forms: tuple[str, ...] = ()  # those that it draws itself; the renderer makes the others
    offers: Offers = field(default_factory=dict)
    modifiers: frozenset[str] = frozenset()  # costumes' words that are no labels: a bear's "mother"
    usual: Variant = Variant()  # the values that it has when a variant leaves them open

    @property
    def is_being(self) -> bool:
        """Whether it is a person or an animal."""
        return self.is_character or "person" in self.kinds or "animal" in self.kinds

    def is_mostly_outside(self, seen: Box) -> bool:
        """Whether less than half of its natural size lies within a box of its own metres."""
        shared = Box(-self.width / 2, -self.height, self.width / 2, 0).within(seen)
        return shared.width * shared.height < self.width * self.height / 2

    def can_be_done_in(self, design: Design) -> bool:
        return not (self.needs_legs and has_wheelchair(design))

    @property
    def labels(self) -> tuple[str, ...]:
        """Every noun that it can show, in a costume if need be."""
        costumes = self.offers.get("costume", {}).values()
        roles = (word for words in costumes for word in words if word not in self.modifiers)
        return (*self.nouns, *self.kinds, *roles)


class Blend(NamedTuple):
    """Another pose of the same subject, and how much of it is mixed into a segment's own."""

    segment: "Segment"
    seconds: float
    variant: Variant
    share: float  # from 0 to 1
    turning: bool = False  # it faced the other way, so half way the subject faces the viewer


class Segment(ABC):
    """A cut-out that can be measured and drawn at any time within its record's loop.

    Methods may be called from several threads at once.
    """

    record: Record
    wardrobe: Wardrobe | None = None  # for a subject that a variant's design can change

    @abstractmethod
    def outline(self, seconds: float, variant: Variant) -> Outline:
        """Its geometry, cheaply: this is asked for every frame of every report."""

    @abstractmethod
    def draw(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        """The whole subject, without a shadow, at about that resolution."""

    def draw_layers(
        self, seconds: float, variant: Variant, pixels_per_metre: float, seen: Box
    ) -> list[SpriteLayer] | None:
        """What `draw` has within `seen`, from back to front, or None if this would be no quicker.

        Whoever lays them cuts them off at the ground. Their pixels may be shared.
        """
        return None

    def earliest_alike(self, seconds: float, variant: Variant) -> float:
        """The earliest time in its loop at which it is known to look just as it does at this."""
        return seconds

    def draw_front(
        self, seconds: float, variant: Variant, pixels_per_metre: float
    ) -> Sprite | None:
        """The part that is drawn again over whatever is attached: a blanket, a hand's fingers."""
        return None

    def blended(self, blend: Blend) -> "Segment":
        """This segment with another pose mixed in. One that cannot mix poses returns itself."""
        return self

    def halted(self) -> "Segment | None":
        """The segment that shows this one's subject come to a stop, if it travels and has one."""
        return None
