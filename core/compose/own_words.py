"""What the user's library knows better than the reader: that Rex is a dog, and Oz a place."""

import re
from dataclasses import replace

from core.library.library import Library
from core.scene.reading import Beat, Entity, Mention, Reading


def in_own_words(reading: Reading, library: Library) -> Reading:
    entities = (replace(it, kind=library.names.get(it.noun) or it.kind) for it in reading.entities)
    reading = replace(reading, entities=tuple(entities))
    for place in sorted(library.own_places, key=lambda it: (-len(it), it)):
        mentions = _mentions(place, reading.caption)
        if mentions and not library.labelled(place):  # a "car" is a thing before it is a place
            reading = _with_place(reading, mentions)
    return reading


def _mentions(place: str, caption: str) -> list[Mention]:
    words = re.findall(r"\w+", place)
    if not words or words[0] not in caption.lower():  # which spares compiling most patterns
        return []
    pattern = r"\W*".join(words)  # an apostrophe may be of either kind, or forgotten
    found = re.finditer(rf"\b{pattern}\b", caption, re.IGNORECASE)
    return [Mention(it.group(), *it.span()) for it in found]


def _with_place(reading: Reading, mentions: list[Mention]) -> Reading:
    """Gran is no entity of "in Gran's kitchen", which is the setting unless there is another."""
    parts = {entity.id for entity in reading.entities if _is_only_in(mentions, entity)}
    setting = reading.setting or (mentions[0] if parts else None)
    for place in mentions:
        if setting and setting.start < place.end and place.start < setting.end:
            start, end = min(setting.start, place.start), max(setting.end, place.end)
            setting = Mention(reading.caption[start:end], start, end)
    beats = (it for it in reading.beats if it.entity not in parts)
    there = (it for it in beats if it.verb or it.partner not in parts)
    return replace(
        reading,
        setting=setting,
        entities=tuple(entity for entity in reading.entities if entity.id not in parts),
        beats=tuple(_alone(it) if it.partner in parts else it for it in there),
        notices=tuple(notice for notice in reading.notices if notice.entity not in parts),
    )


def _is_only_in(places: list[Mention], entity: Entity) -> bool:
    """Whether it does nothing, and is mentioned nowhere but in these names of a place."""

    def is_inside(mention: Mention | None) -> bool:
        return mention is not None and any(it.start < mention.end <= it.end for it in places)

    return not entity.verbs and all(map(is_inside, (entity.mention, *entity.echoes)))


def _alone(beat: Beat) -> Beat:
    return replace(beat, relation="", partner=None)
