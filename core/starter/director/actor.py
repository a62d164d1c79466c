"""Someone or something on the director's floor, before the camera is set up.

The floor is measured in metres: `x` across, `row` toward the camera, and `lift` off the ground.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.library.segment import Record

KEYS = 7
Path = tuple[tuple[float, float], ...]
"""Metres across and up from the start, at each of KEYS evenly spaced moments. Empty if still."""

# A subject that lacks a posture does the next best thing. Wheels roll, whatever the pace.
_OTHERWISE = {"floor": "sit", "ride": "sit", "walk": "roll", "run": "roll", "crouch": "sit"}


@dataclass(eq=False)
class Actor:
    actions: Mapping[str, Record]
    noun: str
    name: str | None = None
    adjectives: tuple[str, ...] = ()
    size: float = 1.0
    posture: str = "stand"
    gesture: str = ""
    facing: int = 0  # -1 left, 1 right, 0 toward the middle of the frame
    x: float = 0.0
    row: float = 0.0
    lift: float = 0.0
    path: Path = ()
    door: int = 0  # -1 if its path begins out of the frame, 1 if it ends there
    lead: float = 0.0  # how far out of the frame it is there, to keep its distance from another
    route: tuple[tuple[int, int], ...] = ()  # from and to thirds of the frame, each -1, 0 or 1
    aloft: bool = False  # in the sky, at a height that the camera decides
    over: "Actor | None" = None  # what it must clear
    support: "Actor | None" = None
    anchor: str = ""  # of its support
    perch: float = 0.0  # how far its support raises it
    load: list["Actor"] = field(default_factory=list)

    @property
    def record(self) -> Record:
        alone = self.gesture if self.posture in ("stand", "lie") else None  # as animals name theirs
        wanted = (
            f"{self.posture}.{self.gesture}",
            alone,
            self.posture,
            _OTHERWISE.get(self.posture),
        )
        action = next((it for it in wanted if it and it in self.actions), next(iter(self.actions)))
        return self.actions[action]

    @property
    def width(self) -> float:
        return self.record.width * self.size

    @property
    def height(self) -> float:
        return self.record.height * self.size

    @property
    def root(self) -> "Actor":
        """Whatever finally carries it."""
        return self.support.root if self.support else self

    @property
    def is_alive(self) -> bool:
        return self.record.is_character or "animal" in self.record.kinds

    @property
    def is_settled(self) -> bool:
        """Whether others can take their places by it."""
        return not (self.root.path or self.root.aloft or self.anchor.startswith(("h", "e", "n")))

    @property
    def reach(self) -> tuple[float, float]:
        """The stretch of floor that it covers during the clip."""
        steps = [across for across, _ in self.path] or [0.0]
        half = max(it.width for it in (self, *self.load)) / 2
        return self.x + min(steps) - half, self.x + max(steps) + half

    def fit(self, height: float, width: float) -> None:
        """Shrink, if need be, to this size."""
        self.size *= min(1.0, height / self.height, width / self.width)

    def go(self, metres: float) -> None:
        self.path = tuple((metres * key / (KEYS - 1), 0.0) for key in range(KEYS))
        self.facing = 1 if metres > 0 else -1

    def face(self, other: "Actor") -> None:
        if not self.root.path:
            self.facing = 1 if other.x > self.x else -1

    def make(self, gesture: str) -> None:
        """Add a gesture: with the present one if the rig can, else only if there is none."""
        for both in (f"{gesture}-{self.gesture}", f"{self.gesture}-{gesture}"):
            if f"{self.posture}.{both}" in self.actions:
                self.gesture = both
                return
        if self.gesture in ("", "listen"):
            self.gesture = gesture
