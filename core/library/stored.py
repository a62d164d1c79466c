"""Segments and backgrounds that are drawn from stored pictures."""

from collections.abc import Mapping
from functools import lru_cache

import cv2
import numpy as np

from core.library.background import Background
from core.library.entries import Entry
from core.library.library import Library
from core.library.likeness import record_of
from core.library.reel import Reel, shrunk
from core.library.segment import Anchor, Outline, Pixels, Record, Segment, Sprite
from core.scene.camera import Camera
from core.scene.geometry import Box
from core.scene.placement import Variant


class StoredSegment(Segment):
    def __init__(self, entry: Entry, reel: Reel, record: Record) -> None:
        self.entry = entry
        self.reel = reel
        self.record = record

    def outline(self, seconds: float, variant: Variant) -> Outline:
        box = self._box(self.reel.index_at(seconds))
        anchors = {
            name: Anchor(*box.at(spot.across, spot.down), width=spot.width * box.width)
            for name, spot in self.entry.anchors.items()
        }
        return Outline(box, anchors)

    def draw(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        index = self.reel.index_at(seconds)
        box = self._box(index)
        pixels = np.asarray(cv2.cvtColor(self.reel.pixels(index), cv2.COLOR_RGBA2mRGBA), np.uint8)
        return Sprite(shrunk(pixels, box.height * pixels_per_metre / len(pixels)), box)

    def _box(self, index: int) -> Box:
        return Box(*(side * self.record.height for side in _in_place(self.reel)[index]))


class StoredBackground(Background):
    def __init__(self, entry: Entry, reel: Reel) -> None:
        self.entry = entry
        self.reel = reel
        self.id = entry.id
        self.nouns = tuple(filter(None, (entry.words.name.lower(), *entry.words.nouns)))
        self.kinds = ()
        self.adjectives = entry.words.adjectives
        self.seconds = entry.seconds
        self.extent = Camera.standard(entry.aspect).view

    def draw(
        self, seconds: float, pixels_per_unit: float, without: frozenset[str] = frozenset()
    ) -> Pixels:
        width = self.extent.width * pixels_per_unit
        pixels = self.reel.pixels(self.reel.index_at(seconds), width)
        return shrunk(pixels, width / pixels.shape[1])


Stored = StoredSegment | StoredBackground


def library_of(entries: Mapping[Reel, Entry], known: Library | None) -> Library:
    """`known` lends sizes and kinds to the nouns that it has."""
    segments, backgrounds = [], []
    for reel, entry in entries.items():
        if entry.kind == "segment":
            segments.append(StoredSegment(entry, reel, record_of(entry, known)))
        else:
            backgrounds.append(StoredBackground(entry, reel))
    return Library(segments, backgrounds)


def stored_in(library: Library) -> list[Stored]:
    items = (*library.segments.values(), *library.backgrounds.values())
    return [item for item in items if isinstance(item, Stored)]


@lru_cache(maxsize=512)
def _in_place(reel: Reel) -> list[Box]:
    """Each frame's box about the foot point, in usual heights."""
    boxes = [slate.box for slate in reel.slates]
    height = float(np.median([box.height for box in boxes]))
    return [
        Box(-it.width / height / 2, -it.height / height, it.width / height / 2, 0) for it in boxes
    ]
