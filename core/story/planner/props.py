"""The things that a verb implies: a book to read, a car to drive, an axe to chop with."""

from collections.abc import Iterable
from dataclasses import replace

from core.story.actions import action_of, roles_of
from core.story.entity import Entity
from core.story.event import Event
from core.story.nouns import AIRY, MOUNTS, PLANTS, SEEDS, TABLETOP, UNDERGROUND
from core.story.planner.needs import implied, water_of
from core.story.planner.rehearsal import Rehearsal
from core.story.story import Story
from core.story.world import IN, ON, Spot

_SURFACES = ("table", "desk", "counter")
_BOW = "longbow"


def with_object(event: Event, rehearsal: Rehearsal) -> Event:
    """With what it is done to, if the story does not say: something at hand, or else a new prop."""
    action, world, entities = action_of(event), rehearsal.world, rehearsal.entities
    told = entities.get(roles_of(event)["object"] or "")  # a place, in "sails the seas"
    if not action.object or (told and not told.is_place) or not entities[event.actor].is_being:
        return event
    nouns, spot = (action.object,), world[event.actor].spot
    at_hand = [*world.held_by(event.actor), *([spot.support] if spot else [])]

    def serves(entity: Entity) -> bool:
        is_a_mount = entity.is_among(MOUNTS) or (entity.is_animal and entity.id in at_hand)
        is_transport = entity.is_vehicle or is_a_mount
        return is_transport if action.is_journey else entity.is_among(nouns)

    if event.target and event.relation in (IN, ON) and serves(entities[event.target]):
        return replace(event, object=event.target, relation="", target=None)  # "sails in a boat"
    candidates = (*at_hand, *filter(world.is_here, world.stage))
    found = next((each for each in candidates if serves(entities[each])), None)
    is_afloat = any(need.argument == "water" for need in action.needs)
    if is_afloat and not (found or (entities[event.actor].has_hands and water_of(world, entities))):
        return event  # a swan sails by itself
    return replace(event, object=found or rehearsal.add_prop(action.object))


def set_out_on_a_surface(event: Event, rehearsal: Rehearsal) -> None:
    """Has what is worked on be on a table or a stove from the start, and not on the floor."""
    noun, entities, world = action_of(event).surface, rehearsal.entities, rehearsal.world
    thing = event.object or event.target
    if not (noun and thing and entities[thing].is_portable and entities[event.actor].has_hands):
        return
    place = entities.get(world.place)
    is_outdoors = place is not None and not place.is_indoors
    if is_outdoors or rehearsal.is_settled(thing) or world[thing].spot:
        return
    _set_on(noun, thing, rehearsal)


def keep_off_the_floor(event: Event, rehearsal: Rehearsal) -> None:
    """Indoors, a small thing that rings, burns or shines by itself does so on the furniture."""
    action, thing, world = action_of(event), rehearsal.entities[event.actor], rehearsal.world
    place = rehearsal.entities.get(world.place)
    is_small = thing.is_portable and not (thing.annotation or thing.is_among(AIRY))
    is_working = action.is_sustained and action.moves_of("emit") and not action.posture
    is_placed = event.target or world[thing.id].spot or rehearsal.is_settled(thing.id)
    if place and place.is_indoors and is_small and is_working and not is_placed:
        _set_on("table", thing.id, rehearsal)


def lay_the_table(rehearsal: Rehearsal, events: Iterable[Event]) -> None:
    """Indoors, has food, dishes and the like on a table, if a scene's events leave that open."""
    opening, entities = rehearsal.opening, rehearsal.entities
    place = entities.get(opening.place)
    if not (place and place.is_indoors):
        return
    placed = set(rehearsal.stayed)
    for event in (each for each in events if each.actor in entities):
        is_beast = entities[event.actor].is_being and not entities[event.actor].has_hands
        if is_beast or (event.relation and not entities[event.actor].is_being):
            placed.update(event.participants)
        elif event.object and event.relation in (ON, "under") and not event.target:  # the floor
            placed.add(event.object)
    for thing in (entities[each] for each in filter(opening.is_here, opening.stage)):
        is_loose = opening[thing.id].spot is None and thing.id not in placed
        if is_loose and thing.is_portable and thing.is_among(TABLETOP):
            _set_on("table", thing.id, rehearsal)


def _set_on(noun: str, thing: str, rehearsal: Rehearsal) -> None:
    entities, stage = rehearsal.entities, rehearsal.world.stage
    at_hand = (each for each in stage if entities[each].is_among((noun, *_SURFACES)))
    surface = next(at_hand, None) or rehearsal.add_prop(noun)
    rehearsal.from_the_start(lambda world: world.with_spot(thing, Spot(ON, surface)))
    rehearsal.used.add(thing)


def seed_of(event: Event, rehearsal: Rehearsal) -> str | None:
    """The seed on the ground from which a plant comes up, if it is first seen growing."""
    world, entities = rehearsal.world, rehearsal.entities
    plant = entities[event.object or event.actor]
    sprouts = any(need.argument == "seedling" for need in action_of(event).needs)
    if not (sprouts and plant.is_among(PLANTS - UNDERGROUND) and rehearsal.is_new(plant.id)):
        return None
    seeds = (each for each in filter(world.is_here, world.stage) if entities[each].is_among(SEEDS))
    return next((each for each in seeds if world.root(each) == each), None)


def hands_emptied(event: Event, rehearsal: Rehearsal, part: Story) -> list[Event]:
    """Before a deed that needs free hands, whatever the story has done with is put down."""
    if not (part.is_narrated and action_of(event).empty_handed):
        return []
    wanted = {each for sentence in part.sentences[event.sentence :] for each in sentence.entities}
    return [
        implied(event.actor, "put", event, object=each, way="down")
        for each in rehearsal.world.held_by(event.actor)
        if each not in (*wanted, *rehearsal.foreseen, event.object)
        if not rehearsal.entities[each].is_being
    ]


def leftovers_put_back(event: Event, rehearsal: Rehearsal) -> list[Event]:
    """Whoever takes one thing first puts back another that they have only tasted."""
    world = rehearsal.world
    held = world.held_by(event.actor) if event.action == "take" else []
    spots = {each: rehearsal.opening[each].spot for each in held if "bitten" in world[each].forms}
    return [
        implied(
            event.actor, "put", event, object=each, relation=ON, target=spot.support, way="onto"
        )
        for each, spot in spots.items()
        if spot and spot.relation == ON
    ]


def with_tool(event: Event, rehearsal: Rehearsal, earlier: Iterable[Event]) -> Event:
    """With a tool that is in the hand for this action alone, unless the actor holds one."""
    entities, actor = rehearsal.entities, rehearsal.entities[event.actor]
    is_archery = event.verb == "shoot" and entities[event.object or actor.id].is_among(("arrow",))
    noun = _BOW if is_archery else action_of(event).tool
    worked_on = None if event.action == "pour" else event.object
    held = set(rehearsal.world.held_by(actor.id)) - {worked_on}
    if not (noun and actor.has_hands) or held or (event.action == "fill" and not event.object):
        return event
    used = (each.tool for each in earlier if each.actor == actor.id and each.tool)
    at_hand = (*used, *(rehearsal.world.stage if is_archery else ()))
    if tool := next((each for each in at_hand if entities[each].drawn_noun == noun), None):
        return replace(event, tool=tool)
    new = rehearsal.add_prop(noun, actor.count)
    rehearsal.from_the_start(lambda world: world.with_form(new, "gone"))
    return replace(event, tool=new)
