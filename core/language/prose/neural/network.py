"""The story network: a state for each word, and from those the answers and the pointers."""

import json
from itertools import accumulate, pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, linear

from core.language.prose.neural.backbone import Backbone
from core.language.prose.neural.questions import Choices, Column, NodeType, Pointer, Question
from core.language.prose.neural.word_list import CLUES

WIDTH = 512
_NODE_WIDTH = 384
_PAIR_WIDTH = 128
_KEY_WIDTH = 64
_DROPOUT = 0.2
_NEVER = -1e4

# Distances are told apart up to these bounds, forward and back.
_WORD_BOUNDS = (1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 45, 70, 110, 180, 300)
_COUNT_BOUNDS = (1, 2, 3, 4, 5, 7, 10, 15, 25)
_COUNTED = (Column.SENTENCE, Column.LINE, Column.MENTIONS, Column.SPEECHES)
_COMPARED = (Column.NOUN, Column.MODIFIER)
_PAIR_CLUES = 2 * len(_WORD_BOUNDS) + 2 * len(_COUNT_BOUNDS) * len(_COUNTED) + len(_COMPARED)


class StoryNetwork(nn.Module):
    def __init__(self, backbone: Backbone, choices: Choices) -> None:
        super().__init__()
        self.backbone, self.choices = backbone, choices
        notes = json.dumps({"size": backbone.size, "choices": choices}).encode()
        self.register_buffer("notes", torch.tensor(list(notes), dtype=torch.uint8))  # to load by
        self.dropout = nn.Dropout(_DROPOUT)
        self.project = nn.Linear(backbone.width, WIDTH)
        self.clues = nn.Linear(CLUES, WIDTH, bias=False)
        self.context = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.norm = nn.LayerNorm(WIDTH)
        self.hidden = nn.Linear(WIDTH, WIDTH)
        edges = [0, *accumulate(map(len, choices.values()))]
        self._rows = {
            each: slice(*rows) for each, rows in zip(choices, pairwise(edges), strict=True)
        }
        self.answer = nn.Linear(2 * WIDTH, edges[-1])
        self.node = nn.Linear(2 * WIDTH, _NODE_WIDTH)
        self.types = nn.Embedding(len(NodeType), _NODE_WIDTH)
        self.seeker = nn.Linear(_NODE_WIDTH, _PAIR_WIDTH + len(Pointer) * _KEY_WIDTH)
        self.sought = nn.Linear(_NODE_WIDTH, _PAIR_WIDTH + len(Pointer) * _KEY_WIDTH)
        self.pair_clues = nn.Linear(_PAIR_CLUES, _PAIR_WIDTH)
        self.fit = nn.Linear(_PAIR_WIDTH, len(Pointer))
        self.none = nn.Linear(_NODE_WIDTH, len(Pointer))

    def states(self, pieces: Tensor, ends: Tensor, clues: Tensor) -> Tensor:
        """[passages, words, WIDTH].

        `pieces` [all pieces, backbone's width] are the backbone's states, window after window,
        `ends` [passages, words, 2] index them, and `clues` are [passages, words, CLUES].
        """
        words = self.project(self.dropout(pieces[ends].mean(2))) + self.clues(clues.float())
        return self.norm.forward(words + self.context(self.dropout(words))[0])

    def features(self, states: Tensor) -> Tensor:
        """[words, 2 * WIDTH]: what the questions are answered from, by states [words, WIDTH]."""
        hidden = gelu(self.hidden(self.dropout(states)))
        return self.dropout.forward(torch.cat([states, hidden], -1))

    def answers(self, question: Question, features: Tensor) -> Tensor:
        """Logits [words, choices]."""
        rows = self._rows[question]
        return linear(features, self.answer.weight[rows], self.answer.bias[rows])

    def pointers(self, states: Tensor, nodes: Tensor, rows: slice = slice(None)) -> Tensor:
        """Logits [passages, pointers, rows, nodes], from the table [passages, nodes, columns].

        A node that points at itself points at nothing. Padding has a negative type.
        """
        passages = torch.arange(len(nodes), device=nodes.device)[:, None, None]
        ends = states[passages, nodes[..., : Column.LAST + 1]].flatten(2)
        types = nodes[..., Column.TYPE]
        vectors = self.dropout(gelu(self.node(self.dropout(ends)) + self.types(types.clamp(min=0))))
        seekers, sought = self.seeker(vectors[:, rows]), self.sought(vectors)
        pairs = self.pair_clues(_pair_clues(nodes[:, rows, None], nodes[:, None]).to(sought.dtype))
        pairs = pairs + seekers[:, :, None, :_PAIR_WIDTH] + sought[:, None, :, :_PAIR_WIDTH]
        queries, keys = (
            each[..., _PAIR_WIDTH:].unflatten(2, (len(Pointer), -1)).transpose(1, 2)
            for each in (seekers, sought)
        )
        logits = self.fit(gelu(pairs)).permute(0, 3, 1, 2) + queries @ keys.mT / _KEY_WIDTH**0.5
        numbers = torch.arange(nodes.shape[1], device=nodes.device)
        offsets = numbers - numbers[rows, None]
        logits = logits.masked_fill(~_may_point(types[:, None], offsets < 0), _NEVER)
        return torch.where(offsets == 0, self.none(vectors[:, rows]).mT[..., None], logits)


def _pair_clues(seekers: Tensor, sought: Tensor) -> Tensor:
    """[passages, rows, nodes, _PAIR_CLUES]: how far apart two nodes are, and what they share."""
    after = sought[..., Column.FIRST] - seekers[..., Column.LAST]
    before = seekers[..., Column.FIRST] - sought[..., Column.LAST]
    counts = (sought[..., _COUNTED] - seekers[..., _COUNTED])[..., None]
    word_bounds, count_bounds = seekers.new_tensor(_WORD_BOUNDS), seekers.new_tensor(_COUNT_BOUNDS)
    clues = [
        after[..., None] >= word_bounds,
        before[..., None] >= word_bounds,
        (counts >= count_bounds).flatten(-2),
        (counts <= -count_bounds).flatten(-2),
        sought[..., _COMPARED] == seekers[..., _COMPARED],
    ]
    return torch.cat(clues, -1)


def _may_point(types: Tensor, is_earlier: Tensor) -> Tensor:
    """[passages, pointers, rows, nodes], from the types [passages, 1, nodes] pointed at."""
    is_mention = types == NodeType.MENTION
    special = {
        Pointer.ANTECEDENT: is_mention & is_earlier,
        Pointer.SPEAKER: is_mention | ((types == NodeType.SPEECH) & is_earlier),
        Pointer.TAG: types == NodeType.VERB,
    }
    allowed = (special.get(each, is_mention).expand(-1, len(is_earlier), -1) for each in Pointer)
    return torch.stack(list(allowed), 1)
