"""What one import is about to add to a library. Its pixels wait in a folder of their own."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from hashlib import file_digest, sha256
from pathlib import Path
from statistics import median

from core.errors import CraftError
from core.library.disk import measurements
from core.library.disk.clips import Clip, ClipAppearance
from core.library.entries import (
    NO_WORDS,
    ItemLabels,
    Kind,
    LibraryEntry,
    Provenance,
    RelativeAnchor,
)
from core.library.reel import Reel, ReelFrame, write_reel
from core.library.segment import Facing


def content_key(*parts: Path | bytes | str | float | None) -> str:
    """A hash of files' content and of options, which names an import wherever its files lie."""
    key = sha256()
    for part in parts:
        key.update(_digest(part) if isinstance(part, Path) else repr(part).encode())
    return key.hexdigest()


class ImportBatch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.entries: dict[str, LibraryEntry] = {}
        self.clips: list[Clip] = []
        self.added: list[LibraryEntry] = []  # once it is committed: those that the library lacked

    def add_segment(
        self,
        frames: Iterable[ReelFrame],
        source: Provenance,
        words: ItemLabels = NO_WORDS,
        *,
        subject: str = "",
        facing: Facing | None = None,
        height: float | None = None,
        anchors: Mapping[str, RelativeAnchor] | None = None,
        is_drawing: bool = False,
    ) -> LibraryEntry:
        """Add a segment. Frames are trimmed to what shows, and written as they come."""
        entry, reel = self._written("segment", frames, source, words)
        self.entries[entry.id] = replace(
            entry,
            subject=subject,
            facing=facing,
            seems_to_face=measurements.facing(reel),
            height=height,
            anchors=dict(anchors or {}),
            is_drawing=is_drawing,
        )
        return self.entries[entry.id]

    def add_background(
        self,
        frames: Iterable[ReelFrame],
        source: Provenance,
        words: ItemLabels = NO_WORDS,
        *,
        ground: float | None = None,
    ) -> LibraryEntry:
        entry, reel = self._written("background", frames, source, words)
        ground = measurements.ground_line(reel) if ground is None else ground
        self.entries[entry.id] = replace(entry, ground=ground)
        return self.entries[entry.id]

    def add_clip(self, clip: Clip) -> None:
        """Add a captioned clip.

        An appearance without boxes takes those of its segment, which must be of this batch.
        """
        boxed = replace(
            clip, appearances=tuple(self._boxed(shown, clip) for shown in clip.appearances)
        )
        boxed.check()
        self.clips.append(boxed)

    def reel_path(self, item: str) -> Path:
        return self._folder / item

    def _written(
        self, kind: Kind, frames: Iterable[ReelFrame], source: Provenance, words: ItemLabels
    ) -> tuple[LibraryEntry, Reel]:
        draft = self._folder / "draft"
        frame_infos = write_reel(draft, kind, frames, source)
        if not frame_infos:
            raise CraftError(f"There is nothing to see in this {kind} of {source.name}.")
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        item = f"{kind[0]}-{content_key(draft, float(source.start))[:16]}"
        reel = Reel(self._folder, draft.replace(self.reel_path(item)).name, kind)
        shown = measurements.whole_frames(reel, source.size)
        played = frame_infos[shown.start : shown.stop]
        count, lasting = len(played), played[-1].seconds - played[0].seconds
        entry = LibraryEntry(
            id=item,
            kind=kind,
            source=source,
            words=words,
            frames=len(frame_infos),
            seconds=lasting * count / (count - 1) if lasting else 0.0,  # the last frame lasts too
            first=shown.start,
            aspect=median(frame.box.width for frame in played)
            / median(frame.box.height for frame in played),
            returns=not measurements.travel(reel)
            and measurements.has_seam(reel, shown),  # nobody may walk backward
        )
        return entry, reel

    def _boxed(self, appearance: ClipAppearance, clip: Clip) -> ClipAppearance:
        if appearance.boxes or appearance.segment is None:
            return appearance
        late = max(self.entries[appearance.segment].source.start - clip.source.start, 0.0)
        frame_infos = Reel(self._folder, appearance.segment, "segment").frame_infos
        return replace(
            appearance, boxes=tuple((late + frame.seconds, frame.box) for frame in frame_infos)
        )


def _digest(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").digest()
    except OSError as error:
        raise CraftError(f"Cannot open {path}: {error.strerror}.") from error
