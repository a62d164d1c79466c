"""Postures and gestures: how the fields of a pose change over a loop.

In the tables, a field is one value, or keys such as `0: 0.1 0.9, 1.5: 0.4 0.3`: a time in seconds,
then a number, a point or a name. Numbers and points ease from key to key, and back to the first
unless the motion is done `once`.
"""

import math
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any

from core.library.segment import AimedPart
from core.scene.easing import ease
from core.scene.placement import Variant
from core.starter.people.pose import BodyPose
from core.starter.people.tables import sections

LOOP_SECONDS = 3.0
_LEGS = ("hips", "near_foot", "far_foot", "near_toe", "far_toe", "near_knee", "far_knee")
_WHEEL_RADIUS = 0.4  # in leg lengths, as the wheelchair is drawn
_SPOKES_APART = 60  # degrees: a loop is seamless if it turns a wheel by a multiple of this
_BREATH = "0: 0, 1.4: 1"
_CALM_POSTURE, _CALM_GESTURE = 1.0, 0.29  # each takes more seconds than this from key to key

Value = complex | str


@dataclass(frozen=True)
class Keys:
    times: tuple[float, ...]  # from 0 to the period
    values: tuple[Value, ...]

    @classmethod
    def parse(cls, text: str, period: float, *, once: bool = False) -> "Keys":
        keys = [key.rpartition(":") for key in text.split(",")]
        times = [float(time or 0) for time, _, _ in keys]
        values = [_value(value) for _, _, value in keys]
        return cls((*times, period), (*values, values[-1 if once else 0]))

    def at(self, seconds: float) -> Value:
        seconds %= self.times[-1]
        index = bisect_right(self.times, seconds)
        before, after = self.values[index - 1 : index + 1]
        if isinstance(before, str) or isinstance(after, str):
            return before
        start, end = self.times[index - 1 : index + 1]
        return before + (after - before) * ease((seconds - start) / (end - start))


@dataclass(frozen=True, kw_only=True, eq=False)
class Motion:
    name: str
    verbs: tuple[tuple[str, ...], ...]  # for each thing done, the lemma and its synonyms
    fields: Mapping[str, str]
    period: float = LOOP_SECONDS  # divides the loop; in a gait, it stands for one stride
    once: bool = False  # it ends in another pose than it began, and stays so
    single: bool = False  # one period is the whole deed, as one jump is
    strikes: tuple[float, ...] = ()  # the times in its period at which a foot, hand or tool lands
    postures: tuple[str, ...] = ()  # those that a gesture goes with; it moves the first one's legs
    aims_at: AimedPart = "eyes"  # the part of another that it looks at or reaches for
    unaimed: tuple[str, ...] = ()  # the fields that it leaves to an aim, when there is one
    transfers: bool = False  # a wheelchair user leaves her chair for it, if there is another seat
    lends: tuple[str, ...] = ()  # the fields with which a gesture can join any other action
    pace: float = 0.0  # a gait's metres a second
    stride: float = 0.0  # roughly how many leg lengths it covers in two steps
    stance: float = 0.0  # the share of that time for which each foot is on the ground
    stagger: float = 0.5  # the share by which the far foot follows the near one

    @cached_property
    def keys(self) -> dict[str, Keys]:
        return {
            field: Keys.parse(text, self.period, once=self.once)
            for field, text in self.fields.items()
        }

    @cached_property
    def quickest(self) -> float:
        """The fewest seconds in which it eases from one key to the next. A blow takes none."""
        eased = (keys for keys in self.keys.values() if not isinstance(keys.values[0], str))
        gaps = (end - start for keys in eased for start, end in pairwise(keys.times))
        return 0.0 if self.strikes else min(gaps, default=self.period)

    def at(self, seconds: float) -> dict[str, Any]:
        return {field: keys.at(seconds) for field, keys in self.keys.items()}

    def periods(self, leg: float) -> int:
        """How often it repeats in the loop, on legs of this length."""
        if not self.pace:
            return round(LOOP_SECONDS / self.period)
        return max(1, round(self.pace * LOOP_SECONDS / leg / self.stride))

    def for_legs(self, seconds: float, leg: float) -> dict[str, Any]:
        """The fields for legs of this length. Short ones take more steps to keep the pace."""
        if not self.pace:
            return self.at(seconds)
        distance = self.pace * LOOP_SECONDS / leg
        strides = self.periods(leg)
        phase = seconds / LOOP_SECONDS * strides
        fields = self.at(phase * self.period)
        if "chair" in fields:
            spokes = round(math.degrees(distance / _WHEEL_RADIUS) / _SPOKES_APART)
            turned = spokes * _SPOKES_APART * seconds / LOOP_SECONDS
            fields["wheel"] = math.remainder(turned, _SPOKES_APART)  # little for a blend to unwind
        if "spin" in fields:
            fields["spin"] = math.remainder(fields["spin"] + 360 * phase, 360)
        if self.stance:
            far_phase = phase + self.stagger
            fields["far_foot"] = self.keys["near_foot"].at(far_phase * self.period)
            fields["far_toe"] = self.keys["near_toe"].at(far_phase * self.period)
            fields["near_foot"] += self._tread(phase) * distance / strides
            fields["far_foot"] += self._tread(far_phase) * distance / strides
        return fields

    def _tread(self, phase: float) -> float:
        """How many strides ahead a foot is: it goes back with the ground, then swings forward."""
        phase %= 1
        swing = max(0.0, (phase - self.stance) / (1 - self.stance))
        return self.stance / 2 - phase + ease(swing)


@dataclass(frozen=True, eq=False)
class Routine:
    """A posture, and the gesture that is laid over it."""

    posture: Motion
    gesture: Motion | None = None
    in_chair: Motion | None = None  # the posture of a wheelchair user who has no other seat

    @cached_property
    def name(self) -> str:
        return ".".join(motion.name for motion in (self.posture, self.gesture) if motion)

    @cached_property
    def verbs(self) -> tuple[tuple[str, ...], ...]:
        return self.posture.verbs + (self.gesture.verbs if self.gesture else ())

    @property
    def main(self) -> Motion:
        """The gesture if there is one, else the posture."""
        return self.gesture or self.posture

    @property
    def is_plain_gait(self) -> bool:
        """Whether it only walks or runs, and so does the same in each stride."""
        return bool(self.posture.stance) and self.gesture is None

    @property
    def is_calm(self) -> bool:
        """Whether its body is at rest, and any gesture is unhurried."""
        return self.posture.quickest > _CALM_POSTURE and self.main.quickest > _CALM_GESTURE

    def strikes(self, leg: float) -> tuple[float, ...]:
        """The seconds of the loop at which its gesture strikes, or else its feet."""
        motion = self.gesture if self.gesture and self.gesture.strikes else self.posture
        count = motion.periods(leg)
        shares = (number + at / motion.period for number in range(count) for at in motion.strikes)
        return tuple(LOOP_SECONDS * share / count for share in shares)

    def pose(self, seconds: float, leg: float, variant: Variant) -> BodyPose:
        """The pose as the tables have it, before any aim is followed."""
        posture = self.in_chair if self.in_chair and variant.unseated else self.posture
        fields = posture.for_legs(seconds, leg)
        breaths = posture.periods(leg) if posture.stance else 1  # a walker breathes in step
        fields["breath"] = _breath().at(seconds * breaths)
        if gesture := self.gesture:
            left_out = gesture.unaimed if variant.aim else ()
            if "chair" in fields or posture.name != gesture.postures[0]:
                left_out += _LEGS
            fields |= {
                field: value
                for field, value in gesture.at(seconds).items()
                if field not in left_out
            }
        for lender in manners().get(variant.manner or "", ()):
            if "speech" in lender.lends:
                fields.pop("mouth", None)
            fields |= {field: lender.keys[field].at(seconds) for field in lender.lends}
        return BodyPose(**fields)


@cache
def actions(wheelchair: bool) -> tuple[Routine, ...]:
    """Each posture alone, standing first, and then with each gesture that lists it."""
    if wheelchair:
        plain = {name: _in_wheelchair(motion) for name, motion in _motions("wheelchair").items()}
    else:
        plain = {name: Routine(motion) for name, motion in _motions("postures").items()}
    combined = [
        replace(plain[posture], gesture=gesture)
        for gesture in _motions("gestures").values()
        for posture in gesture.postures
        if posture in plain
    ]
    return (*plain.values(), *combined)


@lru_cache(maxsize=1024)
def in_or_out_of_chair(action: Routine, wheelchair: bool) -> Routine:
    """The same action for someone with or without a wheelchair.

    Where a wheelchair has no such posture, its user makes any gesture while wheeling or at rest.
    """
    postures = {each.name: each for each in actions(wheelchair) if each.gesture is None}
    nearest = postures["walk" if action.posture.pace else "stand"]
    return replace(postures.get(action.posture.name, nearest), gesture=action.gesture)


def needs_legs(action: Routine) -> bool:
    """Whether a wheelchair user does not do it."""
    return action.posture.name not in _motions("wheelchair")


def _in_wheelchair(motion: Motion) -> Routine:
    """A row of the wheelchair's table, under the verbs of the usual posture of that name."""
    usual = _motions("postures")[motion.name]
    if not motion.fields:
        return Routine(usual)
    if motion.transfers:
        return Routine(usual, in_chair=motion)
    return Routine(replace(motion, verbs=usual.verbs))


@cache
def manners() -> dict[str, tuple[Motion, ...]]:
    """The gestures that can join another action: each alone, and each while talking."""
    talk, *others = lenders = [each for each in _motions("gestures").values() if each.lends]
    choices = [*((each,) for each in lenders), *((other, talk) for other in others)]
    return {"-".join(each.name for each in choice): choice for choice in choices}


@cache
def _motions(table: str) -> dict[str, Motion]:
    """A table's motions. One that is `like` earlier ones starts from their verbs and fields."""
    motions: dict[str, Motion] = {}
    for name, row in sections(table).items():
        verbs: list[tuple[str, ...]] = []
        fields: dict[str, str] = {}
        for model in row.pop("like", ()):
            verbs += motions[model].verbs
            fields |= motions[model].fields
        verbs += [tuple(synonyms.split()) for synonyms in row.pop("verbs", ())]
        fields |= {field: str(row.pop(field)) for field in BodyPose._fields if field in row}
        motions[name] = Motion(name=name, verbs=tuple(verbs), fields=fields, **row)
    return motions


@cache
def _breath() -> Keys:
    return Keys.parse(_BREATH, LOOP_SECONDS)


def _value(text: str) -> Value:
    words = text.split()
    if not words or words[0][0].isalpha():
        return text.strip()
    return complex(*map(float, words)) if len(words) == 2 else float(text)
