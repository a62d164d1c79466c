"""`craft ingest`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from app.cli import options, terminal
from app.cli.library import entry_report, entry_summary
from core.errors import CraftError
from core.scene.text import well_formed

if TYPE_CHECKING:
    from core.downloads import Model
    from core.ingest.library_items import ImportResult
    from core.library.disk.store import Store


def ingest(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Pictures and videos.")],
    library: Annotated[
        Path, Option("--library", metavar="DIR", help="The library, which is made if need be.")
    ],
    name: Annotated[
        str, Option(metavar="WORDS", help='What the main subject is called: "Rex, dog".')
    ] = "",
    setting: Annotated[
        str, Option(metavar="WORDS", help='What the background is called: "garden".')
    ] = "",
    boxes: Annotated[
        Path | None, Option(metavar="FILE", help="JSON with each subject's boxes on key frames.")
    ] = None,
    find: Annotated[
        str | None, Option(metavar="WORDS", help='Find these subjects: "dog, person".')
    ] = None,
    whole: Annotated[
        bool, Option("--whole", help="Cut nothing out: each shot becomes a background.")
    ] = False,
    cutter: Annotated[
        Literal["sam", "grabcut"] | None,
        Option(help="SAM 2.1, or the paper's way, which downloads nothing unless to --find."),
    ] = None,
    background: Annotated[bool, Option(help="Keep what is left behind the subjects.")] = True,
    suggest: Annotated[bool, Option(help="Suggest words and captions for what has none.")] = True,
    as_json: options.AsJson = False,
) -> None:
    """Cut the subjects out of pictures and videos, and add them and their backgrounds."""
    from core.downloads import DETECTOR
    from core.ingest.clip import Notes
    from core.ingest.decode.source import open_source
    from core.ingest.find.box_file import read_boxes
    from core.ingest.find.prompts import check_name, search_words
    from core.ingest.importer import Importer
    from core.library.disk.store import Store

    if sum((boxes is not None, find is not None, whole)) > 1:
        raise CraftError("Give only one of --boxes, --find and --whole.")
    name, setting = well_formed(name), well_formed(setting)
    check_name(name)
    check_name(setting)
    words = [] if find is None else search_words(well_formed(find))
    subjects = (
        [replace(subject, name=subject.name or name) for subject in read_boxes(boxes)]
        if boxes
        else []
    )

    def may_fetch(model: "Model") -> bool:
        wanted = (not whole and cutter != "grabcut") or (bool(words) and model is DETECTOR)
        if wanted:
            terminal.warn(f"Downloading {model}, once.")
        return wanted

    store = Store.create(library)
    importer = Importer(store, cutter, suggests=suggest, may_fetch=may_fetch)
    notes = Notes(background, setting)
    refused = False
    with terminal.working() as progress:
        for path in files:
            try:
                source = open_source(path)
                if whole:
                    is_place = not source.has_alpha
                    label = (setting or name) if is_place else name
                    added = importer.add_whole(
                        source, None, label, progress, as_background=is_place
                    )
                elif subjects:
                    added = importer.add_subjects(source, subjects, notes=notes, progress=progress)
                else:
                    added = importer.add_file(
                        source, words=words, name=name, notes=notes, progress=progress
                    )
            except CraftError as error:
                terminal.complain(str(error) if path.name in str(error) else f"{path}: {error}")
                refused = True
            else:
                _report(path, added, store, wants_subjects=not whole, as_json=as_json)
    if refused:
        raise Exit(1)


def _report(
    path: Path, added: "ImportResult", store: "Store", *, wants_subjects: bool, as_json: bool
) -> None:
    for warning in added.warnings:
        terminal.warn(warning)
    if wants_subjects and not added.segments:
        terminal.warn(f"No subject was found in {path}. Point one out with --boxes or --find.")
    if added.ids and added.known:
        terminal.warn(f"{path} is already in the library.")
    for entry in (store.entry(item) for item in added.ids if item in added.new):
        terminal.show(entry_report(store, entry), entry_summary(entry), as_json=as_json)
