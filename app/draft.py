"""Everything that undo restores, as one immutable value."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from core.scene.reading import Reading
from core.scene.scene import Film, Scene, Step
from widgets.naming import BACKGROUND

if TYPE_CHECKING:
    from core.compose.composer import Composer

Task = Callable[["Composer", Scene], Scene]
"""The part of an edit that needs the models, and so cannot be done on the GUI thread."""

_EMPTY = Film((Scene(Reading("")),))


@dataclass(frozen=True)
class Draft:
    """An edit takes effect at once, and leaves what the models must still do in the draft itself.

    So undo, autosave and further edits never wait for a job, and never race with one.
    """

    film: Film = _EMPTY
    text: str = ""  # as typed; the scene's caption catches up after a pause
    accepted: frozenset[Step] = frozenset()
    tasks: tuple[Task, ...] = ()
    before_typing: "Draft | None" = field(default=None, compare=False, repr=False)

    @property
    def scene(self) -> Scene:
        return self.film.scenes[0]

    @property
    def steps(self) -> tuple[Step, ...]:
        """The background and then each entity. An empty scene has none."""
        return (BACKGROUND, *self.scene.steps) if self.scene.backdrop else self.scene.steps

    @property
    def empty(self) -> bool:
        return not self.text.strip() and not self.steps

    @property
    def settled(self) -> bool:
        """Whether the models have nothing left to do."""
        return not self.tasks and self.text == self.scene.reading.caption

    def with_scene(self, scene: Scene) -> "Draft":
        changed = replace(self, film=replace(self.film, scenes=(scene, *self.film.scenes[1:])))
        return replace(changed, accepted=self.accepted.intersection(changed.steps))

    def then(self, task: Task) -> "Draft":
        return replace(self, tasks=(*self.tasks, task))

    def accepting(self, *steps: Step) -> "Draft":
        return replace(self, accepted=self.accepted.union(steps))

    def reopening(self, *steps: Step) -> "Draft":
        return replace(self, accepted=self.accepted.difference(steps))

    def next_open(self, after: Step | None = None) -> Step | None:
        """The next step that is not accepted, going round to the first if need be."""
        steps = self.steps
        start = steps.index(after) + 1 if after in steps else 0
        return next((s for s in steps[start:] + steps[:start] if s not in self.accepted), None)
