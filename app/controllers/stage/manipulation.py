"""What the user does to figures on the stage, and to their spans on the timeline."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from app.controllers.base import Change, Controller, FollowUp
from app.document.document import Document
from app.document.draft import Draft
from app.document.models import Models
from app.document.reproposal import after_move
from app.shell.window import MainWindow
from core.compose import edits
from core.errors import CraftError
from core.render.frame.figures import figures
from core.scene.geometry import Point
from core.scene.placement import Pick
from core.scene.scene import Scene, Step

_FREE_SPOTS = 9  # how many places across the floor are tried for something added by a click
_FLOOR = 0.9  # where they lie, in stage units

_StepChange = Callable[[Scene, Step], Scene]


class Manipulation(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self._gesture: partial[None] | None = None  # commits the drag so far
        self._keyed: tuple[int, str] | None = None  # the scene and entity that keying is on for
        stage, timeline = window.stage, window.transport.timeline
        for view in (stage, timeline):
            view.gesture_began.connect(self._begin_gesture)
            view.gesture_ended.connect(self._end_gesture)
            view.gesture_cancelled.connect(self._cancel_gesture)
        timeline.edge_moved.connect(self._move_edge)
        stage.selected.connect(lambda entity: document.select(entity and self._showing(entity)))
        stage.moved.connect(self._move)
        stage.resized.connect(self._resize)
        stage.rotated.connect(self._rotate)
        stage.key_moved.connect(self._move_key)
        stage.key_added.connect(self._add_key)
        stage.key_removed.connect(self._remove_key)
        stage.delete_requested.connect(self.delete)
        stage.dropped.connect(self._add)
        window.keying.clicked.connect(self.toggle_keying)
        document.changed.connect(self._show_keying)
        for added in (window.library.added, window.welcome.dropped):
            added.connect(lambda pick: self._add(pick, self._free_spot()))

    @property
    def supports(self) -> list[Step]:
        """The steps that the selected one could be attached to."""
        scene, step = self.document.scene, self.document.step
        barred = {step.entity, *scene.dependants(step.entity)} if step else set()
        others = [placed.entity for placed in scene.placements if placed.entity not in barred]
        return [step for entity in others if (step := scene.step_at(entity, self._moment))]

    def can_detach(self) -> bool:
        return bool(self.span and self.span.track.attachment)

    def can_key(self) -> bool:
        return self.span is not None and not self.can_detach()

    def is_keying(self) -> bool:
        """Whether moving, resizing and turning change the selection only at the playhead."""
        step = self.document.step
        return (
            self.can_key()
            and step is not None
            and self._keyed == (self.document.index, step.entity)
        )

    def toggle_keying(self) -> None:
        step = self.document.step
        self._keyed = (self.document.index, step.entity) if step and not self.is_keying() else None
        self.document.changed.emit()

    def flip(self) -> None:
        self.change("Flip", self._of_each(edits.flip))

    def resize(self, factor: float) -> None:
        self.change("Resize", self._resizing(factor))

    def rotate(self, degrees: float) -> None:
        self.change("Rotate", self._turning(degrees))

    def restack(self, way: edits.Restack) -> None:
        self.change("Change depth", self._of_each(partial(edits.restack, way=way)))

    def attach(self, support: Step) -> None:
        library, moment = self.library, self._moment
        self.change_step(
            "Attach", lambda scene, step: edits.attach(scene, library, step, support.entity, moment)
        )

    def detach(self) -> None:
        library, moment = self.library, self._moment
        self.change_step("Detach", lambda scene, step: edits.detach(scene, library, step, moment))

    def delete(self) -> None:
        library, moment = self.library, self._moment

        def delete(scene: Scene, entity: str) -> Scene:
            return edits.delete(scene, library, entity, moment)

        self.change("Delete", partial(reduce, delete, self.document.selection))

    @property
    def _moment(self) -> float:
        return self.window.transport.moment

    def _showing(self, entity: str) -> Step:
        """The stage speaks of entities, and means their spans at the playhead."""
        selected = self.document.step
        otherwise = selected if selected and selected.entity == entity else Step(entity)
        return self.document.scene.step_at(entity, self._moment) or otherwise

    def _selected_steps(self) -> list[Step]:
        """Without those that are borne by another of them, and so go where that goes."""
        scene, selection = self.document.scene, self.document.selection
        borne = set[str]().union(*(scene.dependants(each, self._moment) for each in selection))
        return [self._showing(entity) for entity in selection if entity not in borne]

    def _of_each(self, change: _StepChange) -> Change:
        return partial(reduce, change, self._selected_steps())

    def _keying(self, **amount: Any) -> Change | None:
        """The change as a key at the playhead, if that is what the user wants."""
        key = partial(edits.set_key, moment=self._moment, **amount)
        return self._of_each(key) if self.is_keying() else None

    def _resizing(self, factor: float) -> Change:
        return self._keying(factor=factor) or self._of_each(partial(edits.resize, factor=factor))

    def _turning(self, degrees: float) -> Change:
        return self._keying(degrees=degrees) or self._of_each(
            partial(edits.rotate, degrees=degrees)
        )

    def _show_keying(self) -> None:
        if not self.is_keying():
            self._keyed = None
        self.window.keying.setVisible(self.can_key())
        self.window.keying.setChecked(self.is_keying())

    def _move(self, entity: str, by: Point) -> None:
        library, moment, steps = self.library, self._moment, self._selected_steps()

        def follow_up(draft: Draft) -> Draft:
            return reduce(after_move, steps, draft)

        move = self._of_each(lambda scene, step: edits.move(scene, library, step, by, moment))
        self._drag("Move", self._keying(by=by) or move, follow_up)

    def _move_key(self, entity: str, index: int, foot: Point) -> None:
        move = partial(edits.move_key, step=self._showing(entity), index=index, to=foot)
        self._drag("Move key point", move, partial(after_move, moved=self._showing(entity)))

    def _resize(self, entity: str, factor: float) -> None:
        self._drag("Resize", self._resizing(factor))

    def _rotate(self, entity: str, degrees: float) -> None:
        self._drag("Rotate", self._turning(degrees))

    def _move_edge(self, step: Step, moment: float) -> None:
        self._drag("Retime", partial(edits.move_edge, step=step, moment=moment))

    def _drag(self, name: str, change: Change, follow_up: FollowUp = lambda draft: draft) -> None:
        """Only the views see a drag. The document gets one edit, when the drag ends."""
        try:
            self.window.show_scene(change(self.document.scene))
            self._gesture = partial(self.change, name, change, follow_up)
        except CraftError:  # the figure has gone since the drag began, as its words did
            self._cancel_gesture()

    def _begin_gesture(self) -> None:
        self.window.transport.pause()
        self.window.candidates.set_paused(True)

    def _end_gesture(self) -> None:
        if self._gesture:
            self._gesture()
        self._cancel_gesture()

    def _cancel_gesture(self) -> None:
        self._gesture = None
        self.window.candidates.set_paused(False)
        self.window.show_scene(self.document.scene)

    def _add_key(self, entity: str, moment: float) -> None:
        self.change(
            "Add key point", lambda scene: edits.add_key(scene, self._showing(entity), moment)
        )

    def _remove_key(self, entity: str, index: int) -> None:
        self.change(
            "Remove key point", lambda scene: edits.remove_key(scene, self._showing(entity), index)
        )

    def _add(self, pick: Pick, foot: Point) -> None:
        try:
            scene, step = edits.add(self.document.scene, self.library, pick, foot)
        except CraftError as error:
            self.window.notices.warn(str(error))
            return
        draft = self.document.draft.with_scene(scene).accepting(step)
        if scene.backdrop is None:
            draft = draft.then(lambda composer, scene: composer.complete(scene))
        self.document.edit_and_select("Add", draft, step)
        self.window.stage.setFocus()

    def _free_spot(self) -> Point:
        """The place on the floor that is furthest from everyone; of equals, the most central."""
        view = self.document.scene.camera.view
        taken = [f.key.x for f in figures(self.document.scene, self.library, self._moment)]
        taken += [view.left, view.right]
        spots = [view.at((n + 1) / (_FREE_SPOTS + 1), 0).x for n in range(_FREE_SPOTS)]
        return Point(max(spots, key=lambda x: min(abs(x - other) for other in taken)), _FLOOR)
