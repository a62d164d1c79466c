"""The library and the networks, which load while the window is already in use."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from app.jobs import Result, Worker
from core.library.library import Library
from core.progress import Progress
from core.render.fuse import Renderer
from core.starter.library import starter_library

if TYPE_CHECKING:
    from core.compose.composer import Composer

Loader = Callable[[Progress], "Composer"]


def load_composer(progress: Progress) -> "Composer":
    from core.compose.composer import Composer  # imports torch, which takes seconds

    composer = Composer.load(progress)
    # Torch brings so many objects that a full collection would stall the GUI thread.
    gc.freeze()
    return composer


class Models(QObject):
    """Owns the one thread that may call the composer."""

    progressed = Signal(str, object, object)  # as core.progress.Progress; byte counts overflow int
    loaded = Signal()
    load_failed = Signal(str)

    def __init__(self, loader: Loader, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.library: Library = starter_library()
        self.renderer = Renderer(self.library)
        self.worker = Worker("models", self)
        self._loader = loader
        self._composer: Composer | None = None

    @property
    def ready(self) -> bool:
        return self._composer is not None

    def load(self) -> None:
        self.worker.submit(
            "load",
            self._loader,
            self._keep,
            failed=self.load_failed.emit,
            progressed=self.progressed.emit,
        )

    def ask(
        self,
        channel: str,
        work: Callable[["Composer"], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Run work with the composer. Until that has loaded nothing runs: ask again on `loaded`."""
        if composer := self._composer:
            self.worker.submit(
                channel, lambda progress: work(composer.watched(progress)), done, failed=failed
            )

    def _keep(self, composer: "Composer") -> None:
        self._composer = composer
        self.loaded.emit()
