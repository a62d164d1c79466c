"""From a script to its film, its files and its reports."""

from collections import defaultdict
from dataclasses import dataclass, replace

from app.cli import terminal
from app.cli.composing import Order
from app.cli.reports import scene_report
from app.cli.summaries import scene_summary
from core.compose.composer import Composer
from core.compose.opening import held_to
from core.compose.proposal import Candidate, Proposal
from core.film import dialogue, scenes
from core.film.telling import film_from
from core.language.script import Script
from core.library.library import Library
from core.library.projects import save_project
from core.progress import Progress
from core.render.export import export, export_warnings
from core.render.fuse import Renderer
from core.scene.scene import Film, Step
from core.scene.speech import Lettering, Sound, Speech

Candidates = dict[int, dict[Step, tuple[Candidate, ...]]]
"""For each scene, those that each step had as it was taken."""


@dataclass(frozen=True)
class Presentation:
    """What `craft film` takes besides an order. None leaves a matter to the script."""

    lettering: Lettering
    narration: bool | None
    voices: bool
    music: Sound | None
    title: str | None


def shoot(
    script: Script, order: Order, asked: Presentation, composer: Composer, progress: Progress
) -> tuple[Film, Candidates]:
    candidates: Candidates = defaultdict(dict)

    def note(index: int, proposal: Proposal) -> None:
        candidates[index][proposal.step] = proposal.candidates

    film = film_from(
        script,
        composer,
        size=order.size,
        fps=order.fps,
        seed=order.seed,
        progress=progress,
        on_proposal=note,
    )
    narration = film.speech.narration if asked.narration is None else asked.narration
    film = dialogue.set_speech(film, Speech(asked.lettering, narration, asked.voices))
    film = scenes.set_music(dialogue.voiced(film, composer.library, progress), asked.music)
    if asked.title is not None:
        film = scenes.set_title(film, asked.title)
    if order.seconds is not None:
        film = replace(film, scenes=tuple(held_to(it, order.seconds) for it in film.scenes))
    return film, candidates


def deliver(
    film: Film,
    candidates: Candidates,
    order: Order,
    library: Library,
    progress: Progress,
    *,
    as_json: bool,
) -> None:
    for number, scene in enumerate(film.scenes, start=1):
        for message in dict.fromkeys(notice.message for notice in scene.notices):
            terminal.warn(f"Scene {number}: {message}")
    out, save = order.out, order.save
    if save:
        save_project(film, save, library)
    if out:
        for warning in export_warnings(film, out):
            terminal.warn(warning)
        export(film, Renderer(library), out, transparent=order.transparent, progress=progress)

    files = {"output": out and str(out), "project": save and str(save)}
    for index, scene in enumerate(film.scenes):
        report = scene_report(scene, film, library, candidates[index])
        is_last = index == len(film.scenes) - 1
        summary = scene_summary(report | files if is_last else report)
        terminal.show(report | files, summary, as_json=as_json)
