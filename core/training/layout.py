"""Training and measuring the layout composer."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import log

import numpy as np
import torch
from torch import Tensor

from core.language.encoder import Vectors
from core.library.anchors import kind_of
from core.models.inputs import Batch, Fact
from core.models.layers import cell_centres
from core.models.layout_composer import (
    CONTACTS,
    GRID,
    KEY_MOMENTS,
    SEEN_MOMENTS,
    SIGNS,
    LayoutComposer,
)
from core.models.losses import LayoutTruth, cell_of, layout_losses
from core.scene.placement import Span
from core.training.examples import Example, Material, batched

_BATCH = 48


class LayoutLesson:
    def __init__(self, material: Material) -> None:
        self.network = self.trainee = LayoutComposer()
        self._material = material

    def losses(self, seed: int) -> Iterator[dict[str, Tensor]]:
        for examples in batched(self._material.examples("train", seed, SEEN_MOMENTS), _BATCH, seed):
            yield layout_losses(self.network, *_tensors(examples))

    def measure(self, count: int) -> dict[str, float]:
        """On the test split: the heatmap's NLL, and its peak's distance from the truth."""
        examples = list(islice(self._material.examples("test", 0, SEEN_MOMENTS), count))
        batch, truth = _tensors(examples)
        logits = self.network.survey(batch).logits
        peaks = cell_centres(GRID)[logits.argmax(1)]
        return {
            "nll": torch.nn.functional.cross_entropy(logits, cell_of(truth.start)).item(),
            "uniform nll": log(GRID * GRID),
            "distance": (peaks - truth.start).norm(dim=1).mean().item(),
        }


def _tensors(examples: Sequence[Example]) -> tuple[Batch, LayoutTruth]:
    spans = [example.truth() for example in examples]
    travels = np.array([_travel(span) for span in spans])
    follows, in_front, contacts = [], [], []
    for example, span, travel in zip(examples, spans, travels, strict=True):
        entities = example.situation.entities
        for row in example.situation.facts[:, Fact.IS_PLACED].nonzero()[0].tolist():
            other = example.truth(row)
            follows.append(travel.any() and np.abs(travel - _travel(other)).max() < 1e-4)
            in_front.append(span.depth > other.depth)
            contacts.append(CONTACTS.index(_contact(span, entities[0], other, entities[row])))
    starts = [e.clip.camera.view.fraction(e.truth().track.keys[0].foot) for e in examples]
    truth = LayoutTruth(
        start=torch.tensor(starts, dtype=torch.float32),
        log_scale=torch.tensor([log(span.track.keys[0].scale) for span in spans]),
        direction=torch.tensor([SIGNS.index(np.sign(travel[-1, 0])) for travel in travels]),
        travel=torch.from_numpy(travels),
        follows=torch.tensor(np.array(follows, np.float32)),
        in_front=torch.tensor(in_front, dtype=torch.float32),
        contact=torch.tensor(contacts, dtype=torch.int64),
    )
    return Batch.of([example.situation for example in examples]), truth


def _travel(span: Span) -> Vectors:
    feet = np.array([span.track.at(moment).foot for moment in KEY_MOMENTS], np.float32)
    return np.asarray(feet[1:] - feet[0])


def _contact(own: Span, own_id: str, other: Span, other_id: str) -> tuple[str, str] | None:
    for span, support, role in ((own, other_id, "dependant"), (other, own_id, "support")):
        if span.track.attachment and span.track.attachment.support == support:
            return kind_of(span.track.attachment.to), role
    return None
