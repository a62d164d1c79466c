"""`craft read` and `craft compose`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from app.cli import options, terminal
from app.cli.batch import lines
from app.cli.library import Libraries, Weights
from core.errors import CraftError
from core.scene.scene import DEFAULT_FPS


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
    size: options.Size = options.USUAL_SIZE,
    fps: options.Fps = DEFAULT_FPS,
    seconds: Annotated[
        float | None, Option(metavar="S", help="The duration. [default: 3 for each turn]")
    ] = None,
    seed: options.Seed = 0,
    transparent: options.Transparent = False,
    raw: options.Raw = False,
    no_labels: options.NoLabels = False,
    as_json: options.AsJson = False,
) -> None:
    """Compose a scene from a caption, and export or save it."""
    todo = lines(caption, file)

    from app.cli.composing import Order, load_composer
    from app.cli.summaries import scene_summary

    if batch_format and file is None:
        raise CraftError("--format goes with --from. For one caption, OUT's extension picks it.")
    chosen = batch_format or (BatchFormat.WEBM if transparent else BatchFormat.MP4)
    suffix = "" if chosen is BatchFormat.FRAMES else f".{chosen}"
    order = Order(options.parse_size(size), fps, seconds, seed, transparent, out, suffix, save)
    order.check(todo[0])

    with terminal.working() as progress:
        only = None if file else todo[0].caption  # in a batch, no caption stops the rest
        composer = load_composer(
            progress, libraries, weights, raw=raw, no_labels=no_labels, caption=only
        )
        for done, line in enumerate(todo):
            progress("Composing", done, len(todo))
            report = order.fill(line, composer, progress)
            terminal.show(report, scene_summary(report), as_json=as_json)
