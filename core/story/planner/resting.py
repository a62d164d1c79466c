"""Where someone sits, sleeps, hides or drinks, if the story does not say."""

from dataclasses import replace

from core.story.actions import roles_of
from core.story.entity import Entity
from core.story.event import Event
from core.story.nouns import COVER, FURNISHINGS, FURNITURE
from core.story.planner.needs import water_of
from core.story.planner.rehearsal import Rehearsal
from core.story.world import AT, BANK, IN, ON, Spot

_BEDS = ("bed", "cot", "crib", "mat", "hammock")
_SLEPT_IN = ("bedroom", "room", "hut", "house", "home", "hospital")


def with_resting_place(event: Event, rehearsal: Rehearsal) -> Event:
    """With a seat, a bed or something to hide behind, which is added to the stage if need be."""
    world, entities = rehearsal.world, rehearsal.entities
    place = entities.get(world.place)
    rester = entities[(event.action == "wake" and event.object) or event.actor]
    spot = world[rester.id].spot
    if event.target in world.stage:
        return event
    is_in_its_shell = event.relation == IN and not event.target
    is_on_furniture = spot and spot.relation == ON and entities[spot.support].is_among(FURNITURE)
    is_in_the_open = spot is None or spot.relation == AT or is_on_furniture
    if event.action == "hide" and is_in_the_open and not is_in_its_shell:
        return replace(event, relation="behind", target=_cover(place, rehearsal))
    if place is None or spot:
        return event
    if event.action == "sit" and rester.has_hands and place.is_vehicle:
        return replace(event, relation=ON, target=rehearsal.add_prop("chair"))
    if event.action in ("sleep", "wake") and rester.has_hands and place.is_among(_SLEPT_IN):
        return _with_bed(event, rester, rehearsal)
    return event


def _with_bed(event: Event, sleeper: Entity, rehearsal: Rehearsal) -> Event:
    """With a bed, unless the sleeper has already been seen asleep without one."""
    world, entities = rehearsal.world, rehearsal.entities
    is_asleep = event.action == "wake" or world[sleeper.id].posture == "sleep"
    if is_asleep and rehearsal.is_settled(sleeper.id):
        return event
    beds = (each for each in world.stage if entities[each].is_among(_BEDS))
    free = next((each for each in beds if not world.load(each)), None)
    bed = free or rehearsal.add_prop("bed", sleeper.count)
    if event.action == "sleep":
        return replace(event, relation=IN, target=bed)
    rehearsal.from_the_start(lambda world: world.with_spot(sleeper.id, Spot(IN, bed)))
    return event


def _cover(place: Entity | None, rehearsal: Rehearsal) -> str:
    """Something on stage to hide behind, or else a new prop that suits the place or its things."""
    stage = [rehearsal.entities[each] for each in rehearsal.world.stage]
    at_hand = (each.id for each in stage if each.is_among(COVER))
    is_furnished = any(each.is_among(FURNITURE | FURNISHINGS) for each in stage)
    is_indoors = place.is_indoors if place else is_furnished
    return next(at_hand, None) or rehearsal.add_prop("sofa" if is_indoors else "bush")


def at_the_waters_edge(event: Event, rehearsal: Rehearsal) -> Event:
    """A resolved event, done by the water if an animal drinks and has nothing else to drink."""
    world, entities = rehearsal.world, rehearsal.entities
    if event.action != "drink" or roles_of(event)["partner"] not in (None, world.place):
        return event
    water, spot = water_of(world, entities), world[event.actor].spot
    if not water or entities[event.actor].has_hands or (spot and spot.is_attached):
        return event
    return replace(event, object=None, relation=AT, target=water, way="to", part=BANK)
