"""Ends the process without taking PyTorch and the library apart, which takes a quarter second."""

import atexit
import os
import sys
from contextlib import suppress


class QuickExit:
    """Make it before anything else can ask to run at exit, so that all of that still runs."""

    def __init__(self) -> None:
        self.status: int | None = None  # until it is set, the process ends as usual
        atexit.register(self._leave)

    def _leave(self) -> None:
        # Qt saves the user's settings as it is taken apart.
        if self.status is not None and "PySide6" not in sys.modules:
            with suppress(OSError, ValueError):  # Python then reports the output as it always does
                print(end="", flush=True)
                os._exit(self.status)
