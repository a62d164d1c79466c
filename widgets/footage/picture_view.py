"""A picture fitted to the view, which the wheel zooms and the middle button pans."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.scene.geometry import Box, Point
from widgets.theme import THEMES, theme

_MOST_ZOOM = 12.0
_ZOOM_PER_NOTCH = 1.25
_NOTCH = 120  # Qt's unit of wheel travel


def mark_colour(number: int) -> QColor:
    """An entity's colour as the dark theme has it. The light theme's is lost on a photograph."""
    colours = THEMES["dark"].entities
    return QColor(colours[number % len(colours)])


class PictureView(QWidget):
    """Subclasses draw their marks over it, in whatever coordinates its `extent` has."""

    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.extent = Box(0, 0, 1, 1)
        self.empty_text = ""
        self._zoom, self._pan = 1.0, QPointF()
        self._grabbed_at = QPointF()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 240)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_picture(self, image: QImage | None, extent: Box) -> None:
        if extent != self.extent:
            self._zoom, self._pan = 1.0, QPointF()
        self.image, self.extent = image, extent
        self.update()

    def to_pixels(self, point: Point) -> QPointF:
        return QPointF(*self._shown.at(*self.extent.fraction(point)))

    def to_rect(self, box: Box) -> QRectF:
        top_left, _, bottom_right, _ = map(self.to_pixels, box.corners)
        return QRectF(top_left, bottom_right)

    def to_picture(self, position: QPointF) -> Point:
        """The point under a position of the view, or else the nearest on the picture's edge."""
        shares = self._shown.fraction(Point(position.x(), position.y()))
        return self.extent.at(*(min(max(share, 0), 1) for share in shares))

    def draw_picture(self, painter: QPainter, image: QImage) -> None:
        painter.drawImage(self.to_rect(self.extent), image)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            if self.image is None:
                painter.setPen(QColor(theme().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect(), flags, self.empty_text)
            else:
                painter.fillRect(self.to_rect(self.extent), QColor(theme().paper))
                self.draw_picture(painter, self.image)

    def wheelEvent(self, event: QWheelEvent) -> None:
        wanted = self._zoom * _ZOOM_PER_NOTCH ** (event.angleDelta().y() / _NOTCH)
        zoom = min(max(wanted, 1), _MOST_ZOOM)
        pointer = event.position() - QRectF(self.rect()).center()
        pan = pointer + (self._pan - pointer) * (zoom / self._zoom)
        self._zoom, self._pan = zoom, pan if zoom > 1 else QPointF()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed_at = event.position() - self._pan

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == Qt.MouseButton.MiddleButton and self._zoom > 1:
            self._pan = event.position() - self._grabbed_at
            self.update()

    @property
    def _shown(self) -> Box:
        """Where the extent lies in the view."""
        size = QSizeF(self.extent.width, self.extent.height)
        size.scale(QSizeF(self.size()) * self._zoom, Qt.AspectRatioMode.KeepAspectRatio)
        rect = QRectF(QPointF(), size)
        rect.moveCenter(QRectF(self.rect()).center() + self._pan)
        return Box(rect.left(), rect.top(), rect.right(), rect.bottom())
