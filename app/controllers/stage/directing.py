"""The transition of the selected scene, and the film's title card."""

from dataclasses import replace

from app.controllers.base import Controller
from app.document.document import Document
from app.document.models import Models
from app.shell.window import MainWindow
from core.film import scenes
from core.scene.scene import Film, TitleCard
from core.scene.validation import check_label
from core.story.shots import Transition


class DirectingController(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        window.shot.transition.chosen.connect(self._set_transition)
        window.title.edited.connect(self._set_title)
        self.keep_shown(window.title, lambda: window.title.set_title(document.film.title))

    def edit_title(self) -> None:
        self.window.pages.turn_to(self.window.title)
        self.window.title.text.setFocus()

    def _set_transition(self, transition: Transition) -> None:
        index = self.document.index
        self.change_film("Transition", lambda film: scenes.set_transition(film, index, transition))

    def _set_title(self, title: TitleCard | None) -> None:
        def titled(film: Film) -> Film:
            if title:
                check_label(title.text)
                check_label(title.byline)
            return replace(film, title=title)

        self.change_film("Title", titled, burst="title")
