"""Who and what is on stage: only those whom a scene needs, as the world has left them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile
from operator import attrgetter

from core.errors import CraftError
from core.limits import MAX_ENTITIES
from core.story.actions import action_of
from core.story.entity import Entity
from core.story.nouns import AQUATIC, CREW, LIQUIDS, PARTS, PLANTS, SEEDS
from core.story.planner.listeners import calls
from core.story.planner.needs import water_of
from core.story.story import Sentence, Story
from core.story.ways import way_of
from core.story.world import HELD, IN, ON, WORN, Spot, State, World

_MOST_UNMENTIONED = 8  # individuals: a long story in one place must not gather a crowd
_SOON = 2  # scenes: someone who is not needed within so many goes, unless they are brief
_BRIEF = 200  # characters, of all the scenes through which someone waits


def opening_world(
    part: Story, known: Mapping[str, Entity], world: World, coming: Sequence[Story]
) -> World:
    """The stage of a scene, before its events' needs have had their say."""
    return _Stage(part, known, world, coming).opening()


def inheritance(world: World, story: Story) -> World:
    """As much of a world as bears on a scene with these entities: they, and what they carry."""
    states = (state for state in world.states if _concerns(state, story))
    stage = tuple(sorted(entity for entity in world.stage if entity in story.by_id))
    return replace(world, states=tuple(sorted(states, key=attrgetter("entity"))), stage=stage)


def _concerns(state: State, story: Story) -> bool:
    is_carried = state.spot and state.spot.is_attached and state.spot.support in story.by_id
    return state.entity in story.by_id or bool(is_carried)


class _Stage:
    def __init__(
        self, part: Story, known: Mapping[str, Entity], world: World, coming: Sequence[Story]
    ) -> None:
        self._part, self._known, self._world, self._coming = part, known, world, coming
        self._setting = _setting(part, world)
        self._place = self._setting.place
        self._is_indoors = self._place in known and known[self._place].is_indoors
        self._is_later = any(sentence.is_later for sentence in part.sentences)
        self._around = known[self._place].whole if self._place in known else None  # a bus, say
        seen = dict.fromkeys(_seen_in(part.sentences, known, self._is_indoors))
        self._needed = [entity for entity in seen if not self._is_of_the_place(known[entity])]

    def _is_of_the_place(self, entity: Entity) -> bool:
        """Whether it is what the scene is inside, a room's wall, or a window of a vehicle."""
        place = self._known.get(self._place)
        is_aboard = place and place.is_vehicle and entity.is_among(PARTS)
        is_its_mouth = place and entity.conceals and entity.common_noun == place.common_noun
        is_its_wall = self._is_indoors and entity.is_among(("wall",))
        return entity.id == self._around or bool(is_aboard or is_its_mouth or is_its_wall)

    def opening(self) -> World:
        stage = self._cast()
        states = tuple(self._as_it_opens(self._world[entity], stage) for entity in stage)
        world = replace(self._setting, states=states, stage=tuple(stage))
        water = water_of(world, self._known)
        for state in states:
            if water and state.spot is None and self._known[state.entity].is_among(AQUATIC):
                world = world.with_spot(state.entity, Spot(IN, water))
        vehicles = (each for each in stage if self._known[each].is_vehicle)
        crew = (each for each in stage if self._known[each].noun in CREW)
        for member, vehicle in zip(crew, vehicles, strict=False):
            if member not in self._world.by_entity and not self._comes_to(member, vehicle):
                world = world.with_spot(member, Spot(IN, vehicle))
        return world

    def _comes_to(self, member: str, vehicle: str) -> bool:
        """Whether the first thing that they do to a vehicle is done from outside it."""
        for event in self._part.events:
            if event.actor == member and event.target == vehicle:
                return way_of(event.relation, has_target=True) not in ("out", "off")
            if event.actor == member and event.object == vehicle:
                return not action_of(event).is_journey
        return False

    def _cast(self) -> list[str]:
        """Those whom it needs, and as far as there is room, those who stay or are brought."""
        known, stage = self._known, list(self._needed)
        if (total := sum(known[entity].count for entity in stage)) > MAX_ENTITIES:
            raise CraftError(f"A scene may have at most {MAX_ENTITIES} entities, not {total}.")
        room = min(_MOST_UNMENTIONED, MAX_ENTITIES - total)
        for entity in (queue := [*stage, *self._staying()]):
            if entity not in stage and known[entity].count <= room:
                stage.append(entity)
                room -= known[entity].count
            if entity in stage:
                brought = self._brought_by(entity)
                left_out = {*queue, self._around}
                queue += [
                    each for each in brought if not (each in left_out or known[each].is_place)
                ]
        return stage

    def _staying(self) -> list[str]:
        """Of the others whom the last scene left here, the ones to keep, the most wanted first."""
        world, known = self._world, self._known
        left = [known[each] for each in world.stage if each not in self._needed]
        if self._place != world.place or self._has_walked_on(left):
            return []
        visit = takewhile(
            lambda later: _setting(later, self._setting).place == self._place, self._coming
        )
        ahead = [set(_seen_in(later.sentences, later.by_id, self._is_indoors)) for later in visit]
        waits = accumulate(len(each.text) for each in (self._part, *self._coming))
        near = max(_SOON, sum(wait <= _BRIEF for wait in waits))
        soon, eventually = set[str]().union(*ahead[:near]), set[str]().union(*ahead)
        soon |= {entity.id for entity in left if self._is_called(entity)}
        beings = [
            entity.id
            for entity in left
            if entity.is_being and not self._is_later and (entity.id in soon or self._needs_company)
        ]
        if any(known[each].is_among(PLANTS) for each in self._needed):
            eventually |= {entity.id for entity in left if entity.is_among(SEEDS)}
        things = [
            entity.id
            for entity in left
            if not entity.is_being and world.root(entity.id) == entity.id
            if entity.id in eventually or _is_scenery(entity) or not self._needed
        ]
        return beings + things

    def _is_called(self, entity: Entity) -> bool:
        """Whether someone calls it by name."""
        return any(
            calls(words.of(sentence.text), entity.name)
            for sentence in self._part.sentences
            for event in sentence.events
            for words in event.speech
        )

    @property
    def _needs_company(self) -> bool:
        """Words that show nobody are heard over the same people, and a speaker needs a hearer."""
        acting = sum(
            self._known[each].is_being and self._world[each].exists for each in self._needed
        )
        events = (event for sentence in self._part.sentences for event in sentence.events)
        return acting == 0 or (acting == 1 and any(event.speech for event in events))

    def _has_walked_on(self, left: list[Entity]) -> bool:
        """Whether the story has come to the next house."""
        new = (self._known[each] for each in self._needed if each not in self._world.stage)
        return any(each.is_building for each in new) and any(each.is_building for each in left)

    def _brought_by(self, entity: str) -> Iterator[str]:
        """What it wears, holds and rides, and if it stays put, what it is on and what is on it."""
        world, state = self._world, self._world[entity]
        is_borne = state.spot and state.spot.relation in (ON, IN) and not self._is_later
        if state.spot and is_borne and (state.posture == "ride" or state.place == self._place):
            yield state.spot.support
        for other in (world[each] for each in world.load(entity)):
            spot = other.spot
            if spot and spot.support == entity and other.exists and self._goes_with(other, spot):
                yield other.entity

    def _goes_with(self, load: State, spot: Spot) -> bool:
        """Clothes always do. All else must be wanted again if it is to outlast a lapse of time.

        So must leftovers and what is carried idly, if they are to come to another place.
        """
        if spot.relation == WORN:
            return True
        has_moved = self._place != self._world.place
        is_spent = "bitten" in load.forms or (load.is_idle and self._part.is_narrated)
        was_left = spot.relation == HELD and load.place != self._world[spot.support].place
        is_dropped = self._is_later or (is_spent and has_moved) or was_left
        if is_dropped and not any(load.entity in later.by_id for later in self._coming):
            return False
        support = self._world[spot.support]
        if spot.relation == HELD or (spot.relation == IN and support.spot):
            return True
        is_a_sitter = self._known[load.entity].is_being and _is_scenery(self._known[spot.support])
        return (
            support.place == self._place and spot.support in self._world.stage and not is_a_sitter
        )

    def _as_it_opens(self, state: State, stage: list[str]) -> State:
        """In this place. Whoever has travelled or waited is up, with only what goes with them."""
        has_stayed = state.place == self._place and not self._is_later
        spot = state.spot if state.spot and state.spot.support in (*stage, self._place) else None
        is_carried_here = bool(spot and spot.is_attached and state.posture in ("", "ride"))
        spot = spot if has_stayed or is_carried_here else None
        spot = None if spot and self._has_alighted(state.entity, spot) else spot
        keeps_posture = spot == state.spot and (has_stayed or is_carried_here)
        return replace(
            state,
            place=self._place,
            spot=spot,
            is_idle=False,
            posture=state.posture if keeps_posture else "",
            mood="" if self._is_later else state.mood,
            forms=state.forms - {"wet"} if self._is_later else state.forms,
        )

    def _has_alighted(self, rider: str, spot: Spot) -> bool:
        """Whether it has ridden to this place, and goes no further."""
        mount = self._known[spot.support]
        is_aboard = spot.relation in (ON, IN) and (mount.is_animal or mount.is_vehicle)
        events = [event for sentence in self._part.sentences for event in sentence.events]
        own = [action_of(event) for event in events if event.actor in (rider, mount.id)]
        has_arrived = self._world[rider].place == self._place != self._world.place
        is_resting = not any(action.is_journey for action in own)
        return self._known[rider].is_being and is_aboard and has_arrived and is_resting


def _is_scenery(entity: Entity) -> bool:
    return not (entity.is_being or entity.is_portable or entity.is_vehicle)


def _setting(part: Story, world: World) -> World:
    """A scene's place and weather. Rain passes when time does, and night unless one sleeps on."""
    place, light, sky = world.place, world.light, world.sky
    for sentence in part.sentences:
        if sentence.is_later:
            sleeps_on = any(event.action == "sleep" for event in sentence.events)
            light, sky = light if sleeps_on else "", "snow" if sky == "snow" else ""
        place, light, sky = sentence.place or place, sentence.light or light, sentence.sky or sky
    return World(place, light, sky)


def _seen_in(
    sentences: Iterable[Sentence], known: Mapping[str, Entity], indoors: bool
) -> Iterator[str]:
    """What sentences call for, with a building in place of its parts, and no building in a room."""
    for sentence in sentences:
        unseen = {event.actor for event in sentence.events if event.action == "voice"}
        poured = {event.object for event in sentence.events if event.action == "pour"}
        for entity in (known[each] for each in sentence.entities if each not in unseen):
            whole = known[entity.whole] if entity.whole else None
            if entity.is_place or (entity.id in poured and entity.is_among(LIQUIDS)):
                continue
            if whole and not (indoors and whole.is_building):
                yield whole.id
            elif not (indoors and (entity.is_building or entity.is_among(("roof", "chimney")))):
                yield entity.id
