"""Renaming, relabelling, fitting and deleting the items of the user's libraries."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage

from app.controllers.base import Controller
from app.document.document import Document
from app.document.models import Models
from app.footage.captioning import CaptionEditor
from app.footage.item_edits import OpenedItem, opened, save
from app.footage.libraries import LibraryController
from app.shell.window import MainWindow
from core.library.disk.stored import StoredSegment
from core.library.entries import LibraryEntry, item_id
from core.library.library import Library
from core.progress import Progress
from core.rig.preview import preview
from core.scene.scene import Scene, Step
from widgets.common.painters import to_image
from widgets.footage.item_dialog import ItemDialog
from widgets.footage.questions import agrees
from widgets.footage.skeleton_form import PREVIEW_SIDE

if TYPE_CHECKING:
    from core.compose.composer import Composer

_DELETING = "Your own files stay as they are, and projects keep their copies."


class ItemController(Controller):
    edited = Signal(object)  # the entries, once the library has them
    first_named = Signal(object)  # instead: an entry that had no words before

    def __init__(
        self, window: MainWindow, document: Document, models: Models, libraries: LibraryController
    ) -> None:
        super().__init__(window, document, models)
        self._libraries = libraries
        self._opened: OpenedItem
        window.library.edit_requested.connect(self.edit)
        window.library.delete_requested.connect(self.delete)

    @cached_property
    def dialog(self) -> ItemDialog:
        dialog = ItemDialog(self.window)
        dialog.saved.connect(self._save)
        dialog.rerigged.connect(self._preview)
        self._caption = CaptionEditor(dialog.caption, self.models)
        return dialog

    def edit(self, entry: LibraryEntry) -> None:
        for store in self._libraries.holding(entry.id)[:1]:  # none, if it has gone meanwhile
            read = partial(opened, store, entry.id, self.library)
            self._libraries.worker.submit("edit", read, self._show)

    def delete(self, entries: Sequence[LibraryEntry]) -> None:
        one = f"“{entries[0].words.text}”" if entries[0].words.text else "this item"
        question = f"Delete {one if len(entries) == 1 else f'{len(entries)} items'} for good?"
        if not agrees(self.window, "Delete", question, _DELETING):
            return
        self.window.notices.dismiss()  # it may offer to use one of them
        only = self._libraries.shown
        holders = [
            (store, entry.id) for entry in entries for store in self._libraries.holding(entry.id)
        ]

        def delete(progress: Progress) -> None:
            for store, item in holders:
                if only is None or store.folder == only.folder:
                    store.delete(item)

        channel = f"delete {entries[0].id}"
        self._libraries.worker.submit(channel, delete, lambda _: self._libraries.reload())

    def _show(self, item: OpenedItem) -> None:
        self._opened, dialog = item, self.dialog
        dialog.caption.setVisible(item.clip is not None)
        suggested = bool(item.clip and item.clip.suggested)
        self._caption.show(item.caption, item.names, suggested=suggested)
        dialog.offer(item.entry, to_image(item.picture), item.found)

    def _preview(self, entry: LibraryEntry) -> None:
        form, record = self.dialog.skeleton, self.library.segment(entry.id).record
        still = StoredSegment(replace(entry, anchors={}), self._opened.store.reel(entry), record)
        side = round(PREVIEW_SIDE * form.devicePixelRatio())

        def draw(progress: Progress) -> list[QImage]:
            return [to_image(frame, premultiplied=True) for frame in preview(still, side, progress)]

        self._libraries.worker.submit("preview", draw, form.play)

    def _announce(self, entry: LibraryEntry) -> None:
        """Tell of an edit. A picture that has gained or lost its skeleton is picked again."""
        self.edited.emit([entry])
        whole = self.document.whole
        for index, scene in enumerate(whole.film.scenes):
            if steps := _outdated_steps(scene, entry.id, self.library):
                task = partial(_pick_again, steps=steps)
                whole = whole.with_draft(index, whole.drafts[index].then(task))
        if whole is not self.document.whole:
            self.document.edit_film("Change how a picture moves", whole)

    def _save(self, entry: LibraryEntry) -> None:
        item, caption = self._opened, self._caption.caption
        stores = self._libraries.holding(entry.id)

        def finish(_: object) -> None:
            self.dialog.accept()
            if entry.words.text and not item.entry.words.text:
                self._libraries.reload(partial(self.first_named.emit, entry))
            else:
                self._libraries.reload(partial(self._announce, entry))

        self._libraries.worker.submit(
            "save",
            lambda _: save(stores, item, entry, caption),
            finish,
            failed=self.dialog.failure.setText,
        )


def _outdated_steps(scene: Scene, item: str, library: Library) -> list[Step]:
    """Those that show an item stiff though it has a skeleton, or bent though it has none."""
    shown = {step: span.pick.segment for step in scene.steps if (span := scene.span(step))}
    return [
        step
        for step, segment in shown.items()
        if item_id(segment) == item and (segment == item) == (item in library.rigged)
    ]


def _pick_again(composer: "Composer", scene: Scene, steps: Sequence[Step]) -> Scene:
    return composer.complete(scene, again=steps)
