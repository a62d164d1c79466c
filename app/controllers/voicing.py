"""Has the offline voices say the lines that need one, once the user has stopped editing."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer

from app.controllers.base import Controller
from app.document import Document
from app.jobs import Worker
from app.models import Models
from app.window import MainWindow
from core.film.cast import with_cast
from core.film.dialogue import needs_voicing, set_speech, voiced
from core.scene.scene import Film
from widgets.notices import Message

_PAUSE_MILLISECONDS = 700
_CHANNEL = "voices"


class Voicing(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self.worker = Worker("voices", self)
        self._film: Film | None = None
        self._message: Message | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._start)
        document.changed.connect(self._follow)

    @property
    def busy(self) -> bool:
        return self._pause.isActive() or self.worker.busy

    def stop(self) -> None:
        self._pause.stop()
        self.worker.stop()

    def _follow(self) -> None:
        if self.document.film is not self._film:
            self._film = self.document.film
            self._pause.stop()
            self.worker.cancel(_CHANNEL)
            self.window.notices.withdraw(self._message)
            if needs_voicing(self._film):
                self._pause.start()

    def _start(self) -> None:
        work = partial(voiced, with_cast(self.document.film, self.library), self.library)
        self.worker.submit(_CHANNEL, work, self._take, failed=self._fail, progressed=self._tell)

    def _tell(self, task: str, done: int, total: int) -> None:
        if self.window.notices.message in (None, self._message):
            self._message = Message(f"{task}…", "busy", share_done=done / total if total else None)
            self.window.notices.post(self._message)

    def _take(self, film: Film) -> None:
        self._film = film  # a line that no voice can pronounce is not tried again
        self.window.notices.withdraw(self._message)
        self.document.amend(self.document.whole.with_film(film))

    def _fail(self, reason: str) -> None:
        film = self.document.film
        self._take(set_speech(film, replace(film.speech, voices=False)))
        self.window.notices.fail(reason)
