"""Where a bubble goes: over no face, near its speaker's, and if it can be, above it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.render.lettering.occupancy import Occupancy, covered
from core.render.lettering.sheet import MARGIN
from core.render.shots.composition import Boxes
from core.scene.geometry import Box

TAIL = 34  # the gap that a bubble likes to keep from its speaker's face
_CLEARANCE = 12  # that it keeps from every face: samples miss a little of a nod or a hop
_GRID = 20  # between the places that are tried
_WALKING = 90  # a speaker who moves further than this takes the bubble along
_ALONG_THE_TAIL = (0.2, 0.5, 0.8)

# What each fault costs, against one unit for each unit by which the gap is too large.
_CRAMPED = 7  # for each unit by which the gap is too small, since a stub of a tail points nowhere
_SIDEWAYS = 0.22  # for each unit by which it is beside the face rather than above it
_LOW = 1.2  # for each unit by which its middle is below the top of the face
_HIDING = 260  # for the whole of a body or a prop
_AMBIGUOUS = 1.5  # for each unit by which another face is nearer
_CROSSING = 400  # for a tail that runs over another face


@dataclass(frozen=True)
class BubblePlace:
    """A bubble's box at each sampled moment, and the cost of putting it there."""

    boxes: Boxes
    cost: float


def best_place(
    width: float, height: float, speaker: str, seen: list[Occupancy], sheet: Box
) -> BubblePlace | None:
    """The cheapest place for a bubble of this size, or None if every place covers a face."""
    last_left, last_top = sheet.right - MARGIN - width, sheet.bottom - MARGIN - height
    lefts, tops = np.meshgrid(
        np.arange(MARGIN, last_left, _GRID), np.arange(MARGIN, last_top, _GRID)
    )
    if not lefts.size:
        return None
    path = np.array([sample.faces[speaker].centre.x for sample in seen])
    drifts = path - path.mean() if np.ptp(path) > _WALKING else np.zeros(len(seen))
    tracks, costs = [], np.zeros(lefts.size)
    for sample, drift in zip(seen, drifts, strict=True):
        left, top = (lefts.ravel() + drift).clip(MARGIN, last_left), tops.ravel()
        tracks.append(np.stack([left, top, left + width, top + height]).T)  # quick by the column
        costs += _costs(tracks[-1], speaker, sample) / len(seen)
    best = int(costs.argmin())
    if np.isinf(costs[best]):
        return None
    return BubblePlace(np.array([places[best] for places in tracks]), float(costs[best]))


def _costs(places: Boxes, speaker: str, sample: Occupancy) -> NDArray[np.float64]:
    own = sample.faces[speaker]
    middles = (places[:, :2] + places[:, 2:]) / 2
    gaps = _gaps(places, own)
    costs = np.maximum(gaps - TAIL, _CRAMPED * (TAIL - gaps))
    costs += _SIDEWAYS * np.abs(middles[:, 0] - own.centre.x)
    costs += _LOW * (middles[:, 1] - own.top).clip(min=0)
    costs += _HIDING * covered(places, sample.bodies)
    roots = np.clip(own.centre, places[:, :2], places[:, 2:])
    for other in (box for entity, box in sample.faces.items() if entity != speaker):
        costs += _AMBIGUOUS * (gaps - _gaps(places, other)).clip(min=0)
        for share in _ALONG_THE_TAIL:
            points = roots + share * (own.centre - roots)
            costs += _CROSSING * (_gaps(np.tile(points, 2), other) == 0)
    for box in sample.faces.values():
        costs[_gaps(places, box) < _CLEARANCE] = np.inf
    return np.asarray(costs)


def _gaps(places: Boxes, box: Box) -> NDArray[np.float64]:
    """The distance from each place to a box; 0 where they overlap."""
    left, top, right, bottom = places.T
    across = np.maximum(left - box.right, box.left - right).clip(min=0)
    down = np.maximum(top - box.bottom, box.top - bottom).clip(min=0)
    return np.asarray(np.sqrt(across**2 + down**2))
