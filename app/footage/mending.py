"""Mending the cut-out of an item in a library. It keeps its id, so every scene follows."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings

from app.footage.file_chooser import choose_footage, recent_folders
from app.footage.libraries import LibraryController
from app.shell.window import MainWindow
from core.errors import CraftError
from core.ingest.cutters.masks import HALF
from core.ingest.decode.source import open_source
from core.ingest.find.prompts import Stroke
from core.ingest.mending import Mending
from core.library.disk.store import Store
from core.library.entries import LibraryEntry
from core.progress import Progress
from widgets.common.notices import Message
from widgets.common.painters import to_image
from widgets.footage.marking_view import MarkedSubject
from widgets.footage.mend_dialog import MendDialog


class MendingController(QObject):
    def __init__(
        self, window: MainWindow, libraries: LibraryController, settings: QSettings
    ) -> None:
        super().__init__(window)
        self.dialog = dialog = MendDialog(window)
        self._window, self._libraries, self._settings = window, libraries, settings
        self._entry: LibraryEntry
        self._mending: Mending
        self._strokes: list[Stroke] = []
        self._undone: list[Stroke] = []
        dialog.view.stroked.connect(self._stroke)
        dialog.tools.undo.clicked.connect(lambda: self._move(self._strokes, self._undone))
        dialog.tools.redo.clicked.connect(lambda: self._move(self._undone, self._strokes))
        dialog.find_original.clicked.connect(self._ask_for_original)
        dialog.save.clicked.connect(self._save)

    def mend(self, entry: LibraryEntry) -> None:
        for store in self._libraries.holding(entry.id)[:1]:  # none, if it has gone meanwhile
            read = partial(_opened, store, entry, recent_folders(self._settings))
            self._libraries.worker.submit("mend", read, partial(self._open, entry))

    def _open(self, entry: LibraryEntry, mending: Mending) -> None:
        self._entry, self._strokes, self._undone = entry, [], []
        self.dialog.setWindowTitle(f"Mend {entry.words.text or 'this cut-out'}")
        self._show(mending)
        self.dialog.open()

    def _show(self, mending: Mending) -> None:
        self._mending = mending
        self.dialog.view.set_picture(to_image(mending.colours), mending.extent)
        self.dialog.set_has_original(mending.has_original)
        self._refresh()

    def _refresh(self) -> None:
        dialog, mask = self.dialog, self._mending.alpha_after(self._strokes) > HALF
        dialog.view.set_subjects([MarkedSubject("", mask=mask)], 0)
        dialog.tools.undo.setEnabled(bool(self._strokes))
        dialog.tools.redo.setEnabled(bool(self._undone))
        dialog.save.setEnabled(bool(self._strokes and mask.any()))

    def _stroke(self, stroke: Stroke) -> None:
        self._strokes, self._undone = [*self._strokes, stroke], []
        self._refresh()

    def _move(self, source: list[Stroke], target: list[Stroke]) -> None:
        target.append(source.pop())
        self._refresh()

    def _ask_for_original(self) -> None:
        title = f"Where is {self._entry.source.name}?"
        for path in choose_footage(self.dialog, self._settings, title, many=False):
            read = partial(_with_original, self._mending, path)
            self._libraries.worker.submit(
                "mend", read, self._show, failed=self.dialog.failure.setText
            )

    def _save(self) -> None:
        item, frame = self._entry.id, self._mending.frame_after(self._strokes)
        stores = self._libraries.holding(item)

        def mend(progress: Progress) -> dict[Store, LibraryEntry]:
            return {store: store.mend(item, frame) for store in stores}

        self._libraries.worker.submit("mend", mend, self._tell, failed=self.dialog.failure.setText)

    def _tell(self, before: dict[Store, LibraryEntry]) -> None:
        def unmend(progress: Progress) -> None:
            for store, entry in before.items():
                store.unmend(entry)

        def undo() -> None:
            self._libraries.worker.submit("unmend", unmend, lambda _: self._libraries.reload())

        self.dialog.accept()
        news = Message("It is mended in every scene.", button="Undo", respond=undo, stays=True)
        self._libraries.reload(partial(self._window.notices.post, news))


def _opened(
    store: Store, entry: LibraryEntry, folders: Sequence[Path], progress: Progress
) -> Mending:
    """An item to mend, with its original if that is still in one of the folders."""
    mending = Mending.of(entry, store.reel(entry))
    for folder in folders:
        with suppress(CraftError):
            return _with_original(mending, folder / Path(entry.source.name).name, progress)
    return mending


def _with_original(mending: Mending, path: Path, progress: Progress) -> Mending:
    if found := mending.with_original(open_source(path)):
        return found
    raise CraftError(f"This was not cut out of {path.name}.")
