"""Networks on disk: half floats in safetensors, with the name and options of their class."""

from inspect import signature
from pathlib import Path
from pkgutil import resolve_name
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import nn

from core.errors import CraftError
from core.files import replacing

Module = TypeVar("Module", bound=nn.Module)


class Blueprint(BaseModel):
    """How a network or a loss is built: its `class` as "module:Name", then its options."""

    model_config = ConfigDict(extra="allow", frozen=True, serialize_by_alias=True)
    __pydantic_extra__: dict[str, JsonValue]
    name: str = Field(alias="class")

    def build(self, kind: type[Module], *arguments: object) -> Module:
        """Nothing but a subclass of `kind` is ever called."""
        try:
            found = resolve_name(self.name)
        except (ImportError, AttributeError, ValueError) as error:
            raise CraftError(
                f'Cannot find the class "{self.name}": {error}. Is its folder on PYTHONPATH?'
            ) from error
        if not (isinstance(found, type) and issubclass(found, kind)):
            raise CraftError(f'"{self.name}" is not a subclass of {kind.__name__}.')
        try:
            _check_switches(found, self.__pydantic_extra__)
            return found(*arguments, **self.__pydantic_extra__)
        except (TypeError, ValueError) as error:
            raise CraftError(f'Cannot build "{self.name}": {error}.') from error


def save_weights(network: nn.Module, path: Path, blueprint: Blueprint | None = None) -> None:
    tensors = {
        name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().contiguous()
        for name, tensor in network.state_dict().items()
    }
    metadata = {"network": blueprint.model_dump_json()} if blueprint else None
    with replacing(path) as temporary:
        temporary.write_bytes(save(tensors, metadata))


def load_weights(network: Module, path: Path) -> Module:
    """The network with the file's weights, ready to be asked and not to be trained."""
    try:
        network.load_state_dict(load_file(path))
    except (OSError, SafetensorError, RuntimeError) as error:
        raise _unusable(path) from error
    return network.eval().requires_grad_(False)


def load_network(kind: type[Module], path: Path, usual: type[Module] | None = None) -> Module:
    """The network that a file describes. A file that describes none holds the `usual` one."""
    try:
        with safe_open(path, "pt") as file:
            described = (file.metadata() or {}).get("network")
        network = (
            Blueprint.model_validate_json(described).build(kind) if described else (usual or kind)()
        )
    except (OSError, SafetensorError, ValidationError) as error:
        raise _unusable(path) from error
    except CraftError as error:
        raise CraftError(f"Cannot load {path}. {error}") from error
    return load_weights(network, path)


def _check_switches(kind: type, options: dict[str, JsonValue]) -> None:
    """TOML has no `False`, and as a string it would leave a switch on."""
    for name, parameter in signature(kind).parameters.items():
        if parameter.annotation is bool and not isinstance(options.get(name, True), bool):
            raise ValueError(f"{name} is true or false")


def _unusable(path: Path) -> CraftError:
    return CraftError(f"The weights in {path} are missing, damaged or of another kind.")
