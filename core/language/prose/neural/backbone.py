"""The pretrained part of the story network: RoBERTa, frozen, with a low-rank change to each layer.

It is written out here because importing `transformers` takes longer than reading a story.
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, linear

Published = Callable[[str], Tensor]
"""Gives a tensor of the published model by its name, such as "embeddings.LayerNorm.bias"."""

_HEADS = 12
_DROPOUT = 0.1
_POSITIONS = 512


class Size(NamedTuple):
    layers: int  # the lowest so many are kept
    rank: int  # of each change


class Adapted(nn.Module):
    """A frozen linear layer, plus a trained product of two thin matrices (Hu et al. 2021)."""

    weight: Tensor

    def __init__(self, published: Published, names: list[str], rank: int) -> None:
        super().__init__()
        weights = [published(f"{name}.weight") for name in names]
        weight = torch.cat(weights) if len(weights) > 1 else weights[0]  # `cat` would copy it
        self.register_buffer("weight", weight, persistent=False)
        self.bias = nn.Parameter(torch.cat([published(f"{name}.bias") for name in names]))
        outputs, inputs = weight.shape
        self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))
        self._is_merged = False

    def merge(self) -> None:
        """Adds the change to the frozen weight, which makes it quicker and ends its training."""
        merged = self.weight.addmm(self.up.detach(), self.down.detach())
        self.weight = merged.bfloat16() if _has_quick_bfloat16(merged.device) else merged
        self._is_merged = True

    def forward(self, inputs: Tensor) -> Tensor:
        outputs = linear(inputs, self.weight, self.bias)
        return outputs if self._is_merged else outputs + linear(linear(inputs, self.down), self.up)


class EncoderLayer(nn.Module):
    def __init__(self, published: Published, name: str, rank: int) -> None:
        super().__init__()
        projections = [f"{name}.attention.self.{each}" for each in ("query", "key", "value")]
        self.project = Adapted(published, projections, rank)
        self.gather = Adapted(published, [f"{name}.attention.output.dense"], rank)
        self.first_norm = _norm(published, f"{name}.attention.output.LayerNorm")
        self.widen = Adapted(published, [f"{name}.intermediate.dense"], rank)
        self.narrow = Adapted(published, [f"{name}.output.dense"], rank)
        self.second_norm = _norm(published, f"{name}.output.LayerNorm")
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        projected = self.project(states).unflatten(2, (3, _HEADS, -1))
        query, key, value = projected.permute(2, 0, 3, 1, 4)
        # PyTorch's fused attention takes twice as long to train in bfloat16 on a CPU.
        scores = query * key.shape[-1] ** -0.5 @ key.mT
        scores = scores if mask is None else scores.masked_fill(~mask, -torch.inf)
        attended = (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)
        states = self.first_norm(states + self.dropout(self.gather(attended)))
        changes = self.narrow(gelu(self.widen(states)))
        return self.second_norm.forward(states + self.dropout(changes))


class Backbone(nn.Module):
    """Its `state_dict` holds only what is trained."""

    pieces: Tensor
    positions: Tensor

    def __init__(self, published: Published, size: Size) -> None:
        super().__init__()
        positions = published("embeddings.position_embeddings.weight")[-_POSITIONS:]
        positions = positions + published("embeddings.token_type_embeddings.weight")[0]
        pieces = published("embeddings.word_embeddings.weight")
        self.register_buffer("pieces", pieces, persistent=False)
        self.register_buffer("positions", positions, persistent=False)
        self.size, self.width = size, pieces.shape[1]
        self.norm = _norm(published, "embeddings.LayerNorm")
        self.dropout = nn.Dropout(_DROPOUT)
        names = (f"encoder.layer.{number}" for number in range(size.layers))
        self.layers = nn.ModuleList(EncoderLayer(published, name, size.rank) for name in names)

    def forward(self, pieces: Tensor, is_real: Tensor | None = None) -> Tensor:
        """[windows, pieces, width], from ids [windows, pieces] and which of them are no padding."""
        embedded = self.pieces[pieces] + self.positions[: pieces.shape[1]]
        states: Tensor = self.dropout(self.norm(embedded))
        device = pieces.device
        with torch.autocast(device.type, torch.bfloat16, enabled=_has_quick_bfloat16(device)):
            for layer in self.layers:
                states = layer(states, None if is_real is None else is_real[:, None, None])
        return states.float()


def _has_quick_bfloat16(device: torch.device) -> bool:
    """Whether it multiplies in bfloat16 itself. Elsewhere that is emulated, and very slow."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _norm(published: Published, name: str) -> nn.LayerNorm:
    tensors = {part: published(f"{name}.{part}") for part in ("weight", "bias")}
    norm = nn.LayerNorm(len(tensors["weight"]))
    norm.load_state_dict(tensors)
    return norm
