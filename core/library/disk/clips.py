"""Clips: captioned examples as a library keeps them, and as the scenes that training takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import log2
from statistics import median
from typing import Annotated, overload
from zlib import crc32

import numpy as np
from pydantic import Field, with_config

from core.errors import CraftError
from core.library.entries import STORED, ItemId, Provenance, Seconds, Word
from core.library.library import Library
from core.library.segment import Outline, Record, Segment, Sprite
from core.scene.camera import Camera
from core.scene.geometry import Box, Point
from core.scene.placement import Key, Pick, Placement, Span, Track, Variant
from core.scene.reading import Beat, Reading
from core.scene.scene import DEFAULT_SECONDS, Backdrop, Scene
from core.scene.validation import check_reading

_SHAPES_PER_OCTAVE = 8  # so a blank's width is within 5% of its box's
_MOST_KEYS = 8  # the layout composer predicts no finer a track


@dataclass(frozen=True)
class ClipAppearance:
    """Where one entity of a clip's reading is, and what shows it."""

    entity: str  # an individual's id in the reading
    segment: ItemId | None = None  # None in a layout without pixels
    boxes: tuple[tuple[Seconds, Box], ...] = ()
    """Seconds into the clip, with the box in the source's pixels. Left out, the segment's own."""

    def __post_init__(self) -> None:
        if any(min(box.width, box.height) <= 0 for _, box in self.boxes):
            raise ValueError("A box is empty")


@with_config(STORED)
@dataclass(frozen=True, kw_only=True)
class Clip:
    reading: Reading  # the caption, with its entities' and its setting's spans
    appearances: Annotated[tuple[ClipAppearance, ...], Field(min_length=1)]
    source: Provenance
    background: ItemId | None = None
    split: Word = "train"  # or "validation", or "test"
    suggested: bool = False  # a model wrote the caption, and nobody has confirmed it

    def check(self) -> None:
        """Raise CraftError unless the reading is valid and each appearance fits it, with a box."""
        check_reading(self.reading)
        unplaced = {
            individual for entity in self.reading.entities for individual in entity.individuals
        }
        for appearance in self.appearances:
            if appearance.entity not in unplaced or not appearance.boxes:
                raise CraftError(f"{appearance.entity!r} is unknown, shown twice, or has no box.")
            unplaced.remove(appearance.entity)

    @property
    def seconds(self) -> float:
        return max(self.source.end - self.source.start, 0.0) or DEFAULT_SECONDS

    @property
    def camera(self) -> Camera:
        return Camera.standard(self.source.size[0] / self.source.size[1])

    def on_stage(self, box: Box) -> Box:
        """A box of the source's pixels, in stage coordinates."""
        view, source = self.camera.view, Box(0, 0, *self.source.size)
        return Box.around(view.at(*source.fraction(corner)) for corner in box.corners)


class BlankSegment(Segment):
    """Shows an entity of a layout without pixels, as a box in its noun's own colour."""

    def __init__(self, noun: str, aspect: float, like: Record | None = None) -> None:
        shape = round(log2(aspect) * _SHAPES_PER_OCTAVE)
        height = like.height if like else 1.0
        width = height * 2 ** (shape / _SHAPES_PER_OCTAVE)
        code = crc32(noun.encode(errors="replace"))
        self._colour = np.array([[[*code.to_bytes(4)[:3], 255]]], np.uint8)
        self._box = Box(-width / 2, -height, width / 2, 0.0)
        self.record = Record(
            id=f"blank-{code:08x}.{shape}",
            subject=f"blank-{code:08x}",
            nouns=(noun,),
            kinds=like.kinds if like else (),
            height=height,
            width=width,
            is_character=bool(like and like.is_character),
        )

    @classmethod
    def of(
        cls, clip: Clip, appearance: ClipAppearance, like: Record | None = None
    ) -> "BlankSegment":
        aspect = median(box.width / box.height for _, box in appearance.boxes)
        return cls(clip.reading.entity(appearance.entity).common_noun, aspect, like)

    def outline(self, seconds: float, variant: Variant) -> Outline:
        return Outline(self._box)

    def draw(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        sides = (self._box.height, self._box.width)
        rows, columns = (max(round(side * pixels_per_metre), 1) for side in sides)
        return Sprite(np.tile(self._colour, (rows, columns, 1)), self._box)


@dataclass(frozen=True)
class ClipScenes(Sequence[Scene]):
    """A list of scenes that holds only their clips' ids."""

    ids: Sequence[str]
    read: Callable[[str], Clip]
    library: Library

    def __len__(self) -> int:
        return len(self.ids)

    @overload
    def __getitem__(self, at: int) -> Scene: ...

    @overload
    def __getitem__(self, at: slice) -> "ClipScenes": ...

    def __getitem__(self, at: int | slice) -> "Scene | ClipScenes":
        if isinstance(at, slice):
            return replace(self, ids=self.ids[at])
        return scene_of(self.read(self.ids[at]), self.library)


def scene_of(clip: Clip, library: Library) -> Scene:
    """A clip as a composed scene of one turn. Entities that have no appearance are left out."""
    picks = {
        appearance: appearance.segment or BlankSegment.of(clip, appearance).record.id
        for appearance in clip.appearances
    }
    placements = tuple(
        Placement(appearance.entity, (_span(clip, appearance, library.segment(pick)),))
        for appearance, pick in picks.items()
        if pick in library.segments
    )
    shown = {placed.entity for placed in placements}
    whole = clip.reading.per_individual()
    beats = (
        replace(beat, turn=0) if beat.partner in (None, *shown) else Beat(beat.entity, beat.verb)
        for beat in whole.beats
        if beat.entity in shown
    )
    entities = tuple(entity for entity in whole.entities if entity.id in shown)
    reading = replace(whole, entities=entities, beats=tuple(beats))
    background = library.backgrounds.get(clip.background or "")
    backdrop = Backdrop(background.id) if background else None
    return Scene(reading, backdrop, placements, clip.seconds, clip.camera)


def _span(clip: Clip, appearance: ClipAppearance, segment: Segment) -> Span:
    rows = np.linspace(0, len(appearance.boxes) - 1, min(len(appearance.boxes), _MOST_KEYS))
    keys = []
    for seconds, box in (appearance.boxes[round(row)] for row in rows):
        loop = segment.record.seconds
        own = segment.outline(seconds % loop if loop else 0.0, Variant()).box
        staged = clip.on_stage(box)
        scale = staged.height / own.height
        foot = Point(staged.centre.x - own.centre.x * scale, staged.bottom - own.bottom * scale)
        keys.append(Key(min(seconds / clip.seconds, 1.0), *foot, scale))
    # Boxes do not say who hides whom, so whoever stands lower in the picture is nearer.
    return Span(Pick(segment.record.id), Track(tuple(keys)), depth=median(key.y for key in keys))
