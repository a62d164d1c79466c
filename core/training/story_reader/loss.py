"""How wrong the story network is about a batch."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from core.language.prose.neural.network import StoryNetwork
from core.language.prose.neural.questions import OF_EVERY_WORD, Question
from core.training.story_reader.examples import UNKNOWN, StoryBatch

# What is asked of a sentence is answered by each of its words, so each counts for less.
_WEIGHTS = {
    Question.PLACE: 0.06,
    Question.MOVES: 0.1,
    Question.LATER: 0.1,
    Question.LIGHT: 0.1,
    Question.SKY: 0.1,
    Question.OPENS: 0.5,
    Question.SPEECH: 0.5,
    Question.KIND: 0.5,
    Question.COUNT: 0.3,
    Question.PRONOUN: 0.3,
    Question.OLD: 0.3,
    Question.STORYBOOK: 0.3,
}
_SMOOTHING = 0.02
_OF_NODES = frozenset(Question) - OF_EVERY_WORD


def loss_of(network: StoryNetwork, batch: StoryBatch, states: Tensor) -> Tensor:
    """The sum over all answers and pointers, from the words' states [passages, words, width]."""
    answers = batch.answers.flatten(0, 1)
    is_word = (answers != UNKNOWN).any(1)
    answers, features = answers[is_word], network.features(states.flatten(0, 1)[is_word])
    is_node = (answers[:, [each in _OF_NODES for each in network.choices]] != UNKNOWN).any(1)
    of_nodes = features[is_node], answers[is_node]  # most choices are theirs, and they are few
    losses = []
    for column, question in enumerate(network.choices):
        own, right = of_nodes if question in _OF_NODES else (features, answers)
        logits = network.answers(question, own)
        loss = cross_entropy(logits, right[:, column], reduction="sum", label_smoothing=_SMOOTHING)
        losses.append(loss * _WEIGHTS.get(question, 1))
    chances = network.pointers(states, batch.nodes)[tuple(batch.aims.T)].log_softmax(1)
    missed = -chances.masked_fill(~batch.right, -torch.inf).logsumexp(1)
    return torch.stack([*losses, (missed * batch.weights).sum()]).sum()
