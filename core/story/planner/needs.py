"""What an event needs, whether that is so, and the implied event that would make it so."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from core.story.actions import ACTIONS, Condition, action_of, roles_of
from core.story.entity import Entity
from core.story.event import Event
from core.story.nouns import AQUATIC, CLIMBERS, COUNTERS, FURNITURE, LIQUIDS, PLANTS, SEATS
from core.story.ways import WAYS
from core.story.world import AT, BANK, HELD, IN, ON, WORN, Spot, World, goal_of, made_so, spot_of

_NEEDS_NO_GETTING_UP = ("", "ride")
_WAY_TO = {AT: "to", IN: "into", ON: "onto"}
_RELATION_OF_WAY = {"enter": "in", "out": "out of"}


def needs_of(event: Event, world: World, entities: Mapping[str, Entity]) -> Iterator[Condition]:
    """Those of its row and its way, with ids for roles, and in the words that `is_met` knows."""
    action, goal = action_of(event), goal_of(event)
    roles = roles_of(event) | {"water": water_of(world, entities)}
    if goal and event.way in WAYS and WAYS[event.way].starts and action.is_journey:
        starts = IN if event.way == "down" and entities[goal].conceals else WAYS[event.way].starts
        yield Condition(event.actor, starts, goal)
    if tool := named_tool(event, entities):
        yield Condition(event.actor, "holds", tool)
    for need in action.needs:
        subject, argument = roles[need.subject], roles.get(need.argument, need.argument)
        if subject and argument and subject != argument:
            yield from _plainly(
                Condition(subject, need.predicate, argument), event, world, entities
            )


def named_tool(event: Event, entities: Mapping[str, Entity]) -> str | None:
    """What the story says that it is done with, in place of its action's usual tool."""
    action, thing = action_of(event), entities.get(event.target or "")
    if not (thing and action.tool and event.relation == "with") or action.name == "fill":
        return None
    is_wielded = thing.is_portable and not thing.is_among(LIQUIDS)
    return thing.id if is_wielded and entities[event.actor].has_hands else None


def water_of(world: World, entities: Mapping[str, Entity]) -> str | None:
    """The place, or else a thing on stage, that has water to be in."""
    candidates = (each for each in (world.place, *world.stage) if each in entities)
    return next((each for each in candidates if entities[each].has_water), None)


def is_met(need: Condition, world: World) -> bool:
    subject, predicate, argument = need
    state = world[subject]
    match predicate:
        case "holds" | "wears":
            return world[argument].spot == Spot(HELD if predicate == "holds" else WORN, subject)
        case "at":
            return world.are_near(subject, argument)
        case "in" | "on":
            return any(spot.support == argument for spot in world.supports(subject))
        case "rests":
            return state.posture == argument
    return state.posture in _NEEDS_NO_GETTING_UP if argument == "up" else argument in state.forms


def with_need_met(world: World, need: Condition, event: Event) -> World:
    """The world in which one of an event's needs is simply so."""
    subject, predicate, argument = need
    if predicate in _WAY_TO:
        return world.with_spot(subject, Spot(predicate, argument, event.part))
    if predicate in ("holds", "wears"):
        having = Event(subject, "", None, argument)
        return made_so(world, Condition("actor", predicate, "object"), having)
    return made_so(world, Condition("actor", predicate, argument), Event(subject, "", None))


def implied_by(
    need: Condition, event: Event, world: World, entities: Mapping[str, Entity]
) -> Event | None:
    """The event that brings a need about, if there is one. Nobody goes in only to come out."""
    subject, predicate, argument = need
    if predicate in ("holds", "wears"):
        return implied(
            subject, "take" if predicate == "holds" else "put-on", event, object=argument
        )
    if predicate in _WAY_TO:
        is_pointless = predicate == IN and event.way == "out" and entities[argument].conceals
        way = "to" if is_pointless else _WAY_TO[predicate]
        step = replace(journey(subject, way, argument, event, world), part=event.part)
        leaps = predicate == ON and entities[subject].is_among(CLIMBERS)
        return replace(step, verb="jump", action="jump") if leaps else step
    is_coming_down = event.way in ("down", "off", "out") and world[subject].posture != "sleep"
    if argument != "up" or is_coming_down:
        return None
    return rising(implied(subject, "stand", event), world, entities)


def rising(event: Event, world: World, entities: Mapping[str, Entity]) -> Event:
    """Whoever gets up from a seat is then beside it, and not standing on it."""
    state = world[event.actor]
    if state.posture and state.spot and entities[state.spot.support].is_among(SEATS):
        return replace(event, target=state.spot.support, way="off")
    return event


def implied(actor: str, action: str, cause: Event, **fields: str) -> Event:
    """An event that the story does not tell, in the sentence of the one that calls for it."""
    event = Event(actor, ACTIONS[action].verb, action, sentence=cause.sentence, implied=True)
    return replace(event, **fields)  # type: ignore[arg-type]


def journey(actor: str, way: str, goal: str | None, cause: Event, world: World) -> Event:
    """An implied journey: on foot, or swimming if it stays in the water."""
    swims = world.is_in_water(actor) and goal is not None and world.is_in_water(goal)
    relation = _RELATION_OF_WAY.get(way, way)
    event = implied(actor, "swim" if swims else "walk", cause, relation=relation, way=way)
    return replace(event, target=goal)


def approach(event: Event, world: World) -> Event | None:
    """The walk to where something is to be done: "sits on the bench", "hides behind a tree"."""
    spot = None if action_of(event).moves_of("go") else spot_of(event)
    if spot is None or world[event.actor].spot == spot or spot.relation in (HELD, WORN):
        return None
    if spot.part == BANK:
        return replace(journey(event.actor, "to", spot.support, event, world), part=BANK)
    if spot.support == world.place:
        return journey(event.actor, "into", spot.support, event, world)
    is_beside = spot.is_attached or event.way not in WAYS
    if is_beside and world.are_near(event.actor, spot.support):
        return None
    return journey(event.actor, "to" if is_beside else event.way, spot.support, event, world)


def _plainly(
    need: Condition, event: Event, world: World, entities: Mapping[str, Entity]
) -> list[Condition]:
    """What a need comes to here: nobody holds a pond, and a dog eats off the ground."""
    subject, predicate, argument = need
    own, other = entities[subject], entities.get(argument)
    if predicate in ("is", "rests") or other is None:
        return [need] if argument != "seedling" or own.is_among(PLANTS) else []
    if predicate == "with":  # `own` is taken from `other`
        if other.is_being and other.can_lift(own):
            return [Condition(argument, "wears" if own.is_clothing else "holds", subject)]
        if other.is_being or (own.is_among(("water",)) and not other.is_among(FURNITURE)):
            return [Condition(subject, AT, argument)]
        return [Condition(subject, IN if event.relation == "out of" else ON, argument)]
    if predicate in (IN, ON):
        return [need]
    if world.root(argument) == subject and event.action in ("hold", "have", "take-off"):
        return []  # whether it is held or worn, they have it
    if predicate == "wears" and other.is_portable:
        return [need]
    if not own.is_being:
        return [Condition(argument, AT, subject)] if predicate == "has" else []
    if predicate == "has" and other.is_clothing:
        return [Condition(subject, "wears", argument)]
    if event.action == "phone" and other.is_being:
        return []
    if predicate != AT and _can_hold(own, other, predicate, world):
        return [Condition(subject, "holds", argument)]
    if own.is_in_the_sky or other.is_in_the_sky or other.is_place:
        return []
    is_aboard = any(entities[spot.support].is_vehicle for spot in world.supports(subject))
    if is_aboard and event.action == "catch" and other.is_among(AQUATIC):
        return []  # nobody leaves their boat to catch a fish
    return [_within_reach(own, other, event, world, entities)]


def _within_reach(
    own: Entity, other: Entity, event: Event, world: World, entities: Mapping[str, Entity]
) -> Condition:
    """A cat must be up on the shelf with the vase. Nobody goes round a counter to a customer."""
    spot = world[other.id].spot
    support = roles_of(event)["source"] or (spot and spot.relation == ON and spot.support)
    is_a_climber = own.is_among(CLIMBERS) and not own.has_hands
    if support and is_a_climber and entities[support].is_among(FURNITURE):
        return Condition(own.id, ON, support)
    for server, customer in ((own, other), (other, own)):
        post = world[server.id].spot
        is_posted = post and post.relation == "behind" and entities[post.support].is_among(COUNTERS)
        if post and is_posted and customer.is_being and event.action == "give":
            return Condition(customer.id, AT, post.support)
    return Condition(own.id, AT, other.id)


def _can_hold(holder: Entity, thing: Entity, predicate: str, world: World) -> bool:
    if predicate == "holds":
        return thing.is_portable or (thing.is_being and holder.can_lift(thing))
    is_theirs = world.root(thing.id) == holder.id
    return is_theirs or (thing.is_portable and (holder.has_hands or predicate == "has"))
