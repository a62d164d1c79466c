"""Anchors for segments that do not state them, estimated from the mask."""

from functools import lru_cache

import numpy as np

from core.library.segment import Anchor, Outline, Segment
from core.scene.placement import Variant

BROUGHT_TO = {
    "head": ("band", "foot"),
    "eyes": ("lenses", "middle"),
    "neck": ("collar", "middle"),
    "hand": ("grip", "middle"),
    "seat": ("hips", "foot"),
    "top": ("foot", "foot"),
}
"""For each kind of anchor on a support: the dependant's own anchor for it, and the fall-back."""

_MASK_PIXELS = 48
_SINK = 0.06  # of the height: what rests on a curved edge sinks in a little, so that no gap shows


def kind_of(name: str) -> str:
    """The kind of an anchor: "seat" for "seat2"."""
    return name.rstrip("0123456789")


def find_anchor(segment: Segment, outline: Outline, name: str) -> Anchor:
    """The stated anchor, else the first of its kind, else an estimate, else the foot point."""
    kind = kind_of(name)
    if stated := outline.anchors.get(name) or outline.anchors.get(kind):
        return stated
    if kind in ("middle", "grip", "lenses", "collar"):
        return Anchor(*outline.box.centre)
    if kind in BROUGHT_TO:
        return _estimate(segment)[kind]
    return Anchor(0.0, 0.0)


@lru_cache(maxsize=256)
def _estimate(segment: Segment) -> dict[str, Anchor]:
    record = segment.record
    sprite = segment.draw(0.0, Variant(), _MASK_PIXELS / max(record.height, record.width))
    mask = sprite.pixels[..., 3] > 127
    rows, columns = mask.shape
    skyline = np.where(mask.any(axis=0), mask.argmax(axis=0), rows - 1) / rows
    across = (np.arange(columns) + 0.5) / columns
    front = {"left": 0.15, "right": 0.85, None: 0.5}[record.facing]

    # The head is the highest point near the front; the back is whatever tops the middle.
    peak = int((skyline + np.abs(across - front)).argmin())
    head_width = 0.4 * min(record.height, record.width)
    back = Anchor(*sprite.box.at(0.5, float(skyline[columns // 2]) + _SINK))

    def below_peak(share: float) -> Anchor:
        return Anchor(
            *sprite.box.at(float(across[peak]), float(skyline[peak]) + share), width=head_width
        )

    return {
        "head": below_peak(2 * _SINK),
        "eyes": below_peak(0.2),
        "neck": below_peak(0.4),
        "hand": Anchor(*sprite.box.at(front if record.facing else 0.85, 0.5)),
        "seat": back,
        "top": back,
    }
