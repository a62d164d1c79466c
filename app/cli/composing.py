"""From a caption to its scene, its files and its report."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli import terminal
from app.cli.batch import Line
from app.cli.reports import Report, scene_report
from core.compose.libraries import open_libraries
from core.compose.opening import open_scene
from core.compose.proposal import Candidate, Proposal
from core.errors import CraftError
from core.files import check_writable, named_failures
from core.library.projects import save_project
from core.paths import WEIGHTS
from core.progress import Progress
from core.render.export import check_output, export, export_warnings
from core.render.formats import format_of
from core.render.fuse import Renderer
from core.scene import project
from core.scene.camera import Camera
from core.scene.reading import Notice, Reading
from core.scene.scene import Film, Scene, Step
from core.scene.validation import check_frames, check_reading, check_seconds

if TYPE_CHECKING:
    from core.compose.composer import Composer

_NOTHING_TO_SHOW = "There is nothing to show."


@dataclass(frozen=True)
class Order:
    """What `craft compose` is to make of each caption."""

    size: tuple[int, int]
    fps: int
    seconds: float | None
    seed: int
    transparent: bool
    out: Path | None
    batch_suffix: str
    save: Path | None

    def check(self, first: Line) -> None:
        """Refuses what could not be made, before the models take their seconds to load."""
        check_frames(self.size, self.fps)
        if first.number is None:
            check_reading(Reading(first.caption))
        if self.seconds is not None:
            check_seconds(self.seconds)
        out = self.out and first.path(self.out, self.batch_suffix)
        save = self.save and first.path(self.save, project.SUFFIX)
        if out and save and out.resolve() == save.resolve():
            raise CraftError(f"-o and --save cannot both write {out}.")
        if out:
            format_of(out, transparent=self.transparent)
        if first.number is not None:
            for folder in filter(None, (self.out, self.save)):
                check_writable(folder, folder=True)
                with named_failures(folder):
                    folder.mkdir(exist_ok=True)
        if out:
            check_output(out, self.transparent)
        if save:
            check_writable(save)

    def fill(self, line: Line, composer: "Composer", progress: Progress) -> Report:
        scene, candidates = self._compose(line, composer)
        shows = _shows_something(scene, self.transparent)
        if not shows:
            scene = _with_nothing_to_show(scene, line)
        for notice in scene.notices:
            line.warn(notice.message)

        film = Film((scene,), self.size, self.fps)
        report = scene_report(scene, film, composer.library, candidates)
        report |= {"output": None, "project": None}
        if shows and self.save:
            path = line.path(self.save, project.SUFFIX)
            save_project(film, path, composer.library)
            report["project"] = str(path)
        if shows and self.out:
            path = line.path(self.out, self.batch_suffix)
            for warning in export_warnings(film, path):
                line.warn(warning)
            renderer = Renderer(composer.library)
            export(film, renderer, path, transparent=self.transparent, progress=progress)
            report["output"] = str(path)
        return report

    def _compose(
        self, line: Line, composer: "Composer"
    ) -> tuple[Scene, dict[Step, tuple[Candidate, ...]]]:
        width, height = self.size
        reading = line.reading(composer.read)
        scene = open_scene(reading, Camera.standard(width / height), self.seconds)
        candidates = {}

        def note(proposal: Proposal) -> None:
            candidates[proposal.step] = proposal.candidates

        if reading.entities or reading.setting:
            scene = composer.complete(scene, seed=self.seed, on_proposal=note)
        return scene, candidates


def load_composer(
    progress: Progress,
    libraries: list[Path] | None,
    weights: Path | None,
    *,
    raw: bool,
    no_labels: bool,
    caption: str | None = None,
) -> "Composer":
    """A wrong folder, or a caption that cannot be read, is refused before PyTorch loads."""
    from core.language.encoder import TextEncoder
    from core.language.reader import Reader

    library, encoder = open_libraries(libraries or ()), TextEncoder.load(progress)
    if caption is not None:
        Reader(encoder).read(caption, own_names=library.own_words)

    from core.compose.composer import Composer

    composer = Composer.load(
        progress,
        library=library,
        weights=weights or WEIGHTS,
        encoder=encoder,
        refine=not raw,
        labels=not no_labels,
    )
    for warning in composer.warnings:
        terminal.warn(warning)
    return composer


def _shows_something(scene: Scene, transparent: bool) -> bool:
    anyone = any(placed.spans for placed in scene.placements)
    return anyone or (scene.reading.setting is not None and not transparent)


def _with_nothing_to_show(scene: Scene, line: Line) -> Scene:
    """A single caption fails, saying why. One of a batch gets a warning."""
    reasons = [notice.message for notice in scene.notices]
    if line.number is None:
        raise CraftError(" ".join([_NOTHING_TO_SHOW, *reasons]))
    notices = (*scene.reading.notices, Notice(_NOTHING_TO_SHOW))
    return replace(scene, reading=replace(scene.reading, notices=notices))
