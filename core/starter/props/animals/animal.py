"""One animal doing one thing, as a segment."""

from dataclasses import replace
from functools import partial
from math import ceil, hypot
from threading import Lock

import cv2
import numpy as np
from cachetools import LRUCache, cached

from core.library.octaves import SMOOTH_STEPS, stepped_up
from core.library.reel import shrunk
from core.library.segment import Anchor, Outline, Pixels, Segment, Sprite, SpriteLayer
from core.scene.geometry import Box, Point
from core.scene.placement import Variant
from core.starter.props.animals.affine import Matrix, angle_of, inverse, mapped, onto
from core.starter.props.animals.aiming import looking, reaching
from core.starter.props.animals.bearing import AT_REST, Bearing
from core.starter.props.animals.coats import USUAL, Coat, coated, coats
from core.starter.props.animals.parts import PosedPart
from core.starter.props.animals.species import Species
from core.starter.props.art import Art

_IDLE = "stand"  # the motion that takes the place of a still, and so has the subject's id
_RESTING = ("sit", "lie")  # the postures that take a manner
_SPEECH = {"small": 0.55, "wide": 1.15, "round": 0.9}  # how far each opens the mouth
_BLINK = (1.5, 1.62)  # seconds into a loop; short loops never get there
_SHADOW = np.array([0.18, 0.2, 0.16, 0.0])  # the share of its RGBA that a far leg loses
_BORDER = 0.03  # of the height: hulls are only roughly surveyed
_MOST_ENLARGED = 1.25  # a part that is stretched further gets a finer bitmap
_PICTURE_BYTES = 32 * 2**20
_OUTLINES_KEPT = 4096
_POSES_KEPT = 256  # a frame asks for an outline, and then draws the same pose


class Animal(Segment):
    def __init__(self, species: Species, action: str) -> None:
        self.label = species.label
        self._species = species
        self._motion = motion = species.motions[action]
        seconds, pace = motion.seconds, motion.pace
        if motion.gait and species.rig.legs.xs:
            stride = motion.gait.stride * species.rig.legs.hip * species.metres
            distance = stride / motion.gait.planted
            seconds = max(seconds, distance / motion.pace)
            pace = distance / seconds  # short legs fall behind, rather than blur or slide
        shared = species.record
        offers = (
            {**shared.offers, "manner": species.manners} if action in _RESTING else shared.offers
        )
        self.record = replace(
            shared,
            id=shared.id if action == _IDLE else f"{shared.id}.{action}",
            action="" if action == _IDLE else action,
            verbs=motion.verbs,
            seconds=seconds,
            is_calm=motion.is_calm,
            once=motion.once,
            pace=pace,
            offers=offers,
        )

    def outline(self, seconds: float, variant: Variant) -> Outline:
        return self._outline(seconds, replace(variant, colour=None))

    def draw(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        species, coat, colour = self._species, self._coat(variant), self.label.repaint(variant)
        pose = self._pose(seconds, replace(variant, colour=None))
        left, top, right, bottom = _around(pose)
        border = _BORDER * self.label.height
        box = Box(left - border, top - border, right + border, min(bottom + border, 0))
        shape = (ceil(box.height * pixels_per_metre), ceil(box.width * pixels_per_metre), 4)
        pixels = np.zeros(shape, np.uint8)
        to_pixels = inverse(onto(pixels, box))
        for posed in pose:
            name, part, matrix, shadow = posed
            art = coated(species.rig, name, coat, colour)
            bitmap = art.bitmap(None, self._side(posed, pixels_per_metre))
            _paste(bitmap, to_pixels @ matrix @ onto(bitmap, part.crop), pixels, shadow)
        return Sprite(pixels, box)

    def draw_layers(
        self, seconds: float, variant: Variant, pixels_per_metre: float, seen: Box
    ) -> list[SpriteLayer] | None:
        """Its parts, most of which hold still unless it travels."""
        if self.record.pace and not self.record.is_mostly_outside(seen):
            return None
        rig, coat, colour = self._species.rig, self._coat(variant), self.label.repaint(variant)
        layers = []
        for posed in self._pose(seconds, replace(variant, colour=None)):
            crop, to_metres = posed.part.crop, partial(mapped, posed.matrix)
            shown = Box.around(map(to_metres, crop.corners)).within(seen)
            if shown.width * shown.height and not _is_edge_on(posed.matrix / self._species.metres):
                side = stepped_up(self._side(posed, pixels_per_metre), SMOOTH_STEPS)
                pixels = _part_picture(coated(rig, posed.name, coat, colour), side, posed.shadow)
                layers.append(SpriteLayer(Sprite(pixels, crop), to_metres))
        return layers

    def _side(self, posed: PosedPart, pixels_per_metre: float) -> float:
        """The pixels that a part's bitmap needs along its longer side."""
        crop, stretched = posed.part.crop, hypot(posed.matrix[0, 1], posed.matrix[1, 1])
        metres = max(self._species.metres, stretched / _MOST_ENLARGED)
        return max(crop.width, crop.height) * metres * pixels_per_metre

    @cached(LRUCache(_OUTLINES_KEPT), lock=Lock())
    def _outline(self, seconds: float, variant: Variant) -> Outline:
        pose, rig = self._pose(seconds, variant), self._species.rig
        matrices = {posed.name: posed.matrix for posed in pose}
        anchors = {}
        for name, (x, y, width) in rig.anchors.items():
            matrix = matrices[rig.carrier(name)]
            place = mapped(matrix, Point(x, y))
            anchors[name] = Anchor(*place, angle_of(matrix), width * self._species.metres)
        return Outline(_around(pose), anchors)

    @cached(LRUCache(_POSES_KEPT), lock=Lock())
    def _pose(self, seconds: float, variant: Variant) -> list[PosedPart]:
        """Its parts, mapped to metres."""
        species, motion, phase = self._species, self._motion, seconds / self.record.seconds
        bearing = self._bearing(seconds, variant)
        aim = variant.aim and mapped(inverse(species.to_metres), variant.aim)
        if motion.reach:
            bearing = reaching(species.rig, species.build, motion, phase, bearing, aim)
        elif aim and motion.heeds_aim:
            bearing = looking(species.rig, bearing, aim)
        pose = species.rig.pose(motion, phase, bearing)
        return [posed._replace(matrix=species.to_metres @ posed.matrix) for posed in pose]

    def _bearing(self, seconds: float, variant: Variant) -> Bearing:
        """Its motion with its manner, over its mood, and speaking if the variant asks."""
        motion, phase = self._motion, seconds / self.record.seconds
        bearing, mimes_speech = motion.bearing(phase), motion.mimes_speech
        if variant.manner and variant.manner in self.record.offers.get("manner", ()):
            manner = self._species.motions[variant.manner]
            loops = max(round(self.record.seconds / manner.seconds), 1)
            bearing = manner.bearing(phase * loops % 1).without("torso").over(bearing)
            mimes_speech = manner.mimes_speech
        if variant.mouth and (mimes_speech or bearing.mouth is None):
            bearing = replace(bearing, mouth=0.0)  # a roar or a bite goes on between lines
        build = self._species.build
        if motion.shows_mood and (mood := build.moods.get(variant.mood or "")):
            # A hung head would make it miss what it reaches for.
            bearing = bearing.over(mood.without("torso", *build.joints) if motion.reach else mood)
        if variant.mouth in _SPEECH:
            lips = "glum" if bearing.lips == "glum" else "glad"
            lips = "round" if variant.mouth == "round" else lips
            bearing = replace(bearing, mouth=_SPEECH[variant.mouth], lips=lips)
        if _BLINK[0] < seconds < _BLINK[1] and not (bearing.eyes or motion.once):
            bearing = replace(bearing, eyes="shut")
        is_dressed = bool(self._coat(variant).neckerchief)
        return bearing.moved({"neckerchief": AT_REST}) if is_dressed else bearing

    def _coat(self, variant: Variant) -> Coat:
        return coats()[
            variant.look if variant.look and variant.look in self._species.looks else USUAL
        ]


def _around(pose: list[PosedPart]) -> Box:
    """The box of a pose. It ends at the ground, which cuts off a tail that trails there."""
    points = np.hstack([posed.matrix[:2] @ posed.part.hull for posed in pose])
    (left, top), (right, bottom) = points.min(axis=1).tolist(), points.max(axis=1).tolist()
    return Box(left, top, right, min(bottom, 0.0))


@cached(LRUCache(_PICTURE_BYTES, getsizeof=lambda pixels: pixels.nbytes), lock=Lock())
def _part_picture(art: Art, side: float, shadow: float) -> Pixels:
    """A part alone, whose longer side is that long, or as long as art is drawn."""
    bitmap = art.bitmap(None, side)
    return _shaded(shrunk(bitmap, side / max(bitmap.shape[:2])), shadow)


def _shaded(pixels: Pixels, shadow: float) -> Pixels:
    if not shadow:
        return pixels
    return np.asarray(cv2.transform(pixels, np.diag(1 - shadow * _SHADOW)), np.uint8)


def _is_edge_on(matrix: Matrix) -> bool:
    """Whether a map leaves no area, as of a wing in the middle of its beat, and has no inverse."""
    (a, b, _), (c, d, _), _ = matrix.tolist()
    return bool(abs(a * d - b * c) < 1e-6)


def _paste(bitmap: Pixels, matrix: Matrix, canvas: Pixels, shadow: float) -> None:
    rows, columns = bitmap.shape[:2]
    (a, b, x), (c, d, y), _ = matrix.tolist()
    xs = (x, x + a * columns, x + b * rows, x + a * columns + b * rows)
    ys = (y, y + c * columns, y + d * rows, y + c * columns + d * rows)
    left, top = max(int(min(xs)), 0), max(int(min(ys)), 0)
    under = canvas[top : max(ceil(max(ys)) + 1, 0), left : max(ceil(max(xs)) + 1, 0)]
    if not under.size or _is_edge_on(matrix):
        return
    shifted = np.array([[a, b, x - left], [c, d, y - top]])
    warped = cv2.warpAffine(bitmap, shifted, (under.shape[1], under.shape[0]))
    over = _shaded(np.asarray(warped, np.uint8), shadow)
    clearness = cv2.merge([cv2.bitwise_not(cv2.extractChannel(over, 3))] * 4)
    cv2.add(cv2.multiply(under, clearness, scale=1 / 255), over, dst=under)
