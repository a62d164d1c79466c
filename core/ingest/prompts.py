"""How a subject is pointed out. Coordinates are pixels of the upright source, frames from 0."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from core.scene.geometry import Box


class Click(NamedTuple):
    x: float
    y: float
    inside: bool = True  # False marks what is not part of the subject


@dataclass(frozen=True)
class Hint:
    """Where a subject is on one key frame."""

    frame: int
    box: Box | None = None
    clicks: tuple[Click, ...] = ()

    @property
    def points_at_something(self) -> bool:
        return self.box is not None or any(click.inside for click in self.clicks)

    def scaled(self, scale: float) -> "Hint":
        box = self.box and Box(*(edge * scale for edge in self.box))
        clicks = tuple(Click(x * scale, y * scale, inside) for x, y, inside in self.clicks)
        return replace(self, box=box, clicks=clicks)


@dataclass(frozen=True)
class Subject:
    name: str = ""
    hints: tuple[Hint, ...] = ()
