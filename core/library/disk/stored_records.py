"""What a stored segment is taken to be, going by its words and what is already known of them."""

from functools import lru_cache
from math import sqrt

from core.library.entries import ItemLabels, LibraryEntry
from core.library.library import Library
from core.library.segment import Facing, Record

_USUAL_METRES = 1.2  # the longer side of what nothing is known of: a child's height
_STANDING = 1.1  # someone who is wider than this for their height is not standing up
_TALLER = 1.25  # than its noun's exemplar, at most: a sitting dog is taller than a walking one


@lru_cache(maxsize=4096)
def exemplar(known: Library | None, noun: str) -> Record | None:
    """The most typical segment that a library has for a noun."""
    records = [record for record in known.labelled(noun) if not record.is_own] if known else []
    return min(records, key=lambda record: record.nouns[:1] != (noun,), default=None)


def record_of(entry: LibraryEntry, known: Library | None) -> Record:
    name, nouns = name_and_nouns(entry.words, known)
    noun, like = _likeness(nouns, known)
    # A user's dog is also a puppy, but their "person" is not therefore a man.
    synonyms = like.nouns if like and noun == like.nouns[0] else ()
    kinds = () if not like else like.kinds if noun in like.nouns else like.kinds[:1]
    # Of "rex dog" and "red car", the word that is no known noun may yet be how it is asked for.
    modifiers = nouns[0].removesuffix(noun).split() if like and noun not in nouns else ()
    spare = [word for word in modifiers if not exemplar(known, word)]
    height = entry.height or _height(like, entry.aspect)
    return Record(
        id=entry.id,
        subject=f"own-{name}" if name else entry.subject or entry.id,
        action=(".".join(entry.words.verbs) or "move") if entry.seconds else "",
        name=name,
        nouns=tuple(dict.fromkeys(filter(None, (name, *nouns, noun, *synonyms, *spare)))),
        kinds=kinds,
        verbs=tuple((verb,) for verb in entry.words.verbs),
        adjectives=tuple(dict.fromkeys((*entry.words.adjectives, *spare))),
        facing=_facing(entry, like),
        height=height,
        width=height * entry.aspect,
        seconds=entry.loop_seconds,
        is_character=like.is_character if like else bool(name),
        is_own=True,
        is_scrap=bool(entry.scrap),
        is_suggested=entry.words.suggested,
    )


def name_and_nouns(words: ItemLabels, known: Library | None) -> tuple[str, tuple[str, ...]]:
    """An item's name and its nouns. A capital alone does not make "Dog" or "Red car" a name."""
    name = words.name.lower().replace(".", "")  # as the reader gives it
    is_noun = not words.nouns and not any(letter.isupper() for letter in words.name[1:])
    return ("", (name,)) if is_noun and _likeness((name,), known)[1] else (name, words.nouns)


def _likeness(nouns: tuple[str, ...], known: Library | None) -> tuple[str, Record | None]:
    """The first noun that is known, whole or by its last words: a "toy car" is sized as a car."""
    splits = [noun.split() for noun in nouns]
    endings = (" ".join(words[first:]) for words in splits for first in range(1, len(words)))
    found = ((noun, exemplar(known, noun)) for noun in (*nouns, *endings))
    return next(((noun, like) for noun, like in found if like), ("", None))


def _height(like: Record | None, aspect: float) -> float:
    """The metres at which an item has the area of its noun's exemplar, whatever its pose."""
    if like is None:
        return _USUAL_METRES / max(aspect, 1)
    if like.is_character and aspect < _STANDING:
        return like.height
    return min(sqrt(like.height * like.width / aspect), _TALLER * like.height)


def _facing(entry: LibraryEntry, like: Record | None) -> Facing | None:
    if entry.facing:
        return None if entry.facing == "front" else entry.facing
    return entry.seems_to_face if like is None or like.facing else None  # a tree faces no way
