"""One body in one action, as a segment."""

import cmath
import math
import zlib
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from core.library.segment import (
    POSES_PER_SECOND,
    Anchor,
    Blend,
    Offers,
    Outline,
    Record,
    Segment,
    Sprite,
    SpriteLayer,
)
from core.scene.geometry import Box
from core.scene.placement import Variant
from core.starter.people import head
from core.starter.people.aiming import aimed
from core.starter.people.blending import blended_pose
from core.starter.people.bodies import Body
from core.starter.people.hands import gripping, held_point
from core.starter.people.motions import (
    LOOP_SECONDS,
    Motion,
    Routine,
    actions,
    in_or_out_of_chair,
    needs_legs,
)
from core.starter.people.pose import BodyPose
from core.starter.people.puppet import Puppet
from core.starter.people.shapes import Points, Shapes, capsule, fill
from core.starter.people.skeleton import Skeleton, solve
from core.starter.people.tailoring import uses_wheelchair, wardrobe_of
from core.starter.people.wardrobe import modifiers

_BLINK_SECONDS = 0.12
_BLINK_STARTS = (0.45, 0.85, 1.25, 1.75, 2.15, 2.55)  # clear of the moments that thumbnails show
_HAIR_RADIUS = 0.58  # of a head's width, with usual hair

_VOICED = ("glad", "glum", "shout")  # mouths that look like speech

_SEATED = ("sit", "ride", "swing")
_STOOL_RADIUS, _STOOL_WOOD = 0.17, 0.03  # metres

_puppet = lru_cache(maxsize=512)(Puppet)


class Person(Segment):
    def __init__(self, body: Body, action: Routine, offers: Offers) -> None:
        self._body, self._action = body, action
        self.listed_last = body.listed_last
        self.wardrobe = wardrobe_of(body)
        usual_box = _usual_box(body, action.posture)
        self.record = Record(
            id=f"{body.subject}.{action.name}",
            subject=body.subject,
            action=action.name,
            nouns=body.nouns,
            kinds=body.kinds,
            verbs=action.verbs,
            adjectives=body.adjectives,
            facing="right",
            height=usual_box.height,
            width=usual_box.width,
            seconds=LOOP_SECONDS,
            poses_per_second=_poses_per_second(body, action),
            is_calm=action.is_calm,
            once=action.posture.once,
            cycle=action.posture.period if action.posture.single else 0.0,
            strikes=action.strikes(body.leg),
            aims_at=action.main.aims_at,
            pace=action.posture.pace,
            needs_seat=action.posture.name in _SEATED or action.in_chair is not None,
            needs_legs=needs_legs(action),
            is_character=True,
            has_mouth=True,
            offers=offers,
            modifiers=modifiers(body),
            usual=_usual_variant(body),
        )

    def outline(self, seconds: float, variant: Variant) -> Outline:
        puppet, pose, skeleton = self._posed(seconds, variant)
        box = puppet.box(pose, skeleton)
        if stool := self._stool(variant):
            box = Box.around([*box.corners, *((p.real, p.imag) for p in stool.points)])
        return _squashed_outline(Outline(box, _anchors(puppet, pose, skeleton)), pose.squash)

    def draw(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        return self._drawn(seconds, variant, pixels_per_metre)

    def draw_layers(
        self, seconds: float, variant: Variant, pixels_per_metre: float, seen: Box
    ) -> list[SpriteLayer] | None:
        if not self.record.is_mostly_outside(seen):
            return None
        return [SpriteLayer(self._drawn(seconds, variant, pixels_per_metre, seen))]

    def earliest_alike(self, seconds: float, variant: Variant) -> float:
        """Each stride of a plain gait is like the first, but for a blink."""
        action = self._acted(variant)
        if not action.is_plain_gait or variant.manner or self._is_blinking(seconds, variant):
            return seconds
        rate = self.record.poses_per_second
        poses = round(LOOP_SECONDS * rate)
        period = poses // math.gcd(poses, action.posture.periods(self._dressed(variant).body.leg))
        number = round(seconds * rate)
        if not math.isclose(number, seconds * rate):  # it is between two poses
            return seconds
        alike = range(number % period, poses, period)
        times = (each / rate for each in alike)
        return next((time for time in times if not self._is_blinking(time, variant)), seconds)

    def draw_front(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        puppet, pose, skeleton = self._posed(seconds, variant)
        shapes = puppet.holding_hand(pose, skeleton)
        return fill(_squashed(shapes, pose.squash), puppet.palette, pixels_per_metre)

    def blended(self, blend: Blend) -> Segment:
        other = blend.segment
        is_same_body = isinstance(other, Person) and other._body is self._body
        return _BlendedPerson(self, blend) if is_same_body else self

    def halted(self) -> Segment | None:
        return _standing(self) if self.record.pace else None

    def pose(self, seconds: float, variant: Variant) -> BodyPose:
        """The action's pose, with the variant's mood and aim."""
        puppet, action = self._dressed(variant), self._acted(variant)
        body = puppet.body
        pose = action.pose(seconds, body.leg, variant)
        if pose.chair and (size := body.chair_size) > 1:
            hips, near, far = pose.hips * size, pose.near_foot * size, pose.far_foot * size
            pose = pose._replace(hips=hips, near_foot=near, far_foot=far)
        if nod := puppet.mood.nod:
            pose = pose._replace(nod=pose.nod + nod)
        if variant.holding:
            pose = pose._replace(far_prop="")
        if variant.aim:
            pose = aimed(body, action, pose, complex(*variant.aim))
        return gripping(body, pose)

    def _drawn(
        self, seconds: float, variant: Variant, pixels_per_metre: float, part: Box | None = None
    ) -> Sprite:
        puppet, pose, skeleton = self._posed(seconds, variant)
        shapes = puppet.shapes(pose, skeleton, self._is_blinking(seconds, variant))
        if stool := self._stool(variant):
            shapes = Shapes.stack([stool, shapes])
        return fill(_squashed(shapes, pose.squash), puppet.palette, pixels_per_metre, part)

    def _posed(self, seconds: float, variant: Variant) -> tuple[Puppet, BodyPose, Skeleton]:
        if not variant.mouth:
            return _solved(self, seconds, variant)
        puppet, pose, skeleton = _solved(self, seconds, replace(variant, mouth=None))
        return puppet, with_mouth(pose, variant.mouth), skeleton

    def _acted(self, variant: Variant) -> Routine:
        """Its action, in a wheelchair or out of one as the variant's design has it."""
        wheelchair = uses_wheelchair(self._body, variant)
        if wheelchair == self._body.wheelchair:
            return self._action
        return in_or_out_of_chair(self._action, wheelchair)

    def _dressed(self, variant: Variant) -> Puppet:
        return _puppet(self._body, replace(variant, manner=None, mouth=None, aim=None))

    def _stool(self, variant: Variant) -> Shapes | None:
        """What it sits on when it has no seat, unless that is a wheelchair."""
        if not variant.unseated or uses_wheelchair(self._body, variant):
            return None
        posture = self._acted(variant).posture
        return _stool(self._dressed(variant).body, posture) if posture.name in _SEATED else None

    def _is_blinking(self, seconds: float, variant: Variant) -> bool:
        """Each character has a moment of their own, so that a group does not blink as one."""
        character = f"{self._body.subject} {variant.look or self._body.usual_look}"
        start = _BLINK_STARTS[zlib.crc32(character.encode()) % len(_BLINK_STARTS)]
        return start <= seconds % LOOP_SECONDS < start + _BLINK_SECONDS


@dataclass(unsafe_hash=True)
class _BlendedPerson(Person):
    """A person part of the way to another pose. Equal ones share their cached drawings."""

    person: Person
    blend: Blend

    def __post_init__(self) -> None:
        person = self.person
        self._body, self._action, self.record = person._body, person._action, person.record
        self.wardrobe = person.wardrobe

    def pose(self, seconds: float, variant: Variant) -> BodyPose:
        segment, other_seconds, other_variant, share, turning = self.blend
        assert isinstance(segment, Person)
        own, other = self.person.pose(seconds, variant), segment.pose(other_seconds, other_variant)
        return blended_pose(self._dressed(variant).body, own, other, share, turning=turning)


@lru_cache(maxsize=256)  # a frame asks for an outline, and then draws the same pose
def _solved(person: Person, seconds: float, variant: Variant) -> tuple[Puppet, BodyPose, Skeleton]:
    puppet, pose = person._dressed(variant), person.pose(seconds, variant)
    return puppet, pose, solve(puppet.body, pose)


@lru_cache(maxsize=512)
def _standing(person: Person) -> Person:
    """The same body making the same gesture, standing."""
    body = person._body
    action = replace(actions(body.wheelchair)[0], gesture=person._action.gesture)
    return Person(body, action, person.record.offers)


def _poses_per_second(body: Body, action: Routine) -> float:
    """About the usual rate, but with whole poses to a stride, so that strides can share them."""
    strides = action.posture.periods(body.leg) if action.is_plain_gait else 1
    return round(POSES_PER_SECOND * LOOP_SECONDS / strides) * strides / LOOP_SECONDS


def with_mouth(pose: BodyPose, mouth: str) -> BodyPose:
    """The pose with a variant's mouth. Keeping quiet does not stop it chewing or blowing."""
    if mouth != "shut":
        return pose._replace(mouth="", speech=mouth)
    return pose._replace(mouth="" if pose.mouth.startswith(_VOICED) else pose.mouth, speech="")


def _squashed(shapes: Shapes, squash: float) -> Shapes:
    def warp(points: Points) -> Points:
        return points + squash * points.conj()

    return shapes.warped(warp) if squash else shapes


def _squashed_outline(outline: Outline, squash: float) -> Outline:
    if not squash:
        return outline
    across, down = 1 + squash, 1 - squash
    left, top, right, bottom = outline.box
    anchors = {
        name: Anchor(x * across, y * down, angle, width * across)
        for name, (x, y, angle, width) in outline.anchors.items()
    }
    return Outline(Box(left * across, top * down, right * across, bottom * down), anchors)


@lru_cache(maxsize=512)
def _stool(body: Body, posture: Motion) -> Shapes:
    """Just high enough for whoever sits on it."""
    return stool_under(_usual_skeleton(body, posture).seat)


def stool_under(hips: complex) -> Shapes:
    """A stool whose top is at a point."""
    top, floor = hips + 1j * _STOOL_WOOD, hips.real - 1j * _STOOL_WOOD
    legs = [
        capsule(top + side * 0.7, floor + side, 0.75 * _STOOL_WOOD)
        for side in (-_STOOL_RADIUS, _STOOL_RADIUS)
    ]
    seat = capsule(top - _STOOL_RADIUS, top + _STOOL_RADIUS, 1.2 * _STOOL_WOOD)
    parts = [*(Shapes.polygon(leg, "brown-shade") for leg in legs), Shapes.polygon(seat, "brown")]
    return Shapes.stack(parts)


def _anchors(puppet: Puppet, pose: BodyPose, skeleton: Skeleton) -> dict[str, Anchor]:
    unit = abs(skeleton.head.axis)
    head_angle = _degrees(skeleton.head.axis)
    eyes = head.EYES + pose.face - 1j * puppet.body.eye_lift
    if pose.head == "back":
        eyes = -eyes.conjugate()
    other_arm = skeleton.near_arm if pose.holder == "far" else skeleton.far_arm
    return {
        "head": _anchor(skeleton.head.at(head.BAND), head_angle, head.BAND_WIDTH * unit),
        "eyes": _anchor(skeleton.head.at(eyes), head_angle, head.FACE_WIDTH * unit),
        "neck": _anchor(skeleton.collar, _degrees(skeleton.chest.axis), 2 * puppet.neck_radius),
        "hand": _anchor(held_point(puppet.body, pose, skeleton), pose.held_angle),
        "hand2": _anchor(other_arm.palm),
        "torso": _anchor(skeleton.chest.at(-0.5j * puppet.body.torso)),
        "hips": _anchor(skeleton.seat * pose.seated),  # whoever is upright stands on a seat
    }


def _anchor(place: complex, angle: float = 0.0, width: float = 0.0) -> Anchor:
    return Anchor(place.real, place.imag, angle, width)


def _degrees(axis: complex) -> float:
    return math.degrees(cmath.phase(axis))


@cache
def _usual_variant(body: Body) -> Variant:
    return Variant(look=body.usual_look)


def _usual_skeleton(body: Body, posture: Motion) -> Skeleton:
    return solve(body, Routine(posture).pose(0.0, body.leg, Variant()))


@cache
def _usual_box(body: Body, posture: Motion) -> Box:
    """A posture's box from its skeleton alone, as listing the segments must read no art."""
    skeleton = _usual_skeleton(body, posture)
    circles = [
        (skeleton.head.origin, body.head * _HAIR_RADIUS),
        (skeleton.head.at(-100j * body.headroom), body.head * _HAIR_RADIUS),
        (skeleton.hips.origin, body.leg_radius),
        *((arm.palm, body.hand / 2) for arm in (skeleton.near_arm, skeleton.far_arm)),
        *((leg.end.at(20), body.foot / 2) for leg in (skeleton.near_leg, skeleton.far_leg)),
    ]
    corners = [centre + radius * side for centre, radius in circles for side in (-1 - 1j, 1 + 1j)]
    return Box.around((corner.real, min(corner.imag, 0.0)) for corner in corners)
