"""The work that needs large models. They load on first use, on the thread that calls for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from app.document.jobs import explain
from app.footage.markup import Markup
from app.footage.open_file import Footage, MaskPreview
from core.errors import CraftError
from core.ingest.cutters import load_cutter
from core.ingest.decode.source import MediaSource, open_source
from core.ingest.drawings.sources import pointed_out
from core.ingest.find.prompts import Hint, Subject
from core.ingest.large_models import ImportModels, never
from core.library.disk.store import Store
from core.progress import Progress

if TYPE_CHECKING:
    from core.ingest.importer import Importer, ImportResult


@dataclass(frozen=True)
class ImportOutcome:
    items: tuple[str, ...] = ()  # their ids
    warnings: tuple[str, ...] = ()
    is_new: bool = False  # whether the library lacked any of them

    def plus(self, added: "ImportResult") -> "ImportOutcome":
        items = (*self.items, *added.ids)
        return ImportOutcome(
            items, (*self.warnings, *added.warnings), self.is_new or not added.known
        )


def preview(source: MediaSource, hint: Hint, cutter: str, progress: Progress) -> MaskPreview:
    if (drawing := pointed_out(source, hint)) is not None:
        return MaskPreview.of(drawing)
    alpha = load_cutter(cutter, progress).preview(source, hint)
    return MaskPreview.of(np.dstack([source.frame(hint.frame, max(alpha.shape)), alpha]))


def importer(library: Path, cutter: str) -> "Importer":
    from core.ingest.importer import Importer

    return Importer(Store.create(library), cutter)


def find(footage: Footage, frame: int, words: Sequence[str], progress: Progress) -> list[Subject]:
    tools = ImportModels(None, suggests=False, may_fetch=never)
    tools.progress = progress
    return tools.find(footage.source, footage.clip_at(frame), words)


def add_files(paths: Sequence[Path], importer: "Importer", progress: Progress) -> ImportOutcome:
    """Add each file with its obvious subjects. One that is refused is named, and the rest go on."""
    outcome = ImportOutcome()
    for number, path in enumerate(paths, 1):
        within = partial(_report_within, f"File {number} of {len(paths)}", progress)
        within(f"Opening {path.name}", 0, 0)
        try:
            outcome = outcome.plus(importer.add_file(open_source(path), progress=within))
        except CraftError as error:
            outcome = replace(outcome, warnings=(*outcome.warnings, explain(error)))
    return outcome


def add_shot(
    footage: Footage, frame: int, setting: str, importer: "Importer", progress: Progress
) -> ImportOutcome:
    source, shot = footage.source, footage.shot_at(frame)
    added = importer.add_whole(source, shot, setting, as_background=True, progress=progress)
    return ImportOutcome().plus(added)


def add_marked(
    footage: Footage, markup: Markup, importer: "Importer", progress: Progress
) -> ImportOutcome:
    """Add each clip that has marks, with the subjects that are marked in it."""
    tied, spans = markup.caption.tied(markup.names), markup.caption.spans(markup.names)
    subjects = {
        number: replace(subject, name=subject.name or (tied[number].noun if number in tied else ""))
        for number, subject in enumerate(markup.subjects)
    }
    outcome = ImportOutcome()
    for number, subject in list(subjects.items()):
        if subject.hints and subject.hints == tuple(footage.ready_made):
            added = importer.add_whole(footage.source, name=subject.name, progress=progress)
            outcome = outcome.plus(added)
            del subjects[number]
    for clip in footage.clips:
        present = {
            number: replace(subject, name=subjects[number].name)
            for number, subject in markup.marked_in(clip).items()
            if number in subjects
        }
        if present:
            added = importer.add_clip(
                footage.source,
                clip,
                list(present.values()),
                background=markup.background,
                setting=markup.setting,
                caption=markup.caption.text.rstrip(),
                phrases={
                    place: spans[index] for place, index in enumerate(present) if index in spans
                },
                tracks=footage.tracks_in(clip, importer.cutter_name),
                progress=progress,
            )
            outcome = outcome.plus(added)
    return outcome


def _report_within(part: str, progress: Progress, task: str, done: int, total: int) -> None:
    progress(f"{part}: {task}", done, total)
