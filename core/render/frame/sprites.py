"""Drawn sprites, kept so that a loop is drawn once however often it plays."""

from math import ceil, floor
from threading import Condition

import cv2
import numpy as np
from cachetools import TTLCache, cached

from core.library.octaves import SMOOTH_STEPS, stepped_up
from core.library.segment import Segment, Sprite
from core.scene.placement import Variant

_BUDGET_BYTES = 128 * 2**20
_KEPT_SECONDS = 30  # so that a long day of editing does not keep the budget full of old scenes
_ENTRY_BYTES = 1024  # what an entry costs beyond its pixels
_LARGEST_SIDE = 4096  # a giant is enlarged from this, not drawn at its full size
_TINY_SIDE = 32  # sprites below this, as the networks see them, are shrunk from a few shared poses
_TINY_POSE_SECONDS = 0.5


def sprite(
    segment: Segment, seconds: float, variant: Variant, resolution: float, *, front: bool = False
) -> Sprite | None:
    """A segment or its front layer, at no less than about this many pixels a metre."""
    longest = max(segment.record.height, segment.record.width)
    side = min(max(resolution * longest, 1.0), _LARGEST_SIDE)
    if side < _TINY_SIDE:
        seconds = floor(seconds / _TINY_POSE_SECONDS) * _TINY_POSE_SECONDS
        return _drawn(segment, seconds, variant, stepped_up(side), front)
    side = stepped_up(side, SMOOTH_STEPS)
    return _drawn(segment, segment.earliest_alike(seconds, variant), variant, side, front)


def _cost(drawn: Sprite | None) -> int:
    return _ENTRY_BYTES + (drawn.pixels.nbytes if drawn else 0)


@cached(TTLCache(_BUDGET_BYTES, _KEPT_SECONDS, getsizeof=_cost), condition=Condition())
def _drawn(
    segment: Segment, seconds: float, variant: Variant, side: float, front: bool
) -> Sprite | None:
    if side >= _TINY_SIDE:
        resolution = side / max(segment.record.height, segment.record.width)
        return (segment.draw_front if front else segment.draw)(seconds, variant, resolution)
    larger = _drawn(segment, seconds, variant, float(_TINY_SIDE), front)
    if larger is None:
        return None
    rows, columns = (ceil(length * side / _TINY_SIDE) for length in larger.pixels.shape[:2])
    pixels = cv2.resize(larger.pixels, (columns, rows), interpolation=cv2.INTER_AREA)
    return Sprite(np.asarray(pixels, np.uint8), larger.box)
