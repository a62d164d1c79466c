"""How pictures enter and leave a library's folder.

Reels are named by content and moved into place before their records are committed, so a kill, a
full disk or a second process can leave nothing worse than a file that no record names.
"""

import re
import sqlite3
import time
from pathlib import Path

from core.files import named_failures
from core.library.disk import rows
from core.library.disk.batch import ImportBatch, content_key
from core.library.entries import ITEM_ID, LibraryEntry
from core.library.reel import inside

_GRACE_SECONDS = 24 * 3600  # an open scene may still show what was deleted


def reel_name(entry: LibraryEntry) -> str:
    stem = ".".join(filter(None, (entry.id, entry.mended)))
    return f"{_shelf(entry.id)}/{stem}.zip"


def incoming(folder: Path) -> Path:
    """The folder in which batches wait to be committed. It is made if need be."""
    path = inside(folder, "incoming")
    with named_failures(folder):
        path.mkdir(exist_ok=True)
    return path


def commit(folder: Path, records: sqlite3.Connection, key: str, batch: ImportBatch) -> None:
    for item, entry in batch.entries.items():
        row, path = (item, rows.text_of(entry)), inside(folder, reel_name(entry))
        path.parent.mkdir(parents=True, exist_ok=True)
        batch.reel_path(item).replace(path)
        records.execute("DELETE FROM deleted WHERE id = ?", (item,))
        if records.execute("INSERT OR IGNORE INTO items VALUES (?, ?)", row).rowcount:
            batch.added.append(entry)
    texts = [(clip.split, rows.text_of(clip)) for clip in batch.clips]
    clips = [(f"c-{content_key(text)[:16]}", split, text) for split, text in texts]
    records.executemany("INSERT OR IGNORE INTO clips VALUES (?, ?, ?)", clips)
    held = [*batch.entries, *(clip[0] for clip in clips)] or [""]
    records.executemany("INSERT OR IGNORE INTO parts VALUES (?, ?)", [(key, part) for part in held])


def sweep(folder: Path, records: sqlite3.Connection) -> None:
    """Removes the pictures of deleted items."""
    long_ago = time.time() - _GRACE_SECONDS
    for (item,) in records.execute("SELECT id FROM deleted WHERE time < ?", (long_ago,)):
        if re.fullmatch(ITEM_ID, str(item)):
            for path in inside(folder, _shelf(item)).glob(f"{item}*.zip"):
                path.unlink(missing_ok=True)
    records.execute("DELETE FROM deleted WHERE time < ?", (long_ago,))


def _shelf(item: str) -> str:
    return f"media/{item[-2:]}"  # one of 256 folders, so that none grows huge
