"""Gives each drawing in a library a segment for every action that the starter people have."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Literal

from core.errors import CraftError
from core.library.disk.stored import StoredSegment
from core.library.disk.stored_records import record_of
from core.library.entries import LibraryEntry
from core.library.joints import BodyPlan
from core.library.library import Library
from core.library.reel import Reel
from core.library.segment import Offers, Record, Segment
from core.rig.drawing import JointedPicture
from core.rig.segment import RiggedSegment
from core.starter.library import starter_library
from core.starter.people.motions import actions
from core.story.nouns import AQUATIC, VEHICLES, Sort, sort_of

if TYPE_CHECKING:
    from core.library.disk.store import Store

_MODEL = "boy"  # whose actions a drawing has, and whose rows of the index they share
_LEGLESS = frozenset({"snake", "worm", "snail", "slug", "ghost"})


class RiggedStill(StoredSegment):
    """A drawing as it was drawn, which a project saves with its joints."""

    def with_reel(self, reel: Reel) -> "RiggedStill":
        return RiggedStill(self.entry, reel, self.record)

    @property
    def settled_entry(self) -> LibraryEntry:
        return drawing_of(self).settled(super().settled_entry)


def with_actions(library: Library) -> Library:
    """A library in which each drawing that should move is followed by its actions."""
    if not any(is_rigged(segment) for segment in library.segments.values()):
        return library
    segments = (made for segment in library.segments.values() for made in _segments_of(segment))
    return Library(segments, library.backgrounds.values())


def is_rigged(segment: Segment) -> bool:
    """Whether it moves its limbs: as the user has chosen, or else if it is a drawing of someone.

    What is cut out of a photo waits to be asked, since its joints often need correcting.
    """
    if not isinstance(segment, StoredSegment) or segment.entry.frames > 1:
        return False
    entry, record = segment.entry, segment.record
    if entry.body:
        return entry.body != "still"
    if entry.subject or entry.words.verbs:  # it is from footage, or shows one deed already
        return False
    if record.name:
        return record.is_being or not any(map(_is_rigid, record.nouns[1:2]))
    return entry.is_drawing and record.is_being  # and not one of a data set's thousands


def rigged_picture(entry: LibraryEntry, reel: Reel) -> JointedPicture | None:
    """An item with its joints, or None if it does not move its limbs."""
    if entry.kind != "segment" or entry.frames > 1:
        return None
    segment = StoredSegment(entry, reel, record_of(entry, starter_library()))
    return drawing_of(segment) if is_rigged(segment) else None


def rig(store: "Store", item: str, body: BodyPlan | Literal["still"] | None = None) -> LibraryEntry:
    """Store how an item moves, with its joints as they are found. None leaves it to its shape."""
    entry = replace(store.entry(item), body=body, joints={})
    if entry.kind != "segment" or entry.frames > 1:
        raise CraftError(f'"{item}" cannot have a skeleton: it is not a segment of one picture.')
    if body != "still":
        still = StoredSegment(entry, store.reel(entry), record_of(entry, starter_library()))
        entry = drawing_of(still).settled(entry)
    return store.update(item, body=entry.body, joints=entry.joints)


def drawing_of(segment: StoredSegment) -> JointedPicture:
    entry, record = segment.entry, segment.record
    plan: BodyPlan | None = None if entry.body == "still" else entry.body
    noun = "".join(record.nouns[bool(record.name) :][:1])
    return JointedPicture(
        reel=segment.reel,
        height=record.height,
        plan=plan or ("no limbs" if noun in _LEGLESS or noun in AQUATIC else None),
        stated_joints=tuple(entry.joints.items()),
        facing=None if entry.facing == "front" else entry.facing,
        is_animal="animal" in record.kinds and not record.is_character,
        anchors=tuple(entry.anchors.items()),
    )


def _is_rigid(noun: str) -> bool:
    return noun in VEHICLES or sort_of(noun) is Sort.BUILDING


def _segments_of(segment: Segment) -> Iterator[Segment]:
    if isinstance(segment, RiggedSegment):  # it is made afresh, from the entry as it is now
        return
    if not (isinstance(segment, StoredSegment) and is_rigged(segment)):
        yield segment
        return
    moods: Offers = {"mood": _model("stand").offers["mood"]}  # a subject has one set of them
    yield RiggedStill(segment.entry, segment.reel, replace(segment.record, offers=moods))
    drawing = drawing_of(segment)
    for action in actions(False):
        yield RiggedSegment(drawing, action, _record(segment.record, _model(action.name)))


@cache
def _model(action: str) -> Record:
    model = starter_library().segment(f"{_MODEL}.{action}").record
    return replace(model, offers={aspect: model.offers[aspect] for aspect in ("mood", "manner")})


def _record(still: Record, model: Record) -> Record:
    return replace(
        still,
        id=f"{still.id}.{model.action}",
        action=model.action,
        verbs=model.verbs,
        facing="right",
        seconds=model.seconds,
        is_calm=model.is_calm,
        once=model.once,
        cycle=model.cycle,
        strikes=() if model.pace else model.strikes,  # its legs have a tempo of their own
        aims_at=model.aims_at,
        pace=model.pace,
        needs_seat=model.needs_seat,
        has_mouth=True,
        offers=model.offers,
        modelled_on=model.id,
    )
