"""Reading an item for its dialog, and writing back what changed. It runs off the GUI thread."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.footage.markup import TiedCaption
from core.library.anchors import BROUGHT_TO, find_anchor
from core.library.disk.caption_ties import CaptionTie, tie
from core.library.disk.clips import Clip
from core.library.disk.store import Store
from core.library.disk.stored import StoredSegment
from core.library.entries import LibraryEntry, RelativeAnchor
from core.library.joints import LIMBS
from core.library.library import Library
from core.library.segment import Pixels, Segment
from core.progress import Progress
from core.rig.library import drawing_of, is_rigged
from core.scene.geometry import Point
from core.scene.placement import Variant
from core.scene.reading import Reading
from widgets.footage.skeleton_form import FoundJoints

_PICTURE_WIDTH = 1600


@dataclass(frozen=True)
class OpenedItem:
    store: Store
    entry: LibraryEntry  # with all that Craft has worked out filled in
    picture: Pixels
    found: FoundJoints | None = None  # of a single picture, which can have a skeleton
    clip_id: str = ""  # of the first clip that shows it
    clip: Clip | None = None

    @property
    def names(self) -> list[str]:
        """The nouns of the clip's subjects."""
        clip = self.clip
        return (
            [clip.reading.entity(shown.entity).noun for shown in clip.appearances] if clip else []
        )

    @property
    def caption(self) -> TiedCaption:
        if self.clip is None:
            return TiedCaption()
        reading, appearances = self.clip.reading, enumerate(self.clip.appearances)
        ties = {shown.entity: number for number, shown in appearances}
        return TiedCaption(reading.caption, reading, ties)


def opened(store: Store, item: str, library: Library, progress: Progress) -> OpenedItem:
    entry = store.entry(item)
    picture = store.reel(entry).pixels(entry.first, _PICTURE_WIDTH)
    found = None
    if entry.kind == "segment":
        segment = library.segment(item)
        entry = _filled_in(entry, segment)
        if entry.frames == 1:
            entry, found = _with_skeleton(
                entry, StoredSegment(store.entry(item), store.reel(entry), segment.record)
            )
    for clip_id in store.clips_with(item):
        return OpenedItem(store, entry, picture, found, clip_id, store.clip(clip_id))
    return OpenedItem(store, entry, picture, found)


def save(
    stores: Sequence[Store], before: OpenedItem, edited: LibraryEntry, caption: TiedCaption
) -> None:
    """Write an item's changes to each library that holds it, and to its clip.

    What the user left alone is not written, so it still follows the words and the frames.
    """
    shown = before.entry
    changes = {
        name: getattr(edited, name)
        for name in ("words", "facing", "height", "ground")
        if getattr(edited, name) != getattr(shown, name)
    }
    if (edited.body, edited.joints) != (shown.body, shown.joints):
        changes |= {"body": edited.body, "joints": edited.joints}
    moved = {name: spot for name, spot in edited.anchors.items() if spot != shown.anchors[name]}
    for store in stores:
        store.update(shown.id, anchors={**store.entry(shown.id).anchors, **moved}, **changes)
    if before.clip is None:
        return
    if not caption.text.strip():
        before.store.delete(before.clip_id)
    elif caption != before.caption or before.clip.suggested:
        before.store.replace_clip(before.clip_id, _recaptioned(before.clip, before.names, caption))


def _filled_in(entry: LibraryEntry, segment: Segment) -> LibraryEntry:
    outline, record = segment.outline(0.0, Variant()), segment.record
    anchors = {}
    for name in BROUGHT_TO:
        anchor = find_anchor(segment, outline, name)
        place = outline.box.fraction(Point(anchor.x, anchor.y))
        anchors[name] = RelativeAnchor(*place, anchor.width / outline.box.width)
    if isinstance(segment, StoredSegment):  # it may have words from its subject's other clips
        entry = replace(entry, words=segment.entry.words)
    return replace(entry, facing=record.facing or "front", height=record.height, anchors=anchors)


def _with_skeleton(entry: LibraryEntry, still: StoredSegment) -> tuple[LibraryEntry, FoundJoints]:
    """The entry with the skeleton by which it moves now, and each that the user may choose."""
    picture = drawing_of(still)
    by_plan = {plan: replace(picture, plan=plan, stated_joints=()).joints for plan in LIMBS}
    settled = (
        picture.settled(entry) if is_rigged(still) else replace(entry, body="still", joints={})
    )
    return settled, FoundJoints(still.reel.frame_infos[0].box, by_plan)


def _recaptioned(clip: Clip, names: Sequence[str], caption: TiedCaption) -> Clip:
    spans = caption.spans(names)
    ties = (
        CaptionTie(shown.segment, names[number], spans.get(number), shown.boxes)
        for number, shown in enumerate(clip.appearances)
    )
    is_read = caption.reading.caption == caption.text
    named = replace(caption.reading, entities=tuple(caption.phrases))
    reading, appearances = tie(named if is_read else Reading(caption.text), ties)
    return replace(clip, reading=reading, appearances=appearances, suggested=False)
