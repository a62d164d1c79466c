"""Networks on disk: half floats in safetensors, with the name and options of their class."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Json, PositiveInt, ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from core.errors import CraftError
from core.files import OutputType, replacing
from core.models.blueprint import Blueprint, Module

FORMAT = 1


class _Mark(BaseModel):
    """The part of the metadata that every version shares."""

    format: PositiveInt = 1


class _Notes(BaseModel):
    network: Json[Blueprint] | None = None


@dataclass(frozen=True)
class WeightsFile:
    path: Path
    blueprint: Blueprint | None
    tensors: dict[str, Tensor]

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with safe_open(path, "pt") as file:
                metadata = file.metadata() or {}
                if (version := _Mark.model_validate(metadata).format) > FORMAT:
                    raise CraftError(
                        f"The weights in {path} are from a newer version of Craft: they have "
                        f"format {version}, and this version opens format {FORMAT}."
                    )
                names = file.keys()
                tensors = {name: file.get_tensor(name) for name in names}
            return cls(path, _Notes.model_validate(metadata).network, tensors)
        except (OSError, SafetensorError, ValidationError) as error:
            raise _unusable(path) from error

    def fill(self, network: Module) -> Module:
        """The network with these weights, ready to be asked and not to be trained."""
        try:
            network.load_state_dict(self.tensors)
        except RuntimeError as error:
            raise _unusable(self.path) from error
        if not all(tensor.sum().isfinite() for tensor in network.state_dict().values()):
            raise _unusable(self.path)
        return network.eval().requires_grad_(False)

    def start(self, network: Module) -> Module:
        """The network, to be trained on from these weights. Either may have further parts."""
        own = network.state_dict()
        if not (
            self.tensors
            and (own.keys() <= self.tensors.keys() or self.tensors.keys() <= own.keys())
        ):
            raise _unusable(self.path)
        shared = {name: self.tensors.get(name, tensor) for name, tensor in own.items()}
        return replace(self, tensors=shared).fill(network).requires_grad_(True)


def _holds_weights(path: Path) -> bool:
    """Whether a file is as `save_weights` leaves it, in this format or an earlier one."""
    try:
        with safe_open(path, "pt") as file:
            metadata, names = file.metadata() or {}, file.keys()
            number_types = {file.get_slice(name).get_dtype() for name in names}
        is_known = _Mark.model_validate(metadata).format <= FORMAT
    except (SafetensorError, ValidationError):
        return False
    floats = {name for name in number_types if "F" in name}
    return is_known and metadata.keys() <= {"format", "network"} and floats == {"F16"}


WEIGHTS_FILE = OutputType("weights", _holds_weights)


def save_weights(network: nn.Module, path: Path, blueprint: Blueprint | None = None) -> None:
    tensors = {
        name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().contiguous()
        for name, tensor in network.state_dict().items()
    }
    metadata = {"format": str(FORMAT)}
    if blueprint:
        metadata["network"] = blueprint.model_dump_json()
    with replacing(path, WEIGHTS_FILE) as draft:
        draft.write_bytes(save(tensors, metadata))


def load_network(kind: type[Module], path: Path, usual: type[Module] | None = None) -> Module:
    """The network that a file describes. A file that describes none holds the `usual` one."""
    file = WeightsFile.read(path)
    try:
        network = file.blueprint.build(kind) if file.blueprint else (usual or kind)()
    except CraftError as error:
        raise CraftError(f"Cannot load {path}. {error}") from error
    return file.fill(network)


def _unusable(path: Path) -> CraftError:
    return CraftError(f"The weights in {path} are missing, damaged or of another kind.")
