"""Decides who says a speech, from the network's pointers and the words in and around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from core.language.prose.neural.guesses import Guesses
from core.language.prose.neural.questions import Node, Pointer, Question
from core.language.prose.neural.word_list import noun_of, verb_of
from core.language.prose.referents.cast import Options, StoryCast, chosen, ranked
from core.language.prose.referents.referent import Referent
from core.language.prose.wording import Wording
from core.language.syntax.words import QUOTE
from core.story.actions import ROWS_OF_VERB

# What is left of the chance that someone replies to their own words, or calls to themselves.
_ODD = 0.05
_LONGEST_TAG = 14  # words between two speeches
_LONGEST_CALL = 3  # words: "dear Mr Fox"
_I_AM = re.compile(r"\b(name is|am|'m|call me|it is|it 's|this is|i ,)\b")


@dataclass(frozen=True)
class Conversation:
    """What the sentences before one have left."""

    last_speech: Node | None = None
    announced: tuple[Referent, ...] = ()  # who the last sentence ended with: "and the fox said:"


@dataclass(frozen=True)
class SpeakerChoice:
    """Of one sentence."""

    wording: Wording
    cast: StoryCast
    guesses: Guesses
    before: Conversation

    def of(self, speech: Node, tag: Node | None) -> tuple[Referent, ...]:
        """Whoever is named beside its verb, or was announced. Otherwise the pointers decide."""
        passage = self.guesses.passage
        after = passage.trimmed(range(speech.last + 1, min(speech.last + 4, len(passage))))
        verb = tag.first if tag else next(iter(after), None)
        spoken = range(speech.first, speech.last + 1)
        if verb is not None and (sayer := self.wording.sayer(verb, spoken)):
            return self.cast.meant[sayer.node]
        if self.before.announced and not tag:
            return self.before.announced
        if not tag and (same := self._still_speaking(speech)):
            return same
        are_several = bool(self.guesses.of(Question.SEVERAL)[speech.first] > 0.5)
        options = self.cast.led_to(Pointer.SPEAKER, speech, are_several=are_several)
        if tag:
            actors = self.cast.led_to(Pointer.ACTOR, tag, are_several=are_several)
            options = {
                each: options.get(each, 0) + actors.get(each, 0) for each in options | actors
            }
        for unlikely in ({*self._last_speakers(speech)}, {*self._spoken_to_or_of(spoken)}):
            options = _less_likely(options, unlikely)
        self.cast.options[speech] = options
        return chosen(options, are_several=are_several)

    def _still_speaking(self, speech: Node) -> tuple[Referent, ...]:
        """Those who go on, on the same line, after "said the mouse." and no more."""
        passage, last = self.guesses.passage, self.before.last_speech
        between = range(last.last + 1, speech.first) if last else range(0)
        words = [passage.lower[each] for each in between if not passage.is_mark(each)]
        rows = (row for word in words for row in ROWS_OF_VERB.get(verb_of(word), []))
        is_only_a_tag = len(words) <= _LONGEST_CALL + 1 and any(row.speaks for row in rows)
        is_one_line = all(passage.gaps[each] != "\n" for each in between)
        return self.cast.meant[last] if last and is_only_a_tag and is_one_line else ()

    def _last_speakers(self, speech: Node) -> tuple[Referent, ...]:
        """Those whom it answers, if it opens a line just after a line that had a whole speech."""
        passage, last = self.guesses.passage, self.before.last_speech
        if last is None or passage.gaps[speech.first - 1] != "\n":
            return ()
        between = range(last.last + 1, speech.first - 1)
        is_closed = any(passage.lower[each] == QUOTE for each in between)
        is_next = len(between) < _LONGEST_TAG and all(
            passage.gaps[each] != "\n" for each in between
        )
        return self.cast.meant[last] if is_closed and is_next else ()

    def _spoken_to_or_of(self, spoken: range) -> Iterator[Referent]:
        """Those that it calls to ("Please, cow, ..."), or names other than to introduce them."""
        passage = self.guesses.passage
        for is_mark, run in groupby(spoken, key=passage.is_mark):
            words = [passage.lower[each] for each in run]
            if is_mark or _I_AM.search(" ".join(words)):
                continue
            if len(words) <= _LONGEST_CALL and not {"a", "the"} & {*words}:
                yield from self.cast.called(noun_of(words[-1]))
            for word in words:
                yield from (each for each in self.cast.called(word) if each.is_named_in(words))


def _less_likely(options: Options, referents: set[Referent]) -> Options:
    return ranked(
        {each: chance * (_ODD if each in referents else 1) for each, chance in options.items()}
    )
