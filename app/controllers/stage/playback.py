"""Keeps the stage on the document's scene and at the playhead, and edits its duration."""

from dataclasses import replace
from math import ceil

from app.controllers.base import Controller
from app.document.document import Document
from app.document.models import Models
from app.shell.window import MainWindow
from core.film.scenes import retime
from core.render.projector import Projector
from core.scene.scene import Film, Scene, Step
from core.story.shots import Transition
from widgets.common.naming import BACKGROUND, step_colour, step_name


class PlaybackController(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self._index = 0
        self._step: Step | None = None
        self._projector: Projector | None = None
        transport, stage, inspector = window.transport, window.stage, window.layout_inspector
        transport.moment_changed.connect(self._show_moment)
        transport.playing_changed.connect(stage.set_playing)
        transport.moment_changed.connect(self._select_at_playhead)
        transport.playing_changed.connect(self._select_at_playhead)
        transport.fit_requested.connect(stage.fit)
        transport.seconds_chosen.connect(self._set_duration)
        inspector.moment_chosen.connect(self._seek)
        inspector.overlay_changed.connect(stage.set_overlay)
        inspector.raw.toggled.connect(stage.set_raw)
        transport.timeline.set_library(self.library)
        transport.timeline.selected.connect(document.select)
        stage.failed.connect(window.notices.fail)
        stage.set_overlay(inspector.overlay)
        document.changed.connect(self.show)

    def show(self) -> None:
        window, draft, step = self.window, self.document.draft, self.document.step
        scene, anything = draft.scene, bool(draft.steps)
        window.stage.set_projector(self._projector_for(scene) if anything else None)
        window.show_scene(scene if anything else None)
        window.transport.timeline.set_selection(step)
        if step and step != BACKGROUND:
            reading = scene.reading
            name, colour = step_name(reading, step), step_colour(reading, step)
            window.stage.set_selection(step.entity, name, colour)
        else:
            window.stage.set_selection(None)
        window.transport.set_clip(scene.seconds, self.document.film.fps)
        window.transport.set_aspect(scene.camera.aspect)
        window.transport.setEnabled(anything or len(self.document.film.scenes) > 1)
        if not window.transport.isEnabled():
            window.transport.pause()
        if self.document.index != self._index:
            self._index = self.document.index
            window.transport.move_to(0)
        if step != self._step:
            self._step = step
            self._seek_into_selection()

    def _projector_for(self, scene: Scene) -> Projector | None:
        """A projector of one scene, or None if it has no lettering and a plain shot.

        It has no transition, which would hide what is being edited.
        """
        speech = self.document.film.speech
        if not any(map(speech.shows, scene.lines)) and scene.camera.is_plain:
            return None
        film = Film((replace(scene, transition=Transition.CUT),), speech=speech)
        if self._projector is None or self._projector.film != film:
            self._projector = Projector(film, self.models.renderer)
        return self._projector

    def _seek_into_selection(self) -> None:
        transport, step, span = self.window.transport, self.document.step, self.span
        if step and span and self.document.scene.step_at(step.entity, transport.moment) != step:
            last_frame = max(transport.scrubber.maximum(), 1)
            self._show_frame_at(ceil(span.start * last_frame) / last_frame)

    def _select_at_playhead(self) -> None:
        """Select the selected entity's span at the playhead, so that edits go to what is seen."""
        transport, step = self.window.transport, self.document.step
        if step and not transport.playing:
            self.document.select(self.document.scene.step_at(step.entity, transport.moment) or step)

    def _show_moment(self, moment: float) -> None:
        self.window.stage.set_moment(moment)
        self.window.layout_inspector.set_moment(moment)

    def _seek(self, moment: float) -> None:
        self._show_frame_at(moment)
        self._select_at_playhead()

    def _show_frame_at(self, moment: float) -> None:
        transport = self.window.transport
        transport.set_moment(moment)
        transport.pause()
        self._show_moment(transport.moment)

    def _set_duration(self, seconds: float) -> None:
        index = self.document.index
        self.change_film("Duration", lambda film: retime(film, index, seconds))
        if (needed := self.document.scene.seconds) > seconds:
            self.window.notices.warn(f"The scene's lines need {needed:.1f} seconds.")
            self.show()
