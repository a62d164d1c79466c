"""Leads from a warning to the place where it is put right."""

from collections.abc import Callable

from app.controllers.base import Controller
from app.controllers.story.events import EventController
from app.document.document import Document
from app.document.models import Models
from app.footage.model_downloads import ModelDownloads
from app.shell.window import MainWindow
from core.film.events.edits import EventPart
from core.film.remedies import Remedy, RemedyKind, remedy_for
from core.scene.scene import Step
from widgets.common.naming import BACKGROUND


class RemedyController(Controller):
    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        events: EventController,
        downloads: ModelDownloads,
    ) -> None:
        super().__init__(window, document, models)
        self._ways: dict[RemedyKind, Callable[[Remedy], object]] = {
            RemedyKind.PICTURE: lambda remedy: self._offer_pictures(Step(remedy.entity or "")),
            RemedyKind.BACKGROUND: lambda _: self._offer_pictures(BACKGROUND),
            RemedyKind.ACTION: lambda remedy: self._ask_about_event(remedy, EventPart.VERB),
            RemedyKind.SPEAKER: lambda remedy: self._ask_about_event(remedy, EventPart.ACTOR),
            RemedyKind.WHO: self._ask_who,
            RemedyKind.EVENT: self._add_event,
            RemedyKind.MODEL: lambda _: downloads.show_all(),
            RemedyKind.WORDS: self._select_words,
        }
        self._events = events
        self._warnings = warnings = window.storyboard.warning_list
        warnings.remedy_of = lambda index, message: self._remedy(index, message).kind
        warnings.remedy_chosen.connect(self._lead_to)
        window.caption.warnings_clicked.connect(lambda: warnings.show_for(document.index))
        window.story.editor.warnings_clicked.connect(warnings.show_for)

    def _remedy(self, index: int, message: str) -> Remedy:
        return remedy_for(self.document.film.scenes[index], message)

    def _lead_to(self, index: int, message: str) -> None:
        self._warnings.hide()
        self.window.activateWindow()
        self.window.transport.pause()
        self.document.select_scene(index)
        remedy = self._remedy(index, message)
        self._ways[remedy.kind](remedy)

    def _offer_pictures(self, step: Step) -> None:
        self.window.set_writing(False)
        self.document.select(step)
        self.window.pages.turn_to(self.window.hint)
        self.window.candidates.focus_search()

    def _ask_about_event(self, remedy: Remedy, part: EventPart) -> None:
        self.window.set_writing(True)
        events, wanted = self.window.events.list, (self.document.index, remedy.event)
        number = [(row.scene, row.listed) for row in events.rows].index(wanted)
        events.setFocus()
        events.setCurrentRow(number)
        events.ask_about(number, part)

    def _add_event(self, _: Remedy) -> None:
        self.window.set_writing(True)
        self._events.add()

    def _select_words(self, remedy: Remedy) -> None:
        self.window.set_writing(True)
        self.window.story.editor.setFocus()
        self.window.story.editor.select(self.document.index, remedy.words)

    def _ask_who(self, remedy: Remedy) -> None:
        self._select_words(remedy)
        editor, index = self.window.story.editor, self.document.index
        doubted = (mark for mark in editor.paragraphs[index].marks if mark.is_doubted)
        if mark := min(doubted, key=lambda mark: mark.words, default=None):
            below = editor.viewport().mapToGlobal(editor.badge_rect(index, mark).bottomLeft())
            self._events.ask_about_mark(index, mark, below)
