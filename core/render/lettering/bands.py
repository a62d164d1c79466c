"""Subtitles and narration: a band of text at the foot of the frame, or over no face at its head."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.render.canvas import Patch, Size
from core.render.lettering.crowd import Glimpse, covered
from core.render.lettering.sheet import MARGIN, draw_card, drawing, rounded
from core.render.lettering.typesetting import ACCENT, INK, PAPER, WHITE, Block, Style, typeset
from core.scene.geometry import Box

_FONT_SIZE = 34
_NAME = Style(22)
_WIDEST = 940  # about 55 letters, which the eye takes in without travelling
_PADDING = (28, 13)
_NAME_PADDING = 14
_RADIUS = 20
_OUTLINE = 3


@dataclass(frozen=True)
class Look:
    ink: int
    fill: int
    edge: int


SUBTITLE = Look(WHITE, 0xE6261E3A, 0)
NARRATION = Look(INK, PAPER, ACCENT)  # a page of a picture book, unlike what characters say


@dataclass(frozen=True, eq=False)
class Band:
    text: Block
    name: Block | None  # on a tab, for a speaker whom the picture does not point out
    look: Look
    box: Box
    sheet: Box

    def patch(self, moment: float, size: Size) -> Patch:
        return _drawn(self, size)


def band(text: str, name: str | None, look: Look, seen: list[Glimpse], sheet: Box) -> Band:
    room = min(_WIDEST, sheet.width - 2 * (MARGIN + _PADDING[0]))
    block = typeset(text, Style(_FONT_SIZE, look.ink), room)
    label = typeset(name, _NAME, room) if name else None
    tab = label.height if label else 0.0
    half_width = max(block.width, label.width if label else 0) / 2 + _PADDING[0]
    height = block.height + 2 * _PADDING[1]
    left, right = sheet.centre.x - half_width, sheet.centre.x + half_width
    tops = (sheet.bottom - MARGIN - height, MARGIN + tab)
    places = np.array([(left, top - tab, right, top + height) for top in tops])
    hidden = covered(places, [face for glimpse in seen for face in glimpse.faces.values()])
    top = tops[int(hidden.argmin())]
    return Band(block, label, look, Box(left, top, right, top + height), sheet)


@lru_cache(maxsize=4)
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
