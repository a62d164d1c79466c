"""Whoever arrives was not there before, and whoever is needed comes in or comes out."""

from collections.abc import Iterator

from core.story.actions import COMING, action_of, roles_of
from core.story.event import Event
from core.story.planner.needs import implied, journey, needs_of
from core.story.planner.rehearsal import Rehearsal
from core.story.ways import way_of
from core.story.world import AT, goal_of, spot_of

_SETS_OUT_HERE = ("out", "off", "down", "exit", "away", "nowhere")
_DONE_ASLEEP = ("listen", "think", "smile", "turn", "sigh", "tremble", "die")  # actions


def arrives(event: Event, rehearsal: Rehearsal, *, is_opening: bool) -> bool:
    """Whether an actor's first event in a scene finds it outside the picture."""
    actor, action = rehearsal.entities[event.actor], action_of(event)
    if actor.id in rehearsal.used:
        return False
    if event.way == "enter":
        return True
    spot = rehearsal.world[actor.id].spot
    is_there = actor.id in rehearsal.stayed | rehearsal.seen or (spot and spot.is_attached)
    is_there = is_there or (actor.id in rehearsal.mentioned and event.verb not in COMING)
    if is_there or not (actor.is_being or (actor.is_vehicle and action.is_journey)):
        return False
    if action.is_journey:
        is_under_way = bool(rehearsal.stayed) or not is_opening
        is_transport = action.object and actor.is_being  # then it is the horse or car that travels
        comes = event.verb in COMING and not goal_of(event)
        passes = way_of(event.relation, has_target=False) == "past"
        sets_out = event.way in _SETS_OUT_HERE and not passes
        return not sets_out and not is_transport and (is_under_way or comes)
    is_a_latecomer = actor.id in rehearsal.strangers - rehearsal.mentioned
    company = rehearsal.stayed | (rehearsal.mentioned if is_a_latecomer else set())
    has_company = any(rehearsal.entities[each].is_being for each in company)
    is_at_rest = action.posture or action.continues or spot_of(event) or not action.moves
    return has_company and not is_at_rest and not actor.is_in_the_sky


def entrances_for(event: Event, rehearsal: Rehearsal) -> Iterator[Event]:
    """The implied events that bring an event's cast into sight. Play each before the next."""
    actor, action, entities = event.actor, action_of(event), rehearsal.entities
    if not action.moves or any(need.argument == "gone" for need in action.needs):
        return
    if not rehearsal.world[actor].exists:
        yield implied(actor, "appear", event)
    saved = event.object if action.restores else None
    if saved and not rehearsal.world[saved].exists:
        yield implied(saved, "appear", event)
    if rehearsal.world[actor].posture == "sleep" and _wakes_for(event):
        yield implied(actor, "wake", event)
    if rehearsal.world[actor].posture == "fall" and entities[actor].is_being and _rises_for(event):
        yield implied(actor, "stand", event)
    touched = [need.argument for need in needs_of(event, rehearsal.world, entities)]
    for entity in dict.fromkeys([actor, *filter(rehearsal.world.stage.__contains__, touched)]):
        world = rehearsal.world
        root = world.root(entity)
        if world[root].place != world.place:
            if not (entity == actor and action.is_journey):
                yield journey(root, "enter", None, event, world)
        elif entity == actor and root != goal_of(event) and _must_come_out(event, rehearsal):
            yield journey(actor, "out", root, event, world)
    if event.action == "knock":
        yield from _going_indoors(event, rehearsal)


def _wakes_for(event: Event) -> bool:
    """Whether a sleeper must first wake: not to hear or dream, nor if they get up anyway."""
    action = action_of(event)
    is_a_deed = action.moves_of("pose") and not (action.posture or action.needs)
    return bool(is_a_deed) and event.action not in _DONE_ASLEEP


def _rises_for(event: Event) -> bool:
    """Whether whoever has fallen must first stand up: not to speak or to look about."""
    action = action_of(event)
    is_a_deed = action.moves_of("pose") and not (action.posture or action.is_journey or action.face)
    return bool(is_a_deed) and event.action not in (*_DONE_ASLEEP, "look", "wave")


def answers_the_door(event: Event, rehearsal: Rehearsal) -> bool:
    """Whether its actor, who has not been seen here, opens a house to someone at its door."""
    world, house = rehearsal.world, rehearsal.entities.get(event.object or "")
    if not (event.action == "open" and house and house.is_building):
        return False
    spots = (world[each].spot for each in filter(rehearsal.is_settled, world.stage))
    is_called_on = any(spot and spot[:2] == (AT, house.id) for spot in spots)
    return is_called_on and not rehearsal.is_settled(event.actor)


def _must_come_out(event: Event, rehearsal: Rehearsal) -> bool:
    """One can talk, look and laugh from a window, and lie groaning at the bottom of a well."""
    action = action_of(event)
    is_at_a_window = rehearsal.is_indoors(event.actor) and not (action.needs or action.is_journey)
    stays_put = (action.posture or action.speaks) and not event.target
    is_shut_in = stays_put and rehearsal.world.is_here(event.actor)
    return rehearsal.is_out_of_sight(event.actor) and not (is_at_a_window or is_shut_in)


def _going_indoors(knock: Event, rehearsal: Rehearsal) -> Iterator[Event]:
    """Whoever was by a house before its caller came is at home to the knock."""
    house, opening = roles_of(knock)["partner"], rehearsal.opening
    if not (house and rehearsal.entities[house].is_building):
        return
    for entity in filter(opening.is_here, opening.stage):
        spots = (opening[entity].spot, rehearsal.world[entity].spot)
        is_at_home = all(spot and spot[:2] == (AT, house) for spot in spots)
        is_a_caller = entity == knock.actor or opening[knock.actor].spot == opening[entity].spot
        if is_at_home and not is_a_caller and rehearsal.entities[entity].is_being:
            yield journey(entity, "into", house, knock, rehearsal.world)
