"""Where each part of an animal is at one phase of a motion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import acos, atan2, cos, degrees, dist, radians, sin
from typing import NamedTuple

import numpy as np

from core.scene.geometry import Point
from core.starter.props.animals.motion import Motion, Sway
from core.starter.props.animals.parts import Matrix, Part, cut
from core.starter.props.art import Art

_BONES = ("thigh", "shin")  # drawn once, hanging from the origin, and used for every leg
_PUT_AWAY = frozenset({"mouth", "haunch", "shut-eyes", "spread-wing", "far-spread-wing"})
_BLINK = (1.5, 1.62)  # seconds into a loop; short loops never get there
_MOST_SHEAR = 38  # degrees; any more makes a shin visibly thin
_AT_REST = Sway()


class Posed(NamedTuple):
    name: str
    part: Part
    matrix: Matrix
    far: bool = False  # on the far side, and so in shadow


@dataclass(frozen=True, eq=False)
class Rig:
    """Lengths are in the units of the drawing."""

    art: Art
    hip: float  # height above the ground: the length of a leg, and the measure of every motion
    legs: Sequence[float] = ()  # x of the near hind, far hind, near fore and far fore hip

    @cached_property
    def parts(self) -> dict[str, Part]:
        return cut(self.art)

    def pose(self, motion: Motion, phase: float, seconds: float) -> list[Posed]:
        """The parts that show, from back to front."""
        hidden = {*_BONES, *_PUT_AWAY}.difference(motion.show).union(motion.hide)
        if _BLINK[0] < seconds < _BLINK[1] and "eyes" not in hidden:
            hidden ^= {"eyes", "shut-eyes"}
        matrices: dict[str | None, Matrix] = {None: self._rest(motion)}

        def matrix(name: str | None) -> Matrix:
            if name is not None and name not in matrices:
                carried = matrix(self.parts[name].carrier)
                matrices[name] = self._swayed(name, carried, motion, phase)
            return matrices[name]

        legs = sorted(self._legs(motion, phase, matrix("body")), key=lambda bone: not bone.far)
        shown = [name for name in self.parts if name not in hidden]
        return legs + [Posed(name, self.parts[name], matrix(name)) for name in shown]

    def _swayed(self, name: str, carried: Matrix, motion: Motion, phase: float) -> Matrix:
        sway = motion.parts.get(name, _AT_REST)
        angle, pulse = sway.angle(phase), sway.pulse(phase)
        if name == "head":  # it stays level, however the body tips
            angle -= angle_of(carried)
        squash = (1 - sway.narrow * pulse, 1 - sway.flatten * pulse, 1)
        x, y = self.parts[name].pivot
        placed = _placed(Point(x, y - sway.bob * pulse * self.hip), angle)
        return carried @ (placed * squash) @ _placed(Point(-x, -y))

    def _rest(self, motion: Motion) -> Matrix:
        """The posture about which the body sways."""
        hull = self.parts["body"].hull
        if motion.lies:
            return _placed(Point(0, -hull[:, 1].max()))
        if not motion.sits:
            return _placed(Point(0, motion.sink * self.hip))
        # Tip it about the shoulder by the least angle that brings a point of it to the ground.
        shoulder = Point(self.legs[2], -self.hip)
        behind, below = shoulder.x - hull[:, 0], hull[:, 1] - shoulder.y
        radius, slope = np.hypot(behind, below), np.arctan2(below, behind)
        rump = (behind > 0) & (radius > self.hip)
        tip = degrees(min(np.arcsin(self.hip / radius[rump]) - slope[rump]))
        return _placed(shoulder, -tip) @ _placed(Point(-shoulder.x, -shoulder.y))

    def _legs(self, motion: Motion, phase: float, body: Matrix) -> Iterator[Posed]:
        for leg, x in enumerate(self.legs):
            fore, far = divmod(leg, 2)
            if not fore and (motion.sits or motion.lies):
                continue  # folded away under the body
            hip = Point(*(body @ (x, -self.hip, 1))[:2])
            step = motion.gait.foot(leg, phase) if motion.gait else Point(0, 0)
            foot = Point(hip.x + step.x * self.hip, step.y * self.hip)
            if motion.lies:  # stretched out ahead, and resting on its side
                foot = Point(hip.x + self.hip, self.parts["shin"].hull[:, 0].min())
            aim = degrees(atan2(hip.x - foot.x, foot.y - hip.y))
            bend = degrees(acos(min(dist(hip, foot) / self.hip, 1)))
            if fore:  # a foreleg's knee points forwards, and a hind leg's hock backwards
                bend = -bend
            thigh = _placed(hip, aim + bend)
            shin = thigh @ _placed(Point(0, self.hip / 2), -2 * bend)
            if motion.gait:
                shin = _flat_footed(shin, weight=1 + step.y / motion.gait.lift)
            for name, matrix in zip(_BONES, (thigh, shin), strict=True):
                yield Posed(name, self.parts[name], matrix, bool(far))


def angle_of(matrix: Matrix) -> float:
    """How far a map turns things, in degrees clockwise."""
    return degrees(atan2(matrix[1, 0], matrix[0, 0]))


def _flat_footed(shin: Matrix, weight: float) -> Matrix:
    """A shin sheared so that its sole lies level as it bears weight, which runs from 0 to 1.

    A paw that only turned with its shin would rock from heel to toe, and seem to skate.
    """
    slope = angle_of(shin)
    levelled = weight * min(max(slope, -_MOST_SHEAR), _MOST_SHEAR)
    sheared = shin.copy()
    sheared[:, 0] = _placed(Point(0, 0), slope - levelled)[:, 0]
    return sheared


def _placed(at: Point, angle: float = 0.0) -> Matrix:
    cosine, sine = cos(radians(angle)), sin(radians(angle))
    return np.array([[cosine, -sine, at.x], [sine, cosine, at.y], [0, 0, 1]])
