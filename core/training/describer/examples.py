"""Captioned pictures and clips for the held-out-word test, whatever they come from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from zlib import crc32

import torch
from torch import Tensor

from core.describe.encoder import pooled
from core.library.segment import Pixels
from core.progress import Progress
from core.training.describer.features import Features
from core.training.describer.spelling import tokens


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


def apart_from_test(
    examples: Sequence[Example], text: Sequence[str], pictures: Sequence[Example]
) -> tuple[list[str], list[Example]]:
    """Outside data without the test's own captions and photos, which a whole data set includes."""
    tested = {it.captions for it in examples if it.is_test}
    references = {tuple(tokens(caption)) for captions in tested for caption in captions}
    return (
        [line for line in text if tuple(tokens(line)) not in references],
        [it for it in pictures if it.captions not in tested],
    )


def falls_in(name: str, share: float) -> bool:
    """A draw that gives the same name the same answer on every machine."""
    return crc32(name.encode(errors="replace")) % 100 < 100 * share
