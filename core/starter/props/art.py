"""A drawing that can be had in any named colour and at any size."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import ceil
from threading import Condition
from xml.etree import ElementTree

import cv2
import numpy as np
from cachetools import LRUCache, cached

from core.library.octaves import stepped_up
from core.library.segment import Pixels
from core.scene.geometry import Box
from core.starter.palette import COLOURS
from core.starter.svg import rasterise

PLACEHOLDERS = {"{colour}": 0, "{colour_dark}": -9, "{colour_darker}": -18, "{colour_light}": 9}
"""The shades in which Craft's own drawings are written."""

_SMALLEST_SIDE, _LARGEST_SIDE = 16, 2048  # of a rasterised bitmap, in pixels
_SLOW_SIDE = 512  # above this, rasterising twice the pixels that are needed takes long
_BITMAP_BYTES = 48 * 2**20  # holds the parts of an animal in a close shot, of up to 16 MB each
_RESIZED_BYTES = 16 * 2**20
_DARKEST, _LIGHTEST = 10, 100  # a shade of black is still told apart from an eye
_VIEW_BOX = re.compile(r'viewBox="([^"]+)"')


@dataclass(frozen=True, eq=False)
class Art:
    svg: str
    shades: Mapping[str, int] = field(default_factory=dict)
    """The fills that take a new colour, and how much lighter than it each is, in CIE L*."""
    usual: str | None = (
        None  # the colour to paint it when none is asked for; else it stays as written
    )

    @cached_property
    def view(self) -> Box:
        found = _VIEW_BOX.search(self.svg)
        assert found, "all art has a viewBox"
        left, top, width, height = map(float, found[1].split())
        return Box(left, top, left + width, top + height)

    def draw(
        self, colour: str | None, width: float, height: float, layer: str | None = None
    ) -> Pixels:
        """The view, or only its top-level group `layer`. No colour means its usual one.

        It is no larger than the largest bitmap, since enlarging that would add no detail.
        """
        share = min(_LARGEST_SIDE / max(width, height, 1), 1)
        size = (max(round(width * share), 1), max(round(height * share), 1))
        return _resized(self, colour, size, layer).copy()  # a face or spokes may be drawn on it

    def bitmap(self, colour: str | None, side: float, layer: str | None = None) -> Pixels:
        """A shared bitmap whose longer side is at least that long, up to the largest."""
        side = min(max(side, _SMALLEST_SIDE), _LARGEST_SIDE)
        return _bitmap(self, colour, round(stepped_up(side, 2 if side > _SLOW_SIDE else 1)), layer)

    def painted(self, colour: str | None) -> str:
        colour = colour or self.usual
        if colour is None or not self.shades:
            return self.svg
        fills = "|".join(map(re.escape, self.shades))
        return re.sub(fills, lambda fill: shade(colour, self.shades[fill[0]]), self.svg)


def to_lab(fill: str) -> tuple[float, float, float]:
    """The CIE L*a*b* of a colour written as #rrggbb."""
    rgb = np.frombuffer(bytes.fromhex(fill[1:]), np.uint8).astype(np.float32) / 255
    lightness, a, b = cv2.cvtColor(rgb.reshape(1, 1, 3), cv2.COLOR_RGB2Lab).ravel().tolist()
    return lightness, a, b


@cache
def shade(colour: str, lighter: int) -> str:
    """A named colour made lighter or darker, as #rrggbb."""
    lightness, a, b = to_lab(COLOURS[colour])
    lab = np.array([[[np.clip(lightness + lighter, _DARKEST, _LIGHTEST), a, b]]], np.float32)
    rgb = cv2.cvtColor(lab, cv2.COLOR_Lab2RGB) * 255
    return "#" + rgb.round().astype(np.uint8).tobytes().hex()


@cached(LRUCache(_RESIZED_BYTES, getsizeof=lambda pixels: pixels.nbytes), condition=Condition())
def _resized(art: Art, colour: str | None, size: tuple[int, int], layer: str | None) -> Pixels:
    """A shared bitmap of an exact size, which a thing that breaks asks for in every frame."""
    bitmap = art.bitmap(colour, max(size), layer)
    return np.asarray(cv2.resize(bitmap, size, interpolation=cv2.INTER_AREA), np.uint8)


@cached(LRUCache(_BITMAP_BYTES, getsizeof=lambda pixels: pixels.nbytes), condition=Condition())
def _bitmap(art: Art, colour: str | None, side: int, layer: str | None) -> Pixels:
    root = ElementTree.fromstring(art.painted(colour))
    if layer:
        root[:] = [
            child for child in root if child.get("id") == layer or child.tag.endswith("defs")
        ]
    view = art.view
    scale = side / max(view.width, view.height)
    width, height = ceil(view.width * scale), ceil(view.height * scale)
    root.attrib.update(width=str(width), height=str(height), preserveAspectRatio="none")
    return rasterise(ElementTree.tostring(root, "unicode"), width, height)
