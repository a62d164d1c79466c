"""Keeps the stage on the document's scene and at the playhead, and edits duration and shape."""

from dataclasses import replace

from app.controllers.base import Controller
from app.document import Document
from app.models import Models
from app.window import MainWindow
from core.compose import edits
from widgets.export_dialog import frame_size
from widgets.naming import BACKGROUND, step_colour, step_name


class Playback(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        transport, stage, inspector = window.transport, window.stage, window.layout_inspector
        transport.moment_changed.connect(self._show_moment)
        transport.playing_changed.connect(stage.set_playing)
        transport.fit_requested.connect(stage.fit)
        transport.seconds_chosen.connect(self._set_duration)
        transport.aspect_chosen.connect(self._reshape)
        inspector.moment_chosen.connect(self._seek)
        inspector.overlay_changed.connect(stage.set_overlay)
        stage.failed.connect(window.notices.fail)
        stage.set_overlay(inspector.overlay)
        document.changed.connect(self.show)

    def show(self) -> None:
        window, draft, step = self.window, self.document.draft, self.document.step
        scene, anything = draft.scene, bool(draft.steps)
        window.screen_area.setCurrentWidget(window.stage if anything else window.welcome)
        window.notices.raise_()
        window.stage.set_scene(scene if anything else None)
        if step and step != BACKGROUND:
            reading = scene.reading
            name, colour = step_name(reading, step), step_colour(reading, step)
            window.stage.set_selection(step.entity, name, colour)
        else:
            window.stage.set_selection(None)
        window.transport.set_clip(scene.seconds, draft.film.fps)
        window.transport.set_aspect(scene.camera.aspect)
        window.transport.setEnabled(anything)
        if not anything:
            window.transport.pause()

    def _show_moment(self, moment: float) -> None:
        self.window.stage.set_moment(moment)
        self.window.layout_inspector.set_moment(moment)

    def _seek(self, moment: float) -> None:
        self.window.transport.pause()
        self.window.transport.set_moment(moment)
        self._show_moment(self.window.transport.moment)

    def _set_duration(self, seconds: float) -> None:
        self.change("Duration", lambda scene: edits.set_duration(scene, seconds))

    def _reshape(self, aspect: float) -> None:
        draft = self.document.draft
        scenes = tuple(edits.reshape(scene, self.library, aspect) for scene in draft.film.scenes)
        film = replace(draft.film, scenes=scenes, size=frame_size(aspect, min(draft.film.size)))
        self.document.edit("Frame shape", replace(draft, film=film))
