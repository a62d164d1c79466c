"""Music, sound effects, and recordings of lines from the microphone or from files."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog

from app.controllers.base import Controller
from app.controllers.saving.files import usual_folder
from app.document.document import Document
from app.document.jobs import Worker
from app.document.models import Models
from app.shell.window import MainWindow
from core.film import dialogue, scenes
from core.scene.speech import Line, Sound
from core.sound.recordings import SUFFIXES, load_sound
from widgets.common.notices import Message
from widgets.film.record_dialog import RecordDialog

_KINDS = f"Sounds ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"


class SoundController(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self.worker = Worker("sounds", self)
        self.worker.failed.connect(window.notices.fail)
        self._folder = usual_folder(QStandardPaths.StandardLocation.MusicLocation)
        self._recorded: tuple[int, int, Line]  # the dialog's scene, position and line
        window.music.sound_effects.clicked.connect(self._set_sound_effects)
        window.music.add.clicked.connect(self.browse_for_music)
        window.music.music.clicked.connect(lambda: self._use_music(None))
        window.music.volume_chosen.connect(self._set_volume)
        window.lines.recording_wanted.connect(self._record)
        window.lines.recording_removed.connect(self._remove_recording)
        self.keep_shown(window.music, self._show)

    @cached_property
    def record_dialog(self) -> RecordDialog:
        dialog = RecordDialog(self.window)
        dialog.accepted.connect(lambda: self._use_recording(*self._recorded, dialog.take))
        dialog.file_wanted.connect(self._browse_for_recording)
        return dialog

    def browse_for_music(self) -> None:
        if path := self._browse("Add music"):
            self.set_music(path)

    def set_music(self, path: Path) -> None:
        self._load(path, self._use_music)

    def _browse(self, title: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(self.window, title, str(self._folder), _KINDS)
        if name:
            self._folder = Path(name).parent
        return Path(name) if name else None

    def _load(self, path: Path, use: Callable[[Sound], None]) -> None:
        message = Message(f"Reading {path.name}…", "busy")

        def done(sound: Sound) -> None:
            self.window.notices.withdraw(message)
            use(sound)

        self.window.notices.post(message)
        self.worker.submit(str(path), lambda _: load_sound(path), done)

    def _use_music(self, sound: Sound | None) -> None:
        self.change_film("Music", lambda film: scenes.set_music(film, sound))
        self.window.pages.turn_to(self.window.music)

    def _set_volume(self, volume: float) -> None:
        self.change_film("Volume", partial(replace, music_volume=volume), burst="volume")

    def _set_sound_effects(self, on: bool) -> None:
        self.change_film("Sound effects", partial(replace, sound_effects=on))

    def _record(self, number: int) -> None:
        line = self.document.scene.lines[number]
        self._recorded = self.document.index, number, line
        self.window.transport.pause()
        self.record_dialog.begin(line)

    def _browse_for_recording(self) -> None:
        if path := self._browse("Attach a recording"):
            self._load(path, partial(self._use_recording, *self._recorded))

    def _remove_recording(self, number: int) -> None:
        self._use_recording(self.document.index, number, self.document.scene.lines[number], None)

    def _use_recording(self, index: int, number: int, line: Line, sound: Sound | None) -> None:
        """Set a line's recording, unless the line was edited while the file was read."""
        there = self.document.film.scenes[index : index + 1]
        if [other.text for scene in there for other in scene.lines[number : number + 1]] != [
            line.text
        ]:
            self.window.notices.warn("The line changed before its recording was read. Try again.")
            return
        self.change_film(
            "Recording", lambda film: dialogue.set_recording(film, index, number, sound)
        )

    def _show(self) -> None:
        self.window.music.sound_effects.setChecked(self.document.film.sound_effects)
        self.window.music.set_music(self.document.film.music, self.document.film.music_volume)
