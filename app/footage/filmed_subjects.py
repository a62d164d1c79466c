"""Confirming, splitting and joining the subjects of one library's footage."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage

from app.footage.libraries import LibraryController
from app.shell.window import MainWindow
from core.errors import CraftError
from core.ingest.subjects.appearance import played_frames
from core.ingest.subjects.grouping import Changes, FilmedSubject, joining, splitting, subjects_of
from core.ingest.subjects.recognition import recognising
from core.library.disk.store import Store
from core.library.reel import Reel, shrunk
from core.progress import Progress
from widgets.common.painters import to_image
from widgets.footage.subjects_dialog import CLIP_SIDE, SubjectsDialog

_Listing = tuple[list[FilmedSubject], dict[str, QImage]]


class FilmedSubjectController(QObject):
    def __init__(self, window: MainWindow, libraries: LibraryController) -> None:
        super().__init__(window)
        self.dialog = dialog = SubjectsDialog(window)
        self._libraries = libraries
        self._store: Store
        self._undoing: list[Changes] = []
        dialog.join_requested.connect(lambda items: self._change(partial(joining, items=items)))
        dialog.split_requested.connect(lambda items: self._change(partial(splitting, items=items)))
        dialog.match.clicked.connect(lambda: self._change(recognising))
        dialog.undo.clicked.connect(self._undo)

    def show(self, item: str = "") -> None:
        """Show the library that holds an item, else the one in view or the first with footage."""
        libraries = self._libraries
        listed = [libraries.shown] if libraries.shown else libraries.open_libraries
        filmed = [Store(each.folder) for each in listed if any(e.subject for e in each.entries)]
        stores = libraries.holding(item) or filmed
        self._undoing = []
        self.dialog.match.setEnabled(bool(stores))
        if stores:
            self._store = stores[0]
            self._list(item)
        else:
            self._show("", ([], {}))
        self.dialog.open()

    def _list(self, item: str = "") -> None:
        read = partial(_listing, self._store)
        self._libraries.worker.submit(
            "subjects", read, partial(self._show, item), failed=self._fail
        )

    def _show(self, item: str, listing: _Listing) -> None:
        self.dialog.set_subjects(*listing)
        self.dialog.setEnabled(True)
        self.dialog.undo.setEnabled(bool(self._undoing))
        self.dialog.reveal(item)

    def _fail(self, reason: str) -> None:
        self.dialog.setEnabled(True)
        self.dialog.failure.setText(reason)

    def _change(self, changes: Callable[[Store], Changes]) -> None:
        self._write(changes, lambda undoing: self._undoing.extend([undoing] if undoing else []))

    def _undo(self) -> None:
        last = self._undoing[-1]
        self._write(lambda _: last, lambda _: self._undoing.pop())

    def _write(
        self, changes: Callable[[Store], Changes], then: Callable[[Changes], object]
    ) -> None:
        store = self._store

        def write(progress: Progress) -> Changes:
            return store.update_all(changes(store))

        def finish(undoing: Changes) -> None:
            then(undoing)
            self._libraries.reload()
            self._list()

        self.dialog.setEnabled(False)  # or a second change would supersede this one's undo
        self._libraries.worker.submit("change subjects", write, finish, failed=self._fail)


def _listing(store: Store, progress: Progress) -> _Listing:
    subjects, pictures = subjects_of(store.entries()), {}
    for clip in (clip for subject in subjects for clip in subject.clips):
        with suppress(CraftError):  # one that is lost is listed all the same
            pictures[clip.id] = _portrait(store.reel(clip), clip.first, clip.seconds)
    return subjects, pictures


@lru_cache(maxsize=512)
def _portrait(reel: Reel, first: int, seconds: float) -> QImage:
    """The frame half way through what plays, at twice its size for dense screens."""
    pixels = reel.pixels(played_frames(reel, first, seconds, 1)[0])
    return to_image(shrunk(pixels, 2 * CLIP_SIDE / max(pixels.shape[:2])))
