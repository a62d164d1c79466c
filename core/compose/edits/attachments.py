"""Attaching anything to anything, and letting go of it again."""

from dataclasses import replace
from math import dist

from core.compose.edits.depth import put_beyond
from core.compose.edits.spans import name_of, pin, seen_during, span_of, spans_of, with_pinned
from core.errors import CraftError
from core.library.anchors import BROUGHT_TO, kind_of
from core.library.library import Library
from core.render.figures import Figure
from core.scene.placement import Attachment, Pin, Track
from core.scene.scene import Scene, Step

_REACH = 0.3  # metres: an anchor this near takes anything
_REACH_OF_A_PAIR = 1.0  # a hat finds a head, and hips a seat, from further off


def attach(scene: Scene, library: Library, step: Step, support: str, moment: float = 0.0) -> Scene:
    """Snaps to a free anchor of the support that is near at `moment`, or else holds on in place."""
    span = span_of(scene, step)
    name, supports_name = name_of(scene, step.entity), name_of(scene, support)
    if support == step.entity:
        raise CraftError(f"{name} cannot be attached to itself.")
    if support in scene.dependants(step.entity):
        raise CraftError(f"{name} cannot be attached to {supports_name}, which is attached to it.")
    seen = seen_during(scene, library, span, moment)
    if support not in seen:
        raise CraftError(f"{name} cannot be attached to {supports_name}, which is not shown.")

    own, theirs = seen[step.entity], seen[support]
    snapped = _snapped(own, theirs, _taken(scene, support, but=step.entity))
    track = Track((replace(own.key, moment=span.start),), snapped or _in_place(own, theirs))
    scene = with_pinned(scene, step, replace(span, track=track), Pin.PLACE)
    if snapped and Pin.DEPTH not in span.pins:
        scene = put_beyond(scene, step.entity, theirs.span.depth)
    return scene


def detach(scene: Scene, library: Library, step: Step, moment: float = 0.0) -> Scene:
    """It stops following, and stays where it is seen at `moment`."""
    if span_of(scene, step).track.attachment is None:
        return scene
    return pin(_loosened(scene, library, step, moment), step, Pin.PLACE)


def let_go(scene: Scene, library: Library, support: str, moment: float = 0.0) -> Scene:
    """Leaves all that is attached to a support where it is seen at `moment`."""
    loose = scene
    for step, span in spans_of(scene, scene.dependants(support)):
        if span.track.attachment and span.track.attachment.support == support:
            loose = loose.with_span(step, span_of(_loosened(scene, library, step, moment), step))
    return loose


def _loosened(scene: Scene, library: Library, step: Step, moment: float) -> Scene:
    span = span_of(scene, step)
    key = seen_during(scene, library, span, moment)[step.entity].key
    return scene.with_span(step, replace(span, track=Track((replace(key, moment=span.start),))))


def _taken(scene: Scene, support: str, but: str) -> set[str]:
    return {
        attachment.to
        for _, span in spans_of(scene, scene.dependants(support) - {but})
        if (attachment := span.track.attachment) and attachment.support == support
    }


def _snapped(own: Figure, support: Figure, taken: set[str]) -> Attachment | None:
    stated = {name for name in support.outline.anchors if kind_of(name) in BROUGHT_TO}
    wanted = {kind for kind, (by, _) in BROUGHT_TO.items() if by in own.outline.anchors}
    choices = []
    for to in sorted((stated | wanted) - taken):
        made_for_it, fallback = BROUGHT_TO[kind_of(to)]
        by = made_for_it if kind_of(to) in wanted else fallback
        reach = _REACH_OF_A_PAIR if to in stated and kind_of(to) in wanted else _REACH
        theirs, ours = support.anchor(to), own.anchor(by)
        remoteness = dist(theirs[:2], ours[:2]) / (reach * support.key.scale)
        if remoteness <= 1:
            fitted = theirs.width and ours.width and Pin.SIZE not in own.span.pins
            size = 1.0 if fitted else _same_size(own, support, to, by)
            choices.append((remoteness, Attachment(support.entity, to, by, size=size)))
    return min(choices, key=lambda choice: choice[0])[1] if choices else None


def _same_size(own: Figure, support: Figure, to: str, by: str) -> float:
    """The attachment's size at which the entity stays as large as it is."""
    theirs, ours = support.anchor(to).width, own.anchor(by).width
    return ours / theirs if theirs and ours else own.key.scale / support.key.scale


def _in_place(own: Figure, support: Figure) -> Attachment:
    return Attachment(
        support.entity,
        offset=support.to_own(own.key.foot),
        size=own.key.scale / support.key.scale,
        angle=own.key.angle - support.key.angle,
    )
