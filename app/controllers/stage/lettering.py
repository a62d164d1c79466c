"""Words on the stage, added and changed by hand."""

from functools import partial
from typing import TYPE_CHECKING

from app.controllers.film_work import FilmWorkController
from app.document.document import Document
from app.document.models import Models
from app.shell.menus import MenuAction, Submenu
from app.shell.window import MainWindow
from core.compose.edits.annotations import annotate, point_at
from core.errors import CraftError
from core.film.relettering import relettered, words_on
from core.render.forms.writing import annotation_of
from core.scene.placement import Variant
from core.scene.scene import Film, Step
from core.story.lettering import AnnotationKind

if TYPE_CHECKING:
    from core.compose.composer import Composer

# For each annotation: its row of the menu, its keys, its first words, and whether it points.
_OFFERS = {
    AnnotationKind.LABEL: ("&Label", "T", "Label", True),
    AnnotationKind.PRICE: ("&Price tag", "", "1.00", True),
    AnnotationKind.POINTER: ("&Arrow", "", "", True),
    AnnotationKind.WALL_SIGN: ("&Sign", "", "Sign", False),
    AnnotationKind.SCREEN_TEXT: ("&On-screen text", "", "Text", False),
}


class LetteringController(FilmWorkController):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self._shown: tuple[int, Step] | None = None  # the scene and step whose words are on offer
        window.words_inspector.written.connect(self._write)
        window.words_inspector.subject_chosen.connect(self._point_at)
        self.keep_shown(window.words_inspector, self._show)

    @property
    def menu(self) -> Submenu:
        is_begun = self.window.transport.isEnabled
        rows = [
            MenuAction(text, partial(self._add, kind), keys, is_begun)
            for kind, (text, keys, *_) in _OFFERS.items()
        ]
        return Submenu("Add &words", rows)

    @property
    def pointing_menu(self) -> Submenu:
        """The annotations that can be about the selected entity."""
        rows = [
            MenuAction(text, partial(self._add, kind))
            for kind, (text, *_, points) in _OFFERS.items()
            if points
        ]
        return Submenu("&Point it out with", lambda: rows if self.span else [])

    def begin_writing(self) -> None:
        """Offer the field for the selected entity's words, whatever that entity is."""
        if step := self.document.step:
            self._shown = self.document.index, step
            self.window.pages.turn_to(self.window.words_inspector)
            self._show()
            self.window.words_inspector.begin_typing()

    def _add(self, kind: AnnotationKind) -> None:
        *_, text, points = _OFFERS[kind]
        selected = self.document.step
        about = selected.entity if selected and self.span and points else None
        try:
            scene, step = annotate(self.document.scene, self.library, kind, text, about)
        except CraftError as error:
            self.refuse(error)
            return
        self.document.edit_and_select(
            "Add", self.document.draft.with_scene(scene).accepting(step), step
        )
        if text:
            self.begin_writing()

    def _write(self, text: str) -> None:
        if self._shown is None:
            return
        index, step = self._shown

        def write(film: Film, composer: "Composer") -> Film:
            is_there = index < len(film.scenes) and step in film.scenes[index].cues
            return relettered(film, index, step, text, composer) if is_there else film

        self.rework("Words", write)
        if self.window.words_inspector.field.hasFocus():
            self.window.stage.setFocus()

    def _point_at(self, about: str | None) -> None:
        self.change_step("Point", lambda scene, step: point_at(scene, self.library, step, about))

    def _show(self) -> None:
        inspector, scene = self.window.words_inspector, self.document.scene
        step, span = self.document.step, self.span
        if not (step and span):
            inspector.hide()
            self._shown = None
            return
        segment = self.library.segment(span.pick.segment)
        kind = annotation_of(segment.record)
        has_space = "sign" in segment.outline(0.0, Variant()).anchors
        is_wanted = self._shown == (self.document.index, step) or words_on(scene, step)
        inspector.setVisible(bool(kind or has_space or is_wanted))
        self._shown = None if inspector.isHidden() else (self.document.index, step)
        inspector.set_step(scene, step, kind)
