"""An interpretation as a story."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from core.language.directions import unspoken_in, with_shot
from core.language.prose.belongings import belongings
from core.language.prose.departures import with_moves_timed
from core.language.prose.entities import entities_of
from core.language.prose.events import events_of
from core.language.prose.interpretation import Findings, Interpretation
from core.language.prose.neural.questions import Node, Question
from core.language.prose.referents.referent import Referent
from core.language.prose.weather import stated_light, stated_sky
from core.story.actions import action_of
from core.story.event import Event, Words
from core.story.story import Doubt, Reference, Sentence, Story

_RIVAL = 0.15  # the chance at which another referent is worth offering
_MOST_RIVALS = 3
_NEED_A_TARGET = ("to", "at", "with", "toward", "from", "into", "after")


def story_of(read: Interpretation, respell: Callable[[str], str]) -> Story:
    """The script's sentences, with their entities and all that were known."""
    writer = _Writer(read, respell)
    passage, manuscript = read.guesses.passage, read.manuscript
    firsts = [passage.words[each.words[0]].start for each in read.sentences[1:]]
    edges = pairwise([manuscript.start, *firsts, len(manuscript.text)])
    told = [writer.sentence(number, Words(*span)) for number, span in enumerate(edges)]
    sentences = tuple(with_moves_timed(told, writer.entities))
    whole = Story(tuple(writer.entities.values()), sentences)
    needed = {*whole.part(sentences).by_id, *read.cast.known}
    kept = tuple(each for each in whole.entities if each.id in needed)
    return Story(kept, tuple(_without_absent_rivals(each, needed) for each in sentences))


class _Writer:
    def __init__(self, read: Interpretation, respell: Callable[[str], str]) -> None:
        self._read = read
        self._seen = set(read.cast.known)  # those that the sentences so far have mentioned
        of_figures = entities_of(read, respell)
        self._ids = {referent: entity.id for referent, entity in of_figures.items()}
        self.entities = {entity.id: entity for entity in of_figures.values()}

    def sentence(self, number: int, span: Words) -> Sentence:
        read, found = self._read, self._read.sentences[number]
        text, block = span.of(read.manuscript.text), read.manuscript.blocks.get(span.start)
        place = self._ids[read.places.moves[number]] if number in read.places.moves else None
        events = [
            self._bound_for(place, event)
            for happening in found.happenings
            for event in events_of(happening, self._ids, self.entities, read.guesses)
        ]
        events = list(_without_echoes(events))
        mentioned = {
            each: [self.entities[own] for own in self._entities(read.cast.meant[each.node])]
            for each in found.mentions
        }
        owned = list(belongings(mentioned, events, self._seen, read.guesses.passage))
        events = [*owned, *(each for each in events if each.actor not in {e.object for e in owned})]
        references = list(self._references(found, events))
        self._seen.update(entity for _, entity in references)

        passage = read.guesses.passage
        narration = [passage.lower[each] for each in found.words if not passage.quoted[each]]

        def own(words: Words) -> Words:
            return Words(words.start - span.start, words.end - span.start)

        sentence = Sentence(
            text,
            tuple(
                replace(
                    each,
                    words=each.words and own(each.words),
                    speech=tuple(map(own, each.speech)),
                    together=each.together and place_in_order > 0,
                )
                for place_in_order, each in enumerate(events)
            ),
            tuple(sorted(Reference(own(words), entity) for words, entity in references)),
            unspoken=unspoken_in(text),
            opens_paragraph=bool(block and block.opens_paragraph),
            place=place,
            light=stated_light(narration) or read.guesses.best(Question.LIGHT, found.words),
            sky=stated_sky(narration) or read.guesses.best(Question.SKY, found.words),
            is_later=bool(span.start and read.guesses.best(Question.LATER, found.words)),
            transition=block.transition if block else None,
            doubts=tuple(
                sorted(
                    each._replace(words=own(each.words)) for each in self._doubts(found, references)
                )
            ),
        )
        return with_shot(sentence, self.entities)

    def _bound_for(self, place: str | None, event: Event) -> Event:
        """Whoever goes "to" nothing that is named goes where the story does."""
        if event.target or event.relation not in _NEED_A_TARGET:
            return event
        if place and action_of(event).is_journey and event.relation in ("to", "into"):
            return replace(event, target=place)
        return event if event.relation == "into" else replace(event, relation="")

    def _references(self, found: Findings, events: list[Event]) -> Iterator[Reference]:
        involved = {entity for event in events for entity in event.participants}
        for mention in found.mentions:
            for entity in self._entities(self._read.cast.meant[mention.node]):
                if mention.chance > 0.5 or entity in involved:
                    yield Reference(mention.words, entity)

    def _doubts(self, found: Findings, references: list[Reference]) -> Iterator[Doubt]:
        """Only about people and animals, and only where one is meant."""
        kept = {words for words, _ in references}
        asked: list[tuple[Node, Words]] = [
            (each.node, each.words) for each in found.mentions if each.words in kept
        ]
        for node, words in (*asked, *found.speeches):
            meant = self._entities(self._read.cast.meant[node])
            options = self._read.cast.options.get(node, {})
            total = sum(options.values())
            rivals = self._entities(
                tuple(each for each in options if each and options[each] > _RIVAL * total)
            )
            others = [each for each in rivals if each not in meant and self.entities[each].is_being]
            if len(meant) == 1 and others and self.entities[meant[0]].is_being:
                yield Doubt(words, meant[0], tuple(others[:_MOST_RIVALS]))

    def _entities(self, referents: tuple[Referent, ...]) -> list[str]:
        return [self._ids[each] for each in referents if each in self._ids]


def _without_echoes(events: list[Event]) -> Iterator[Event]:
    """Both words of "fell asleep" may have been taken to tell of it."""
    told: dict[tuple[str, str | None], int] = {}
    for event in events:
        deed, at = (event.actor, event.action), event.words
        if at is None or event.speech or not 0 < at.start - told.get(deed, at.start) <= 1:
            yield event
        if at:
            told[deed] = at.end


def _without_absent_rivals(sentence: Sentence, entities: set[str]) -> Sentence:
    doubts = (
        each._replace(others=tuple(filter(entities.__contains__, each.others)))
        for each in sentence.doubts
    )
    return replace(sentence, doubts=tuple(each for each in doubts if each.others))
