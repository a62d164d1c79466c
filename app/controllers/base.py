"""What every controller is given."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from app.document import Document
from app.draft import Draft
from app.models import Models
from app.window import MainWindow
from core.errors import CraftError
from core.scene.placement import Span
from core.scene.scene import Scene, Step

Change = Callable[[Scene], Scene]
FollowUp = Callable[[Draft], Draft]
"""Gives an edited draft its tasks for the models."""


class Controller(QObject):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window)
        self.window, self.document, self.models = window, document, models
        self.library = models.library

    @property
    def span(self) -> Span | None:
        """What is shown for the selected step."""
        step = self.document.step
        return self.document.scene.span(step) if step else None

    def change(self, name: str, change: Change, follow_up: FollowUp = lambda draft: draft) -> None:
        """Edit the scene as one step of undo, or say why that cannot be done."""
        try:
            draft = self.document.draft.with_scene(change(self.document.scene))
        except CraftError as error:
            self.window.notices.warn(str(error))
            return
        if draft != self.document.draft:
            self.document.edit(name, follow_up(draft))

    def change_step(self, name: str, change: Callable[[Scene, Step], Scene]) -> None:
        """The same, for an edit to the selected step."""
        if step := self.document.step:
            self.change(name, lambda scene: change(scene, step))
