"""A door or a gate that opens and closes."""

from dataclasses import replace
from math import cos, radians, sin

import cv2
import numpy as np

from core.library.segment import Pixels, Sprite
from core.scene.easing import ease
from core.scene.placement import Variant
from core.starter.props.art import Art
from core.starter.props.labels import Label
from core.starter.props.still import Still

SWINGS = {"open": ("open",), "close": ("close", "shut", "slam")}
"""The verbs of each action."""

_LOOP_SECONDS = 3.0
_SWING_SECONDS = 1.5
_WIDEST = radians(76)  # short of edge on, so that the open leaf still shows
_VIEWING_METRES = 7.0  # how far away the eye is, which sets how much the far edge shrinks
_EYE_LEVEL = 0.4  # how far down the drawing the horizon lies


class Hinged(Still):
    """The still, whose group `leaf` turns on the `hinge` anchor in front of its group `frame`.

    It opens away from the viewer, and so never leaves its box.
    """

    def __init__(self, label: Label, art: Art, action: str) -> None:
        super().__init__(label, art)
        self.record = replace(
            self.record,
            id=f"{label.subject}.{action}",
            action=action,
            verbs=(SWINGS[action],),
            seconds=_LOOP_SECONDS,
            once=True,
        )

    def draw(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        frame = self._sprite(variant, pixels_per_metre, "frame")
        leaf = self._turned(self._sprite(variant, pixels_per_metre, "leaf").pixels, seconds)
        clearness = cv2.merge([255 - leaf[..., 3]] * 4)
        pixels = cv2.add(cv2.multiply(frame.pixels, clearness, scale=1 / 255), leaf)
        return Sprite(np.asarray(pixels, np.uint8), frame.box)

    def _turned(self, leaf: Pixels, seconds: float) -> Pixels:
        rows, columns = leaf.shape[:2]
        angle = self._angle(seconds)
        recession = sin(angle) * self.record.width / columns / _VIEWING_METRES
        perspective = np.array([[cos(angle), 0, 0], [0, 1, 0], [recession, 0, 1]])
        hinge = self.label.anchors["hinge"][0] * columns
        from_hinge = np.array([[1, 0, hinge], [0, 1, _EYE_LEVEL * rows], [0, 0, 1]])
        matrix = from_hinge @ perspective @ np.linalg.inv(from_hinge)
        return np.asarray(cv2.warpPerspective(leaf, matrix, (columns, rows)), np.uint8)

    def _angle(self, seconds: float) -> float:
        eased = ease(seconds / _SWING_SECONDS)
        return _WIDEST * (eased if self.record.action == "open" else 1 - eased)
