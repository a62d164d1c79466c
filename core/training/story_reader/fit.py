"""Fits the story network to examples, a batch at a time."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from core.language.prose.neural.network import StoryNetwork
from core.training.story_reader.examples import StoryBatch, StoryExample, stacked
from core.training.story_reader.loss import loss_of

_WARM_UP = 0.06  # of the run
_WORDS_A_UNIT_OF_LOSS = 1_000


class Fitter:
    """Trains a network in place, on the device that it is on."""

    def __init__(self, network: StoryNetwork, backbone_rate: float, head_rate: float) -> None:
        self.network = network
        self._rates = (backbone_rate, head_rate)
        heads = (each for name, each in network.named_parameters() if "backbone." not in name)
        groups = [{"params": [*network.backbone.parameters()]}, {"params": [*heads]}]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)

    def step(self, examples: Sequence[StoryExample], share: float) -> None:
        """Learns from one batch, when this share of the run is done."""
        for group, rate in zip(self.optimiser.param_groups, self._rates, strict=True):
            group["lr"] = rate * min(share / _WARM_UP + 0.01, 1.0 - share)
        self.optimiser.zero_grad()
        torch.autograd.backward(self._loss(examples) / _WORDS_A_UNIT_OF_LOSS)
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self.optimiser.step()

    def _loss(self, examples: Sequence[StoryExample]) -> Tensor:
        network = self.network.train()
        device = network.backbone.pieces.device
        batch = StoryBatch(*(each.to(device) for each in stacked(examples)))
        pieces = network.backbone(batch.pieces, batch.is_real).flatten(0, 1)
        return loss_of(network, batch, network.states(pieces, batch.ends, batch.clues))
