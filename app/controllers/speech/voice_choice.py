"""Choosing a voice for each speaker, and trying it."""

from functools import partial

from app.controllers.base import Controller
from app.document.document import Document
from app.document.jobs import Worker
from app.document.models import Models
from app.shell.window import MainWindow
from core.errors import CraftError
from core.film.cast import with_cast
from core.film.dialogue import set_voice, voice_sample
from core.scene.speech import Sound
from widgets.common.notices import Message
from widgets.film.sound_player import SoundPlayer

_CHANNEL = "trial"


class VoiceChoiceController(Controller):
    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self.worker = Worker("voice trials", self)  # which does not wait for the film's voicing
        self.worker.failed.connect(window.notices.fail)
        self._player = SoundPlayer(self)
        self._message: Message | None = None
        window.speech.speakers.chosen.connect(self._set_voice)
        window.speech.speakers.tried.connect(self._try)
        window.transport.playing_changed.connect(self._fall_silent)

    def _set_voice(self, name: str | None, voice: str | None) -> None:
        self.change_film(
            "Voice", lambda film: set_voice(with_cast(film, self.library), name, voice)
        )

    def _try(self, name: str | None) -> None:
        film = with_cast(self.document.film, self.library)
        self.window.transport.pause()
        self._tell("Trying the voice", 0, 0)
        work = partial(voice_sample, film, self.library, name)
        self.worker.submit(_CHANNEL, work, self._play, progressed=self._tell)

    def _tell(self, task: str, done: int, total: int) -> None:
        self._message = Message(f"{task}…", "busy", share_done=done / total if total else None)
        self.window.notices.post(self._message)

    def _fall_silent(self) -> None:
        self.worker.cancel(_CHANNEL)
        self.window.notices.withdraw(self._message)
        self._player.stop()

    def _play(self, sound: Sound | None) -> None:
        self.window.notices.withdraw(self._message)
        try:
            if sound:
                self._player.play(sound)
        except CraftError as error:
            self.window.notices.warn(str(error))
