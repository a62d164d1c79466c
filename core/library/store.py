"""A library on disk: a folder with records in SQLite, and a reel of pictures for each item.

Reels are named by content and moved into place before their records are committed, so a kill, a
full disk or a second process can leave nothing worse than a file that no record names.
"""

import json
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from core.errors import CraftError
from core.files import named_failures, scratch_for
from core.library import database
from core.library.batch import Batch, content_key
from core.library.clips import Blank, Clip, ClipScenes
from core.library.entries import ITEM_ID, Entry, Kind
from core.library.joining import joined
from core.library.library import Library
from core.library.likeness import exemplar
from core.library.reel import Reel, inside
from core.library.stored import library_of
from core.scene.archive import first_fault
from core.scene.scene import Scene
from core.scene.validation import check_reading

Value = TypeVar("Value")

_ENTRY, _CLIP = TypeAdapter(Entry), TypeAdapter(Clip)
_PAGE = 500
_INCOMING = "incoming"
_GRACE_SECONDS = 24 * 3600  # an open scene may still show what was deleted, and an import be slow


@dataclass(frozen=True)
class Store:
    """Holds nothing open, so any number of threads and processes may use one folder."""

    folder: Path

    @classmethod
    def open(cls, folder: Path) -> "Store":
        if not (folder / database.FILE_NAME).is_file():
            raise CraftError(f"{folder} is not a library: there is no {database.FILE_NAME} in it.")
        with database.reading(folder):
            return cls(folder)

    @classmethod
    def create(cls, folder: Path) -> "Store":
        """The library in a folder, which is made if there is none."""
        with named_failures(folder):
            folder.mkdir(parents=True, exist_ok=True)
        with database.writing(folder):
            return cls(folder)

    def has(self, key: str) -> bool:
        """Whether that part was imported, and none of its items has since been deleted."""
        return bool(self._column("SELECT 1 FROM parts WHERE key = ? LIMIT 1", key))

    @contextmanager
    def adding(self, key: str) -> Iterator[Batch]:
        """Adds all of a batch or none. The library is locked only for a moment, at the end."""
        incoming = inside(self.folder, _INCOMING)
        with named_failures(self.folder):
            incoming.mkdir(exist_ok=True)
        with scratch_for(incoming) as scratch:
            batch = Batch(scratch)
            yield batch
            with database.writing(self.folder) as records:
                self._commit(records, key, batch)
                self._sweep(records)

    def entries(self, kind: Kind | None = None, *, part: str | None = None) -> list[Entry]:
        """In the order in which they were added. `part` keeps those of one key."""
        query = (
            "SELECT entry FROM items"
            " WHERE ?1 IS NULL OR id IN (SELECT item FROM parts WHERE key = ?1) ORDER BY rowid"
        )
        entries = (self._parsed(_ENTRY, text) for text in self._column(query, part))
        return [entry for entry in entries if kind in (None, entry.kind)]

    def entry(self, item: str) -> Entry:
        with database.reading(self.folder) as records:
            return self._entry(records, item)

    def reel(self, entry: Entry) -> Reel:
        return Reel(self.folder, _reel_name(entry.id), entry.kind)

    def update(self, item: str, **changes: Any) -> Entry:
        """Sets an item's `words`, `facing`, `height`, `anchors`, `subject` or `ground`."""
        with database.writing(self.folder) as records:
            entry = replace(self._entry(records, item), **changes)
            text = _checked(_ENTRY, entry)
            records.execute("UPDATE items SET entry = ? WHERE id = ?", (text, item))
        return entry

    def delete(self, *items: str) -> None:
        """Their pictures stay for a day, for the scenes that still show them."""
        forget = "DELETE FROM parts WHERE key IN (SELECT key FROM parts WHERE item = ?)"
        with database.writing(self.folder) as records:
            for item in items:
                if records.execute("DELETE FROM items WHERE id = ?", (item,)).rowcount:
                    records.execute("REPLACE INTO deleted VALUES (?, ?)", (item, time.time()))
                records.execute("DELETE FROM clips WHERE id = ?", (item,))
                records.execute(forget, (item,))  # so that importing it again brings it back

    def clip_ids(self, split: str | None = None) -> list[str]:
        query = "SELECT id FROM clips WHERE ?1 IS NULL OR split = ?1 ORDER BY rowid"
        return self._column(query, split)

    def clip(self, clip_id: str) -> Clip:
        for text in self._column("SELECT clip FROM clips WHERE id = ?", clip_id):
            return self._parsed(_CLIP, text)
        raise CraftError(f'The library {self.folder} has no clip "{clip_id}".')

    def clips_with(self, item: str) -> list[str]:
        """The ids of the clips that show a segment or a background."""
        return self._column("SELECT id FROM clips WHERE instr(clip, ?) ORDER BY rowid", item)

    def replace_clip(self, clip_id: str, clip: Clip) -> None:
        check_reading(clip.reading)
        with database.writing(self.folder) as records:
            row = (clip.split, _checked(_CLIP, clip), clip_id)
            records.execute("UPDATE clips SET split = ?, clip = ? WHERE id = ?", row)

    def clips(self, split: str | None = None) -> Iterator[Clip]:
        """A few at a time, so that memory stays small and no writer waits for a slow reader."""
        query = "SELECT clip FROM clips WHERE id IN (SELECT value FROM json_each(?)) ORDER BY rowid"
        ids = self.clip_ids(split)
        for start in range(0, len(ids), _PAGE):
            for text in self._column(query, json.dumps(ids[start : start + _PAGE])):
                yield self._parsed(_CLIP, text)

    def scenes(self, library: Library, split: str | None = None) -> Sequence[Scene]:
        """Clips as training takes them, each read only when it is asked for."""
        return ClipScenes(self.clip_ids(split), self.clip, library)

    def library(self, known: Library | None = None, *, blanks: bool = False) -> Library:
        """Its items as they are now. `known` lends sizes and kinds to the nouns that it has.

        `blanks` adds the boxes that show the entities of layouts without pixels.
        """
        library = library_of({self.reel(entry): entry for entry in self.entries()}, known)
        if not blanks:
            return library
        distinct = {blank.record.id: blank for blank in self._blanks(known)}
        return joined(library, Library(distinct.values(), ()))

    def _blanks(self, known: Library | None) -> Iterator[Blank]:
        for clip in self.clips():
            for appearance in clip.appearances:
                if appearance.segment is None:
                    noun = clip.reading.entity(appearance.entity).common_noun
                    yield Blank.of(clip, appearance, exemplar(known, noun))

    def _commit(self, records: sqlite3.Connection, key: str, batch: Batch) -> None:
        for item, entry in batch.entries.items():
            path = self.reel(entry).path
            path.parent.mkdir(parents=True, exist_ok=True)
            batch.reel_path(item).replace(path)
            records.execute("DELETE FROM deleted WHERE id = ?", (item,))
            row = (item, _checked(_ENTRY, entry))
            if records.execute("INSERT OR IGNORE INTO items VALUES (?, ?)", row).rowcount:
                batch.added.append(entry)
        texts = [(clip.split, _checked(_CLIP, clip)) for clip in batch.clips]
        clips = [(f"c-{content_key(text)[:16]}", split, text) for split, text in texts]
        records.executemany("INSERT OR IGNORE INTO clips VALUES (?, ?, ?)", clips)
        held = [*batch.entries, *(clip[0] for clip in clips)] or [""]
        records.executemany("INSERT OR IGNORE INTO parts VALUES (?, ?)", [(key, it) for it in held])

    def _sweep(self, records: sqlite3.Connection) -> None:
        """Removes the pictures of deleted items, and what killed imports left behind."""
        long_ago = time.time() - _GRACE_SECONDS
        for (item,) in records.execute("SELECT id FROM deleted WHERE time < ?", (long_ago,)):
            if re.fullmatch(ITEM_ID, str(item)):
                inside(self.folder, _reel_name(item)).unlink(missing_ok=True)
        records.execute("DELETE FROM deleted WHERE time < ?", (long_ago,))
        for scratch in inside(self.folder, _INCOMING).glob(".craft-*"):
            with suppress(OSError):  # its owner may have just removed it
                if scratch.stat().st_mtime < long_ago:
                    shutil.rmtree(scratch)

    def _entry(self, records: sqlite3.Connection, item: str) -> Entry:
        for (text,) in records.execute("SELECT entry FROM items WHERE id = ?", (item,)):
            return self._parsed(_ENTRY, text)
        raise CraftError(f'The library {self.folder} has no item "{item}".')

    def _column(self, query: str, *values: str | None) -> list[Any]:
        with database.reading(self.folder) as records:
            return [value for (value,) in records.execute(query, values)]

    def _parsed(self, form: TypeAdapter[Value], text: str) -> Value:
        try:
            return form.validate_json(text)
        except ValidationError as error:
            reason = first_fault(error)
            raise CraftError(f"The library {self.folder} is damaged. {reason}") from error


def _reel_name(item: str) -> str:
    return f"media/{item[-2:]}/{item}.zip"  # in 256 folders, so that none grows huge


def _checked(form: TypeAdapter[Value], value: Value) -> str:
    """As JSON. Nothing is written that could not be read back."""
    text = form.dump_json(value, exclude_defaults=True, fallback=lambda number: number.item())
    try:
        form.validate_json(text)
    except ValidationError as error:
        raise CraftError(f"A library cannot hold this. {first_fault(error)}") from error
    return text.decode()
