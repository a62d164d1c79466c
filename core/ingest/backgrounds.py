"""Takes a clip's subjects out of it, and leaves the place where they were."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import ceil

import cv2
import numpy as np

from core.ingest.camera import CameraPath
from core.ingest.filling import invented, patched
from core.ingest.masks import Array, Mask, Window, grown, longer_side
from core.ingest.source import spread
from core.library.segment import Pixels

Track = Sequence[Mask | None]
"""One subject's mask on each picture of a clip."""

_FRINGE = 0.03  # of a subject's size: its blur, its glow and whatever its mask missed
_LEAST_FRINGE = 4.0  # pixels
_SHADOW_WIDTH, _SHADOW_DEPTH = 0.65, 0.07  # the radii of its shadow, as shares of its box
_LEAP = 12  # frames: someone in the air has a shadow where they stand within this many
_SAMPLES = 21  # frames that the median is taken over, or that patches are looked for in
_ROWS_AT_ONCE = 64
_PLATE_EVERY = 12  # frames
_MOST_PATCHES = 5
_LEAST_PATCH = 0.02  # of the hole
_HALF_WORTH = 25  # frames: a view this far away is half as likely to line up


def clean_background(
    pictures: Sequence[Pixels], tracks: Sequence[Track], advance: Callable[[], None]
) -> Iterator[Pixels]:
    """One picture if the camera is still, else one for each that was given."""
    holes = [_hole(picture, tracks, frame) for frame, picture in enumerate(pictures)]
    camera = CameraPath.of(pictures, holes)
    if camera.is_still:
        samples = spread(range(len(pictures)), _SAMPLES)
        advance()
        yield _median([pictures[at] for at in samples], np.array([holes[at] for at in samples]))
        return
    # Filling each frame by itself would flicker. So a few are filled, as plates, and the frames
    # between them see those plates through their holes.
    stops = spread(range(len(pictures)), ceil(len(pictures) / _PLATE_EVERY) + 1)
    plate = _plate(pictures, holes, camera, 0, None)
    for start, stop in pairwise(stops):
        earlier, plate = plate, _plate(pictures, holes, camera, stop, (plate, start))
        for frame in range(start, stop):
            share = (frame - start) / (stop - start)
            views = camera.seen_from(frame, earlier, start), camera.seen_from(frame, plate, stop)
            between = cv2.addWeighted(views[0], 1 - share, views[1], share, 0)
            advance()
            yield patched(pictures[frame], between, holes[frame], ~holes[frame])
    yield plate


def _hole(picture: Pixels, tracks: Sequence[Track], frame: int) -> Array:
    """What the subjects and their shadows spoil."""
    hole = np.zeros(picture.shape[:2], np.uint8)
    for track in tracks:
        if (mask := track[frame]) is None:
            continue
        box = mask.box
        fringe = max(_FRINGE * longer_side(box), _LEAST_FRINGE)
        window = Window.around(box, 2 * fringe, picture)
        window.of(hole)[grown(mask.within(window) > 0, fringe)] = 1
        nearby = filter(None, track[max(frame - _LEAP, 0) : frame + _LEAP + 1])
        ground = max(other.window.bottom for other in nearby)
        radii = round(_SHADOW_WIDTH * box.width), round(_SHADOW_DEPTH * box.height)
        for level in (box.bottom, (box.bottom + ground) / 2, ground):
            centre = round(box.centre.x), round(level - radii[1] / 3)
            cv2.ellipse(hole, centre, radii, 0, 0, 360, 1, cv2.FILLED)
    return hole.view(bool)


def _median(pictures: Sequence[Pixels], holes: Array) -> Pixels:
    """Each pixel's median over the pictures in which it is seen."""
    seen = np.count_nonzero(~holes, axis=0)
    median = np.empty_like(pictures[0])
    for top in range(0, len(median), _ROWS_AT_ONCE):
        rows = slice(top, top + _ROWS_AT_ONCE)
        strips = np.array([picture[rows] for picture in pictures])
        strips[holes[:, rows]] = 255  # so that they are sorted last
        middle = seen[None, rows, :, None] // 2
        median[rows] = np.take_along_axis(np.sort(strips, axis=0), middle, axis=0)[0]
    # A glimpse or two between a subject's limbs is more likely to be its shadow.
    return invented(median, seen <= len(pictures) // 10)


def _plate(
    pictures: Sequence[Pixels],
    holes: Sequence[Array],
    camera: CameraPath,
    frame: int,
    earlier: tuple[Pixels, int] | None,
) -> Pixels:
    """One frame, mended from the frames that saw behind its subjects, and from the last plate."""
    plate, missing = pictures[frame], holes[frame].copy()
    least = _LEAST_PATCH * missing.sum()
    others = spread(range(len(pictures)), _SAMPLES) if missing.any() else []
    offered = {other: camera.covered(frame, ~holes[other], other) for other in others}

    def worth(other: int) -> float:
        return np.count_nonzero(offered[other] & missing) / (1 + abs(other - frame) / _HALF_WORTH)

    def mend(picture: Pixels, taken: int, seen: Array) -> Pixels:
        view = camera.seen_from(frame, picture, taken)
        mended = patched(plate, view, seen & missing, seen & ~missing)
        missing[seen] = False
        return mended

    for _ in range(min(_MOST_PATCHES, len(offered))):
        best = max(offered, key=worth)
        if worth(best) < least:
            break
        plate = mend(pictures[best], best, offered[best])
    if earlier is not None:
        plate = mend(*earlier, camera.covered(frame, np.ones_like(missing), earlier[1]))
    return invented(plate, missing)
