"""Settles what is drawn for a noun of several senses: a rock that is thrown is no boulder."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from core.story.actions import action_of, roles_of
from core.story.entity import Entity
from core.story.event import Event
from core.story.story import Story
from core.story.tables import table, words

_TABLE = table("senses")
_FEEDING = ("give", "feed", "throw-to", "carry")  # actions, as are these
_EATING = ("eat", "nibble", "take", "steal")


@dataclass(frozen=True)
class _Sense:
    """Some labels, and the cues that call for them. With no cues it fits any story."""

    labels: tuple[str, ...]
    cues: frozenset[tuple[str, str]] = frozenset()


def _cues_in(entry: Mapping[str, Any]) -> frozenset[tuple[str, str]]:
    listed = ("verbs", "fed_to", "relations", "described", "beside")
    cues = {(cue, word) for cue in listed for word in words(entry.get(cue, ""))}
    return frozenset(cues).union(flag for flag in _FLAGS if entry.get(flag[0]))


_FLAGS = _HANDLED, _INDOORS, _ALONE = ("handled", ""), ("indoors", ""), ("alone", "")
_SENSES = {
    noun: [_Sense((entry["drawn_as"],), _cues_in(entry)) for entry in entries]
    for nouns, entries in _TABLE["senses"].items()
    for noun in words(nouns)
}
_ALIVE = {
    noun: _Sense((label,)) for label, nouns in _TABLE["alive"].items() for noun in words(nouns)
}
_OF_ANY_SPECIES = words(_TABLE["menageries"]["nouns"])
_MENAGERIES = [
    _Sense(tuple(words(group["drawn_as"])), _cues_in(group))
    for group in _TABLE["menageries"]["groups"]
]


def with_senses(story: Story, settled: Collection[str] = ()) -> Story:
    """With `drawn_as` for each entity that needs it. The `settled` have been drawn already."""
    for entity in story.entities:
        labels = _labels(entity, story, is_settled=entity.id in settled)
        if labels != entity.drawn_as:
            story = story.with_entities(replace(entity, drawn_as=labels))
    return story


def _labels(entity: Entity, story: Story, *, is_settled: bool) -> tuple[str, ...]:
    """An entity's `drawn_as`. Only a cue changes it, since an edit reads only one scene."""
    senses = _senses_of(entity)
    if not senses:
        return ()
    has = entity.drawn_as
    kept = has if any(set(has) <= set(sense.labels) for sense in senses) else ()
    if is_settled and kept == has:
        return kept
    cues = _cues(entity, story)
    sense = next((each for each in senses if each.cues & cues or not each.cues), None)
    if sense is None or (kept and not sense.cues):
        return kept
    others = [each for each in story.entities if each.id != entity.id]
    taken = {noun for each in others for noun in (each.common_noun, *each.drawn_as)}
    return tuple(sorted(sense.labels, key=taken.__contains__)[: entity.count])


def _senses_of(entity: Entity) -> list[_Sense]:
    noun = entity.common_noun
    senses = _SENSES.get(noun, [])
    if entity.is_being and noun in _ALIVE:
        return [*senses, _ALIVE[noun]]
    is_any_animal = entity.is_being and entity.is_among(_OF_ANY_SPECIES)
    return [*senses, *_MENAGERIES] if is_any_animal else senses


def _cues(entity: Entity, story: Story) -> set[tuple[str, str]]:
    """All that the story says of an entity, in the table's terms."""
    events = [event for event in story.events if entity.id in event.participants]
    uses = [event for event in events if roles_of(event)["object"] == entity.id]
    others = (each for each in story.entities if each.id != entity.id)
    return {
        *(("verbs", event.verb.partition(" ")[0]) for event in events),
        *(("relations", event.relation) for event in events if event.target == entity.id),
        *(("described", word) for word in (*entity.adjectives, *entity.common_noun.split())),
        *(("beside", word) for each in others for word in each.common_noun.split()),
        *(("fed_to", word) for event in uses for word in _animal_fed(event, story)),
        *(_HANDLED for event in uses if _is_in_hand(event, story)),
        *(_INDOORS for place in _places_of(entity, story) if place.is_indoors),
        *[_ALONE] * (entity.count == 1),
    }


def _is_in_hand(event: Event, story: Story) -> bool:
    is_sipped = event.action == "drink" and story.by_id[event.actor].has_hands
    return is_sipped or action_of(event).holds_its_object


def _animal_fed(event: Event, story: Story) -> tuple[str, ...]:
    """The words for the animal that eats an event's object, takes it or is given it, if any."""
    eater = story.by_id.get(event.target or "") if event.action in _FEEDING else None
    eater = story.by_id[event.actor] if event.action in _EATING else eater
    is_fed = eater and eater.is_animal and not eater.has_hands
    return ("animal", *eater.common_noun.split()) if eater and is_fed else ()


def _places_of(entity: Entity, story: Story) -> Iterator[Entity]:
    """The place of each sentence that tells of it."""
    place = None
    for sentence in story.sentences:
        place = story.by_id.get(sentence.place or "", place)
        if place and entity.id in sentence.entities:
            yield place
