"""Follows where a story is, sentence by sentence, whether or not it says."""

from collections.abc import Mapping, Sequence
from operator import or_
from typing import NamedTuple

import numpy as np

from core.language.prose.neural.guesses import Guesses
from core.language.prose.neural.questions import Question
from core.language.prose.referents.cast import StoryCast
from core.language.prose.referents.mentions import Naming
from core.language.prose.referents.referent import Referent
from core.language.syntax.lexicon import PHRASING
from core.story.entity import Entity, Nature
from core.story.nouns import FURNISHINGS, ROOMS, WORLDS, Sort, sort_of

_EVIDENCE = 0.5  # sentences in a row are much alike, so each says less than it seems to
_ALIKE = 0.1  # the chance at which a mention is taken to be of the present place
_NAMED = 6.0  # how much more, in nats, a sentence fits a place that it names
_LISTED_AS_WRITTEN, _AS_WRITTEN = 0.3, 0.6
_UNNAMED = 2.0  # nats: the cost of moving to a place that the sentence does not name
_STATED = 3.0  # for "Inside the hut, ...", which counts as so many sure mentions
_LIKELY = 0.3
_TINY = 1e-6


class Stay(NamedTuple):
    """A run of sentences in one place."""

    sentences: range
    kind: str  # of the network's choices
    is_a_move: bool = True  # if not, it is where the earlier sentences were


class Places:
    """A story has one place of each noun. `here` is where its earlier sentences have left it."""

    def __init__(self, guesses: Guesses, cast: StoryCast, here: Entity | None) -> None:
        known = (each for each in cast.known.values() if each.known and each.known.is_place)
        self.by_noun = {each.known.noun: each for each in known if each.known}
        self.moves: dict[int, Referent] = {}  # by the sentence with which the story goes there
        self._guesses, self._cast = guesses, cast
        self._before = here

    def follow(self, sentences: Sequence[range], mentions: Sequence[Sequence[Naming]]) -> None:
        """Takes in the sentences, with the mentions that each has."""
        indoors = [*map(self._furnished, mentions)]
        mentions = [[each for each in own if each.nature is Nature.PLACE] for own in mentions]
        here = self._cast.known[self._before.id] if self._before else None
        before = self._before.noun if self._before else None
        named = [*map(or_, indoors, map(self._named, sentences, mentions))]
        for stay in _stays(self._guesses, sentences, named, before):
            noun = stay.kind
            arrival = self._arrival(mentions[stay.sentences[0]], noun) if stay.is_a_move else None
            if arrival and self._noun(arrival) not in self._guesses.choices[Question.PLACE]:
                noun = self._noun(arrival)
            if arrival and noun in ROOMS and _is_out_of_doors(arrival.noun):
                noun = arrival.noun
            if self._place(noun) is not here:
                here = self.moves[stay.sentences[0]] = self._place(noun)
            fits = self._guesses.of(Question.KIND, stay.kind)
            for mention in (each for number in stay.sentences for each in mentions[number]):
                is_here = mention is arrival or fits[mention.word] > _ALIKE
                self._cast.tie(mention, (self._place(noun if is_here else self._noun(mention)),))

    def _named(self, words: range, mentions: Sequence[Naming]) -> dict[str, float]:
        """The nouns of a sentence's places, each with how much it speaks for being there."""
        lower = self._guesses.passage.lower
        named = {self._noun(each): self._weight(each) for each in mentions}
        first, *others = lower[words[0] : min(words[0] + 4, words.stop)]
        is_indoors = first == "inside" and any(sort_of(each) is Sort.BUILDING for each in others)
        return named | {"room": _STATED} if is_indoors else named

    def _furnished(self, mentions: Sequence[Naming]) -> dict[str, float]:
        """A sofa or a cupboard speaks for every room, as surely as it is seen."""
        chances = [each.chance for each in mentions if each.noun in FURNISHINGS]
        return dict.fromkeys(ROOMS, max(chances)) if chances else {}

    def _weight(self, mention: Naming) -> float:
        """A likely place that something is said to be in counts for more than any guess."""
        before = self._guesses.passage.lower[max(mention.first - 2, 0) : mention.word]
        is_stated = "in" in before or "at" in before
        return _STATED if is_stated and mention.chance > _LIKELY else mention.chance

    def _arrival(self, mentions: Sequence[Naming], kind: str) -> Naming | None:
        """Which of a sentence's mentions is of the place that the story moves to."""
        fits = self._guesses.of(Question.KIND, kind)
        sure = [each for each in mentions if each.chance > 0.5]
        return max(sure, key=lambda each: fits[each.word], default=None)

    def _place(self, noun: str) -> Referent:
        return self.by_noun.setdefault(noun, Referent())

    def _noun(self, mention: Naming) -> str:
        """Its own if that says what to draw, and else the network's: "forest" for "the woods"."""
        guesses = self._guesses
        is_a_place = sort_of(mention.noun) in (Sort.PLACE, Sort.BUILDING) or mention.noun in ROOMS
        if mention.noun in (*guesses.choices[Question.PLACE], *WORLDS):
            return mention.noun
        bar = _LISTED_AS_WRITTEN if is_a_place else _AS_WRITTEN
        if mention.noun and guesses.of(Question.AS_WRITTEN)[mention.word] > bar:
            return mention.noun
        kinds = guesses.ranked(Question.KIND, [mention.word])
        return next(
            (each for each in kinds if each in guesses.choices[Question.PLACE]), mention.head
        )


def _is_out_of_doors(noun: str) -> bool:
    """Whether it is a listed place with no roof. "Home" does not say."""
    return sort_of(noun) is Sort.PLACE and noun not in ROOMS | PHRASING.vague_places


def _stays(
    guesses: Guesses,
    sentences: Sequence[range],
    named: Sequence[Mapping[str, float]],
    before: str | None,
) -> list[Stay]:
    """The likeliest, by Viterbi's method. `before` is the noun of where the story has been."""
    kinds = guesses.choices[Question.PLACE]
    scores = np.zeros(len(kinds) + 1)  # the last is for staying where the story was
    scores[-1] = -np.inf if before is None else 0
    origins = []
    for number, words in enumerate(sentences):
        fits = np.log(guesses.spread(Question.PLACE, words) + _TINY)
        fits += [_NAMED * named[number].get(each, 0) for each in kinds]
        fits = np.append(fits, fits[kinds.index(before)] if before in kinds else fits.max())
        moves = np.clip(guesses.of(Question.MOVES)[words].mean(), _TINY, 1 - _TINY)
        if number == 0:
            scores[:-1] = -np.inf
        staying = scores + np.log(1 - moves)
        moving = np.full_like(scores, scores.max() + np.log(moves) if number or before else 0)
        moving[:-1] -= [_UNNAMED * (number > 0 and each not in named[number]) for each in kinds]
        moving[-1] = -np.inf
        origins.append((moving > staying, int(scores.argmax())))
        scores = np.maximum(staying, moving) + _EVIDENCE * fits
    stays, state, end = [], int(scores.argmax()), len(sentences)
    for number, (has_moved, origin) in reversed(list(enumerate(origins))):
        if has_moved[state]:
            stays.append(Stay(range(number, end), kinds[state]))
            state, end = origin, number
    return [Stay(range(end), before or "", is_a_move=False)] * bool(end) + stays[::-1]
