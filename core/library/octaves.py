"""Sizes on a ladder of a few steps, so that a picture drawn for one size serves those near it."""

from math import ceil, log2

SMOOTH_STEPS = 4  # so it is shrunk by at most a fifth, which bilinear sampling does cleanly


def stepped_up(size: float, steps_an_octave: int = 1) -> float:
    """The least size on the ladder that is no smaller than this one."""
    return float(2 ** (ceil(log2(size) * steps_an_octave) / steps_an_octave))
