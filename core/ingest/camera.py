"""How the camera moves during a clip."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from core.ingest.masks import HALF, Array, fitted, resized
from core.library.segment import Pixels

_SIDE = 640
_CORNERS = 400
_LEAST_CORNERS = 8  # with fewer there is nothing to see the camera move by
_STILL = 0.003  # of the picture's size: the most that its corners wander on a tripod


@dataclass(frozen=True)
class CameraPath:
    size: tuple[int, int]
    to_first: Sequence[Array]  # for each picture, a 3x3 map of its pixels to the first one's

    @classmethod
    def of(cls, pictures: Sequence[Pixels], subjects: Iterable[Array]) -> "CameraPath":
        """`subjects` says, for each picture, which pixels move by themselves."""
        rows, columns = pictures[0].shape[:2]
        greys = (cv2.cvtColor(fitted(picture, _SIDE), cv2.COLOR_RGB2GRAY) for picture in pictures)
        path = [np.eye(3)]
        for (before, after), ignored in zip(pairwise(greys), subjects, strict=False):
            step = _step_back(before, after, ignored)
            step[:2, 2] *= columns / before.shape[1]
            path.append(path[-1] @ step)
        return cls((columns, rows), path)

    @property
    def is_still(self) -> bool:
        width, height = self.size
        corners = np.array([[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]])
        wander = max(np.abs(step @ corners - corners).max() for step in self.to_first)
        return bool(wander < _STILL * max(self.size))

    def seen_from(self, viewpoint: int, picture: Array, taken: int) -> Array:
        """A picture taken at one frame, as the camera saw it at another. Edges are mirrored."""
        return self._warp(viewpoint, picture, taken, cv2.BORDER_REFLECT)

    def covered(self, viewpoint: int, region: Array, taken: int) -> Array:
        """Where a region of one frame lies in another."""
        moved = self._warp(viewpoint, 255 * region.view(np.uint8), taken, cv2.BORDER_CONSTANT)
        return moved == 255

    def _warp(self, viewpoint: int, picture: Array, taken: int, border: int) -> Array:
        matrix = np.linalg.solve(self.to_first[viewpoint], self.to_first[taken])
        return cv2.warpAffine(picture, matrix[:2], self.size, borderMode=border)


def _step_back(before: Array, after: Array, ignored: Array) -> Array:
    """The shift, turn and zoom that take `after` to `before`."""
    scenery = resized(255 * ignored.view(np.uint8), (before.shape[1], before.shape[0])) < HALF
    step = np.eye(3)
    corners = cv2.goodFeaturesToTrack(before, _CORNERS, 0.005, 10, mask=scenery.view(np.uint8))
    if corners is None:
        return step
    moved, status, _ = cv2.calcOpticalFlowPyrLK(before, after, corners, corners.copy())
    found = status.ravel() == 1
    if found.sum() >= _LEAST_CORNERS:
        matrix, _ = cv2.estimateAffinePartial2D(
            moved[found], corners[found], ransacReprojThreshold=1
        )
        if matrix is not None:
            step[:2] = matrix
    return step
