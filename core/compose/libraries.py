"""The libraries that a scene is composed from: the user's own, and then the starter world."""

from collections.abc import Iterable
from pathlib import Path

from core.library.disk.joining import joined
from core.library.library import Library
from core.rig.library import with_actions
from core.starter.library import starter_library


def open_libraries(folders: Iterable[Path]) -> Library:
    starter = starter_library()
    own = (_opened(folder, starter) for folder in folders)
    return with_actions(joined(*own, starter))


def _opened(folder: Path, starter: Library) -> Library:
    from core.library.disk.store import Store  # slow to import, and most commands name no library

    return Store.open(folder).library(starter)
