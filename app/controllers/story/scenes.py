"""The storyboard: which scenes the film has, in what order, and which one is being edited."""

from dataclasses import replace
from functools import partial
from operator import is_not

from app.controllers.base import Controller
from app.document.document import Document
from app.document.draft import FilmDraft
from app.document.models import Models
from app.shell.window import MainWindow
from core.film import scenes
from core.film.context import outdated
from core.film.rewriting import brought_up_to_date, split
from core.scene.scene import Film
from core.story.plan import Plan


class Scenes(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self.outdated: list[int] = []
        self._checked: tuple[Plan, ...] = ()  # the plans that it was found for
        strip = window.storyboard.list
        strip.row_chosen.connect(document.select_scene)
        strip.row_moved.connect(self._move)
        strip.delete_requested.connect(self.delete)
        models.library_changed.connect(strip.redraw)
        document.changed.connect(self._show)

    def are_several(self) -> bool:
        return len(self.document.film.scenes) > 1

    def has_neighbour(self, places: int) -> bool:
        return 0 <= self.document.index + places < len(self.document.film.scenes)

    def can_split(self) -> bool:
        return self.document.draft.settled and bool(scenes.cuts(self.document.scene))

    def go(self, places: int) -> None:
        self.document.select_scene(self.document.index + places)

    def add(self) -> None:
        index = self.document.index
        self.change_film("Add scene", lambda film: scenes.insert(film, index), index + 1)
        self.window.caption.setFocus()

    def duplicate(self) -> None:
        index, draft = self.document.index, self.document.draft
        self.change_film("Duplicate scene", lambda film: scenes.duplicate(film, index), index + 1)
        if self.document.index != index:  # the copy is as far on as the original, tasks and all
            copy = draft.with_scene(replace(draft.scene))  # drafts go by their scenes' identity
            self.document.amend(self.document.whole.with_draft(index + 1, copy))

    def shift(self, places: int) -> None:
        self._move(self.document.index, self.document.index + places)

    def delete(self) -> None:
        index, last = self.document.index, max(len(self.document.film.scenes) - 2, 0)
        self.change_film("Delete scene", lambda film: scenes.delete(film, index), min(index, last))

    def split(self) -> None:
        """At the break nearest to the caption's cursor, or else nearest to its middle."""
        whole, index, text = self.document.whole, self.document.index, self.document.draft.text
        cursor = self.window.caption.cursor_offset
        wanted = cursor if 0 < cursor < len(text) else len(text) // 2
        work = partial(split, whole.film, index, wanted)
        self.models.ask("split", work, partial(self._take_halves, whole, index))

    def can_update(self) -> bool:
        return self.document.whole.settled and bool(self.outdated)

    def update(self) -> None:
        """Has the scenes that no longer follow from those before them planned anew."""
        whole = self.document.whole
        work = partial(brought_up_to_date, whole.film)
        self.models.ask("update", work, partial(self._take, "Update scenes", whole, None))

    def _take(self, name: str, before: FilmDraft, index: int | None, film: Film) -> None:
        if self.document.whole is before:
            self.change_film(name, lambda _: film, index)
        else:
            self.window.notices.warn("The film changed meanwhile. Try again.")

    def _take_halves(self, before: FilmDraft, index: int, film: Film) -> None:
        self._take("Split scene", before, index + 1, film)
        if self.document.film is film:
            whole = self.document.whole
            for half in (index, index + 1):
                whole = whole.with_draft(half, whole.drafts[half].as_accepted(before.drafts[index]))
            self.document.amend(whole)

    def _move(self, index: int, to: int) -> None:
        if index != to:
            self.change_film("Move scene", lambda film: scenes.move(film, index, to), to)

    def _show(self) -> None:
        self.window.show_storyboard(self.are_several())
        film = self.document.film
        plans = tuple(scene.plan for scene in film.scenes)
        if len(plans) != len(self._checked) or any(map(is_not, plans, self._checked)):
            self._checked, self.outdated = plans, list(outdated(film))
        self.window.storyboard.set_film(film, self.document.index, self.outdated)
