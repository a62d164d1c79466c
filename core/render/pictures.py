"""Frames to picture files: one still, or a folder of numbered PNGs."""

import zlib
from collections.abc import Iterable
from pathlib import Path

import cv2

from core.files import scratch_for
from core.library.segment import Pixels

_PNG_HEADER_BYTES = 33  # the signature and the IHDR chunk, which must come first
_TEXT = b"Software\0Craft"
# A PNG text chunk. It tells the frames of an earlier export from pictures of the user's own.
_STAMP = len(_TEXT).to_bytes(4) + b"tEXt" + _TEXT + zlib.crc32(b"tEXt" + _TEXT).to_bytes(4)


def encode(frame: Pixels, suffix: str) -> bytes:
    """An RGB or RGBA frame as a picture file. OpenCV's own writer fails on some Windows paths."""
    conversion = cv2.COLOR_RGBA2BGRA if frame.shape[2] == 4 else cv2.COLOR_RGB2BGR
    _, encoded = cv2.imencode(suffix, cv2.cvtColor(frame, conversion))
    return encoded.tobytes()


def write_frames(pngs: Iterable[bytes], folder: Path) -> None:
    """Writes 00000.png onward. The folder changes only once all of them are ready."""
    with scratch_for(folder) as scratch:
        drafts = []
        for number, png in enumerate(pngs):
            drafts.append(scratch / f"{number:05}.png")
            drafts[-1].write_bytes(png[:_PNG_HEADER_BYTES] + _STAMP + png[_PNG_HEADER_BYTES:])
        folder.mkdir(exist_ok=True)
        frames = {draft.replace(folder / draft.name) for draft in drafts}
        for other in set(folder.glob("*.png")) - frames:
            if _is_exported_frame(other):  # the tail of a longer export would play on after ours
                other.unlink()


def _is_exported_frame(path: Path) -> bool:
    if not (path.stem.isdigit() and path.is_file()):
        return False
    with path.open("rb") as file:
        return file.read(_PNG_HEADER_BYTES + len(_STAMP)).endswith(_STAMP)
