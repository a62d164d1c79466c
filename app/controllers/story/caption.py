"""The caption box: typing, its colours, and the words that select steps."""

from functools import partial

from app.controllers.base import Controller
from app.controllers.story.pending_work import PendingWorkController
from app.document.document import Document
from app.document.models import Models
from app.document.retyping import typed_reading
from app.shell.window import MainWindow
from core.film.attribution import attributions, characters
from core.language.directions import heading_of
from core.scene.reading import Reading
from core.scene.scene import Step
from widgets.common.naming import BACKGROUND


class Caption(Controller):
    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        settling: PendingWorkController,
    ) -> None:
        super().__init__(window, document, models)
        self._settling = settling
        window.caption.is_heading = lambda text: heading_of(text) is not None
        window.caption.edited.connect(self._type)
        window.caption.entered.connect(self._finish)
        window.caption.step_clicked.connect(self._select)
        window.welcome.example_chosen.connect(self._use_example)
        document.changed.connect(self.show)

    def show(self) -> None:
        box, scene, step = self.window.caption, self.document.scene, self.document.step
        box.set_text(self.document.draft.text)
        box.set_reading(scene.reading, scene.notices)
        cast = {entity.id: entity.name for entity in characters(self.document.film).values()}
        box.doubts.show(scene.reading.caption, attributions(scene.plan.story), cast)
        if step and step != BACKGROUND:
            step = Step(scene.reading.entity(step.entity).id)
        box.set_selection(step)

    def _type(self, text: str) -> None:
        self._settling.wait_for_pause()
        self.document.retype(text)
        read = self.in_context(partial(typed_reading, draft=self.document.draft))
        # Text that cannot be read is reported once, after the pause.
        self.models.ask("colour", read, self._colour, failed=lambda _: None)

    def _colour(self, reading: Reading) -> None:
        if not self.document.draft.settled:
            self.window.caption.set_reading(reading, ())

    def _finish(self) -> None:
        if not self.document.draft.text.strip():
            self.window.notices.warn("The caption is empty. Say who is there and what they do.")
            return
        self._settling.hurry()
        self.window.steps.list.setFocus()

    def _select(self, step: Step) -> None:
        if step in self.document.draft.steps:
            self.document.select(step)

    def _use_example(self, caption: str) -> None:
        self._type(caption)
        self._finish()
