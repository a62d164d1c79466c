"""Finds and ranks the backgrounds for a reading."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import torch

from core.compose.embeddings import Table
from core.compose.observer import Observer
from core.compose.proposal import BackgroundCandidate, BackgroundProposal, Score
from core.library.background import Background
from core.models.background_retriever import BackgroundRetriever
from core.scene.reading import Mention, Notice, Reading

_NEAR_PLACE = 0.45  # some background must be shown, so a looser likeness will do than for a noun
_CONDITION_WEIGHT = 0.4  # the share of the words' score that goes to "night", "rain" and the like
_ANOTHER_TAKE = 0.08  # how much chance can add to a score; never enough to outweigh a label
_SYNONYM, _KIND = 0.9, 0.6
_APOSTROPHE = re.compile("['\N{RIGHT SINGLE QUOTATION MARK}]")


class Scenery:
    def __init__(
        self, network: BackgroundRetriever, embeddings: Table, observer: Observer, labels: bool
    ) -> None:
        self._network = network
        self._embeddings = embeddings
        self._vocabulary = observer.vocabulary
        self._observer = observer
        self._labels = labels
        self._backgrounds = list(observer.vocabulary.library.backgrounds.values())
        self._places = sorted({word for it in self._backgrounds for word in (*it.nouns, *it.kinds)})
        self._conditions = sorted({word for it in self._backgrounds for word in it.adjectives})

    def propose(
        self, reading: Reading, count: int, chance: np.random.Generator | None
    ) -> BackgroundProposal:
        place, notices = self._place(reading.setting.text) if reading.setting else (None, ())
        if place and self._is_inside_an_entity(place, reading):
            reading, place = replace(reading, setting=None), None
        ranked = self._ranked(reading, place, _outside_entities(reading))
        if chance is not None:
            library = self._vocabulary.library
            is_own = library.background(ranked[0].background).is_own
            rivals = (it for it in ranked if library.background(it.background).is_own == is_own)
            lucky = max(rivals, key=lambda it: it.score.total + chance.uniform(0, _ANOTHER_TAKE))
            ranked.sort(key=lambda it: it is not lucky)
        return BackgroundProposal(tuple(ranked[:count]), notices)

    def search(self, reading: Reading, text: str, count: int) -> tuple[BackgroundCandidate, ...]:
        matches = (it for it in self._ranked(reading, self._place(text)[0], text) if it.score.words)
        return tuple(sorted(matches, key=lambda it: -it.score.words)[:count])

    def similar(
        self, reading: Reading, background: str, count: int
    ) -> tuple[BackgroundCandidate, ...]:
        own = self._embeddings[background]
        everything = self.propose(reading, len(self._backgrounds), None).candidates
        others = [it for it in everything if it.background != background]
        return tuple(sorted(others, key=lambda it: -own @ self._embeddings[it.background])[:count])

    def _is_inside_an_entity(self, place: str, reading: Reading) -> bool:
        """The back seat is no background for a car that is itself in the picture."""
        insides = (it for it in self._backgrounds if place in it.nouns and "vehicle" in it.kinds)
        words = {word for it in insides for noun in it.nouns for word in noun.split()}
        return any(entity.common_noun in words for entity in reading.entities)

    def _place(self, text: str) -> tuple[str | None, tuple[Notice, ...]]:
        """The longest label that the text contains, else a near one."""
        if named := _contained(self._places, text):
            return max(named, key=lambda label: (len(label.split()), text.lower().rfind(label))), ()
        if _contained(self._conditions, text):
            return None, ()  # "the rain" names a condition, and leaves the place open
        if near := self._vocabulary.nearest(text.lower(), self._places, _NEAR_PLACE):
            return near, (Notice(f'There is no background for "{text}", so "{near}" stands in.'),)
        return None, (Notice(f'There is no background for "{text}".'),)

    def _ranked(self, reading: Reading, place: str | None, text: str) -> list[BackgroundCandidate]:
        conditions = _contained(self._conditions, text)
        if reading.setting is None and conditions:
            reading = replace(reading, setting=Mention(f"the {conditions[0]}", 0, 0))
        words = torch.from_numpy(self._observer.surroundings(reading))
        query = self._network.query(words[None])[0].numpy()
        suited = {
            it.id for it in self._backgrounds if self._labels and {*conditions} & {*it.adjectives}
        }
        candidates = []
        for background in self._backgrounds:
            fit = float(np.clip(query @ self._embeddings[background.id], 0, 1))
            match = _match(background, place, background.id in suited) if self._labels else 0.0
            candidates.append(BackgroundCandidate(background.id, Score(fit / 2, match / 2)))
        # Having the label comes before all else, as it does for a noun, and then the condition.
        labelled = {it.id for it in self._backgrounds if self._labels and place in it.words}
        # The user's own comes first for its label, and wherever the caption leaves the place open.
        own = {it.id for it in self._backgrounds if it.is_own}
        own_labelled = own & labelled
        return sorted(
            candidates,
            key=lambda it: (
                it.background not in labelled,
                it.background not in own_labelled,
                it.background not in suited,
                it.background not in own,
                -it.score.total,
            ),
        )


def _match(background: Background, place: str | None, has_condition: bool) -> float:
    if place in background.nouns:
        name = 1.0 if place == background.nouns[0] else _SYNONYM
    else:
        name = _KIND * (place in background.kinds)
    return (1 - _CONDITION_WEIGHT) * name + _CONDITION_WEIGHT * has_condition


def _contained(labels: Sequence[str], text: str) -> list[str]:
    spaced = f" {_plain(text)} "
    return [it for it in labels if f" {_plain(it)} " in spaced or f" {_plain(it)}s " in spaced]


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    """Its words alone, so that "Gran's house" is found however its apostrophe was typed."""
    return " ".join(re.findall(r"\w+", _APOSTROPHE.sub("", text.lower())))


def _outside_entities(reading: Reading) -> str:
    """The caption without what describes its entities: "a dark suit" does not make it night."""
    described = {word for entity in reading.entities for word in entity.adjectives}
    return " ".join(w for w in re.findall(r"\w+", reading.caption.lower()) if w not in described)
