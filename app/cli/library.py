"""`craft library list`, `export`, `rig`, `subjects`, `join` and `split`."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from app.cli import options, terminal

if TYPE_CHECKING:
    from app.cli.reports import Report
    from core.library.disk.store import Store
    from core.library.entries import LibraryEntry

library = Typer(name="library", help="List, export or correct a library.", rich_markup_mode=None)

Folder = Annotated[Path, Argument(metavar="DIR", help="A library's folder.")]
Clips = Annotated[list[str], Argument(metavar="ID...", help="Segments, as `subjects` prints them.")]


@library.command("list")
def list_items(folder: Folder, as_json: options.AsJson = False) -> None:
    """Print each segment and background, with its words and its place in its source."""
    from core.library.disk.store import Store

    store = Store.open(folder)
    for entry in store.entries():
        terminal.show(entry_report(store, entry), entry_summary(entry), as_json=as_json)


@library.command("export")
def export_items(
    folder: Folder,
    out: Annotated[Path, Option("-o", "--out", metavar="OUT", help="The folder to write.")],
    masks: Annotated[
        bool, Option("--masks", help="Write the segments' masks, as they lie in their sources.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Write each item as a folder of PNG frames."""
    from core.files import make_folder
    from core.library.disk.exporting import check_item_replaceable, export_frames, export_masks
    from core.library.disk.store import Store

    store = Store.open(folder)
    make_folder(out)
    entries = store.entries("segment" if masks else None)
    for entry in entries:
        check_item_replaceable(entry, store.reel(entry), out / entry.id, masks=masks)
    with terminal.working() as progress:
        for done, entry in enumerate(entries):
            progress("Exporting", done, len(entries))
            (export_masks if masks else export_frames)(entry, store.reel(entry), out / entry.id)
            report = entry_report(store, entry) | {"output": str(out / entry.id)}
            terminal.show(report, f"{entry_summary(entry)}  to {out / entry.id}", as_json=as_json)


@library.command("rig")
def rig_item(
    folder: Folder,
    item: Annotated[str, Argument(metavar="ID", help="A segment, as `list` prints it.")],
    body: Annotated[
        Literal["two legs", "four legs", "no limbs", "still"] | None,
        Option("--body", help="How it moves. By default, its shape decides."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the skeleton of a single picture afresh, or keep it stiff."""
    from core.library.disk.store import Store
    from core.rig.library import rig

    store = Store.open(folder)
    entry = rig(store, item, body)
    terminal.show(
        entry_report(store, entry), f"{entry_summary(entry)}  {entry.body}", as_json=as_json
    )


@library.command("subjects")
def list_subjects(
    folder: Folder,
    find: Annotated[
        bool, Option("--find", help="First match every figure and mark the scraps, as imports do.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Print each figure of the footage, with the clips that show it."""
    from core.ingest.subjects.recognition import recognising
    from core.library.disk.store import Store

    store = Store.open(folder)
    if find:
        with terminal.working() as progress:
            store.update_all(recognising(store, progress=progress))
    _show_subjects(store, None, as_json=as_json)


@library.command("join")
def join_subjects(folder: Folder, items: Clips, as_json: options.AsJson = False) -> None:
    """Make the subjects of these clips one. With a single clip, confirm its subject."""
    from core.ingest.subjects.grouping import joining
    from core.library.disk.store import Store

    store = Store.open(folder)
    _show_subjects(store, store.update_all(joining(store, items)), as_json=as_json)


@library.command("split")
def split_subject(folder: Folder, items: Clips, as_json: options.AsJson = False) -> None:
    """Take these clips out of their subject, to be someone else."""
    from core.ingest.subjects.grouping import splitting
    from core.library.disk.store import Store

    store = Store.open(folder)
    _show_subjects(store, store.update_all(splitting(store, items)), as_json=as_json)


def _show_subjects(store: "Store", items: Collection[str] | None, *, as_json: bool) -> None:
    """Print the subjects of these items, or all."""
    from core.ingest.subjects.grouping import subjects_of

    for subject in subjects_of(store.entries()):
        if items is not None and set(subject.ids).isdisjoint(items):
            continue
        report = {
            "subject": subject.records[0].subject,
            "title": subject.title,
            "guessed": subject.is_guessed,
            "segments": subject.ids,
            "scraps": {clip.id: clip.scrap for clip in subject.clips if clip.scrap},
        }
        title = _printable(subject.title or "no words") + " (guessed)" * subject.is_guessed
        lines = (f"  {entry_summary(clip)}  {clip.scrap or ''}".rstrip() for clip in subject.clips)
        terminal.show(report, "\n".join((title, *lines)), as_json=as_json)


def entry_report(store: "Store", entry: "LibraryEntry") -> "Report":
    return {
        "id": entry.id,
        "kind": entry.kind,
        "words": entry.words.all,
        "suggested": entry.words.suggested,
        "source": entry.source.name,
        "start": entry.source.start,
        "end": entry.source.end,
        "frames": entry.frames,
        **_skeleton_report(store, entry),
    }


def _skeleton_report(store: "Store", entry: "LibraryEntry") -> "Report":
    from core.errors import CraftError
    from core.rig.library import rigged_picture

    with suppress(CraftError):  # an item whose pictures are lost is still listed
        if picture := rigged_picture(entry, store.reel(entry)):
            return {"body": picture.found_plan, "joints": picture.joints}
    return {"body": None, "joints": None}


def entry_summary(entry: "LibraryEntry") -> str:
    words = (entry.words.text or "no words") + (" (suggested)" if entry.words.suggested else "")
    source = entry.source
    when = f", {source.start:.2f} to {source.end:.2f} s" if source.fps else ""
    return _printable(f"{entry.id}  {entry.kind:<10}  {words}  from {source.name}{when}")


def _printable(line: str) -> str:
    return "".join(filter(str.isprintable, line))  # a stranger's words must not steer a terminal
