"""Rebuild resources/emoji/art.json from the tables beside it and the Fluent Emoji package.

npm pack @iconify-json/fluent-emoji-flat@1.2.6
.venv/bin/python scripts/build_emoji.py iconify-json-fluent-emoji-flat-1.2.6.tgz
"""

import json
import re
import tarfile
import tomllib
from collections.abc import Sequence
from math import atan2, cos, dist, exp, hypot, radians
from pathlib import Path
from xml.etree import ElementTree

import cv2
import numpy as np
import typer

from core.library.segment import Pixels
from core.starter.palette import COLOURS
from core.starter.props import EMOJI_ART, EMOJI_TABLE
from core.starter.props.art import to_lab
from core.starter.props.labels import read_rows
from core.starter.svg import rasterise

EDITS = EMOJI_TABLE.with_name("edits.toml")
CANVAS = (-8, -8, 48, 48)  # an emoji is 32 units square, and needs more room once it is turned
PIXELS_PER_UNIT = 10
FILL = re.compile(r"#[0-9a-f]{6}\b")
NEUTRAL_CHROMA = 14  # below this a fill is a grey, and its hue means nothing
SAME_HUE = radians(24)
SAME_COLOUR = 22  # the distance in L*a*b* over which a fill stops passing for a named colour
MOST_SHADING = 26  # in L*; a fill further than this from the main one is a marking, and is kept


def document(body: str, view: Sequence[float]) -> str:
    box = " ".join(f"{number:g}" for number in view)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>'


def edited(body: str, without: Sequence[int], turn: float) -> str:
    """The emoji without some of its shapes, and turned clockwise."""
    body = re.sub(r'"#(\w)(\w)(\w)"', r'"#\1\1\2\2\3\3"', body)
    if without:
        (group,) = ElementTree.fromstring(f"<svg>{body}</svg>")
        group[:] = [shape for number, shape in enumerate(group) if number not in without]
        body = ElementTree.tostring(group, "unicode")
    return f'<g transform="rotate({turn} 16 16)">{body}</g>' if turn else body


def is_shade_of(fill: str, main: str) -> bool:
    (lightness, a, b), (main_lightness, main_a, main_b) = to_lab(fill), to_lab(main)
    if abs(lightness - main_lightness) > MOST_SHADING:
        return False
    greys = hypot(a, b) < NEUTRAL_CHROMA, hypot(main_a, main_b) < NEUTRAL_CHROMA
    if any(greys):
        return all(greys)
    return cos(atan2(b, a) - atan2(main_b, main_a)) > cos(SAME_HUE)


def main_fills(body: str, pixels: Pixels, colour: str) -> list[str]:
    """The fill that gives an emoji its evident colour, then the shades of that fill."""
    opaque = pixels[pixels[..., 3] == 255, :3].astype(int) @ (1 << 16, 1 << 8, 1)

    def prominence(fill: str) -> float:
        area = np.count_nonzero(opaque == int(fill[1:], 16))
        return float(area * exp(-dist(to_lab(fill), to_lab(COLOURS[colour])) / SAME_COLOUR))

    fills = sorted(dict.fromkeys(FILL.findall(body)), key=prominence, reverse=True)
    return [fill for fill in fills if is_shade_of(fill, fills[0])]


def art(body: str, colour: str) -> dict[str, object]:
    """The fields of an `Art`, cropped to the visible pixels."""
    side = CANVAS[2] * PIXELS_PER_UNIT
    pixels = rasterise(document(body, CANVAS), side, side)
    left, top, width, height = np.divide(cv2.boundingRect(pixels[..., 3].copy()), PIXELS_PER_UNIT)
    fills = main_fills(body, pixels, colour) if colour else []
    return {
        "svg": document(body, (CANVAS[0] + left, CANVAS[1] + top, width, height)),
        "shades": {fill: round(to_lab(fill)[0] - to_lab(fills[0])[0]) for fill in fills},
    }


def build(package: Path) -> None:
    with tarfile.open(package) as archive:
        member = archive.extractfile("package/icons.json")
        assert member is not None
        icons = json.load(member)["icons"]
    edits = tomllib.loads(EDITS.read_text("utf-8"))
    lines = []
    for row in read_rows(EMOJI_TABLE):
        subject = row["subject"]
        edit = edits.get(subject, {})
        icon = icons[row["emoji"] or subject]
        body = edited(icon["body"], edit.pop("without", ()), edit.pop("turn", 0))
        lines.append(f'"{subject}": {json.dumps(art(body, row["colour"]) | edit)}')
    EMOJI_ART.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    typer.run(build)
