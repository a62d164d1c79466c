"""Maps high dynamic range video to an ordinary picture, after ITU-R BT.2100 and BT.2408.

FFmpeg's scaler can do this too, but spends seven seconds on its table each time it starts.
"""

from functools import cache

import numpy as np
from av.video.reformatter import ColorTrc
from numpy.typing import NDArray
from PIL.ImageFilter import Color3DLUT

Colours = NDArray[np.float64]

_STEPS = 33
_PAPER_WHITE = 203.0  # nits
_KNEE = 0.25  # of paper white: what is brighter is compressed
_GAMMA = 2.2
_LUMINANCE = np.array([0.2627, 0.6780, 0.0593])
_TO_BT709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
)


def _pq_nits(signal: Colours) -> Colours:
    root = signal ** (1 / 78.84375)
    light: Colours = np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)
    return 10_000 * light ** (1 / 0.1593017578125)


def _hlg_nits(signal: Colours) -> Colours:
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    light: Colours = np.where(signal <= 0.5, signal**2 / 3, bright)
    luminance: Colours = light @ _LUMINANCE
    return 1_000 * light * luminance[:, None] ** 0.2


_NITS = {int(ColorTrc.SMPTE2084): _pq_nits, int(ColorTrc.ARIB_STD_B67): _hlg_nits}


@cache
def tone_map(transfer: int) -> Color3DLUT | None:
    """The filter for frames with this transfer function, or None if they need none."""
    if transfer not in _NITS:
        return None
    signal = np.indices((_STEPS,) * 3).reshape(3, -1)[::-1].T / (_STEPS - 1)  # red varies fastest
    light = np.maximum(_NITS[transfer](signal) / _PAPER_WHITE @ _TO_BT709.T, 0)
    # All three channels shrink alike, so that highlights keep their hue.
    peak = np.maximum(light.max(axis=1, keepdims=True), _KNEE)
    excess = (peak - _KNEE) / (1 - _KNEE)
    shown = _KNEE + (1 - _KNEE) * excess / (1 + excess)
    return Color3DLUT(_STEPS, ((light * shown / peak) ** (1 / _GAMMA)).ravel().tolist())
