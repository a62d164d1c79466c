"""Has the models do what a draft still calls for: its tasks first, and then its text."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer

from app.controllers.base import Controller
from app.document import Document
from app.draft import Draft
from app.models import Models
from app.reproposal import with_tasks_done
from app.retyping import recaptioned
from app.window import MainWindow
from core.scene.reading import Notice
from widgets.notices import Message

_PAUSE_MILLISECONDS = 400  # longer than the gap between keystrokes, shorter than a thought
_CHANNEL = "settle"


class Settling(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self._working_on: Draft | None = None
        self._refused_text: str | None = None
        self._about_text: Message | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._continue)
        document.changed.connect(self._continue)
        models.loaded.connect(self._continue)

    @property
    def refusal(self) -> str | None:
        """Why the text as it stands cannot be composed, if it cannot."""
        refused = self.document.draft.text == self._refused_text
        return self._about_text.text if self._about_text and refused else None

    @property
    def pausing(self) -> bool:
        return self._pause.isActive()

    def wait_for_pause(self) -> None:
        self._pause.start()

    def hurry(self) -> None:
        self._pause.stop()
        self._continue()

    def _continue(self) -> None:
        draft = self.document.draft
        if draft is self._working_on or not self.models.ready:
            return
        self.models.worker.cancel(_CHANNEL)
        self._working_on = None
        if draft.tasks:
            self._working_on = draft
            work = partial(with_tasks_done, draft=draft)
            self.models.ask(_CHANNEL, work, self.document.amend, self._give_up_tasks)
        elif not draft.settled and not self.refusal and not self.pausing:
            self._working_on = draft
            read = partial(recaptioned, draft=draft)
            self.models.ask(_CHANNEL, read, lambda result: self._take(*result), self._refuse_text)
        elif self._refused_text is not None and not self.refusal:
            self._refused_text = None
            self.window.notices.withdraw(self._about_text)

    def _take(self, draft: Draft, released: tuple[Notice, ...]) -> None:
        new_background = draft.scene.backdrop != self.document.scene.backdrop
        self._tell(Message(" ".join(n.message for n in released), "warning") if released else None)
        self.document.amend(draft)
        if new_background:  # the steps begin again from there
            self.document.select(draft.next_open())

    def _give_up_tasks(self, reason: str) -> None:
        self.window.notices.fail(reason)
        self.document.amend(replace(self.document.draft, tasks=()))

    def _refuse_text(self, reason: str) -> None:
        self._tell(Message(reason, "error"))
        self._refused_text, self._working_on = self.document.draft.text, None
        self.document.changed.emit()

    def _tell(self, message: Message | None) -> None:
        """What was said of earlier text is no longer true."""
        self.window.notices.withdraw(self._about_text)
        self._about_text, self._refused_text = message, None
        if message:
            self.window.notices.post(message)
