"""Takes a scene's events in order, and adds those that go without saying."""

from collections.abc import Sequence
from dataclasses import replace

from core.story.actions import Condition, action_of
from core.story.event import NARRATOR, Event
from core.story.plan import Turn
from core.story.planner.entrances import answers_the_door, arrives, entrances_for
from core.story.planner.listeners import addressed, aimed
from core.story.planner.needs import (
    approach,
    implied,
    implied_by,
    is_met,
    named_tool,
    needs_of,
    with_need_met,
)
from core.story.planner.props import (
    hands_emptied,
    keep_off_the_floor,
    lay_the_table,
    leftovers_put_back,
    seed_of,
    set_out_on_a_surface,
    with_object,
    with_tool,
)
from core.story.planner.proxies import as_a_pursuit, as_it_is_seen, flight_of
from core.story.planner.rehearsal import Rehearsal
from core.story.planner.resolution import resolved
from core.story.planner.resting import at_the_waters_edge, with_resting_place
from core.story.planner.schedule import Schedule
from core.story.story import Story
from core.story.world import AT, IN, INSTEAD, ON, Spot, apply, goal_of, movers_of, spot_of

_DEEPEST_NEED = 3  # to give, one takes; to take, one walks; to walk, one gets up
_STANDING = ("stand", "wait")  # verbs
_SHORTEST_DIRECTED = 2.5  # seconds, for a shot that the words ask for in the midst of a scene


def turns_of(part: Story, rehearsal: Rehearsal) -> tuple[Turn, ...]:
    """A scene's turns. Meeting their needs may change the rehearsal's opening, and add props."""
    return _TurnPlanner(part, rehearsal).turns()


class _TurnPlanner:
    def __init__(self, part: Story, rehearsal: Rehearsal) -> None:
        self._part, self._rehearsal, self._schedule = part, rehearsal, Schedule()
        self._entities = rehearsal.entities
        self._told = [
            event
            for number, sentence in enumerate(part.sentences)
            for told in _speech_first(sentence.events)
            for event in as_a_pursuit(replace(told, sentence=number), self._entities)
        ]
        self._prelude: list[Event] = []  # what must be done before the event in hand

    def turns(self) -> tuple[Turn, ...]:
        """Each narrated sentence begins a turn, so that it is heard as its actions are seen.

        So does a camera direction.
        """
        sentences = self._part.sentences
        for number, sentence in enumerate(sentences):
            is_by_a_heading = sentence.is_heading or sentences[number - 1].is_heading
            is_a_cut = sentence.shot is not None and not sentence.shot.is_only_a_push
            if (self._part.is_narrated or is_a_cut) and number and not is_by_a_heading:
                self._schedule.begin_turn(number, _SHORTEST_DIRECTED if is_a_cut else 0.0)
            for place, event in enumerate(self._told):
                if event.sentence == number:
                    self._take(event, self._told[place + 1 :])
            self._rehearsal.mentioned.update(sentence.entities)
        if self._part.is_narrated:
            lay_the_table(self._rehearsal, self._schedule.events)
        return self._schedule.turns()

    def _take(self, event: Event, later: list[Event]) -> None:
        rehearsal, told = self._rehearsal, event
        if told.actor in rehearsal.opening.stage:
            event = as_it_is_seen(told, rehearsal, _next_deed(told, later))
        is_under_way = any(each.actor == event.actor for each in self._schedule.latest)
        if event != told and event.together and is_under_way:
            return  # two riders make one flight
        actor, self._prelude = event.actor, []
        is_offstage = actor not in rehearsal.opening.stage or event.action == "unseen"
        is_hidden = rehearsal.is_settled(actor) and rehearsal.is_out_of_sight(actor)
        if is_offstage or (event.speech and is_hidden and not rehearsal.is_indoors(actor)):
            self._take_unseen(event)
            return
        event = with_resting_place(with_object(event, rehearsal), rehearsal)
        event = resolved(event, rehearsal.world, self._entities, _next_deed(event, later))
        event = at_the_waters_edge(event, rehearsal)
        self._schedule.make_room_for(event)
        if answers_the_door(event, rehearsal):
            indoors = Spot(IN, event.object or "")
            rehearsal.from_the_start(lambda world: world.with_spot(actor, indoors))
        elif arrives(event, rehearsal, is_opening=self._schedule.is_opening):
            rehearsal.from_the_start(
                lambda world: world.with_spot(actor, None).with_place(actor, None)
            )
        for entrance in entrances_for(event, rehearsal):
            self._do(entrance)
        event = addressed(event, rehearsal.world, self._entities, self._part, self._told)
        event = aimed(event, later, self._part, rehearsal.world)
        tool = named_tool(event, self._entities)
        is_borrowed = tool and rehearsal.is_new(tool) and self._part.is_narrated
        set_out_on_a_surface(event, rehearsal)
        keep_off_the_floor(event, rehearsal)
        if seed := seed_of(event, rehearsal):
            plant, spot = event.object or actor, Spot(INSTEAD, seed)
            rehearsal.from_the_start(lambda world: world.with_spot(plant, spot))
        for putting_down in hands_emptied(event, rehearsal, self._part):
            self._do(putting_down)
        self._meet_needs(event, _DEEPEST_NEED)
        self._go_to_its_spot(event)
        event = with_tool(event, rehearsal, self._schedule.events)
        self._schedule.add(event, self._prelude)
        rehearsal.play(event)
        if tool and is_borrowed and not any(actor in each.participants for each in later):
            self._put_down(tool, event)
        if seed:
            self._do_meanwhile(implied(seed, "vanish", event))
        if event.way == "after":
            self._set_off_quarry(event, later)

    def _put_down(self, tool: str, work: Event) -> None:
        """What was taken up for one job is not carried through the rest of the story."""
        putting = implied(work.actor, "put", work, object=tool, way="down")
        self._schedule.make_room_for(putting)
        self._do_meanwhile(putting)

    def _take_unseen(self, event: Event) -> None:
        if event.speech or event.actor == NARRATOR:
            event = replace(event, action="voice", target=None)
            self._schedule.make_room_for(event)
            self._schedule.add(event, [])
        else:
            self._schedule.add(replace(event, action="unseen", target=None), [])

    def _do(self, event: Event) -> None:
        self._prelude.append(event)
        self._rehearsal.play(event)

    def _do_meanwhile(self, event: Event) -> None:
        self._schedule.add(event, [])
        self._rehearsal.play(event)

    def _meet_needs(self, event: Event, depth: int) -> None:
        """Several who do one thing together, such as carrying a pail, need it only once."""
        rehearsal = self._rehearsal
        is_shared = event.together and any(
            (each.action, each.object) == (event.action, event.object)
            for each in self._schedule.latest
        )
        for need in list(needs_of(event, rehearsal.world, self._entities)):
            if is_met(need, rehearsal.world) or (is_shared and need.predicate == "holds"):
                continue
            if self._dictate(need, event) or not depth:
                continue
            if step := implied_by(need, event, rehearsal.world, self._entities):
                for putting_back in leftovers_put_back(step, rehearsal):
                    self._do(putting_back)
                self._meet_needs(step, depth - 1)
                self._do(step)

    def _go_to_its_spot(self, event: Event) -> None:
        """Whoever is first seen sitting on a bench is on it already. Anyone else walks there."""
        rehearsal, actor = self._rehearsal, event.actor
        spot = None if movers_of(event) else spot_of(event)
        is_timeless = not action_of(event).seconds
        is_first_sight = actor not in rehearsal.stayed and (
            self._schedule.is_opening
            or rehearsal.is_new(actor)
            or (is_timeless and actor not in rehearsal.used)
            or self._is_still_described(event)
        )
        if (
            is_first_sight
            and not self._prelude
            and (spot or (is_timeless and (event.quality or event.lettering)))
        ):
            rehearsal.from_the_start(lambda world: apply(world, event))
        elif self._entities[actor].is_being and (walk := approach(event, rehearsal.world)):
            self._meet_needs(walk, 1)
            self._do(walk)

    def _is_still_described(self, event: Event) -> bool:
        """Whether it says where someone stands who has so far only been said to be there."""
        deeds = (
            each
            for each in self._schedule.events
            if event.actor in each.participants and action_of(each).seconds
            if (each.sentence, each.action) != (event.sentence, event.action)
        )
        return event.verb in _STANDING and not event.when and next(deeds, None) is None

    def _dictate(self, need: Condition, event: Event) -> bool:
        """Meets a need by the opening world, if nothing that has been seen says otherwise."""
        rehearsal = self._rehearsal
        if need.predicate == AT and rehearsal.is_settled(need.subject):
            need = Condition(need.argument, AT, need.subject)
        elif need.predicate == AT and self._has_moved(need.argument):
            return False
        placed = need.argument if need.predicate in ("holds", "wears") else need.subject
        is_unplaced = self._rests_on_nothing(need) or self._is_only_named(need)
        is_settled = rehearsal.is_settled(placed) and not is_unplaced
        is_a_find = need.predicate == "holds" and placed in rehearsal.seen & rehearsal.strangers
        if is_settled or is_a_find or not self._is_open(need, placed):
            return False
        if self._comes_from_nowhere(need, event):
            rehearsal.from_the_start(lambda world: world.with_form(placed, "gone"))
            self._do(implied(event.actor, "produce", event, object=placed))
            return True
        rehearsal.from_the_start(lambda world: with_need_met(world, need, event))
        if need.predicate == "rests":  # whoever wakes is first seen asleep
            self._do(implied(placed, need.argument, event))
        elif need.predicate != "is":
            rehearsal.used.add(placed)
        return True

    def _rests_on_nothing(self, need: Condition) -> bool:
        """Whoever has lain about since the scene opened, and gets out of bed, was in it."""
        rehearsal, subject = self._rehearsal, need.subject
        state = rehearsal.world[subject]
        is_at_rest = bool(state.posture) and not (state.spot or self._has_moved(subject))
        return need.predicate in (IN, ON) and is_at_rest and subject not in rehearsal.stayed

    def _is_only_named(self, need: Condition) -> bool:
        """If "there was a jug", and it is knocked off a table, then it was on that."""
        rehearsal, thing = self._rehearsal, need.subject
        if need.predicate not in (IN, ON) or self._entities[thing].is_being:
            return False
        deeds = (
            each for each in (*self._schedule.events, *self._prelude) if thing in each.participants
        )
        is_placed = rehearsal.world[thing].spot or thing in rehearsal.stayed
        return not (is_placed or any(action_of(each).seconds for each in deeds))

    def _has_moved(self, entity: str) -> bool:
        return any(entity in movers_of(event) for event in self._schedule.events)

    def _is_open(self, need: Condition, placed: str) -> bool:
        """Whether earlier scenes leave a need free to be met from the start."""
        world, is_known = self._rehearsal.world, placed in self._rehearsal.before.by_entity
        if need.predicate == "is":
            return need.argument != "up" and not is_known
        if need.predicate == "holds":
            return not is_known or world.root(placed) == placed
        return need.predicate != AT or world[placed].spot is None

    def _comes_from_nowhere(self, need: Condition, event: Event) -> bool:
        """Whether it is brought out of a pocket or the water, rather than seen all along."""
        rehearsal, world = self._rehearsal, self._rehearsal.world
        if need.predicate == AT:
            is_diving = world[event.actor].spot == Spot(IN, world.place)
            return is_diving and event.action == "take" and need.subject == event.object
        is_sudden = action_of(event).seconds > 0 and event.action != "hold"
        is_midway = self._part.is_narrated and event.actor in rehearsal.used
        is_in_hand = (need.subject, need.predicate) == (event.actor, "holds")
        return is_in_hand and is_midway and is_sudden and not self._entities[need.argument].is_being

    def _set_off_quarry(self, event: Event, later: list[Event]) -> None:
        """Whoever is chased or followed moves too."""
        quarry = goal_of(event)
        alongside = [*self._schedule.latest, *(each for each in later[:1] if each.together)]
        if quarry is None or any(quarry in movers_of(each) for each in alongside):
            return
        flight = flight_of(quarry, event, self._entities)
        self._do_meanwhile(replace(flight, relation="away from", target=event.actor, way="away"))


def _speech_first(events: Sequence[Event]) -> list[Event]:
    """Whoever runs off shouting must be heard before they are gone."""
    ordered: list[Event] = []
    for event in events:
        last = ordered[-1] if ordered else None
        is_with_last = last and event.speech and event.together and last.actor == event.actor
        if last and is_with_last and action_of(last).is_journey:
            ordered[-1:] = replace(event, together=last.together), replace(last, together=True)
        else:
            ordered.append(event)
    return ordered


def _next_deed(event: Event, later: list[Event]) -> Event | None:
    """What its actor, or whoever that drives off, is next seen to do in this scene."""
    leaver = event.object if action_of(event).way == "exit" else event.actor
    own = (each for each in later if each.actor == leaver and not _is_a_parting_word(each, event))
    return next((each for each in own if action_of(each).moves), None)


def _is_a_parting_word(event: Event, leaving: Event) -> bool:
    """Whether it can be heard from someone who has gone."""
    return bool(event.speech) and (event.sentence == leaving.sentence or event.action == "shout")
