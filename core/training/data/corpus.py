"""A library's clips in three splits, each reached by its number so that none stays in memory."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from random import Random
from typing import get_args

from core.errors import CraftError
from core.library.disk.clips import BlankSegment, scene_of
from core.library.disk.store import Store
from core.library.disk.stored import stored_in
from core.library.library import Library
from core.library.vectors.index import indexed_picks
from core.scene.placement import Pick
from core.scene.scene import Scene
from core.starter.director import Director, Split
from core.starter.library import starter_library
from core.training.data.styles import restyled
from core.training.loop.fingerprint import fingerprint

_TELLING_CLIPS = 20  # enough that nearly any change to the director shows in them


def as_indexed(pick: Pick, library: Library) -> Pick:
    """The entry of the index that stands for a pick."""
    return Pick(pick.segment, mirrored=pick.mirrored and bool(library.facing(pick)))


class Corpus(ABC):
    name: str
    library: Library
    key: str  # changes with the clips, so that examples of older ones are not used
    lost: Sequence[Path] = ()  # files that the library lists and lacks

    @abstractmethod
    def count(self, split: Split, most: int) -> int: ...

    @abstractmethod
    def clip(self, split: Split, number: int) -> Scene: ...

    @abstractmethod
    def seen(self, most: int) -> list[Pick]:
        """The segments that training shows, of at most this many clips."""

    @abstractmethod
    def unseen(self, most: int) -> list[Pick]:
        """Segments whose pixels training never shows."""

    def seen_backgrounds(self, most: int) -> list[str]:
        return list(self.library.backgrounds)

    def clips(self, split: Split, most: int) -> Iterator[Scene]:
        return (self.clip(split, number) for number in range(self.count(split, most)))

    @cached_property
    def has_segments(self) -> bool:
        return not all(
            isinstance(segment, BlankSegment) for segment in self.library.segments.values()
        )


class StarterCorpus(Corpus):
    """The director's endless clips. All splits share the segments, so the unseen are restyled."""

    def __init__(self) -> None:
        self.name = "The starter world"
        self.library = starter_library()
        self._director = Director(self.library)
        first = [(clip.reading, clip.placements) for clip in self.clips("train", _TELLING_CLIPS)]
        self.key = fingerprint([*self.library.segments, *self.library.backgrounds, *first])

    def count(self, split: Split, most: int) -> int:
        return most

    def clip(self, split: Split, number: int) -> Scene:
        return next(self._director.clips(split, seed=number))

    def seen(self, most: int) -> list[Pick]:
        return indexed_picks(self.library)

    def unseen(self, most: int) -> list[Pick]:
        picks = ((pick, restyled(pick, self.library, held_out=True)) for pick in self.seen(most))
        return [other for usual, other in picks if other != usual]


class StoredCorpus(Corpus):
    """A library on disk. As in the paper, the unseen segments are those of its test clips."""

    def __init__(self, folder: Path) -> None:
        self.name = f"The library {folder}"
        self._store = Store.open(folder)
        self._ids = {split: self._store.clip_ids(split) for split in get_args(Split)}
        if not any(self._ids.values()):
            raise CraftError(f"{self.name} has no clips: caption some, or use craft import.")
        if not self._ids["validation"] and not self._ids["test"]:
            self._ids = _split_up(self._ids["train"])
        for ids in self._ids.values():
            Random(0).shuffle(ids)  # so that the first few are a fair sample
        whole = self._store.library(starter_library(), blanks=True)
        self.lost = [item.reel.path for item in stored_in(whole) if not item.reel.path.is_file()]
        lost = {path.stem for path in self.lost}  # their clips go on without them
        segments = [segment for segment in whole.segments.values() if segment.record.id not in lost]
        self.library = Library(
            segments,
            (background for background in whole.backgrounds.values() if background.id not in lost),
        )
        shown = [self._ids, *(segment.record for segment in segments), *self.library.backgrounds]
        # An edited item or caption keeps its id.
        self.key = fingerprint(chain(shown, self._store.entries(), self._store.clips()))

    def count(self, split: Split, most: int) -> int:
        if not self._ids[split]:
            raise CraftError(f"{self.name} has no clips in its {split} split.")
        return min(len(self._ids[split]), most)

    def clip(self, split: Split, number: int) -> Scene:
        return scene_of(self._store.clip(self._ids[split][number]), self.library)

    def seen(self, most: int) -> list[Pick]:
        return self._picks("train", most)

    def unseen(self, most: int) -> list[Pick]:
        return self._picks("test", most)

    def seen_backgrounds(self, most: int) -> list[str]:
        backdrops = (clip.backdrop for clip in self.clips("train", most))
        return sorted({backdrop.background for backdrop in backdrops if backdrop})

    def _picks(self, split: Split, most: int) -> list[Pick]:
        placements = (placed for clip in self.clips(split, most) for placed in clip.placements)
        return list(dict.fromkeys(placed.spans[0].pick for placed in placements))


def _split_up(ids: list[str]) -> dict[Split, list[str]]:
    """Split clips that came with no split 80-10-10. Neighbours, which look alike, stay together."""
    tenth = max(len(ids) // 10, 1)
    return {
        "train": ids[: -2 * tenth],
        "validation": ids[-2 * tenth : -tenth],
        "test": ids[-tenth:],
    }
