"""Puts what is placed at the spots that the plan gives: in a hand, on a seat, within reach."""

from collections.abc import Iterable
from dataclasses import replace
from math import copysign

from core.compose.layout.contacts import attach, refine
from core.compose.layout.first_places import with_room_at_first
from core.compose.layout.footing import kept_afloat, with_footing
from core.compose.layout.paths import has_a_deck
from core.compose.layout.stands import REACH, Stands
from core.compose.layout.supports import staged_spot
from core.compose.proposal import Contact
from core.library.garments import TORSO, garment_of
from core.library.library import Library
from core.library.place import PlacePart
from core.library.place_casting import HIDING, parts_in
from core.render.frame.figures import Figure, figures
from core.scene.placement import WHERE, Pin, Span, Track
from core.scene.scene import Scene, Step
from core.story.actions import pose_words
from core.story.world import AT, HELD, IN, INSTEAD, WORN, Spot

TRUNK = 0.25  # of the width of a tree
_WORN_AT = {"lenses": "eyes", "collar": "neck"}
_ANCHORS = {  # for being on something, and in it; the last is estimated if none is stated
    False: ("branch", "top", "roof", "seat", "inside", "top"),
    True: ("door", "inside", "branch", "seat", "top", "inside"),
}
_ABOVE = "above"
_LEAST_SHRUNK = 0.5  # of its size, to fit under another
_HIDDEN = 0.55  # of the height of whoever hides behind a part of the background
_OVERLOOKED = 0.7  # of someone's height: they are seen over lower cover, even as they crouch
_LARGEST_TOY = 0.4  # metres
_SEATED = pose_words("sit", "lie", "sleep", "ride", "drive", "sail", "swing", "slide")


def in_spots(step: Step, contacts: Iterable[Contact], stands: Stands, *, refined: bool) -> Scene:
    """After a step is placed: with it at its spot, and whatever was waiting for it at theirs.

    Unless it is `refined`, a first place stays where the layout composer put it. Coming to a
    spot later is part of an action, and happens in any case.
    """
    scene, library, first_places = stands.scene, stands.library, [step]
    if refined:
        unplanned = [each for each in contacts if not _is_planned(each, scene)]
        scene = refine(_first_place_refined(scene, library, step), library, unplanned)
    for other, timed in scene.cues.items():
        spot, span = timed.cue.spot, scene.span(other)
        is_concerned = spot and (other == step or spot.support == step.entity)
        if not (spot and span and is_concerned) or timed.cue.journey or Pin.PLACE in span.pins:
            continue
        staged = staged_spot(scene, library, other) or spot
        if spot.is_attached and not staged.is_attached:
            first_places += [] if other == step else [other]
            continue
        moment = (span.start + span.end) / 2
        seen = {each.entity: each for each in figures(scene, library, moment, eased=False)}
        own, support = seen.get(other.entity), seen.get(spot.support)
        is_first = other.span == 0 and scene.start(other) is None
        if own is None or support is None or (is_first and not refined and span.start == 0):
            continue
        if spot.is_attached and span.track.attachment is None:
            scene = _attached(scene, library, own, support, staged, moment)
        elif is_first and spot.relation == INSTEAD:
            scene = scene.with_span(
                other, _shifted(span, support.key.x - own.key.x, support.key.y - own.key.y)
            )
        elif is_first and spot.relation == AT and span.track.attachment is None:
            is_fixed = step.entity in parts_in(scene, library)  # so it is the other that comes
            scene = _within_reach(scene, other, other if is_fixed else step, own, support)
        elif is_first and spot.relation in HIDING and isinstance(support.segment, PlacePart):
            x, y = support.key.x, min(support.key.y, support.box.top + _HIDDEN * own.box.height)
            scene = scene.with_span(other, _shifted(span, x - own.key.x, y - own.key.y))
        elif is_first and refined and timed.cue.is_hiding and _free_span(scene, other):
            edge = peeping_x(support, own.key.x, own.box.height) or own.key.x
            scene = scene.with_span(other, _shifted(span, edge - own.key.x, 0))
        elif is_first and refined and spot.relation == _ABOVE:
            scene = _one_above_the_other(scene, step, own, support)
    for each in first_places if refined else ():
        scene = with_room_at_first(each, replace(stands, scene=scene))
    return kept_afloat(scene, library, step) if refined else scene


def _is_planned(contact: Contact, scene: Scene) -> bool:
    """Whether the plan has it as a spot, which then says at which anchor."""
    step = scene.step_at(contact.dependant, contact.moment)
    spot = scene.cues[step].cue.spot if step else None
    return spot is not None and spot.is_attached and spot.support == contact.support


def _first_place_refined(scene: Scene, library: Library, step: Step) -> Scene:
    """In the water or out of it as its spot says, and no larger than a toy if it is one."""
    span, cue = scene.span(step), scene.cues[step].cue
    if span is None or step.span or scene.start(step) or span.pins & WHERE:
        return scene
    if step.entity in parts_in(scene, library):
        return scene
    record, first = library.record(span.pick), span.track.keys[0]
    if "toy" in scene.reading.entity(step.entity).adjectives and not record.is_own:
        share = min(_LARGEST_TOY / max(record.width, record.height), 1)
        span = replace(span, track=span.track.scaled(share * first.scale))
    outline = library.segment(span.pick.segment).outline(0.0, span.pick.variant)
    if not (cue.journey or span.track.attachment or has_a_deck(outline)):
        footing = with_footing(first, cue.spot, scene, library)
        span = _shifted(span, footing.x - first.x, footing.y - first.y)
    return scene.with_span(step, span)


def anchor_for(spot: Spot, support: Figure, *, is_seated: bool, own: Figure | None = None) -> str:
    """The kind of the support's anchor at which a spot is."""
    stated = support.outline.anchors
    if spot.part == "window" and spot.relation == IN:
        return "window"
    if spot.relation == HELD:
        return "hand"
    if spot.relation == WORN:
        worn_at = (to for by, to in _WORN_AT.items() if own and by in own.outline.anchors)
        if anchor := next(worn_at, None):
            return anchor
        if own and garment_of(own.segment.record, own.variant):
            return TORSO if TORSO in stated else "neck"
        return "head"
    wanted = (spot.part, "seat" if is_seated else "", *_ANCHORS[spot.relation == IN])
    return next((name for name in wanted if name in stated), wanted[-1])


def peeping_x(cover: Figure, x: float, height: float) -> float | None:
    """The edge of some cover that is nearer to `x`. None if someone so tall is seen behind it."""
    box = cover.box
    if box.height < _OVERLOOKED * height:
        return None
    width = TRUNK * box.width if "tree" in cover.segment.record.kinds else box.width
    return box.centre.x + copysign(width / 2, x - box.centre.x)


def _attached(
    scene: Scene, library: Library, own: Figure, support: Figure, spot: Spot, moment: float
) -> Scene:
    if spot.support in scene.dependants(own.entity, moment):
        return scene
    is_seated = any(_SEATED.intersection(verbs) for verbs in own.segment.record.verbs)
    kind = anchor_for(spot, support, is_seated=is_seated, own=own)
    return attach(scene, library, own.entity, support.entity, kind, moment, may_share=True)


def _within_reach(
    scene: Scene, dependant: Step, placed: Step, own: Figure, support: Figure
) -> Scene:
    """Whichever of the two has just been placed comes nearer, if that is its first place."""
    mover, other = (own, support) if dependant == placed else (support, own)
    span = _free_span(scene, placed)
    gap = max(mover.box.left - other.box.right, other.box.left - mover.box.right)
    if not span or gap <= REACH * mover.key.scale or len(other.span.track.keys) > 1:
        return scene
    return scene.with_span(
        placed,
        _shifted(span, copysign(gap - REACH * mover.key.scale / 2, other.key.x - mover.key.x), 0),
    )


def _one_above_the_other(scene: Scene, placed: Step, upper: Figure, lower: Figure) -> Scene:
    """If they overlap, whichever has just been placed gives way: it rises, or else it shrinks."""
    span, overlap = _free_span(scene, placed), upper.box.bottom - lower.box.top
    if not span or overlap <= 0 or span.pins & WHERE:
        return scene
    if placed.entity == upper.entity:
        headroom = max(upper.box.top - scene.camera.view.top, 0)
        return scene.with_span(placed, _shifted(span, 0, -min(overlap, headroom)))
    share = max(1 - overlap / lower.box.height, _LEAST_SHRUNK)
    return scene.with_span(placed, replace(span, track=span.track.scaled(share * lower.key.scale)))


def _free_span(scene: Scene, step: Step) -> Span | None:
    """Its span, if that is a first place that nothing else has decided."""
    span = scene.span(step)
    if span is None or step.span or scene.start(step):
        return None
    return None if span.track.attachment or Pin.PLACE in span.pins else span


def _shifted(span: Span, across: float, down: float) -> Span:
    keys = (replace(key, x=key.x + across, y=key.y + down) for key in span.track.keys)
    return replace(span, track=Track(tuple(keys)))
