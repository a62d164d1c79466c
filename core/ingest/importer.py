"""Adds footage to a library, a clip at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from core.downloads import Model
from core.errors import CraftError
from core.ingest import whole
from core.ingest.clip import NO_NOTES, Notes, TrackedSubject, write_clip
from core.ingest.cutters.shot_tracking import Tracks, track_subject
from core.ingest.decode.source import MediaSource
from core.ingest.drawings.doubts import doubt_about
from core.ingest.drawings.sources import main_figure, page_in, pointed_out
from core.ingest.find.prompts import Subject, check_hints
from core.ingest.large_models import ImportModels, never
from core.ingest.library_items import BatchRunner, ImportResult, ItemWriter
from core.ingest.shots import LONGEST_CLIP_SECONDS, clips_of, find_shots
from core.library.disk.batch import content_key
from core.library.disk.store import Store
from core.library.entries import ItemLabels
from core.library.segment import Pixels
from core.progress import Progress, silent

__all__ = ["ImportResult", "Importer", "Notes"]


class Importer:
    """Adds footage to one library, from one thread at a time.

    Without a cutter's name, it takes the best that it can have.
    """

    def __init__(
        self,
        store: Store,
        cutter: str | None = None,
        *,
        suggests: bool = True,
        may_fetch: Callable[[Model], bool] = never,
    ) -> None:
        self._tools = ImportModels(cutter, suggests, may_fetch)
        self._batches = BatchRunner(store, self._tools)

    @property
    def cutter_name(self) -> str:
        return self._tools.cutter_name

    def add_file(
        self,
        source: MediaSource,
        *,
        words: Sequence[str] = (),
        name: str = "",
        notes: Notes = NO_NOTES,
        progress: Progress = silent,
    ) -> ImportResult:
        """Find and add the subjects of every clip. The most prominent one gets the name."""
        self._tools.progress = progress
        if not words and (source.has_alpha or page_in(source)):
            return self.add_whole(source, name=name, progress=progress)

        def work(clip: range, writer: ItemWriter) -> None:
            subjects = _named(self._tools.find(source, clip, words), name)
            if words and not subjects:
                return
            is_a_place = source.is_still and not subjects
            setting = notes.setting or (name if is_a_place else "")
            own = replace(notes, setting=setting, keeps_props=not words)
            write_clip(writer, clip, self._follow(source, [clip], subjects), own)

        clips = [clip for shot in find_shots(source, progress) for clip in clips_of(source, shot)]
        asked = (tuple(words), name, notes, self._tools.cutter_name)
        added = ImportResult()
        for done, clip in enumerate(clips):
            progress(f"Clips of {source.path.name}", done, len(clips))
            added += self._batches.add(source, (clip, asked), partial(work, clip))
        progress(f"Clips of {source.path.name}", len(clips), len(clips))
        return added

    def add_subjects(
        self,
        source: MediaSource,
        subjects: Sequence[Subject],
        *,
        notes: Notes = NO_NOTES,
        progress: Progress = silent,
    ) -> ImportResult:
        """Add each subject, followed through the shots in which it is pointed out."""
        check_hints(source, subjects)
        self._tools.progress = progress
        if drawn := self._add_pieces(source, subjects):
            return drawn
        added = ImportResult()
        for shot in find_shots(source, progress):
            here = [
                subject for subject in subjects if any(hint.frame in shot for hint in subject.hints)
            ]
            if not here:
                continue
            clips = clips_of(source, shot)
            followed = cache(partial(self._follow, source, clips, here))  # not for a rerun
            for clip in clips:
                work = partial(_write_if_seen, clip, followed, notes)
                added += self._batches.add(
                    source, (clip, here, notes, self._tools.cutter_name), work
                )
        return added

    def add_clip(
        self,
        source: MediaSource,
        frames: range,
        subjects: Sequence[Subject],
        *,
        background: bool = True,
        setting: str = "",
        caption: str = "",
        phrases: Mapping[int, tuple[int, int]] | None = None,
        tracks: Tracks | None = None,
        progress: Progress = silent,
    ) -> ImportResult:
        """Add one clip, as `clips_of` gives it.

        Phrases are spans of the caption, by their subject's place. A subject whose hints are among
        `tracks` is not followed again.
        """
        check_hints(source, subjects)
        if source.times[frames[-1]] - source.times[frames[0]] > LONGEST_CLIP_SECONDS:
            raise CraftError(f"That is too much of {source.path} for one clip.")
        self._tools.progress = progress
        if drawn := self._add_pieces(source, subjects):
            return drawn
        if caption:
            self._tools.reader.read(caption)  # refuses a bad one before the long work
        notes = Notes(background, setting, caption, phrases or {})
        asked = (frames, tuple(subjects), notes, self._tools.cutter_name)

        def work(writer: ItemWriter) -> None:
            write_clip(writer, frames, self._follow(source, [frames], subjects, tracks), notes)

        return self._batches.add(source, asked, work)

    def add_whole(
        self,
        source: MediaSource,
        frames: range | None = None,
        name: str = "",
        progress: Progress = silent,
        *,
        as_background: bool = False,
    ) -> ImportResult:
        """Add a transparent file or a drawing as a segment, else each shot as a background.

        A blank page is refused, unless it is asked for as a background.
        """
        self._tools.progress = progress
        if not as_background and (page := page_in(source)):
            added = self._add_drawing(source, main_figure(source, page), Subject(name))
            doubts = (f"{source.path.name}: {doubt}" for doubt in [doubt_about(page)] if doubt)
            return added + ImportResult(warnings=tuple(doubts))
        if not as_background and source.has_alpha:
            span = frames or range(source.frame_count)
            work = partial(whole.write_transparent, frames=span, name=name)
            added = self._batches.add(source, ("transparent", span, name), work)
            return self._noting_trims(added, source, span)
        added = ImportResult()
        for shot in [frames] if frames else find_shots(source, progress):
            work = partial(whole.write_shot, shot=shot, setting=name)
            written = self._batches.add(source, ("shot", shot, name), work)
            added += self._noting_trims(written, source, shot)
        return added

    def _noting_trims(
        self, added: ImportResult, source: MediaSource, frames: range
    ) -> ImportResult:
        kept = map(self._batches.store.entry, added.ids)
        warnings = (whole.trim_warning(source, frames, entry) for entry in kept)
        return added + ImportResult(warnings=tuple(filter(None, warnings)))

    def _add_pieces(self, source: MediaSource, subjects: Sequence[Subject]) -> ImportResult | None:
        """Add subjects that are all parts of a drawing on paper, with no cutter. Otherwise None."""
        pieces = [pointed_out(source, subject.hints[0]) for subject in subjects if subject.hints]
        drawn = [piece for piece in pieces if piece is not None]
        if not drawn or len(drawn) < len(subjects):
            return None
        named = zip(drawn, subjects, strict=True)
        return sum((self._add_drawing(source, *pair) for pair in named), ImportResult())

    def _add_drawing(self, source: MediaSource, drawing: Pixels, subject: Subject) -> ImportResult:
        work = partial(whole.write_drawing, drawing=drawing, name=subject.name)
        return self._batches.add(source, ("drawing", subject), work)

    def _follow(
        self,
        source: MediaSource,
        clips: Sequence[range],
        subjects: Sequence[Subject],
        tracks: Tracks | None = None,
    ) -> list[TrackedSubject]:
        tools, known = self._tools, tracks or {}
        return [
            TrackedSubject(
                subject.name,
                known.get(subject.hints)
                or track_subject(source, clips, subject, tools.cutter, tools.progress),
                _body(source, subject),
            )
            for subject in subjects
        ]


def _write_if_seen(
    clip: range, followed: Callable[[], list[TrackedSubject]], notes: Notes, writer: ItemWriter
) -> None:
    if any(subject.mask_track.at(frame) for subject in followed() for frame in clip):
        write_clip(writer, clip, followed(), notes)


def _body(source: MediaSource, subject: Subject) -> str:
    return content_key(source.digest, repr(subject.hints))[:16]


def _named(subjects: Sequence[Subject], name: str) -> list[Subject]:
    if not subjects or not name:
        return list(subjects)
    first, *others = subjects
    return [replace(first, name=ItemLabels.parse(f"{name}, {first.name}").text), *others]
