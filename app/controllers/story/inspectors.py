"""The user's corrections: of the reading, of one thing about a pick, and of pins."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from app.controllers.base import Controller
from app.document.document import Document
from app.document.models import Models
from app.shell.window import MainWindow
from core.compose import edits
from core.compose.edits.picks import Trait
from core.compose.edits.spans import span_of
from core.errors import CraftError
from core.film import corrections
from core.film.attribution import attributed, characters
from core.film.context import Context
from core.scene.placement import Pin
from core.scene.scene import Scene, Step
from core.story.event import Words
from core.story.story import Story
from widgets.common.naming import BACKGROUND
from widgets.inspectors.pick import FIELDS

if TYPE_CHECKING:
    from core.compose.composer import Composer

_HINTS = {
    "empty": "Once there is a scene, this panel shows how each word was read, "
    "and why the models placed things as they did.",
    "background": "The background comes first. Accept it, or choose another candidate.",
    "none": "Click a word, a step or a figure to change it, or to see why it is where it is.",
    "left out": "Nothing is shown for this step. Choose a candidate, or search for one.",
}


class Inspectors(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        reading = window.reading_inspector
        reading.verb_chosen.connect(partial(self._correct_event, "Action", corrections.set_verb))
        reading.count_chosen.connect(self._set_count)
        reading.partner_chosen.connect(self._set_partner)
        window.caption.mark_requested.connect(self._mark)
        window.caption.unmark_requested.connect(self._unmark)
        window.caption.doubts.answered.connect(self._attribute)
        window.pick_inspector.changed.connect(self._change_pick)
        window.pick_inspector.pin_toggled.connect(self._set_pin)
        window.keep_background.clicked.connect(self._pin_background)
        for chosen in (window.steps.list.step_chosen, window.caption.step_clicked):
            chosen.connect(lambda: window.pages.turn_to(window.hint))
        window.stage.selected.connect(self._turn_to_selected)
        self.keep_shown(window.hint, self._show)

    def mark(self) -> None:
        self._mark(*self.window.caption.chosen_words())

    def unmark(self) -> None:
        if step := self.document.step:
            self._unmark(step)

    def unpin_all(self) -> None:
        if self.document.step == BACKGROUND:
            self._pin_background(False)
        else:
            self.change_step("Unpin", edits.unpin)

    @property
    def _context(self) -> Context:
        return Context(self.document.film, self.document.index, self.library)

    def _turn_to_selected(self, entity: str | None) -> None:
        if entity:
            self.window.pages.turn_to(self.window.hint)

    def _show(self) -> None:
        window, scene, step, span = self.window, self.document.scene, self.document.step, self.span
        is_entity = step not in (None, BACKGROUND)
        if step is None:
            situation = "none" if self.document.draft.steps else "empty"
        else:
            situation = "left out" if is_entity else "background"
        window.hint.setText(_HINTS[situation])
        window.hint.setVisible(span is None)
        window.reading_inspector.setVisible(is_entity)
        window.pick_inspector.setVisible(span is not None)
        window.layout_inspector.setVisible(span is not None)
        window.keep_background.setVisible(step == BACKGROUND)
        window.keep_background.setChecked(bool(scene.backdrop and scene.backdrop.pinned))
        if step and is_entity:
            subject = self.library.record(span.pick).subject if span else None
            window.reading_inspector.set_step(scene, step, subject)
        if span:
            window.pick_inspector.set_span(span)

    def _mark(self, start: int, end: int) -> None:
        self.correct("Mark", lambda scene: corrections.mark(scene, start, end, self._context.known))

    def _unmark(self, step: Step) -> None:
        self.correct("Unmark", lambda scene: corrections.unmark(scene, step.entity))

    def _attribute(self, words: Words, entity: str) -> None:
        if meant := characters(self.document.film).get(entity):
            self.correct("Who is meant", lambda scene: attributed(scene.plan.story, words, meant))

    def _set_partner(self, relation: str, partner: str | None) -> None:
        self._correct_event("Partner", corrections.set_partner, relation, partner)

    def _set_count(self, count: int) -> None:
        if step := self.document.step:
            self.correct("Count", partial(corrections.set_count, entity=step.entity, count=count))

    def _correct_event(self, name: str, correction: Callable[..., Story], *values: object) -> None:
        if step := self.document.step:
            self.correct(name, lambda scene: correction(scene, step, *values))

    def correct(self, name: str, correction: Callable[[Scene], Story]) -> None:
        """The plan changes at once. The steps that it outdates follow when the models can."""
        draft = self.document.draft
        try:
            if draft.text != draft.scene.reading.caption:
                raise CraftError("The caption has not been read yet.")
            revision = self._context.revision(draft.scene, correction(draft.scene))
        except CraftError as error:
            self.refuse(error)
            return

        def compose(composer: "Composer", scene: Scene) -> Scene:
            return replace(revision, scene=scene).composed(composer)

        if revision.scene != draft.scene:
            revised = draft.with_scene(revision.scene).reopening(*revision.stale)
            self.document.edit(name, revised.then(compose))
        if revision.notices:
            self.window.notices.warn(" ".join(notice.message for notice in revision.notices))

    def _change_pick(self, field: str, value: Any) -> None:
        library = self.library

        def change(scene: Scene, step: Step) -> Scene:
            match field:
                case "subject":
                    return edits.set_character(scene, library, step, value)
                case "look":
                    subject = library.record(span_of(scene, step).pick).subject
                    return edits.set_character(scene, library, step, subject, value)
                case "action":
                    return edits.set_action(scene, library, step, value)
                case "act":
                    return edits.set_act(scene, library, step, value)
                case "facing":
                    return edits.set_facing(scene, library, step, value)
            return edits.set_variant(scene, library, step, cast(Trait, field), value)

        self.change_step(FIELDS[field][0], change)

    def _set_pin(self, pin: Pin, pinned: bool) -> None:
        name, edit = ("Pin", edits.pin) if pinned else ("Unpin", edits.unpin)
        self.change_step(name, lambda scene, step: edit(scene, step, pin))

    def _pin_background(self, pinned: bool) -> None:
        if pinned and (backdrop := self.document.scene.backdrop):
            self.change("Pin", lambda scene: edits.choose_background(scene, backdrop.background))
        else:
            self.change("Unpin", edits.unpin_background)
