"""Contact at the end of a journey: whoever goes to someone from a given start gets there.

Left to itself, the layout composer starts a traveller as far from the goal as it will travel. When
an earlier span or scene dictates the start, that distance falls short or overshoots. So the end is
snapped to the goal's side, or past the frame's edge for someone who leaves, as a hat is snapped to
a head. `--raw` turns this off too.
"""

from dataclasses import replace
from math import copysign

from core.compose.edits.spans import grounded
from core.compose.excerpt import context
from core.compose.layout import Layout
from core.language.listeners import is_approach
from core.library.library import Library
from core.render.figures import Figure, figures
from core.scene.camera import GROUND_LINE
from core.scene.geometry import Box
from core.scene.placement import Track
from core.scene.scene import Scene, Step

_ELBOW_ROOM = 0.45  # metres from the traveller's foot point to the goal's box
_NEAR_ENOUGH = 0.2  # metres


def arriving(scene: Scene, library: Library, step: Step, layout: Layout) -> Layout:
    cue = scene.cue(step)
    is_free = not (layout.track.attachment or layout.contacts) and cue.turn.start < cue.end
    if not (is_free and (step.span or scene.starts)):
        return layout
    if any((beat.entity, beat.verb) == (step.entity, "leave") for beat in cue.turn.beats):
        return _leaving(layout, scene.camera.view, cue.turn.end)
    goal = _goal(scene, library, step)
    if goal is None:
        return layout
    first, last = layout.track.keys[0], layout.track.keys[-1]
    middle, view = goal.box.centre.x, scene.camera.view
    aside = copysign(goal.box.width / 2 + _ELBOW_ROOM * last.scale, first.x - middle)
    x = middle + aside if view.left < middle + aside < view.right else middle - aside
    if abs(x - last.x) < _NEAR_ENOUGH * last.scale:
        return layout
    is_on_ground = min(last.y, goal.key.y) >= GROUND_LINE
    end = replace(last, moment=cue.turn.end, x=x, y=goal.key.y if is_on_ground else last.y)
    return replace(layout, track=Track((first, end)))


def _leaving(layout: Layout, view: Box, moment: float) -> Layout:
    """Out of the frame, by the side that it was making for or else by the nearer."""
    first, last = layout.track.keys[0], layout.track.keys[-1]
    if not view.left < last.x < view.right:
        return layout
    way = last.x - first.x or first.x - view.centre.x
    x = view.centre.x + copysign(view.width / 2 + 2 * _ELBOW_ROOM * last.scale, way)
    return replace(layout, track=Track((first, replace(last, moment=moment, x=x))))


def _goal(scene: Scene, library: Library, step: Step) -> Figure | None:
    """Whom the step goes to as its turn ends, or what they are sitting on."""
    cue = scene.cue(step)
    own = (it for it in cue.turn.beats if it.entity == step.entity and it.relation != "into")
    partner = next((it.partner for it in own if is_approach(it) and it.partner), None)
    if partner is None:
        return None
    seen = {it.entity: it for it in figures(context(scene, step.entity, cue.turn), library, 1.0)}
    return grounded(seen[partner], seen) if partner in seen else None
