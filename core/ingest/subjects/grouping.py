"""The subjects of a library's footage, and the user's corrections to them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.errors import CraftError
from core.library.disk.batch import content_key
from core.library.disk.store import Store
from core.library.disk.stored_records import record_of
from core.library.disk.subject_words import with_shared_words
from core.library.entries import LibraryEntry
from core.library.segment import Record
from core.starter.library import starter_library

Changes = Mapping[str, Mapping[str, Any]]
"""New values of entries' fields, by item, as `Store.update_all` takes them."""


@dataclass(frozen=True)
class FilmedSubject:
    """The segments that show one figure, in the order in which they were added."""

    clips: tuple[LibraryEntry, ...]  # with the words that they share
    records: tuple[Record, ...]

    @property
    def ids(self) -> list[str]:
        return [clip.id for clip in self.clips]

    @property
    def name(self) -> str:
        return self.clips[0].words.name if self.records[0].name else ""

    @property
    def title(self) -> str:
        """Its name, or else each noun that its clips go by."""
        nouns = dict.fromkeys(noun for record in self.records for noun in record.nouns[:1])
        return self.name or " or ".join(nouns)

    @property
    def is_guessed(self) -> bool:
        """Whether Craft has matched any of its clips by colour, and nobody has confirmed that."""
        return len(self.clips) > 1 and any(clip.matched_by == "colours" for clip in self.clips)


def subjects_of(entries: Sequence[LibraryEntry]) -> list[FilmedSubject]:
    """The subjects among a library's entries, as the composer tells them apart."""
    known = starter_library()
    groups: dict[str, dict[Record, LibraryEntry]] = defaultdict(dict)
    for clip in with_shared_words((entry for entry in entries if entry.subject), known):
        record = record_of(clip, known)
        groups[record.subject][record] = clip
    return [FilmedSubject(tuple(group.values()), tuple(group)) for group in groups.values()]


def joining(store: Store, items: Collection[str]) -> Changes:
    """What makes the subjects of these items one confirmed subject. One item confirms its own."""
    subjects = _subjects_with(store, items)
    names = [subject.name for subject in subjects if subject.name]
    if names[1:]:
        raise CraftError(f"{names[0]} and {names[1]} have different names. Rename one of them.")
    clips = [item for subject in subjects for item in subject.ids]
    # It keeps its oldest key, by which projects know it, unless another subject has that too.
    key = subjects[0].clips[0].subject
    if any(entry.subject == key and entry.id not in clips for entry in store.entries()):
        key = content_key(key, *clips)[:16]
    return {item: {"subject": key, "matched_by": "user"} for item in clips}


def splitting(store: Store, items: Collection[str]) -> Changes:
    """What takes these clips out of their subject, to be another. Both are then confirmed.

    A name stays with the clips that are left, since whatever has one name is one subject.
    """
    subject, *others = _subjects_with(store, items)
    if others:
        raise CraftError("These clips are of several subjects. Split one subject at a time.")
    left = [clip for clip in subject.clips if clip.id not in items]
    if not left:
        raise CraftError("That is the whole subject. Choose only the clips of someone else.")
    changes: dict[str, dict[str, Any]] = {item: {"matched_by": "user"} for item in subject.ids}
    key = content_key(left[0].subject, *sorted(items))[:16]
    for item in items:
        changes[item]["subject"] = key
    if subject.name:
        for item in subject.ids:
            name = "" if item in items else subject.name
            words = store.entry(item).words
            changes[item]["words"] = replace(words, name=name)
    return changes


def _subjects_with(store: Store, items: Collection[str]) -> list[FilmedSubject]:
    for item in items:
        if not store.entry(item).subject:
            raise CraftError(f'"{item}" is not a figure that was cut out of a photo or a video.')
    subjects = subjects_of(store.entries())
    return [subject for subject in subjects if not set(subject.ids).isdisjoint(items)]
