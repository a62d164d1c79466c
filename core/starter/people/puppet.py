"""A dressed body: its parts, and the order in which they are layered over a skeleton."""

from functools import cache

import numpy as np

from core.scene.geometry import Box
from core.scene.placement import Variant
from core.starter.people.art import part
from core.starter.people.bodies import Body
from core.starter.people.colours import Palette
from core.starter.people.head import Head
from core.starter.people.limbs import EDGE, TAPER, cape, clothed, drape, drape_points
from core.starter.people.pose import Pose
from core.starter.people.shapes import Points, Shapes, bounds, capsule, hull, turn
from core.starter.people.skeleton import Limb, Skeleton
from core.starter.people.wardrobe import garments, look_for, mood_for

_NECK_RADIUS = 0.155  # of the shoulders' width, to meet the necklines of the tops
_WRIST = 0.75  # how far down an arm it is clear of the torso, when holding something out
_TAIL = -42 - 2j  # on the block on which tops are drawn
_TAIL_WAG = 12  # degrees, with each breath
_AXLE = -14 - 40j  # in the units of the wheelchair
_COMPASS = np.array([1, 1j, -1, -1j])


class Puppet:
    def __init__(self, body: Body, variant: Variant) -> None:
        look = look_for(body, variant)
        self.body = body
        self.mood = mood_for(variant)
        self.palette = Palette(look)
        self.neck_radius = body.widths[2] * _NECK_RADIUS
        self._head = Head(body, look, self.mood, variant.hatted)
        self._top, self._bottom = garments()[look.top], garments()[look.bottom]
        self._draped = [garment for garment in (self._bottom, self._top) if garment.drape]
        self._torso = part("tops", look.top).warped(body.fit)
        self._torso_extremes = hull(self._torso.points)
        self._shoe = look.shoes
        self._caped = bool(look.cape_colour)

    def shapes(self, pose: Pose, skeleton: Skeleton, blinking: bool) -> Shapes:
        """The whole figure, from back to front."""
        body, head = self.body, skeleton.head
        neck = capsule(skeleton.collar, head.at(20j), self.neck_radius, self.neck_radius)
        layers = [
            *self._behind(pose, skeleton),
            _facing(self._head.behind, pose).placed(*head),
            self._arm(skeleton.far_arm, pose.far_fingers),
            self._leg(skeleton.far_leg),
            self._leg(skeleton.near_leg),
            self._seat(skeleton),
            *(drape(body, skeleton, garment, pose.sway) for garment in self._draped),
            Shapes.polygon(neck, "skin-shade"),
            self._torso.placed(*skeleton.chest),
            _facing(self._head.shapes(pose, blinking), pose).placed(*head),
        ]
        layers += self._near_wheel(pose)
        if pose.far_arm == "before":
            layers.append(self._arm(skeleton.far_arm, pose.far_fingers, start=0.5))
        layers.append(self._arm(skeleton.near_arm, pose.near_fingers))
        return Shapes.stack(layers).warped(_above_ground)

    def holding_hands(self, pose: Pose, skeleton: Skeleton) -> Shapes:
        """What goes over a held thing. Of two hands, the far one is behind it."""
        if pose.holder == "far":
            arm = self._arm(skeleton.far_arm, pose.far_fingers, start=_WRIST)
        else:
            arm = self._arm(skeleton.near_arm, pose.near_fingers)
        return arm.warped(_above_ground)

    def box(self, pose: Pose, skeleton: Skeleton) -> Box:
        """The bounds of `shapes`, from only those points that can be outermost."""
        body = self.body
        head = self._head.extremes if pose.head == "ahead" else -self._head.extremes.conj()
        arms, legs = (skeleton.near_arm, skeleton.far_arm), (skeleton.near_leg, skeleton.far_leg)
        rigid = [
            (skeleton.head, head),
            (skeleton.chest, self._torso_extremes),
            (skeleton.near_arm.end, _extremes(pose.near_fingers)),
            (skeleton.far_arm.end, _extremes(pose.far_fingers)),
            *((leg.end, _extremes(self._shoe)) for leg in legs),
        ]
        points = [frame.origin + frame.axis * extremes for frame, extremes in rigid]
        for limbs, radius in ((arms, body.arm_radius), (legs, body.leg_radius)):
            centres = np.array([[limb.root, limb.joint] for limb in limbs])
            radii = np.array([radius, radius * (1 - TAPER / 2)]) + EDGE / 2
            points.append((centres[..., None] + radii[:, None] * _COMPASS).ravel())
        points += [drape_points(body, skeleton, garment, pose.sway) for garment in self._draped]
        points += [layer.points for layer in self._behind(pose, skeleton)]
        points += [layer.points for layer in self._near_wheel(pose)]
        box = bounds(np.concatenate(points))
        return box._replace(bottom=min(box.bottom, 0.0))

    def _behind(self, pose: Pose, skeleton: Skeleton) -> list[Shapes]:
        """A wheelchair's frame, a cape and a tail, for those who have them."""
        body = self.body
        layers = []
        if pose.chair:
            layers.append(part("wheelchair", pose.chair).placed(0, body.leg / 100))
        if self._caped:
            layers.append(Shapes.polygon(cape(body, skeleton, pose), "cape"))
        if body.tail:
            root = skeleton.hips.at(body.fit(_TAIL))
            wag = turn(pose.sway + _TAIL_WAG * pose.breath)
            axis = skeleton.hips.axis * wag * body.head / 100
            layers.append(part("limbs", body.tail).placed(root, axis))
        return layers

    def _near_wheel(self, pose: Pose) -> list[Shapes]:
        if not pose.chair:
            return []
        unit = self.body.leg / 100
        return [part("wheelchair", "wheel").placed(_AXLE * unit, turn(pose.wheel) * unit)]

    def _arm(self, arm: Limb, fingers: str, start: float = 0.0) -> Shapes:
        sleeve = clothed(arm, self.body.arm_radius, self._top, start)
        hand = part("limbs", fingers).placed(*arm.end)
        return Shapes.stack([hand, sleeve] if self._top.length == 1 else [sleeve, hand])

    def _leg(self, leg: Limb) -> Shapes:
        trousers = clothed(leg, self.body.leg_radius, self._bottom)
        return Shapes.stack([trousers, part("limbs", self._shoe).placed(*leg.end)])

    def _seat(self, skeleton: Skeleton) -> Shapes:
        """The cloth that joins the legs."""
        radius = self.body.leg_radius
        seat = capsule(skeleton.near_leg.root, skeleton.far_leg.root, radius, radius)
        return Shapes.polygon(seat, self._bottom.paint)


@cache
def _extremes(name: str) -> Points:
    return hull(part("limbs", name).points)


def _facing(head: Shapes, pose: Pose) -> Shapes:
    return head if pose.head == "ahead" else head.warped(lambda points: -points.conj())


def _above_ground(points: Points) -> Points:
    """Hair and cloth settle on the ground instead of passing through it."""
    return np.asarray(points.real + 1j * np.minimum(points.imag, 0), np.complex128)
