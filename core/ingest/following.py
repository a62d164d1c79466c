"""Follows a subject through the clips of a shot, with one clip's pictures in memory at a time."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

import numpy as np

from core.errors import CraftError
from core.ingest.cutters import Cutter
from core.ingest.flow import steadied
from core.ingest.masks import Mask, Window, overlap
from core.ingest.prompts import Hint, Subject
from core.ingest.shots import thinned
from core.ingest.source import Source
from core.progress import Progress
from core.scene.geometry import Box

_LEAST_BOX = 2  # pixels
_SLIVER = 0.3  # of its usual area: a box around less than this would not find the subject again


class Trail:
    """A subject's masks by source frame, at the working size. Packed, since a shot may be long."""

    def __init__(self) -> None:
        self._packed: dict[int, tuple[Window, bytes]] = {}

    def add(self, masks: Mapping[int, Mask]) -> None:
        for frame, mask in masks.items():
            self._packed.setdefault(frame, (mask.window, zlib.compress(mask.coverage.tobytes())))

    def at(self, frame: int) -> Mask | None:
        if frame not in self._packed:
            return None
        window, packed = self._packed[frame]
        coverage = np.frombuffer(zlib.decompress(packed), np.uint8)
        return Mask(window, coverage.reshape(window.size[::-1]))


def follow(
    source: Source, clips: Sequence[range], subject: Subject, cutter: Cutter, progress: Progress
) -> Trail:
    """From its first key frame onward and backward, until it leaves or the clips end."""
    scale = source.size_within(source.working_side)[0] / source.size[0]
    hints = [hint.scaled(scale) for hint in subject.hints if hint.points_at_something]
    own = [[hint for hint in hints if hint.frame in clip] for clip in clips]
    trail = Trail()
    first = next((number for number, found in enumerate(own) if found), None)
    if first is None:
        return trail
    task = f"Cutting out {subject.name or 'a subject'}"
    total, done = sum(len(thinned(source, clip)) for clip in clips), count(1)

    def track(clip: range, hints: Sequence[Hint]) -> tuple[list[Hint], list[Hint]]:
        """Returns the hints to hand to the clip before, and to the clip after."""
        if not hints:
            return [], []
        frames = sorted({*thinned(source, clip), *(hint.frame for hint in hints)})
        pictures = list(source.frames(frames, source.working_side))
        placed = [Hint(frames.index(hint.frame), hint.box, hint.clicks) for hint in hints]
        masks = cutter.track(
            pictures,
            sorted(placed, key=lambda hint: hint.frame),
            lambda: progress(task, min(next(done), total - 1), total),
        )
        steady = steadied(masks, pictures, keep={hint.frame for hint in placed})
        found = {frame: mask for frame, mask in zip(frames, steady, strict=True) if mask}
        trail.add(found)
        return _handed_on(found, frames[0]), _handed_on(found, frames[-1])

    progress(task, 0, total)
    backward, forward = track(clips[first], own[first])
    for clip, hints in zip(clips[first + 1 :], own[first + 1 :], strict=True):
        _, forward = track(clip, [*forward, *hints])
    for clip in reversed(clips[:first]):
        backward, _ = track(clip, backward)
    progress(task, total, total)
    return trail


def _handed_on(masks: Mapping[int, Mask], frame: int) -> list[Hint]:
    mask = masks.get(frame)
    if mask is None or mask.area < _SLIVER * np.median([it.area for it in masks.values()]):
        return []
    return [Hint(frame, mask.box)]


def check_hints(source: Source, subjects: Iterable[Subject]) -> None:
    """Refuses a hint that cannot be meant for this source."""
    picture = Box(0, 0, *source.size)
    for hint in (hint for subject in subjects for hint in subject.hints):
        where = f"frame {hint.frame} of {source.path}"
        if not 0 <= hint.frame < source.frame_count:
            raise CraftError(f"There is no {where}: its frames are 0 to {source.frame_count - 1}.")
        if hint.box and min(hint.box.width, hint.box.height) < _LEAST_BOX:
            raise CraftError(
                f"The box {list(hint.box)} on {where} holds nothing: "
                "a box is left, top, right and bottom, in pixels."
            )
        spots = [Box(x - 1, y - 1, x + 1, y + 1) for x, y, inside in hint.clicks if inside]
        if any(not overlap(box, picture) for box in (hint.box, *spots) if box):
            size = "x".join(map(str, source.size))
            raise CraftError(f"A box or a click lies outside {where}, which is {size}.")
