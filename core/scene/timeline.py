"""Where a film's scenes lie in its time.

The title card comes first. Scenes then abut: a transition takes its time from the scenes that it
joins, so a scene's length and lines never depend on its neighbours.
"""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from core.scene.scene import Film


class Position(NamedTuple):
    scene: int | None  # from 0; None on the title card
    moment: float


class Timeline:
    """Make one for a film and ask it often: making it visits every scene."""

    def __init__(self, film: Film) -> None:
        self._title = film.title.seconds if film.title else 0.0
        self._lengths = [scene.seconds for scene in film.scenes]
        *self.starts, self.seconds = accumulate(self._lengths, initial=self._title)

    def locate(self, seconds: float) -> Position:
        """What is showing at a time. Where two scenes meet it is the later one."""
        seconds = max(seconds, 0.0)
        if seconds < self._title:
            return Position(None, seconds / self._title)
        scene = bisect_right(self.starts, seconds) - 1
        return Position(scene, min((seconds - self.starts[scene]) / self._lengths[scene], 1.0))

    def time_of(self, scene: int, moment: float = 0.0) -> float:
        return self.starts[scene] + moment * self._lengths[scene]
