"""Shows a story's scenes as they are built. The document gets them only once all are there."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Signal

from app.controllers.base import Controller
from app.document.document import Document
from app.document.models import Models
from app.shell.window import MainWindow
from core.errors import CraftError
from core.film.builder import OnScene
from core.film.first_scene import opening_of
from core.language.script import Script
from core.progress import Progress, silent
from core.render.projector import Projector
from core.scene.scene import Film
from core.scene.timeline import Position
from core.story.story import Story
from widgets.dialogs.progress import ProgressDialog

if TYPE_CHECKING:
    from core.compose.composer import Composer

Build = Callable[[Script | Story, "Composer", Progress, OnScene], Film]
"""Makes the film that has a source's scenes."""

_ABOVE_THE_EDGE = 24
_DRAWING_SECONDS = 3.0  # the longest that the build waits for its first frame


class BuildingController(Controller):
    """Its dialog holds the window meanwhile, so the film cannot change under the work."""

    shown = Signal(object, int)  # the film so far, and the index of its newest scene
    _progressed = Signal(str, int, int)
    _built = Signal(object, int)

    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self.dialog = ProgressDialog(window, "Making the film")
        self._first: int | None = None  # the index of the first new scene, once it is built
        self._newest: tuple[Film, int] | None = None  # what is still to be listed
        self._is_seen = Event()  # whether the first frame is on the screen
        window.film_screen.frame_shown.connect(self._list_scenes)
        self._progressed.connect(self.dialog.show_progress)
        self._built.connect(self._show)
        self.dialog.finished.connect(self._show_the_document)

    def begin(self, task: str) -> None:
        """Open the dialog low in the window, where it hides nothing of the screen."""
        dialog, window = self.dialog, self.window
        self._is_seen.clear()
        dialog.adjustSize()
        corner = QPoint(
            (window.width() - dialog.width()) // 2,
            window.height() - dialog.frameGeometry().height() - _ABOVE_THE_EDGE,
        )
        dialog.move(window.mapToGlobal(corner))
        dialog.begin(task)

    def watched(self, build: Build, source: Script | Story, composer: "Composer") -> Film:
        """Build a film, on the models' thread, and tell the window of each step and scene."""
        progress = self._progressed.emit

        def on_scene(film: Film, index: int) -> None:
            self._built.emit(film, index)
            self._is_seen.wait(_DRAWING_SECONDS)  # more work would slow the first frame's drawing
            self._is_seen.set()

        with suppress(CraftError):  # the whole has the same fault, or none
            if opening := opening_of(source, composer, progress):
                build(opening, composer, silent, on_scene)
        return build(source, composer, progress, on_scene)

    def _show(self, film: Film, index: int) -> None:
        if not self.dialog.isVisible():
            return
        window, self._newest = self.window, (film, index)
        if self._first in (None, index):
            self._first = index
            window.show_view(window.film_screen)
            projector = Projector(film, self.models.renderer)
            window.film_screen.show_frame(projector, Position(index, 0.5))
        if self._is_seen.is_set():
            self._list_scenes()

    def _list_scenes(self) -> None:
        """Show the built scenes in the storyboard. It waits for the first frame to be drawn."""
        if self._newest:
            newest, self._newest = self._newest, None
            self._is_seen.set()
            self.window.storyboard.setVisible(True)
            self.window.storyboard.set_film(*newest)
            self.shown.emit(*newest)

    def _show_the_document(self) -> None:
        self._is_seen.set()
        if self._first is not None:
            self._first = self._newest = None
            self.document.changed.emit()
