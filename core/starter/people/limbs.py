"""Sleeves, trouser legs and skirts, which are shaped afresh for each pose."""

from typing import NamedTuple

import numpy as np

from core.starter.people.bodies import Body
from core.starter.people.shapes import (
    CIRCLE,
    HALF_CIRCLE,
    Points,
    Shapes,
    direction,
    grown,
    hull,
    turn,
)
from core.starter.people.pose import Pose
from core.starter.people.skeleton import Limb, Skeleton
from core.starter.people.wardrobe import Garment

TAPER = 0.34  # how much thinner a limb is at its end than at its root
EDGE = 0.0055  # metres of darker rim, which tells a limb from cloth of its own colour behind it
_BARE = 0.84  # a limb's thickness over its sleeve's
_CUFF = 0.06  # of the limb's length
_HEM = 0.05
_CAPE_LENGTH = 0.5  # of the legs
_CAPE_SWING = 3  # times as far as a skirt
_SQUARE_END = 0.25 * HALF_CIRCLE.real + 1j * HALF_CIRCLE.imag  # cloth ends in a shallow curve


class _Stretch(NamedTuple):
    """Part of a limb in one paint."""

    start: float
    end: float
    radius: float  # at the limb's root
    paint: str


def clothed(limb: Limb, radius: float, garment: Garment, start: float = 0.0) -> Shapes:
    """An arm or a leg in its garment, from this share of the way down it."""
    stretches = []
    if garment.length < 1:
        stretches.append(_Stretch(max(start, garment.length - _CUFF), 1, radius * _BARE, "skin"))
    if garment.length > start:
        stretches.append(_Stretch(start, garment.length, radius, garment.paint))
        if garment.cuff:
            stretches.append(_Stretch(garment.length - _CUFF, garment.length, radius, garment.cuff))

    polygons: list[Points] = []
    paints: list[str] = []
    for stretch in stretches:
        bones = [(stretch.start, stretch.end)]
        if stretch.start < 0.5 < stretch.end:
            bones = [(stretch.start, 0.5), (0.5, stretch.end)]
        for rim, paint in ((EDGE, f"{stretch.paint}-dark"), (0, stretch.paint)):
            for bone in bones:
                polygons.append(_bone(limb, stretch, *bone, rim))
                paints.append(paint)
    return Shapes(np.concatenate(polygons), tuple(map(len, polygons)), tuple(paints))


def _bone(limb: Limb, stretch: _Stretch, start: float, end: float, rim: float) -> Points:
    top, bottom = limb.at(start), limb.at(end)
    ahead = direction(bottom - top)
    top_radius = stretch.radius * (1 - TAPER * start) + rim
    bottom_radius = stretch.radius * (1 - TAPER * end) + rim
    top_end = HALF_CIRCLE if start in (0, 0.5) else _SQUARE_END
    bottom_end = HALF_CIRCLE if end == 0.5 else _SQUARE_END
    if start in (0, 0.5):  # the rim fades out toward a joint, so that no seam shows there
        top += ahead * rim * 1.5
    ends = (top - ahead * top_radius * top_end, bottom + ahead * (rim + bottom_radius * bottom_end))
    return np.concatenate(ends)


def drape(body: Body, skeleton: Skeleton, garment: Garment, sway: float) -> Shapes:
    """A skirt or a coat's tails."""
    cloth = hull(drape_points(body, skeleton, garment, sway))
    above_hem = hull(drape_points(body, skeleton, garment, sway, shorter=_HEM))
    layers = [
        Shapes.polygon(grown(cloth, EDGE), f"{garment.drape_paint}-dark"),
        Shapes.polygon(cloth, garment.hem or garment.drape_paint),
        Shapes.polygon(above_hem, garment.drape_paint),
    ]
    return Shapes.stack(layers)


def cape(body: Body, skeleton: Skeleton, pose: Pose) -> Points:
    """Cloth that hangs from the shoulders, and streams out as it sways."""
    shoulders = [skeleton.chest.at(body.fit(side)) for side in (-46 - 94j, 44 - 94j)]
    swing = turn(_CAPE_SWING * max(pose.sway, 0) + pose.breath)
    drop = body.torso + body.leg * _CAPE_LENGTH * (1 - pose.seated)
    hem = swing * (1j * drop + 1j * max(body.widths) * 0.9 * _SQUARE_END) - 1j * body.torso
    return np.concatenate([shoulders[::-1], skeleton.hips.origin + skeleton.hips.axis * hem[::-1]])


def drape_points(
    body: Body, skeleton: Skeleton, garment: Garment, sway: float, shorter: float = 0.0
) -> Points:
    """Points over which cloth is stretched: the waist, the seat, the knees, and a hem round each leg."""
    length = garment.drape - shorter
    girth = body.leg_radius + EDGE
    width = girth + garment.flare * body.leg * length / garment.drape
    waist = [skeleton.hips.at(body.fit(side)) for side in (-49 - 22j, 49 - 22j)]
    points = [np.array(waist)]
    legs = (skeleton.near_leg, skeleton.far_leg)
    fall = sum(leg.at(length) - leg.at(length / 2) for leg in legs)
    for leg in legs:
        hem = leg.at(length)
        ahead = direction(fall + hem - leg.root) * turn(sway)
        swing = 1j * ahead * np.radians(sway) * body.leg * length / 2
        points += [leg.root + girth * CIRCLE, hem + swing + ahead * width * _SQUARE_END]
        if length > 0.5:
            points.append(leg.joint + girth * CIRCLE)
    return np.concatenate(points)
