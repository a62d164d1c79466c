"""Carries a scene over to a new plan, and changes no more than the plan calls for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from core.compose.edits.entities import with_reading
from core.compose.edits.spans import name_of, span_of, spans_of, unpin
from core.compose.retrieval.settings import setting_words
from core.compose.revision.invalidation import invalidations
from core.compose.revision.lines import lines_for
from core.compose.revision.looks import with_looks_retold
from core.compose.revision.spans import Sources, handed_over, sources_for
from core.library.library import Library
from core.limits import MAX_SECONDS, MIN_SECONDS
from core.scene.cuts import under_plan
from core.scene.pacing import paced
from core.scene.placement import WHERE, Pin, Start
from core.scene.readings import reading_of
from core.scene.scene import Scene, Step
from core.scene.speech import Speech
from core.scene.turn_clock import TurnClock
from core.scene.validation import check_reading
from core.story.plan import Plan
from core.story.story import Notice

if TYPE_CHECKING:
    from core.compose.composer import Composer

_PLAIN_SPEECH = Speech()


@dataclass(frozen=True)
class Revision:
    scene: Scene  # under the new plan, with the contradicted pins released
    stale: Mapping[Step, frozenset[Pin]]  # the steps to propose again, and what each must keep
    notices: tuple[Notice, ...]  # one for each pin that was released, and each recording that went

    def composed(self, composer: "Composer") -> Scene:
        """With a background, and with the stale steps and the new ones placed."""
        scene = self.scene
        if scene.backdrop is None:
            scene = composer.place_background(scene, composer.propose_background(scene))
        stale = [step for step in scene.steps if step in self.stale and scene.span(step)]
        pinned = {step: span_of(scene, step).pins for step in stale}
        for step, pins in pinned.items():  # what is to be kept is pinned for the while
            scene = _with_pins(scene, step, pins | self.stale[step])
        has_newcomers = any(map(scene.is_open, scene.steps))
        watching = [step for step in stale if has_newcomers and _only_watches(scene, step)]
        acting = [step for step in stale if step not in watching]
        scene = composer.complete(scene, again=acting)
        if has_newcomers:  # whom the others may have to face
            for step in filter(scene.span, acting):
                scene = composer.place(scene, composer.review(scene, step, count=1))
            scene = composer.complete(scene, again=watching)
        for step, pins in pinned.items():
            scene = _with_pins(scene, step, pins)
        return scene


def revise(
    scene: Scene,
    library: Library,
    plan: Plan,
    speech: Speech = _PLAIN_SPEECH,
    starts: tuple[Start, ...] | None = None,
    *,
    from_end: bool = False,
) -> Revision:
    """A scene under a plan that keeps the ids of its own. `speech` and `starts` are the film's.

    `from_end` says that the plan tells the last part of the scene. Of steps or lines that repeat,
    the later are then kept.
    """
    reading = reading_of(plan)
    check_reading(reading)
    shown = {each for cue in plan.cues for each in reading.entity(cue.entity).individuals}
    started = scene if starts is None else replace(scene, starts=starts)
    recast = with_reading(started, library, reading, shown)
    lines = lines_for(reading, scene.reading, scene.lines, from_end=from_end)
    revised = paced(_under_plan(replace(recast, placements=(), lines=lines), scene, plan), speech)
    sources: Sources = {}
    for placed in recast.placements:
        sources |= (own := sources_for(placed, scene, revised, from_end=from_end))
        if kept := handed_over(placed, scene, revised, own):
            revised = revised.with_placement(kept)
    revised = with_looks_retold(revised, scene.plan.story, library)
    revised, stale = _invalidated(scene, revised, sources, library)
    if outdates_background(scene, revised, library):
        revised = replace(revised, backdrop=None)
    notices = (*_released_pins(scene, revised, sources), *_lost_recordings(scene, revised))
    return Revision(revised, stale, tuple(dict.fromkeys(notices)))


def _only_watches(scene: Scene, step: Step) -> bool:
    """Whether an entity stays where it has got to from this step on, and nobody comes to it.

    No other step depends on such a one, so it is proposed only once, after the rest.
    """
    entity, first = scene.reading.entity(step.entity).id, scene.cues[step].cue.start.turn
    events = (event for turn in scene.plan.turns[first:] for event in turn.events)
    return step.span > 0 and all(entity not in event.participants for event in events)


def _under_plan(scene: Scene, old: Scene, plan: Plan) -> Scene:
    """With a plan, and the length that comes with it.

    The shots and the transition stay as the user set them, unless the words ask for others.
    """
    camera = under_plan(old.camera, old.plan, plan)
    shown = {entity.id for entity in scene.per_individual.entities}
    scene = replace(scene, camera=camera.with_shots(lambda shot: shot.keeping(shown.__contains__)))
    if plan.transition != old.plan.transition:
        scene = replace(scene, transition=plan.transition)
    seconds = old.seconds * TurnClock(plan).seconds / old.clock.seconds
    return replace(scene, plan=plan, pacing=(), seconds=min(max(seconds, MIN_SECONDS), MAX_SECONDS))


def _invalidated(
    old: Scene, new: Scene, sources: Sources, library: Library
) -> tuple[Scene, dict[Step, frozenset[Pin]]]:
    """The new scene without the pins that its plan contradicts, and its stale steps."""
    stale: dict[Step, frozenset[Pin]] = {}
    for step, span in spans_of(new, [placed.entity for placed in new.placements]):
        found = list(invalidations(sources[step], step, old, new, library))
        released = span.pins & {pin for each in found for pin in each.contradicted}
        opened = {pin for each in found for pin in each.open}
        if Pin.PLACE not in stale.get(Step(step.entity, step.span - 1), WHERE):
            opened |= WHERE  # it begins where the span before it ends
        if opened - (span.pins - released):
            stale[step] = frozenset(Pin) - opened
        if released:
            new = unpin(new, step, *released)
    return new, stale


def _with_pins(scene: Scene, step: Step, pins: frozenset[Pin]) -> Scene:
    span = scene.span(step)
    return scene.with_span(step, replace(span, pins=pins)) if span else scene


def _released_pins(old: Scene, new: Scene, sources: Sources) -> Iterator[Notice]:
    for step, span in spans_of(old, [placed.entity for placed in new.placements]):
        heirs = (new.span(heir) for heir, source in sources.items() if source == step)
        kept = next(heirs, None) or new.span(Step(step.entity))
        for pin in sorted(span.pins - (kept.pins if kept else frozenset())):
            what = f"The {pin} of {name_of(new, step.entity)}"
            yield Notice(f"{what} is no longer pinned, since its words changed.", step.entity)
    if old.backdrop and old.backdrop.pinned and new.backdrop is None:
        yield Notice("The background is no longer pinned, since the setting changed.")


def _lost_recordings(old: Scene, new: Scene) -> Iterator[Notice]:
    kept = {line.recording for line in new.lines}
    for line in old.lines:
        if line.recording and line.recording not in kept:
            yield Notice(
                f'The recording of "{line.text}" went with its words. Undo brings it back.'
            )


def outdates_background(old: Scene, new: Scene, library: Library) -> bool:
    """Whether the setting's words have changed, or if it is pinned, now contradict it."""
    if old.backdrop is None:
        return False
    was, now = (setting_words(scene, library) for scene in (old, new))
    if not old.backdrop.pinned:
        return was != now
    shown = " ".join(library.background(old.backdrop.background).words).split()
    return not (now - was).issubset(shown)
