"""Whether a support can bear what the plan puts on it, in it or in its hands.

The plan has no sizes, so it may have a man on another's head, or three children in one bed.
"""

from collections.abc import Collection

from core.compose.layout.stands import body_of, posed
from core.library.anchors import kind_of
from core.library.library import Library
from core.library.place_casting import parts_in
from core.library.segment import Record
from core.scene.geometry import Point
from core.scene.placement import Variant
from core.scene.scene import Scene, Step
from core.story.actions import pose_words
from core.story.world import AT, HELD, IN, ON, Spot

# The most that a being's height may be, over that of whoever bears it.
_HELD, _PERCHED, _ON_SHOULDERS, _ASTRIDE = 0.6, 0.45, 0.8, 2.0
_SMALLEST_VESSEL = 0.6  # its longer side, over that of whoever is in it
_SPIKE = 1.9  # height over width, past which it has no top for anyone taller to stand on
_SEATED = pose_words("sit", "ride")


def staged_spot(scene: Scene, library: Library, step: Step) -> Spot | None:
    """A step's spot as the plan has it, or else beside a support that cannot bear it.

    Whoever a large beast holds is on its back.
    """
    spot = scene.cue(step).cue.spot
    if spot is None or spot.relation not in (HELD, ON, IN):
        return spot
    own, support = (body_of(scene, library, each) for each in (step.entity, spot.support))
    if own is None or support is None or spot.support in parts_in(scene, library):
        return spot
    if spot.relation == HELD and own.is_character and _is_a_mount(support, own, library):
        return Spot(ON, spot.support)
    if spot.relation == HELD:
        is_borne = _can_be_held(scene, step, own, support, spot)
    else:
        is_borne = not own.is_being or _bears(scene, library, step, own, support, spot)
    return spot if is_borne else Spot(AT, spot.support)


def seats_of(record: Record, library: Library) -> int:
    """How many seats its art states."""
    return sum(kind_of(name) == "seat" for name in _anchors(record, library))


def _is_a_mount(holder: Record, rider: Record, library: Library) -> bool:
    """Whether it is a large beast, which carries a person on its back and not in its mouth."""
    is_large = holder.width > rider.height
    return is_large and not holder.is_character and seats_of(holder, library) > 0


def _anchors(record: Record, library: Library) -> Collection[str]:
    return library.segment(record.id).outline(0.0, Variant()).anchors.keys()


def _can_be_held(scene: Scene, step: Step, own: Record, holder: Record, spot: Spot) -> bool:
    """False for a broken thing, and for too large a person unless they are being carried off."""
    if not own.is_being:
        return "broken" not in scene.cue(step).cue.forms
    is_too_large = own.is_character and own.height > _HELD * holder.height
    if not (is_too_large and _size_ratio(scene, step.entity, spot.support) > _HELD):
        return True
    timed = scene.cue(step)
    return any(
        other.entity == spot.support and then.cue.journey and then.cue.journey.way != "nowhere"
        for other, then in scene.cues.items()
        if then.start < timed.end and timed.start < then.end
    )


def _bears(
    scene: Scene, library: Library, step: Step, own: Record, support: Record, spot: Spot
) -> bool:
    cue, told = scene.cue(step).cue, scene.told(spot.support)
    ratio = _size_ratio(scene, step.entity, spot.support)
    if support.is_being:
        is_seated = any(not _SEATED.isdisjoint(pose.words) for pose in cue.poses)
        most = _ON_SHOULDERS if is_seated else _PERCHED
        return ratio * own.height <= (most if support.is_character else _ASTRIDE) * support.height
    if told.conceals or told.has_water or "vehicle" in support.kinds:
        return True
    if seats := seats_of(support, library):
        width = ratio * posed(Point(own.width, own.height), cue).x
        place = _those_before(scene, step, spot) + 1
        return place <= seats or place * width <= support.width
    is_a_spike = support.height > _SPIKE * support.width
    if spot.relation == ON and is_a_spike and ratio * own.height > support.height:
        return False
    length = ratio * max(own.width, own.height)
    is_roomy = max(support.width, support.height) > _SMALLEST_VESSEL * length
    return spot.relation == ON or "inside" in _anchors(support, library) or is_roomy


def _size_ratio(scene: Scene, entity: str, support: str) -> float:
    """An entity's scale over its support's, as they were first placed."""
    own, other = (scene.span(Step(each)) for each in (entity, support))
    assert own is not None and other is not None
    return own.track.keys[0].scale / other.track.keys[0].scale


def _those_before(scene: Scene, step: Step, spot: Spot) -> int:
    """How many beings are on or in a support during a step, and were there first."""
    timed = scene.cue(step)
    comers = {
        other: then
        for other, then in scene.cues.items()
        if (at := then.cue.spot) and at.support == spot.support and at.relation in (ON, IN)
        if scene.is_being(other.entity)
    }
    order = list(dict.fromkeys(other.entity for other in comers))
    earlier = order[: order.index(step.entity)] if step.entity in order else ()
    there = {
        other.entity
        for other, then in comers.items()
        if then.start < timed.end and timed.start < then.end
    }
    return len(there.intersection(earlier))
