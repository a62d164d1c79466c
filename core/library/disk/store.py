"""A library on disk: a folder with records in SQLite, and a reel of pictures for each item."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from core import piece_cache
from core.errors import CraftError
from core.files import named_failures, scratch_for
from core.library.disk import database, media_files, rows
from core.library.disk.batch import ImportBatch
from core.library.disk.clips import BlankSegment, Clip, ClipScenes
from core.library.disk.joining import joined
from core.library.disk.stored import library_of
from core.library.disk.stored_records import exemplar
from core.library.entries import Kind, LibraryEntry
from core.library.library import Library
from core.library.reel import Reel, ReelFrame
from core.scene.scene import Scene

_PAGE = 500  # clips that are read at a time


@dataclass(frozen=True)
class Store:
    """A library's folder. It holds nothing open, so any threads and processes may share one."""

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
        """Whether that part was imported, and none of its items has since been deleted or lost."""
        is_recorded = self._column("SELECT 1 FROM parts WHERE key = ? LIMIT 1", key)
        return bool(is_recorded) and not self._broken(key)

    @contextmanager
    def adding(self, key: str) -> Iterator[ImportBatch]:
        """Adds all of a batch or none. The library is locked only for a moment, at the end."""
        with scratch_for(media_files.incoming(self.folder)) as scratch:
            batch = ImportBatch(scratch)
            yield batch
            broken = self._broken(key)  # of an earlier import, which this one mends or replaces
            # A mended reel cannot be made again, so its item starts afresh.
            restored = {
                item for item in broken & batch.entries.keys() if not self.entry(item).mended
            }
            if superseded := broken - restored:
                self.delete(*superseded)
            with database.writing(self.folder) as records:
                media_files.commit(self.folder, records, key, batch)
                media_files.sweep(self.folder, records)
            batch.added += [entry for item, entry in batch.entries.items() if item in restored]

    def entries(self, kind: Kind | None = None, *, part: str | None = None) -> list[LibraryEntry]:
        """The items' entries, in the order in which they were added.

        `part` keeps those of one key.
        """
        of_part = "SELECT entry FROM items WHERE id IN (SELECT item FROM parts WHERE key = ?)"
        query, values = ("SELECT entry FROM items", ()) if part is None else (of_part, (part,))
        texts = self._column(f"{query} ORDER BY rowid", *values)
        entries = (rows.entry_from(text, self.folder) for text in texts)
        return [entry for entry in entries if kind in (None, entry.kind)]

    def entry(self, item: str) -> LibraryEntry:
        with database.reading(self.folder) as records:
            return self._entry(records, item)

    def reel(self, entry: LibraryEntry) -> Reel:
        return Reel(self.folder, media_files.reel_name(entry), entry.kind)

    def update(self, item: str, **changes: Any) -> LibraryEntry:
        """Sets an item's `words`, `facing`, `height`, `joints` or any other field of its entry."""
        with database.writing(self.folder) as records:
            return self._update(records, item, changes)

    def update_all(self, changes: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
        """Set fields of several items, all or none. Returns the changes that would undo it."""
        undoing = {}
        with database.writing(self.folder) as records:
            for item, fields in changes.items():
                before = self._entry(records, item)
                undoing[item] = {name: getattr(before, name) for name in fields}
                self._update(records, item, fields)
        return undoing

    def mend(self, item: str, frame: ReelFrame) -> LibraryEntry:
        """Give a still segment another picture. Returns its entry as it was, for `unmend`.

        Its id stays, and so do its anchors on their pixels.
        """
        before = self.entry(item)
        with scratch_for(media_files.incoming(self.folder)) as scratch, named_failures(self.folder):
            batch = ImportBatch(scratch)
            fresh = batch.add_segment([frame], before.source)
            reel = self.reel(replace(before, mended=fresh.id))
            batch.reel_path(fresh.id).replace(reel.path)
        old, new = (each.frame_infos[0].box for each in (self.reel(before), reel))
        anchors = {name: spot.carried(old, new) for name, spot in before.anchors.items()}
        self.update(item, mended=fresh.id, aspect=fresh.aspect, anchors=anchors)
        return before

    def unmend(self, before: LibraryEntry) -> None:
        self.update(before.id, mended=before.mended, aspect=before.aspect, anchors=before.anchors)

    def delete(self, *items: str) -> None:
        """Delete items or clips. Their pictures stay for a day, for scenes that still show them."""
        forget = "DELETE FROM parts WHERE key IN (SELECT key FROM parts WHERE item = ?)"
        with database.writing(self.folder) as records:
            for item in items:
                if records.execute("DELETE FROM items WHERE id = ?", (item,)).rowcount:
                    records.execute("REPLACE INTO deleted VALUES (?, ?)", (item, time.time()))
                records.execute("DELETE FROM clips WHERE id = ?", (item,))
                records.execute(forget, (item,))  # so that importing it again brings it back
        piece_cache.clear()  # earlier exports may show them

    def clip_ids(self, split: str | None = None) -> list[str]:
        query = "SELECT id FROM clips WHERE ?1 IS NULL OR split = ?1 ORDER BY rowid"
        return self._column(query, split)

    def clip(self, clip_id: str) -> Clip:
        for text in self._column("SELECT clip FROM clips WHERE id = ?", clip_id):
            return rows.clip_from(text, self.folder)
        raise CraftError(f'The library {self.folder} has no clip "{clip_id}".')

    def clips_with(self, item: str) -> list[str]:
        """The ids of the clips that show a segment or a background."""
        return self._column("SELECT id FROM clips WHERE instr(clip, ?) ORDER BY rowid", item)

    def replace_clip(self, clip_id: str, clip: Clip) -> None:
        clip.check()
        with database.writing(self.folder) as records:
            row = (clip.split, rows.text_of(clip), clip_id)
            records.execute("UPDATE clips SET split = ?, clip = ? WHERE id = ?", row)

    def clips(self, split: str | None = None) -> Iterator[Clip]:
        """Yield the clips of a split, or all.

        They are read a few at a time, so that memory stays small and no writer waits for a slow
        reader.
        """
        query = "SELECT clip FROM clips WHERE id IN (SELECT value FROM json_each(?)) ORDER BY rowid"
        ids = self.clip_ids(split)
        for start in range(0, len(ids), _PAGE):
            for text in self._column(query, json.dumps(ids[start : start + _PAGE])):
                yield rows.clip_from(text, self.folder)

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

    def _broken(self, key: str) -> set[str]:
        """The items of a part whose reels are lost, cut short or overwritten."""
        paths = {entry.id: self.reel(entry).path for entry in self.entries(part=key)}
        return {item for item, path in paths.items() if not (path.is_file() and is_zipfile(path))}

    def _blanks(self, known: Library | None) -> Iterator[BlankSegment]:
        for clip in self.clips():
            for appearance in clip.appearances:
                if appearance.segment is None:
                    noun = clip.reading.entity(appearance.entity).common_noun
                    yield BlankSegment.of(clip, appearance, exemplar(known, noun))

    def _update(
        self, records: sqlite3.Connection, item: str, changes: Mapping[str, Any]
    ) -> LibraryEntry:
        entry = replace(self._entry(records, item), **changes)
        records.execute("UPDATE items SET entry = ? WHERE id = ?", (rows.text_of(entry), item))
        return entry

    def _entry(self, records: sqlite3.Connection, item: str) -> LibraryEntry:
        for (text,) in records.execute("SELECT entry FROM items WHERE id = ?", (item,)):
            return rows.entry_from(text, self.folder)
        raise CraftError(f'The library {self.folder} has no item "{item}".')

    def _column(self, query: str, *values: str | None) -> list[Any]:
        with database.reading(self.folder) as records:
            return [value for (value,) in records.execute(query, values)]
