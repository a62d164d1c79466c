"""From clips to training examples: each entity in turn, with the true earlier ones around it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import TypeVar

from core.compose.observer import Observer
from core.compose.vocabulary import Meaning, Vocabulary
from core.language.encoder import TextEncoder
from core.library.library import Library
from core.models.inputs import Situation
from core.scene.placement import Span
from core.scene.scene import Scene, Step
from core.starter.director import Director, Split

Item = TypeVar("Item")

_SHUFFLED = 0.4  # pins and reordering can make any subset of a scene the context
_SHOWINGS = 2  # making an example costs as much as learning from it
_POOL = 64  # batches' worth of examples that are mixed, so that one clip does not fill a batch


@dataclass(frozen=True)
class Example:
    clip: Scene
    situation: Situation

    def truth(self, row: int = 0) -> Span:
        """The true span of one of the situation's entities; by default, the one to be placed."""
        span = self.clip.span(Step(self.situation.entities[row]))
        assert span is not None
        return span


class Material:
    """What every network is trained from."""

    def __init__(self, library: Library, encoder: TextEncoder) -> None:
        self.library = library
        self.director = Director(library)
        self.vocabulary = Vocabulary(library, encoder)
        self.observer = Observer(self.vocabulary)

    def examples(self, split: Split, seed: int, moments: Sequence[float]) -> Iterator[Example]:
        chance = Random(seed)
        for clip in self.director.clips(split, seed):
            meanings: Mapping[str, Meaning] = self.vocabulary.meanings(clip.singly)
            if not all(meaning.records for meaning in meanings.values()):
                continue
            order = [step.entity for step in clip.steps]
            if split == "train" and chance.random() < _SHUFFLED:
                chance.shuffle(order)
            for position, entity in enumerate(order):
                so_far = clip.without(*order[position:])
                yield Example(clip, self.observer.situation(so_far, entity, meanings, moments))


def batched(items: Iterator[Item], size: int, seed: int) -> Iterator[list[Item]]:
    chance = Random(seed)
    while pool := list(islice(items, size * _POOL)):
        for _ in range(_SHOWINGS):
            chance.shuffle(pool)
            yield from (pool[start : start + size] for start in range(0, len(pool), size))
