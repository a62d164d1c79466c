"""An animal's drawing, cut into the parts that move.

Each top-level group of the SVG is a part. `data-pivot` is the point that it turns about, and
`data-on` names the part that carries it. The animal faces right, and the ground is at y = 0.
"""

from dataclasses import dataclass
from math import ceil, floor
from xml.etree import ElementTree

import cv2
import numpy as np
from numpy.typing import NDArray

from core.library.segment import Pixels
from core.scene.geometry import Box, Point
from core.starter.props.art import Art

Points = NDArray[np.float64]  # (count, 3): x, y and 1
Matrix = NDArray[np.float64]  # (3, 3), for points as columns

_SURVEY_PIXELS = 128  # the size at which a part is drawn to find its outline
_SURVEY_MARGIN = 0.3  # of the longer side: legs hang from the origin, and wings spread
_FAINT = 24  # alpha below which a pixel is only a blurred edge; a whisker is just above
_BORDER = 3  # units of clear space around a part, so that its edge is never cut


@dataclass(frozen=True, eq=False)
class Part:
    art: Art  # cropped to the part
    hull: Points
    pivot: Point
    carrier: str | None


def cut(art: Art) -> dict[str, Part]:
    """The parts by name, from back to front."""
    view = art.view
    margin = _SURVEY_MARGIN * max(view.width, view.height)
    field = Box(view.left - margin, view.top - margin, view.right + margin, view.bottom + margin)
    parts = {}
    for group in ElementTree.fromstring(art.svg):
        hull = _hull(_alone(art, group, field))
        left, top, right, bottom = Box.around(hull[:, :2].tolist())
        crop = Box(
            floor(left) - _BORDER,
            floor(top) - _BORDER,
            ceil(right) + _BORDER,
            ceil(bottom) + _BORDER,
        )
        pivot = Point(*map(float, group.get("data-pivot", "0 0").split()))
        parts[group.attrib["id"]] = Part(
            _alone(art, group, crop), hull, pivot, group.get("data-on")
        )
    return parts


def onto(pixels: Pixels, view: Box) -> Matrix:
    """The map from the centres of a picture's pixels to the view that it shows."""
    rows, columns = pixels.shape[:2]
    across, down = view.width / columns, view.height / rows
    return np.array(
        [[across, 0, view.left + across / 2], [0, down, view.top + down / 2], [0, 0, 1]]
    )


def _alone(art: Art, group: ElementTree.Element, view: Box) -> Art:
    root = ElementTree.Element("{http://www.w3.org/2000/svg}svg")
    root.set("viewBox", f"{view.left} {view.top} {view.width} {view.height}")
    root.append(group)
    return Art(ElementTree.tostring(root, "unicode"), art.shades)


def _hull(art: Art) -> Points:
    pixels = art.bitmap(None, _SURVEY_PIXELS)
    solid = (pixels[..., 3] > _FAINT).astype(np.uint8)
    corners = cv2.convexHull(cv2.findNonZero(solid)).reshape(-1, 2)
    return np.column_stack([corners, np.ones(len(corners))]) @ onto(pixels, art.view).T
