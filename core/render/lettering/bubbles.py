"""Speech bubbles."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import skia

from core.render.frame.canvas import Patch, Size
from core.render.lettering.bubble_places import TAIL, best_place
from core.render.lettering.occupancy import Occupancy
from core.render.lettering.sheet import MARGIN, draw_card, drawing, rounded
from core.render.lettering.typesetting import INK, WHITE, TextBlock, TextStyle, typeset
from core.render.shots.composition import Boxes
from core.scene.geometry import Box

# Font sizes and widths to try, each with what it costs beside the cost of its best place.
_SHAPES = ((34, 480, 0), (34, 340, 12), (34, 760, 25), (28, 280, 110), (28, 620, 110))
_PADDING = (28, 17)
_NARROWEST = 110  # leaves "Oh!" room for a tail
_RADIUS = 32
_OUTLINE = 3.5
_TAIL_ROOT = 19  # half its width, inside the bubble
_TAIL_GAP = 4  # between its tip and the face
_LONGEST_TAIL = 5 * TAIL
_FIDGET = 24  # a tail does not follow a face that moves less than this


@dataclass(frozen=True, eq=False)
class Bubble:
    text: TextBlock
    sheet: Box
    moments: list[float]
    boxes: Boxes  # its own, at each of those moments
    faces: Boxes  # its speaker's

    def patch(self, moment: float, size: Size) -> Patch:
        return _drawn(self, self._at(self.boxes, moment), self._at(self.faces, moment), size)

    def _at(self, boxes: Boxes, moment: float) -> Box:
        return Box(*(float(np.interp(moment, self.moments, side)) for side in boxes.T))


def bubble(text: str, speaker: str | None, seen: list[Occupancy], sheet: Box) -> Bubble | None:
    """A line's bubble, or None if the speaker is mostly unseen or every place covers a face."""
    present = [sample for sample in seen if speaker in sample.faces]
    if speaker is None or 2 * sum(
        _shows(sample.faces[speaker], sheet) for sample in present
    ) <= len(seen):
        return None
    options = []
    for font_size, widest, cost in _SHAPES:
        room = min(widest, sheet.width - 2 * (MARGIN + _PADDING[0]) - 1)
        block = typeset(text, TextStyle(font_size), room)
        width = max(block.width + 2 * _PADDING[0], _NARROWEST)
        if place := best_place(width, block.height + 2 * _PADDING[1], speaker, present, sheet):
            options.append((place.cost + cost, block, place.boxes))
    if not options:
        return None
    _, block, boxes = min(options, key=lambda option: option[0])
    faces = np.array([sample.faces[speaker] for sample in present])
    if np.ptp(faces, axis=0).max() < _FIDGET:
        faces[:] = (*faces[:, :2].min(axis=0), *faces[:, 2:].max(axis=0))
    return Bubble(block, sheet, [sample.moment for sample in present], boxes, faces)


def _shows(face: Box, sheet: Box) -> bool:
    return all(0 <= share <= 1 for share in sheet.fraction(face.centre))


@lru_cache(maxsize=8)
def _drawn(bubble: Bubble, box: Box, face: Box, size: Size) -> Patch:
    tail = _tail(box, face)
    shape = skia.Op(rounded(box, _RADIUS), tail, skia.kUnion_PathOp)
    with drawing(Box(*shape.getBounds()), bubble.sheet, size) as (canvas, patch):
        draw_card(canvas, shape, WHITE, INK, _OUTLINE)
        text, (x, y) = bubble.text, box.centre
        text.paint(canvas, x - text.width / 2, y - text.height / 2)
    return patch


def _tail(box: Box, face: Box) -> skia.Path:
    """A curved horn, from inside the bubble toward the face. Points are complex numbers."""
    target = complex(*face.centre)
    leaning = (2 * face.centre.x + box.centre.x) / 3  # so that it slants, as a drawn one does
    x = np.clip(leaning, box.left + _RADIUS, box.right - _RADIUS)
    y = np.clip(face.centre.y, box.top + _TAIL_ROOT + 3, box.bottom - _TAIL_ROOT - 3)
    root = complex(x, y)
    ahead = (target - root) / max(abs(target - root), 1)
    to_the_edge = min(
        face.width / 2 / max(abs(ahead.real), 1e-6), face.height / 2 / max(abs(ahead.imag), 1e-6)
    )
    tip = root + ahead * min(abs(target - root) - to_the_edge - _TAIL_GAP, _LONGEST_TAIL)
    side = 1j * ahead * _TAIL_ROOT
    bend = (root + tip) / 2 + side * (0.35 if ahead.real > 0 else -0.35)
    path = skia.Path()
    path.moveTo(_point(root + side))
    path.quadTo(_point(bend + 0.6 * side), _point(tip))
    path.quadTo(_point(bend - 0.6 * side), _point(root - side))
    path.close()
    return path


def _point(point: complex) -> skia.Point:
    return skia.Point(point.real, point.imag)
