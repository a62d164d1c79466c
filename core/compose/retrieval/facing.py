"""Which way a step must face, where that is not left to retrieval."""

from core.compose.layout.footing import shore_by
from core.library.library import Library
from core.library.segment import Facing, Record
from core.render.frame.figures import figures
from core.scene.placement import Pick, Track
from core.scene.scene import Scene, Step
from core.story.world import BANK

_STEP = 0.1  # metres: less is no journey across the stage


def facing_of(scene: Scene, library: Library, step: Step, track: Track) -> Facing | bool | None:
    """The way that it must face, or whether it must stay mirrored. None leaves it to retrieval.

    It turns toward where it goes and what it handles. Once it has been seen, it turns for nothing
    but those and whom it watches.
    """
    cue, previous, start = scene.cue(step).cue, scene.previous(step), scene.start(step)
    if across := _as_its_spot_demands(scene, library, step, track):
        return "right" if across > 0 else "left"
    if cue.journey and cue.journey.path == "along" and track.attachment:
        mover = scene.step_at(track.attachment.support, scene.cue(step).middle)
        if mover and (span := scene.span(mover)):  # a cart faces as its horse does
            return library.facing(span.pick)
    if not (previous or start or cue.journey or (cue.plays_once and cue.aim)):
        return None
    across = track.keys[-1].x - track.keys[0].x
    if abs(across) < _STEP * track.keys[0].scale:
        across = _towards_its_aim(scene, library, step, track)
    if across and not track.attachment:
        return "right" if across > 0 else "left"
    if previous:
        return library.facing(previous.pick) or previous.pick.mirrored
    return start.mirrored if start and (track.attachment or not cue.aim) else None


def faces(pick: Pick, record: Record, facing: Facing | bool) -> bool:
    """Whether a pick faces as `facing_of` says."""
    if isinstance(facing, bool):
        return pick.mirrored == facing
    return pick.mirrored == (facing != (record.facing or facing))


def _as_its_spot_demands(scene: Scene, library: Library, step: Step, track: Track) -> float:
    """Above 0 for the right: a drinker faces the water, and a hider looks out from their cover."""
    cue, key = scene.cue(step).cue, track.keys[0]
    if cue.journey or cue.spot is None:
        return 0.0
    if cue.spot.part == BANK and (shore := shore_by(key, scene, library)):
        return shore[1].x - shore[0].x
    cover = scene.span(Step(cue.spot.support)) if cue.is_hiding else None
    return key.x - cover.track.keys[-1].x if cover else 0.0


def _towards_its_aim(scene: Scene, library: Library, step: Step, track: Track) -> float:
    """How far to its right that is. 0 if it has none, or carries it."""
    timed = scene.cue(step)
    if not timed.cue.aim or timed.cue.aim in scene.dependants(step.entity, timed.middle):
        return 0.0
    seen = figures(scene, library, timed.middle, eased=False)
    places = [figure.box.centre.x for figure in seen if figure.entity == timed.cue.aim]
    if not places and (placed := scene.placement(timed.cue.aim)):
        # What the deed changes is composed after its doer, so it is where it last was.
        places = [span.track.keys[-1].x for span in placed.spans if span.start <= timed.middle]
    return places[-1] - track.keys[0].x if places else 0.0
