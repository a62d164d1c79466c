"""A library's items as folders of PNG frames, for other programs."""

from collections.abc import Iterable
from math import ceil
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from core.files import scratch_for
from core.library.entries import Entry
from core.library.reel import MAX_SIDE, Reel, Slate
from core.library.segment import Pixels
from core.scene.geometry import Box

_MARGIN = 2  # clear pixels round a segment, so that other programs do not smear its edge


def export_frames(entry: Entry, reel: Reel, folder: Path) -> None:
    """00000.png onward. A segment's frames are of one size, and it moves in them as it did."""
    frames = map(reel.pixels, range(len(reel.slates)))
    if entry.kind == "segment":
        reach = Box.around(corner for slate in reel.slates for corner in slate.box.corners)
        own_scale = len(reel.pixels(0)) / reel.slates[0].box.height
        scale = min(own_scale, MAX_SIDE / max(reach.width, reach.height))
        margin = _MARGIN / scale
        view = Box(
            reach.left - margin, reach.top - margin, reach.right + margin, reach.bottom + margin
        )
        frames = map(lambda pixels, slate: _placed(pixels, slate, view, scale), frames, reel.slates)
    _write(enumerate(frames), folder)


def export_masks(entry: Entry, reel: Reel, folder: Path) -> None:
    """Black and white pictures of the source's size, numbered by source frame."""
    whole = Box(0, 0, *entry.source.size)

    def mask(index: int, slate: Slate) -> Pixels:
        alpha = _placed(reel.pixels(index)[..., 3], slate, whole, 1.0)
        return np.asarray(cv2.threshold(alpha, 127, 255, cv2.THRESH_BINARY)[1], np.uint8)

    _write(((it.number, mask(index, it)) for index, it in enumerate(reel.slates)), folder)


def _placed(pixels: Pixels, slate: Slate, view: Box, scale: float) -> Pixels:
    """A frame on a clear picture of `view`, with `scale` pixels to each of the source's."""
    rows, columns = pixels.shape[:2]
    across, down = slate.box.width * scale / columns, slate.box.height * scale / rows
    # OpenCV maps the centres of pixels, where a box gives their edges.
    x = (slate.box.left - view.left) * scale + (across - 1) / 2
    y = (slate.box.top - view.top) * scale + (down - 1) / 2
    size = (ceil(view.width * scale - 0.01), ceil(view.height * scale - 0.01))
    matrix = np.array([[across, 0, x], [0, down, y]])
    if pixels.ndim == 2:
        return np.asarray(cv2.warpAffine(pixels, matrix, size), np.uint8)
    moved = cv2.warpAffine(cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA), matrix, size)
    return np.asarray(cv2.cvtColor(moved, cv2.COLOR_mRGBA2RGBA), np.uint8)


def _write(frames: Iterable[tuple[int, Pixels]], folder: Path) -> None:
    """The folder changes only once all of its frames are ready."""
    with scratch_for(folder) as scratch:
        for number, pixels in frames:
            Image.fromarray(pixels).save(scratch / f"{number:05}.png", compress_level=1)
        folder.mkdir(exist_ok=True)
        for draft in scratch.iterdir():
            draft.replace(folder / draft.name)
