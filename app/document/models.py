"""The library and the networks, which load and change while the window is already in use."""

import gc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from app.document.jobs import Result, Worker
from app.document.live_library import LiveLibrary
from app.garbage import without_collecting_garbage
from core.library.disk.joining import joined, used_by
from core.library.disk.stored import is_lost, stored_in
from core.library.library import Library
from core.library.reel import Reel
from core.paths import WEIGHTS
from core.progress import Progress
from core.render.frame.fuse import Renderer
from core.rig.library import with_actions
from core.scene.role import Role
from core.scene.scene import Film
from core.starter.library import starter_library

if TYPE_CHECKING:
    from core.compose.composer import Composer

Loader = Callable[[Progress], "Composer"]


def load_composer(progress: Progress, weights: Path = WEIGHTS) -> "Composer":
    # Torch and the index are so many objects that a full collection would stall the GUI thread.
    with without_collecting_garbage():
        from core.compose.composer import Composer  # imports torch, which takes seconds
    gc.freeze()
    composer = Composer.load(progress, weights=weights)
    composer.library.prepare()
    gc.freeze()
    return composer


class Models(QObject):
    """Owns the one thread that may call the composer.

    `library` and `renderer` are the same two objects for as long as the window lives.
    """

    progressed = Signal(str, object, object)  # as core.progress.Progress; byte counts overflow int
    loaded = Signal()  # the composer is ready, or has taken in other weights or another library
    load_failed = Signal(str)
    library_changed = Signal()
    left_out = Signal(object)  # a warning for each item that the composer cannot draw

    def __init__(self, loader: Loader, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.starter = self._joined = starter_library()
        self.library = LiveLibrary(self.starter)
        self.renderer = Renderer(self.library)
        self.worker = Worker("models", self)
        self.ready = False
        self.weights: Path | None = None  # for the next load, in place of the shipped ones
        self.carried = Library((), ())
        self.kept: Sequence[Role] = ()  # the characters that the user keeps for every film
        self._opened: Sequence[Library] = ()
        self._joined_only_in_project: set[Reel] = set()
        self._loader = loader
        self._composer: Composer  # only the worker's thread touches these two
        self._given = self.starter

    def load(self) -> None:
        loader = partial(load_composer, weights=self.weights) if self.weights else self._loader

        def load(progress: Progress) -> None:
            self._composer, self._given = loader(progress), self.starter
            self._up_to_date(progress)

        self._prepare("load", load)

    def use_libraries(self, libraries: Sequence[Library]) -> None:
        """Set the user's own libraries, which are searched before the starter library."""
        self._opened = libraries
        self._join()

    def carry(self, items: Library) -> None:
        """Set the project's own copies of items, which are shown when no open library has them."""
        self.carried = items
        self.look_for_lost_items()

    def look_for_lost_items(self) -> None:
        """Show the project's copies of items whose files have gone, until those come back."""
        if self._only_in_project != self._joined_only_in_project:
            self._join()

    def own_items(self, film: Film) -> Library:
        """The user's items that a film shows, from the project's own copies where it has them."""
        return joined(used_by(film.scenes, self.carried), used_by(film.scenes, self.library))

    def ask(
        self,
        channel: str,
        work: Callable[["Composer"], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Run work with the composer. Until that has loaded nothing runs: ask again on `loaded`."""

        def run(progress: Progress) -> Result:
            return work(self._up_to_date(progress).with_kept(self.kept).watched(progress))

        if self.ready:
            self.worker.submit(channel, run, done, failed=failed)

    @property
    def _only_in_project(self) -> set[Reel]:
        """The reels of the carried items that no open library can show."""
        tables = [
            table for library in self._opened for table in (library.segments, library.backgrounds)
        ]
        return {
            item.reel
            for item in stored_in(self.carried)
            if all(is_lost(table[item.entry.id]) for table in tables if item.entry.id in table)
        }

    def _join(self) -> None:
        self._joined_only_in_project = self._only_in_project
        parts = (*self._opened, self.starter, self.carried)
        filled = (part for part in parts if part.segments or part.backgrounds)
        self._joined = with_actions(joined(*filled))
        self.library.become(self._joined)
        if self.ready:
            self._prepare("index", self._up_to_date)
        self.library_changed.emit()

    def _prepare(self, channel: str, work: Callable[[Progress], object]) -> None:
        failed, progressed = self.load_failed.emit, self.progressed.emit
        self.worker.submit(channel, work, self._announce, failed=failed, progressed=progressed)

    def _up_to_date(self, progress: Progress) -> "Composer":
        if self._given is not (library := self._joined):
            self._composer, self._given = self._composer.with_library(library, progress), library
            self.left_out.emit(self._composer.warnings)
        library.prepare()  # or the first search would hold up the GUI thread
        return self._composer

    def _announce(self, _: object) -> None:
        self.ready = True
        self.loaded.emit()
