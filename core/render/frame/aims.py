"""The point that a figure reaches for or looks at, given whom its span is aimed at."""

from collections.abc import Callable
from math import hypot, nextafter
from typing import TYPE_CHECKING

from core.library.anchors import kind_of
from core.library.octaves import stepped_up
from core.scene.geometry import Point
from core.scene.placement import Span
from core.scene.scene import Scene

if TYPE_CHECKING:
    from core.render.frame.figures import Figure

Finder = Callable[[str, float], "Figure | None"]
"""An entity at a moment, with nobody's aim followed; None if it is not showing."""

_STEP = 0.02  # metres to which a near aim is rounded, so that its drawings can be cached
_NEAR = 2.0  # metres, past which the step grows with the distance
_CLEARANCE = 0.1  # metres above a surface at which a hand stops, as what it holds has a height
_EASY_PLACE = Point(0.4, -0.58)  # in its own heights, where a figure's hand goes with least effort
_INSET = 0.08  # metres inside a thing's box, since few things fill theirs


def aim_point(own: "Figure", scene: Scene, moment: float, find: Finder) -> Point | None:
    """The aim in the figure's own metres, rounded. None if there is nothing to aim at."""
    entity, part = own.span.aim, own.segment.record.aims_at
    if entity is None or entity == own.entity:
        return None
    is_handled, moment = _when_apart(own, entity, scene, moment)
    other = find(entity, moment)
    if other is None or _is_held(other.span, by=own.entity):
        return None
    if part == "hand":
        point = _meeting_point(own, other, moment, find)
    elif part == "grip" or (is_handled and part == "top"):
        point = _anchor(other, "grip")
    elif part == "top":
        x, y = _anchor(other, "top") if "top" in other.outline.anchors else other.box.at(0.5, 0)
        point = Point(x, y - _CLEARANCE * own.key.scale)
    elif part == "side":
        point = _nearest_point(own, other)
    else:
        point = _anchor(other, part) if part in other.outline.anchors else _guessed(other, part)
    return _rounded(own.to_own(point))


def _when_apart(own: "Figure", entity: str, scene: Scene, moment: float) -> tuple[bool, float]:
    """Whether the figure holds the entity at any time in its span, and when to look for it.

    A hand cannot follow what it holds. So it keeps to where it took the thing from, or to where the
    thing lies once it has been put down.
    """
    placement = next((each for each in scene.placements if each.entity == entity), None)
    held = [
        span
        for span in (placement.spans if placement else ())
        if span.start < own.span.end and span.end > own.span.start and _is_held(span, by=own.entity)
    ]
    if not held:
        return False, moment
    if held[0].start > own.span.start:
        return True, min(moment, nextafter(held[0].start, 0))
    return True, nextafter(own.span.end, 0)


def _is_held(span: Span, by: str) -> bool:
    attachment = span.track.attachment
    return attachment is not None and attachment.support == by and kind_of(attachment.to) == "hand"


def _meeting_point(own: "Figure", other: "Figure", moment: float, find: Finder) -> Point:
    """Where a thing changes hands: half way if the other reaches too, and else at their hand."""
    attachment = other.span.track.attachment
    if attachment and kind_of(attachment.to) == "hand":
        other = find(attachment.support, moment) or other
    if "hand" not in other.outline.anchors:
        return _nearest_point(own, other)
    theirs = _anchor(other, "hand")
    if other.span.aim is None or other.segment.record.aims_at != "hand":
        return theirs
    mine = _anchor(own, "hand")
    return Point((mine.x + theirs.x) / 2, (mine.y + theirs.y) / 2)


def _nearest_point(own: "Figure", other: "Figure") -> Point:
    """The point of the other that is easiest to touch."""
    height, box = own.segment.record.height, other.box
    x, y = own.to_stage(Point(_EASY_PLACE.x * height, _EASY_PLACE.y * height))
    inset = min(_INSET * other.key.scale, box.width / 2, box.height / 2)
    return Point(
        min(max(x, box.left + inset), box.right - inset),
        min(max(y, box.top + inset), box.bottom - inset),
    )


def _guessed(other: "Figure", part: str) -> Point:
    """The head of what states none is estimated. What has no eyes is looked at in its middle."""
    return _anchor(other, "head") if part == "head" else other.box.centre


def _anchor(figure: "Figure", name: str) -> Point:
    return Point(*figure.anchor(name)[:2])


def _rounded(point: Point) -> Point:
    step = _STEP * stepped_up(max(hypot(*point) / _NEAR, 1))
    return Point(round(point.x / step) * step, round(point.y / step) * step)
