"""One animal doing one thing, as a segment."""

from dataclasses import replace
from math import ceil
from threading import Lock

import cv2
import numpy as np
from cachetools import LRUCache, cached

from core.library.segment import Anchor, Outline, Pixels, Segment, Sprite
from core.scene.geometry import Box
from core.scene.placement import Variant
from core.starter.props.animals.motion import Motion
from core.starter.props.animals.parts import Matrix, onto
from core.starter.props.animals.rig import Posed, Rig, angle_of
from core.starter.props.labels import Label

_IDLE = "stand"  # the motion that takes the place of a still, and so has the subject's id
_ON_THE_HEAD = ("head", "eyes", "hand")  # an animal carries things in its mouth
_SHADOW = (0.82, 0.8, 0.84, 1.0)  # multiplies the RGBA of the far legs
_BORDER = 0.03  # of the height: hulls are only roughly surveyed
_OUTLINES_KEPT = 4096


class Animal(Segment):
    def __init__(self, label: Label, rig: Rig, action: str, motion: Motion) -> None:
        self.label = label
        self._rig = rig
        self._motion = motion
        view = rig.art.view
        self._metres = metres = label.height / view.height
        self._to_metres = np.array(
            [[metres, 0, -metres * view.centre.x], [0, metres, 0], [0, 0, 1]]
        )
        seconds, pace = motion.seconds, motion.pace
        if motion.gait:
            distance = motion.gait.stride * rig.hip * metres / motion.gait.planted
            seconds = max(seconds, distance / motion.pace)
            pace = distance / seconds  # short legs fall behind, rather than blur or slide
        at_rest = label.record(view.width * metres)
        self.record = replace(at_rest, verbs=(tuple(motion.verbs),), seconds=seconds)
        if action != _IDLE:
            segment_id = f"{label.subject}.{action}"
            self.record = replace(self.record, id=segment_id, action=action, pace=pace)

    def outline(self, seconds: float, variant: Variant) -> Outline:
        return self._outline(seconds)

    def draw(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        pose = self._pose(seconds)
        left, top, right, bottom = _around(pose)
        border = _BORDER * self.label.height
        box = Box(left - border, top - border, right + border, min(bottom + border, 0))
        shape = (ceil(box.height * pixels_per_metre), ceil(box.width * pixels_per_metre), 4)
        pixels = np.zeros(shape, np.uint8)
        to_pixels = np.linalg.inv(onto(pixels, box))
        for _, part, matrix, far in pose:
            view = part.art.view
            side = max(view.width, view.height) * self._metres * pixels_per_metre
            bitmap = part.art.bitmap(self.label.repaint(variant), side)
            _paste(bitmap, to_pixels @ matrix @ onto(bitmap, view), pixels, shadowed=far)
        return Sprite(pixels, box)

    @cached(LRUCache(_OUTLINES_KEPT), lock=Lock())
    def _outline(self, seconds: float) -> Outline:
        pose = self._pose(seconds)
        matrices = {posed.name: posed.matrix for posed in pose}
        head = matrices.get("head", matrices["body"])
        anchors = {
            name: self._anchor(head if name in _ON_THE_HEAD else matrices["body"], *fractions)
            for name, fractions in self.label.anchors.items()
        }
        return Outline(_around(pose), anchors)

    def _pose(self, seconds: float) -> list[Posed]:
        """Its parts, mapped to metres."""
        pose = self._rig.pose(self._motion, seconds / self.record.seconds, seconds)
        return [posed._replace(matrix=self._to_metres @ posed.matrix) for posed in pose]

    def _anchor(self, matrix: Matrix, across: float, down: float, width: float = 0.0) -> Anchor:
        x, y, _ = (matrix @ (*self._rig.art.view.at(across, down), 1)).tolist()
        return Anchor(x, y, angle_of(matrix), width * self.record.width)


def _around(pose: list[Posed]) -> Box:
    """The box of a pose. It ends at the ground, which cuts off a tail that trails there."""
    points = np.concatenate([posed.part.hull @ posed.matrix[:2].T for posed in pose])
    points[:, 1] = np.minimum(points[:, 1], 0)
    return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


def _paste(bitmap: Pixels, matrix: Matrix, canvas: Pixels, *, shadowed: bool) -> None:
    rows, columns = bitmap.shape[:2]
    corners = matrix[:2] @ np.array([[0, columns, 0, columns], [0, 0, rows, rows], [1, 1, 1, 1]])
    left, top = np.maximum(corners.min(axis=1), 0).astype(int)
    right, bottom = np.ceil(corners.max(axis=1)).astype(int) + 1
    under = canvas[top:bottom, left:right]
    if not under.size:
        return
    shifted = matrix[:2] - [[0, 0, left], [0, 0, top]]
    over = cv2.warpAffine(bitmap, shifted, (under.shape[1], under.shape[0]))
    if shadowed:
        over = cv2.transform(over, np.diag(_SHADOW))
    clearness = cv2.merge([cv2.bitwise_not(cv2.extractChannel(over, 3))] * 4)
    cv2.add(cv2.multiply(under, clearness, scale=1 / 255), over, dst=under)
