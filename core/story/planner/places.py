"""Moves a story where its events call for that: a house is seen from outside or from inside."""

import re
from dataclasses import replace

from core.story.actions import COMING, action_of, roles_of
from core.story.entity import Entity, Nature, free_id, free_name
from core.story.event import Event
from core.story.nouns import AQUATIC, HOMES, MOUNTS, NEAR_HOME, SHORES, SIDES, WHOLES
from core.story.story import Sentence, Story
from core.story.ways import way_of
from core.story.world import World, goal_of

_SEEN_FROM_INSIDE = ("door", "doorway", "window", "chimney")
_AT_SEA = re.compile(r"\b(at|to) sea\b")
_ON_THE_SEA = re.compile(r"\b(on|across) the (open )?(sea|ocean)\b")
_GAZING = re.compile(r"\b(look|gaz|star(?=e|ing)|peer|point)\w*( far)?( out)? (at|to|on|across)\b")


def with_implied_places(story: Story, world: World, *, may_move: bool) -> Story:
    """With a place for each sentence that needs another. Unless it `may_move`, only the first."""
    locator = _Locator(story, world.place)
    sentences = [
        locator.located(sentence, may_move or number == 0)
        for number, sentence in enumerate(story.sentences)
    ]
    for number in range(1, len(sentences) if may_move else 0):
        sentences[number - 1 : number + 1] = _heard_by_a_sleeper(
            *sentences[number - 1 : number + 1]
        )
    if sentences and not (world.place or world.stage or sentences[0].place):
        sentences[0] = replace(sentences[0], place=locator.first_place(sentences, may_move))
    return replace(story, entities=tuple(locator.entities.values()), sentences=tuple(sentences))


class _Locator:
    def __init__(self, story: Story, place: str) -> None:
        self.entities = dict(story.by_id)
        self._place = self.entities.get(place)
        self._light = ""
        self._outdoors: str | None = None  # the last place that was
        self._sites: dict[str, str | None] = {}  # where each building stands
        self._inside: dict[str, str] = {}  # the building that someone was last seen going into
        self._asleep_in: dict[str, str | None] = {}  # the place where each sleeper lies
        self._loose = {*map(_held_in, story.events)}  # and what has been seen indoors
        self._building: str | None = None  # the last that an event had to do with

    def located(self, sentence: Sentence, may_move: bool) -> Sentence:
        self._light = sentence.light or ("" if sentence.is_later else self._light)
        if may_move and self._is_bedtime(sentence):
            sentence = self._in_bed(sentence)
        if may_move and (room := self._room_needed(sentence)):
            sentence = replace(sentence, place=room)
        if sentence.place is None and may_move:
            sentence = replace(sentence, place=self._called_for(sentence))
        if sentence.place:
            self._place, self._inside = self.entities[sentence.place], {}
        sleepers = (event.actor for event in sentence.events if event.action == "sleep")
        self._asleep_in |= dict.fromkeys(sleepers, self._place.id if self._place else None)
        if self._place and self._place.is_indoors:
            self._loose.update(sentence.entities)
            return sentence
        self._outdoors = self._place.id if self._place else None
        if self._outdoors and may_move:
            self._complete_lone_parts(sentence)
        sentence = self._with_a_boat(sentence)
        return replace(sentence, events=tuple(map(self._followed, sentence.events)))

    def first_place(self, sentences: list[Sentence], may_move: bool) -> str | None:
        """Where a story opens that has not said: where it is first said to be, or must be."""
        for number, sentence in enumerate(sentences):
            if may_move and number and (sentence.opens_paragraph or sentence.is_later):
                break
            if sentence.place:
                return None if may_move and _travels(sentence) else sentence.place
            places = [action_of(event).place for event in sentence.events]
            places += (HOMES.get(self.entities[each].common_noun) for each in sentence.entities)
            if noun := next(filter(None, places), None):
                return self._place_called(noun)
        return None

    def _complete_lone_parts(self, sentence: Sentence) -> None:
        """Out of doors a door is a house's, and a branch that nobody holds is a tree's."""
        for part in (self.entities[each] for each in sentence.entities if each not in self._loose):
            if (noun := WHOLES.get(part.common_noun)) and not part.whole:
                self.entities[part.id] = replace(part, whole=self._whole_for(part, noun))

    def _whole_for(self, part: Entity, noun: str) -> str | None:
        if noun == "vehicle":
            vehicles = (each.id for each in self.entities.values() if each.is_vehicle)
            return None if part.is_being else next(vehicles, None)
        alike = (each.id for each in self.entities.values() if each.is_among((noun,)))
        at_hand = self._building if noun == "house" else next(alike, None)
        return at_hand or self._add(noun, Nature.THING)

    def _is_bedtime(self, sentence: Sentence) -> bool:
        """Whether people sleep the night, with nothing said of where, and their home is near."""
        is_near_home = self._place and not sentence.place and self._place.is_among(NEAR_HOME)
        sleeps = [event for event in sentence.events if event.action == "sleep"]
        sleepers = (self.entities[event.actor] for event in sleeps if not event.target)
        is_night = self._light == "night"
        return bool(is_near_home) and is_night and any(each.has_hands for each in sleepers)

    def _in_bed(self, sentence: Sentence) -> Sentence:
        """In a bedroom. If the sentence has what cannot be in one, the night is only told."""
        named = (self.entities[each] for each in sentence.entities)
        if all(each.is_being or each.is_portable or each.is_among(HOMES) for each in named):
            return replace(sentence, place=self._place_called("bedroom"))
        awake = (event for event in sentence.events if event.action not in ("sleep", "wake"))
        return replace(sentence, events=tuple(awake))

    def _with_a_boat(self, sentence: Sentence) -> Sentence:
        """People who are at sea are in a boat, unless they swim, fly or have a vehicle."""
        place, named = self._place, [self.entities[each] for each in sentence.entities]
        crew = [each.id for each in named if each.has_hands and not each.is_in_the_sky]
        if not (crew and place and place.has_water and _puts_to_sea(sentence.text, place)):
            return sentence
        journeys = (each for each in sentence.events if action_of(each).is_journey)
        is_on_foot = all(each.action == "walk" for each in journeys if each.actor in crew)
        if not is_on_foot or any(each.is_vehicle or each.is_among(MOUNTS) for each in named):
            return sentence
        boats = (each.id for each in self.entities.values() if _is_a_boat(each))
        boat = next(boats, None) or self._add("boat", Nature.THING)
        aboard = (
            Event(each, "be", "be", relation="in", target=boat, implied=True) for each in crew
        )
        events = (each.without({place.id}) for each in sentence.events)
        return replace(sentence, events=(*aboard, *events))

    def _room_needed(self, sentence: Sentence) -> str | None:
        """Whoever wakes does so where they slept, and nobody cooks in the bedroom."""
        for event in sentence.events:
            slept_in = self._asleep_in.pop(event.actor, None) if action_of(event).moves else None
            if event.action == "wake" and not event.object and slept_in and not sentence.place:
                return slept_in
        if sentence.place or self._place is None or self._place.noun not in HOMES.values():
            return None
        goals = (goal_of(event) for event in sentence.events if event.relation == "to")
        rooms = [HOMES.get(self.entities[goal].common_noun) for goal in goals if goal]
        places = (action_of(event).place for event in sentence.events)
        rooms += (each for each in places if each in HOMES.values())
        room = next((each for each in rooms if each and each != self._place.noun), None)
        return room and self._place_called(room)

    def _called_for(self, sentence: Sentence) -> str | None:
        if sentence.is_later and (side := self._other_side(sentence)):
            return self._add_place(side)
        if self._place and self._place.is_indoors:
            buildings = (self._seen_from_outside(event) for event in sentence.events)
            building = next(filter(None, buildings), None)
            if building is None:
                return None
            return self._sites.get(building) or self._outdoors or self._add_place("outside")
        doings = [each for each in sentence.events if action_of(each).moves and not each.speech]
        homes = {self._inside.get(event.actor) for event in doings}
        if len(homes) != 1 or None in homes or any(map(self._may_come_out, doings)):
            return None
        [home] = homes
        rooms = (each.id for each in self.entities.values() if each.is_place and each.whole == home)
        return next(rooms, None) or self._add_place("room", whole=home)

    def _other_side(self, sentence: Sentence) -> str | None:
        """The side, "inside" or "outside", that its things belong on, if the story is not there."""
        sides = {SIDES.get(self.entities[each].common_noun) for each in sentence.entities}
        here = self._place and ("inside" if self._place.is_indoors else "outside")
        return next((side for side in sorted(filter(None, sides)) if here not in sides), None)

    def _seen_from_outside(self, event: Event) -> str | None:
        """The building of an event that cannot be shown in the present room."""
        assert self._place is not None
        for entity in (self.entities[each] for each in event.participants):
            building = self._building_of(entity)
            if building is None or entity.is_among(_SEEN_FROM_INSIDE):
                continue
            is_this_one = self._place.whole in (None, building)
            is_only_where = entity.id in (goal_of(event), event.target) and entity.id == building
            is_within = is_this_one and is_only_where and not _comes_to(event)
            if action_of(event).moves and not is_within:
                return building
        return None

    def _may_come_out(self, event: Event) -> bool:
        others = (self.entities[each] for each in event.participants if each not in self._inside)
        is_outward = any(each.is_being or self._building_of(each) for each in others)
        return is_outward or action_of(event).is_journey

    def _followed(self, event: Event) -> Event:
        """Notes who goes in. Whoever "goes inside" goes into the building that is at hand."""
        buildings = (self._building_of(self.entities[each]) for each in event.participants)
        if building := next(filter(None, buildings), None):
            self._building, self._sites[building] = building, self._outdoors
        if not action_of(event).is_journey:
            return event
        way = way_of(event.relation, has_target=event.target is not None) or action_of(event).way
        if way == "into" and not roles_of(event)["partner"] and event.relation:
            has_been_there = self._building and event.verb not in COMING
            event = replace(event, target=self._building) if has_been_there else event
        goal = goal_of(event)
        self._inside.pop(event.actor, None)
        if way == "into" and goal and self.entities[goal].is_building:
            self._inside[event.actor] = goal
        return event

    def _building_of(self, entity: Entity) -> str | None:
        whole = self.entities[entity.whole] if entity.whole and not entity.is_place else entity
        return whole.id if whole.is_building else None

    def _place_called(self, noun: str) -> str:
        """The story's own, or else a new one."""
        known = (each.id for each in self.entities.values() if each.is_place and each.noun == noun)
        return next(known, None) or self._add_place(noun)

    def _add_place(self, noun: str, whole: str | None = None) -> str:
        return self._add(noun, Nature.PLACE, whole)

    def _add(self, noun: str, nature: Nature, whole: str | None = None) -> str:
        name = free_name(noun.capitalize(), (each.name for each in self.entities.values()))
        entity = Entity(free_id(self.entities), noun, name, nature, whole=whole)
        self.entities[entity.id] = entity
        return entity.id


def _heard_by_a_sleeper(speech: Sentence, waking: Sentence) -> tuple[Sentence, Sentence]:
    """Words that wake someone in another room are said in that room."""
    sleepers = tuple(event.actor for event in waking.events[:1] if event.action == "wake")
    only_speaks = speech.events and all(event.speech for event in speech.events)
    is_at_once = not (speech.place or waking.opens_paragraph or waking.is_later)
    if not (sleepers and waking.place and only_speaks and is_at_once):
        return speech, waking
    speech = replace(speech, place=waking.place, onlookers=(*speech.onlookers, *sleepers))
    return speech, replace(waking, place=None)


def _puts_to_sea(text: str, place: Entity) -> bool:
    """Whoever looks out to sea is not there, and from a beach what is on the sea is the view."""
    text = _GAZING.sub("", text.lower())
    return bool(_AT_SEA.search(text) or (_ON_THE_SEA.search(text) and not place.is_among(SHORES)))


def _is_a_boat(entity: Entity) -> bool:
    return entity.is_vehicle and entity.is_among(AQUATIC)


def _held_in(event: Event) -> str | None:
    action = action_of(event)
    predicates = {each.predicate for each in (*action.needs, *action.effects)}
    return roles_of(event)["object"] if predicates & {"holds", "has"} else None


def _comes_to(event: Event) -> bool:
    return event.verb in COMING and event.relation == "to"


def _travels(sentence: Sentence) -> bool:
    return any(action_of(event).is_journey for event in sentence.events)
