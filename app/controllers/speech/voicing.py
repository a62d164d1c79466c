"""Has the offline voices say the lines that need one, once the user has stopped editing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer

from app.controllers.base import Controller
from app.document.document import Document
from app.document.jobs import Worker, explain
from app.document.models import Models
from app.footage.model_downloads import ModelDownloads
from app.shell.window import MainWindow
from core.downloads import VOICE_MODELS, DownloadError
from core.film.cast import with_cast
from core.film.dialogue import needs_voicing, set_speech, voiced
from core.progress import Progress
from core.scene.scene import Film
from core.sound.voices import voices_installed
from widgets.common.notices import Message

_PAUSE_MILLISECONDS = 700
_CHANNEL = "voices"


class VoiceController(Controller):
    def __init__(
        self, window: MainWindow, document: Document, models: Models, downloads: ModelDownloads
    ) -> None:
        super().__init__(window, document, models)
        self._downloads = downloads
        self.worker = Worker("voices", self)
        self._film: Film | None = None
        self._message: Message | None = None
        self._offer: Message | None = None
        self._when_spoken: Callable[[], object] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._start)
        document.changed.connect(self._follow)
        window.transport.playing_changed.connect(lambda: window.notices.withdraw(self._offer))

    @property
    def busy(self) -> bool:
        return self._pause.isActive() or self.worker.busy

    def stop(self) -> None:
        self._pause.stop()
        self.worker.stop()

    def with_offer(self, news: Message) -> Message:
        """The news of a film, with an offer of voices if it is the first that could have them."""
        film = self.document.film
        if self._offer or film.speech.voices or not voices_installed():
            return news
        if not needs_voicing(replace(film, speech=replace(film.speech, voices=True))):
            return news
        if megabytes := sum(model.megabytes for model in VOICE_MODELS if not model.is_present):
            news = replace(
                news, text=f"{news.text} Voices need a download of up to {megabytes} MB."
            )
        accept = partial(self._speak_then, news.respond)
        self._offer = replace(
            news, stays=True, other_button="Play with voices", other_respond=accept
        )
        return self._offer

    def _speak_then(self, play: Callable[[], object] | None) -> None:
        self.change_film("Speech", partial(_with_voices, on=True))
        self.window.pages.scroll_to(self.window.speech)  # where each voice can be tried
        self._when_spoken = play
        self._pause.stop()
        self._start()

    def _follow(self) -> None:
        if self.document.film is not self._film:
            self._film, self._when_spoken = self.document.film, None
            self._pause.stop()
            self.worker.cancel(_CHANNEL)
            self.window.notices.withdraw(self._message)
            if needs_voicing(self._film):
                self._pause.start()

    def _start(self) -> None:
        film = with_cast(self.document.film, self.library)

        def work(progress: Progress) -> Film | DownloadError:
            try:
                return voiced(film, self.library, progress)
            except DownloadError as error:
                return error

        self.worker.submit(_CHANNEL, work, self._finish, failed=self._fail, progressed=self._tell)

    def _tell(self, task: str, done: int, total: int) -> None:
        if self.window.notices.message in (None, self._message):
            self._message = Message(f"{task}…", "busy", share_done=done / total if total else None)
            self.window.notices.post(self._message)

    def _take(self, film: Film) -> None:
        self._film = film  # a line that no voice can pronounce is not tried again
        self.window.notices.withdraw(self._message)
        self.document.amend(self.document.whole.with_film(film))

    def _finish(self, outcome: Film | DownloadError) -> None:
        if isinstance(outcome, Film):
            self._take(outcome)
            play, self._when_spoken = self._when_spoken, None
            if play:
                play()
        else:
            self._give_up()
            offer = partial(self._downloads.with_model, outcome.model, self._resume)
            self.window.notices.post(Message(explain(outcome), "error", "Get the model…", offer))

    def _fail(self, reason: str) -> None:
        self._give_up()
        self.window.notices.fail(reason)

    def _give_up(self) -> None:
        """Switches the voices off, unless that would silence lines which they have spoken."""
        film = self.document.film
        has_spoken = any(line.spoken for scene in film.scenes for line in scene.lines)
        self._take(film if has_spoken else _with_voices(film, on=False))

    def _resume(self) -> None:
        if self.document.film.speech.voices:
            self._start()
        else:
            self.change_film("Speech", partial(_with_voices, on=True))


def _with_voices(film: Film, *, on: bool) -> Film:
    return set_speech(film, replace(film.speech, voices=on))
