"""The builds that people come in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, overload

from core.starter.people.shapes import Points
from core.starter.people.tables import sections


@dataclass(frozen=True, kw_only=True, eq=False)
class Body:
    """Lengths are in metres."""

    subject: str
    nouns: tuple[str, ...]
    kinds: tuple[str, ...]
    adjectives: tuple[str, ...] = ()
    wardrobe: str  # whose rows of the table of looks it wears
    usual_look: str = "1"
    own: Mapping[str, str] = field(default_factory=dict)  # what it has in every look: its fur
    coloured: str = "top_colour"  # the field of a look that a variant's colour replaces
    wheelchair: bool = False
    ears: bool = False  # whether what stands up behind its head stays out beside a hat
    tail: str = ""  # a part of the sheet of limbs
    eye_lift: float = 0.0  # in the units of the heads: a frog's eyes are on top
    face: str  # a part of the sheet of heads
    lashes: bool = False
    head: float  # its width
    neck: float  # how much shows under the chin
    torso: float  # from the hip joints to the neck
    widths: tuple[float, float, float]  # of the hips, the waist and the shoulders
    belly: float = 0.0  # how far the waist is pushed forward
    stoop: float = 0.0  # how far the neck is
    arm: float  # from the shoulder to the wrist
    leg: float  # from the hip joint to the ground
    arm_radius: float
    leg_radius: float
    hand: float
    foot: float

    @overload
    def fit(self, place: complex) -> complex: ...

    @overload
    def fit(self, place: Points) -> Points: ...

    def fit(self, place: Any) -> Any:
        """From the block on which tops are drawn, 100 units each way, to this torso."""
        up = -place.imag / 100
        hips, waist, shoulders = self.widths
        middle = 4 * up * (1 - up)
        width = hips + (shoulders - hips) * up + (waist - (hips + shoulders) / 2) * middle
        forward = self.belly * middle + self.stoop * up**3
        across = place.real / 100 * width + forward
        return across - 1j * up * self.torso


@cache
def bodies() -> tuple[Body, ...]:
    return tuple(Body(subject=subject, **row) for subject, row in sections("bodies").items())
