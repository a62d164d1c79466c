"""A scene's world while it is being planned, and what may still be changed about its opening."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from core.story.actions import action_of
from core.story.entity import Entity, free_id, free_name
from core.story.event import Event
from core.story.story import Story
from core.story.world import IN, World, apply, goal_of


class Rehearsal:
    """Events are played in order. What none has yet depended on may be so from the start."""

    def __init__(
        self,
        part: Story,
        known: Mapping[str, Entity],
        before: World,
        opening: World,
        coming: Sequence[Story],
    ) -> None:
        self.entities = dict(known)
        self.before = before  # as the earlier scenes have left it
        self.opening = self.world = opening
        self.foreseen = {entity for later in coming for entity in later.by_id}  # in the next scenes
        self.used: set[str] = set()  # those on whose states this scene's events have depended
        self.seen: set[str] = set()  # those, and whoever has been looked at or spoken to
        self.mentioned: set[str] = set()  # by its sentences before the one in hand
        self.strangers = {  # "a lion", where "the lion" or "Leo" may have been there all along
            entity
            for words, entity in part.references
            if part.is_narrated
            and words.of(part.text).lower().startswith(("a ", "an ", "another "))
            if entity not in before.by_entity
        }
        is_later = any(sentence.is_later for sentence in part.sentences)
        is_same_stage = before.place == opening.place and not is_later
        self.stayed = set(before.stage).intersection(opening.stage) if is_same_stage else set()

    def is_settled(self, entity: str) -> bool:
        """Whether its spot has been seen, in this scene or the last, and so cannot be dictated."""
        return entity in self.used or entity in self.stayed

    def is_new(self, entity: str) -> bool:
        """Whether the film has so far shown nothing of it."""
        return entity not in self.before.by_entity and entity not in self.used

    def is_out_of_sight(self, entity: str) -> bool:
        containers = (spot.support for spot in self.world.supports(entity) if spot.relation == IN)
        is_shut_in = any(self.entities[container].conceals for container in containers)
        return is_shut_in or not self.world.is_here(entity)

    def is_indoors(self, entity: str) -> bool:
        """Whether it is in a building that is seen from outside, and so can come to a window."""
        spot = self.world[entity].spot
        is_inside = bool(spot and spot.relation == IN and self.entities[spot.support].is_building)
        return is_inside and self.world.is_here(entity)

    def play(self, event: Event) -> None:
        """Merely looking at something, or talking to it, does not settle where it is."""
        action = action_of(event)
        self.world = apply(self.world, event)
        self.seen.update(event.participants if action.is_shown else ())
        if action.needs or action.effects or action.is_journey or (event.way and goal_of(event)):
            self.used.update(event.participants)
        elif action.is_shown:
            self.used.add(event.actor)

    def from_the_start(self, change: Callable[[World], World]) -> None:
        self.opening, self.world = change(self.opening), change(self.world)

    def add_prop(self, noun: str, count: int = 1) -> str:
        """Puts an implied prop on stage. An earlier one serves again, unless someone kept it."""
        spare = (
            entity
            for entity in self.entities.values()
            if entity.is_implied and (entity.noun, entity.count) == (noun, count)
            if entity.id not in self.opening.stage and self.before[entity.id].spot is None
        )
        name = free_name(noun.capitalize(), (each.name for each in self.entities.values()))
        prop = next(spare, Entity(free_id(self.entities), noun, name, count=count, is_implied=True))
        self.entities[prop.id] = prop
        self.from_the_start(lambda world: replace(world, stage=(*world.stage, prop.id)))
        self.from_the_start(lambda world: world.with_place(prop.id, world.place))
        return prop.id
