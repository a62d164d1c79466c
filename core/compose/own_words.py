"""What the user's library knows better than the reader: that Rex is a dog, and Oz a place."""

from collections.abc import Iterator
from dataclasses import replace

from core.library.library import Library
from core.scene.reading import Beat, Entity, Reading

_WITHIN = frozenset({"in", "at", "inside", "on", "through", "around", "across"})


def in_own_words(reading: Reading, library: Library) -> Reading:
    entities = (replace(it, kind=library.names.get(it.noun) or it.kind) for it in reading.entities)
    return _with_own_setting(replace(reading, entities=tuple(entities)), library)


def _with_own_setting(reading: Reading, library: Library) -> Reading:
    """If it has no setting, but someone is in a thing that names a background of the user's."""
    place = None if reading.setting else next(_places(reading, library), None)
    if place is None:
        return reading
    there = (it for it in reading.beats if it.verb or it.partner != place.id)
    return replace(
        reading,
        setting=place.mention,
        entities=tuple(entity for entity in reading.entities if entity is not place),
        beats=tuple(_alone(it) if it.partner == place.id else it for it in there),
        notices=tuple(notice for notice in reading.notices if notice.entity != place.id),
    )


def _places(reading: Reading, library: Library) -> Iterator[Entity]:
    for entity in reading.entities:
        ties = [beat for beat in reading.beats if entity.id in (beat.entity, beat.partner)]
        is_place = ties and all(it.entity != entity.id and it.relation in _WITHIN for it in ties)
        if is_place and entity.noun in library.own_places and not library.labelled(entity.noun):
            yield entity


def _alone(beat: Beat) -> Beat:
    return replace(beat, relation="", partner=None)
