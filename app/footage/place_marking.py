"""Marking a background's parts and scale. It keeps its id, so every scene follows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count

import numpy as np
from PySide6.QtGui import QImage

from app.controllers.base import Controller
from app.document.document import Document
from app.document.models import Models
from app.document.reproposal import laid_out_afresh
from app.footage.libraries import LibraryController
from app.footage.model_downloads import ModelDownloads
from app.footage.place_markup import PlaceMarkup
from app.shell.window import MainWindow
from core.downloads import DETECTOR
from core.ingest.cutters import default_cutter, load_cutter
from core.ingest.cutters.masks import HALF
from core.ingest.find.place_parts import mark_in, retouched, suggested_marks
from core.ingest.find.prompts import Stroke
from core.ingest.rasters import fitted, size_of
from core.ingest.rectangles import CropWindow
from core.library.disk.store import Store
from core.library.entries import LibraryEntry
from core.library.place_marks import MAX_MARKS, WHOLE_PICTURE, MarkedPart, MarkRole
from core.library.segment import Pixels
from core.progress import Progress
from core.scene.geometry import Box, Point
from widgets.common.notices import Message
from widgets.common.painters import to_image
from widgets.footage.marking_view import MarkedSubject
from widgets.footage.place_dialog import ROLES, PlaceDialog
from widgets.footage.place_view import PlaceHandle

_PICTURE_SIDE = 1280

Search = Callable[[Progress], list[MarkedPart]]


class PlaceController(Controller):
    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        libraries: LibraryController,
        downloads: ModelDownloads,
    ) -> None:
        super().__init__(window, document, models)
        self.dialog = dialog = PlaceDialog(window)
        self._libraries, self._worker = libraries, libraries.worker
        self._entry: LibraryEntry
        self._picture: Pixels
        self._markup = PlaceMarkup()  # as it is shown, which is ahead of the history in a drag
        self._history: list[PlaceMarkup] = []
        self._undone: list[PlaceMarkup] = []
        self._searches: set[str] = set()
        self._numbers = count()
        self._looks = lru_cache(maxsize=2 * MAX_MARKS)(self._looks_of)
        view, parts = dialog.view, dialog.parts
        view.boxed.connect(self._box)
        view.stroked.connect(self._stroke)
        view.clicked.connect(
            lambda point, _: self._show(self._markup.selecting_at(view.extent.fraction(point)))
        )
        view.dragged.connect(lambda handle, to: self._show(self._markup.moving(handle, to)))
        view.dropped.connect(lambda: self._edit(self._markup))
        parts.chosen.connect(lambda number: self._show(replace(self._markup, selected=number)))
        parts.named.connect(self._name)
        parts.removed.connect(lambda number: self._edit(self._markup.replacing(number, None)))
        dialog.undo.clicked.connect(lambda: self._step(self._history, self._undone))
        dialog.redo.clicked.connect(lambda: self._step(self._undone, self._history))
        dialog.suggest.clicked.connect(lambda: downloads.with_model(DETECTOR, self._suggest))
        dialog.save.clicked.connect(self._save)
        dialog.finished.connect(self._stop_searching)

    def mark(self, entry: LibraryEntry) -> None:
        for store in self._libraries.holding(entry.id)[:1]:  # none, if it has gone meanwhile
            self._worker.submit("mark", partial(_opened, store, entry.id), self._open)

    def _open(self, opened: tuple[LibraryEntry, Pixels]) -> None:
        self._entry, self._picture = entry, picture = opened
        self._history, self._undone = [PlaceMarkup(entry.marks, entry.yardstick)], []
        self._looks.cache_clear()
        dialog = self.dialog
        dialog.setWindowTitle(f"Mark {entry.words.text or 'this place'}")
        dialog.view.set_picture(to_image(picture), Box(0, 0, *size_of(picture)))
        dialog.tools["seat"].click()
        dialog.status.clear()
        self._show(self._history[0])
        dialog.open()
        dialog.view.setFocus()

    def _show(self, markup: PlaceMarkup) -> None:
        self._markup, dialog, stick = markup, self.dialog, markup.shown_yardstick
        looks = [self._looks(replace(mark, rest=(0, 0))) for mark in markup.marks]
        dialog.view.set_subjects([subject for subject, _ in looks], markup.selected)
        rows = [(mark.noun, image) for mark, (_, image) in zip(markup.marks, looks, strict=True)]
        dialog.parts.set_subjects(rows, markup.selected)
        for row, mark in zip(dialog.parts.rows, markup.marks, strict=True):
            row.name.setPlaceholderText(ROLES[mark.role].example)
            row.name.setToolTip("What stories call it")
        handles: dict[PlaceHandle, Point] = {"head": stick.head, "feet": Point(*stick[:2])}
        rest = ROLES[markup.mark.role].rest if markup.mark else ""
        if markup.mark and rest:
            handles["rest"] = Point(*markup.mark.rest)
        dialog.view.set_handles(handles, rest)
        dialog.undo.setEnabled(len(self._history) > 1)
        dialog.redo.setEnabled(bool(self._undone))
        for button in (dialog.save, dialog.suggest):
            button.setEnabled(not self._searches)

    def _looks_of(self, mark: MarkedPart) -> tuple[MarkedSubject, QImage]:
        """Its outline on the picture, and its cut-out for the list."""
        coverage, title = mark.coverage(size_of(self._picture)), ROLES[mark.role].title.lower()
        box = mark.box.mapped(WHOLE_PICTURE, self.dialog.view.extent)
        cut_out = CropWindow.around(box, 0, coverage).of(np.dstack([self._picture, coverage]))
        label = f"{mark.noun} ({title})" if mark.noun else title
        return MarkedSubject(label, mask=coverage > HALF), to_image(np.ascontiguousarray(cut_out))

    def _edit(self, markup: PlaceMarkup) -> None:
        if replace(self._history[-1], selected=markup.selected) != markup:
            self._history, self._undone = [*self._history, markup], []
        self._show(markup)

    def _step(self, source: list[PlaceMarkup], target: list[PlaceMarkup]) -> None:
        target.append(source.pop())
        self._show(self._history[-1])

    def _name(self, number: int, noun: str) -> None:
        """Typing is no step of its own, since a text field has its own undo."""
        named = self._markup.replacing(number, replace(self._markup.marks[number], noun=noun))
        self._history[-1], self._undone = named, []
        self._show(named)

    def _stroke(self, stroke: Stroke) -> None:
        if mark := self._markup.mark:
            mended = retouched(mark, stroke, self._picture)
            self._edit(self._markup.replacing(self._markup.selected, mended))
        else:
            self.dialog.status.setText("Mark a part with a box first.")

    def _box(self, box: Box) -> None:
        search = partial(_boxed, self._picture, box, self.dialog.role)
        self._search(search, "Cutting it out…", "That box is too small.")

    def _suggest(self) -> None:
        if self.dialog.isVisible():  # it may have been closed during the download
            search = partial(_suggested, self._picture, self._markup.marks)
            self._search(search, "Looking…", "Nothing more was found. Drag a box around a part.")

    def _search(self, search: Search, meanwhile: str, if_none: str) -> None:
        if len(self._markup.marks) == MAX_MARKS:
            self.dialog.status.setText(f"A place can have {MAX_MARKS} parts.")
            return
        channel = f"mark {next(self._numbers)}"

        def end(status: str, found: Sequence[MarkedPart] = ()) -> None:
            self._searches.discard(channel)
            self.dialog.status.setText(status)
            self._edit(self._markup.adding(*found) if found else self._markup)
            if found and not found[0].noun:
                self.dialog.parts.rows[self._markup.selected].name.setFocus()

        self._searches.add(channel)
        self.dialog.status.setText(meanwhile)
        self._show(self._markup)
        self._worker.submit(
            channel, search, lambda found: end("" if found else if_none, found), failed=end
        )

    def _stop_searching(self) -> None:
        while self._searches:
            self._worker.cancel(self._searches.pop())

    def _save(self) -> None:
        before, markup = self._entry, self._markup
        after = replace(before, marks=markup.tidied_marks, yardstick=markup.yardstick)
        undo = partial(self._store, before, None, self.window.notices.fail)
        text = "The marks are saved, and every scene in this place follows."
        news = Message(text, button="Undo", respond=undo, stays=True)
        if after == before:
            self.dialog.accept()
        else:
            self._store(after, news, self.dialog.status.setText)

    def _store(
        self, entry: LibraryEntry, news: Message | None, failed: Callable[[str], object]
    ) -> None:
        stores = self._libraries.holding(entry.id)

        def write(progress: Progress) -> None:
            for store in stores:
                store.update(entry.id, marks=entry.marks, yardstick=entry.yardstick)

        def finish(_: None) -> None:
            self.dialog.accept()
            self._libraries.reload(partial(self._follow, entry.id, news))

        self._worker.submit("save marks", write, finish, failed=failed)

    def _follow(self, background: str, news: Message | None) -> None:
        whole = self.document.whole
        for index, scene in enumerate(whole.film.scenes):
            if scene.backdrop and scene.backdrop.background == background:
                whole = whole.with_draft(index, whole.drafts[index].then(laid_out_afresh))
        if whole is not self.document.whole:
            self.document.edit_film("Fit the scenes to their place", whole)
        if news:
            self.window.notices.post(news)


def _opened(store: Store, item: str, progress: Progress) -> tuple[LibraryEntry, Pixels]:
    entry = store.entry(item)
    return entry, fitted(store.reel(entry).pixels(entry.first, _PICTURE_SIDE), _PICTURE_SIDE)


def _boxed(picture: Pixels, box: Box, role: MarkRole, progress: Progress) -> list[MarkedPart]:
    mark = mark_in(picture, box, role, load_cutter(default_cutter(), progress))
    return [mark] if mark else []


def _suggested(
    picture: Pixels, marked: Sequence[MarkedPart], progress: Progress
) -> list[MarkedPart]:
    from core.ingest.find.detector import Detector  # it brings PyTorch

    detector, cutter = Detector(DETECTOR.fetch(progress)), load_cutter(default_cutter(), progress)
    return list(suggested_marks(picture, marked, detector, cutter))
