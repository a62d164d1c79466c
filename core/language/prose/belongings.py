"""Things that a sentence puts in someone's hands with no verb: "a man with a sack", "her pail"."""

from collections.abc import Iterator, Mapping, Sequence

from core.language.prose.neural.word_list import WordList, noun_of
from core.language.prose.referents.mentions import Naming
from core.story.actions import action_of
from core.story.entity import Entity
from core.story.event import Event
from core.story.ways import RELATION_WORDS, WAYS

_GRASPS = frozenset(phrase.split()[2] for phrase in WAYS["held"].words)  # "in the beak of"
_HAVING = ("has", "have", "had")

Mentioned = Mapping[Naming, Sequence[Entity]]
"""A sentence's mentions, in order, with the entities of each."""


def belongings(
    mentioned: Mentioned, events: Sequence[Event], seen: set[str], passage: WordList
) -> Iterator[Event]:
    """A `have` for each portable thing that is in someone's grasp, and of which no deed tells.

    Only "in her beak" and the like say so of a thing that has been `seen` before.
    """
    deeds = (event for event in events if action_of(event).moves or action_of(event).needs)
    handled = {entity for event in deeds for entity in event.participants}
    placed = seen.union(*(event.participants for event in events))
    for mention, entities in mentioned.items():
        thing = next((each for each in entities if each.is_portable), None)
        if thing and thing.is_clothing and thing.id not in seen:
            yield from _worn_until_taken(thing, mention, mentioned, events)
        if thing is None or thing.id in handled:
            continue
        holder = _grasper(mention, mentioned, passage)
        if holder is None and thing.id not in placed:
            holder = _holder(mention, mentioned, events, passage)
        if holder:
            handled.add(thing.id)
            yield Event(holder, "have", "have", thing.id, together=True)


def _worn_until_taken(
    garment: Entity, mention: Naming, mentioned: Mentioned, events: Sequence[Event]
) -> Iterator[Event]:
    """In "the wind took his hat", he has it on at first."""
    owners = (own for each, own in mentioned.items() if each.word == mention.first != mention.word)
    takers = {each.actor for each in events if each.object == garment.id and action_of(each).needs}
    for owner in next(owners, ())[:1]:
        if owner.is_being and takers and owner.id not in takers:
            yield Event(owner.id, "have", "have", garment.id, together=True)


def _grasper(thing: Naming, mentioned: Mentioned, passage: WordList) -> str | None:
    """Whose it is by "cheese in her beak" or "under her arm": the last one up to the "her"."""
    following = passage.lower[thing.word + 1 : thing.word + 4]
    if following[:1] not in (["in"], ["under"]) or noun_of(following[-1]) not in _GRASPS:
        return None
    beings = [
        entities[0].id
        for mention, entities in mentioned.items()
        if entities and entities[0].is_being and mention.word <= thing.word + 2
    ]
    return beings[-1] if beings else None


def _holder(
    thing: Naming, mentioned: Mentioned, events: Sequence[Event], passage: WordList
) -> str | None:
    """Who "had" it or "came with" it, the owner of "her pail", or "a man with" it."""
    beings = {
        mention.word: entities[0].id
        for mention, entities in mentioned.items()
        if entities and entities[0].is_being and not mention.is_plural
    }
    before = passage.lower[thing.first - 1]
    if before in _HAVING and thing.first - 2 in beings:
        return beings[thing.first - 2]
    if before != "with":
        is_placed = before in RELATION_WORDS - {"and"}  # "on her pillow"
        return None if is_placed else beings.get(thing.first)
    start = passage.words[thing.first].start
    earlier = (each for each in events if each.words and each.words.start < start)
    travellers = [each.actor for each in earlier if action_of(each).is_journey]
    is_described = any(each.is_new and each.word == thing.first - 2 for each in mentioned)
    return beings.get(thing.first - 2) if is_described else next(reversed(travellers), None)
