"""Spares the garbage collector from searching what will last as long as the process."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# At Python's usual 700, a frame's passing objects start collections, and every few seconds a full
# one takes 30 ms.
_YOUNG_OBJECTS = 10_000


def collect_garbage_seldom() -> None:
    gc.set_threshold(max(gc.get_threshold()[0], _YOUNG_OBJECTS))


@contextmanager
def without_collecting_garbage() -> Iterator[None]:
    """For work that makes many lasting objects. They then count as old, and are seldom searched."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.unfreeze()  # into the oldest generation
        gc.enable()
