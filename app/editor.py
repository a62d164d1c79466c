"""Starts the editor. Nothing here imports Qt until the system is known to support it."""

import importlib.util
import sys
from ctypes import CDLL
from pathlib import Path

from platformdirs import user_data_path

from app.display import check_display


def launch(project: Path | None = None) -> int:
    """Show the window, and return the exit status once it has closed."""
    check_display()
    _preload_torch_runtime()
    from app.application import run

    return run(project, user_data_path("craft", appauthor=False))


def _preload_torch_runtime() -> None:
    """On Windows, torch's c10.dll can fail to initialise after Qt's libraries, but not before."""
    torch = importlib.util.find_spec("torch")
    if sys.platform == "win32" and torch and torch.origin:
        CDLL(str(Path(torch.origin).parent / "lib" / "c10.dll"))
