"""Which of the user's libraries are open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog

from app.controllers.base import Controller
from app.document.document import Document
from app.document.jobs import Worker, explain
from app.document.models import Models
from app.footage.item_copies import ItemCopyController
from app.shell.window import MainWindow
from core.errors import CraftError
from core.library.disk.store import Store
from core.library.disk.stored import stored_in
from core.library.library import Library
from core.render.frame.fuse import Renderer
from widgets.library.panel import ListedLibrary

USUAL_NAME = "My library"
_KEY = "libraries"
_Read = dict[Path, Library | CraftError]


class LibraryController(Controller):
    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        settings: QSettings,
        usual: Path,
    ) -> None:
        """`usual` is always open, and is made when the first item goes into it."""
        super().__init__(window, document, models)
        self.worker = Worker("libraries", self)
        self.item_copies = ItemCopyController(window, document, models)
        self.usual = usual
        self.open_libraries = [ListedLibrary(USUAL_NAME, usual)]
        self._settings = settings
        self._shown: Path | None = None
        self._faulty: set[Path] = set()
        self._left_out: Sequence[str] = ()
        self._afterwards: list[Callable[[], object]] = []
        self.worker.failed.connect(window.notices.fail)
        models.library_changed.connect(self._redraw)
        models.left_out.connect(self._warn_of)
        if self._others or usual.exists():
            self.reload()

    @property
    def shown(self) -> ListedLibrary | None:
        """The library that the panel is narrowed to, if any."""
        return next(
            (listed for listed in self.open_libraries if listed.folder == self._shown), None
        )

    def holding(self, item: str) -> list[Store]:
        open_libraries = (
            library
            for library in self.open_libraries
            if any(entry.id == item for entry in library.entries)
        )
        return [Store(listed.folder) for listed in open_libraries]

    def show(self, folder: Path | None) -> None:
        self._shown = folder
        self.window.library.set_open_libraries(self.open_libraries, self.shown)

    def browse(self) -> None:
        self._ask("Open a library", Store.open)

    def create(self) -> None:
        self._ask("Choose or make a folder for the new library", Store.create)

    def open(self, folder: Path, opener: Callable[[Path], Store] = Store.open) -> None:
        try:
            opener(folder)
        except CraftError as error:
            self.window.notices.fail(explain(error))
            return
        self._shown = folder.resolve()
        self._remember([*self._others, self._shown])

    def close(self, folder: Path) -> None:
        self._remember([other for other in self._others if other != folder])

    def reload(self, then: Callable[[], object] | None = None) -> None:
        """Read every open library afresh, since this or another process may have changed it."""
        if then:
            self._afterwards.append(then)
        folders = [self.usual, *self._others] if self.usual.exists() else self._others
        read = partial(_read, folders, self.models.starter)
        self.worker.submit("reload", lambda _: read(), self._take)

    @property
    def _others(self) -> list[Path]:
        return [Path(name) for name in cast(list[str], self._settings.value(_KEY, [], list))]

    def _ask(self, title: str, opener: Callable[[Path], Store]) -> None:
        if folder := QFileDialog.getExistingDirectory(self.window, title, str(Path.home())):
            self.open(Path(folder), opener)

    def _remember(self, folders: Sequence[Path]) -> None:
        others = (
            str(folder) for folder in dict.fromkeys(folders) if folder != self.usual.resolve()
        )
        self._settings.setValue(_KEY, list(others))
        self.reload()

    def _take(self, read: _Read) -> None:
        """Use the libraries that were just read.

        One that cannot be read stays on the list, empty: its disk may only be unplugged.
        """
        sound = {folder: result for folder, result in read.items() if isinstance(result, Library)}
        faults = {
            folder: result for folder, result in read.items() if isinstance(result, CraftError)
        }
        if news := [explain(faults[folder]) for folder in faults if folder not in self._faulty]:
            self.window.notices.fail(" ".join(news))
        self._faulty = set(faults)
        self.open_libraries = [
            self._listed(folder, sound.get(folder)) for folder in (self.usual, *self._others)
        ]
        self.models.use_libraries(list(sound.values()))
        self.item_copies.carry_what_is_shown()
        while self._afterwards:
            self._afterwards.pop(0)()

    def _warn_of(self, left_out: Sequence[str]) -> None:
        """Warn once of each item that cannot be drawn.

        It stays in the panel, to be deleted there.
        """
        if news := [warning for warning in left_out if warning not in self._left_out]:
            more = f" {len(news)} items are left out in all." if news[1:] else ""
            self.window.notices.warn(news[0] + more)
        self._left_out = left_out

    def _listed(self, folder: Path, library: Library | None) -> ListedLibrary:
        entries = [item.entry for item in stored_in(library)] if library else []
        return ListedLibrary(USUAL_NAME if folder == self.usual else folder.name, folder, entries)

    def _redraw(self) -> None:
        self.show(self._shown)
        # The scene is as it was, so only another renderer tells the stage that an item is not.
        self.window.stage.set_library(self.library, Renderer(self.library))


def _read(folders: Sequence[Path], starter: Library) -> _Read:
    read: _Read = {}
    for folder in folders:
        try:
            read[folder] = Store.open(folder).library(starter)
        except CraftError as error:
            read[folder] = error
    return read
