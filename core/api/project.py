"""A film with all that it shows."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from core.errors import CraftError
from core.library.disk.joining import joined
from core.library.disk.projects import open_project, save_project
from core.library.library import Library
from core.library.segment import Pixels
from core.render.export.film import export, export_warnings
from core.render.export.handout import Handout
from core.render.frame.fuse import Renderer
from core.render.projector import Projector
from core.rig.library import with_actions
from core.scene.scene import Film
from core.starter.library import starter_library

AnyPath = str | PathLike[str]


class Project:
    """A film to look at, save or export, from `Craft.compose`, `Craft.film` or `Project.open`."""

    def __init__(self, film: Film, library: Library, left_out: Sequence[str] = ()) -> None:
        self._film = film
        self._library = library
        self._left_out = left_out  # a warning for each item of the library that cannot be drawn
        self._projector = Projector(film, Renderer(library))

    @classmethod
    def open(cls, path: AnyPath) -> "Project":
        """A saved project. No model is loaded."""
        film, carried = open_project(Path(path), starter_library())
        return cls(film, with_actions(joined(carried, starter_library())))

    @property
    def seconds(self) -> float:
        return self._projector.timeline.seconds

    @property
    def warnings(self) -> list[str]:
        """What could not be shown as it was written."""
        return [*self._left_out, *self._film.warnings]

    def frame(self, seconds: float) -> Pixels:
        """The picture at a time, as RGB bytes of shape (height, width, 3)."""
        if not 0 <= seconds <= self.seconds:
            raise CraftError(f"There is no frame at {seconds:g} s in a film of {self.seconds:g} s.")
        return self._projector.frame(self._projector.timeline.locate(seconds), self._film.size)

    def save(self, path: AnyPath) -> None:
        """Write a file that the editor opens."""
        save_project(self._film, Path(path), self._library)

    def export(
        self, path: AnyPath, *, transparent: bool = False, layout: str = "rows", paper: str = "a4"
    ) -> list[str]:
        """Write the format that the extension names. Returns what `craft render` would warn of.

        `layout` and `paper` are those of a PDF.
        """
        renderer, handout = self._projector.renderer, Handout.named(layout, paper)
        export(self._film, renderer, Path(path), transparent=transparent, handout=handout)
        return export_warnings(self._film, Path(path))
