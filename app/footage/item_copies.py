"""Gives the project its own copy of each of the user's items that it shows.

So it can be shown and saved after an item is deleted, or its library's drive is unplugged.
"""

from collections.abc import Sequence
from functools import partial

from app.controllers.base import Controller
from app.document.document import Document
from app.document.jobs import Worker
from app.document.models import Models
from app.shell.window import MainWindow
from core.library.disk.copies import ReelCopy, copy_of
from core.library.disk.joining import joined, used_by
from core.library.disk.stored import Stored, stored_in
from core.library.library import Library
from core.library.reel import Reel
from core.scene.scene import Scene


class ItemCopyController(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self.worker = Worker("copies", self)
        self._copies: dict[Reel, ReelCopy] = {}  # of the libraries' reels
        self._copying: set[Reel] = set()
        self._seen: Sequence[Scene] = ()  # whose items the project carries already
        document.changed.connect(self.carry_what_is_shown)
        document.history.indexChanged.connect(self.carry_what_is_shown)
        models.library_changed.connect(self._forget_what_was_seen)

    def carry_what_is_shown(self) -> None:
        """Give the project a copy of each item that it shows, or that undo can bring back."""
        scenes, can_undo = self.document.film.scenes, self.document.history.count() > 0
        seen = set(map(id, self._seen)) if can_undo else set()
        self._seen = scenes
        used = used_by((scene for scene in scenes if id(scene) not in seen), self.library)
        shown = Library.of(map(self._with_own_reel, stored_in(used)))
        self.models.carry(joined(shown, self.models.carried) if can_undo else shown)

    def _with_own_reel(self, item: Stored) -> Stored:
        """An item with a copy of its reel. Until that is made, with the one that it came with."""
        if isinstance(item.reel, ReelCopy):
            return item
        if item.reel in self._copies:
            return item.with_reel(self._copies[item.reel])
        self._start_copying(item)
        same = (each for each in stored_in(self.models.carried) if each.entry.id == item.entry.id)
        return item.with_reel(next(same, item).reel)

    def _start_copying(self, item: Stored) -> None:
        """Copy an item's reel in the background.

        A failure is only logged, and is tried again later: saving tells of any that matters.
        """
        reel = item.reel
        if reel not in self._copying:
            self._copying.add(reel)
            self.worker.submit(
                str(reel),
                lambda _: copy_of(reel),
                partial(self._take_copy, item),
                failed=lambda _: self._copying.discard(reel),
            )

    def _take_copy(self, item: Stored, copy: ReelCopy) -> None:
        self._copying.discard(item.reel)
        self._copies[item.reel] = copy
        carried = (
            each.with_reel(copy) if each.entry.id == item.entry.id else each
            for each in stored_in(self.models.carried)
        )
        self.models.carry(Library.of(carried))

    def _forget_what_was_seen(self) -> None:
        self._seen = ()
