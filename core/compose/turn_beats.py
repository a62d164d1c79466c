"""What the networks are told of one turn of a plan."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.scene.reading import Beat
from core.scene.readings import beat_of_spot, beats_of
from core.story.actions import action_of, roles_of
from core.story.event import Event
from core.story.plan import Plan
from core.story.ways import WAYS, way_of
from core.story.world import IN, Spot, goal_of, movers_of

_FROM_AND_TO = re.compile(r"(from .+?) (to .+)")
_AT_A_PART = re.compile(r"(?:at|in|on) (the .+)")
_WATER = "the water"
_LATER = "later"
_CARRIED_GAIT = "go"  # of what is ridden, thrown or put


def beats_in_turn(plan: Plan, turn: int) -> list[Beat]:
    """Its events, and the spots and postures that last."""
    events = [each for each in plan.turns[turn].events if each.action not in ("unseen", "voice")]
    beats = [beat for event in _as_routes(events) for beat in _told(event, plan, turn)]
    tied = [{beat.entity, beat.partner} for beat in beats]
    moving = {mover for event in events for mover in movers_of(event)}
    for state in plan.worlds[turn + 1].states:
        is_told = state.spot and {state.entity, state.spot.support} in tied
        if state.entity not in moving and not is_told and (beat := beat_of_spot(state)):
            beats.append(beat)
    beats += (Beat(event.actor, "hold", partner=event.tool) for event in events if event.tool)
    return list(dict.fromkeys(on_stage(beat, plan) for beat in beats))


def journey_to_come(plan: Plan, turn: int, entity: str) -> list[Beat]:
    """An entity's journey in a later turn, for which its first place must leave room."""
    events = (event for event in plan.turns[turn].events if entity in movers_of(event))
    beats = (on_stage(beat, plan) for event in events for beat in _journey(event, entity, plan))
    return [replace(beat, relation=f"{_LATER} {beat.relation}".strip()) for beat in beats]


def _as_routes(events: list[Event]) -> Iterator[Event]:
    """In the words of a route: to start at the top and end at the left is to go from and to."""
    parts = {event: _AT_A_PART.match(event.relation) for event in events if not event.target}
    travellers = {event.actor for event in events if action_of(event).is_journey}
    starts = {
        event.actor: f"from {part[1]} "
        for event, part in parts.items()
        if part and event.action == "be" and event.actor in travellers
    }
    for event in events:
        part, start = parts.get(event), starts.get(event.actor, "")
        if event.action == "end-up" and part:
            yield replace(event, relation=f"{start}to {part[1]}")
        elif start and event.relation.startswith("to the ") and not event.target:
            yield replace(event, relation=start + event.relation)
        elif not (start and part and event.action == "be"):
            yield event


def _told(event: Event, plan: Plan, turn: int) -> Iterator[Beat]:
    """Each journey is told of whoever makes it, and the rest of an event of its actor."""
    if event.action == "know" and event.object:  # or they would have what they want in hand
        yield Beat(event.actor, relation="near", partner=event.object)
        return
    movers = movers_of(event)
    for mover in movers:
        yield from _journey(event, mover, plan)
        if plan.worlds[turn][mover].place != plan.opening.place:
            yield Beat(mover, "enter")
        if (
            plan.worlds[turn + 1][mover].spot == Spot(IN, plan.opening.place)
            and event.way != "into"
        ):
            yield Beat(mover, relation=IN, partner=plan.opening.place)
    if event.actor not in movers:
        is_placing = bool(movers) and action_of(event).way == "down"
        is_outside = event.way == "to" and way_of(event.relation, has_target=True) == "into"
        if event.target and event.target == roles_of(event)["object"]:  # "switches on a lamp"
            event = replace(event, object=event.target, relation="", target=None)
        for beat in beats_of(event):
            relation = "next to" if (is_placing or is_outside) and beat.relation else beat.relation
            yield Beat(beat.entity, beat.verb, relation, beat.partner)
    elif event.object and event.object != goal_of(event):
        yield Beat(event.actor, action_of(event).verb, partner=event.object)


def _journey(event: Event, mover: str, plan: Plan) -> Iterator[Beat]:
    """By its gait and its way, however the story words them. Parts of the frame are as worded."""
    action, goal = action_of(event), goal_of(event)
    gaits = (move.arguments[-1].split("+")[0] for move in action.moves_of("pose"))
    gait = action.verb if action.mentions("patient") else next(gaits, action.verb)
    gait = gait if mover == event.actor else _CARRIED_GAIT
    has_goal = goal in plan.opening.stage or (
        goal == plan.opening.place and event.way in ("into", "out")
    )
    way = WAYS.get(event.way)
    words = () if way is None else way.words if has_goal else way.alone
    if has_goal:
        yield Beat(mover, gait, next(iter(words), event.relation), goal)
    else:
        is_direction = not (event.target or way_of(event.relation, has_target=False))
        route = _FROM_AND_TO.fullmatch(event.relation)
        directions = (route.groups() if route else [event.relation]) if is_direction else []
        for relation in [*words[:1], *filter(None, directions)] or [""]:
            yield Beat(mover, gait, relation)
    if event.way in ("enter", "exit"):
        yield Beat(mover, "enter" if event.way == "enter" else "leave")


def on_stage(beat: Beat, plan: Plan) -> Beat:
    """A place is no partner. To be in it is to be in its water."""
    if beat.partner is None or beat.partner in plan.opening.stage:
        return beat
    is_in_or_out = way_of(beat.relation, has_target=True) in ("into", "out")
    is_wet = beat.partner == plan.opening.place and is_in_or_out
    return replace(
        beat, relation=f"{beat.relation} {_WATER}" if is_wet else beat.relation, partner=None
    )
