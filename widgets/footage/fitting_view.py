"""A segment with its anchors, or a background with its ground line, to be dragged into place."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen

from core.scene.geometry import Box, Point
from widgets.footage.picture_view import PictureView
from widgets.stage.drawing import draw_tag
from widgets.theme import entity_colour

GROUND = "ground"  # a handle of this name is a line across the picture

_RADIUS, _REACH = 6.0, 16.0
_HALO, _WHITE = QColor(0, 0, 0, 110), QColor("#ffffff")
_MARGIN = 0.08  # of the longer side, so that a handle on the edge can be seen and grabbed
_NUDGE = 0.01
_ARROWS: dict[int, tuple[float, float]] = {
    Qt.Key.Key_Left: (-_NUDGE, 0),
    Qt.Key.Key_Right: (_NUDGE, 0),
    Qt.Key.Key_Up: (0, -_NUDGE),
    Qt.Key.Key_Down: (0, _NUDGE),
}


class FittingView(PictureView):
    """Handles lie in fractions of the picture. The current one is drawn large, and named."""

    moved = Signal(str, object)  # a handle, and its new point
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.handles: Mapping[str, Point] = {}
        self.current = ""
        self._picture = Box(0, 0, 1, 1)
        self.setAccessibleName("Picture")
        self.setAccessibleDescription("Arrow keys move the current anchor, or the ground line.")

    def set_item(self, image: QImage, *, margin: bool) -> None:
        width, height = image.width(), image.height()
        pad = _MARGIN * max(width, height) if margin else 0
        self._picture = Box(0, 0, width, height)
        self.set_picture(image, Box(-pad, -pad, width + pad, height + pad))

    def set_handles(self, handles: Mapping[str, Point], current: str) -> None:
        self.handles, self.current = handles, current
        self.update()

    def position(self, handle: str) -> QPointF:
        return self.to_pixels(self._picture.at(*self.handles[handle]))

    def draw_picture(self, painter: QPainter, image: QImage) -> None:
        rect = self.to_rect(self._picture)
        painter.drawImage(rect, image)
        for number, handle in enumerate(self.handles):
            colour, at = entity_colour(number), self.position(handle)
            if handle == GROUND:
                for pen in (QPen(_HALO, 4), QPen(colour, 2)):
                    painter.setPen(pen)
                    painter.drawLine(QLineF(rect.left(), at.y(), rect.right(), at.y()))
            radius = _RADIUS * (1.4 if handle == self.current else 1)
            painter.setPen(QPen(_WHITE, 2))
            painter.setBrush(_HALO)
            painter.drawEllipse(at, radius + 1, radius + 1)
            painter.setBrush(colour)
            painter.drawEllipse(at, radius, radius)
        if self.current in self.handles:
            colour = entity_colour(list(self.handles).index(self.current))
            beside = self.position(self.current) + QPointF(_REACH, _REACH)
            draw_tag(painter, self.current, colour, beside, QRectF(self.rect()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press takes hold of the handle under it, or else brings the current one there."""
        super().mousePressEvent(event)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        away = {it: QLineF(self.position(it), event.position()).length() for it in self.handles}
        near = [handle for handle in sorted(away, key=away.__getitem__) if away[handle] <= _REACH]
        if not near:
            self._move_to(event.position())
        elif self.current not in near or away[near[0]] < away[self.current]:
            self.chosen.emit(near[0])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons() == Qt.MouseButton.LeftButton:
            self._move_to(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(event.key()):
            x, y = self.handles[self.current]
            self._move_to(self.to_pixels(self._picture.at(x + step[0], y + step[1])))
        else:
            super().keyPressEvent(event)

    def _move_to(self, position: QPointF) -> None:
        x, y = self._picture.fraction(self.to_picture(position))
        self.moved.emit(self.current, Point(0.5 if self.current == GROUND else x, y))
