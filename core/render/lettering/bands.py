"""Subtitles and narration: a band of text at an edge of the frame, where it hides nobody."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.render.frame.canvas import Patch, Size
from core.render.lettering.occupancy import Occupancy, covered
from core.render.lettering.sheet import MARGIN, draw_card, drawing, rounded
from core.render.lettering.typesetting import (
    ACCENT,
    INK,
    PAPER,
    WHITE,
    TextBlock,
    TextStyle,
    typeset,
)
from core.scene.geometry import Box

_FONT_SIZE = 34
_NAME = TextStyle(22)
# Where a band may go: how far across the frame, whether at its own edge or the opposite one, how
# wide, and what that costs in hidden bodies. The eye takes in the usual width without travelling.
_PLACES = (
    (0.5, True, 940, 0.0),
    (0.5, False, 940, 1.0),
    (0, True, 520, 1.2),
    (1, True, 520, 1.2),
    (0, False, 520, 1.6),
    (1, False, 520, 1.6),
)
_FACE = 10  # bodies that a face is worth; by its square root, so that even a chin counts
_PADDING = (28, 13)
_NAME_PADDING = 14
_RADIUS = 20
_OUTLINE = 3


@dataclass(frozen=True)
class BandStyle:
    ink: int
    fill: int
    edge: int
    at_foot: bool


SUBTITLE = BandStyle(WHITE, 0xE6261E3A, 0, at_foot=True)
NARRATION = BandStyle(INK, PAPER, ACCENT, at_foot=False)  # as in a picture book, on the sky


@dataclass(frozen=True, eq=False)
class Band:
    text: TextBlock
    name: TextBlock | None  # on a tab, for a speaker whom the picture does not point out
    look: BandStyle
    box: Box
    sheet: Box

    def patch(self, moment: float, size: Size) -> Patch:
        return _drawn(self, size)


def band(text: str, name: str | None, look: BandStyle, seen: list[Occupancy], sheet: Box) -> Band:
    """A band of text in the place that hides least, of those that a viewer expects."""
    faces = [face for sample in seen for face in sample.faces.values()]
    bodies = [body for sample in seen for body in sample.bodies]
    options = []
    for across, at_own_edge, widest, unusual in _PLACES:
        room = min(widest, sheet.width - 2 * (MARGIN + _PADDING[0]))
        block = typeset(text, TextStyle(_FONT_SIZE, look.ink), room)
        label = typeset(name, _NAME, room) if name else None
        tab = label.height if label else 0.0
        width = max(block.width, label.width if label else 0) + 2 * _PADDING[0]
        height = tab + block.height + 2 * _PADDING[1]
        corners = Box(MARGIN, MARGIN, sheet.right - MARGIN - width, sheet.bottom - MARGIN - height)
        left, top = corners.at(across, 1 if at_own_edge == look.at_foot else 0)
        box = Box(left, top, left + width, top + height)
        place = np.array([box])
        hidden = _FACE * np.sqrt(covered(place, faces)) + covered(place, bodies) / len(seen)
        placed = Band(block, label, look, box._replace(top=top + tab), sheet)
        options.append((unusual + hidden.item(), placed))
    return min(options, key=lambda option: option[0])[1]


@lru_cache(maxsize=8)
def _drawn(band: Band, size: Size) -> Patch:
    box, text, name = band.box, band.text, band.name
    tab_top = box.top - (name.height - _PADDING[1] / 2 if name else 0)
    with drawing(box._replace(top=tab_top), band.sheet, size) as (canvas, patch):
        draw_card(canvas, rounded(box, _RADIUS), band.look.fill, band.look.edge, _OUTLINE)
        text.paint(canvas, box.centre.x - text.width / 2, box.top + _PADDING[1])
        if name:
            left = box.left + _PADDING[0]
            right, bottom = left + name.width + _NAME_PADDING, tab_top + name.height
            tab = Box(left - _NAME_PADDING, tab_top, right, bottom)
            draw_card(canvas, rounded(tab, _NAME_PADDING), ACCENT, ACCENT, _OUTLINE)
            name.paint(canvas, left, tab_top)
    return patch
