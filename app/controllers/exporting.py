"""Runs the export that the dialog asks for, on a thread of its own."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices

from app.controllers.base import Controller
from app.controllers.files import suggested_name, usual_folder
from app.controllers.settling import Settling
from app.document import Document
from app.jobs import Worker
from app.models import Models
from app.window import MainWindow
from core.progress import Progress
from core.render.export import export, export_still
from core.render.formats import STILL_SUFFIXES
from core.scene.timeline import Position
from widgets.export_dialog import ExportRequest
from widgets.notices import Message

_CHANNEL = "export"


class Exporting(Controller):
    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        settings: QSettings,
        settling: Settling,
    ) -> None:
        super().__init__(window, document, models)
        self._settings, self._settling = settings, settling
        self._waiting: ExportRequest | None = None
        self._worker = Worker("export", self)
        window.export_dialog.requested.connect(self._request)
        window.export_dialog.rejected.connect(self._cancel)
        window.layout_inspector.saved.connect(self._announce)
        document.changed.connect(self._start_when_settled)
        models.load_failed.connect(self._give_up)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def ask(self) -> None:
        self._settling.hurry()
        self.window.transport.pause()
        folder = Path(str(self._settings.value("export_folder", "")))
        if not (folder.is_absolute() and folder.is_dir()):
            folder = usual_folder(QStandardPaths.StandardLocation.MoviesLocation)
        name = suggested_name(self.document)
        self.window.export_dialog.offer(self.document.film, folder, name)

    def stop(self) -> None:
        self._worker.stop()

    def _request(self, request: ExportRequest) -> None:
        self._waiting = request
        if not (self.document.whole.settled or self.models.ready or self.models.worker.busy):
            self.models.load()  # it has failed before
        self._start_when_settled()

    def _start_when_settled(self) -> None:
        """The video shows the caption as typed, even if the preview has not yet caught up."""
        if refusal := self._settling.refusal:
            self._give_up(refusal)
        if self._waiting is None or not self.document.whole.settled:
            return
        request, self._waiting = self._waiting, None
        film = replace(self.document.film, size=request.size, fps=request.fps)
        renderer, moment = self.models.renderer, self.window.transport.moment
        path, transparent = request.path, request.transparent

        def write(progress: Progress) -> Path:
            if path.suffix.lower() in STILL_SUFFIXES:
                export_still(film, renderer, path, Position(0, moment), transparent=transparent)
            else:
                export(film, renderer, path, transparent=transparent, progress=progress)
            return path

        dialog = self.window.export_dialog
        self._worker.submit(
            _CHANNEL,
            write,
            self._finish,
            failed=dialog.show_failure,
            progressed=dialog.show_progress,
        )

    def _give_up(self, reason: str) -> None:
        if self._waiting:
            self._waiting = None
            self.window.export_dialog.show_failure(reason)

    def _cancel(self) -> None:
        self._waiting = None
        self._worker.cancel(_CHANNEL)

    def _finish(self, path: Path) -> None:
        self._settings.setValue("export_folder", str(path.parent))
        self.window.export_dialog.accept()
        self._announce(path)

    def _announce(self, path: Path) -> None:
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path.parent))
        self.window.notices.post(Message(f"Exported {path.name}.", "news", "Show folder", show))
