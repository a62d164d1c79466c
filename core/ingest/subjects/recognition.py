"""Recognises a figure from clip to clip by its colours, and marks the clips that are scraps."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import product

import numpy as np

from core.errors import CraftError
from core.ingest.rectangles import intersection_over_union
from core.ingest.subjects.appearance import MOSTLY_HIDDEN, FigureAppearance, appearance_of
from core.ingest.subjects.grouping import Changes, FilmedSubject, subjects_of
from core.library.disk.store import Store
from core.library.entries import LibraryEntry, Scrap
from core.progress import Progress, silent

SAME_FIGURE = 0.7  # the likeness from which two clips are taken for one figure
_RECENT = 200  # subjects that a new one is compared with, so that imports stay quick
_SAME_BOX = 0.7  # intersection over union: one figure that was marked twice

_Appearances = Mapping[str, FigureAppearance]  # by item


def recognising(
    store: Store, items: Collection[str] | None = None, progress: Progress = silent
) -> Changes:
    """What matches the subjects of these items, or all, with others, and marks their scraps.

    A subject that the user has confirmed or split can gain clips, but joins no other.
    """
    subjects = subjects_of(store.entries("segment"))
    asked = [each for each in subjects if items is None or not set(each.ids).isdisjoint(items)]
    if not asked:
        return {}
    subjects = [each for each in subjects[:-_RECENT] if each in asked] + subjects[-_RECENT:]
    clips = [clip for subject in subjects for clip in subject.clips]
    seen: dict[str, FigureAppearance] = {}
    for done, clip in enumerate(clips):
        progress("Comparing figures", done, len(clips))
        with suppress(CraftError):  # a lost or damaged one matches nobody
            seen[clip.id] = appearance_of(clip, store.reel(clip))
    progress("Comparing figures", len(clips), len(clips))
    changes = dict(_matches(store, asked, subjects, seen))
    for subject in asked:
        for clip in subject.clips:
            if clip.id in seen and (scrap := _scrap(clip, subject, seen)) != clip.scrap:
                changes[clip.id] = {**changes.get(clip.id, {}), "scrap": scrap}
    return changes


def _matches(
    store: Store, asked: list[FilmedSubject], subjects: list[FilmedSubject], seen: _Appearances
) -> Changes:
    """Joins the likest pairs first, the later subject to the earlier one where it is free to go."""
    free = {
        number
        for number, subject in enumerate(subjects)
        if subject in asked and all(clip.matched_by != "user" for clip in subject.clips)
    }
    pairs = [
        (_likeness(subjects[one], subjects[other], seen), one, other)
        for one in free
        for other in range(len(subjects))
        if other < one or other not in free
    ]
    groups = {number: [number] for number in range(len(subjects))}  # the first of each stays
    for likeness, one, other in sorted(pairs, reverse=True):
        if likeness < SAME_FIGURE:
            break
        kept, moved = sorted((groups[one], groups[other]), key=lambda g: (g[0] in free, g[0]))
        if (
            kept is not moved
            and moved[0] in free
            and all(_may_be_one(store, subjects[a], subjects[b]) for a, b in product(kept, moved))
        ):
            kept += moved
            groups |= dict.fromkeys(moved, kept)
    return {
        item: {"subject": subjects[group[0]].clips[0].subject, "matched_by": "colours"}
        for number, group in groups.items()
        if number != group[0]
        for item in subjects[number].ids
    }


def _likeness(one: FilmedSubject, other: FilmedSubject, seen: _Appearances) -> float:
    pairs = (pair for pair in product(one.ids, other.ids) if seen.keys() >= set(pair))
    return max((seen[a].likeness(seen[b]) for a, b in pairs), default=0.0)


def _may_be_one(store: Store, one: FilmedSubject, other: FilmedSubject) -> bool:
    """False for two names, for two kinds of thing, and for figures that are seen side by side."""
    sorts = [_sorts(one), _sorts(other)]
    if (one.name and other.name) or (all(sorts) and sorts[0].isdisjoint(sorts[1])):
        return False
    return not any(_are_side_by_side(store, *pair) for pair in product(one.clips, other.clips))


def _sorts(subject: FilmedSubject) -> set[str]:
    """What it has been called. People are one sort, since a child is easily taken for another."""
    return {
        "person" if "person" in (*record.kinds, *record.nouns) else noun
        for clip, record in zip(subject.clips, subject.records, strict=True)
        if not clip.words.suggested
        for noun in record.nouns[bool(record.name) :]
    }


def _are_side_by_side(store: Store, one: LibraryEntry, other: LibraryEntry) -> bool:
    if (one.source.name, one.source.size) != (other.source.name, other.source.size):
        return False
    with suppress(CraftError):
        boxes = {info.number: info.box for info in store.reel(one).frame_infos}
        overlaps = [
            intersection_over_union(boxes[info.number], info.box)
            for info in store.reel(other).frame_infos
            if info.number in boxes
        ]
        return bool(overlaps) and bool(np.median(overlaps) < _SAME_BOX)
    return False


def _scrap(clip: LibraryEntry, subject: FilmedSubject, seen: _Appearances) -> Scrap | None:
    """A clip is also hidden if far more of its figure shows just before it or just after."""
    neighbours = (
        seen[other.id] for other in subject.clips if other.id in seen and _adjoin(clip, other)
    )
    fullest = max((each.area for each in neighbours if not each.scrap), default=0.0)
    own = seen[clip.id]
    return own.scrap or ("hidden" if own.area < MOSTLY_HIDDEN * fullest else None)


def _adjoin(one: LibraryEntry, other: LibraryEntry) -> bool:
    a, b = one.source, other.source
    return bool(a.fps) and a.name == b.name and (a.end == b.start or b.end == a.start)
