"""Writing files so that a failure, a cancel or a power cut harms nothing that is already there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import CraftError


def check_writable(path: Path, *, folder: bool = False) -> None:
    """Refuses a path at which a file, or a folder of files, cannot be written."""
    with named_failures(path):
        if path.exists():
            if not (path.is_dir() if folder else path.is_file()):
                kind = "folder" if folder else "file"
                raise CraftError(f"Cannot write {path}: it exists, and is not a {kind}.")
            if not os.access(path, os.W_OK):
                raise CraftError(f"Cannot write {path}: it is read-only.")
        elif not path.parent.is_dir():
            raise CraftError(f"Cannot write {path}: there is no folder {path.parent}.")
    with scratch_for(path):
        pass  # only trying tells: permissions say nothing of a read-only or full disk


@contextmanager
def named_failures(path: Path) -> Iterator[None]:
    """Turns the system's errors into a message that names what was being written."""
    try:
        yield
    except OSError as error:
        raise CraftError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def scratch_for(path: Path) -> Iterator[Path]:
    """A temporary folder on the same disk as `path`, so that moving out of it is atomic."""
    with named_failures(path):
        home = path if path.is_dir() else path.resolve().parent
        with TemporaryDirectory(prefix=".craft-", dir=home) as scratch:
            yield Path(scratch)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A plainly named draft to write, which takes the place of `path` if the block succeeds."""
    check_writable(path)
    with scratch_for(path) as scratch:
        draft = scratch / f"draft{path.suffix}"
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path.resolve())  # through a link, not over it
