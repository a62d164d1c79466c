"""Runs the export that the dialog asks for, on a thread of its own."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices

from app.controllers.base import Controller
from app.controllers.saving.files import suggested_name, usual_folder
from app.controllers.speech.voicing import VoiceController
from app.controllers.story.pending_work import PendingWorkController
from app.document.document import Document
from app.document.jobs import Worker
from app.document.models import Models
from app.shell.window import MainWindow
from core.progress import Progress
from core.render.export.film import excerpt, export, export_still, export_warnings
from core.render.export.formats import STILL_SUFFIXES
from core.scene.timeline import Position
from widgets.common.notices import Message
from widgets.dialogs.export_request import ExportRequest

_CHANNEL = "export"


class ExportController(Controller):
    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        settings: QSettings,
        pending_work: PendingWorkController,
        voicing: VoiceController,
    ) -> None:
        super().__init__(window, document, models)
        self._settings, self._pending_work, self._voicing = settings, pending_work, voicing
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
        self._pending_work.hurry()
        self.window.transport.pause()
        folder = Path(str(self._settings.value("export_folder", "")))
        if not (folder.is_absolute() and folder.is_dir()):
            folder = usual_folder(QStandardPaths.StandardLocation.MoviesLocation)
        name = suggested_name(self.document)
        self.window.export_dialog.offer(self.document.film, folder, name, self.document.index)

    def stop(self) -> None:
        self._worker.stop()

    def _request(self, request: ExportRequest) -> None:
        self.models.look_for_lost_items()
        self._waiting = request
        if not (self.document.whole.settled or self.models.ready or self.models.worker.busy):
            self.models.load()  # it has failed before
        self._start_when_settled()

    def _start_when_settled(self) -> None:
        """Start the waiting export once the models and the voices have finished.

        The video shows the caption as typed, even if the preview has not yet caught up.
        """
        if refusal := self._pending_work.refusal:
            self._give_up(refusal)
        if self._waiting is None or not self.document.whole.settled or self._voicing.busy:
            return
        request, self._waiting = self._waiting, None
        film = replace(self.document.film, size=request.size, fps=request.fps)
        renderer, path, transparent = self.models.renderer, request.path, request.transparent
        playhead = Position(self.document.index, self.window.transport.moment)

        def write(progress: Progress) -> list[str]:
            if path.suffix.lower() in STILL_SUFFIXES:
                export_still(film, renderer, path, playhead, transparent=transparent)
                return []
            from core.language.reader import release_story_model

            release_story_model()  # the export needs the room
            part = excerpt(film, request.scenes)
            export(
                part,
                renderer,
                path,
                transparent=transparent,
                progress=progress,
                handout=request.handout,
            )
            return export_warnings(part, path)

        dialog = self.window.export_dialog
        self._worker.submit(
            _CHANNEL,
            write,
            partial(self._finish, path),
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

    def _finish(self, path: Path, warnings: list[str]) -> None:
        self._settings.setValue("export_folder", str(path.parent))
        self.window.export_dialog.accept()
        self._announce(path, *warnings)

    def _announce(self, path: Path, *warnings: str) -> None:
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path.parent))
        text = " ".join((f"Exported {path.name}.", *warnings))
        self.window.notices.post(
            Message(text, "warning" if warnings else "news", "Show folder", show)
        )
