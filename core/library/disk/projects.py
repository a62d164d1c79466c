"""Projects and libraries: a project carries the user's own items, so it outlives their library."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from core.errors import CraftError
from core.library.disk.copies import ReelCopy, temporary_folder
from core.library.disk.joining import joined, used_by
from core.library.disk.stored import Stored, StoredSegment, library_of, stored_in
from core.library.entries import LibraryEntry
from core.library.library import Library
from core.scene import project
from core.scene.scene import Film, Scene

_ENTRIES_MEMBER = "library.json"
_ENTRIES = TypeAdapter(list[LibraryEntry])


class OpenedProject(NamedTuple):
    film: Film
    carried: Library  # to be joined to the library that it was opened with


def save_project(
    film: Film,
    path: Path,
    library: Library,
    extras: Mapping[str, bytes] | None = None,
    *,
    over: str | None = None,
) -> str:
    """As `project.save`, with the user's own items that the film shows."""
    items = stored_in(used_by(film.scenes, library))
    entries = [_as_carried(item) for item in items]
    listed = {_ENTRIES_MEMBER: _ENTRIES.dump_json(entries, indent=1)} if entries else {}
    media = {_file_name(item.entry): item.reel.existing_path for item in items}
    return project.save(film, path, {**(extras or {}), **listed}, media, over=over)


def open_project(path: Path, library: Library) -> OpenedProject:
    """Load a project and the user's items in it.

    Raises CraftError if the film shows something that is in neither the library nor the project.
    """
    film, carried = project.load(path), _carried(path, library)
    both = joined(library, carried) if stored_in(carried) else library
    missing = dict.fromkeys(name for scene in film.scenes for name in _missing(scene, both))
    if missing:
        raise CraftError(f"{path} uses what is missing from the library: {', '.join(missing)}.")
    return OpenedProject(film, carried)


def _as_carried(item: Stored) -> LibraryEntry:
    """An item's entry without its source's file name, which may say who is shown, and where."""
    entry = item.settled_entry if isinstance(item, StoredSegment) else item.entry
    return replace(entry, source=replace(entry.source, name=""))


def _carried(path: Path, known: Library) -> Library:
    """The user's items that a project holds.

    Their pictures are copied out, since the project's file may be moved or saved over.
    """
    listed = project.read_extra(path, _ENTRIES_MEMBER)
    if listed is None:
        return Library((), ())
    entries = project.parsed(_ENTRIES, listed, path)
    folder = temporary_folder()
    project.unpack_media(path, {name: folder / name for name in map(_file_name, entries)})
    return library_of(
        {ReelCopy(folder, _file_name(entry), entry.kind): entry for entry in entries}, known
    )


def _file_name(entry: LibraryEntry) -> str:
    return f"{entry.id}.zip"


def _missing(scene: Scene, library: Library) -> Iterator[str]:
    if scene.backdrop and scene.backdrop.background not in library.backgrounds:
        yield f"the background {scene.backdrop.background!r}"
    for pick in (span.pick for placed in scene.placements for span in placed.spans):
        if library.find(pick.segment) is None:
            yield f"the segment {pick.segment!r}"
            continue
        variant = asdict(pick.variant)
        for aspect, offered in library.segment(pick.segment).record.offers.items():
            if variant[aspect] not in (None, *offered):
                yield f"the {aspect} {variant[aspect]!r} of the segment {pick.segment!r}"
