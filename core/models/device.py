"""Where networks run."""

import torch


def best_device() -> torch.device:
    """A GPU where there is one, else the CPU."""
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
