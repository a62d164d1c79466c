"""Refines where something first stands: on the ground, at its spot, and with room."""

from dataclasses import replace

from core.compose.layout.footing import FLOOR, is_aloft, is_borne, with_footing
from core.compose.layout.paths import has_a_deck
from core.compose.layout.perspective import climbers_of
from core.compose.layout.room import with_room
from core.compose.layout.stands import Stands
from core.compose.layout.supports import staged_spot
from core.library.place_casting import parts_in
from core.library.segment import Record
from core.render.forms.writing import annotation_of
from core.scene.placement import WHERE, Span, Track
from core.scene.scene import Scene, Step
from core.story.nouns import AIRCRAFT
from core.story.world import INSTEAD

_HEAVY = frozenset(
    {"vehicle", "building", "furniture", "plant", "food", "fire", "container", "tool", "water"}
)  # kinds
_BEHIND = 0.08  # of the stage: what has come down is so much farther off than the usual row
_IN_FRONT = 0.03  # of the stage: how much nearer than a support it is, when it is not on it


def with_room_at_first(step: Step, stands: Stands) -> Scene:
    """With a step in a clear place, if that is its first and no pin or support holds it."""
    scene, library = stands.scene, stands.library
    span, cue = scene.span(step), scene.cue(step).cue
    if span is None or span.track.attachment or not _is_free(step, span, stands):
        return scene
    first = key = span.track.keys[0]
    spot = staged_spot(scene, library, step)
    if is_borne(spot, scene):
        return scene  # its support is still to come
    if spot != cue.spot and spot and (support := scene.span(Step(spot.support))):
        key = replace(key, y=max(key.y, support.track.keys[0].y + _IN_FRONT))
    elif is_aloft(key) and _must_come_down(step, library.record(span.pick), scene):
        key = replace(key, y=FLOOR - _BEHIND)
    elif is_aloft(key) and (climbers := climbers_of(step, scene)):
        height = max(stands.size_of(scene, each).y for each in climbers) * key.scale
        overshoot = scene.camera.view.top + height - stands.of(step, key).box.top
        key = replace(key, y=key.y + max(overshoot, 0))
    key = with_room(with_footing(key, spot, scene, library), step, stands)
    if key == first:
        return scene
    keys = (
        replace(each, x=each.x + key.x - first.x, y=each.y + key.y - first.y)
        for each in span.track.keys
    )
    return scene.with_span(step, replace(span, track=Track(tuple(keys)).scaled(key.scale)))


def _must_come_down(step: Step, record: Record, scene: Scene) -> bool:
    """Whether it is a heavy thing, and nothing in the story has it off the ground."""
    told = scene.told(step.entity)
    if _HEAVY.isdisjoint(record.kinds) or AIRCRAFT.intersection(record.nouns) or record.is_own:
        return False
    events = (each for turn in scene.plan.turns for each in turn.events)
    is_placed = any(each.relation for each in events if told.id in each.participants)
    cues = (each.cue for other, each in scene.cues.items() if other.entity == step.entity)
    return not (is_placed or any(cue.journey or cue.poses or cue.spot for cue in cues))


def _is_free(step: Step, span: Span, stands: Stands) -> bool:
    scene, library, cue = stands.scene, stands.library, stands.scene.cue(step).cue
    if step.span or scene.start(step) or span.pins & WHERE or cue.journey:
        return False
    outline = library.segment(span.pick.segment).outline(0.0, span.pick.variant)
    is_a_fixture = step.entity in parts_in(scene, library) or has_a_deck(outline)
    replaces = cue.spot is not None and cue.spot.relation == INSTEAD
    return not (is_a_fixture or replaces or annotation_of(library.record(span.pick)))
