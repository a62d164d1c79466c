"""`craft render`."""

from dataclasses import replace
from math import isclose
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.cli import options, terminal

_SAME_SHAPE = 0.005  # rounding to whole pixels changes a frame's aspect by less than this


def render(
    project: Annotated[Path, Argument(help="A .craft file.")],
    out: Annotated[Path, Option("-o", "--out", metavar="OUT", help=options.OUT_HELP)],
    size: Annotated[
        str | None, Option(metavar="WxH", help="In pixels, instead of the project's.")
    ] = None,
    fps: Annotated[
        int | None, Option(metavar="N", help="Frames a second, instead of the project's.")
    ] = None,
    transparent: options.Transparent = False,
    as_json: options.AsJson = False,
) -> None:
    """Export a saved project. No model is loaded."""
    from app.cli.reports import scene_report
    from app.cli.summaries import scene_summary
    from core.compose.edits import reshape
    from core.library.joining import joined
    from core.library.projects import open_project
    from core.render.export import export
    from core.render.formats import playback_warning
    from core.render.fuse import Renderer
    from core.scene.validation import check_frames
    from core.starter.library import starter_library

    film, carried = open_project(project, starter_library())
    library = joined(carried, starter_library())
    width, height = film.size if size is None else options.parse_size(size)
    film = replace(film, size=(width, height), fps=film.fps if fps is None else fps)
    check_frames(film.size, film.fps)
    scenes = tuple(
        scene
        if isclose(scene.camera.aspect, width / height, rel_tol=_SAME_SHAPE)
        else reshape(scene, library, width / height)
        for scene in film.scenes
    )
    film = replace(film, scenes=scenes)

    if warning := playback_warning(out, film.size):
        terminal.warn(warning)
    with terminal.working() as progress:
        export(film, Renderer(library), out, transparent=transparent, progress=progress)
    for scene in film.scenes:
        report = scene_report(scene, film, library, {}) | {"output": str(out)}
        terminal.show(report, scene_summary(report), as_json=as_json)
