"""What SAM and the detector share: loading quietly, and taking pictures."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError
from transformers.utils import logging

from core.errors import CraftError
from core.ingest.rasters import resized
from core.library.segment import Pixels
from core.models.device import best_device


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    """Keeps the library's own bars and notices off the terminal, and names a damaged model."""
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        yield
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise CraftError(f"The model in {folder} is damaged: delete it, and try again.") from error


def as_input(
    picture: Pixels, side: int, mean: Sequence[float], deviation: Sequence[float]
) -> torch.Tensor:
    """[1, 3, side, side]: the picture squashed to a square, as these models were trained."""
    square = (resized(picture, (side, side)) / 255 - np.array(mean)) / np.array(deviation)
    return torch.from_numpy(square).float().permute(2, 0, 1)[None].to(best_device())
