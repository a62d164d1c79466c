"""The steps in which a canvas is drawn on.

A stroke knows which pixels it touches, and two with equal keys do the same to them. So a video
frame is made by repainting only where its strokes differ from those of an earlier frame.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from core.library.segment import Pixels
from core.render.frame.marks import PaintMark, paint
from core.scene.geometry import Box

Affine = tuple[tuple[float, float, float], tuple[float, float, float]]

SHEER = 200
"""The most alpha of shadows and effects, so that a transparent export tells them from figures."""

_ALPHA_BITS = np.array([0, 0, 0, 255], np.uint8).view(np.uint32)[0]


class Window(NamedTuple):
    """A rectangle of whole pixels. Its right and bottom lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def is_empty(self) -> bool:
        return self.left >= self.right or self.top >= self.bottom

    def within(self, other: "Window") -> "Window":
        """The part that the two share."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Window(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def joined(self, other: "Window") -> "Window":
        """The smallest that holds both."""
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Window(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def of(self, pixels: Pixels, left: int = 0, top: int = 0) -> Pixels:
        """This part of a picture whose own corner lies at `left` and `top`. It is no copy."""
        return pixels[self.top - top : self.bottom - top, self.left - left : self.right - left]


class Patch(NamedTuple):
    """A picture that lies squarely on a frame's own pixels."""

    pixels: Pixels  # RGBA with premultiplied alpha
    left: int
    top: int


@dataclass(eq=False)
class CanvasStroke(ABC):
    window: Window  # holds all that it changes

    @property
    def key(self) -> Hashable:
        """Equal for strokes that do the same. It holds only while the stroke is alive."""
        return id(self)

    @abstractmethod
    def apply(self, pixels: Pixels, part: Window, *, opaque: bool) -> None:
        """Draw a part of its window on a canvas's pixels, which are `opaque` if all are."""


@dataclass(eq=False)
class PatchStroke(CanvasStroke):
    """Lays a patch over the picture."""

    patch: Patch
    sheer: bool

    @property
    def key(self) -> Hashable:
        pixels, left, top = self.patch
        return id(pixels), left, top, self.sheer

    def apply(self, pixels: Pixels, part: Window, *, opaque: bool) -> None:
        _lay(part.of(pixels), part.of(*self.patch), opaque=opaque, sheer=self.sheer)


@dataclass(eq=False)
class SpriteStroke(CanvasStroke):
    """Moves, turns and scales a picture into its window, and lays it over what is there."""

    source: Pixels
    matrix: Affine
    sheer: bool
    _warped: Pixels | None = None

    @property
    def key(self) -> Hashable:
        return id(self.source), self.matrix, self.window, self.sheer

    def apply(self, pixels: Pixels, part: Window, *, opaque: bool) -> None:
        if self._warped is None:
            warped = cv2.warpAffine(self.source, np.array(self.matrix), self.window.size)
            self._warped = np.asarray(warped, np.uint8)
        over = part.of(self._warped, self.window.left, self.window.top)
        _lay(part.of(pixels), over, opaque=opaque, sheer=self.sheer)


@dataclass(eq=False)
class MarkStroke(CanvasStroke):
    """Paints an opaque mark. It equals no other stroke, so it is only ever asked for whole."""

    mark: PaintMark
    view: Box

    def apply(self, pixels: Pixels, part: Window, *, opaque: bool) -> None:
        paint(pixels, self.view, [self.mark])
        if opaque:  # OpenCV's smoothing may round a solid pixel's alpha down
            part.of(pixels).view(np.uint32)[:] |= _ALPHA_BITS


@dataclass(eq=False)
class BlendStroke(CanvasStroke):
    """Mixes in another picture of the canvas's size, or one colour."""

    other: Pixels
    share: float

    def apply(self, pixels: Pixels, part: Window, *, opaque: bool) -> None:
        under, (columns, rows) = part.of(pixels), part.size
        if self.other.ndim == 1:
            other = np.tile(self.other, (1, columns, 1)).repeat(rows, axis=0)
        else:
            other = part.of(self.other)
        cv2.addWeighted(under, 1 - self.share, other, self.share, 0, dst=under)


def _lay(under: Pixels, over: Pixels, *, opaque: bool, sheer: bool) -> None:
    """However many sheer pictures overlap, they raise no pixel's alpha above `SHEER`."""
    if opaque:
        # Given the clearness of what is over it as its alpha, premultiplying dims it as needed.
        dimming = over.view(np.uint32) & _ALPHA_BITS
        dimming ^= under.view(np.uint32)
        dimmed = dimming.view(np.uint8)
        cv2.add(cv2.cvtColor(dimmed, cv2.COLOR_RGBA2mRGBA, dst=dimmed), over, dst=under)
        return
    clearness = cv2.bitwise_not(cv2.extractChannel(over, 3))
    showing = cv2.multiply(under, cv2.merge([clearness] * 4), scale=1 / 255)
    before = cv2.extractChannel(under, 3) if sheer else None
    cv2.add(showing, over, dst=under)
    if before is not None and before.min() < 255:
        alpha = cv2.extractChannel(under, 3)
        allowed = np.minimum(alpha, before.clip(min=SHEER))
        kept = cv2.merge([cv2.divide(allowed, alpha, scale=255)] * 4)
        cv2.multiply(under, kept, dst=under, scale=1 / 255)
        under[..., 3] = allowed
