"""Puts cut-outs and backgrounds into a library, with their words and their places.

Each clip is one batch, named by the file's content and by what was asked. So an import that was
stopped takes up where it left off, and one that is repeated adds nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from core.ingest.decode.source import MediaSource
from core.ingest.large_models import ImportModels
from core.ingest.subjects.recognition import recognising
from core.library import entries
from core.library.disk.batch import ImportBatch, content_key
from core.library.disk.store import Store
from core.library.entries import ItemLabels, LibraryEntry
from core.library.reel import ReelFrame
from core.library.segment import Pixels
from core.scene.text import well_formed


@dataclass(frozen=True)
class ImportResult:
    """The ids of the items that an import gave, and its warnings."""

    segments: tuple[str, ...] = ()
    backgrounds: tuple[str, ...] = ()
    new: frozenset[str] = frozenset()  # those that the library lacked
    warnings: tuple[str, ...] = ()

    @property
    def known(self) -> bool:
        return not self.new

    @property
    def ids(self) -> list[str]:
        return [*self.segments, *self.backgrounds]

    def __add__(self, other: "ImportResult") -> "ImportResult":
        return ImportResult(
            self.segments + other.segments,
            self.backgrounds + other.backgrounds,
            self.new | other.new,
            self.warnings + other.warnings,
        )


@dataclass(frozen=True)
class BatchRunner:
    """Runs each piece of an import as one batch of a library."""

    store: Store
    tools: ImportModels

    def add(
        self, source: MediaSource, asked: object, work: Callable[["ItemWriter"], object]
    ) -> ImportResult:
        """Does the work as one batch, unless the library already has its result."""
        # Libraries store this key, so the classes in `asked` must keep their names and fields.
        key = content_key(source.digest, repr(asked))
        new: list[LibraryEntry] = []
        if not self.store.has(key):
            with self.store.adding(key) as batch:
                work(ItemWriter(batch, source, self.tools))
            new = batch.added
            for entry in batch.entries.values():  # what was there already takes its new name
                if entry not in new and entry.words.all and not entry.words.suggested:
                    self.store.update(entry.id, words=entry.words)
            if filmed := [entry.id for entry in new if entry.subject]:
                self.store.update_all(recognising(self.store, filmed))
        held = self.store.entries(part=key)
        return ImportResult(
            tuple(entry.id for entry in held if entry.kind == "segment"),
            tuple(entry.id for entry in held if entry.kind == "background"),
            frozenset(entry.id for entry in new),
            self.tools.take_warnings(),
        )


def origin(source: MediaSource, frames: range) -> entries.Provenance:
    """Where in its file something was taken from."""
    fps = source.frame_count / source.seconds if source.seconds else 0.0
    name = well_formed(source.path.name)
    start, end = source.time_at(frames.start), source.time_at(frames.stop)
    return entries.Provenance(name, source.size, fps, frames.start, start, end)


@dataclass(frozen=True)
class ItemWriter:
    """Writes a source's items to a batch.

    What has no name gets suggested words, from one typical picture of it.
    """

    batch: ImportBatch
    source: MediaSource
    tools: ImportModels

    def segment(
        self,
        frames: Iterable[ReelFrame],
        span: range,
        name: str,
        portrait: Pixels,
        subject: str = "",
    ) -> LibraryEntry:
        words = ItemLabels.parse(name)
        if not words.all and (describer := self.tools.describer):
            words = _suggested(describer.name_cut_out([portrait]))
        source, is_drawing = origin(self.source, span), not subject  # only footage has subjects
        return self.batch.add_segment(frames, source, words, subject=subject, is_drawing=is_drawing)

    def background(
        self, pictures: Iterable[Pixels], indices: Sequence[int], span: range, setting: str
    ) -> LibraryEntry:
        """Write a background, from a picture for each index or a single one for them all."""
        pictures = iter(pictures)
        first = next(pictures)
        words = ItemLabels.parse(setting.lower())
        if not words.all and (describer := self.tools.describer):
            words = _suggested(describer.name_background([first]))
        numbered = zip(chain([first], pictures), indices, strict=False)
        frames = (ReelFrame(picture, self.source.times[at], number=at) for picture, at in numbered)
        return self.batch.add_background(frames, origin(self.source, span), words)


def _suggested(nouns: tuple[str, ...]) -> ItemLabels:
    return ItemLabels(nouns, suggested=bool(nouns))
