"""The plan of one scene: its opening world, its events in turns, and what each entity shows."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import accumulate
from typing import NamedTuple

from core.story.event import Event
from core.story.shots import Angle, Shot, Transition
from core.story.story import Story
from core.story.world import Spot, World, apply


@dataclass(frozen=True)
class Turn:
    """Events that happen together."""

    events: tuple[Event, ...] = ()
    seconds: float = 0.0  # what its actions need; its lines may make it longer
    sentence: int = 0  # the one with which it begins
    rests: bool = False  # a pause follows its actions, and lasts until its lines are over


class Instant(NamedTuple):
    """A time that does not depend on how long the lines take."""

    turn: int
    share: float = 0.0  # of the turn's actions. A turn ends at the next one's 0, after any pause.


@dataclass(frozen=True)
class Pose:
    """Something that a picture should be seen to do."""

    words: tuple[str, ...]  # labels that would show it, the best first
    verb: str = ""  # as the story has it; blank if it only follows from the world
    still: str | None = None  # how a picture with no limbs acts it


@dataclass(frozen=True)
class Journey:
    way: str = ""  # blank if it leads nowhere in particular
    goal: str | None = None
    part: str = ""  # of the goal
    path: str = "ground"  # or "arc", "air", "drop", "water", or "along" with the actor
    enters: bool = False  # it begins outside the picture
    leaves: Spot | None = None  # where it sets out from


@dataclass(frozen=True)
class Cue:
    """What a plan asks of one span of one entity. It gives no position and no segment."""

    entity: str
    start: Instant
    end: Instant
    turn: int = 0  # the one in whose situation it is composed
    ahead: int | None = None  # a later turn for whose journey its first place must leave room
    poses: tuple[Pose, ...] = ()
    plays_once: bool = False  # its gesture is made once, in step with the turn's actions
    mood: str = ""
    aim: str | None = None  # whom it faces, or what it reaches for
    spot: Spot | None = None  # where it is throughout, or where its journey ends
    journey: Journey | None = None
    was: frozenset[str] = frozenset()  # its forms as it begins
    forms: frozenset[str] = frozenset()  # and as it ends
    sizes: tuple[float, float] = (1.0, 1.0)  # as it begins and ends, of its natural size
    effect: str | None = None

    @property
    def is_hiding(self) -> bool:
        """Whether it is hiding behind something."""
        is_behind = self.spot is not None and self.spot.relation == "behind"
        return is_behind and any("hide" in pose.words for pose in self.poses)


@dataclass(frozen=True)
class Plan:
    """What one scene shows, and when.

    It is stored whole, so that a scene stays as it is when the table of actions changes.
    """

    story: Story = Story()  # as it was read or corrected, with the entities that the plan adds
    inherited: World = World()  # what the earlier scenes had made of its entities
    opening: World = World()
    turns: tuple[Turn, ...] = (Turn(),)
    cues: tuple[Cue, ...] = ()

    @cached_property
    def worlds(self) -> list[World]:
        """The world as each turn begins, and then as the scene ends."""
        return list(accumulate(self.turns, _after, initial=self.opening))

    @property
    def closing(self) -> World:
        return self.worlds[-1]

    @cached_property
    def shots(self) -> dict[int, Shot]:
        """Those that its words ask for, by the turn with which each begins."""
        shots: dict[int, Shot] = {}
        for number, sentence in enumerate(self.story.sentences):
            if sentence.shot and sentence.shot.is_only_a_push and shots:
                shots[max(shots)] = replace(shots[max(shots)], move=sentence.shot.move)
            elif sentence.shot:
                begun = (turn for turn, each in enumerate(self.turns) if each.sentence >= number)
                is_first = all(each.is_heading for each in self.story.sentences[:number])
                turn = 0 if is_first else next(begun, max(shots, default=0))
                shots[turn] = self._aimed(sentence.shot, turn).with_ids(self._as_staged)
        return shots

    def _aimed(self, shot: Shot, turn: int) -> Shot:
        """A point of view that names nothing is of whoever acts next."""
        actors = (event.actor for each in self.turns[turn:] for event in each.events)
        seen = [each for each in actors if each != shot.viewer and each in self.opening.stage]
        return shot.of(*seen[:1]) if shot.angle is Angle.POV and not shot.on else shot

    def _as_staged(self, entity: str) -> str | None:
        """What shows an entity: itself, or the whole that it is part of."""
        showing = (entity, self.story.by_id[entity].whole)
        return next((each for each in showing if each in self.opening.stage), None)

    @property
    def transition(self) -> Transition:
        """The one that its words ask for, or else a dissolve if time has passed."""
        sentences = self.story.sentences
        lapse = Transition.DISSOLVE if any(each.is_later for each in sentences) else Transition.CUT
        return next((each.transition for each in sentences if each.transition), lapse)

    @property
    def keeps_stage(self) -> bool:
        """Whether it is where the scene before was, so that things are where they were left."""
        return self.inherited.place == self.opening.place


def _after(world: World, turn: Turn) -> World:
    return reduce(apply, turn.events, world)
