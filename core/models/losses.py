"""What the networks are trained to make small."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.models.inputs import Batch
from core.models.layers import cell_centres, mlp, sum_by
from core.models.layout_composer import GRID, SIGNS, LayoutComposer

MARGIN = 0.2


class LayoutTruth(NamedTuple):
    """S situations and E placed entities, in the batch's order."""

    start: Tensor  # (S, 2): fractions of the view
    log_scale: Tensor  # (S,)
    direction: Tensor  # (S,): index into SIGNS
    travel: Tensor  # (S, later keys, 2)
    follows: Tensor  # (E,): whether it moves exactly as that entity does
    in_front: Tensor  # (E,)
    contact: Tensor  # (E,): index into CONTACTS


def cell_of(fractions: Tensor) -> Tensor:
    """The heatmap's cell, counted row by row, for each point (..., 2) in fractions of the view."""
    column, row = (fractions * GRID).long().clamp(0, GRID - 1).unbind(-1)
    return row * GRID + column


def layout_losses(network: LayoutComposer, batch: Batch, truth: LayoutTruth) -> dict[str, Tensor]:
    """The negative log-likelihood of each part of the true layout, per situation."""
    count, owner = len(batch), batch.placed_owner
    rows = torch.arange(count)
    survey = network.survey(batch)
    cell = cell_of(truth.start)
    centre = cell_centres(GRID).to(truth.start)[cell]
    plan = network.plan(batch, survey, centre[:, None])

    # One choice among the three directions and following any placed entity.
    own_way, following = plan.direction[:, 0].exp(), plan.follows[:, 0].exp()
    followed = sum_by(following * truth.follows, owner, count)
    is_led = sum_by(truth.follows, owner, count) > 0
    right_way = torch.where(is_led, followed, own_way[rows, truth.direction])
    any_way = own_way.sum(1) + sum_by(following, owner, count)

    moves = (truth.direction != SIGNS.index(0)) & ~is_led
    travel = plan.travel.surprise(truth.travel[:, None, None])[rows, 0, truth.direction]
    in_front = functional.binary_cross_entropy_with_logits(
        plan.in_front[:, 0], truth.in_front, reduction="sum"
    )
    contact = functional.cross_entropy(plan.contact[:, 0], truth.contact, reduction="sum")
    return {
        "place": functional.cross_entropy(survey.logits, cell),
        "offset": plan.offset.surprise(GRID * (truth.start - centre)[:, None]).mean(),
        "size": plan.log_scale.surprise(truth.log_scale[:, None]).mean() / 2,
        "direction": (any_way.log() - right_way.log()).mean(),
        "travel": (travel.mean((1, 2)) * moves).mean(),
        "depth": in_front / count / 2,
        "contact": contact / count,
    }


def triplet_loss(similarity: Tensor, is_match: Tensor) -> Tensor:
    """The hinge over all triplets, in both directions.

    `similarity` and `is_match` are (queries, targets). Target i belongs to query i, and any further
    targets are only negatives. The mean is over the triplets that still violate the margin, so
    that the many easy ones do not drown them.
    """
    count = len(similarity)
    right = similarity.diagonal()
    wrong_target = (MARGIN + similarity - right[:, None]).relu() * ~is_match
    wrong_query = ((MARGIN + similarity[:, :count] - right).relu()) * ~is_match[:, :count]
    hinges = torch.cat([wrong_target.flatten(), wrong_query.flatten()])
    return hinges.sum() / (hinges > 0).sum().clamp(min=count)


class WordLoss(nn.Module):
    """One classifier, shared by queries and targets, that names what an embedding shows."""

    def __init__(self, embedding_width: int, vocabulary: int) -> None:
        super().__init__()
        self.classifier = mlp(embedding_width, 256, vocabulary)
        self.gain = embedding_width**0.5

    def forward(self, embeddings: Tensor, words: Tensor) -> Tensor:
        """`words` is (rows, vocabulary), 1 for each word that is true of the row."""
        logits = self.classifier(self.gain * embeddings)
        return functional.cross_entropy(logits, words / words.sum(1, keepdim=True))
