"""Makes a told event explicit in the present world: which way it leads, and to what."""

from collections.abc import Mapping
from dataclasses import replace

from core.story.actions import COMING, action_of, roles_of
from core.story.entity import Entity
from core.story.event import Event
from core.story.nouns import AIRY, CARS, GIANTS, OVERHEAD, SEATS, SHORES, TRAPS
from core.story.planner.needs import rising, water_of
from core.story.ways import AIMS, SOURCES, WAYS, way_of
from core.story.world import ABSENT_FORMS, AT, IN, ON, World, goal_of, movers_of

_GETTING = ("catch", "take")  # actions
_LIFTING = ("lift", "pick", "raise")  # verbs
_IN_ARMS = ("baby", "infant", "toddler", "fairy", "elf", "doll")
_ON_FOOT = ("walk", "run", "tiptoe", "carry", "fetch", "lead", "return", "enter")  # actions
_ABOARD = {"on": "in", "onto": "into"}  # whoever gets on a bus is not on its roof
_PLUNGING = ("jump", "dive", "fall")  # actions: by a lake, whoever "jumps in" gets wet
_ARRIVING = ("to", "into", "onto", "back")  # ways
_STAYING_WITHIN = ("in", "on", "at", "near")  # relations: "runs in the park" leads nowhere


def resolved(
    event: Event, world: World, entities: Mapping[str, Entity], upcoming: Event | None
) -> Event:
    """With its way, and with nothing in it that is not on stage.

    `upcoming` is what its actor does next in this scene, which it must therefore not leave.
    """
    stays = upcoming and upcoming.verb not in COMING and upcoming.relation != "back"
    event = _upward(_with_wholes(event, world, entities), world, entities)
    event = _in_its_element(event, world, entities)
    event = _within_strength(_as_people_do(event, entities), entities)
    event = _as_far_as_it_gets_in(event, entities)
    if (event.action, event.verb) == ("die", "be") and not entities[event.actor].is_being:
        return replace(event, action="be")  # a dead tree still stands
    if _tugs_in_vain(event, world, entities):
        return replace(event, action="tremble", relation="", target=None)
    if event.action in _GETTING and roles_of(event)["object"] in world.held_by(event.actor):
        return replace(event, action="have", target=None)  # the throw has shown the catch
    goal = entities.get(goal_of(event) or "")
    if event.action == "fall" == world[event.actor].posture and not goal:
        return replace(event, action="be", relation="")  # "slips and falls" is one fall
    event = (_with_way if movers_of(event) else _with_spot)(event, world, entities)
    if event.action == "approach" and not (goal or event.way):  # "they gathered"
        is_there = world[event.actor].place == world.place
        return replace(event, action="be", relation="") if is_there else replace(event, way="enter")
    if event.way == "down" and not goal_of(event) and upcoming and upcoming.action == "land":
        return replace(event, action="be", relation="", way="")  # the landing brings it down
    if goal and goal.id not in world.stage:
        event = _beyond_the_stage(event, goal, world, entities)
    if event.way == "past" and not goal and entities[event.actor].is_vehicle:
        event = replace(event, way="exit")
    if (event.way == "exit" and stays) or (event.way == "after" and not goal):
        event = replace(event, way="", destination=None)
    material = entities.get(roles_of(event)["material"] or "")
    if material and action_of(event).mentions("material") and not material.is_portable:
        event = replace(event, relation="", target=None)  # "builds it with Ben"
    thing = event.object if event.object in world.stage else None
    target = event.target if event.target in (*world.stage, world.place) else None
    is_undoing = any(each.argument in ABSENT_FORMS for each in action_of(event).effects)
    thing = None if thing == event.actor and is_undoing else thing  # nobody eats themselves
    thing, target = (each if _exists(each, event, world) else None for each in (thing, target))
    return replace(event, object=thing, target=target)


def _exists(entity: str | None, event: Event, world: World) -> bool:
    """What is gone stays so, unless this is what brings it back."""
    action = action_of(event)
    makes_it = any(each.predicate in ("is not", "replaces") for each in action.effects)
    return entity is not None and (world[entity].exists or makes_it or action.restores)


def _tugs_in_vain(event: Event, world: World, entities: Mapping[str, Entity]) -> bool:
    """Whether its actor pushes or pulls at nothing that is named, from within a trap."""
    is_caught = any(entities[spot.support].is_among(TRAPS) for spot in world.supports(event.actor))
    return is_caught and event.action in ("push", "pull") and not (event.object or event.relation)


def _with_wholes(event: Event, world: World, entities: Mapping[str, Entity]) -> Event:
    """A part that is drawn with its whole is meant as that: "knocks on the door" of the house."""
    for entity in (entities[each] for each in event.participants):
        if entity.whole in world.stage and entity.id not in world.stage and not entity.is_place:
            assert entity.whole is not None
            part = entity.common_noun.rpartition(" ")[2]
            event = replace(event.with_ids({entity.id: entity.whole}), part=part)
    return event


def _as_people_do(event: Event, entities: Mapping[str, Entity]) -> Event:
    """With "land" as arriving and "take" as leading or touching, when a person does them.

    A baby is still picked up.
    """
    actor, other, goal = (
        entities.get(each or "") for each in (event.actor, event.object, event.target)
    )
    if actor is None or not actor.is_being or actor.is_animal or actor.is_among(GIANTS):
        return event
    is_boarded = goal and goal.is_vehicle and not goal.is_among(CARS)
    if is_boarded and event.relation in _ABOARD and not (other or event.part):
        return replace(event, relation=_ABOARD[event.relation])
    if event.action == "land" and goal and goal.is_place:
        return replace(event, action="enter")
    is_a_peer = other and other.has_hands and not (other.is_animal or other.is_among(_IN_ARMS))
    if is_a_peer and event.action in _GETTING and event.verb not in _LIFTING:
        is_led = event.relation not in SOURCES and (goal or event.relation)
        return replace(event, action="lead" if is_led else "touch")
    return event


def _within_strength(event: Event, entities: Mapping[str, Entity]) -> Event:
    """What is too heavy to hold is only touched, or led if it is an animal that goes somewhere."""
    action, load = action_of(event), entities.get(roles_of(event)["object"] or "")
    if not (load and action.holds_its_object) or action.restores:
        return event
    is_taken = any(each.predicate == "holds" for each in action.effects)
    if entities[event.actor].can_lift(load) or not (load.is_being or is_taken):
        return event
    leads_somewhere = event.relation and event.relation not in SOURCES and event.object
    bare = replace(event, object=load.id, relation="", target=None)
    if load.is_being and leads_somewhere and event.verb not in _LIFTING:
        return replace(event, action="lead")
    if load.is_being and (event.action == "steal" or action.is_journey):
        return replace(bare, action="lead", relation="away" if event.action == "steal" else "")
    return replace(bare, action="touch")


def _as_far_as_it_gets_in(event: Event, entities: Mapping[str, Entity]) -> Event:
    """Whoever is "in" someone is in their arms or beside them, and in a pen behind its fence."""
    mover, host = entities[event.object or event.actor], entities.get(event.target or "")
    is_into = way_of(event.relation, has_target=True) == "into"
    if host and is_into and host.drawn_noun == "fence":
        return replace(event, relation="behind")
    if not (host and host.is_creature and mover.is_being and is_into):
        return event
    is_cradled = not (event.object or movers_of(event)) and host.can_lift(mover)
    return replace(event, relation="in the arm of" if is_cradled else "up to")


def _upward(event: Event, world: World, entities: Mapping[str, Entity]) -> Event:
    """A journey into the sky leads up, and not out of the scene."""
    goal = entities.get(event.target or "")
    is_overhead = goal and goal.is_place and goal.noun in OVERHEAD and goal.id != world.place
    leads_there = action_of(event).is_journey and event.relation.endswith("to")
    return replace(event, relation="up", target=None) if is_overhead and leads_there else event


def _in_its_element(event: Event, world: World, entities: Mapping[str, Entity]) -> Event:
    """A cloud only drifts. What floats does so on any water, unless it rises or is airy."""
    is_a_cloud = entities[event.actor].is_among(("cloud",))
    if is_a_cloud and event.action in ("roll", "fall") and not event.object:
        return replace(event, action="float")
    if event.action != "float" or not water_of(world, entities):
        return event
    rises = way_of(event.relation, has_target=False) == "up"
    return (
        event if rises or entities[event.actor].is_among(AIRY) else replace(event, action="drift")
    )


def _with_way(event: Event, world: World, entities: Mapping[str, Entity]) -> Event:
    """The way that its relation says, or else its action's. "Take off" says nothing of the way."""
    action, goal = action_of(event), goal_of(event)
    is_own_particle = f"{event.verb} {event.relation}" in action.verbs and action.way
    said = "" if is_own_particle else way_of(event.relation, has_target=event.target is not None)
    if not action.is_journey:  # something is thrown, put or dropped
        is_aimed = goal and said and event.relation not in SOURCES
        return replace(event, way=said if is_aimed else action.way)
    if goal:
        way = way_of(event.relation, has_target=event.target is not None) or action.way
        return replace(event, way=_way_by(entities[goal], way, event, world))
    way = said or (action.way if is_own_particle or not event.relation else "")
    return _with_way_alone(replace(event, way=way), world, entities)


def _way_by(goal: Entity, way: str, event: Event, world: World) -> str:
    """What a way comes to by this goal: one jumps a fence, and comes from a cave by coming out."""
    spot = world[movers_of(event)[0]].spot
    if not way and spot and spot.support == goal.id and spot.relation.startswith("to the "):
        return "past"  # from one side of it to another
    if way in ("", "nowhere") and not event.relation:
        return "over" if way else "to"
    if way == "off" and (goal.conceals or goal.is_among(TRAPS) or (spot and spot.relation == IN)):
        return "out"
    is_on_the_ground = event.action in _ON_FOOT and not (spot and spot.relation == ON)
    if way == "off" and event.relation == "from" and (goal.is_being or is_on_the_ground):
        return "away"
    is_through_a_door = way == "across" and goal.conceals
    return "into" if is_through_a_door or (way, event.part) == ("down", "chimney") else way


def _with_way_alone(event: Event, world: World, entities: Mapping[str, Entity]) -> Event:
    """With no goal, "out", "off" and "down" mean from its support, and "in" into what is by it."""
    spot = world[movers_of(event)[0]].spot
    beside = entities.get(spot.support) if spot and spot.relation == AT else None
    leaves_support = event.way in ("out", "down") or event.relation == "off"
    if spot and spot.relation in (IN, ON) and leaves_support and event.target is None:
        way = "out" if spot.relation == IN else "down" if event.way == "down" else "off"
        return replace(event, target=spot.support, way=way, part=spot.part)
    if beside and not beside.is_being and event.way in ("into", "onto", "up") and not event.target:
        is_tall = not beside.is_portable and event.action == "climb"
        if is_tall or (event.way != "up" and event.verb not in COMING):
            return replace(event, target=beside.id)
    if event.way == "into" and event.action in _PLUNGING and (water := water_of(world, entities)):
        return replace(event, target=water)
    ways = {"into": "enter", "out": "enter" if event.verb in COMING else "exit", "away": "exit"}
    return replace(event, way="" if event.way in ("onto", "to") else ways.get(event.way, event.way))


def _with_spot(event: Event, world: World, entities: Mapping[str, Entity]) -> Event:
    """For an event that moves nobody: the way to where it is done, or else its relation."""
    action, target = action_of(event), roles_of(event)["target"]
    spot = world[event.actor].spot
    if event.action == "sleep" and event.relation == "to" and target:  # "goes to bed"
        event = replace(event, relation="in")
    if target is None:
        is_by_a_seat = spot and spot.relation == AT and entities[spot.support].is_among(SEATS)
        if spot and is_by_a_seat and action.posture in ("sit", "lie", "sleep"):
            return replace(event, relation="on", target=spot.support, way="onto")
        return rising(event, world, entities) if action.posture == "stand" else event
    if target == event.actor or entities[event.actor].is_in_the_sky or not _says_where(event):
        return event
    if entities[target].is_in_the_sky:  # what lies in the sun is not up there with it
        return replace(event, relation="", target=None) if event.relation == "in" else event
    way = way_of(event.relation, has_target=True)
    is_home = way == "into" and entities[target].conceals and entities[event.actor].is_being
    is_alone = sum(entities[each].is_being for each in world.stage) == 1
    is_seen_inside = entities[target].is_building and event.verb != "live" and not is_alone
    if is_home and not (is_seen_inside or action.posture == "hide"):  # else they are shown by it
        return replace(event, way="to")
    return replace(event, way=way if way and WAYS[way].ends else event.relation)


def _says_where(event: Event) -> bool:
    """Whether its target is where its actor is, and not an aim or where its object is."""
    action = action_of(event)
    if action.posture:
        return event.relation == "at" or event.relation not in AIMS
    if event.action == "look" and event.relation in ("on", "upon"):
        return False
    has_a_use = any(map(action.mentions, ("target", "source", "partner", "result")))
    return not (event.object or has_a_use or event.relation in AIMS)


def _beyond_the_stage(
    event: Event, goal: Entity, world: World, entities: Mapping[str, Entity]
) -> Event:
    """The goal is a place, or the building that the scene is in."""
    here = entities.get(world.place)
    is_this_water = here is not None and here.has_water and goal.has_water
    is_here = goal.id == world.place or not goal.is_place or is_this_water
    gets_in = event.way == "into" and event.action != "enter" and not goal.is_among(SHORES)
    if is_this_water and (gets_in or (event.way == "out" and world.is_in_water(event.actor))):
        return replace(event.with_ids({goal.id: world.place}), part="")
    if not action_of(event).is_journey:
        return replace(event, way=action_of(event).way)
    if event.way in ("out", "off", "away"):
        return replace(event, way="exit" if is_here and event.verb not in COMING else "enter")
    if event.way == "down" and not goal.is_place:  # the chimney
        return replace(event, way="enter")
    if event.way not in _ARRIVING or event.relation in _STAYING_WITHIN:
        return replace(event, way="enter" if event.action == "enter" else "")
    if is_here:
        return replace(event, way="enter")
    return replace(event, way="exit", destination=goal.id)
