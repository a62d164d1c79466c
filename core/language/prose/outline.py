"""Cuts a passage into sentences and finds its speeches, with or without punctuation."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, groupby, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from core.language.prose.neural.guesses import Chances, Guesses
from core.language.prose.neural.questions import BEGINS, INSIDE, Node, NodeType, Question
from core.language.prose.neural.word_list import WordList
from core.language.syntax.quotations import DASHES, Quotation
from core.language.syntax.words import QUOTE, split
from core.story.event import Words

_LONGEST_SENTENCE = 1_000  # characters
_RUN_ON = 6  # words: after so many, an "and then" with no comma begins a sentence
_BREATH = 24  # words: careful writing seldom goes so far with no mark
_SUBJECTS = ("i", "we", "he", "she", "they")
_JOINTS = frozenset({"and", "so", "then", "but"})
_PUNCTUATION = tuple(".!?…,")
# How sure the network must be that words are speech.
_PUNCTUATED, _QUOTED, _UNQUOTED = 0.1, 0.4, 0.75
_AFTER_SAID, _SURELY_TOLD = 0.3, 0.05


class SpokenSpan(NamedTuple):
    node: Node
    words: Words  # with its punctuation, and without its quotation marks


def sentence_starts(guesses: Guesses, lines: Sequence[Words], wholes: Sequence[Words]) -> list[int]:
    """The first word of each sentence of some lines. Each of `wholes` is one, come what may."""
    passage, opens = guesses.passage, guesses.of(Question.OPENS)
    uncut = {word for each in wholes for word in passage.within(each)[1:]}
    starts = [passage.within(each)[0] for each in wholes]
    for line in lines:
        words = passage.within(line)
        stopped = {line.start + sentence[0].start for sentence in split(line.of(passage.text))}
        cuts = [*words[:1]]
        for word in (each for each in words[1:] if passage.gaps[each]):
            before = passage.lower[word - 1]
            if before[-1].isalnum():
                runs_on = word - cuts[-1] > _RUN_ON and _begins_a_clause(word, passage)
                if (opens[word] > 0.5 or runs_on) and not passage.quoted[word]:
                    cuts.append(_before_its_joints(word, cuts[-1], passage))
            elif before == QUOTE and passage.words[word].text.islower():
                continue  # "asks Ivo" belongs with its speech
            elif passage.words[word].start in stopped and before not in ";,":
                cuts.append(word)
        for start, end in pairwise([*dict.fromkeys(cuts), words.stop]):
            starts += _short_enough(range(start, end), guesses)
    return sorted(set(starts) - uncut)


def _begins_a_clause(word: int, passage: WordList) -> bool:
    """At an "and then" in a run of words with no punctuation, or an "and we" in a longer one."""
    joint, following = (*passage.lower[word : word + 2], "")[:2]
    sides = (range(word, len(passage)), range(word - 1, -1, -1))
    unmarked = (takewhile(lambda each: not passage.is_mark(each), side[:_BREATH]) for side in sides)
    length = len([*chain(*unmarked)])
    is_a_sequel = following == "then" and length >= _BREATH * 2 / 3
    return joint == "and" and (is_a_sequel or (following in _SUBJECTS and length >= _BREATH))


def _before_its_joints(word: int, last_cut: int, passage: WordList) -> int:
    """No sentence ends with "and then"."""
    while word > last_cut and passage.lower[word - 1] in _JOINTS:
        word -= 1
    return word


def _short_enough(words: range, guesses: Guesses) -> Iterator[int]:
    """Cuts an endless sentence where that is least wrong."""
    passage, opens = guesses.passage, guesses.of(Question.OPENS)
    while words:
        yield words[0]
        start, end = passage.span(words[0], words[-1])
        fitting = passage.within(Words(start, start + _LONGEST_SENTENCE))
        later = fitting[len(fitting) // 2 + 1 :] or words[1:2]
        if end - start <= _LONGEST_SENTENCE or not later:
            return
        cut = max(
            later,
            key=lambda each: (
                opens[each] + bool(passage.gaps[each]) + (passage.lower[each - 1] in ".!?")
            ),
        )
        words = range(cut, words.stop)


def speeches_in(
    guesses: Guesses, sentences: Sequence[range], certain: Collection[Words]
) -> Iterator[list[SpokenSpan]]:
    """Those of each sentence. The quotations that are `certain` are among them."""
    passage = guesses.passage
    begins = guesses.of(Question.SPEECH, BEGINS)
    chances = begins + guesses.of(Question.SPEECH, INSIDE)
    numbers = np.zeros(len(passage), int)  # each speech has its own, and narration has 0
    for words in _after_said(guesses, chances):
        chances[words] = 1
    is_free = (chances > 0.5) & np.array([each != QUOTE for each in passage.lower])
    for quotation in passage.quotations:
        words = passage.within(quotation.inside)
        mean = float(chances[words].mean()) if words else 0
        is_speech = quotation.inside in certain or mean > _bar(quotation, passage.text)
        if is_speech or quotation.is_closed:
            numbers[words], is_free[words] = is_speech * (quotation.start + 1), False
    numbers[is_free] = -np.cumsum((begins > 0.5) | ~np.roll(is_free, 1))[is_free] - 1
    for sentence in sentences:
        found = []
        for number, run in groupby(sentence, key=numbers.__getitem__):
            first, *rest = run
            last = first + len(rest)
            words = passage.trimmed(range(first, last + 1)) or range(first, last + 1)
            if number < 0 and chances[words].mean() > _UNQUOTED and not passage.is_mark(words[0]):
                first = words[0]
                last += last + 1 in sentence and passage.lower[last + 1].endswith(_PUNCTUATION)
            elif number <= 0:
                continue
            found.append(
                SpokenSpan(Node(words[0], words[-1], NodeType.SPEECH), passage.span(first, last))
            )
        yield found


def _after_said(guesses: Guesses, chances: Chances) -> Iterator[range]:
    """Unmarked speech that follows its verb runs on to the end of its clause."""
    passage, happens = guesses.passage, guesses.of(Question.EVENT)
    for verb in np.flatnonzero((happens[:-1] > 0.5) & (chances[1:] > _AFTER_SAID)).tolist():
        first = end = verb + 1
        if guesses.best(Question.ACTION, [verb]) not in ("say", "shout") or passage.quoted[first]:
            continue
        while end < len(passage) and not passage.is_mark(end) and passage.gaps[end] != "\n":
            is_over = passage.lower[end] in _JOINTS or guesses.of(Question.OPENS)[end] > 0.5
            if (is_over and chances[end] < _UNQUOTED) or chances[end] < _SURELY_TOLD:
                break
            end += 1
        yield range(first, end)


def _bar(quotation: Quotation, text: str) -> float:
    if text[quotation.start] in DASHES:
        return _PUNCTUATED
    is_punctuated = quotation.inside.of(text).rstrip().endswith(_PUNCTUATION)
    return _PUNCTUATED if is_punctuated and quotation.is_closed else _QUOTED
