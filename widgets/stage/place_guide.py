"""Draws a step's places over the frame: pools of colour, ghosts of the figure, and their labels."""

from collections.abc import Iterable, Iterator
from itertools import chain
from math import dist

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTransform

from core.render.frame.fuse import Renderer
from core.scene.geometry import Point
from widgets.common.theme import font
from widgets.stage.ghosts import Ghosts
from widgets.stage.places import PlaceMark, StepPlaces
from widgets.stage.pools import END_COLOURS, Pool

_WHITE = QColor("#ffffff")
_APART = 0.4  # of its width: ghosts that are nearer would be one smudge
_LABEL_HEIGHT, _LABEL_PADDING, _LABEL_GAP = 19, 7, 2
_BELOW_FOOT = 9  # clear of a key point's handle
_HANDLE_REACH = QPointF(5, 5)
_ROWS = (0, 1, *range(-1, -9, -1))  # that a label tries in turn, counted down from under the foot


class PlaceGuide:
    def __init__(self, parent: QObject) -> None:
        self.places: StepPlaces | None = None
        self.ghosts = Ghosts(parent)
        self._pools: list[Pool] = []
        self._width = 0.0  # of the figure, in metres

    def set_places(self, places: StepPlaces | None, renderer: Renderer | None) -> None:
        before, self.places = self.places, places
        if not (places and before and places.pick.segment == before.pick.segment):
            self.ghosts.layer.clear()  # or the last step's figure would stand in for an instant
        if places is None or renderer is None:
            return
        self._width = renderer.library.record(places.pick).width
        if len(places.marks) > 1:
            self.ghosts.show(renderer, places.pick)
        if not (before and places.heatmaps is before.heatmaps):  # as it is throughout a drag
            self._pools = [Pool(cells, END_COLOURS[end]) for end, cells in places.maps.items()]

    def labels(
        self, to_pixels: QTransform, bounds: QRectF, handles: Iterable[QPointF]
    ) -> dict[PlaceMark, QRectF]:
        """Where each label goes: by its foot point, in the bounds, and if it can over nothing."""
        room = bounds.adjusted(_LABEL_GAP, _LABEL_GAP, -_LABEL_GAP, -_LABEL_GAP)
        taken = [QRectF(point - _HANDLE_REACH, point + _HANDLE_REACH) for point in handles]
        placed = {}
        for mark in self.places.marks if self.places else ():
            rows = _rows_for(mark.label, to_pixels.map(QPointF(*mark.foot)), room)
            best = next(rows)
            free = (rect for rect in chain([best], rows) if not any(map(rect.intersects, taken)))
            placed[mark] = next(free, best)
            taken.append(placed[mark])
        return placed

    def standing(self, figure: Point | None) -> list[PlaceMark]:
        """The marks that have a ghost: those clear of the figure itself, and of likelier ghosts."""
        shown, taken = [], [figure] if figure else []
        for mark in self.places.marks if self.places else ():
            if all(dist(mark.foot, foot) > _APART * self._width * mark.scale for foot in taken):
                shown.append(mark)
                taken.append(mark.foot)
        return shown

    def paint_pools(self, painter: QPainter, to_pixels: QTransform) -> None:
        if self.places:
            view = self.places.heatmaps.view
            frame = to_pixels.mapRect(QRectF(view.left, view.top, view.width, view.height))
            for pool in self._pools:
                pool.paint(painter, frame)


def draw_label(painter: QPainter, mark: PlaceMark, rect: QRectF, *, is_pointed_at: bool) -> None:
    """A place that the figure has is filled with its colour, and an offer is outlined in it."""
    colour = END_COLOURS[mark.end]
    fill, ink = (colour, _WHITE) if is_pointed_at or not mark.is_offer else (_WHITE, colour)
    painter.setFont(_label_font())
    painter.setPen(QPen(ink, 1))
    painter.setBrush(fill)
    painter.drawRoundedRect(rect, _LABEL_HEIGHT / 2, _LABEL_HEIGHT / 2)
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, mark.label)


def _rows_for(text: str, foot: QPointF, room: QRectF) -> Iterator[QRectF]:
    """The places that a label could take, the best first."""
    width = QFontMetricsF(_label_font()).horizontalAdvance(text) + 2 * _LABEL_PADDING
    left = min(max(foot.x() - width / 2, room.left()), room.right() - width)
    tops = (foot.y() + _BELOW_FOOT + row * (_LABEL_HEIGHT + _LABEL_GAP) for row in _ROWS)
    inside = (min(max(top, room.top()), room.bottom() - _LABEL_HEIGHT) for top in tops)
    return (QRectF(left, top, width, _LABEL_HEIGHT) for top in inside)


def _label_font() -> QFont:
    return font(11, bold=True)
