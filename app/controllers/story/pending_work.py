"""Has the models do what the drafts still call for: tasks first, and then text."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer

from app.controllers.base import Controller
from app.document.document import Document
from app.document.draft import Draft
from app.document.models import Models
from app.document.reproposal import with_tasks_done
from app.document.retyping import recaptioned
from app.shell.window import MainWindow
from core.errors import CraftError
from core.film.looks import with_looks_of
from core.film.overflow import with_room_for_lines
from core.story.story import Notice
from widgets.common.notices import Message

_PAUSE_MILLISECONDS = 400  # longer than the gap between keystrokes, shorter than a thought
_CHANNEL = "settle"


class PendingWorkController(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self._working_on: tuple[int, Draft] | None = None
        self._refusals: dict[str, Message] = {}  # by the text that cannot be composed
        self._about_text: Message | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._continue)
        document.changed.connect(self._continue)
        models.loaded.connect(self._continue)

    @property
    def refusal(self) -> str | None:
        """Why some scene's text as it stands cannot be composed, if one cannot."""
        return next((message.text for message in self._refusals.values()), None)

    @property
    def pausing(self) -> bool:
        return self._pause.isActive()

    def wait_for_pause(self) -> None:
        self._pause.start()

    def hurry(self) -> None:
        self._pause.stop()
        self._continue()

    def _continue(self) -> None:
        self._forget_mended_refusals()
        due = self._next_due()
        if not self.models.ready or _is_same(due, self._working_on):
            return
        self.models.worker.cancel(_CHANNEL)
        self._working_on = due
        if due is None:
            return
        index, draft = due
        if draft.tasks:
            work = self.in_context(lambda composer, _: with_tasks_done(composer, draft), index)
            done = partial(self._amend, index)
            self.models.ask(_CHANNEL, work, done, partial(self._give_up_tasks, *due))
        else:
            read = self.in_context(partial(recaptioned, draft=draft), index)
            take = partial(self._take, index)
            self.models.ask(_CHANNEL, read, take, partial(self._refuse_text, *due))

    def _next_due(self) -> tuple[int, Draft] | None:
        """The selected scene comes first, but for the unsettled ones that lead straight up to it.

        The user may have left others before they settled.
        """
        drafts, first = self.document.whole.drafts, self.document.index
        while first and not drafts[first - 1].settled:
            first -= 1
        for index in (*range(first, self.document.index + 1), *range(len(drafts))):
            draft = drafts[index]
            if draft.tasks or not (draft.settled or self.pausing or draft.text in self._refusals):
                return index, draft
        return None

    def _amend(self, index: int, draft: Draft) -> None:
        whole = self.document.whole.with_draft(index, draft)
        whole = whole.with_film(with_looks_of(whole.film, index, self.library))
        if draft.settled:
            with suppress(CraftError):  # a film that has no room for another scene is hurried
                whole = whole.with_film(with_room_for_lines(whole.film))
        self.document.amend(whole)

    def _take(self, index: int, result: tuple[Draft, tuple[Notice, ...]]) -> None:
        draft, released = result
        new_background = draft.scene.backdrop != self.document.film.scenes[index].backdrop
        self._tell(Message(" ".join(n.message for n in released), "warning") if released else None)
        self._amend(index, draft)
        if new_background and index == self.document.index:  # the steps begin again from there
            self.document.select(draft.next_open())

    def _give_up_tasks(self, index: int, draft: Draft, reason: str) -> None:
        self.window.notices.fail(reason)
        self._amend(index, replace(draft, tasks=()))

    def _refuse_text(self, index: int, draft: Draft, reason: str) -> None:
        where = f"Scene {index + 1}: " if len(self.document.film.scenes) > 1 else ""
        self._refusals[draft.text] = Message(where + reason, "error")
        self._tell(self._refusals[draft.text])
        self.document.changed.emit()

    def _forget_mended_refusals(self) -> None:
        for text in list(self._refusals):
            if all(draft.text != text for draft in self.document.whole.drafts):
                self.window.notices.withdraw(self._refusals.pop(text))

    def _tell(self, message: Message | None) -> None:
        """What was said of earlier text is no longer true."""
        self.window.notices.withdraw(self._about_text)
        self._about_text = message
        if message:
            self.window.notices.post(message)


def _is_same(one: tuple[int, Draft] | None, other: tuple[int, Draft] | None) -> bool:
    """Equal drafts may differ in what came before the typing."""
    return one is not None and other is not None and one[0] == other[0] and one[1] is other[1]
