"""Several libraries as one, and the part of one that some scenes use."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from core.library.background import Background
from core.library.disk.stored import Stored, is_lost
from core.library.entries import item_id
from core.library.library import Library
from core.library.segment import Segment
from core.scene.scene import Scene

_Item = TypeVar("_Item", Segment, Background)


def joined(*libraries: Library) -> Library:
    """One library that searches these in order.

    Where two hold an item, the first sound copy is used.
    """
    if len(libraries) == 1:
        return libraries[0]
    segments = _merged(library.segments for library in libraries)
    return Library(segments, _merged(library.backgrounds for library in libraries))


def used_by(scenes: Iterable[Scene], library: Library) -> Library:
    """The user's own items that these scenes show."""
    segments: list[str] = []
    backgrounds: list[str] = []
    for scene in scenes:
        segments += (span.pick.segment for placed in scene.placements for span in placed.spans)
        if scene.backdrop:
            backgrounds.append(scene.backdrop.background)
    shown = (
        *(library.segments.get(item_id(each)) for each in dict.fromkeys(segments)),
        *map(library.backgrounds.get, dict.fromkeys(backgrounds)),
    )
    return Library.of(item for item in shown if isinstance(item, Stored))


def _merged(tables: Iterable[Mapping[str, _Item]]) -> Iterable[_Item]:
    merged: dict[str, _Item] = {}
    for table in tables:
        merged |= {
            key: item for key, item in table.items() if key not in merged or is_lost(merged[key])
        }
    return merged.values()
