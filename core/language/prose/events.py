"""A happening as events: its action, its relation, and the ids of those who take part."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from core.language.prose.happenings import Happening
from core.language.prose.neural.guesses import Guesses
from core.language.prose.neural.questions import Question
from core.language.prose.neural.word_list import verb_of
from core.language.prose.referents.referent import Referent
from core.language.prose.senses import action_for, undergone
from core.language.prose.wording import PREPOSITIONS
from core.language.syntax.lexicon import PHRASING
from core.story.actions import ACTIONS, Action
from core.story.entity import Entity
from core.story.event import NARRATOR, Event
from core.story.nouns import FORMS, MOODS, OPPOSITES, SKIES

_SURE_OF_A_RELATION = 0.15
_QUALITY_REACH = 6  # words after its verb
_QUALITIES = frozenset({*PHRASING.colours, *FORMS, *OPPOSITES})
_STOMACHS = frozenset({"stomach", "belly", "tummy", "throat", "gullet"})
_STOMACH_REACH = 8  # words after a verb
_INSIDE = ("in", "into", "inside", "down")


def events_of(
    happening: Happening,
    ids: Mapping[Referent, str],
    entities: Mapping[str, Entity],
    guesses: Guesses,
) -> Iterator[Event]:
    """One for each actor, object and target, with offsets in the passage."""
    actors, objects, targets = (
        [ids[each] for each in referents if each in ids]
        for referents in (happening.actors, happening.objects, happening.targets)
    )
    actors = [each for each in actors if not entities[each].is_place]
    if happening.verb and _is_weather_falling(happening.verb.first, guesses):
        actors = [each for each in actors if entities[each].noun in SKIES]
    speech = tuple(each.words for each in happening.speeches)
    if not actors:
        if speech:
            yield Event(NARRATOR, "say", "voice", speech=speech)
        return
    event = Event(actors[0], "say", "voice" if happening.is_unseen else "say", speech=speech)
    if happening.verb:
        event = replace(event, object=next(iter(objects), None), target=next(iter(targets), None))
        event = _as_told(event, happening, happening.verb.first, entities, guesses)
    if event.action is None:
        return
    nobody: list[str | None] = [None]
    for actor, thing, target in product(
        actors, objects or nobody, targets if event.target else nobody
    ):
        told = replace(event, actor=actor, object=thing, target=target)
        is_eaten = happening.verb and _ends_in_a_stomach(
            told, happening.verb.first, entities, guesses
        )
        yield _swallowing(told) if is_eaten else told
        event = replace(event, together=True, speech=())


def _ends_in_a_stomach(
    event: Event, word: int, entities: Mapping[str, Entity], guesses: Guesses
) -> bool:
    """Whether the verb at a word has a thing in someone's stomach."""
    is_in_someone = event.target and entities[event.target].is_being and event.relation in _INSIDE
    following = guesses.passage.lower[word + 1 : word + _STOMACH_REACH]
    is_food = entities[event.object or event.actor].is_portable
    return bool(is_in_someone) and is_food and not _STOMACHS.isdisjoint(following)


def _swallowing(event: Event) -> Event:
    assert event.target is not None
    return Event(event.target, "swallow", "eat", event.object or event.actor, words=event.words)


def _is_weather_falling(word: int, guesses: Guesses) -> bool:
    """Whether a verb is that of "the rain falls", which nobody else does."""
    lower = guesses.passage.lower
    return word > 0 and lower[word - 1] in SKIES and verb_of(lower[word]) == "fall"


def _as_told(
    event: Event, happening: Happening, word: int, entities: Mapping[str, Entity], guesses: Guesses
) -> Event:
    """With the verb that is at a word. It has no action if it is not known what would show it."""
    relation = _relation(event, happening, word, guesses)
    event = replace(
        event,
        verb=verb_of(guesses.passage.lower[word]),
        relation=relation,
        target=event.target if relation else None,
        quality=guesses.best(Question.QUALITY, [word]),
        words=guesses.passage.span(word, word),
        together=bool(guesses.of(Question.TOGETHER)[word] > 0.5),
    )
    sense = undergone if happening.is_undergone and not event.speech else action_for
    action = (None if event.speech else happening.idiom) or sense(event, word, entities, guesses)
    if action is None:
        return replace(event, action=None)
    if action.name == "become" and relation == "to" and _was_there(happening.targets, word):
        action = ACTIONS["turn"]  # "turned to the wolf"
    if action.name == "feel":
        event = replace(event, relation="", target=None)
    own_verbs = (each.partition(" ")[0] for each in (*action.verbs, *action.idioms))
    verb = event.verb if event.verb in own_verbs else action.verb
    return replace(event, verb=verb, action=action.name, quality=_quality(action, word, guesses))


def _was_there(referents: Sequence[Referent], word: int) -> bool:
    """Whether any of them is known before a word."""
    return any(each.known or any(own.word < word for own in each.mentions) for each in referents)


def _relation(event: Event, happening: Happening, word: int, guesses: Guesses) -> str:
    """As it is written, or else the network's."""
    if written := happening.preposition if event.target else happening.particle:
        return written
    relations = guesses.ranked(Question.RELATION, [word])
    relation = next((each for each in relations if each or not event.target), "")
    is_sure = relations.get(relation, 0) > _SURE_OF_A_RELATION
    return relation if is_sure and (event.target or relation not in PREPOSITIONS) else ""


def _quality(action: Action, word: int, guesses: Guesses) -> str:
    if action.name == "feel":
        return next(
            (each for each in guesses.ranked(Question.QUALITY, [word]) if each in MOODS), ""
        )
    following = guesses.passage.lower[word + 1 : word + _QUALITY_REACH]
    is_stated = action.name == "paint" or guesses.best(Question.QUALITY, [word])
    stated = next((each for each in following if each in _QUALITIES), "")
    return stated if action.mentions("quality") and is_stated else ""
