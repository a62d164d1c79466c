"""Entries and clips as the JSON that a library's tables hold."""

from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from core.errors import CraftError
from core.library.disk.clips import Clip
from core.library.entries import LibraryEntry
from core.scene.archive import first_fault

_ENTRY, _CLIP = TypeAdapter(LibraryEntry), TypeAdapter(Clip)


def text_of(value: LibraryEntry | Clip) -> str:
    """An entry or a clip as JSON. Raises CraftError if it could not be read back."""
    form: TypeAdapter[Any] = _ENTRY if isinstance(value, LibraryEntry) else _CLIP
    text = form.dump_json(value, exclude_defaults=True, fallback=_plain, warnings=False)
    try:
        form.validate_json(text)
    except ValidationError as error:
        raise CraftError(f"A library cannot hold this. {first_fault(error)}") from error
    return text.decode()


def entry_from(text: str, folder: Path) -> LibraryEntry:
    try:
        return _ENTRY.validate_json(text)
    except ValidationError as error:
        raise _damaged(folder, first_fault(error)) from error


def clip_from(text: str, folder: Path) -> Clip:
    try:
        clip = _CLIP.validate_json(text)
        clip.check()
    except ValidationError as error:
        raise _damaged(folder, first_fault(error)) from error
    except CraftError as error:
        raise _damaged(folder, str(error)) from error
    return clip


def _plain(number: Any) -> Any:
    """One of NumPy's numbers as Python's."""
    return number.item()


def _damaged(folder: Path, reason: str) -> CraftError:
    return CraftError(f"The library {folder} is damaged. {reason}")
