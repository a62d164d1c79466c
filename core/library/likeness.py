"""What a stored segment is taken to be, going by its words and what is already known of them."""

from core.library.entries import Entry
from core.library.library import Library
from core.library.segment import Record

_USUAL_METRES = 1.2  # the longer side of what nothing is known of: a child's height


def exemplar(known: Library | None, noun: str) -> Record | None:
    """The most typical segment that a library has for a noun."""
    records = known.labelled(noun) if known else []
    return min(records, key=lambda record: record.nouns[:1] != (noun,), default=None)


def record_of(entry: Entry, known: Library | None) -> Record:
    words = entry.words
    like = next(filter(None, (exemplar(known, noun) for noun in words.nouns)), None)
    height = entry.height or (like.height if like else _USUAL_METRES / max(entry.aspect, 1))
    return Record(
        id=entry.id,
        subject=entry.subject or entry.id,
        action=entry.id if entry.seconds else "",
        nouns=tuple(filter(None, (words.name.lower(), *words.nouns))),
        kinds=like.kinds if like else (),
        verbs=tuple((verb,) for verb in words.verbs),
        adjectives=words.adjectives,
        facing=entry.facing,
        height=height,
        width=height * entry.aspect,
        seconds=entry.seconds,
        is_character=bool(like and like.is_character),
    )
