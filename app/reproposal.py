"""What the models do after an edit: as little as the edit calls for. Nothing here touches Qt."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from app.draft import Draft
from core.compose import edits
from core.compose.edits.depth import put_beyond
from core.compose.recaption import recaption
from core.compose.revision import revise
from core.scene.geometry import Point
from core.scene.placement import Pick, Pin
from core.scene.reading import Notice, Reading
from core.scene.scene import Scene, Step
from widgets.naming import BACKGROUND

if TYPE_CHECKING:
    from core.compose.composer import Composer

APPEARANCE = frozenset({Pin.CHARACTER, Pin.COLOUR, Pin.MOOD, Pin.COSTUME})
_TRIES = 8
_SENTENCE_ENDS = (".", "!", "?")


def with_tasks_done(composer: "Composer", draft: Draft) -> Draft:
    scene = draft.scene
    for task in draft.tasks:
        scene = task(composer, scene)
    return replace(draft.with_scene(scene), tasks=())


def reading_of(composer: "Composer", draft: Draft) -> Reading:
    """The reading of the text as typed, with the ids and corrections from before the typing."""

    def read(caption: str) -> Reading:
        return composer.read(caption) if caption.strip() else Reading(caption)

    return recaption((draft.before_typing or draft).scene.reading, draft.text, read)


def recaptioned(composer: "Composer", draft: Draft) -> tuple[Draft, tuple[Notice, ...]]:
    """The draft with a scene for its text, and a notice for each pin that the text released.

    Each pause starts again from the scene before the typing. So what a half-typed word takes
    away comes back with the rest of the word.
    """
    base = draft.before_typing or draft
    revision = revise(base.scene, composer.library, reading_of(composer, draft))
    if draft.text.strip() or revision.scene.steps:
        scene = revision.composed(composer)
    else:
        scene = replace(revision.scene, backdrop=None)
    result = replace(base, text=draft.text).with_scene(scene).reopening(*revision.stale)
    if scene.backdrop != base.scene.backdrop:
        result = result.reopening(BACKGROUND)

    # A finished sentence keeps its places while the next is typed, if it cost the user nothing.
    appended = draft.text.startswith(draft.scene.reading.caption)
    finished = appended and draft.text.rstrip().endswith(_SENTENCE_ENDS)
    harmless = not revision.notices and _worked_on(base) <= set(result.steps)
    return replace(result, before_typing=None if finished and harmless else base), revision.notices


def around(draft: Draft, changed: Step) -> Draft:
    """The draft, with the task of fitting later steps to one that has changed."""
    stale = _depending_on(draft, changed)
    return draft.then(partial(propose_again, steps=stale, keep=APPEARANCE)) if stale else draft


def after_move(draft: Draft, moved: Step) -> Draft:
    """The same after a move, which may also call for the step itself to turn or change depth."""
    draft = draft.then(partial(_find_depth, step=moved))
    if moved not in draft.accepted:
        draft = draft.then(partial(_find_facing, step=moved))
    return around(draft, moved)


def propose_again(
    composer: "Composer",
    scene: Scene,
    steps: tuple[Step, ...],
    keep: frozenset[Pin] = frozenset(),
    seed: int = 0,
) -> Scene:
    """Each step in turn, blind to those still waiting. `keep` holds as if it were pinned."""
    for number, step in enumerate(steps):
        if step == BACKGROUND:
            scene = composer.place_background(scene, composer.propose_background(scene, seed=seed))
        elif span := scene.span(step):
            waiting = [other.entity for other in steps[number + 1 :] if other.span == 0]
            hidden = [placed for placed in scene.placements if placed.entity in waiting]
            context = edits.pin(scene.without(*waiting), step, *keep)
            scene = composer.place(context, composer.propose(context, step, seed=seed))
            if scene.span(step) and keep - span.pins:
                scene = edits.unpin(scene, step, *(keep - span.pins))
            for placed in hidden:
                scene = scene.with_placement(placed)
    return scene


def resample(composer: "Composer", scene: Scene, step: Step, take: int) -> Scene:
    """Another proposal for one step. A sharp heatmap often gives the same again, so try a few."""
    for seed in range(take * _TRIES, (take + 1) * _TRIES):
        sampled = propose_again(composer, scene, (step,), seed=seed)
        old, new = scene.span(step), sampled.span(step)
        if sampled.backdrop != scene.backdrop or (old and new and old.track != new.track):
            break
    return sampled


def start_at(composer: "Composer", scene: Scene, step: Step, foot: Point) -> Scene:
    """Propose a step from a place that the user chose, with the size and pick that suit it."""
    span = scene.span(step)
    if span is None:
        return scene
    context = edits.unpin(edits.pin(scene, step, *APPEARANCE), step, Pin.PLACE)
    proposal = composer.propose(context, step, start=foot)
    return composer.place(scene, replace(proposal, pins=span.pins | {Pin.PLACE}))


def bring_back(composer: "Composer", scene: Scene, entity: str, pick: Pick) -> Scene:
    """Show an entity that was left out, beginning with a pick that the user chose."""
    step = Step(entity)
    if step not in scene.steps:
        return scene
    scene = scene.without(entity)
    proposal = replace(composer.propose(scene, step), notices=())
    return composer.complete(edits.pin(composer.place(scene, proposal, pick), step, Pin.CHARACTER))


def _find_depth(composer: "Composer", scene: Scene, step: Step) -> Scene:
    span = scene.span(step)
    if span is None or span.track.attachment or Pin.DEPTH in span.pins:
        return scene
    return put_beyond(scene, step, composer.propose(scene, step, count=1).depth)


def _find_facing(composer: "Composer", scene: Scene, step: Step) -> Scene:
    span, facing = scene.span(step), composer.library.facing
    if span is None or span.track.attachment or Pin.FACING in span.pins:
        return scene
    best = composer.review(edits.pin(scene, step, *APPEARANCE, Pin.ACTION), step).candidates
    if not best or {facing(span.pick), facing(best[0].pick)} != {"left", "right"}:
        return scene
    return edits.unpin(edits.flip(scene, step), step, Pin.FACING)


def _worked_on(draft: Draft) -> set[Step]:
    """The steps that the user has accepted, pinned or left out."""
    spans = {step: draft.scene.span(step) for step in draft.scene.steps}
    return {step for step, span in spans.items() if span is None or span.pins} | draft.accepted


def _depending_on(draft: Draft, changed: Step) -> tuple[Step, ...]:
    """The later steps that are open, not pinned in place, and tied to this one by beats.

    What is attached needs no new proposal: it follows its support, which must then stay.
    """
    scene = draft.scene
    if changed not in draft.steps:
        return ()
    ties = [{beat.entity, beat.partner} for beat in scene.singly.beats]
    affected, stale = {changed.entity, *scene.dependants(changed.entity)}, []
    for step in draft.steps[draft.steps.index(changed) + 1 :]:
        span = scene.span(step)
        if span is None or step in draft.accepted or span.track.attachment:
            continue
        carried = [scene.span(Step(entity)) for entity in scene.dependants(step.entity)]
        if any(each and Pin.PLACE in each.pins for each in (span, *carried)):
            continue
        if scene.dependants(step.entity) & {changed.entity, *(s.entity for s in draft.accepted)}:
            continue
        tied = any(step.entity in tie and tie & affected for tie in ties)
        if tied or changed == BACKGROUND:
            stale.append(step)
            affected |= {step.entity, *scene.dependants(step.entity)}
    return tuple(stale)
