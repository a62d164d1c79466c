"""Several libraries as one, and the part of one that some scenes use."""

from collections.abc import Iterable

from core.library.background import Background
from core.library.library import Library
from core.library.segment import Segment
from core.library.stored import StoredBackground, StoredSegment
from core.scene.scene import Scene


def joined(*libraries: Library) -> Library:
    """Searched together, in this order. Where two hold the same item, the first one's is used."""
    if len(libraries) == 1:
        return libraries[0]
    segments: dict[str, Segment] = {}
    backgrounds: dict[str, Background] = {}
    for library in libraries:
        segments |= {key: it for key, it in library.segments.items() if key not in segments}
        backgrounds |= {k: it for k, it in library.backgrounds.items() if k not in backgrounds}
    return Library(segments.values(), backgrounds.values())


def used_by(scenes: Iterable[Scene], library: Library) -> Library:
    """The user's own items that these scenes show."""
    segments, backgrounds = [], []
    for scene in scenes:
        picks = (span.pick for placed in scene.placements for span in placed.spans)
        segments += [library.segments.get(pick.segment) for pick in picks]
        backgrounds += [scene.backdrop and library.backgrounds.get(scene.backdrop.background)]
    return Library(
        (it for it in segments if isinstance(it, StoredSegment)),
        (it for it in backgrounds if isinstance(it, StoredBackground)),
    )
