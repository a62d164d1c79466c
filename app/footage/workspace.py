"""Everything about the user's own pictures, videos and libraries, as one part of the workspace."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QWidget

from app.controllers.base import Controller
from app.document.document import Document
from app.document.jobs import Worker
from app.document.models import Models
from app.footage.describing import DescriberController
from app.footage.file_chooser import choose_footage, footage_at, remember_folders
from app.footage.items import ItemController
from app.footage.libraries import LibraryController
from app.footage.model_downloads import ModelDownloads
from app.footage.new_items import NewItemController
from app.footage.task_queue import TaskQueue
from app.footage.weights import WeightsController
from app.shell.window import MainWindow
from core.library.disk.database import FILE_NAME
from widgets.common.notices import Message
from widgets.footage.file_drops import FileDrops
from widgets.footage.questions import agrees

if TYPE_CHECKING:
    from app.footage.filmed_subjects import FilmedSubjectController
    from app.footage.importing import ImportController
    from app.footage.large_models import ImportOutcome
    from app.footage.mending import MendingController
    from app.footage.place_marking import PlaceController

_FOR_DRAWINGS = ("core.ingest.importer", "core.rig.finding", "core.rig.marionette")


@cache
def _import_for_drawings() -> None:
    for module in _FOR_DRAWINGS:
        import_module(module)
    gc.freeze()  # or each full collection would search them all, and stall the GUI thread


class FootageWorkspace(Controller):
    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        settings: QSettings,
        home: Path,
        task_queue: TaskQueue,
        downloads: ModelDownloads,
    ) -> None:
        super().__init__(window, document, models)
        parts = (window, document, models)
        self._settings = settings
        self.openers: dict[str, Callable[[Path], object]] = {}  # for drops that are not footage
        self._importing: ImportController | None = None
        self.task_queue, self.downloads = task_queue, downloads
        self.libraries = LibraryController(*parts, settings, home / "library")
        self.items = ItemController(*parts, self.libraries)
        self.new_items = NewItemController(*parts)
        self.weights = WeightsController(*parts, settings)
        self.describing = DescriberController(*parts, settings, self.task_queue, self.downloads)
        self.task_queue.show_in(window.library.task_bar)
        self.items.edited.connect(self.new_items.recast)
        self.items.first_named.connect(
            lambda entry: window.notices.post(self.new_items.welcome([entry]))
        )
        self.new_items.picture_wanted.connect(self._ask_for)
        window.library.bring.clicked.connect(self.browse)
        window.library.mend_requested.connect(lambda entry: self.mending.mend(entry))
        window.library.mark_requested.connect(lambda entry: self.places.mark(entry))
        window.library.subject_requested.connect(lambda entry: self.subjects.show(entry.id))
        models.loaded.connect(self._preload, Qt.ConnectionType.SingleShotConnection)
        self._take_drops(window)

    @cached_property
    def subjects(self) -> "FilmedSubjectController":
        from app.footage.filmed_subjects import FilmedSubjectController

        return FilmedSubjectController(self.window, self.libraries)

    @cached_property
    def mending(self) -> "MendingController":
        from app.footage.mending import MendingController  # it brings the decoders

        return MendingController(self.window, self.libraries, self._settings)

    @cached_property
    def places(self) -> "PlaceController":
        from app.footage.place_marking import PlaceController  # it brings the cutters

        parts = (self.window, self.document, self.models)
        return PlaceController(*parts, self.libraries, self.downloads)

    @property
    def importing(self) -> "ImportController":
        """The import controller, made on first use since it brings the decoders and a window."""
        if self._importing is None:
            from app.footage.importing import ImportController

            helpers = (self.models, self.libraries, self.task_queue, self.downloads)
            self._importing = ImportController(self.window, *helpers)
            self._take_drops(self._importing.window)
            self._importing.added.connect(self._announce)
            self._importing.failed.connect(lambda reason: self._tell(Message(reason, "error")))
        return self._importing

    @property
    def busy(self) -> bool:
        return any(worker.busy for worker in self._workers)

    def browse(self) -> None:
        self.take(choose_footage(self.window, self._settings, "Import", many=True))

    def take(self, paths: Sequence[Path], name: str = "", setting: str = "") -> None:
        """Show files in the footage window. A name or a setting says what they were asked for."""
        if paths:
            remember_folders(self._settings, paths)
            self.importing.show(paths, name, setting)

    def may_stop(self) -> bool:
        task = self.task_queue.under_way
        question = f"Craft is still at work: {task}. Quit all the same?"
        return not task or agrees(self.window, "Quit", question, "What is already added stays.")

    def stop(self) -> None:
        if self._importing:
            self._importing.window.hide()
        for worker in self._workers:
            worker.stop()

    @property
    def _workers(self) -> list[Worker]:
        workers = [self.task_queue.worker, self.libraries.worker, self.libraries.item_copies.worker]
        if importing := self._importing:
            workers += [importing.file_list.worker, importing.marking.worker]
        return workers

    def _preload(self) -> None:
        """Import what a drawing needs, off the GUI thread, so that no drop stalls the window."""
        self.libraries.worker.submit("preload", lambda _: _import_for_drawings(), lambda _: None)

    def _ask_for(self, name: str, setting: str) -> None:
        title = f"Your own picture of “{name or setting}”"
        self.take(choose_footage(self.window, self._settings, title, many=False), name, setting)

    def _take_drops(self, window: QWidget) -> None:
        # Queued, so that the program that the files came from is not held up by a dialog here.
        FileDrops(window).dropped.connect(self._sort, Qt.ConnectionType.QueuedConnection)

    def _sort(self, dropped: Sequence[Path]) -> None:
        """Open or import each dropped path.

        A folder is opened if it is a library, and else stands for the footage in it.
        """
        footage = []
        for path in dropped:
            if opener := self.openers.get(path.suffix.lower()):
                opener(path)
            elif (path / FILE_NAME).is_file():
                self.libraries.open(path)
            else:
                footage += footage_at(path)
        self.take(footage)

    def _announce(self, outcome: "ImportOutcome") -> None:
        known = {
            entry.id: entry for listed in self.libraries.open_libraries for entry in listed.entries
        }
        entries = [known[item] for item in outcome.items if item in known]
        message = self.new_items.welcome(entries, outcome.warnings, is_new=outcome.is_new)
        if matched := [entry.id for entry in entries if entry.matched_by == "colours"]:
            message = replace(
                message,
                text=f"{message.text} Craft thinks that several clips show the same figure.",
                other_button="Check who is who",
                other_respond=lambda: self.subjects.show(matched[0]),
                stays=True,
            )
        self._tell(message)

    def _tell(self, message: Message) -> None:
        """Post a message in whichever window the user is at."""
        window = self.importing.window
        (window if window.isVisible() else self.window).notices.post(message)
