"""A picture of part of the stage, onto which sprites are pasted."""

from collections.abc import Callable, Sequence
from math import ceil, floor, inf

import cv2
import numpy as np

from core.library.segment import Pixels, Sprite
from core.render.frame.marks import PaintMark, bounds, paint
from core.render.frame.strokes import (
    SHEER,
    Affine,
    BlendStroke,
    CanvasStroke,
    MarkStroke,
    PatchStroke,
    SpriteStroke,
    Window,
)
from core.render.frame.strokes import Patch as Patch
from core.scene.geometry import Box, Point

Size = tuple[int, int]

_SMOOTHING = 3  # pixels beyond a mark's edge that painting it may touch


class Canvas:
    """A ground and the strokes to be drawn on it, which wait until its pixels are asked for.

    The ground is RGBA with premultiplied alpha. It is painted on, unless it is read-only.
    """

    def __init__(self, ground: Pixels, view: Box, *, opaque: bool = False) -> None:
        self.ground = ground
        self.strokes: list[CanvasStroke] = []
        self.view = view
        self.opaque = opaque  # whether every pixel of the ground is, which makes drawing quicker
        self.size: Size = (ground.shape[1], ground.shape[0])
        self.window = Window(0, 0, *self.size)

    @classmethod
    def clear(cls, size: Size, view: Box) -> "Canvas":
        return cls(np.zeros((size[1], size[0], 4), np.uint8), view)

    @classmethod
    def covered(cls, size: Size, view: Box, picture: Pixels, extent: Box) -> "Canvas":
        """Filled with an opaque RGBA picture, whose edges are continued where it runs out."""
        canvas = cls(np.empty((size[1], size[0], 4), np.uint8), view, opaque=True)
        corners = [canvas._to_pixels(corner) for corner in extent.corners]
        target = Box.around(corners)
        if target.width < picture.shape[1] / 1.5:  # bilinear sampling alone would alias
            sides = (ceil(target.width), ceil(target.height))
            picture = np.asarray(cv2.resize(picture, sides, interpolation=cv2.INTER_AREA), np.uint8)
        matrix = np.array(_affine(picture, corners, Point(0, 0)))
        cv2.warpAffine(picture, matrix, size, dst=canvas.ground, borderMode=cv2.BORDER_REPLICATE)
        return canvas

    @property
    def pixels(self) -> Pixels:
        """All that is drawn so far, as RGBA with premultiplied alpha."""
        if not self.ground.flags.writeable:
            self.ground = self.ground.copy()
        strokes, self.strokes = self.strokes, []
        while strokes:
            stroke = strokes.pop(0)  # which frees its pixels before the next one makes its own
            stroke.apply(self.ground, stroke.window, opaque=self.opaque)
        return self.ground

    @property
    def pixels_per_unit(self) -> float:
        """The coarser of its two resolutions; they differ only where a frame is squashed."""
        columns, rows = self.size
        return float(min(columns / self.view.width, rows / self.view.height))

    def paste(
        self,
        sprite: Sprite,
        to_stage: Callable[[Point], Point],
        *,
        lowest: float = inf,
        sheer: bool = False,
    ) -> None:
        """Lay a sprite over the picture, to a fraction of a pixel, and no lower than a stage y."""
        corners = [self._to_pixels(to_stage(corner)) for corner in sprite.box.corners]
        left, top, right, bottom = Box.around(corners)
        window = self._around(left, top, right, min(bottom, self._to_pixels(Point(0, lowest)).y))
        if not window.is_empty:
            matrix = _affine(sprite.pixels, corners, Point(window.left, window.top))
            self.strokes.append(SpriteStroke(window, sprite.pixels, matrix, sheer))

    def draw(self, mark: PaintMark) -> None:
        """Paint an opaque mark in stage coordinates. It needs no layer, so it is quick."""
        window = self._window(bounds(mark.path, mark.width), _SMOOTHING)
        if not window.is_empty:
            self.strokes.append(MarkStroke(window, mark, self.view))

    def sketch(self, marks: Sequence[PaintMark], opacity: float = 1.0) -> None:
        """Lay marks in stage coordinates over the picture, as one sheer layer."""
        if not marks:
            return
        points = np.concatenate([mark.path for mark in marks])
        window = self._window(bounds(points, max(mark.width for mark in marks)))
        if window.is_empty:
            return
        columns, rows = window.size
        layer = np.zeros((rows, columns, 4), np.uint8)
        paint(layer, Box(*window).mapped(Box(*self.window), self.view), marks)
        cv2.convertScaleAbs(layer, dst=layer, alpha=opacity * SHEER / 255)
        self.lay(Patch(layer, window.left, window.top), sheer=True)

    def lay(self, patch: Patch, *, sheer: bool = False) -> None:
        """Lay a patch over the picture. What hangs over an edge is cut off.

        However many sheer patches overlap, they raise no pixel's alpha above `SHEER`.
        """
        pixels, left, top = patch
        rows, columns = pixels.shape[:2]
        window = Window(left, top, left + columns, top + rows).within(self.window)
        if not window.is_empty:
            self.strokes.append(PatchStroke(window, patch, sheer))

    def blend(self, other: Pixels, share: float) -> None:
        """Mix in another picture of the same size, or one colour."""
        self.strokes.append(BlendStroke(self.window, other, share))

    def shows(self, box: Box) -> bool:
        view = self.view
        across = box.left < view.right and box.right > view.left
        return across and box.top < view.bottom and box.bottom > view.top

    def rgb(self) -> Pixels:
        return np.asarray(cv2.cvtColor(self.pixels, cv2.COLOR_RGBA2RGB), np.uint8)

    def straight_rgba(self) -> Pixels:
        return np.asarray(cv2.cvtColor(self.pixels, cv2.COLOR_mRGBA2RGBA), np.uint8)

    def _window(self, box: Box, margin: int = 1) -> Window:
        """Its pixels that lie in or beside a box of the stage."""
        return self._around(*box.mapped(self.view, Box(*self.window)), margin)

    def _around(
        self, left: float, top: float, right: float, bottom: float, margin: int = 1
    ) -> Window:
        first = floor(left) - margin, floor(top) - margin
        return Window(*first, ceil(right) + margin, ceil(bottom) + margin).within(self.window)

    def _to_pixels(self, point: Point) -> Point:
        (x, y), (left, top, right, bottom), (columns, rows) = point, self.view, self.size
        return Point((x - left) / (right - left) * columns, (y - top) / (bottom - top) * rows)


def _affine(source: Pixels, corners: list[Point], origin: Point) -> Affine:
    """The map that takes a picture's corners to these, between pixel centres as OpenCV wants."""
    rows, columns = source.shape[:2]
    top_left, top_right, _, bottom_left = corners
    xx, xy = (top_right.x - top_left.x) / columns, (top_right.y - top_left.y) / columns
    yx, yy = (bottom_left.x - top_left.x) / rows, (bottom_left.y - top_left.y) / rows
    x = top_left.x - origin.x + (xx + yx - 1) / 2
    y = top_left.y - origin.y + (xy + yy - 1) / 2
    return (xx, yx, x), (xy, yy, y)
