"""Writes one clip to a library: its segments, its background and its caption."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import count
from typing import NamedTuple

from core.ingest.backgrounds.removal import Track, clean_background
from core.ingest.cutters.mask_overlaps import without_overlaps
from core.ingest.cutters.masks import Mask
from core.ingest.cutters.matting import CutOut, cut_out
from core.ingest.cutters.shot_tracking import MaskTrack
from core.ingest.decode.source import MediaSource
from core.ingest.fades import unfaded
from core.ingest.library_items import ItemWriter, origin
from core.ingest.shots import thinned
from core.library.disk.caption_ties import CaptionTie, tie
from core.library.disk.clips import Clip
from core.library.entries import LibraryEntry
from core.library.reel import ReelFrame
from core.library.segment import Pixels
from core.scene.geometry import Box

_BLANK = 4.0  # the deviation of a picture that is all one colour
_PROP = 0.35  # of the area of whoever holds it
_IN_FRONT = 0.25  # of a prop's own area


class TrackedSubject(NamedTuple):
    name: str
    mask_track: MaskTrack
    body: str  # shared by its segments in every clip


@dataclass(frozen=True)
class Notes:
    """What the user says of a clip. A caption makes it a training example."""

    background: bool = True
    setting: str = ""
    caption: str = ""
    phrases: Mapping[int, tuple[int, int]] = field(default_factory=dict)  # by subject's place
    keeps_props: bool = False  # a ball in front of a child stays, rather than leave a hole


NO_NOTES = Notes()


def write_clip(
    writer: ItemWriter, frames: range, subjects: Sequence[TrackedSubject], notes: Notes
) -> None:
    source, progress = writer.source, writer.tools.progress
    indices = thinned(source, frames)
    pictures = list(source.frames(indices, source.working_side))
    tracks: list[Track] = [
        [subject.mask_track.at(index) for index in indices] for subject in subjects
    ]
    kept = unfaded(pictures, tracks)
    frames = range(indices[kept.start], [*indices, frames.stop][kept.stop])
    indices, pictures, tracks = indices[kept], pictures[kept], [track[kept] for track in tracks]
    numbered = dict(zip(indices, pictures, strict=True))
    shown = tracks
    if notes.keeps_props or len({subject.name for subject in subjects}) == 1:  # none wears another
        shown = without_overlaps(pictures, shown)
    if notes.keeps_props:
        shown = [_with_props(track, shown) for track in shown]
    segments = [
        _segment(writer, frames, numbered, subject, track)
        for subject, track in zip(subjects, shown, strict=True)
    ]
    middle = pictures[len(pictures) // 2]
    background = None
    if notes.background and middle.std(axis=(0, 1)).max() > _BLANK:
        task, done = "Cleaning the background", count()
        clean = clean_background(pictures, tracks, lambda: progress(task, next(done), len(indices)))
        background = writer.background(clean, indices, frames, notes.setting).id
        progress(task, len(indices), len(indices))

    ties = [
        CaptionTie(entry.id, next(iter(entry.words.all), ""), notes.phrases.get(place))
        for place, entry in enumerate(segments)
        if entry
    ]
    if ties and (caption := notes.caption or _suggested_caption(writer, middle)):
        reading, appearances = tie(writer.tools.reader.read(caption), ties)
        clip = Clip(
            reading=reading,
            appearances=appearances,
            source=origin(source, frames),
            background=background,
            suggested=not notes.caption,
        )
        writer.batch.add_clip(clip)


def _with_props(track: Track, tracks: Sequence[Track]) -> Track:
    def whole(mask: Mask, frame: int) -> Mask:
        others = filter(None, (other[frame] for other in tracks))
        props = [
            prop
            for prop in others
            if prop.area < _PROP * mask.area and prop.hides(mask) > _IN_FRONT
        ]
        return reduce(Mask.joined, props, mask)

    return [mask and whole(mask, frame) for frame, mask in enumerate(track)]


def _segment(
    writer: ItemWriter,
    clip: range,
    pictures: Mapping[int, Pixels],
    subject: TrackedSubject,
    track: Track,
) -> LibraryEntry | None:
    masks = {index: mask for index, mask in zip(pictures, track, strict=True) if mask}
    if not masks:
        return None
    source = writer.source

    def frames() -> Iterator[ReelFrame]:
        for done, (index, mask) in enumerate(masks.items(), 1):
            strokes = subject.mask_track.strokes.get(index, ())
            yield _frame(source, index, pictures[index], cut_out(pictures[index], mask, strokes))
            writer.tools.progress("Softening edges", done, len(masks))

    fullest = max(masks, key=lambda index: masks[index].area)
    portrait = cut_out(pictures[fullest], masks[fullest]).pixels
    span = range(min(masks), clip.stop if max(masks) == max(pictures) else max(masks) + 1)
    return writer.segment(frames(), span, subject.name, portrait, subject.body)


def _frame(source: MediaSource, index: int, picture: Pixels, cut: CutOut) -> ReelFrame:
    across, down = source.size[0] / picture.shape[1], source.size[1] / picture.shape[0]
    left, top, right, bottom = cut.window
    box = Box(left * across, top * down, right * across, bottom * down)
    return ReelFrame(cut.pixels, source.times[index], box, index)


def _suggested_caption(writer: ItemWriter, picture: Pixels) -> str:
    describer = writer.tools.describer
    description = describer and describer.describe([picture])
    return description.caption if description and description.is_sure else ""
