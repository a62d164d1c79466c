"""Faint, tinted pictures of a figure, to stand at the places where it could be."""

from itertools import product

import cv2
from PySide6.QtCore import QObject, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from core.render.frame.fuse import Renderer
from core.render.frame.strokes import Window
from core.scene.geometry import Box
from core.scene.placement import Pick
from widgets.common.painters import to_image
from widgets.stage.layers import Layer, LayerImage
from widgets.stage.places import End, PlaceMark
from widgets.stage.pools import END_COLOURS

_SIDE = 384  # pixels: one picture serves for every place and zoom
_RIM = 3  # of those pixels
_WHITE, _PALE, _TINT = QColor("#ffffff"), 0.55, 0.2
_SOLID = 64  # the alpha from which a pixel can be clicked


class Ghosts(QObject):
    """`to_pixels` below is the transform from the stage to the widget."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.layer = Layer(_draw_figure, self, urgent=False)
        self.layer.changed.connect(self._tint)
        self._tinted: dict[End, QImage] = {}

    def show(self, renderer: Renderer, pick: Pick) -> None:
        self.layer.request(renderer, Pick(pick.segment, pick.variant))

    def paint(self, painter: QPainter, mark: PlaceMark, to_pixels: QTransform) -> None:
        if self.layer.picture:
            painter.save()
            painter.setTransform(self._from_image(mark) * to_pixels, combine=True)
            painter.drawImage(QPointF(), self._tinted[mark.end])
            painter.restore()

    def covers(self, mark: PlaceMark, to_pixels: QTransform, position: QPointF) -> bool:
        if self.layer.picture is None:
            return False
        image = self.layer.picture.image
        pixel = (self._from_image(mark) * to_pixels).inverted()[0].map(position).toPoint()
        return image.valid(pixel) and image.pixelColor(pixel).alpha() >= _SOLID

    def _from_image(self, mark: PlaceMark) -> QTransform:
        """From the picture's pixels to the stage."""
        assert self.layer.picture
        box, across = self.layer.picture.box, -mark.scale if mark.mirrored else mark.scale
        pixel = box.width / self.layer.picture.image.width()
        to_metres = QTransform(pixel, 0, 0, pixel, box.left, box.top)
        return to_metres * QTransform(across, 0, 0, mark.scale, *mark.foot)

    def _tint(self) -> None:
        if picture := self.layer.picture:
            self._tinted = {end: _tinted(picture.image, END_COLOURS[end]) for end in End}
        self.changed.emit()


def _draw_figure(renderer: Renderer, pick: Pick) -> LayerImage:
    """Its box is in the figure's own metres. Clear margins are cut off, being slow to paint."""
    canvas = renderer.portrait(pick, 0.0, _SIDE)
    left, top, columns, rows = cv2.boundingRect(cv2.extractChannel(canvas.pixels, 3))
    margin = _RIM + 1
    rimmed = Window(left - margin, top - margin, left + columns + margin, top + rows + margin)
    kept = rimmed.within(canvas.window)
    box = Box(*kept).mapped(Box(*canvas.window), canvas.view)
    return LayerImage(to_image(kept.of(canvas.pixels), premultiplied=True), box)


def _tinted(image: QImage, colour: QColor) -> QImage:
    """Pale, with a rim of the colour, so that it shows on any background and looks unreal."""
    silhouette, ghost = _washed(image, colour, 1.0), image.copy()
    ghost.fill(Qt.GlobalColor.transparent)
    with QPainter(ghost) as painter:
        for offset in product((-_RIM, 0, _RIM), repeat=2):
            painter.drawImage(QPoint(*offset), silhouette)
        painter.drawImage(QPoint(), _washed(_washed(image, _WHITE, _PALE), colour, _TINT))
    return ghost


def _washed(image: QImage, colour: QColor, strength: float) -> QImage:
    washed = image.copy()
    with QPainter(washed) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.setOpacity(strength)
        painter.fillRect(washed.rect(), colour)
    return washed
