"""A subject's mask on one picture, kept no larger than the subject."""

from dataclasses import dataclass
from math import ceil, floor
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from core.library.segment import Pixels
from core.scene.geometry import Box

Array = NDArray[Any]
"""OpenCV does not say which type it returns."""

HALF = 127  # a pixel with more coverage than this is part of the subject
_BINS = 6  # of each of red, green and blue


class Window(NamedTuple):
    """A rectangle of whole pixels within a picture."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, box: Box, margin: float, picture: Array) -> "Window":
        """The box with a margin in pixels, as far as the picture reaches. It is never empty."""
        rows, columns = picture.shape[:2]
        left = min(max(floor(box.left - margin), 0), columns - 1)
        top = min(max(floor(box.top - margin), 0), rows - 1)
        right = min(max(ceil(box.right + margin), left + 1), columns)
        bottom = min(max(ceil(box.bottom + margin), top + 1), rows)
        return cls(left, top, right, bottom)

    @classmethod
    def whole(cls, picture: Array) -> "Window":
        return cls(0, 0, picture.shape[1], picture.shape[0])

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def of(self, picture: Array) -> Array:
        """A view of that part of the picture."""
        return picture[self.top : self.bottom, self.left : self.right]


@dataclass(frozen=True, eq=False)
class Mask:
    window: Window
    coverage: Pixels  # of the window's pixels, 0 to 255

    @classmethod
    def of(cls, coverage: Array, window: Window) -> "Mask | None":
        """From a window's coverage at any resolution. None if it covers nothing."""
        coverage = resized(coverage, window.size).clip(0, 255).astype(np.uint8)
        if coverage.max() <= HALF:
            return None
        x, y, width, height = cv2.boundingRect(coverage)
        left, top = window.left + x, window.top + y
        tight = Window(left, top, left + width, top + height)
        return cls(tight, coverage[y : y + height, x : x + width].copy())

    @property
    def box(self) -> Box:
        x, y, width, height = cv2.boundingRect((self.coverage > HALF).view(np.uint8))
        left, top = self.window.left + x, self.window.top + y
        return Box(left, top, left + width, top + height)

    @property
    def area(self) -> int:
        return int(np.count_nonzero(self.coverage > HALF))

    def within(self, window: Window) -> Pixels:
        """Its coverage of another window."""
        shift = [[1.0, 0, self.window.left - window.left], [0, 1, self.window.top - window.top]]
        moved = cv2.warpAffine(self.coverage, np.array(shift), window.size, flags=cv2.INTER_NEAREST)
        return np.asarray(moved, np.uint8)

    def hides(self, other: "Mask") -> float:
        """The share of this subject that lies within the other's convex outline."""
        hull = cv2.convexHull(cv2.findNonZero((other.coverage > HALF).view(np.uint8)))
        outline = cv2.fillConvexPoly(np.zeros_like(other.coverage), hull, 1).view(bool)
        return np.count_nonzero(self.within(other.window)[outline] > HALF) / self.area

    def joined(self, other: "Mask") -> "Mask":
        corners = (*Box(*self.window).corners, *Box(*other.window).corners)
        window = Window(*map(int, Box.around(corners)))
        return Mask(window, cv2.add(self.within(window), other.within(window)).astype(np.uint8))

    def touches_edge(self, picture: Array, margin: float = 2) -> bool:
        reach = Window.around(self.box, margin, picture)
        return any(edge == limit for edge, limit in zip(reach, Window.whole(picture), strict=True))


def longer_side(box: Box) -> float:
    return max(box.width, box.height)


def overlap(first: Box, second: Box) -> float:
    """The area that two boxes share."""
    width = min(first.right, second.right) - max(first.left, second.left)
    height = min(first.bottom, second.bottom) - max(first.top, second.top)
    return max(width, 0) * max(height, 0)


def resized(picture: Array, size: tuple[int, int]) -> Array:
    shrinks = size[0] * size[1] < picture.shape[0] * picture.shape[1]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR)


def fitted(picture: Array, side: int) -> Array:
    """Shrunk, if need be, until neither side is longer than `side`."""
    rows, columns = picture.shape[:2]
    scale = min(1.0, side / max(rows, columns))
    return resized(picture, (max(1, round(columns * scale)), max(1, round(rows * scale))))


def grown(region: Array, pixels: float) -> Array:
    """A true-or-false picture, with everything that lies within that distance of it."""
    distances = cv2.distanceTransform((~region).view(np.uint8), cv2.DIST_L2, 5)
    return distances <= pixels


def connected(region: Array) -> tuple[int, Array]:
    """Numbers the connected parts of a true-or-false picture from 1. The count includes 0."""
    return cv2.connectedComponents(region.view(np.uint8))


def local_mean(values: Array, weights: Array, reach: float) -> Array:
    """[rows, columns, channels]: the weighted mean of the values within about `reach` pixels."""
    side = (2 * round(reach / 2) + 1,) * 2

    def blurred(picture: Array) -> Array:
        return cv2.blur(cv2.blur(picture, side), side)

    weights = weights.astype(np.float32)
    means: Array = blurred(values * weights[..., None]) / (blurred(weights)[..., None] + 1e-6)
    return means


def smooth_fill(values: Array, known: Array) -> Array:
    """[rows, columns, channels]: the known values, spread smoothly over the rest."""
    weights = known.astype(np.float32)
    pyramid: list[tuple[Array, Array]] = [(values.astype(np.float32) * weights[..., None], weights)]
    while max(pyramid[-1][1].shape) > 1:
        pyramid.append((cv2.pyrDown(pyramid[-1][0]), cv2.pyrDown(pyramid[-1][1])))
    sums, weights = pyramid.pop()
    filled: Array = sums / np.maximum(weights, 1e-9)[..., None]
    for sums, weights in reversed(pyramid):
        coarse = cv2.pyrUp(filled, dstsize=weights.shape[::-1])
        filled = sums + (1 - weights[..., None]) * coarse
    return filled


def palette(picture: Array, region: Array | None = None) -> Array:
    """The share of a picture, or of a region of it, that has each colour."""
    chosen = None if region is None else region.view(np.uint8)
    counts = cv2.calcHist([picture], [0, 1, 2], chosen, [_BINS] * 3, [0, 256] * 3)
    shares: Array = counts / counts.sum()
    return shares


def likeness(one: Array, other: Array) -> float:
    """The share of their colours that two palettes have in common."""
    return float(np.minimum(one, other).sum())
