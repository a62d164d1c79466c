"""What is true between two events, and how an event changes it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from core.story.actions import Condition, action_of, roles_of
from core.story.event import Event
from core.story.lettering import rewritten
from core.story.nouns import FORMS, MOODS, OPPOSITES
from core.story.ways import WAYS

HELD, WORN, ON, IN, AT, INSTEAD = "held by", "worn by", "on", "in", "at", "instead of"
BANK = "bank"
"""The part of a place, or of a pond, that is at the edge of its water."""
ABSENT_FORMS = frozenset({"gone", "eaten", "unbuilt"})
"""With any of these, nothing of an entity is to be seen."""

_HANDS = 2
_SEEDLING, _GROWTH, _SHRINKING = 0.25, 1.7, 0.5  # of its size
_SIZES = (0.1, 3.0)  # however often it grows or shrinks
_SPOT_OF = {"holds": HELD, "wears": WORN}


class Spot(NamedTuple):
    """Where an entity is by another: "held by" Mia, "on" the roof of a house, "left of" a chair."""

    relation: str
    support: str  # a place only with "in", for being in its water
    part: str = ""

    @property
    def is_attached(self) -> bool:
        """Whether it goes wherever its support goes."""
        return self.relation in (HELD, WORN, ON, IN)


@dataclass(frozen=True)
class State:
    """All that is true of one entity. It has one place and one spot, so it is never in two."""

    entity: str
    place: str | None = None  # None if it has not come yet, or has left for nowhere that is named
    spot: Spot | None = None
    posture: str = ""  # blank for standing
    mood: str = ""
    forms: frozenset[str] = frozenset()
    size: float = 1.0  # of its natural size
    is_idle: bool = False  # it is held, and the last scene that showed it did not tell of it

    @property
    def exists(self) -> bool:
        return self.forms.isdisjoint(ABSENT_FORMS)


@dataclass(frozen=True)
class World:
    place: str = ""  # where the story is being seen; blank until it names a place
    light: str = ""
    sky: str = ""
    states: tuple[State, ...] = ()  # the last changed comes last
    stage: tuple[str, ...] = ()  # who and what the scene shows, at any time

    @cached_property
    def by_entity(self) -> dict[str, State]:
        return {state.entity: state for state in self.states}

    def __getitem__(self, entity: str) -> State:
        return self.by_entity.get(entity) or State(entity)

    def is_here(self, entity: str) -> bool:
        return self[entity].place == self.place and self[entity].exists

    def is_in_water(self, entity: str) -> bool:
        """Whether it is in the water of its place, or aboard something that is."""
        return any(spot.support == self.place for spot in self.supports(entity))

    def supports(self, entity: str) -> Iterator[Spot]:
        """What it is attached to, what that is attached to, and so on."""
        while (spot := self[entity].spot) and spot.is_attached:
            yield spot
            entity = spot.support

    def root(self, entity: str) -> str:
        """Whatever bears it and stands by itself, or else the entity."""
        bearers = [spot.support for spot in self.supports(entity) if spot.support != self.place]
        return bearers[-1] if bearers else entity

    def load(self, entity: str) -> list[str]:
        """All that is attached to it, directly or through others."""
        direct = [each.entity for each in self._by(entity) if each.spot and each.spot.is_attached]
        return [*direct, *(further for each in direct for further in self.load(each))]

    def held_by(self, entity: str) -> list[str]:
        return [each.entity for each in self._by(entity) if each.spot == Spot(HELD, entity)]

    def are_near(self, one: str, other: str) -> bool:
        """Whether either can reach the other without walking."""

        def neighbours(entity: str) -> set[str]:
            root = self.root(entity)
            spot = self[root].spot
            return {root, spot.support} - {self.place} if spot else {root}

        return not neighbours(one).isdisjoint(neighbours(other))

    def with_states(self, states: Iterable[State]) -> "World":
        new = {state.entity: state for state in states}
        kept = (state for state in self.states if state.entity not in new)
        return replace(self, states=(*kept, *new.values()))

    def with_place(self, entity: str, place: str | None) -> "World":
        """With it and its load in another place. Whoever stood by it no longer does."""
        moved = (replace(self[each], place=place) for each in (entity, *self.load(entity)))
        beside = [each for each in self._by(entity) if each.spot and not each.spot.is_attached]
        return self.with_states((*moved, *(replace(each, spot=None) for each in beside)))

    def with_spot(self, entity: str, spot: Spot | None) -> "World":
        """With it there. It lets go of a new support, and a hand that is needed is emptied."""
        if spot is None or spot.support == entity:
            return self.with_states([replace(self[entity], spot=None)])
        world = self
        if spot.is_attached and spot.support in self.load(entity):
            world = world.with_spot(spot.support, None)
        if spot.relation == HELD:
            others = [each for each in world.held_by(spot.support) if each != entity]
            for oldest in others[: 1 - _HANDS]:
                world = world.with_spot(oldest, Spot(AT, spot.support))
        is_borne = spot.is_attached and spot.support != self.place
        place = self[spot.support].place if is_borne else self.place
        if place != world[entity].place:
            world = world.with_place(entity, place)
        return world.with_states([replace(world[entity], spot=spot)])

    def with_form(self, entity: str, form: str, *, shows: bool = True) -> "World":
        """What is gone or fallen bears nothing, so its load is left beside it."""
        forms = self[entity].forms | {form} if shows else self[entity].forms - {form}
        world = self.with_states([replace(self[entity], forms=forms)])
        if shows and form in (*ABSENT_FORMS, "fallen", "broken"):
            borne = (each.entity for each in self._by(entity) if each.entity in self.load(entity))
            for each in borne:
                world = world.with_spot(each, Spot(AT, entity))
                world = world.with_states([replace(world[each], posture="")])
        is_let_go = shows and form in ABSENT_FORMS
        return world.with_spot(entity, None) if is_let_go else world

    def with_lettering(self, entity: str, text: str) -> "World":
        return self.with_states([replace(self[entity], forms=rewritten(self[entity].forms, text))])

    def _by(self, entity: str) -> list[State]:
        return [state for state in self.states if state.spot and state.spot.support == entity]


def apply(world: World, event: Event) -> World:
    """The world after an event as the planner has resolved it. Needs are not checked."""
    action, roles = action_of(event), roles_of(event)
    for mover in movers_of(event):
        world = _travelled(world, mover, event)
    if not action.moves_of("go") and (spot := spot_of(event)):
        world = world.with_spot(event.actor, spot)
    for effect in action.effects:
        subject = roles[effect.subject]
        if subject and not (effect.argument == "loose" and subject in movers_of(event)):
            world = made_so(world, effect, event)
    return world.with_lettering(event.surface, event.lettering) if event.surface else world


def movers_of(event: Event) -> list[str]:
    """Who and what an event takes from one spot to another."""
    roles = roles_of(event)
    return [each for move in action_of(event).moves_of("go") if (each := roles[move.role])]


def goal_of(event: Event) -> str | None:
    """What its way leads to. That is its object in "climbs a tree", but not in "pushes a box"."""
    action, roles = action_of(event), roles_of(event)
    has_a_load = action.mentions("object") or action.mentions("patient")
    return roles["target"] or (roles["object"] if action.is_journey and not has_a_load else None)


def spot_of(event: Event) -> Spot | None:
    """Where its way ends, if that is by something."""
    goal = goal_of(event)
    relation = WAYS[event.way].ends if event.way in WAYS else event.way
    return Spot(relation, goal, event.part) if goal and relation and goal != event.actor else None


def made_so(world: World, condition: Condition, event: Event) -> World:
    """The world in which a condition of an event holds. One that lacks a role changes nothing."""
    roles = roles_of(event)
    subject, predicate = roles[condition.subject], condition.predicate
    argument = (roles | {"quality": event.quality}).get(condition.argument, condition.argument)
    if not (subject and argument):
        return world
    if predicate in _SPOT_OF:
        world = world.with_states([replace(world[argument], posture="")])
        return world.with_spot(argument, Spot(_SPOT_OF[predicate], subject))
    if predicate in (ON, IN, AT):
        return world.with_spot(subject, Spot(predicate, argument, event.part))
    if predicate == "rests":
        posture = "" if argument == "stand" else argument
        return world.with_states([replace(world[subject], posture=posture)])
    if predicate == "replaces":
        spot = world[argument].spot
        world = world.with_form(argument, "gone").with_form(subject, "gone", shows=False)
        is_borne = spot and spot.is_attached
        return world.with_spot(subject, spot if is_borne else Spot(INSTEAD, argument))
    if condition.argument == "quality":
        return _with_quality(world, subject, argument, is_paint=event.action == "paint")
    if predicate == "is not":
        return world.with_form(subject, argument, shows=False)
    return _with_state(world, subject, argument)


def _with_state(world: World, entity: str, word: str) -> World:
    state = world[entity]
    if word == "loose":
        return world.with_spot(entity, state.spot and Spot(AT, world.root(entity)))
    grown = 1.0 if state.size < 1 else state.size * _GROWTH
    sizes = {"seedling": _SEEDLING, "bigger": grown, "smaller": state.size * _SHRINKING}
    if word in sizes:
        return world.with_states([replace(state, size=min(max(sizes[word], _SIZES[0]), _SIZES[1]))])
    return world.with_form(entity, word)


def _with_quality(world: World, entity: str, word: str, *, is_paint: bool) -> World:
    state = world[entity]
    if is_paint:
        forms = {form for form in state.forms if not form.startswith("painted:")}
        return world.with_states([replace(state, forms=frozenset({*forms, f"painted:{word}"}))])
    if word in MOODS:
        return world.with_states([replace(state, mood=MOODS[word])])
    if word in OPPOSITES:
        return world.with_form(entity, OPPOSITES[word], shows=False)
    return world.with_form(entity, FORMS[word]) if word in FORMS else world


def _travelled(world: World, mover: str, event: Event) -> World:
    """It leaves its spot, and whoever stood by it."""
    is_rider = world[mover].posture == "ride" and mover == event.actor and not event.way
    mover = world.root(mover) if is_rider else mover
    holder, spot = world.root(mover), spot_of(event)
    if spot is None and event.way in ("down", "nowhere"):
        spot = Spot(AT, holder) if holder != mover else world[mover].spot
    if _stays_in_water(world, mover, spot, event):
        spot = world[mover].spot
    world = world.with_spot(mover, None).with_states([replace(world[mover], spot=None, posture="")])
    if event.way == "exit":
        return world.with_place(mover, event.destination)
    return world.with_place(mover, world.place).with_spot(mover, spot)


def _stays_in_water(world: World, mover: str, spot: Spot | None, event: Event) -> bool:
    """A swimmer or a boat does, unless it gets onto something. Others come out to go anywhere."""
    own = world[mover].spot
    if own is None or own.relation != IN or event.way in ("out", "exit"):
        return False
    paths = {path for move in action_of(event).moves_of("go") for path in move.arguments}
    if event.way == "up" and "air" in paths:
        return False
    if "water" in paths:
        return spot is None or not spot.is_attached
    return spot is None and own.support == world.place
