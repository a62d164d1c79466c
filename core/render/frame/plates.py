"""Backgrounds as a frame shows them. A plate is drawn once, and each view is cut from it."""

from dataclasses import dataclass, replace
from math import sqrt
from threading import Condition

import cv2
import numpy as np
from cachetools import LRUCache, cached

from core.library.background import Background
from core.library.octaves import stepped_up
from core.library.segment import Pixels
from core.render.frame.canvas import Canvas, Size
from core.scene.geometry import Box

_WHOLE_RESOLUTIONS = (64, 2304)  # pixels per stage unit; the largest fills a 4K frame
_MOST_PIXELS = 24_000_000  # of a plate: a close pan at 4K is enlarged a little from this
_KEPT_BYTES = 24 * 2**20


@dataclass(frozen=True)
class Plate:
    """A part of a background at one time and resolution."""

    background: Background
    seconds: float
    without: frozenset[str]
    extent: Box  # where on the stage the whole background is laid
    part: Box
    pixels_per_unit: float = _WHOLE_RESOLUTIONS[0]

    @classmethod
    def of(
        cls,
        background: Background,
        seconds: float,
        aspect: float,
        without: frozenset[str] = frozenset(),
    ) -> "Plate":
        """The whole of a background, as it is laid for frames of this shape."""
        extent = background.extent_for(aspect)
        in_its_loop = seconds % background.seconds if background.seconds else 0.0
        return cls(background, in_its_loop, without, extent, extent)


def resolution_for(view: Box, size: Size, part: Box) -> float:
    """At which a plate of `part` is sharp in this view."""
    sharp = max(size[0] / view.width, size[1] / view.height)
    return min(sharp, sqrt(_MOST_PIXELS / (part.width * part.height)))


def glance(whole: Plate, view: Box, size: Size) -> Pixels:
    """A view, cut from one of a few resolutions, so that resizing or zooming reuses the plate."""
    lowest, highest = _WHOLE_RESOLUTIONS
    wanted = max(size[0] / view.width, size[1] / view.height, lowest)
    resolution = min(stepped_up(wanted, 2), highest)
    return held(replace(whole, pixels_per_unit=resolution), view, size)


def cut(plate: Plate, view: Box, size: Size) -> Canvas:
    """A view, for the caller to draw on."""
    return Canvas.covered(size, view, *_drawn(plate))


def _cost(pixels: Pixels) -> int:
    return min(pixels.nbytes, _KEPT_BYTES // 2)  # however large, two are kept: a dissolve has two


@cached(LRUCache(_KEPT_BYTES, getsizeof=_cost), condition=Condition())
def held(plate: Plate, view: Box, size: Size) -> Pixels:
    """A view that will be asked for again. It is shared, so it cannot be written to."""
    pixels = cut(plate, view, size).pixels
    pixels.flags.writeable = False
    return pixels


@cached(LRUCache(_KEPT_BYTES, getsizeof=lambda drawn: _cost(drawn[0])), condition=Condition())
def _drawn(plate: Plate) -> tuple[Pixels, Box]:
    own, laid = plate.background.extent, plate.extent
    resolution = plate.pixels_per_unit * laid.height / own.height
    part = plate.part.mapped(laid, own)
    picture, box = plate.background.draw_part(part, plate.seconds, resolution, plate.without)
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA), np.uint8), box.mapped(own, laid)
