"""Opening a project for use with a library, which must have everything that the project shows."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from core.errors import CraftError
from core.library.library import Library
from core.scene import project
from core.scene.scene import Film, Scene


def open_project(path: Path, library: Library) -> Film:
    film = project.load(path)
    missing = dict.fromkeys(name for scene in film.scenes for name in _missing(scene, library))
    if missing:
        raise CraftError(f"{path} uses what is missing from the library: {', '.join(missing)}.")
    return film


def _missing(scene: Scene, library: Library) -> Iterator[str]:
    if scene.backdrop and scene.backdrop.background not in library.backgrounds:
        yield f"the background {scene.backdrop.background!r}"
    for pick in (span.pick for placed in scene.placements for span in placed.spans):
        if pick.segment not in library.segments:
            yield f"the segment {pick.segment!r}"
            continue
        variant = asdict(pick.variant)
        for aspect, offered in library.segment(pick.segment).record.offers.items():
            if variant[aspect] not in (None, *offered):
                yield f"the {aspect} {variant[aspect]!r} of the segment {pick.segment!r}"
