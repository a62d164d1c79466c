"""What the story network is asked about each word, and about each pair of nodes."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.language.prose.neural.word_list import WordList, noun_of


class Question(StrEnum):
    """Each is a choice, made for every word, and listened to where it applies."""

    # Of any word.
    OPENS = "opens"  # whether a sentence begins with it
    SPEECH = "speech"  # whether it begins a speech, or is inside one
    MENTION = "mention"  # the nature of what it names, if it ends a mention of something seen
    EVENT = "event"  # whether it tells something that is seen to happen
    # Of its sentence.
    PLACE = "place"
    MOVES = "moves"  # whether the place is another than before
    LATER = "later"
    LIGHT = "light"
    SKY = "sky"
    # Of a mention.
    KIND = "kind"  # what to draw
    AS_WRITTEN = "as written"  # whether its own noun says that
    NAMED = "named"
    COUNT = "count"
    PRONOUN = "pronoun"
    OLD = "old"
    STORYBOOK = "storybook"
    SEVERAL = "several"  # whether it means more than one entity; of a speech, its speaker
    # Of a verb.
    ACTION = "action"
    AS_LISTED = "as listed"  # whether the table of actions has it right
    RELATION = "relation"
    QUALITY = "quality"
    TOGETHER = "together"
    ACTORS = "actors"  # whether it has several
    OBJECTS = "objects"
    TARGETS = "targets"


OF_EVERY_WORD = frozenset(takewhile(lambda each: each is not Question.KIND, Question))

Choices = dict[Question, tuple[str, ...]]
"""The answers to choose from. They come from the labels, and are kept with the weights."""

YES = "yes"
BEGINS, INSIDE = "begins", "inside"


class NodeType(IntEnum):
    MENTION = 0
    VERB = 1
    SPEECH = 2


class Pointer(IntEnum):
    """Each leads from one node to another, or to itself for none."""

    ANTECEDENT = 0  # from a mention to an earlier one of the same entity
    GROUP = 1  # from a mention to one of its group
    ACTOR = 2  # from a verb to a mention
    OBJECT = 3
    TARGET = 4
    SPEAKER = 5  # from a speech to a mention, or to an earlier speech by the same speaker
    TAG = 6  # from a speech to its verb: "said"


SEEKERS = (
    dict.fromkeys((Pointer.ANTECEDENT, Pointer.GROUP), NodeType.MENTION)
    | dict.fromkeys((Pointer.ACTOR, Pointer.OBJECT, Pointer.TARGET), NodeType.VERB)
    | dict.fromkeys((Pointer.SPEAKER, Pointer.TAG), NodeType.SPEECH)
)


class Node(NamedTuple):
    """A run of words that can point, or be pointed at. A mention's is its last word."""

    first: int
    last: int
    type: NodeType


class Column(IntEnum):
    """Of the table that describes nodes. Those after `TYPE` only count by their differences."""

    FIRST = 0
    LAST = 1
    TYPE = 2
    SENTENCE = 3
    LINE = 4
    MENTIONS = 5  # how many have come so far
    SPEECHES = 6
    NOUN = 7
    MODIFIER = 8  # the word before


def node_table(
    nodes: Sequence[Node], passage: WordList, sentence_starts: Sequence[int]
) -> NDArray[np.int64]:
    """[nodes, columns], for nodes in the order of the text."""
    table = np.zeros((len(nodes), len(Column)), np.int64)
    table[:, : Column.TYPE + 1] = np.array(nodes).reshape(-1, len(Node._fields))
    firsts, types = table[:, Column.FIRST], table[:, Column.TYPE]
    table[:, Column.SENTENCE] = np.searchsorted(sentence_starts, firsts, side="right")
    table[:, Column.LINE] = np.cumsum([gap == "\n" for gap in passage.gaps])[firsts]
    table[:, Column.MENTIONS] = np.cumsum(types == NodeType.MENTION)
    table[:, Column.SPEECHES] = np.cumsum(types == NodeType.SPEECH)
    table[:, Column.NOUN] = _numbered(noun_of(passage.lower[first]) for first in firsts)
    table[:, Column.MODIFIER] = _numbered(passage.lower[max(first - 1, 0)] for first in firsts)
    return table


def _numbered(words: Iterable[str]) -> list[int]:
    numbers: dict[str, int] = {}
    return [numbers.setdefault(word, len(numbers)) for word in words]
