"""Captioned pictures and clips for the held-out-word test, whatever they come from."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from zlib import crc32

import torch
from torch import Tensor

from core.describe.encoder import pooled
from core.describe.words import shipped_words
from core.library.segment import Pixels
from core.progress import Progress
from core.training.describer.features import Features
from core.training.describer.plain import plural


@dataclass(frozen=True)
class Example:
    captions: tuple[str, ...]
    is_test: bool
    frames: Callable[[], Sequence[Pixels]]  # one of a photo or a training clip; else several


@dataclass(frozen=True)
class Encoded:
    captions: Sequence[tuple[str, ...]]
    stills: Tensor  # [examples, 768]: the middle frame
    clips: Tensor  # [examples, 768]: all frames, pooled


def encode(examples: Sequence[Example], features: Features, progress: Progress) -> Encoded:
    stills, clips = [], []
    for done, example in enumerate(examples, 1):
        frames = features.of_pictures(example.frames())
        stills.append(frames[len(frames) // 2])
        clips.append(pooled(frames))
        progress("Encoding pictures", done, len(examples))
    return Encoded([it.captions for it in examples], torch.stack(stills), torch.stack(clips))


def tokens(caption: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", caption.lower())


def mentions(captions: Iterable[str], word: str) -> bool:
    """Whether any caption has the word, another name for it, or a plural of either."""
    return any(not spellings(word).isdisjoint(tokens(caption)) for caption in captions)


@cache
def spellings(word: str) -> frozenset[str]:
    alike = ((it.text, *it.synonyms) for it in shipped_words())
    names = next((names for names in alike if word in names), (word,))
    return frozenset({*names, *map(plural, names)})


def falls_in(name: str, share: float) -> bool:
    """A draw that gives the same name the same answer on every machine."""
    return crc32(name.encode(errors="replace")) % 100 < 100 * share
