"""Lays out a journey: its start, its end, the path between them, and its depth."""

from dataclasses import replace
from math import copysign, nextafter

from core.compose.layout.footing import FLOOR, is_aloft, is_borne, with_footing
from core.compose.layout.journey_ends import refined_end
from core.compose.layout.paths import path_of
from core.compose.layout.prediction import Layout
from core.compose.layout.room import with_room
from core.compose.layout.route import Route
from core.compose.layout.spots import anchor_for
from core.compose.layout.stands import Stands
from core.compose.layout.supports import staged_spot
from core.library.library import Library
from core.render.frame.figures import Figure, figures
from core.scene.geometry import Point
from core.scene.placement import Attachment, Key, Track
from core.scene.scene import Scene, Step
from core.story.world import Spot

_HANDHOLD = 0.9  # of the distance at which two boxes would only just touch


def travelling(layout: Layout, step: Step, stands: Stands, *, refined: bool) -> Layout:
    """With the path of a step's journey.

    The end is the layout composer's. If `refined`, it is snapped to the goal and the ground, and
    is clear of the others.
    """
    scene, library = stands.scene, stands.library
    route = _route(scene, library, step, layout, stands.size_of(scene, step))
    journey, is_being = route.journey, scene.is_being(step.entity)
    if journey.path == "along":
        return _alongside(route, layout, scene)
    is_dictated = bool(step.span or scene.start(step)) and not journey.enters
    route = route if is_dictated else replace(route, first=_start(route))
    is_grounded = refined and journey.path != "air"
    if is_grounded and not (is_dictated or route.source):
        route = replace(route, first=with_footing(route.first, journey.leaves, scene, library))
    if journey.way == "exit":
        end = route.offstage(route.last, _exit_side(route))
    else:
        end = refined_end(route, is_being=is_being) if refined else route.last
    if refined and is_borne(route.spot, scene) and route.goal is None and is_aloft(end):
        end = replace(end, y=FLOOR)  # what it was to end on is not shown
    end = with_footing(end, route.spot, scene, library) if is_grounded else end
    if is_grounded and journey.way not in ("exit", "nowhere") and not is_borne(route.spot, scene):
        end = with_room(end, step, stands)
    if refined and not journey.enters and (mate := _team_mate(route, step, scene)):
        across = mate.span.track.keys[-1].x - mate.key.x
        end = replace(route.first, moment=end.moment, x=route.first.x + across)
        end = end if journey.way == "exit" else route.in_view(end)
    if refined and journey.enters and journey.path == "drop" and _is_indoors(scene):
        route = replace(route, first=replace(end, moment=route.first.moment, y=route.view.top))
    keys = path_of(route, end, is_being=is_being)
    return replace(layout, track=Track(keys), depth=_depth(route, layout.depth), contacts=())


def _route(scene: Scene, library: Library, step: Step, layout: Layout, size: Point) -> Route:
    timed = scene.cue(step)
    assert timed.cue.journey is not None
    carried = (
        other.entity
        for other, each in scene.cues.items()
        if each.start <= timed.middle < each.end and _is_borne_by(each.cue.spot, step.entity)
    )
    others = scene.without(step.entity, *carried, *scene.dependants(step.entity, timed.middle))
    before, after = (
        {figure.entity: figure for figure in figures(others, library, moment, eased=False)}
        for moment in (timed.start, nextafter(timed.end, 0))
    )
    goal, previous = timed.cue.journey.goal or "", scene.previous(step)
    left = scene.start(Step(goal))
    earlier = (scene.span(Step(step.entity, number)) for number in reversed(range(step.span)))
    journeys = (span.track.keys for span in earlier if span and not span.track.attachment)
    return Route(
        journey=timed.cue.journey,
        spot=staged_spot(scene, library, step),
        view=scene.camera.view,
        size=size,
        first=replace(layout.track.keys[0], moment=timed.start),
        last=replace(layout.track.keys[-1], moment=timed.end),
        origin=next((keys[0] for keys in journeys if keys[0].foot != keys[-1].foot), None),
        is_under_way=bool(previous and previous.track.keys[0].x != previous.track.keys[-1].x),
        has_more=Step(step.entity, step.span + 1) in scene.cues,
        goal_start=before[goal].key if goal in before else left.track.keys[0] if left else None,
        before=before,
        after=after,
    )


def _is_borne_by(spot: Spot | None, entity: str) -> bool:
    return spot is not None and spot.is_attached and spot.support == entity


def _is_indoors(scene: Scene) -> bool:
    place = scene.plan.story.by_id.get(scene.plan.opening.place)
    return place is not None and place.is_indoors


def _start(route: Route) -> Key:
    """Out of the picture, or on what it leaves, or else where the layout composer has it."""
    first, leaves = route.first, route.journey.leaves
    if route.journey.enters:
        return route.offstage(first, first.x - route.view.centre.x)
    if leaves and route.source:
        x, y, *_ = route.source.anchor(anchor_for(leaves, route.source, is_seated=False))
        return replace(first, x=x, y=y)
    return first


def _exit_side(route: Route) -> float:
    """Away from whoever drives it off, or on its way, or as the layout composer sends it."""
    if route.goal_start:
        return route.first.x - route.goal_start.x
    if route.origin and route.is_under_way:
        return route.first.x - route.origin.x
    return route.last.x - route.first.x or route.first.x - route.view.centre.x


def _team_mate(route: Route, step: Step, scene: Scene) -> Figure | None:
    """Another of its group with whom it pulls or pushes one load, and so must keep pace."""
    told, timed = scene.told(step.entity), scene.cue(step)
    loads = (each.cue.journey for each in scene.cues.values() if each.start == timed.start)
    movers = (each.goal for each in loads if each and each.path == "along" and each.goal)
    if told not in map(scene.told, movers):
        return None
    mates = (each for each in route.before.values() if scene.told(each.entity) == told)
    return next((each for each in mates if len(each.span.track.keys) > 1), None)


def _alongside(route: Route, layout: Layout, scene: Scene) -> Layout:
    """It is just ahead of all who push it, or just behind all who pull it."""
    mover, first = route.before.get(route.journey.goal or ""), route.first
    if mover is None:
        return layout
    forward = mover.span.track.keys[-1].x - mover.key.x
    side = -forward if route.journey.way == "behind" else forward
    told = scene.told(mover.entity)
    team = (each for each in route.before.values() if scene.told(each.entity) == told)
    mover = max(team, key=lambda each: copysign(1, side) * each.key.x)
    distance = _HANDHOLD * (mover.box.width / 2 + route.half_width)
    first = replace(first, x=mover.key.x + copysign(distance, side), y=mover.key.y)
    size = first.scale / mover.key.scale
    attachment = Attachment(mover.entity, offset=mover.to_own(first.foot), size=size)
    return replace(layout, track=Track((first,), attachment))


def _depth(route: Route, depth: float) -> float:
    """In front of a thing that it goes to, unless it goes behind, under or round that."""
    goal = route.goal
    if goal is None or goal.segment.record.is_being:
        return depth
    if route.journey.way in ("behind", "under", "around"):
        return min(depth, goal.span.depth - 0.01)
    return max(depth, goal.span.depth + 0.01)
