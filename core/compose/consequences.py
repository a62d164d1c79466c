"""What a change in the reading means for one placed entity."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.language.lexicon import PHRASING
from core.library.library import Library
from core.scene.placement import Pin, Span
from core.scene.reading import Beat, Entity, Reading

_WHERE = frozenset({Pin.PLACE, Pin.SIZE, Pin.DEPTH})
_PLACELESS = frozenset({"", "to", "with", "at", "about", "for"})  # "talks to", "looks at"


@dataclass(frozen=True)
class Consequence:
    """The aspects that the composer must choose again, and those that a pin can no longer keep."""

    open: frozenset[Pin]
    contradicted: frozenset[Pin] = frozenset()


def consequences(
    entity: str, span: Span, old: Reading, new: Reading, library: Library
) -> Iterator[Consequence]:
    before, after = old.entity(entity), new.entity(entity)
    shown = set(library.words(span.pick))
    yield from _of_noun(before, after, shown)
    yield from _of_adjectives(before, after, span, library)
    if before.verbs != after.verbs:
        unmet = set(after.verbs) - set(before.verbs) - shown
        opened = _WHERE | {Pin.ACTION, Pin.FACING}
        yield Consequence(opened, frozenset({Pin.ACTION} if unmet else ()))
    yield from _of_own_beats(_beats_by(before, old), _beats_by(after, new))
    yield from _of_being_a_partner(after, span, old, new, library)
    if attachment := span.track.attachment:
        pair = {before.id, old.entity(attachment.support).id}
        if _contacts(old, pair) and _contacts(old, pair).isdisjoint(_contacts(new, pair)):
            yield Consequence(_WHERE, frozenset({Pin.PLACE}))


def _of_noun(before: Entity, after: Entity, shown: set[str]) -> Iterator[Consequence]:
    if after.common_noun == before.common_noun or after.common_noun in shown:
        return
    if before.kind and after.kind:  # a name contradicts nothing, but it does suggest a body
        yield Consequence(frozenset({Pin.CHARACTER}))
    else:
        yield Consequence(frozenset(Pin), frozenset(() if after.kind else {Pin.CHARACTER}))


def _of_adjectives(
    before: Entity, after: Entity, span: Span, library: Library
) -> Iterator[Consequence]:
    record, shown = library.record(span.pick), library.words(span.pick)
    for word in set(before.adjectives) ^ set(after.adjectives):
        aspects = {
            Pin.CHARACTER if aspect == "look" else Pin(aspect)
            for aspect, values in record.offers.items()
            if any(word in words for words in values.values())
        }
        if word in PHRASING.sizes:
            aspects.add(Pin.SIZE)
        unmet = word in after.adjectives and word not in shown
        if not aspects and unmet and _names_another(word, after, library):
            aspects.add(Pin.CHARACTER)
        # Any other word may still sway retrieval, or need a notice that nothing can show it.
        yield Consequence(
            frozenset(aspects or {Pin.CHARACTER}), frozenset(aspects if unmet else ())
        )


def _names_another(adjective: str, entity: Entity, library: Library) -> bool:
    """Whether the library has such a one as another subject, as it has an "old" man."""
    return any(adjective in record.adjectives for record in library.labelled(entity.common_noun))


def _of_own_beats(before: set[Beat], after: set[Beat]) -> Iterator[Consequence]:
    if before == after:
        return
    yield Consequence(frozenset({Pin.ACTION, Pin.FACING}))
    was, now = _whereabouts(before), _whereabouts(after)
    if was != now:
        replaced = was - now and now - was
        # Without a partner, a relation is a direction: "to the left".
        turned = replaced and any(partner is None for _, partner in now - was)
        yield Consequence(_WHERE, frozenset({Pin.PLACE} if replaced else ()))
        yield Consequence(frozenset({Pin.FACING}), frozenset({Pin.FACING} if turned else ()))


def _of_being_a_partner(
    entity: Entity, span: Span, old: Reading, new: Reading, library: Library
) -> Iterator[Consequence]:
    """A thing goes to whoever now wears or holds it. Anything else stays as it is."""
    was, now = (
        {(b.entity, b.verb) for b in reading.beats if b.partner == entity.id and not b.relation}
        for reading in (old, new)
    )
    if now - was and not library.record(span.pick).is_character:
        yield Consequence(_WHERE | {Pin.FACING})


def _beats_by(entity: Entity, reading: Reading) -> set[Beat]:
    beats = (beat for beat in reading.beats if beat.entity == entity.id)
    return {Beat(beat.entity, beat.verb, beat.relation, beat.partner) for beat in beats}


def _whereabouts(beats: set[Beat]) -> set[tuple[str, str | None]]:
    return {(beat.relation, beat.partner) for beat in beats if beat.relation not in _PLACELESS}


def _contacts(reading: Reading, pair: set[str]) -> set[tuple[str, str]]:
    """How the reading ties two entities: by a relation such as "on", else by a verb."""
    beats = (beat for beat in reading.beats if {beat.entity, beat.partner} == pair)
    return {(beat.entity, beat.relation or beat.verb) for beat in beats}
