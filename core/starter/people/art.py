"""The drawn parts of people: groups in SVG sheets, read as polygons.

Polygons can be bent to a build, recoloured and posed at any size without a cache of bitmaps.
A sheet uses paths, circles, ellipses, rectangles, groups and `use` with x and y. A paint is a hex
colour, or a variable such as `var(--hair-dark)` that each look fills in. Strokes lie under fills.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder

from core.starter.people.shapes import HALF_CIRCLE, Points, Shapes, grown
from core.starter.people.tables import FOLDER

_CURVE_STEP = 3.5  # a part is about 100 units across, and its curves look smooth at 4K
_LINE_STEP = 7.0
_FEWEST_STEPS = 4


@cache
def part(sheet: str, name: str) -> Shapes:
    """A group of a sheet. The part with no name is empty."""
    if not name:
        return Shapes.stack(())
    return Shapes.stack(_shapes(sheet, _groups(sheet)[name], {}))


def optional_part(sheet: str, name: str) -> Shapes:
    """A part that only some styles have, such as hair behind the head."""
    return part(sheet, name if name in _groups(sheet) else "")


@cache
def _groups(sheet: str) -> dict[str, Element]:
    root = ElementTree.parse(FOLDER / f"{sheet}.svg").getroot()
    return {element.attrib["id"]: element for element in root.iter() if "id" in element.attrib}


def _shapes(sheet: str, element: Element, inherited: Mapping[str, str]) -> Iterator[Shapes]:
    style = {**inherited, **element.attrib}
    if element.tag.endswith("}g"):
        for child in element:
            yield from _shapes(sheet, child, style)
    elif element.tag.endswith("}use"):
        offset = complex(float(element.get("x", 0)), float(element.get("y", 0)))
        used = _groups(sheet)[element.attrib["href"].removeprefix("#")]
        yield Shapes.stack(_shapes(sheet, used, style)).placed(offset)
    else:
        for contour in _contours(element):
            if "stroke" in style:
                widen = grown if "fill" in style else _ribbon
                stroke = widen(contour, float(style["stroke-width"]) / 2)
                yield Shapes.polygon(stroke, _paint(style["stroke"]))
            if "fill" in style:
                yield Shapes.polygon(contour, _paint(style["fill"]))


def _paint(value: str) -> str:
    return value.removeprefix("var(--").removesuffix(")")


def _contours(element: Element) -> list[Points]:
    builder, pen = PathBuilder(), RecordingPen()
    builder.add_path_from_element(element)
    parse_path(builder.paths[0], pen)
    contours: list[list[complex]] = []
    for command, pairs in pen.value:
        controls = [complex(*pair) for pair in pairs]
        if command == "moveTo":
            contours.append(controls)
        elif controls:
            contours[-1].extend(_along([contours[-1][-1], *controls]))
    return [np.array(contour) for contour in contours]


def _along(controls: list[complex]) -> Points:
    """Points along a Bézier curve, after its start. Lines get them too, so that they can bend."""
    curve = np.array(controls)[:, None]
    length = np.abs(np.diff(curve, axis=0)).sum()
    step = _LINE_STEP if len(controls) == 2 else _CURVE_STEP
    steps = max(_FEWEST_STEPS, round(length / step))
    shares = np.arange(1, steps + 1) / steps
    while len(curve) > 1:
        curve = curve[:-1] + shares * (curve[1:] - curve[:-1])
    return np.asarray(curve[0], np.complex128)


def _ribbon(line: Points, radius: float) -> Points:
    """The area that a round pen covers along a line."""
    tangents = np.gradient(line)
    ahead = radius * np.exp(1j * np.angle(tangents))
    if abs(line[0] - line[-1]) < 1e-6:
        ahead[0] = ahead[-1] = (ahead[0] + ahead[-1]) / 2
        return np.concatenate([line - 1j * ahead, (line + 1j * ahead)[::-1]])
    round_end = HALF_CIRCLE[2:-1:2]
    sides = (
        line - 1j * ahead,
        line[-1] + ahead[-1] * round_end,
        (line + 1j * ahead)[::-1],
        line[0] - ahead[0] * round_end,
    )
    return np.concatenate(sides)
