"""The loops that animals act. A *phase* is a fraction of a loop."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import cos, pi, sin, tau
from typing import Literal, NamedTuple

from core.scene.easing import ease
from core.scene.geometry import Point
from core.starter.props.animals.bearing import Bearing, Shift

Curve = float | list[float]
"""A constant, or a value for each of a motion's `keys`, eased from one to the next."""

_CHATTER = 0.75  # the share of its opening that a mouth loses between syllables
_CALM_BEATS_A_SECOND = 3


class Between(NamedTuple):
    """Where a phase lies among a motion's keys."""

    before: int
    after: int
    share: float

    def value(self, curve: Curve) -> float:
        if not isinstance(curve, list):
            return curve
        return curve[self.before] + self.share * (curve[self.after] - curve[self.before])

    def choice(self, choices: str | list[str]) -> str:
        """What was chosen at the last key, which holds until the next."""
        return choices if isinstance(choices, str) else choices[self.before]


@dataclass(frozen=True, kw_only=True)
class Sway:
    """How one part moves: the fields of a Shift as curves, and a beat that is laid over them."""

    turn: Curve = 0.0
    x: Curve = 0.0
    rise: Curve = 0.0
    wide: Curve = 1.0
    tall: Curve = 1.0
    fold: Curve = 0.0
    free: Curve = 1.0
    swing: Curve = 0.0  # degrees to either side of `turn`
    shake: Curve = 0.0  # how far to either side of `x`
    flatten: float = 0.0  # how much of its height it loses; past 1 it flips over, as a wing does
    narrow: float = 0.0  # the same for its width
    bob: float = 0.0  # how far it rises
    beats: int = 1  # in each loop
    lag: float = 0.0  # as a fraction of a beat

    def shift(self, phase: float, between: Between) -> Shift:
        beat, value = tau * (phase * self.beats - self.lag), between.value
        wave, pulse = sin(beat), (1 - cos(beat)) / 2
        return Shift(
            value(self.turn) + value(self.swing) * wave,
            value(self.x) + value(self.shake) * wave,
            value(self.rise) + self.bob * pulse,
            value(self.wide) * (1 - self.narrow * pulse),
            value(self.tall) * (1 - self.flatten * pulse),
            value(self.fold),
            value(self.free),
        )


@dataclass(frozen=True)
class Gait:
    """How feet step. Lengths are in hip heights."""

    stride: float  # how far a planted foot travels backwards
    planted: float  # the share of the loop that it spends on the ground
    lift: float
    lags: Sequence[float]  # of each foot from the near hind on, repeated for further legs

    def foot(self, leg: int, phase: float) -> Point:
        """Where a foot is, from where it stands at rest."""
        phase = (phase - self.lags[leg % len(self.lags)] + self.planted / 2) % 1
        if phase < self.planted:
            return Point(self.stride * (0.5 - phase / self.planted), 0.0)
        swung = pi * (phase - self.planted) / (1 - self.planted)
        return Point(-self.stride * cos(swung) / 2, -self.lift * sin(swung))


@dataclass(frozen=True, kw_only=True, eq=False)
class AnimalMotion:
    verbs: tuple[tuple[str, ...], ...] = ()  # for each thing it does, the lemma and its synonyms
    seconds: float = 3.0  # with a gait this is the least: long legs take longer
    once: bool = False  # it stays as it is at its last key, rather than return to its first
    pace: float = 0.0
    gait: Gait | None = None
    sits: bool = False  # tipped back until its rump is on the ground, if it has a haunch
    lies: bool = False  # lowered until its belly is
    keys: Sequence[float] = (0.0,)  # the phases for which curves give values, from 0 up
    parts: Mapping[str, Sway] = field(default_factory=dict)
    """A part that is put away at rest, such as a spread wing or a tear, shows if it is named."""
    hide: Sequence[str] = ()
    in_front: Sequence[str] = ()  # the legs that are drawn over the body
    eyes: str | list[str] = ""
    lips: str | list[str] = ""
    mouth: Curve | None = None
    chatter: int = 0  # how often in each loop the mouth nearly shuts
    mimes_speech: bool = False  # its mouth stays shut while others have the lines
    shows_mood: bool = True  # unless its own expression leaves no room for one
    heeds_aim: bool = True  # its head turns toward one
    reach: Curve = 0.0  # from 0 to 1: how far its hand has gone toward an aim
    with_mouth: bool = False  # it reaches with that, even if it has a paw or a trunk for a hand
    toward: Literal["ground", "ahead"] | None = None  # where it reaches when it has no aim

    def between(self, phase: float) -> Between:
        before = max(bisect_right(self.keys, phase) - 1, 0)
        if before + 1 < len(self.keys):
            after, end = before + 1, self.keys[before + 1]
        else:
            after, end = before if self.once else 0, 1.0
        start = self.keys[before]
        return Between(before, after, ease((phase - start) / (end - start)))

    def bearing(self, phase: float) -> Bearing:
        between = self.between(phase)
        chatter = 1 - _CHATTER * (1 - cos(tau * phase * self.chatter)) / 2
        return Bearing(
            shifts={name: sway.shift(phase, between) for name, sway in self.parts.items()},
            eyes=between.choice(self.eyes),
            lips=between.choice(self.lips),
            mouth=None if self.mouth is None else between.value(self.mouth) * chatter,
        )

    @property
    def is_calm(self) -> bool:
        """Whether it stays where it is, and only sways slowly."""
        beats = max([self.chatter, *(sway.beats for sway in self.parts.values())])
        return (
            not self.pace and len(self.keys) == 1 and beats <= _CALM_BEATS_A_SECOND * self.seconds
        )

    @property
    def contact(self) -> float:
        """The phase at which it first reaches farthest."""
        return self.keys[self.reach.index(max(self.reach))] if isinstance(self.reach, list) else 0.0
