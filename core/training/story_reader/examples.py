"""Labelled stories as tensors, in batches of like length."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from core.language.prose.neural.pieces import PieceCutter, Windows
from core.language.prose.neural.questions import Choices, Pointer, Question, node_table
from core.story.story import Story
from core.training.story_reader.targets import Targets

UNKNOWN = -100  # cross_entropy ignores it

# Novels are labelled with everyone who is spoken of, seen or not, and with no events.
_OF_NOVELS = (Pointer.ANTECEDENT, Pointer.SPEAKER)


class StoryExample(NamedTuple):
    windows: Windows
    clues: NDArray[np.bool_]  # [words, clues]
    answers: NDArray[np.int16]  # [words, questions]
    nodes: NDArray[np.int64]  # [nodes, columns]
    aims: NDArray[np.int64]  # [aims, 2]: the pointer, and the node that it leads from
    right: NDArray[np.bool_]  # [aims, nodes]
    weights: NDArray[np.float32]  # [aims]


class StoryBatch(NamedTuple):
    """The examples' arrays, padded. `aims` has the number of the passage first."""

    pieces: Tensor
    is_real: Tensor
    ends: Tensor
    clues: Tensor
    answers: Tensor
    nodes: Tensor
    aims: Tensor
    right: Tensor
    weights: Tensor


def excerpt(story: Story, characters: int, random: Random) -> Story:
    """A run of sentences of about this length, if the story is longer."""
    spare = len(story.text) - characters
    if spare <= 0:
        return story
    start = min(max(random.randint(-characters // 2, spare + characters // 2), 0), spare)
    kept = [
        number for number, end in enumerate(story.offsets[1:]) if start < end <= start + characters
    ]
    first, last = (kept[0], kept[-1]) if kept else (0, 0)
    places = (each.place for each in reversed(story.sentences[: first + 1]))
    opening = replace(story.sentences[first], place=next(filter(None, places), None))
    return replace(story, sentences=(opening, *story.sentences[first + 1 : last + 1]))


def example_of(
    story: Story, choices: Choices, cutter: PieceCutter, *, is_novel: bool
) -> StoryExample:
    targets = Targets(story)
    passage = targets.passage
    answers = np.full((len(passage), len(choices)), UNKNOWN, np.int16)
    for column, (question, options) in enumerate(choices.items()):
        numbers = {option: number for number, option in enumerate(options)}
        own = {} if is_novel and question is not Question.SPEECH else targets.answers[question]
        answers[list(own), column] = [numbers.get(each, UNKNOWN) for each in own.values()]
    aims = [aim for aim in targets.aims if aim.pointer in _OF_NOVELS or not is_novel]
    places = {node: place for place, node in enumerate(targets.nodes)}
    right = np.zeros((len(aims), len(places)), bool)
    for row, aim in enumerate(aims):
        right[row, [places[node] for node in aim.right]] = True
    return StoryExample(
        cutter.windows(passage),
        passage.clues(),
        answers,
        node_table(targets.nodes, passage, targets.sentence_starts),
        np.array([(aim.pointer, places[aim.seeker]) for aim in aims], np.int64).reshape(-1, 2),
        right,
        np.array([aim.weight for aim in aims], np.float32),
    )


def batches_of(
    examples: Sequence[StoryExample], pieces: int, random: Random
) -> list[list[StoryExample]]:
    """Each holds about so many word pieces."""
    batches: list[list[StoryExample]] = [[]]
    for example in sorted(
        examples,
        key=lambda each: (
            len(each.windows.pieces) * 1000 + each.windows.pieces.size * random.uniform(0.9, 1.1)
        ),
    ):
        if sum(each.windows.pieces.size for each in batches[-1]) >= pieces:
            batches.append([])
        batches[-1].append(example)
    random.shuffle(batches)
    return batches


def stacked(examples: Sequence[StoryExample]) -> StoryBatch:
    pieces = _padded([row for each in examples for row in each.windows.pieces], -1)
    ends, windows = [], 0
    for own, places in (each.windows for each in examples):
        window, place = np.divmod(places, own.shape[1])
        ends.append((windows + window) * pieces.shape[1] + place)
        windows += len(own)
    nodes = _padded([each.nodes for each in examples], -1)
    aims = [np.insert(each.aims, 0, number, axis=1) for number, each in enumerate(examples)]
    right = [
        np.pad(each.right, ((0, 0), (0, nodes.shape[1] - len(each.nodes)))) for each in examples
    ]
    return StoryBatch(
        pieces.clamp(min=0),
        pieces >= 0,
        _padded(ends, 0),
        _padded([each.clues for each in examples], 0),
        _padded([each.answers for each in examples], UNKNOWN).long(),
        nodes,
        torch.from_numpy(np.concatenate(aims)),
        torch.from_numpy(np.concatenate(right)),
        torch.from_numpy(np.concatenate([each.weights for each in examples])),
    )


def _padded(arrays: Sequence[NDArray[np.generic]], value: int) -> Tensor:
    tensors = [torch.from_numpy(each) for each in arrays]
    return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=value)
