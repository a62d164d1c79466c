"""Everything that undo restores, as immutable values: a draft for each scene, and their film."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import starmap
from operator import is_
from typing import TYPE_CHECKING

from core.scene.reading import Reading
from core.scene.scene import Film, Scene, Step
from widgets.common.naming import BACKGROUND

if TYPE_CHECKING:
    from core.compose.composer import Composer

Task = Callable[["Composer", Scene], Scene]
"""The part of an edit that needs the models, and so cannot be done on the GUI thread."""

_EMPTY = Scene(Reading(""))


@dataclass(frozen=True)
class Draft:
    """A scene, with its text as typed, its accepted steps and the work that the models owe it.

    An edit takes effect at once, and leaves what the models must still do in the draft itself. So
    undo, autosave and further edits never wait for a job, and never race with one.
    """

    scene: Scene = _EMPTY
    text: str = ""  # as typed; the scene's caption catches up after a pause
    accepted: frozenset[Step] = frozenset()
    tasks: tuple[Task, ...] = ()
    before_typing: "Draft | None" = field(default=None, compare=False, repr=False)
    is_only_typed: bool = field(default=True, compare=False)  # it has nothing but typing to lose

    @classmethod
    def of(cls, scene: Scene) -> "Draft":
        """A draft of a scene, with every step still to be accepted."""
        return cls(scene, scene.reading.caption, is_only_typed=not (scene.plan.cues or scene.lines))

    @property
    def steps(self) -> tuple[Step, ...]:
        """The background and then each entity. An empty scene has none."""
        return (BACKGROUND, *self.scene.steps) if self.scene.backdrop else self.scene.steps

    @property
    def empty(self) -> bool:
        return not (self.text.strip() or self.steps or self.scene.lines)

    @property
    def settled(self) -> bool:
        """Whether the models have nothing left to do."""
        return not self.tasks and self.text == self.scene.reading.caption

    def with_scene(self, scene: Scene) -> "Draft":
        changed = replace(self, scene=scene)
        return replace(changed, accepted=self.accepted.intersection(changed.steps))

    def reworded(self, scene: Scene) -> "Draft":
        """The draft with a scene whose caption an edit has rewritten. Text still unread stays."""
        text = scene.reading.caption if self.text == self.scene.reading.caption else self.text
        return replace(self.with_scene(scene), text=text).edited()

    def edited(self) -> "Draft":
        """After any edit but typing in the caption."""
        return replace(self, before_typing=None, is_only_typed=False)

    def then(self, task: Task) -> "Draft":
        return replace(self, tasks=(*self.tasks, task))

    def accepting(self, *steps: Step) -> "Draft":
        return replace(self, accepted=self.accepted.union(steps))

    def as_accepted(self, other: "Draft") -> "Draft":
        """Accepting the steps of each entity that another draft has accepted throughout."""
        unaccepted = {step.entity for step in other.steps if step not in other.accepted}
        accepted = {step.entity for step in other.accepted} - unaccepted
        return self.accepting(*(step for step in self.steps if step.entity in accepted))

    def reopening(self, *steps: Step) -> "Draft":
        return replace(self, accepted=self.accepted.difference(steps))

    def next_open(self, after: Step | None = None) -> Step | None:
        """The next step that is not accepted, going round to the first if need be."""
        steps = self.steps
        start = steps.index(after) + 1 if after in steps else 0
        return next((s for s in steps[start:] + steps[:start] if s not in self.accepted), None)


@dataclass(frozen=True)
class FilmDraft:
    film: Film = Film((_EMPTY,), sound_effects=True)
    drafts: tuple[Draft, ...] = (Draft(),)  # of the film's scenes, in their order

    @classmethod
    def of(cls, film: Film) -> "FilmDraft":
        return cls(film, tuple(map(Draft.of, film.scenes)))

    @property
    def empty(self) -> bool:
        return len(self.drafts) == 1 and self.drafts[0].empty and not self.film.title

    @property
    def settled(self) -> bool:
        return all(draft.settled for draft in self.drafts)

    def with_drafts(self, drafts: Sequence[Draft]) -> "FilmDraft":
        """With the same scenes it keeps the same film, so that no view looks through it again."""
        film, scenes = self.film, tuple(draft.scene for draft in drafts)
        is_same = len(scenes) == len(film.scenes) and all(map(is_, scenes, film.scenes))
        return FilmDraft(film if is_same else replace(film, scenes=scenes), tuple(drafts))

    def with_draft(self, index: int, draft: Draft) -> "FilmDraft":
        return self.with_drafts((*self.drafts[:index], draft, *self.drafts[index + 1 :]))

    def reworked(self, film: Film) -> "FilmDraft":
        """The drafts for the same scenes after an edit, which may have reworded their captions."""
        pairs = zip(self.drafts, film.scenes, strict=True)
        drafts = (old if old.scene is scene else old.reworded(scene) for old, scene in pairs)
        return FilmDraft(film, tuple(drafts))

    def with_film(self, film: Film) -> "FilmDraft":
        """The drafts for an edited film.

        A scene that was left alone keeps its draft, wherever it is.
        """
        untouched = {id(draft.scene): draft for draft in self.drafts}

        def draft_for(index: int, scene: Scene) -> Draft:
            before = self.drafts[index] if index < len(self.drafts) else Draft()
            if before.scene is scene:
                return before
            if id(scene) in untouched:
                return untouched[id(scene)]
            if len(film.scenes) == len(self.drafts):
                is_same = before.scene.reading.caption == scene.reading.caption
            else:  # its lines may have run over into a new scene
                is_same = before.scene.plan is scene.plan and bool(scene.lines or scene.steps)
            return before.with_scene(scene).edited() if is_same else Draft.of(scene)

        return FilmDraft(film, tuple(starmap(draft_for, enumerate(film.scenes))))
