"""Copies of reels in a temporary folder, which outlast their library or project."""

import atexit
import shutil
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import gettempdir, mkdtemp
from zipfile import is_zipfile

import numpy as np

from core.errors import CraftError
from core.files import named_failures, replacing, scratch_for
from core.library.disk.stored import Stored
from core.library.entries import Provenance
from core.library.reel import Reel, ReelFrame, write_reel

_STAND_IN_SIDE = 64  # pixels, of the longer one
_STAND_IN_GREY = (160, 160, 160, 255)


class ReelCopy(Reel):
    """A reel in one of the `temporary_folder`s."""


def temporary_folder() -> Path:
    """A new, empty folder that lasts as long as the process."""
    with named_failures(Path("a temporary folder")):
        return Path(mkdtemp(dir=_scratch()))


def copy_of(reel: Reel) -> ReelCopy:
    """Copy a reel to a temporary folder. Raises CraftError if it is lost or cut short."""
    original = reel.existing_path
    if not is_zipfile(original):
        raise CraftError(f"The pictures in {original} are damaged.")
    copy = ReelCopy(temporary_folder(), original.name, reel.kind)
    with replacing(copy.path) as draft:
        shutil.copyfile(original, draft)
    return copy


def stand_in_for(item: Stored) -> ReelCopy:
    """A grey box of an item's shape, which keeps its place while its pictures cannot be had."""
    entry = item.entry
    scale = _STAND_IN_SIDE / max(entry.aspect, 1)
    width, height = max(round(scale * entry.aspect), 1), max(round(scale), 1)
    grey = _STAND_IN_GREY if entry.kind == "segment" else _STAND_IN_GREY[:3]
    box = ReelFrame(np.full((height, width, len(grey)), grey, np.uint8))
    stand_in = ReelCopy(temporary_folder(), f"{entry.id}.zip", entry.kind)
    with named_failures(stand_in.path):
        write_reel(stand_in.path, entry.kind, [box], Provenance("", (width, height)))
    return stand_in


@cache
def _scratch() -> Path:
    held = ExitStack()
    atexit.register(held.close)
    return held.enter_context(scratch_for(Path(gettempdir())))
