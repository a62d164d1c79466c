"""`craft read` and `craft compose`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from app.cli import options, terminal
from app.cli.batch import lines
from app.cli.library import Libraries, Weights
from core.errors import CraftError
from core.paths import WEIGHTS
from core.scene.scene import DEFAULT_FPS, DEFAULT_SIZE


class BatchFormat(StrEnum):
    MP4 = "mp4"
    WEBM = "webm"
    MOV = "mov"
    GIF = "gif"
    PNG = "png"
    JPG = "jpg"
    FRAMES = "frames"


def read(
    caption: options.Caption = None,
    file: options.CaptionFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Show what the reader understands of a caption."""
    todo = lines(caption, file)

    from app.cli.reports import reading_report
    from app.cli.summaries import reading_summary
    from core.language.encoder import TextEncoder
    from core.language.reader import Reader

    with terminal.working() as progress:
        reader = Reader(TextEncoder.load(progress))
        for done, line in enumerate(todo):
            progress("Reading", done, len(todo))
            report = reading_report(line.reading(reader.read))
            for warning in report["warnings"]:
                line.warn(warning)
            terminal.show(report, reading_summary(report), as_json=as_json)


def compose(
    caption: options.Caption = None,
    file: options.CaptionFile = None,
    out: Annotated[
        Path | None,
        Option("-o", "--out", metavar="OUT", help=f"{options.OUT_HELP} With --from, a folder."),
    ] = None,
    batch_format: Annotated[
        BatchFormat | None,
        Option("--format", help="With --from, what to export. [default: mp4; transparent: webm]"),
    ] = None,
    save: Annotated[
        Path | None,
        Option(metavar="PROJECT", help="Save a .craft project. With --from, a folder of them."),
    ] = None,
    libraries: Libraries = None,
    weights: Weights = None,
    size: Annotated[str, Option(metavar="WxH", help="In pixels.")] = "{}x{}".format(*DEFAULT_SIZE),
    fps: Annotated[int, Option(metavar="N", help="Frames a second.")] = DEFAULT_FPS,
    seconds: Annotated[
        float | None, Option(metavar="S", help="The duration. [default: 3 for each turn]")
    ] = None,
    seed: Annotated[
        int, Option(metavar="N", min=0, max=2**32 - 1, help="Any but 0 samples another take.")
    ] = 0,
    transparent: options.Transparent = False,
    raw: Annotated[bool, Option("--raw", help="Do not refine contact.")] = False,
    no_labels: Annotated[
        bool, Option("--no-labels", help="Retrieve by the learned score alone.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Compose a scene from a caption, and export or save it."""
    todo = lines(caption, file)

    from app.cli.composing import Order

    if batch_format and file is None:
        raise CraftError("--format goes with --from. For one caption, OUT's extension picks it.")
    chosen = batch_format or (BatchFormat.WEBM if transparent else BatchFormat.MP4)
    suffix = "" if chosen is BatchFormat.FRAMES else f".{chosen}"
    order = Order(options.parse_size(size), fps, seconds, seed, transparent, out, suffix, save)
    order.check(todo[0])

    from core.compose.libraries import open_libraries

    library = open_libraries(libraries or ())

    from app.cli.summaries import scene_summary
    from core.compose.composer import Composer

    with terminal.working() as progress:
        composer = Composer.load(
            progress,
            library=library,
            weights=weights or WEIGHTS,
            refine=not raw,
            labels=not no_labels,
        )
        for done, line in enumerate(todo):
            progress("Composing", done, len(todo))
            report = order.fill(line, composer, progress)
            terminal.show(report, scene_summary(report), as_json=as_json)
