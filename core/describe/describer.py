"""Names and captions pictures, cut-outs and shots."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from torch import Tensor

from core.describe import wording
from core.describe.encoder import PictureEncoder, pooled, spread, square
from core.describe.sight import Sight, Sighting, without_like
from core.describe.taught import MAX_PICTURES, TaughtWords, checked_name, usual_folder
from core.describe.weights import load_captioner
from core.describe.words import NOUNS, Part, shipped_concepts
from core.errors import CraftError
from core.library.segment import Pixels
from core.models.describer.captioner import Captioner
from core.paths import WEIGHTS
from core.progress import Progress, silent

_FAINTEST = 2.0  # a picture whose pixels deviate less, out of 255, is blank
_PLACES = frozenset({Part.PLACE})


@dataclass(frozen=True)
class Description:
    caption: str
    nouns: tuple[str, ...] = ()  # what was seen, the subject first

    @property
    def is_sure(self) -> bool:
        """If not, the caption only says so, and describes no scene."""
        return bool(self.nouns)


UNSURE = Description("Nothing in this picture can be named.")


class Describer:
    """Takes frames as RGB, or RGBA with straight alpha, and looks at a few of them."""

    def __init__(self, encoder: PictureEncoder, captioner: Captioner, taught: Path) -> None:
        self._encoder = encoder
        self._captioner = captioner
        self._sight = Sight(captioner.lexical, shipped_concepts())
        self._taught = TaughtWords(taught, self._sight)

    @classmethod
    def load(
        cls, progress: Progress = silent, taught: Path | None = None, weights: Path = WEIGHTS
    ) -> Self:
        """`taught` is the folder of taught words, by default in the user's data folder."""
        captioner = load_captioner(weights)
        return cls(PictureEncoder.load(progress), captioner, taught or usual_folder())

    def describe(self, frames: Sequence[Pixels]) -> Description:
        features = self._look(frames)
        if features is None:
            return UNSURE
        is_cut_out = frames[0].shape[2] == 4 and frames[0][..., 3].min() == 0
        sightings = self._sightings(features, NOUNS - _PLACES if is_cut_out else NOUNS)
        if not sightings:
            return UNSURE
        caption = wording.caption(self._captioner, sightings, self._sight.verbs(features))
        ordered = dict.fromkeys([wording.subject_of(sightings), *sightings])
        return Description(caption, tuple(seen.word.text for seen in ordered))

    def name_cut_out(self, frames: Sequence[Pixels]) -> tuple[str, ...]:
        """Its everyday name, then what else people may type for it. Empty if unsure."""
        return self._name(frames, NOUNS - _PLACES)

    def name_background(self, frames: Sequence[Pixels]) -> tuple[str, ...]:
        """Likewise, for a place."""
        return self._name(frames, _PLACES)

    @property
    def taught(self) -> tuple[str, ...]:
        return self._taught.names

    def teach(self, word: str, pictures: Sequence[Pixels]) -> None:
        """From now on, pictures like these are called by this word. A capital makes it a name."""
        name = checked_name(word)
        shown = _not_blank([pictures[at] for at in spread(len(pictures), MAX_PICTURES)])
        if not shown:
            raise CraftError(f'To teach "{name}", give a picture of it that is not blank.')
        self._taught.add(name, torch.cat([self._encoder.encode([picture]) for picture in shown]))

    def forget(self, word: str) -> None:
        self._taught.remove(word)

    def _name(self, frames: Sequence[Pixels], parts: frozenset[Part]) -> tuple[str, ...]:
        features = self._look(frames)
        if features is None or not (sightings := self._sightings(features, parts)):
            return ()
        first = sightings[0]
        words = [first.word, *self._sight.alternatives(features, first)]
        words.append(wording.subject_of(sightings).word)  # whoever rides it
        return tuple(dict.fromkeys(label.lower() for word in words for label in word.labels))

    def _sightings(self, features: Tensor, parts: frozenset[Part]) -> list[Sighting]:
        known = self._sight.nouns(features, parts)
        taught = self._taught.seen(features)
        if taught is None or taught.word.part not in parts:
            return known
        return [taught, *without_like(taught, known)]

    def _look(self, frames: Sequence[Pixels]) -> Tensor | None:
        shown = _not_blank([frames[at] for at in spread(len(frames))])
        return pooled(self._encoder.encode(shown)) if shown else None


def _not_blank(pictures: Sequence[Pixels]) -> list[Pixels]:
    """As the encoder would see them, so that none is resized twice."""
    squares = [square(picture) for picture in pictures if picture.size]
    return [picture for picture in squares if picture.std(axis=(0, 1)).max() >= _FAINTEST]
