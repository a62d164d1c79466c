"""Keeps a copy of unsaved work, and brings it back after a crash.

Each running editor holds a lock beside its copy. A copy whose lock can be taken is an orphan.
"""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QTimer

from app.controllers.base import Controller
from app.controllers.saving.files import FileController
from app.document.document import Document
from app.document.draft import FilmDraft
from app.document.draft_file import open_draft, save_draft
from app.document.jobs import Worker, explain
from app.document.models import Models
from app.shell.window import MainWindow
from core.errors import CraftError
from core.library.library import Library
from core.scene.project import SUFFIX, read_extra
from widgets.common.notices import Message

_DELAY_MILLISECONDS = 2_000  # from the first change that is not yet in the copy
# Writing a long film slows the window. So a copy that is nearly due is written this long after a
# change, when that has been painted and the user is still looking at it.
_LULL_MILLISECONDS = 200
_ORIGIN = "origin"  # the member that names the project's own file, if it has one
_REVISION = "revision"  # and the one that says what that file held


class RecoveryController(Controller):
    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        folder: Path,
        files: FileController,
    ) -> None:
        super().__init__(window, document, models)
        folder.mkdir(parents=True, exist_ok=True)
        self._files = files
        self._copy = folder / f"{uuid4().hex}{SUFFIX}"
        self._kept: FilmDraft | None = None
        self._kept_origin: dict[str, bytes] = {}
        self._lock = _claim(self._copy)
        self._worker = Worker("autosave", self)
        self._worker.failed.connect(lambda why: window.notices.warn(f"Autosave failed. {why}"))
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._autosave)
        document.changed.connect(self._start_delay)

    def look_for_lost_work(self, *, only_offer: bool = False) -> None:
        """Open the newest orphan, or only offer to. Others wait their turn."""
        copies = self._copy.parent.glob(f"[!.]*{SUFFIX}")
        for copy in sorted(copies, key=os.path.getmtime, reverse=True):
            if lock := _claim(copy):
                lock.unlock()
                recover = partial(self._recover, copy)
                if only_offer:
                    text = "Craft stopped last time with work unsaved."
                    self.window.notices.post(Message(text, "error", "Recover it", recover))
                else:
                    recover()
                return

    def stop(self) -> None:
        self._delay.stop()
        self._worker.stop()
        try:
            self._keep(self._unsaved, self.models.own_items(self.document.film), self._origin)
        except CraftError as error:
            explain(error)
        if self._lock:
            self._lock.unlock()

    @property
    def _unsaved(self) -> FilmDraft | None:
        whole = self.document.whole
        return whole if self.document.unsaved and not whole.empty else None

    @property
    def _origin(self) -> dict[str, bytes]:
        """The members that tie a copy to the project's own file."""
        path, revision = self.document.path, self.document.revision
        return {_ORIGIN: os.fsencode(path or ""), _REVISION: revision.encode()}

    def _start_delay(self) -> None:
        if not self._delay.isActive():
            self._delay.start(_DELAY_MILLISECONDS)
        elif _LULL_MILLISECONDS < self._delay.remainingTime() < _DELAY_MILLISECONDS / 2:
            self._delay.start(_LULL_MILLISECONDS)

    def _autosave(self) -> None:
        """Write the copy, if the work or its file has changed since the last one.

        Looking through a long film changes the selection alone, and must not write it again.
        """
        whole, origin = self._unsaved, self._origin
        if whole is not self._kept or origin != self._kept_origin:
            self._kept, self._kept_origin = whole, origin
            keep = partial(self._keep, whole, self.models.own_items(self.document.film), origin)
            self._worker.submit("autosave", lambda _: keep(), lambda _: None)

    def _keep(self, whole: FilmDraft | None, items: Library, origin: dict[str, bytes]) -> None:
        if whole is None:
            self._copy.unlink(missing_ok=True)
        else:
            save_draft(whole, self._copy, items, origin)

    def _recover(self, copy: Path) -> None:
        lock = self._files.may_discard() and _claim(copy)
        if not lock:
            return
        try:
            whole, carried = open_draft(copy, self.library)
            origin = read_extra(copy, _ORIGIN)
            # A copy that does not say matches no file, so saving over one asks first.
            revision = (read_extra(copy, _REVISION) or b"").decode(errors="replace")
        except CraftError as error:
            self.window.notices.fail(f"Unsaved work could not be recovered. {explain(error)}")
            with suppress(OSError):
                copy.rename(copy.with_suffix(".unreadable"))  # kept, but not tried at every start
        else:
            copy.replace(self._copy)
            self._kept = whole
            self.models.carry(carried)
            path = Path(os.fsdecode(origin)) if origin else None
            self.document.reset(whole, path, revision, unsaved=True)
            self.window.notices.post(Message("Recovered the work that was unsaved last time."))
        finally:
            lock.unlock()


def _claim(copy: Path) -> QLockFile | None:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # however old, a lock is stale only once its process is gone
    return lock if lock.tryLock(0) else None
