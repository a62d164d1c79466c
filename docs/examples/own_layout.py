"""A layout network and a loss of one's own, which own_layout.toml names."""

import torch
from torch import Tensor, nn

from core.models.inputs import Batch
from core.models.layout_composer import LayoutComposer
from core.models.layout_losses import LayoutLoss, LayoutTruth
from core.models.layout_network import GRID, LayoutNetwork, Survey


class WithRowPrior(LayoutComposer):
    """Adds a learned preference for each row of the heatmap."""

    def __init__(self, *, gain: float) -> None:
        super().__init__()
        self.gain = gain
        self.rows = nn.Parameter(torch.zeros(GRID))

    def survey(self, batch: Batch) -> Survey:
        survey = super().survey(batch)
        prior = self.gain * self.rows.repeat_interleave(GRID)
        return survey._replace(logits=survey.logits + prior)


class PlaceFirst(LayoutLoss):
    """Counts the heatmap for more than the other parts."""

    def __init__(self, *, weight: float) -> None:
        super().__init__()
        self.weight = weight

    def forward(
        self, network: LayoutNetwork, batch: Batch, truth: LayoutTruth
    ) -> dict[str, Tensor]:
        losses = super().forward(network, batch, truth)
        return losses | {"place": self.weight * losses["place"]}
