"""What the list of steps says about each step."""

from dataclasses import dataclass
from enum import StrEnum

from core.scene.reading import Beat, Reading
from core.scene.scene import Scene, Step
from widgets.naming import BACKGROUND, step_name
from widgets.thumbnails import Choice


class State(StrEnum):
    ACCEPTED = "accepted"
    PROPOSED = "proposed"  # the user has reached it
    TO_COME = "to come"
    SKIPPED = "skipped"
    MISSING = "not in the library"


@dataclass(frozen=True)
class StepRow:
    step: Step
    name: str
    state: State
    choice: Choice | None
    doing: str = ""
    pins: tuple[str, ...] = ()

    @property
    def detail(self) -> str:
        """The second line. A tick says "accepted" where there is more to tell."""
        if self.state in (State.SKIPPED, State.MISSING) or not self.doing:
            return self.state
        return f"{self.state} · {self.doing}" if self.state is State.TO_COME else self.doing

    @property
    def summary(self) -> str:
        pinned = f"pinned: {', '.join(self.pins)}" if self.pins else ""
        return " · ".join(filter(None, (self.name, self.doing, self.state, pinned)))


def step_rows(scene: Scene, accepted: frozenset[Step], current: Step | None) -> list[StepRow]:
    def state(step: Step) -> State:
        if step in accepted:
            return State.ACCEPTED
        return State.PROPOSED if step == current else State.TO_COME

    rows = [_entity_row(scene, step, state(step)) for step in scene.steps]
    if backdrop := scene.backdrop:
        name = step_name(scene.reading, BACKGROUND)
        pins = ("background",) if backdrop.pinned else ()
        rows.insert(0, StepRow(BACKGROUND, name, state(BACKGROUND), backdrop.background, pins=pins))
    return rows


def _entity_row(scene: Scene, step: Step, state: State) -> StepRow:
    name = step_name(scene.reading, step)
    if step.span:  # an entity's later steps are told apart by their times
        name += f" at {(scene.span(step) or scene.cues[step]).start * scene.seconds:.1f} s"
    beats = scene.cues[step].turn.beats
    own = [_phrase(scene.reading, beat) for beat in beats if beat.entity == step.entity]
    others = [step_name(scene.reading, Step(b.entity)) for b in beats if b.partner == step.entity]
    doing = ", ".join(dict.fromkeys(own or [f"with {other}" for other in others[:1]]))
    if span := scene.span(step):
        return StepRow(step, name, state, span.pick, doing, tuple(sorted(span.pins)))
    if (placed := scene.placement(step.entity)) and not placed.spans:
        state = State.MISSING if placed.notices else State.SKIPPED
    return StepRow(step, name, state, None, doing)


def _phrase(reading: Reading, beat: Beat) -> str:
    partner = step_name(reading, Step(beat.partner)) if beat.partner else ""
    return " ".join(filter(None, (beat.verb, beat.relation, partner)))
