"""The files that a command is to leave behind: an export, a project, or both.

What writes each is imported only if it is asked for.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from app.cli import terminal
from app.cli.reports import Report
from core.errors import CraftError
from core.files import check_writable, make_folder
from core.film.order import Order
from core.library.library import Library
from core.progress import Progress
from core.render.export.formats import format_of
from core.render.export.handout import Handout
from core.render.export.output_types import check_export_replaceable
from core.render.frame.fuse import Renderer, frame_count
from core.scene.scene import DEFAULT_SECONDS, Film


@dataclass(frozen=True)
class Outputs:
    out: Path | None = None
    save: Path | None = None
    transparent: bool = False
    frames: int = 1  # how many to expect, before there is a film to count
    handout: Handout = Handout()

    @classmethod
    def for_order(
        cls, order: Order, out: Path | None, save: Path | None, transparent: bool
    ) -> "Outputs":
        return cls(out, save, transparent, frame_count(order.seconds or DEFAULT_SECONDS, order.fps))

    @property
    def report(self) -> Report:
        return {"output": self.out and str(self.out), "project": self.save and str(self.save)}

    def check(self, *inputs: Path | None) -> None:
        """Refuses what could not be written, before the models take their seconds to load."""
        targets = {path.resolve() for path in (self.out, self.save) if path}
        for path in filter(None, inputs):
            if path.resolve() in targets:
                raise CraftError(f"{path} is an input, and would be overwritten.")
        if self.out and self.save and self.out.resolve() == self.save.resolve():
            raise CraftError(f"-o and --save cannot both write {self.out}.")
        if self.out:
            from core.render.export.film import check_output

            check_output(self.out, self.transparent, self.frames)
        if self.save:
            from core.scene.project import PROJECT_FILE

            check_writable(self.save)
            PROJECT_FILE.check_replaceable(self.save)

    def prepare_batch(self, stems: Iterable[str], suffix: str) -> None:
        """Makes the two folders of a batch, unless one of its files would be refused.

        `suffix` is that of the exports.
        """
        from core.scene.project import PROJECT_FILE

        if self.out:
            format_of(self.out / f"*{suffix}", transparent=self.transparent)
        for own in (self.in_folders(stem, suffix) for stem in stems):
            if own.out:
                check_export_replaceable(own.out, self.frames)
            if own.save:
                PROJECT_FILE.check_replaceable(own.save)
        for folder in filter(None, (self.out, self.save)):
            make_folder(folder)

    def in_folders(self, stem: str, suffix: str) -> "Outputs":
        from core.scene.project import SUFFIX

        out = self.out and self.out / f"{stem}{suffix}"
        return replace(self, out=out, save=self.save and self.save / f"{stem}{SUFFIX}")

    def write(
        self,
        film: Film,
        library: Library,
        progress: Progress,
        warn: Callable[[str], None] = terminal.warn,
    ) -> None:
        if self.save:
            from core.library.disk.projects import save_project

            save_project(film, self.save, library)
        if self.out:
            from core.render.export.film import export, export_warnings

            for warning in export_warnings(film, self.out):
                warn(warning)
            renderer = Renderer(library)
            export(
                film,
                renderer,
                self.out,
                transparent=self.transparent,
                progress=progress,
                handout=self.handout,
            )
