"""The selected scene's lines, and how the film presents them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from app.controllers.base import Controller
from app.document.document import Document
from app.document.models import Models
from app.shell.window import MainWindow
from core.errors import CraftError
from core.film import dialogue
from core.film.cast import with_cast
from core.scene.scene import Film
from core.scene.speech import Speech
from core.sound.voices import NOT_INSTALLED, voices_installed

_FIRST_WORDS = "Hello!"


class DialogueController(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        lines = window.lines
        lines.add.clicked.connect(self.add_line)
        lines.words_edited.connect(self._set_words)
        lines.speaker_chosen.connect(partial(self._change, "Speaker", dialogue.set_speaker))
        lines.removed.connect(partial(self._change, "Remove line", dialogue.remove_line))
        lines.entered.connect(self._look_at)
        window.speech.chosen.connect(self._set_speech)
        self.keep_shown(lines, self._show_lines)
        self.keep_shown(window.speech, self._show_speech)

    def add_line(self) -> None:
        """Add a line for the selected entity, or else for the first character."""
        scene, step, speakers = self.document.scene, self.document.step, self._speakers()
        someone = (
            placed.entity
            for placed in scene.placements
            if placed.spans and self.library.record(placed.spans[0].pick).is_character
        )
        speaker = step.entity if step and step.entity in speakers else next(someone, None)
        self.window.pages.turn_to(self.window.lines)
        self._change("Add line", dialogue.add_line, _FIRST_WORDS, speaker)
        if len(self.document.scene.lines) > len(scene.lines):
            self.window.lines.begin_typing(len(scene.lines))

    def _change(self, name: str, edit: Callable[..., Film], *values: Any) -> None:
        index = self.document.index
        self.change_film(name, lambda film: edit(film, index, *values))

    def _set_words(self, number: int, text: str) -> None:
        document, index = self.document, self.document.index
        try:
            film = dialogue.set_text(document.film, index, number, text)
        except CraftError as error:
            self.refuse(error)
            return
        reworded = document.draft.reworded(film.scenes[index])
        whole = document.whole.with_film(film).with_draft(index, reworded)
        document.edit_film("Typing", whole, burst=("line", index, number))
        self._look_at(number)

    def _look_at(self, number: int) -> None:
        """Bring the playhead to a line, so that its bubble shows as it is typed."""
        for line in self.document.scene.lines[number : number + 1]:
            if line.start < line.end:
                self.window.transport.seek((line.start + line.end) / 2)

    def _set_speech(self, speech: Speech) -> None:
        if speech.voices and not self.document.film.speech.voices and not voices_installed():
            self.window.notices.warn(NOT_INSTALLED)
            self._show_speech()
        else:
            self.change_film("Speech", lambda film: dialogue.set_speech(film, speech))

    def _speakers(self) -> dict[str | None, str]:
        scene = self.document.scene
        shown = [placed.entity for placed in scene.placements if placed.spans]
        speakers: dict[str | None, str] = {None: "Narrator"}
        return speakers | {each: scene.per_individual.entity(each).names[0] for each in shown}

    def _show_lines(self) -> None:
        self.window.lines.add.setEnabled(bool(self.document.draft.steps))
        self.window.lines.set_lines(self.document.scene.lines, self._speakers())

    def _show_speech(self) -> None:
        film = self.document.film
        if film.speech.voices:
            film = with_cast(film, self.library)
        self.window.speech.set_speech(film.speech, dialogue.speakers_voices(film))
