"""Networks on disk: half floats in safetensors, which can hold no code."""

from pathlib import Path
from typing import TypeVar

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from core.errors import CraftError
from core.files import replacing

Network = TypeVar("Network", bound=nn.Module)

_FORMAT = {"format": "1"}


def save_weights(network: nn.Module, path: Path) -> None:
    tensors = {
        name: (tensor.half() if tensor.is_floating_point() else tensor).contiguous()
        for name, tensor in network.state_dict().items()
    }
    with replacing(path) as temporary:
        temporary.write_bytes(save(tensors, _FORMAT))


def load_weights(network: Network, path: Path) -> Network:
    """The network with the file's weights, ready to be asked and not to be trained."""
    try:
        network.load_state_dict(load_file(path))
    except (OSError, SafetensorError, RuntimeError) as error:
        raise CraftError(
            f"The weights in {path} are missing, damaged or of another kind."
        ) from error
    return network.eval().requires_grad_(False)
