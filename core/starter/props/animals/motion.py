"""The loops that animals act, as resources/animals/motions.toml states them."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import cos, pi, sin, tau
from pathlib import Path
from typing import Any

from core.scene.geometry import Point


@dataclass(frozen=True)
class Sway:
    """How one part moves about its pivot. A *phase* is a fraction of the loop."""

    turn: float = 0.0  # degrees clockwise, held throughout
    swing: float = 0.0  # degrees to either side of that
    flatten: float = 0.0  # how much of its height it loses; past 1 it flips over, as a wing does
    narrow: float = 0.0  # the same for its width
    bob: float = 0.0  # how far it rises, in hip heights
    beats: int = 1  # in each loop
    lag: float = 0.0  # as a fraction of a beat

    def angle(self, phase: float) -> float:
        return self.turn + self.swing * sin(tau * (phase * self.beats - self.lag))

    def pulse(self, phase: float) -> float:
        """From 0 up to 1 and back in each beat."""
        return (1 - cos(tau * (phase * self.beats - self.lag))) / 2


@dataclass(frozen=True)
class Gait:
    """How feet step. Lengths are in hip heights."""

    stride: float  # how far a planted foot travels backwards
    planted: float  # the share of the loop that it spends on the ground
    lift: float
    lags: Sequence[float]  # of the near hind, far hind, near fore and far fore foot

    def foot(self, leg: int, phase: float) -> Point:
        """Where a foot is, from the ground under its hip."""
        phase = (phase - self.lags[leg] + self.planted / 2) % 1
        if phase < self.planted:
            return Point(self.stride * (0.5 - phase / self.planted), 0.0)
        swung = pi * (phase - self.planted) / (1 - self.planted)
        return Point(-self.stride * cos(swung) / 2, -self.lift * sin(swung))


@dataclass(frozen=True, kw_only=True, eq=False)
class Motion:
    verbs: Sequence[str]  # the lemma, then synonyms
    seconds: float  # with a gait this is the least: long legs take longer
    pace: float = 0.0
    gait: Gait | None = None
    sink: float = 0.0  # how far the body is lowered, in hip heights
    sits: bool = False  # tipped back until its rump is on the ground
    lies: bool = False  # lowered until its belly is
    show: Sequence[str] = ()  # parts that are otherwise put away
    hide: Sequence[str] = ()
    parts: Mapping[str, Sway] = field(default_factory=dict)


def read_motions(table: Path) -> dict[str, dict[str, Motion]]:
    """For each build of animal, its motions by action."""
    builds = tomllib.loads(table.read_text("utf-8"))
    verbs = builds.pop("verbs")
    return {
        build: {action: _motion(verbs[action], **fields) for action, fields in actions.items()}
        for build, actions in builds.items()
    }


def _motion(verbs: Sequence[str], parts: dict[str, Any], **fields: Any) -> Motion:
    if "gait" in fields:
        fields["gait"] = Gait(**fields["gait"])
    return Motion(verbs=verbs, parts={name: Sway(**parts[name]) for name in parts}, **fields)
