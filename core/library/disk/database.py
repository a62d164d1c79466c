"""The SQLite file of a library. docs/formats.md describes it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from os import SEEK_END
from pathlib import Path

from core.errors import CraftError
from core.library.reel import inside

FORMAT = 1
FILE_NAME = "library.sqlite"

_TABLES = (
    "CREATE TABLE items (id TEXT PRIMARY KEY, entry TEXT NOT NULL)",
    "CREATE TABLE clips (id TEXT PRIMARY KEY, split TEXT NOT NULL, clip TEXT NOT NULL)",
    "CREATE TABLE parts (key TEXT, item TEXT, PRIMARY KEY (key, item))",
    "CREATE TABLE deleted (id TEXT PRIMARY KEY, time REAL NOT NULL)",
)
_NAMES_A_FILE = bytes.fromhex("d9d505f920a163d7")  # how such a journal ends
_BUSY_TIMEOUT_SECONDS = 60  # for another process's transaction, each of which is brief


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """Open the database to read, with a new connection so that any thread may call this."""
    with _connected(folder, "read") as database:
        if not _schema(database):  # its making was cut short, or is under way
            with writing(folder):
                pass
        _check(database, folder)
        yield database


@contextmanager
def writing(folder: Path) -> Iterator[sqlite3.Connection]:
    """Open the database for one transaction: all of the block's changes are made, or none."""
    with _connected(folder, "write") as database, database:
        database.execute("BEGIN IMMEDIATE")
        if not _schema(database):
            for table in _TABLES:
                database.execute(table)
            database.execute(f"PRAGMA user_version = {FORMAT}")
        _check(database, folder)
        yield database


@contextmanager
def _connected(folder: Path, purpose: str) -> Iterator[sqlite3.Connection]:
    path = inside(folder, FILE_NAME).absolute()
    _check_journal(inside(folder, f"{FILE_NAME}-journal"))
    try:
        database = sqlite3.connect(path, timeout=_BUSY_TIMEOUT_SECONDS, isolation_level=None)
        with closing(database):
            yield database
    except sqlite3.Error as error:
        raise CraftError(f"Cannot {purpose} the library {folder}: {error}.") from error


def _check_journal(path: Path) -> None:
    """Refuse a journal that names another file, which SQLite would delete. Craft's own never do."""
    with suppress(OSError):  # as a rule there is none
        if path.is_file():
            with path.open("rb") as journal:
                journal.seek(-len(_NAMES_A_FILE), SEEK_END)
                if journal.read() == _NAMES_A_FILE:
                    raise CraftError(f"{path} refers to a file outside its library.")


def _check(database: sqlite3.Connection, folder: Path) -> None:
    [(version,)] = database.execute("PRAGMA user_version")
    if version > FORMAT:
        raise CraftError(
            f"The library {folder} is from a newer version of Craft: it has format {version}, "
            f"and this version opens format {FORMAT}."
        )
    if _schema(database) != set(_TABLES):  # so no stranger's view or trigger ever runs
        raise CraftError(f"{folder / FILE_NAME} is damaged, or is not a Craft library.")


def _schema(database: sqlite3.Connection) -> set[str]:
    return {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master") if sql}
