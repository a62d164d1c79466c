"""The words that the clips of one subject share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from core.library.disk.stored_records import name_and_nouns
from core.library.entries import ItemLabels, LibraryEntry
from core.library.library import Library


def with_shared_words(entries: Iterable[LibraryEntry], known: Library | None) -> list[LibraryEntry]:
    """The entries, each with its subject's name, and its nouns unless the user gave it others.

    Nothing is stored, so a clip that is split from its subject has its own words again.
    """
    entries = list(entries)
    clips: dict[str, list[ItemLabels]] = defaultdict(list)
    for entry in entries:
        clips[entry.subject].append(entry.words)
    shared = {key: _usual(words, known) for key, words in clips.items() if key and words[1:]}
    return [
        replace(entry, words=_completed(entry.words, shared[entry.subject]))
        if entry.subject in shared
        else entry
        for entry in entries
    ]


def _usual(clips: Sequence[ItemLabels], known: Library | None) -> ItemLabels:
    """Their name if they have just one, and their commonest nouns, the user's before a model's."""
    names = {name_and_nouns(words, known)[0]: words.name for words in clips}
    names.pop("", None)
    given = [words for words in clips if words.text and not words.suggested]
    counts = Counter(words.nouns for words in given or clips if words.nouns)
    nouns = max(counts, key=counts.__getitem__, default=())
    return ItemLabels(
        nouns, "".join(names.values()) if len(names) == 1 else "", suggested=not given
    )


def _completed(own: ItemLabels, usual: ItemLabels) -> ItemLabels:
    if own.name or not usual.text:
        return own
    if own.nouns and not own.suggested:
        return replace(own, name=usual.name)
    return replace(own, name=usual.name, nouns=usual.nouns or own.nouns, suggested=usual.suggested)
