"""What the story network makes of one passage, as probabilities."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from core.language.prose.neural.network import StoryNetwork
from core.language.prose.neural.pieces import PieceCutter
from core.language.prose.neural.questions import (
    SEEKERS,
    YES,
    Column,
    Node,
    NodeType,
    Pointer,
    Question,
    node_table,
)
from core.language.prose.neural.word_list import WordList
from core.progress import Progress, silent

Chances = NDArray[np.float32]
Pointers = dict[tuple[Pointer, Node], dict[Node, float]]
"""Where each pointer of each node may lead. To lead to itself is to lead nowhere."""

# Nodes point within a stretch of so many, so that the time is linear in a story's length.
_STRETCH, LOOK_BACK, _LOOK_AHEAD = 160, 320, 40
_NEGLIGIBLE = 0.003
_ASKED = torch.tensor([[SEEKERS[pointer] is each for each in NodeType] for pointer in Pointer])
_TASK = "Reading the story"


class Guesses:
    @torch.inference_mode()
    def __init__(
        self,
        passage: WordList,
        network: StoryNetwork,
        cutter: PieceCutter,
        progress: Progress = silent,
    ) -> None:
        """The passage must have a word."""
        self.passage, self.choices, self._network = passage, network.choices, network
        self._device = network.backbone.pieces.device
        windows, ends = map(self._tensor, cutter.windows(passage))
        pieces = []
        for done, window in enumerate(windows):
            progress(_TASK, done, len(windows))
            pieces.append(network.backbone(window[None])[0])
        self._states = network.states(
            torch.cat(pieces), ends[None], self._tensor(passage.clues())[None]
        )
        features = network.features(self._states[0])
        self._chances = {
            each: network.answers(each, features).softmax(1).cpu().numpy() for each in self.choices
        }
        progress(_TASK, len(windows), len(windows))

    def of(self, question: Question, answer: str = YES) -> Chances:
        """[words]: the chance of one answer."""
        options = self.choices[question]
        if answer not in options:
            return np.zeros(len(self.passage), np.float32)
        return self._chances[question][:, options.index(answer)]

    def spread(self, question: Question, words: Sequence[int]) -> Chances:
        """[choices]: the chance of each answer, on average over some words."""
        mean: Chances = self._chances[question][list(words)].mean(0)
        return mean

    def ranked(self, question: Question, words: Sequence[int]) -> dict[str, float]:
        """The same by the answers, the likeliest first."""
        chances = self.spread(question, words)
        return {self.choices[question][each]: float(chances[each]) for each in np.argsort(-chances)}

    def best(self, question: Question, words: Sequence[int]) -> str:
        return self.choices[question][int(self.spread(question, words).argmax())]

    @torch.inference_mode()
    def pointers(self, nodes: Sequence[Node], sentence_starts: Sequence[int]) -> Pointers:
        """For nodes in the order of the text."""
        table = self._tensor(node_table(nodes, self.passage, sentence_starts))
        found: Pointers = {(pointer, node): {} for node in nodes for pointer in Pointer}
        for start in range(0, len(nodes), _STRETCH):
            first = max(start - LOOK_BACK, 0)
            seen = table[None, first : start + _STRETCH + _LOOK_AHEAD]
            rows = slice(start - first, start - first + _STRETCH)
            chances = self._network.pointers(self._states, seen, rows)[0].softmax(2)
            is_asked = _ASKED.to(self._device)[:, seen[0, rows, Column.TYPE]]
            likely = (chances > _NEGLIGIBLE) & is_asked[..., None]
            for (pointer, row, column), chance in zip(
                likely.nonzero().tolist(), chances[likely].tolist(), strict=True
            ):
                found[pointer, nodes[start + row]][nodes[first + column]] = chance
        return found

    def _tensor(self, array: NDArray[np.generic]) -> torch.Tensor:
        return torch.from_numpy(array).to(self._device)
