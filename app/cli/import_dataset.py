"""`craft import`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from app.cli import options, terminal
from core.errors import CraftError
from core.progress import Progress

if TYPE_CHECKING:
    from core.datasets.importing import DatasetPart

_NAMED_SKIPS = 50  # in warnings; the report names them all


class DataSet(StrEnum):
    FLINTSTONES = "flintstones"
    COCO = "coco"
    VRD = "vrd"


def import_data(
    data_set: Annotated[DataSet, Argument(metavar="flintstones|coco|vrd", case_sensitive=False)],
    path: Annotated[Path, Argument(help="The folder that holds the data set.")],
    library: Annotated[Path, Option(metavar="DIR", help="The library to add to, or to make.")],
    as_json: options.AsJson = False,
) -> None:
    """Import a published data set, to train on or to compose from."""
    from core.datasets.importing import import_parts
    from core.library.disk.store import Store

    with terminal.working() as progress:
        parts = _parts(data_set, path, progress)
        tally = import_parts(parts, Store.create(library), progress)
    for skipped in tally.skipped[:_NAMED_SKIPS]:
        terminal.warn(f"Skipped {skipped}")
    if len(tally.skipped) > _NAMED_SKIPS:
        terminal.warn(f"Skipped {len(tally.skipped) - _NAMED_SKIPS:,} more, which --json names.")
    added = {f"{kind}s": tally.added[kind] for kind in ("segment", "background", "clip")}
    if not (tally.known or any(added.values())):
        raise CraftError(f"Nothing in {path} could be imported.")
    report = {"library": str(library), **added, "known": tally.known, "skipped": tally.skipped}
    counts = added | {"already there": tally.known, "skipped": len(tally.skipped)}
    summary = ", ".join(f"{name} {count:,}" for name, count in counts.items())
    terminal.show(report, f"{library}: {summary}", as_json=as_json)


def _parts(data_set: DataSet, path: Path, progress: Progress) -> list["DatasetPart"]:
    from core.datasets import coco, flintstones, vrd

    if data_set is DataSet.VRD:
        return vrd.parts(path)

    from core.language.encoder import TextEncoder
    from core.language.reader import Reader

    read = Reader(TextEncoder.load(progress)).read
    if data_set is DataSet.COCO:
        return coco.parts(path, read)
    parts = flintstones.parts(path, read)
    if not flintstones.has_pixels(path):
        terminal.warn(f"{path} has no video_frames folder, so only the layouts are imported.")
    return parts
