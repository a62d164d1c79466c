"""A few seconds of a drawing in motion, by which a user can judge its joints."""

import cv2
import numpy as np

from core.library.disk.stored import StoredSegment
from core.library.library import Library
from core.library.segment import Pixels
from core.progress import Progress, silent
from core.rig.library import with_actions
from core.scene.placement import Variant

FRAMES_A_SECOND = 12

_SHOWN = (("walk", 3.0), ("stand.wave", 1.5), ("sit.talk", 1.5))  # each action, and its seconds
_FILLED = 0.82  # of the square: the rest is room for a stride or a raised hand


def preview(still: StoredSegment, side: int, progress: Progress = silent) -> list[Pixels]:
    """Square frames of premultiplied RGBA. There are none if it does not move its limbs."""
    library, record = with_actions(Library([still], ())), still.record
    resolution = _FILLED * side / max(record.height, record.width)
    frames = []
    for done, (action, seconds) in enumerate(_SHOWN if library.rigged else ()):
        progress("Rehearsing", done, len(_SHOWN))
        segment = library.segment(f"{record.id}.{action}")
        variant = Variant(unseated=segment.record.needs_seat)
        for number in range(round(seconds * FRAMES_A_SECOND)):
            sprite = segment.draw(number / FRAMES_A_SECOND, variant, resolution)
            left, top = sprite.box.left * resolution, sprite.box.top * resolution
            shift = np.array([[1, 0, round(side / 2 + left)], [0, 1, round(side - 2 + top)]], float)
            frames.append(np.asarray(cv2.warpAffine(sprite.pixels, shift, (side, side)), np.uint8))
    return frames
