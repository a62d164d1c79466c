"""Events that another acts out: the dragon of a rider, the egg of a chick, a chase's quarry."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from core.story.actions import COMING, action_of
from core.story.entity import Entity
from core.story.event import Event
from core.story.planner.needs import implied
from core.story.planner.rehearsal import Rehearsal
from core.story.ways import SOURCES, WAYS, way_of
from core.story.world import IN, ON, Spot, goal_of

_ON_FOOT_OR_NOT = ("go", "travel", "set")  # verbs: "set off"
_DISMOUNTING = ("off", "out", "down")  # ways
_EGGS = ("egg",)
_LEAVING = ("off", "out", "away")  # ways


def as_it_is_seen(event: Event, rehearsal: Rehearsal, next_deed: Event | None) -> Event:
    """The event that shows a told one. Most show themselves."""
    if event.action == "hatch" or _leaves_a_shell(event, rehearsal):
        return _hatching(event, rehearsal)
    if _is_in_its_eater(event, rehearsal):
        return replace(event, action="unseen")
    if not action_of(event).is_journey:
        return event
    if mount := _mount(event, rehearsal):
        return replace(event, actor=mount)
    if _drops_in(event, rehearsal):
        rehearsal.from_the_start(lambda world: world.with_place(event.actor, None))
        falls_on = next_deed is not None and next_deed.action == "fall"  # which is then its way in
        return replace(event, action="unseen" if falls_on else "fall")
    return event


def as_a_pursuit(event: Event, entities: Mapping[str, Entity]) -> Iterator[Event]:
    """The events that show a chase. Where it leads is where the quarry goes.

    Whoever drives another away from something first stands by that, and so is between the two.
    """
    action, goal = action_of(event), entities.get(event.target or "")
    is_driven_off = action.way == "exit" and goal is not None
    if not (event.object and (action.way == "after" or is_driven_off)):
        yield event
        return
    bare, way = replace(event, relation="", target=None), way_of(event.relation, has_target=True)
    if goal and not goal.is_place and (way == "away" or (way == "off" and goal.is_being)):
        yield implied(event.actor, "be", event, relation="near", target=goal.id)
    elif goal and not goal.is_place and is_driven_off and way in _LEAVING:
        yield implied(event.object, "be", event, relation=WAYS[way].starts, target=goal.id)
    elif goal and not is_driven_off and _can_be_led(way, goal):
        lead = flight_of(event.object, event, entities)
        yield replace(lead, relation=event.relation, target=goal.id, together=event.together)
        is_followed_there = event.action == "follow" and WAYS[way].ends
        bare = replace(event, action="walk", object=None) if is_followed_there else bare
        bare = replace(bare, together=not is_followed_there)
    yield bare


def flight_of(quarry: str, pursuit: Event, entities: Mapping[str, Entity]) -> Event:
    """The journey of whoever or whatever is chased or followed, with no way as yet."""
    gait = "walk" if pursuit.action == "follow" else "run"
    return implied(quarry, gait if entities[quarry].is_being else "roll", pursuit)


def _can_be_led(way: str, goal: Entity) -> bool:
    """Whether a way is seen to lead somewhere: by a thing, into water, or out of a place."""
    if goal.is_place:
        return way in _LEAVING or (way == "into" and goal.has_water)
    return way in WAYS and way != "after"


def _mount(event: Event, rehearsal: Rehearsal) -> str | None:
    """What its actor is aboard, if that is how it travels. A bird on a bus flies by itself."""
    entities, spot = rehearsal.entities, rehearsal.world[event.actor].spot
    if spot is None or spot.relation not in (ON, IN) or event.object:
        return None
    way = way_of(event.relation, has_target=event.target is not None)
    if spot.support == goal_of(event) or way in _DISMOUNTING:
        return None
    actor, mount = entities[event.actor], entities[spot.support]
    is_flown = event.action == "fly" and not actor.is_animal
    is_borne = is_flown or event.verb in _ON_FOOT_OR_NOT
    return mount.id if is_borne and (mount.is_vehicle or mount.is_animal) else None


def _is_in_its_eater(event: Event, rehearsal: Rehearsal) -> bool:
    host = rehearsal.entities.get(event.target or "")
    is_inside = host and host.is_being and way_of(event.relation, has_target=True) == "into"
    return bool(is_inside) and not rehearsal.world[event.actor].exists


def _drops_in(event: Event, rehearsal: Rehearsal) -> bool:
    """Whether it first comes into a room by the chimney, and so by neither side of the picture."""
    place, way_in = (
        rehearsal.entities.get(each or "") for each in (rehearsal.world.place, event.target)
    )
    is_a_chimney = bool(way_in and way_in.is_among(("chimney",)) and event.relation == "down")
    return (
        is_a_chimney and bool(place and place.is_indoors) and not rehearsal.is_settled(event.actor)
    )


def _leaves_a_shell(event: Event, rehearsal: Rehearsal) -> bool:
    """Whether its actor is first seen coming out of an egg, or out of what has just broken."""
    comes_out = action_of(event).is_journey and event.relation in ("out", "out of", "from")
    if not (comes_out and rehearsal.is_new(event.actor)):
        return False
    if event.target:
        return rehearsal.entities[event.target].is_among(_EGGS)
    return event.verb in COMING and _broken(rehearsal) is not None


def _hatching(event: Event, rehearsal: Rehearsal) -> Event:
    """As the egg's own deed, whether the egg, its chick or its mother is said to hatch."""
    entities, stage = rehearsal.entities, rehearsal.world.stage
    nest = Spot(event.relation, event.target) if event.target and event.target in stage else None
    if event.relation not in ("", "into", *SOURCES):  # a nest or a hen, where it happens
        event = replace(event, relation="", target=None)
    named = [entities[each] for each in event.participants if each in stage]
    young = next((each for each in reversed(named) if each.is_being), None)
    if young is None:
        return event
    shells = (
        *(each.id for each in named if not each.is_being),
        *(each for each in stage if entities[each].is_among(_EGGS)),
        _broken(rehearsal),
    )
    shell = next(filter(None, shells), None) or rehearsal.add_prop("egg", young.count)
    if nest and nest.relation in (IN, ON) and nest.support != shell and rehearsal.is_new(shell):
        rehearsal.from_the_start(lambda world: world.with_spot(shell, nest))
    hatching = replace(event, actor=shell, verb="hatch", action="hatch", object=None)
    if shell == event.object:  # "the hen hatches her eggs"
        return replace(hatching, relation="", target=None)
    return replace(hatching, relation="into", target=young.id)


def _broken(rehearsal: Rehearsal) -> str | None:
    """What has last broken in this scene."""
    broken = (each.entity for each in reversed(rehearsal.world.states) if "broken" in each.forms)
    return next((each for each in broken if each in rehearsal.used), None)
