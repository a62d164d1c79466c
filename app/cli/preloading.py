"""Native libraries' first-time work, for another core to do while the main thread runs Python."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np


def load_torch_library() -> None:
    """Do a sixth of the work of `import torch`, on Linux. If it fails, the import will say why.

    Importing and `ctypes.CDLL` both keep the interpreter meanwhile. A call to `dlopen` does not.
    """
    torch = find_spec("torch")
    folder = Path(torch.origin).parent if torch and torch.origin else None
    for library in folder.glob("lib/libtorch_cpu.so") if folder else ():
        ctypes.CDLL(None).dlopen(os.fsencode(library), sys.getdlopenflags())


def make_colour_tables() -> None:
    """OpenCV does so at its first conversion to L*a*b*, which painting a thing or animal needs."""
    cv2.cvtColor(np.zeros((1, 1, 3), np.float32), cv2.COLOR_RGB2Lab)
