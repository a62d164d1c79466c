"""Refines the end that the layout composer gives a journey, so that it meets its goal exactly."""

from dataclasses import replace
from math import copysign

from core.compose.edits.spans import grounded
from core.compose.layout.route import Route
from core.compose.layout.spots import TRUNK, anchor_for, peeping_x
from core.compose.layout.stands import REACH
from core.library.place import PlacePart
from core.render.frame.figures import Figure
from core.scene.camera import GROUND_LINE
from core.scene.placement import Key
from core.story.world import AT

_STEP = 0.75  # metres: whoever is so near a goal does not go round to its other side
_LONGEST_QUEUE = 5
_NEARER = {"under": 0.01, "behind": -0.02}  # than the goal's foot point


def refined_end(route: Route, *, is_being: bool) -> Key:
    """The end snapped to what the plan has it touch: its goal, or a place where it has been.

    Any other end stays, unless a flight would lead through a pursuer.
    """
    last, goal, spot = route.last, route.goal, route.spot
    if earlier := {"nowhere": route.first, "back": route.origin}.get(route.journey.way):
        return replace(last, x=earlier.x, y=earlier.y)
    if route.goal_start and route.journey.way == "away":
        route = replace(route, last=_away_from(route, route.goal_start))
        last = route.last
    holder = route.source
    if route.journey.way == "down" and not is_being and holder and holder.segment.record.is_being:
        return _before(route, grounded(holder, route.before))
    if goal is None or spot is None:
        return last
    if spot.is_attached:
        x, y, *_ = goal.anchor(anchor_for(spot, goal, is_seated=False))
        boards = route.journey.path == "ground" and _is_boarded(goal, route, is_being=is_being)
        return replace(last, x=x, y=goal.key.y + 0.005 if boards else y)
    base = grounded(goal, route.after)
    if spot.relation in _NEARER:
        peeps = is_being and spot.relation == "behind" and route.has_more
        edge = peeping_x(base, route.first.x, route.size.y * last.scale) if peeps else None
        return replace(last, x=edge or base.box.centre.x, y=base.key.y + _NEARER[spot.relation])
    if spot.relation == AT:
        is_direct = route.journey.path == "air" or isinstance(base.segment, PlacePart)
        return _within_reach(route, goal if is_direct else base)
    return last


def _is_boarded(goal: Figure, route: Route, *, is_being: bool) -> bool:
    """Whether one walks up to it and gets on from the ground: a car, a horse or a bed."""
    record = goal.segment.record
    is_a_seat = record.is_being or ("furniture" in record.kinds and "seat" in goal.outline.anchors)
    return "vehicle" in record.kinds or (is_a_seat and is_being and route.has_more)


def _away_from(route: Route, pursuer: Key) -> Key:
    """An end that would lead through the pursuer is mirrored about the start."""
    across = copysign(route.last.x - route.first.x, route.first.x - pursuer.x)
    is_right = across == route.last.x - route.first.x
    return route.last if is_right else route.in_view(replace(route.last, x=route.first.x + across))


def _before(route: Route, holder: Figure) -> Key:
    """What is put down or dropped ends on the side where it was held, clear of the feet."""
    side = route.first.x - holder.key.x or route.last.x - holder.key.x
    distance = holder.box.width / 2 + route.half_width
    x = holder.key.x + copysign(max(distance, abs(side)), side)
    return route.in_view(replace(route.last, x=x, y=holder.key.y + 0.01))


def _bystanders(route: Route) -> list[Figure]:
    """The beings who must not be hidden as it ends: on their own feet, or at a window."""
    return [
        figure
        for figure in route.after.values()
        if figure.segment.record.is_being
        and ((held := figure.span.track.attachment) is None or held.to == "window")
    ]


def _within_reach(route: Route, goal: Figure) -> Key:
    """On the side of the goal where the end is, or the start if the end is in front of it.

    If that place is taken, it is on the other side, or else in a queue.
    """
    others = [figure for figure in _bystanders(route) if figure is not goal]

    def is_free(end: Key) -> bool:
        in_the_way = others if route.journey.part else (*others, goal)
        return all(abs(each.box.centre.x - end.x) > route.half_width for each in in_the_way)

    first, last = (each.x - goal.box.centre.x for each in (route.first, route.last))
    is_there = 0 < abs(first) - goal.box.width / 2 < route.half_width + _STEP * route.first.scale
    is_beside = abs(last) > goal.box.width / 2 and not is_there
    chosen = last if is_beside or route.source else first
    places = [
        _beside(route, goal, side, REACH / 2 + queue * route.size.x)
        for queue in range(_LONGEST_QUEUE)
        for side in (chosen, -chosen)
    ]
    return next(filter(is_free, places), places[0])


def _beside(route: Route, goal: Figure, side: float, gap: float) -> Key:
    """So many metres from the goal, or from the part of it that is meant."""
    middle, width = goal.box.centre.x, goal.box.width
    if "tree" in goal.segment.record.kinds and route.journey.path == "ground":
        width *= TRUNK
    if route.journey.part in goal.outline.anchors:
        middle, _, _, width = goal.anchor(route.journey.part)
    x = middle + copysign(width / 2 + route.half_width + gap * route.first.scale, side)
    is_aloft = route.journey.path == "air" or goal.key.y < GROUND_LINE
    end = replace(route.last, x=x, y=route.last.y if is_aloft else goal.key.y + 0.005)
    return route.in_view(end) if route.view.left < middle < route.view.right else end
