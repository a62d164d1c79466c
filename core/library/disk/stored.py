"""Segments and backgrounds that are drawn from stored pictures."""

import os.path
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache

import cv2
import numpy as np

from core.errors import CraftError
from core.library.background import Background, Regions
from core.library.disk.measurements import ground_slides
from core.library.disk.stored_records import record_of
from core.library.disk.subject_words import with_shared_words
from core.library.entries import LibraryEntry, RelativeAnchor
from core.library.library import Library
from core.library.place import FLOOR_ROOM, MarkedPlace, dry_parts
from core.library.reel import Reel, shrunk
from core.library.segment import Anchor, Outline, Pixels, Record, Segment, Sprite
from core.scene.camera import GROUND_LINE, UPRIGHT, WIDE, Camera
from core.scene.geometry import Box
from core.scene.placement import Variant

_HIPS = RelativeAnchor(0.5, 0.7)  # whoever cannot bend still sinks into a seat
_INSTANT = 0.004  # seconds: less than any frame lasts
_LOWEST_GROUND = 0.76  # on the stage: any lower, and those at the back would stand on the wall
_HEADROOM = 0.6  # on the stage, above a seat
_MOST_ZOOM = 1.25  # to raise a low ground line; more would crop away the user's picture


class StoredSegment(Segment):
    def __init__(self, entry: LibraryEntry, reel: Reel, record: Record) -> None:
        self.entry = entry
        self.reel = reel
        self.record = record

    def with_reel(self, reel: Reel) -> "StoredSegment":
        return StoredSegment(self.entry, reel, self.record)

    @property
    def settled_entry(self) -> LibraryEntry:
        """Its entry with what was worked out written in, so that nothing later can change it."""
        return replace(self.entry, height=self.record.height)

    def outline(self, seconds: float, variant: Variant) -> Outline:
        box = self._box(_index(self, seconds))
        is_upright = self.record.is_character and self.entry.aspect < 1
        spots = {"hips": _HIPS, **self.entry.anchors} if is_upright else self.entry.anchors
        anchors = {
            name: Anchor(*box.at(spot.across, spot.down), width=spot.width * box.width)
            for name, spot in spots.items()
        }
        return Outline(box, anchors, seconds)

    def draw(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        index = _index(self, seconds)
        box = self._box(index)
        pixels = np.asarray(cv2.cvtColor(self.reel.pixels(index), cv2.COLOR_RGBA2mRGBA), np.uint8)
        return Sprite(shrunk(pixels, box.height * pixels_per_metre / len(pixels)), box)

    def _box(self, index: int) -> Box:
        played = range(_index(self, 0.0), _index(self, self.entry.seconds) + 1)
        box = _in_place(self.reel, played)[index - played.start]
        return Box(*(side * self.record.height for side in box))


class StoredBackground(Background):
    def __init__(self, entry: LibraryEntry, reel: Reel) -> None:
        self.entry = entry
        self.reel = reel
        self.id = entry.id
        self.nouns = tuple(filter(None, (entry.words.name.lower(), *entry.words.nouns)))
        self.kinds = tuple(mark.noun for mark in entry.marks if mark.role == "water" and mark.noun)
        self.adjectives = entry.words.adjectives
        self.seconds = entry.loop_seconds
        self.is_own = True
        self.ground = entry.ground
        self.extent = Camera.standard(entry.aspect).view
        self._places: dict[float, MarkedPlace] = {}
        self.regions = self.regions_for(WIDE)

    def with_reel(self, reel: Reel) -> "StoredBackground":
        return StoredBackground(self.entry, reel)

    def extent_for(self, aspect: float) -> Box:
        """A box that fills the view, slid so that its ground line is near the stage's.

        It slides further where that brings a marked seat, and whoever sits there, into view.
        """
        view = Camera.standard(aspect).view
        height = max(view.height, view.width / self.entry.aspect)
        enough_floor = (view.bottom - _LOWEST_GROUND) / max(1 - self.ground, 0.01)
        height = min(max(height, enough_floor), _MOST_ZOOM * height)
        seats = [mark for mark in self.entry.marks if mark.role == "seat"]
        for_feet = (view.bottom - FLOOR_ROOM - seat.box.bottom * height for seat in seats)
        for_heads = (view.top + _HEADROOM - seat.rest[1] * height for seat in seats)
        top = max([min([GROUND_LINE - self.ground * height, *for_feet]), *for_heads])
        top = min(max(top, view.bottom - height), view.top)
        half_width = height * self.entry.aspect / 2
        return Box(-half_width, top, half_width, top + height)

    def regions_for(self, aspect: float) -> Regions:
        """Ground below its ground line and its furniture, sky above, and its marked water."""
        wide, upright = Camera.standard(WIDE).view, Camera.standard(UPRIGHT).view
        place = self.place_for(aspect)
        line = place.ground_line if place else self._ground_line(WIDE)
        ground = Box(wide.left, place.floor if place else line, wide.right, upright.bottom)
        parts = place.parts if place else ()
        waters = tuple(part.box for part in parts if part.mark.role == "water")
        return {
            "ground": dry_parts(ground, waters),
            "water": waters,
            "sky": (Box(wide.left, upright.top, wide.right, line),),
            "doorway": (),
        }

    def place_for(self, aspect: float) -> MarkedPlace | None:
        if aspect not in self._places and (self.entry.marks or self.entry.yardstick):
            laid, view = self.extent_for(aspect), Camera.standard(aspect).view
            place = MarkedPlace(self.entry, self.reel, laid, view, self._ground_line(aspect))
            self._places.setdefault(aspect, place)
        return self._places.get(aspect)

    @cached_property
    def slides(self) -> bool:
        with suppress(CraftError):  # lost pictures are reported by whatever draws them
            return self.entry.frames > 1 and ground_slides(self.reel, self.ground)
        return False

    def _ground_line(self, aspect: float) -> float:
        line = self.extent_for(aspect).at(0, self.ground).y
        return min(max(line, Camera.standard(WIDE).view.centre.y), _LOWEST_GROUND)

    def draw(
        self, seconds: float, pixels_per_unit: float, without: frozenset[str] = frozenset()
    ) -> Pixels:
        width = self.extent.width * pixels_per_unit
        pixels = self.reel.pixels(_index(self, seconds), width)
        return shrunk(pixels, width / pixels.shape[1])


Stored = StoredSegment | StoredBackground


def library_of(entries: Mapping[Reel, LibraryEntry], known: Library | None) -> Library:
    """A library of stored items.

    `known` lends sizes and kinds to the nouns that it has.
    """
    return Library.of(
        StoredSegment(entry, reel, record_of(entry, known))
        if entry.kind == "segment"
        else StoredBackground(entry, reel)
        for reel, entry in zip(entries, with_shared_words(entries.values(), known), strict=True)
    )


def stored_in(library: Library) -> list[Stored]:
    return [item for item in library.items if isinstance(item, Stored)]


def is_lost(item: Segment | Background) -> bool:
    """Whether the file of its pictures has gone. No more is checked, since libraries are large."""
    # `Path.is_file` raises for a drive that has stopped answering.
    return isinstance(item, Stored) and not os.path.isfile(item.reel.folder / item.reel.name)  # noqa: PTH113


def _index(item: Stored, seconds: float) -> int:
    """The number of the frame that shows at a time, as the item plays forward or back."""
    frame_infos, entry = item.reel.frame_infos, item.entry
    start = frame_infos[min(entry.first, len(frame_infos) - 1)].seconds
    played = min(seconds, 2 * entry.seconds - seconds, entry.seconds - _INSTANT)
    return item.reel.index_at(start + max(played, 0.0))


@lru_cache(maxsize=512)
def _in_place(reel: Reel, frames: range) -> list[Box]:
    """Each frame's box about the foot point, in usual heights.

    The subject is held still by its centre of mass, which a waving arm hardly moves, and stays on
    the ground. Its steady growth as it comes nearer is taken out, since a track supplies that.
    """
    frame_infos = reel.frame_infos[frames.start : frames.stop]
    widths, heights = np.array([(frame.box.width, frame.box.height) for frame in frame_infos]).T
    if len(frame_infos) > 2:
        sizes, times = (
            np.log(widths * heights) / 2,
            np.arange(len(frame_infos)) - len(frame_infos) / 2,
        )
        growth = np.exp(np.polyfit(times, sizes, 1)[0] * times)
        widths, heights = widths / growth, heights / growth
    usual = np.median(heights)
    widths, heights = widths / usual, heights / usual
    leads = (np.array([frame.middle for frame in frame_infos]) - 0.5) * widths
    lefts = np.median(leads) - leads - widths / 2
    boxes = np.stack([lefts, -heights, lefts + widths, np.zeros_like(lefts)], axis=1)
    return [Box(*row) for row in boxes.tolist()]
