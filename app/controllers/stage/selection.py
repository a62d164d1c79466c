"""Selecting several figures, and copying and pasting them."""

from collections.abc import Iterable

from PySide6.QtGui import QKeySequence

from app.controllers.base import Controller
from app.document.document import Document
from app.document.models import Models
from app.shell.menus import MenuAction, MenuEntry
from app.shell.window import MainWindow
from core.compose.edits import copies
from core.errors import CraftError
from core.render.frame.figures import figures
from core.scene.scene import Step
from widgets.stage.multi_select import MultiSelect

_Key = QKeySequence.StandardKey


class SelectionController(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self._copied: tuple[copies.CopiedFigure, ...] = ()
        gestures = MultiSelect(window.stage)
        gestures.toggled.connect(self._toggle)
        gestures.swept.connect(lambda swept: self._select((*document.selection, *swept)))
        document.changed.connect(lambda: window.stage.set_companions(document.selection[:-1]))

    @property
    def rows(self) -> list[MenuEntry]:
        """The menu rows for copying and selecting. A focused text field gets their keys first."""

        def can_copy() -> bool:
            return self.span is not None

        def can_paste() -> bool:
            return bool(self._copied)

        return [
            MenuAction("Cop&y", self._copy, _Key.Copy, can_copy),
            MenuAction("&Paste", self._paste, _Key.Paste, can_paste),
            MenuAction("Select &all", self._select_all, "Ctrl+A", self.window.transport.isEnabled),
        ]

    def _toggle(self, entity: str) -> None:
        selection = self.document.selection
        others = [each for each in selection if each != entity]
        self._select(others if entity in selection else (*others, entity))

    def _select_all(self) -> None:
        showing = figures(self.document.scene, self.library, self.window.transport.moment)
        self._select(figure.entity for figure in showing)
        self.window.stage.setFocus()

    def _select(self, entities: Iterable[str]) -> None:
        scene, moment = self.document.scene, self.window.transport.moment
        steps = [
            scene.step_at(entity, moment) or Step(entity) for entity in dict.fromkeys(entities)
        ]
        self.document.select_several(steps)

    def _copy(self) -> None:
        scene, moment = self.document.scene, self.window.transport.moment
        self._copied = (
            copies.copy(scene, self.library, self.document.selection, moment) or self._copied
        )
        self.document.changed.emit()  # so that Paste is on offer

    def _paste(self) -> None:
        moment = self.window.transport.moment
        try:
            scene, steps = copies.paste(self.document.scene, self.library, self._copied, moment)
        except CraftError as error:
            self.refuse(error)
            return
        draft = self.document.draft.with_scene(scene).accepting(*steps)
        if scene.backdrop is None:
            draft = draft.then(lambda composer, scene: composer.complete(scene))
        self.document.edit_and_select("Paste", draft, steps[-1])
        self.document.select_several(
            [s for s in steps if (span := scene.span(s)) and not span.track.attachment]
        )
        self.window.stage.setFocus()
