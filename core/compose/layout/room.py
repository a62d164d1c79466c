"""Refines a resting place so that it is in view, hides nobody, and is hidden by nothing.

Places near the layout composer's are tried, and the one that costs least is taken. Moving costs
something too, so a place with no fault stays exactly as it is.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.compose.layout.footing import is_aloft, regions_for
from core.compose.layout.perspective import nearness
from core.compose.layout.stands import REACH, Stand, Stands
from core.compose.layout.supports import staged_spot
from core.library.place_casting import HIDING, place_of
from core.scene.camera import GROUND_LINE
from core.scene.geometry import Box
from core.scene.placement import Key
from core.scene.scene import Scene, Step
from core.story.world import AT, INSTEAD

Floats = NDArray[np.float64]
"""One value for each place that is tried. The first place is the present one."""

_COLUMNS = 91
_STEPS_FORWARD = (0.0, 0.03, 0.07)  # rows, by how much nearer they are
_STEPS_BACK = (-0.07, -0.12)  # and more for whoever lies, and so takes much of a row
_BACK_ROW = GROUND_LINE + 0.02
_SIZES = (1.0, 0.85, 0.7)  # a thing may be smaller, to fit a gap when it is first placed
_FOOTROOM = 0.04  # under the nearest row
_SAME_ROW = 0.015
_APART = 0.35  # of a lying body's length: the gap at which two in a row are seen as two
_ELBOWS = 0.1  # of the narrower box: few bodies fill theirs, so that much may overlap
_TOP = (0.6, 1.1)  # of its height: whoever stands so far behind anything seems to be on top of it
_HIDDEN = 0.12  # the share of anything that may be behind another
_STOOD_BEFORE = 0.3  # and of a thing, that may be behind someone
_CUT_THING = 0.12  # the share of a thing that may be out of view
_OVERLAPPING = {*HIDING, "under", "in front of", "above", INSTEAD}  # relations
_BESIDE = "beside"  # what cannot bear it

# What each fault costs, where moving one stage unit sideways costs 1.
_CHANGING_ROWS = 2.0  # for each stage unit
_SHRINKING = 1.5  # for all of its size
_STRAYING = 2.0  # for each stage unit farther from what the plan has it by
_CHANGING_SIDES = 2.0
_JOSTLING = 4.0  # for two beings in the very same place
_STACKED = 4.0  # for one who seems to stand squarely on another
_HIDING, _STANDING_BEFORE = 4.0, 2.0  # for all of it
_END_TO_END = 1.0  # for two who lie in one row and touch, and so look like one long body
_OUT_OF_VIEW = 6.0  # for all of it


def with_room(key: Key, step: Step, stands: Stands) -> Key:
    """The best place near a key for a step to come to rest: its first, or its journey's end."""
    scene = stands.scene
    own = stands.of(step, key)
    tried = _TriedPlaces(own, step, stands)
    costs = np.abs(tried.xs - key.x) + _CHANGING_ROWS * np.abs(tried.ys - key.y)
    costs += _SHRINKING * (1 - tried.shares)
    costs += _OUT_OF_VIEW * tried.cut_off(0.0 if scene.is_being(own.entity) else _CUT_THING)
    ties = _ties(step, stands)
    for other in stands.during(own):
        if tried.is_behind and other.entity not in ties and other.key.y > key.y + _SAME_ROW:
            continue  # whoever goes behind something does not come out to be seen
        costs += _costs_by(other, tried, ties.get(other.entity), scene)
        if own.lies and other.lies:
            costs += _END_TO_END * tried.in_line_with(other)
    best = int(costs.argmin())
    x, y, scale = (float(each[best]) for each in (tried.xs, tried.ys, tried.scales))
    return replace(key, x=x, y=y, scale=scale) if best else key


class _TriedPlaces:
    """The places to try for a stand: its own, and others on the same ground or water."""

    def __init__(self, own: Stand, step: Step, stands: Stands) -> None:
        scene, library, key = stands.scene, stands.library, own.key
        cue = scene.cue(step).cue
        self.entity, self._view = own.entity, scene.camera.view
        self.is_behind = cue.spot is not None and cue.spot.relation == "behind"
        keeps_its_row = is_aloft(key) or self.is_behind or place_of(scene, library) is not None
        steps = (*_STEPS_FORWARD, *_STEPS_BACK) if own.lies and not cue.spot else _STEPS_FORWARD
        rows = [key.y + each for each in steps[: 1 if keeps_its_row else None]]
        rows[1:] = [row for row in rows[1:] if _BACK_ROW < row < self._view.bottom - _FOOTROOM]
        columns = [key.x, *np.linspace(self._view.left, self._view.right, _COLUMNS)]
        may_shrink = not (keeps_its_row or scene.is_being(own.entity) or cue.journey)
        grid = np.meshgrid(columns, rows, _SIZES if may_shrink else _SIZES[:1])
        xs, ys, shares = (each.ravel() for each in grid)
        regions = () if is_aloft(key) else regions_for(cue.spot, scene, library)
        is_sound = np.full(len(xs), not regions)
        for left, top, right, bottom in regions:
            is_sound |= (left <= xs) & (xs <= right) & (top <= ys) & (ys <= bottom)
        is_sound[0] = True
        self.xs: Floats = xs[is_sound]
        self.ys: Floats = ys[is_sound]
        self.shares: Floats = shares[is_sound]
        growths = {row: nearness(row) / nearness(key.y) for row in rows[1:]}
        self.scales: Floats = key.scale * self.shares * [growths.get(y, 1.0) for y in self.ys]
        self.widths, self.heights = own.size.x * self.scales, own.size.y * self.scales

    def overlaps(self, box: Box) -> tuple[Floats, Floats]:
        """How far each place overlaps a box, across and down. Below 0, that is the gap."""
        left, right = self.xs - self.widths / 2, self.xs + self.widths / 2
        across = np.minimum(right, box.right) - np.maximum(left, box.left)
        return across, np.minimum(self.ys, box.bottom) - np.maximum(self.ys - self.heights, box.top)

    def in_line_with(self, other: Stand) -> Floats:
        """From 1 where it would continue another's length, to 0 well apart or in another row."""
        across, _ = self.overlaps(other.box)
        is_in_its_row = np.abs(self.ys - other.key.y) < other.box.height / 2
        return np.asarray(is_in_its_row * (1 + across / (_APART * self.widths)).clip(0, 1))

    def cut_off(self, allowed: float) -> Floats:
        """The share that is past the view's sides, beyond what is allowed."""
        across, _ = self.overlaps(self._view)
        return np.asarray((1 - across / self.widths - allowed).clip(min=0))


def _ties(step: Step, stands: Stands) -> dict[str, str]:
    """The individuals that the plan puts a step near, each with its relation, or with none."""
    scene, timed = stands.scene, stands.scene.cue(step)
    cue, told = timed.cue, scene.reading.entity(step.entity).id
    events = () if cue.journey else scene.plan.turns[cue.turn].events
    partners = {
        each for event in events if told in event.participants for each in event.participants
    }
    ties = {
        each.entity: ""
        for each in scene.steps
        if scene.reading.entity(each.entity).id in partners - {told}
    }
    if cue.journey and cue.journey.goal:
        ties[cue.journey.goal] = ""
    for other, then in scene.cues.items():
        spot = then.cue.spot
        is_meanwhile = then.start < timed.end <= then.end or then.start == timed.start
        if spot and spot.support == step.entity and is_meanwhile and not cue.journey:
            ties[other.entity] = spot.relation
    if cue.spot and staged_spot(scene, stands.library, step) == cue.spot:
        ties[cue.spot.support] = cue.spot.relation
    elif cue.spot:
        ties[cue.spot.support] = _BESIDE
    return ties


def _costs_by(other: Stand, tried: _TriedPlaces, relation: str | None, scene: Scene) -> Floats:
    """What each place costs on account of one other. An overlap that the plan means is free."""
    are_beings = scene.is_being(tried.entity), scene.is_being(other.entity)
    costs = _hiding(other, tried, *are_beings)
    if relation is None:
        return costs
    if relation in _OVERLAPPING or not (all(are_beings) or relation == _BESIDE):
        costs = (costs - costs[0]).clip(min=0)
    distances = tried.xs - other.key.x
    if relation:
        touching = tried.widths[0] / 2 + other.box.width / 2 + REACH * other.key.scale
        near = max(abs(distances[0]), 0.0 if relation in _OVERLAPPING else touching)
        costs += _STRAYING * (np.abs(distances) - near).clip(min=0)
    if relation not in (AT, _BESIDE, *_OVERLAPPING):
        costs += _CHANGING_SIDES * (distances * distances[0] < 0)
    return costs


def _hiding(other: Stand, tried: _TriedPlaces, is_being: bool, is_other_a_being: bool) -> Floats:
    """The cost of what each hides of the other. In one row, either may be in front."""
    box = other.box
    across, down = (each.clip(min=0) for each in tried.overlaps(box))
    nearer = tried.ys - other.key.y
    own_share = across * down / (tried.widths * tried.heights) * (nearer < _SAME_ROW)
    other_share = across * down / (box.width * box.height) * (nearer > -_SAME_ROW)
    costs = _hidden(own_share, is_being, by_a_being=is_other_a_being)
    costs += _hidden(other_share, is_other_a_being, by_a_being=is_being)
    shared = across / np.minimum(tried.widths, box.width)
    if is_being and is_other_a_being:
        abreast = down / np.minimum(tried.heights, box.height)
        costs += _JOSTLING * abreast * (shared - _ELBOWS).clip(min=0)
    rise = np.where(nearer > 0, nearer / tried.heights, -nearer / box.height)
    is_someone_behind = np.where(nearer > 0, is_other_a_being, is_being)
    is_on_top = is_someone_behind & (_TOP[0] < rise) & (rise < _TOP[1])
    costs += _STACKED * is_on_top * (shared - _ELBOWS).clip(min=0)
    return costs


def _hidden(shares: Floats, is_being: bool, *, by_a_being: bool) -> Floats:
    """The cost of having these shares hidden. It is least for a thing behind a being."""
    if by_a_being and not is_being:
        return _STANDING_BEFORE * np.maximum(shares - _STOOD_BEFORE, 0.0)
    return _HIDING * np.maximum(shares - _HIDDEN, 0.0)
