"""A library's items as folders of PNG frames, for other programs."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from math import ceil
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from core.files import OutputType
from core.library.entries import LibraryEntry
from core.library.reel import MAX_SIDE, FrameInfo, Reel
from core.library.segment import Pixels
from core.png_files import PngMark, check_frames_replaceable, write_frames
from core.scene.geometry import Box

_MARGIN = 2  # clear pixels round a segment, so that other programs do not smear its edge
_MARK = PngMark("Craft library item")

_Pictures = dict[int, Callable[[], Pixels]]
"""A way to draw each picture of an export, by the number of its file."""


def export_frames(entry: LibraryEntry, reel: Reel, folder: Path) -> None:
    """Write an item's frames as 00000.png onward.

    A segment's frames are of one size, and it moves in them as it did in its source.
    """
    _write(_frames(entry, reel), folder, _output_type(entry, reel))


def export_masks(entry: LibraryEntry, reel: Reel, folder: Path) -> None:
    """Write a segment's black and white masks at the source's size, numbered by source frame."""
    _write(_masks(entry, reel), folder, _output_type(entry, reel))


def check_item_replaceable(entry: LibraryEntry, reel: Reel, folder: Path, *, masks: bool) -> None:
    """Refuses a folder in which an item's export would replace a file of the user's."""
    if folder.exists():
        pictures = (_masks if masks else _frames)(entry, reel)
        check_frames_replaceable(folder, pictures, _output_type(entry, reel))


def _frames(entry: LibraryEntry, reel: Reel) -> _Pictures:
    if entry.kind == "background":
        return {index: partial(reel.pixels, index) for index in range(len(reel.frame_infos))}
    reach = Box.around(corner for info in reel.frame_infos for corner in info.box.corners)
    own_scale = len(reel.pixels(0)) / reel.frame_infos[0].box.height
    scale = min(own_scale, MAX_SIDE / max(reach.width, reach.height))
    margin = _MARGIN / scale
    view = Box(reach.left - margin, reach.top - margin, reach.right + margin, reach.bottom + margin)

    def frame(index: int) -> Pixels:
        return _placed(reel.pixels(index), reel.frame_infos[index], view, scale)

    return {index: partial(frame, index) for index in range(len(reel.frame_infos))}


def _masks(entry: LibraryEntry, reel: Reel) -> _Pictures:
    whole = Box(0, 0, *entry.source.size)

    def mask(index: int) -> Pixels:
        alpha = _placed(reel.pixels(index)[..., 3], reel.frame_infos[index], whole, 1.0)
        return np.asarray(cv2.threshold(alpha, 127, 255, cv2.THRESH_BINARY)[1], np.uint8)

    return {info.number: partial(mask, index) for index, info in enumerate(reel.frame_infos)}


def _placed(pixels: Pixels, info: FrameInfo, view: Box, scale: float) -> Pixels:
    """A frame on a clear picture of `view`, with `scale` pixels to each of the source's."""
    rows, columns = pixels.shape[:2]
    across, down = info.box.width * scale / columns, info.box.height * scale / rows
    # OpenCV maps the centres of pixels, where a box gives their edges.
    x = (info.box.left - view.left) * scale + (across - 1) / 2
    y = (info.box.top - view.top) * scale + (down - 1) / 2
    size = (ceil(view.width * scale - 0.01), ceil(view.height * scale - 0.01))
    matrix = np.array([[across, 0, x], [0, down, y]])
    if pixels.ndim == 2:
        return np.asarray(cv2.warpAffine(pixels, matrix, size), np.uint8)
    moved = cv2.warpAffine(cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA), matrix, size)
    return np.asarray(cv2.cvtColor(moved, cv2.COLOR_mRGBA2RGBA), np.uint8)


def _output_type(entry: LibraryEntry, reel: Reel) -> OutputType:
    def is_unchanged(path: Path) -> bool:
        """Whether a file has the very pixels of the item's frame or mask of that number."""
        try:
            with Image.open(path, formats=("PNG",)) as picture:
                found = np.asarray(picture)
        except (OSError, Image.DecompressionBombError):
            return False
        sets = (_frames, _masks) if entry.kind == "segment" else (_frames,)
        draws = filter(None, (pictures(entry, reel).get(int(path.stem)) for pictures in sets))
        return any(np.array_equal(found, draw()) for draw in draws)

    return _MARK.output_type("library pictures", is_unchanged)


def _write(pictures: _Pictures, folder: Path, output: OutputType) -> None:
    write_frames(((number, _png(draw())) for number, draw in pictures.items()), folder, output)


def _png(pixels: Pixels) -> bytes:
    file = BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()
