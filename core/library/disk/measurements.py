"""What can be told of a new item from its pictures alone."""

from itertools import pairwise

import cv2
import numpy as np

from core.library.reel import Reel, centre_of_mass, shrunk
from core.library.segment import Facing, Pixels

_SIDE = 64  # pixels: shapes and horizons need no more
_EDGE = 2  # pixels
_WHOLE = 0.85  # of its usual width or height, which what touches an edge must still have
_TRAVEL = 0.5  # of its own width: less is shuffling on the spot
_UPRIGHT = 0.75  # what is narrower than this for its height has its head over its middle
_LOPSIDED = 0.04  # of its width, by which its top must lead its body to be a head
_SEAM = 2.0  # a loop closes if its last step is within this many times its others
_GROUND_RANGE = (0.4, 0.85)
_USUAL_GROUND, _GROUND_SPREAD = 0.64, 0.15
_BAND = 6  # rows that are compared above and below a line
_TRACKING_SIDE, _CORNERS, _LOOKS = 480, 200, 5
_STILL = 1.5  # pixels, at that size: the most that a corner wanders on a tripod
_STAYING = 0.25  # of the corners: the rest may be waves, or people going by


def whole_frames(reel: Reel, size: tuple[int, int]) -> range:
    """The longest run in which a subject is not half out of the picture, coming or going."""
    boxes = np.array([info.box for info in reel.frame_infos])
    sides = boxes[:, 2:] - boxes[:, :2]
    is_at_edge = (boxes[:, :2] <= _EDGE) | (boxes[:, 2:] >= np.subtract(size, _EDGE))
    is_cut = (is_at_edge & (sides < _WHOLE * np.percentile(sides, 75, axis=0))).any(axis=1)
    cuts = [-1, *np.flatnonzero(is_cut).tolist(), len(boxes)]
    runs = (range(before + 1, after) for before, after in pairwise(cuts))
    return max(runs, key=len) or range(len(boxes))


def travel(reel: Reel) -> Facing | None:
    """The way that a subject crosses its source, if it does."""
    first, last = reel.frame_infos[0].box, reel.frame_infos[-1].box
    # Both edges must move: one alone is someone turning, or coming nearer.
    left, right = last.left - first.left, last.right - first.right
    if left * right <= 0 or abs(left + right) / 2 < _TRAVEL * first.width:
        return None
    return "right" if right > 0 else "left"


def facing(reel: Reel) -> Facing | None:
    """The way that a subject faces, if that can be told.

    It is the way that it travels, else the end at which it carries its head higher than its body.
    """
    if way := travel(reel):
        return way
    alpha = _small(reel, len(reel.frame_infos) // 2)[..., 3]
    rows, columns = alpha.shape
    if columns < _UPRIGHT * rows or rows < 3:
        return None
    lead = centre_of_mass(alpha[: rows // 3]) - centre_of_mass(alpha)
    # A head also reaches past the feet. Where that says otherwise, the high end may be a rump.
    overhang = 0.5 - centre_of_mass(alpha[-max(rows // 6, 1) :])
    if abs(lead) < _LOPSIDED or (abs(overhang) > _LOPSIDED and lead * overhang < 0):
        return None
    return "right" if lead > 0 else "left"


def has_seam(reel: Reel, shown: range) -> bool:
    """Whether going from its last frame to its first would be a jump, as it is in most footage."""
    if len(shown) < 4:
        return False
    steps = [_change(reel, at, at + 1) for at in (shown[0], shown[len(shown) // 2], shown[-2])]
    return _change(reel, shown[-1], shown[0]) > _SEAM * max(steps)


def ground_line(reel: Reel) -> float:
    """The level at which the picture changes most across its whole width, near the usual one."""
    picture = cv2.resize(reel.pixels(0, _SIDE), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    colours = cv2.cvtColor(picture, cv2.COLOR_RGB2Lab).astype(np.float32)
    rows = np.arange(*(round(share * _SIDE) for share in _GROUND_RANGE))
    steps = [
        colours[row - _BAND : row].mean(0) - colours[row : row + _BAND].mean(0) for row in rows
    ]
    contrast = np.median(np.linalg.norm(steps, axis=2), axis=1) + 1
    likely = np.exp(-(((rows / _SIDE - _USUAL_GROUND) / _GROUND_SPREAD) ** 2) / 2)
    return float(rows[(contrast * likely).argmax()] / _SIDE)


def ground_slides(reel: Reel, ground: float) -> bool:
    """Whether what lies below a ground line moves across the picture at any time."""
    numbers = np.linspace(0, len(reel.frame_infos) - 1, _LOOKS).round().astype(int).tolist()
    pictures = (reel.pixels(number, _TRACKING_SIDE) for number in numbers)
    first, *others = (
        cv2.cvtColor(shrunk(picture, _TRACKING_SIDE / picture.shape[1]), cv2.COLOR_RGB2GRAY)
        for picture in pictures
    )
    below = np.zeros_like(first)
    below[round(min(ground, _GROUND_RANGE[1]) * len(first)) :] = 1
    corners = cv2.goodFeaturesToTrack(first, _CORNERS, 0.01, 8, mask=below)
    if corners is None:  # a plain floor cannot be seen to move
        return False
    later = (cv2.calcOpticalFlowPyrLK(first, other, corners, corners.copy())[0] for other in others)
    wandered = (np.linalg.norm(moved - corners, axis=2) for moved in later)
    return any((distances < _STILL).mean() < _STAYING for distances in wandered)


def _small(reel: Reel, index: int) -> Pixels:
    pixels = reel.pixels(index, _SIDE)
    return shrunk(pixels, _SIDE / max(pixels.shape[:2]))


def _change(reel: Reel, before: int, after: int) -> float:
    one, other = (cv2.resize(_small(reel, at), (_SIDE, _SIDE)) for at in (before, after))
    return float(cv2.absdiff(one, other).mean())
