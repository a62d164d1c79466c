"""What is seen of each entity in one turn, between the shares of it at which anything changes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from core.story.actions import ACTIONS, action_of, roles_of
from core.story.event import Event
from core.story.nouns import LIQUIDS, UNDERGROUND
from core.story.plan import Cue, Instant, Journey, Plan, Pose
from core.story.planner.acting import aim_of, effect_of, mood_of, poses_of
from core.story.world import HELD, IN, ON, Spot, State, goal_of, movers_of

_THRESHOLD = 0.85  # how far through a journey the traveller passes a door, coming or going
_PLUNGE = 0.7  # and how far through it the traveller reaches the water
_PAUSE = 2.0  # as a share of a turn's actions, it stands for the pause after them
_GONE, _OPEN, _AFLOAT, _PEEPING = (
    frozenset({form}) for form in ("gone", "open", "afloat", "peeping")
)


class TurnShowing:
    """`ongoing` are earlier events that still go on."""

    def __init__(self, plan: Plan, number: int, ongoing: list[Event]) -> None:
        turn = plan.turns[number]
        self._number, self._entities = number, plan.story.by_id
        self._before, self._after = plan.worlds[number : number + 2]
        self._told = [event for event in turn.events if event.action not in ("unseen", "voice")]
        self._events = [*self._told, *ongoing]
        self._journeys = {mover: event for event in self._told for mover in movers_of(event)}
        self._tool_users = {event.tool: event.actor for event in self._events if event.tool}
        self._peepers = {} if any(map(self._passes_a_door, self._told)) else self._at_windows()
        self._spells = {entity: self._spell(entity) for entity in plan.opening.stage}
        shares = {0.0, 1.0, *(share for window in self._spells.values() for share in window)}
        if any(map(self._passes_a_door, self._told)):
            shares |= {1 - _THRESHOLD, _THRESHOLD}
        edges = [*sorted(shares), _PAUSE] if turn.rests else sorted(shares)
        self._intervals = list(pairwise(edges)) if turn.seconds else [(1.0, _PAUSE)]

    def stretches(self, entity: str) -> Iterator[Cue]:
        """A cue for each interval of the turn in which an entity is in sight."""
        number, intervals = self._number, self._intervals
        for start, end in intervals:
            if self._is_shown(entity, start):
                first = Instant(number, start if len(intervals) > 1 else 0.0)
                last = Instant(number + 1) if end == intervals[-1][1] else Instant(number, end)
                yield self._filled(Cue(entity, first, last, number), start)

    def _filled(self, cue: Cue, share: float) -> Cue:
        entity = cue.entity
        if user := self._tool_users.get(entity):
            return replace(cue, spot=Spot(HELD, user))
        state, (start, end) = self._state(entity, share), self._spells[entity]
        old = self._before[entity] if start <= share < end else state
        cue = replace(cue, mood=state.mood, spot=state.spot, sizes=(old.size, state.size))
        is_under_way = self._is_under_way(entity, share)
        was = old.forms | self._unsaid_forms(old if is_under_way else state)
        cue = replace(cue, was=was, forms=state.forms | self._unsaid_forms(state))
        if is_under_way:
            cue = self._travelling(cue, share)
        if cue.spot and self._hides(cue.spot) and entity in self._peepers.values():
            spot = cue.spot._replace(part="window")
            cue = replace(cue, spot=spot, was=cue.was | _PEEPING, forms=cue.forms | _PEEPING)
        cue = self._in_the_water(self._with_door(cue, share), share)
        return self._acting(cue, state, share)

    def _unsaid_forms(self, state: State) -> set[str]:
        """Those that follow from what it is and where: a spade that nobody holds lies flat."""
        entity, spot = self._entities[state.entity], state.spot
        is_loose = spot is None or not spot.is_attached
        is_laid = is_loose or (spot is not None and spot.relation == ON)
        holds = {
            "buried": entity.is_among(UNDERGROUND) and is_loose,
            "flat": entity.is_slender and is_laid and "fallen" not in state.forms,
            "full": entity.is_among(LIQUIDS) and entity.drawn_noun == "bucket",
        }
        return {form for form in holds if holds[form]}

    # When things happen.

    def _spell(self, entity: str) -> tuple[float, float]:
        """The shares between which what this turn does to an entity comes about."""
        if event := self._journeys.get(entity):
            action = action_of(event)
            start, end = (0.0, 1.0) if action.is_journey else (action.at, action.until)
            return start, min(end, _PLUNGE) if self._plunges(entity) else end
        old, new, root = self._before[entity], self._after[entity], self._before.root(entity)
        causes = (
            action_of(event)
            for event in self._told
            if action_of(event).effects or event.lettering
            if {entity, root}.intersection(event.participants)
        )
        if replace(old, mood="") != replace(new, mood="") and (cause := next(causes, None)):
            is_gradual = (old.forms, old.size) != (new.forms, new.size)
            return cause.at, cause.until if is_gradual else cause.at
        return (1.0, 1.0) if root in self._journeys else (0.0, 0.0)

    def _is_under_way(self, entity: str, share: float) -> bool:
        """A journey to nowhere in particular goes on through the pause."""
        event, (start, end) = self._journeys.get(entity), self._spells.get(entity, (0.0, 0.0))
        return event is not None and start <= share and (share < end or not event.way)

    def _state(self, entity: str, share: float) -> State:
        """While it changes, it has its new spot, unless that is nowhere."""
        start, end = self._spells.get(entity, (0.0, 0.0))
        old, new = self._before[entity], self._after[entity]
        if share < start:
            is_brought_in = old.place != new.place == self._before.place
            return replace(old, place=new.place if is_brought_in else old.place, mood=new.mood)
        return replace(new, spot=old.spot) if share < end and not new.exists else new

    # What is in sight.

    def _is_shown(self, entity: str, share: float) -> bool:
        if user := self._tool_users.get(entity):
            return self._is_shown(user, share)
        start, end = self._spells.get(entity, (0.0, 0.0))
        state = self._state(entity, share)
        if not (state.exists or (start <= share < end and self._before[entity].exists)):
            return False
        if self._is_under_way(entity, share):
            return True
        spot = state.spot
        if spot is None or not spot.is_attached or spot.support == self._before.place:
            return state.place == self._before.place
        is_hidden = self._hides(spot) and self._peepers.get(spot.support) != entity
        return self._is_shown(spot.support, share) and not is_hidden

    def _at_windows(self) -> dict[str, str]:
        """For each building, who looks out of it: whoever acts or is spoken to, or else anyone."""
        actors = (event.actor for event in self._told)
        others = (each for event in self._told for each in event.participants)
        peepers: dict[str, str] = {}
        for entity in (*actors, *others, *self._before.stage):
            state = self._before[entity]
            is_awake = self._entities[entity].is_being and state.posture != "sleep"
            if state.spot and self._hides(state.spot) and is_awake and state.posture != "hide":
                peepers.setdefault(state.spot.support, entity)
        return {home: each for home, each in peepers.items() if self._entities[home].is_building}

    def _hides(self, spot: Spot | None) -> bool:
        host = self._entities[spot.support] if spot and spot.relation == IN else None
        return host is not None and (host.conceals or host.is_creature)

    # Journeys, doors and water.

    def _travelling(self, cue: Cue, share: float) -> Cue:
        """Through a door, it appears or vanishes on the threshold, and travels for the rest."""
        event, old = self._journeys[cue.entity], self._before[cue.entity]
        if self._hides(old.spot) and share < 1 - _THRESHOLD:
            return replace(cue, spot=old.spot, was=cue.was | _GONE)
        if self._hides(cue.spot) and share >= _THRESHOLD:
            return replace(cue, forms=cue.forms | _GONE)
        roles, moves = roles_of(event), action_of(event).moves_of("go")
        move = next(move for move in moves if roles[move.role] == cue.entity)
        path, *side = move.arguments or ("ground",)
        if self._entities[cue.entity].is_in_the_sky:
            path = "air"
        enters = old.place != self._before.place
        if path == "along":
            return replace(
                cue, journey=Journey("".join(side), goal=event.actor, path=path, enters=enters)
            )
        is_driven_off = event.way == "exit" and not action_of(event).is_journey
        goal = event.actor if is_driven_off else goal_of(event)
        journey = Journey(event.way, goal, event.part, path, enters, old.spot)
        return replace(cue, journey=journey)

    def _passes_a_door(self, event: Event) -> bool:
        worlds = (self._before, self._after)
        return any(self._hides(world[mover].spot) for mover in movers_of(event) for world in worlds)

    def _with_door(self, cue: Cue, share: float) -> Cue:
        """A building's door is open while anyone passes it."""
        is_passed = any(
            goal_of(event) == cue.entity and event.part != "chimney" and self._passes_a_door(event)
            for event in self._told
        )
        is_shut = self._entities[cue.entity].is_building and "open" not in cue.was
        if not (is_passed and is_shut and share < 1):
            return cue
        was = cue.was | _OPEN if share else cue.was
        return replace(cue, was=was, forms=cue.forms | _OPEN if share < _THRESHOLD else cue.forms)

    def _floats(self, spot: Spot | None) -> bool:
        support = self._entities.get(spot.support) if spot and spot.relation == IN else None
        return support is not None and support.has_water and not support.is_underwater

    def _plunges(self, entity: str) -> bool:
        return self._floats(self._after[entity].spot) and not self._floats(
            self._before[entity].spot
        )

    def _in_the_water(self, cue: Cue, share: float) -> Cue:
        """It goes in with a splash at the end of its journey, and rises as it comes out."""
        entity = cue.entity
        if cue.journey:
            was, ends = (self._floats(world[entity].spot) for world in (self._before, self._after))
            forms = cue.forms | _AFLOAT if was and ends else cue.forms
            return replace(cue, was=cue.was | _AFLOAT if was else cue.was, forms=forms)
        if not self._floats(cue.spot):
            return cue
        has_just_landed = entity in self._journeys and self._plunges(entity) and share < 1
        effect = "splash" if has_just_landed else None
        return replace(cue, was=cue.was | _AFLOAT, forms=cue.forms | _AFLOAT, effect=effect)

    # Poses and aims.

    def _acting(self, cue: Cue, state: State, share: float) -> Cue:
        """With the poses, mood, aim and effect that this turn and its own state call for."""
        entity, poses = cue.entity, list[Pose]()
        for event in (each for each in self._events if not self._has_arrived(each, share)):
            action, own = action_of(event), list(poses_of(event, entity))
            is_leap = cue.journey is not None and cue.journey.path == "arc"
            if own and (is_leap or not (action.is_sustained or action.is_journey)):
                cue = replace(cue, plays_once=True)
            poses += own
            cue = replace(cue, aim=cue.aim or aim_of(event, entity))
            cue = replace(cue, effect=effect_of(event, entity, share) or cue.effect)
            if self._entities[entity].is_being and state.mood == self._before[entity].mood:
                cue = replace(cue, mood=mood_of(event, entity) or cue.mood)
        if not (poses or cue.journey or state.posture == "sleep"):
            cue = replace(cue, aim=self._watched_by(entity))
        is_changing_posture = poses and share < 1 and state.posture != self._before[entity].posture
        if not (cue.journey or (is_changing_posture and not self._floats(cue.spot))):
            poses += self._at_rest(cue, state)
        cue = replace(cue, effect="sleep") if state.posture == "sleep" else cue
        if not cue.plays_once and self._holds_something(entity, share):
            poses.append(Pose(("hold",)))
        distinct = {pose.words[0]: pose for pose in reversed(poses)}
        is_in_sight = cue.aim in self._spells and self._is_shown(cue.aim or "", min(share, 0.5))
        aim = cue.aim if is_in_sight else None
        return replace(cue, poses=tuple(reversed(distinct.values())), aim=aim)

    def _has_arrived(self, event: Event, share: float) -> bool:
        is_under_way = any(self._is_under_way(mover, share) for mover in movers_of(event))
        return action_of(event).is_journey and share > 0 and not is_under_way

    def _watched_by(self, onlooker: str) -> str | None:
        """Whoever has nothing to do watches the first who acts."""
        actors = (event.actor for event in self._told if action_of(event).moves)
        actors = (each for each in actors if not self._entities[each].annotation)
        others = (each for each in actors if self._before.root(each) != self._before.root(onlooker))
        return next(others, None) if self._entities[onlooker].is_being else None

    def _at_rest(self, cue: Cue, state: State) -> list[Pose]:
        """The pose that its state leaves it in, if any."""
        if not self._entities[cue.entity].is_being and state.posture in ("", "fall"):
            return []
        if self._floats(cue.spot):
            return [Pose(("float", "stand", "swim"), still="bob")]
        if state.posture:
            words = ("sprawl", "lie") if state.posture == "fall" else (state.posture,)
            return [Pose(words, still=ACTIONS[state.posture].still)]
        is_borne = cue.spot and cue.spot.is_attached and not self._hides(cue.spot)
        return [] if is_borne else [Pose(("stand",))]

    def _holds_something(self, entity: str, share: float) -> bool:
        hand = Spot(HELD, entity)
        held = (each for each in self._spells if self._state(each, share).spot == hand)
        return any(self._is_shown(each, share) for each in held)
