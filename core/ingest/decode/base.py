"""What a picture and a video have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from core.errors import CraftError
from core.library.disk.batch import content_key
from core.library.segment import Pixels

_VIDEO_SIDE = 1280  # a clip's frames are all in memory at once
_STILL_SIDE = 2560
_ALPHA_SAMPLES = 6  # many files have an alpha channel and never use it, so frames are looked at
_ALPHA_SAMPLE_SIDE = 1024
_BORDER = 0.005  # of each side: a screenshot may have a transparent line along its edge
_SEE_THROUGH = 128  # lossy codecs leave opaque pixels a little under 255


class MediaSource(ABC):
    """A file's frames: upright, with square pixels, in 8-bit sRGB."""

    path: Path
    size: tuple[int, int]  # width and height
    times: Sequence[float]  # when each frame appears, in seconds from the first
    seconds: float  # 0 for a still
    _has_alpha_channel: bool

    @property
    def frame_count(self) -> int:
        return len(self.times)

    @property
    def is_still(self) -> bool:
        return self.frame_count == 1

    @property
    def working_side(self) -> int:
        """The longer side at which it is cut and kept, unless it is smaller."""
        return _STILL_SIDE if self.is_still else _VIDEO_SIDE

    @cached_property
    def has_alpha(self) -> bool:
        """Whether any of it is transparent, besides a thin border."""
        if not self._has_alpha_channel:
            return False
        samples = spread(range(self.frame_count), _ALPHA_SAMPLES)
        frames = self.frames(samples, _ALPHA_SAMPLE_SIDE, alpha=True)
        return any(_inner(frame)[..., 3].min() < _SEE_THROUGH for frame in frames)

    @cached_property
    def digest(self) -> str:
        """A hash of its content, whatever the file is called."""
        return content_key(self.path)

    def time_at(self, index: int) -> float:
        """When a frame appears. One past the last frame is the end."""
        return self.times[index] if index < self.frame_count else self.seconds

    def size_within(self, side: int | None) -> tuple[int, int]:
        """Its size, scaled down until neither side is longer than `side`."""
        scale = min(1.0, side / max(self.size)) if side else 1.0
        return max(1, round(self.size[0] * scale)), max(1, round(self.size[1] * scale))

    def frame(self, index: int, side: int | None = None, alpha: bool = False) -> Pixels:
        (pixels,) = self.frames([index], side, alpha)
        return pixels

    def frames(
        self, indices: Sequence[int] | None = None, side: int | None = None, alpha: bool = False
    ) -> Iterator[Pixels]:
        """Streams the frames at rising indices: RGB over white, or RGBA with straight alpha."""
        indices = range(self.frame_count) if indices is None else indices
        if not indices:
            return
        for index in (indices[0], indices[-1]):
            if not 0 <= index < self.frame_count:
                raise CraftError(
                    f"{self.path} has no frame {index}: its frames are 0 to {self.frame_count - 1}."
                )
        for image in self._decode(indices, self.size_within(side)):
            if image.mode == "RGBA" and not alpha:
                image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
            yield np.array(image.convert("RGBA" if alpha else "RGB"))

    @abstractmethod
    def _decode(self, indices: Sequence[int], size: tuple[int, int]) -> Iterator[Image.Image]:
        """One RGB or RGBA image of that size for each index."""


def _inner(frame: Pixels) -> Pixels:
    rows, columns = frame.shape[:2]
    down, across = round(_BORDER * rows), round(_BORDER * columns)
    return frame[down : rows - down, across : columns - across]


def spread(indices: Sequence[int], count: int) -> list[int]:
    """Up to `count` of the indices, evenly spaced from the first to the last."""
    places = np.linspace(0, len(indices) - 1, min(count, len(indices)))
    return [indices[round(place)] for place in places]


def damaged(path: Path) -> CraftError:
    return CraftError(f"{path} is cut short or damaged.")
