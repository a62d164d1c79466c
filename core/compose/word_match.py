"""The labelled half of a retrieval score: how well a segment's words match an entity's."""

from collections.abc import Iterable

from core.compose.vocabulary import SHOWING, Meaning, Vocabulary, noun_match
from core.library.acts import serves
from core.library.segment import Record
from core.scene.placement import Pick
from core.scene.reading import Entity, Notice

_VERB_WEIGHT = 0.7  # the share of the score that is lost by acting none of the verbs
_FAINT = 0.3  # what "stands" or "looks" counts for, beside a verb that is plain to see
_UNASKED = 0.04  # lost for each thing done unasked, so that the learned score must want it
_ADJECTIVE_WEIGHT = 0.4
_SIBLING = 0.85  # of several subjects with one name, the library's first is the plainest
_OTHER_NOUN = 0.5  # at most, for a segment that lacks the label


class WordMatch:
    """Verbs and adjectives that no segment of the noun has do not count against any."""

    def __init__(self, vocabulary: Vocabulary, entity: Entity, meaning: Meaning) -> None:
        self._vocabulary = vocabulary
        self._entity = entity
        self._meaning = meaning
        actions = {synonyms for record in meaning.records for synonyms in record.verbs}
        lemmas = sorted({synonyms[0] for synonyms in actions})
        actable = {verb for synonyms in actions for verb in synonyms}
        self._verbs = {
            verb: verb if verb in actable else vocabulary.nearest(verb, lemmas)
            for verb in meaning.verbs
        }
        innate = {word for record in meaning.records for word in record.adjectives}
        self._adjectives = innate.intersection(meaning.adjectives)
        self._subjects: dict[str, float] = {}
        self._actions: dict[tuple[tuple[str, ...], ...], float] = {}

    def __call__(self, record: Record) -> float:
        """From 0 to 1."""
        if record.subject not in self._subjects:
            adjectives = _share(self._adjectives, record.adjectives)
            self._subjects[record.subject] = self._noun(record) * (
                1 - _ADJECTIVE_WEIGHT * (1 - adjectives)
            )
        if record.verbs not in self._actions:
            self._actions[record.verbs] = self._acting(record)
        return self._subjects[record.subject] * self._actions[record.verbs]

    def notices(self, shown: Pick) -> tuple[Notice, ...]:
        """A warning for each of the entity's verbs that this pick does not act as written."""
        acted, noun = self._vocabulary.library.words(shown), self._entity.noun
        messages = []
        own = set(self._verbs).difference(SHOWING["done_to_things"]).union(self._entity.verbs)
        for verb, stand_in in self._verbs.items():
            if verb not in own:
                continue
            if verb in acted or verb in SHOWING["verbs_of_place"] or serves(shown.act, verb):
                continue
            if verb in SHOWING["wishing"]:
                wishes = [it for it in self._entity.verbs if it not in self._verbs]
                messages += [f'"{it}" is only wished for, so it is not acted.' for it in wishes]
                messages += [] if wishes else [f'"{verb}" is a feeling, which is not acted.']
            elif stand_in in acted:
                messages.append(f'"{verb}" is acted as "{stand_in}".')
            elif stand_in:
                messages.append(f'"{verb}" is not shown: "{noun}" is doing something else.')
            else:
                messages.append(f'"{verb}" is not shown: the library cannot act it.')
        return tuple(Notice(message, self._entity.id) for message in messages)

    def _acting(self, record: Record) -> float:
        asked = {verb for verb in self._verbs.values() if verb}
        acted = _verbs_of(record)
        worth = {verb: _FAINT if verb in SHOWING["faint_verbs"] else 1.0 for verb in asked}
        missed = sum(worth[verb] for verb in asked - acted) / max(sum(worth.values()), 1)
        unasked = sum(asked.isdisjoint(it) and "stand" not in it for it in record.verbs)
        return (1 - _VERB_WEIGHT * missed) * (1 - _UNASKED * unasked)

    def _noun(self, record: Record) -> float:
        label, exemplar = self._meaning.label, self._meaning.exemplar
        match = noun_match(record, label)
        if match == 1 and exemplar and record.subject != exemplar.subject:
            return _SIBLING
        if match or not label:
            return match
        nearness = self._vocabulary.similarities(label, record.nouns[:1])
        return _OTHER_NOUN * float(nearness.max(initial=0))


def _verbs_of(record: Record) -> set[str]:
    return set().union(*record.verbs)


def _share(wanted: Iterable[str], present: Iterable[str]) -> float:
    words = set(wanted)
    return len(words.intersection(present)) / len(words) if words else 1.0
