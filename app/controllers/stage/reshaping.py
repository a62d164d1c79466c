"""Changes the shape of the frame, in every scene."""

from dataclasses import replace
from functools import partial

from app.controllers.base import Controller
from app.document.document import Document
from app.document.jobs import Worker
from app.document.models import Models
from app.shell.window import MainWindow
from core.compose import edits
from core.library.library import Library
from core.progress import Progress, silent
from core.scene.scene import Film
from widgets.dialogs.export_request import frame_size
from widgets.dialogs.progress import ProgressDialog

_CHANNEL, _TASK = "reshape", "Keeping everyone in view"
_SCENES_AT_ONCE = 2  # more would stall the GUI thread


class ReshapingController(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self.worker = Worker("reshape", self)
        self._dialog = ProgressDialog(window, "Changing the frame")
        self._dialog.rejected.connect(self._cancel)
        self.worker.failed.connect(window.notices.fail)
        self.worker.failed.connect(self._dialog.reject)
        window.transport.aspect_chosen.connect(self._reshape)

    def _reshape(self, aspect: float) -> None:
        film = self.document.film
        work, done = (
            partial(_reshaped, film, self.library, aspect),
            partial(self._take, film, aspect),
        )
        if len(film.scenes) <= _SCENES_AT_ONCE:
            done(work(silent))
        else:
            self._dialog.begin(_TASK)
            self.worker.submit(_CHANNEL, work, done, progressed=self._dialog.show_progress)

    def _take(self, before: Film, aspect: float, film: Film) -> None:
        if self.document.film is before:
            self._dialog.accept()
            self.change_film("Frame shape", lambda _: film)
        else:  # the models or the voices had still been at work on it
            self._reshape(aspect)

    def _cancel(self) -> None:
        self.worker.cancel(_CHANNEL)
        self.window.transport.set_aspect(self.document.scene.camera.aspect)


def _reshaped(film: Film, library: Library, aspect: float, progress: Progress) -> Film:
    scenes = []
    for done, scene in enumerate(film.scenes):
        progress(_TASK, done, len(film.scenes))
        scenes.append(edits.reshape(scene, library, aspect))
    return replace(film, scenes=tuple(scenes), size=frame_size(aspect, min(film.size)))
