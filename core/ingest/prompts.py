"""How a subject is pointed out. Coordinates are pixels of the upright source, frames from 0."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from core.errors import CraftError
from core.ingest.limits import MAX_SUBJECTS
from core.library.entries import MAX_WORD_CHARACTERS, Words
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


def search_words(text: str) -> list[str]:
    """The things that a user lists: "a dog, person"."""
    check_name(text)
    words = list(Words.parse(text.lower()).nouns)
    if not 0 < len(words) <= MAX_SUBJECTS:
        raise CraftError(f'Name 1 to {MAX_SUBJECTS} things to find, such as "dog, person".')
    return words


def check_name(text: str) -> None:
    if len(text) > MAX_WORD_CHARACTERS:
        raise CraftError(
            f'"{text[:20]}…" is too long for a name: the limit is {MAX_WORD_CHARACTERS} characters.'
        )
