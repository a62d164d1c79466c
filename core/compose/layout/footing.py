"""Refines a place by the background's regions: boats are in the water, and walkers are not."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

from core.library.background import Regions
from core.library.library import Library
from core.library.place_casting import HIDING, place_of
from core.scene.camera import GROUND_LINE
from core.scene.geometry import Box, Point
from core.scene.placement import Key
from core.scene.scene import Scene, Step
from core.story.world import BANK, IN, Spot

FLOOR = 0.9  # the usual row, in which things have the stage's own scale
_AFLOAT = frozenset({"afloat"})
_MARGIN = Point(0.08, 0.02)  # inside a region's edge, and inside the view's
_BANK = 0.55  # of the way from the ground to the water, since neither region reaches the edge
_SEA_LEVEL = 0.05  # above the bottom of the view, a swimmer is still seen


def with_footing(key: Key, spot: Spot | None, scene: Scene, library: Library) -> Key:
    """The nearest place in the water if that is its spot, or else on dry ground.

    On a marked background, the ground is in front of the furniture.
    """
    is_marked = place_of(scene, library) is not None
    is_hiding = is_marked and spot is not None and spot.relation in HIDING
    is_plain = not (is_marked or _regions(scene, library).get("water"))
    if is_hiding or (is_plain and not _is_beyond_the_ground(key, scene, library)):
        return key
    if not is_in_water(spot, scene) and (is_aloft(key) or (spot and spot.is_attached)):
        return key
    if spot and spot.part == BANK and (shore := shore_by(key, scene, library)):
        dry, wet = shore
        return replace(key, x=dry.x, y=dry.y + _BANK * (wet.y - dry.y))
    view = scene.camera.view
    x = min(max(key.x, view.left), view.right)
    boxes = regions_for(spot, scene, library)
    places = (_nearest(box, Point(x, key.y), view) for box in boxes if box.top < view.bottom)
    foot = min(places, key=lambda place: dist(place, key.foot), default=key.foot)
    return replace(key, x=foot.x if x == key.x else key.x, y=foot.y)


def kept_afloat(scene: Scene, library: Library, step: Step) -> Scene:
    """On open water, whoever neither flies nor is borne is in it, and does not stand on it."""
    span, regions, cue = scene.span(step), _regions(scene, library), scene.cue(step).cue
    is_open_water = regions.get("water") and not regions.get("ground")
    if span is None or span.track.attachment or not (is_open_water and scene.is_being(step.entity)):
        return scene
    has_left_it = cue.journey is not None and cue.journey.path in ("air", "arc", "drop")
    awaits_a_support = is_borne(cue.spot, scene) and not cue.journey
    if has_left_it or awaits_a_support or any(map(is_aloft, span.track.keys)):
        return scene
    return scene.with_span(step, replace(span, was=span.was | _AFLOAT, forms=span.forms | _AFLOAT))


def is_aloft(key: Key) -> bool:
    """Whether a foot point is too high to be on any ground."""
    return key.y < GROUND_LINE - 0.1


def is_in_water(spot: Spot | None, scene: Scene) -> bool:
    return spot == Spot(IN, scene.plan.opening.place)


def is_borne(spot: Spot | None, scene: Scene) -> bool:
    """Whether a spot is on, in or held by another of the cast."""
    return spot is not None and spot.is_attached and spot.support != scene.plan.opening.place


def regions_for(spot: Spot | None, scene: Scene, library: Library) -> Sequence[Box]:
    """The background's water if that is the spot, or else its ground."""
    return _regions(scene, library).get("water" if is_in_water(spot, scene) else "ground", ())


def shore_by(key: Key, scene: Scene, library: Library) -> tuple[Point, Point] | None:
    """The nearest places on the background's ground and in its water that face each other."""
    regions, view = _regions(scene, library), scene.camera.view
    shores = (
        (_nearest(ground, wet, view), wet)
        for wet in (_nearest(water, key.foot, view) for water in regions.get("water", ()))
        for ground in regions.get("ground", ())
        if ground.top < view.bottom
    )
    return min(shores, key=lambda each: dist(*each) + dist(each[0], key.foot), default=None)


def _is_beyond_the_ground(key: Key, scene: Scene, library: Library) -> bool:
    """Whether it stands on a fence or a wall, where the ground begins nearer than is usual."""
    return all(GROUND_LINE <= key.y < box.top for box in regions_for(None, scene, library))


def _regions(scene: Scene, library: Library) -> Regions:
    background = library.backgrounds.get(scene.backdrop.background) if scene.backdrop else None
    return background.regions_for(scene.camera.aspect) if background else {}


def _nearest(region: Box, point: Point, view: Box) -> Point:
    left, right = max(region.left, view.left) + _MARGIN.x, min(region.right, view.right) - _MARGIN.x
    top, bottom = region.top + _MARGIN.y, min(region.bottom - _MARGIN.y, view.bottom - _SEA_LEVEL)
    return Point(min(max(point.x, left), right), min(max(point.y, top), max(top, bottom)))
