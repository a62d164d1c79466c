"""The selected scene's shots. The one at the playhead is in the Scene tab and on the stage."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from app.controllers.base import Controller
from app.document.document import Document
from app.document.jobs import Worker
from app.document.models import Models
from app.shell.window import MainWindow
from core.film import scenes, shots
from core.render.frame.camera import FramedShot, shot_at, shots_of
from core.scene.geometry import Box
from core.scene.scene import Scene
from core.story.shots import Shot
from widgets.stage.shot_frame import ShotFrame


class ShotController(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self.frame = ShotFrame(window.stage)
        self.worker = Worker("shots", self)
        self._chosen_for: Scene | None = None  # the last scene whose shots were worked out
        self._asked_for: Scene | None = None
        self.worker.failed.connect(window.notices.fail)
        section = window.shot
        self.frame.framed.connect(self._set_frame)
        section.shots.chosen.connect(self._go_to)
        section.add.clicked.connect(self.add)
        section.remove.clicked.connect(self._remove)
        section.start.valueChanged.connect(self._set_start)
        section.shot_chosen.connect(self._set_shot)
        section.distance_chosen.connect(self._set_distance)
        section.note.edited.connect(self._set_note)
        section.automatic.clicked.connect(self._set_automatic)
        for signal in (
            document.changed,
            window.pages.turned,
            window.writing_changed,
            window.transport.moment_changed,
            window.transport.playing_changed,
        ):
            signal.connect(self._show)

    def add(self) -> None:
        self.window.pages.turn_to(self.window.shot)
        count, number, moment = len(self._shots), self._number, self.window.transport.moment
        self._edit("Add a shot", lambda scene: shots.add_shot(scene, self.library, number, moment))
        if len(self._shots) > count:
            self._go_to(number + 1)

    @property
    def _shots(self) -> tuple[FramedShot, ...]:
        return shots_of(self.document.scene, self.library)

    @property
    def _number(self) -> int:
        moment = self.window.transport.moment
        return self._shots.index(shot_at(self.document.scene, self.library, moment))

    def _show(self) -> None:
        window, scene = self.window, self.document.scene
        is_in_front = window.pages.shows(window.shot) and not window.pages.isHidden()
        has_a_stage = bool(self.document.draft.steps)
        if is_in_front and not self._has_shots(scene):
            self._choose_shots(scene)
            return
        if is_in_front:
            window.shot.setEnabled(has_a_stage)
            window.shot.set_scene(scene, self._shots, self._number)
        if is_in_front and has_a_stage and not window.transport.playing:
            number = self._number
            view = self._shots[number].at(window.transport.moment)
            self.frame.show_frame(view, scene.camera.view, f"Shot {number + 1}")
        else:
            self.frame.hide()

    def _has_shots(self, scene: Scene) -> bool:
        """Whether they can be had at once. After a change to the camera alone, they nearly can."""
        last = self._chosen_for
        if scene is last or scene.camera.is_plain:
            return True
        return last is not None and replace(last, camera=scene.camera) == scene

    def _choose_shots(self, scene: Scene) -> None:
        """It takes too long for the GUI thread, which finds them cached afterwards."""
        if scene is not self._asked_for:
            self._asked_for, library = scene, self.library
            done = partial(self._show_chosen, scene)
            self.worker.submit("shots", lambda _: shots_of(scene, library), done)

    def _show_chosen(self, scene: Scene, _: object) -> None:
        self._chosen_for, self._asked_for = scene, None
        self._show()

    def _go_to(self, number: int) -> None:
        last_frame = max(self.window.transport.scrubber.maximum(), 1)
        first_frame = int(self._shots[number].start * last_frame) + 1 if number else 0
        self.window.transport.seek(first_frame / last_frame)

    def _edit(self, name: str, change: Callable[[Scene], Scene], burst: Hashable = None) -> None:
        index = self.document.index
        self.change_film(
            name, lambda film: scenes.put(film, index, change(film.scenes[index])), burst=burst
        )

    def _set_shot(self, shot: Shot) -> None:
        self._edit("Shot", lambda scene: shots.set_shot(scene, self.library, self._number, shot))

    def _set_distance(self, shot: Shot) -> None:
        def aimed(scene: Scene) -> Scene:
            scene = shots.set_frame(scene, self.library, self._number, None)
            return shots.set_shot(scene, self.library, self._number, shot)

        self._edit("Shot", aimed)

    def _set_frame(self, frame: Box) -> None:
        self._edit("Frame", lambda scene: shots.set_frame(scene, self.library, self._number, frame))
        self._show()

    def _set_note(self, note: str) -> None:
        number = self._number
        burst = "note", self.document.index, number
        self._edit("Note", lambda scene: shots.set_note(scene, self.library, number, note), burst)

    def _set_start(self, seconds: float) -> None:
        number, moment = self._number, seconds / self.document.scene.seconds
        self._edit("Cut", lambda scene: shots.set_start(scene, self.library, number, moment))
        self._go_to(number)
        self._show()

    def _remove(self) -> None:
        self._edit(
            "Remove a shot", lambda scene: shots.remove_shot(scene, self.library, self._number)
        )

    def _set_automatic(self, is_on: bool) -> None:
        self._edit("Shots", lambda scene: shots.set_automatic(scene, self.library, is_on))
