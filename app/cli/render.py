"""`craft render`."""

import re
from dataclasses import replace
from math import isclose
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.cli import options, terminal
from core.errors import CraftError
from core.render.export.handout import Handout, PageLayout, Paper

_SAME_SHAPE = 0.005  # rounding to whole pixels changes a frame's aspect by less than this
_RANGE = re.compile(r"(\d{1,9})(?:(-)(\d{1,9})?)?")


def render(
    project: Annotated[Path, Argument(help="A .craft file.")],
    out: Annotated[Path, Option("-o", "--out", metavar="OUT", help=options.OUT_HELP)],
    size: Annotated[
        str | None, Option(metavar="WxH", help="In pixels, instead of the project's.")
    ] = None,
    fps: Annotated[
        int | None, Option(metavar="N", help="Frames a second, instead of the project's.")
    ] = None,
    scenes: Annotated[
        str | None, Option(metavar="N[-M]", help="Only this scene, or these, counted from 1.")
    ] = None,
    transparent: options.Transparent = False,
    layout: options.PdfLayout = PageLayout.ROWS,
    paper: options.PdfPaper = Paper.A4,
    as_json: options.AsJson = False,
) -> None:
    """Export a saved project. No model is loaded."""
    from app.cli.outputs import Outputs
    from app.cli.reports import film_reports
    from app.cli.summaries import show_scenes
    from core.compose.edits import reshape
    from core.library.disk.joining import joined
    from core.library.disk.projects import open_project
    from core.render.export.film import excerpt
    from core.rig.library import with_actions
    from core.scene.validation import check_frames
    from core.starter.library import starter_library

    outputs = Outputs(out, transparent=transparent, handout=Handout(layout, paper))
    outputs.check(project)
    film, carried = open_project(project, starter_library())
    library = with_actions(joined(carried, starter_library()))
    chosen = _scene_range("1-" if scenes is None else scenes, len(film.scenes))
    film = excerpt(film, chosen)
    width, height = film.size if size is None else options.parse_size(size)
    film = replace(film, size=(width, height), fps=film.fps if fps is None else fps)
    check_frames(film.size, film.fps)
    reshaped = tuple(
        scene
        if isclose(scene.camera.aspect, width / height, rel_tol=_SAME_SHAPE)
        else reshape(scene, library, width / height)
        for scene in film.scenes
    )
    film = replace(film, scenes=reshaped)

    with terminal.working() as progress:
        outputs.write(film, library, progress)
    reports = film_reports(film, library, {}, first=chosen.start + 1, in_full=as_json)
    show_scenes((report | outputs.report for report in reports), as_json=as_json)


def _scene_range(text: str, count: int) -> range:
    """The scenes that "3", "2-5" or "4-" names, counted from 0."""
    match = _RANGE.fullmatch(text.replace(" ", ""))
    if match is None:
        raise CraftError(f"--scenes takes a number or a range, such as 3 or 2-5, not {text!r}.")
    first, dash, last = match.groups()
    return range(int(first) - 1, int(last or (count if dash else first)))
