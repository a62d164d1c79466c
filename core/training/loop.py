"""The training loop that the networks share: AdamW, a schedule, and checkpoints to resume from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn

from core.files import replacing
from core.progress import Progress

Losses = Callable[[int], Iterator[dict[str, Tensor]]]
"""Given a seed, the named losses of one fresh batch after another."""

_WARM_UP = 0.03  # of the steps
_CHECKPOINT_STEPS = 250
_LONGEST_GRADIENT = 1.0
_SMOOTHING = 0.02  # of the running mean of each loss


@dataclass(frozen=True)
class Schedule:
    steps: int
    learning_rate: float
    weight_decay: float = 0.02

    def rate(self, step: int) -> float:
        """A short warm-up, then linear decay."""
        done = (step + 1) / self.steps
        return self.learning_rate * min(done / _WARM_UP, 1.01 - done)


def fit(
    network: nn.Module, losses: Losses, schedule: Schedule, checkpoint: Path, progress: Progress
) -> dict[str, float]:
    """Train in place, going on from the checkpoint if there is one. Returns the recent losses."""
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True
    )
    first = _resume(network, optimiser, checkpoint) if checkpoint.exists() else 0
    recent: dict[str, float] = {}
    network.train()
    torch.set_flush_denormal(True)  # tiny gradients would otherwise slow a CPU down severalfold
    batches = losses(first)  # seeded by the step, so that a resumed run does not repeat itself
    for step in range(first, schedule.steps):
        parts = next(batches)
        optimiser.param_groups[0]["lr"] = schedule.rate(step)
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        nn.utils.clip_grad_norm_(network.parameters(), _LONGEST_GRADIENT)
        optimiser.step()
        for name, loss in parts.items():
            mean = recent.get(name, loss.item())
            recent[name] = mean + _SMOOTHING * (loss.item() - mean)
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == schedule.steps:
            _save(network, optimiser, step + 1, checkpoint)
        progress(f"Training the {checkpoint.stem} network", step + 1, schedule.steps)
    network.eval()
    return recent


def _save(network: nn.Module, optimiser: torch.optim.Optimizer, step: int, path: Path) -> None:
    tensors = {f"network {name}": tensor for name, tensor in network.state_dict().items()}
    for parameter, state in optimiser.state_dict()["state"].items():
        tensors |= {f"optimiser {parameter} {name}": tensor for name, tensor in state.items()}
    tensors["step"] = torch.tensor(step)
    with replacing(path) as draft:
        draft.write_bytes(save({name: tensor.contiguous() for name, tensor in tensors.items()}))


def _resume(network: nn.Module, optimiser: torch.optim.Optimizer, path: Path) -> int:
    tensors = load_file(path)
    weights: dict[str, Tensor] = {}
    states: dict[int, dict[str, Tensor]] = {}
    for key, tensor in tensors.items():
        match key.split():
            case ["network", name]:
                weights[name] = tensor
            case ["optimiser", parameter, name]:
                states.setdefault(int(parameter), {})[name] = tensor
    network.load_state_dict(weights)
    optimiser.load_state_dict(optimiser.state_dict() | {"state": states})
    return int(tensors["step"])
