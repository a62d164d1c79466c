"""Plays the film: scene after scene on the screen, and its sound in step with any playback."""

from PySide6.QtCore import QTimer

from app.controllers.base import Controller
from app.document.document import Document
from app.document.models import Models
from app.shell.window import MainWindow
from core.render.projector import Projector
from core.scene.scene import Film
from core.scene.timeline import Position
from core.sound.mix import Soundtrack
from widgets.film.audio_player import AudioPlayer

_ALMOST_OVER = 0.999  # the last moment of a scene is the first of the next


class FilmPlaybackController(Controller):
    """Plays the film, and chooses between the screen, the stage and the welcome.

    The selection follows the film as it plays, so stopping leaves the user at that frame.
    """

    def __init__(self, window: MainWindow, document: Document, models: Models) -> None:
        super().__init__(window, document, models)
        self.seconds: float | None = None  # into the film, while the whole of it plays
        self._index = 0  # the scene that playing has selected
        self._film: Film | None = None
        self._projector: Projector
        self._audio_player = AudioPlayer(self)
        self._is_mute = False
        self._audio_player.failed.connect(window.notices.fail)
        self._audio_player.unavailable.connect(self._go_mute)
        window.transport.playing_changed.connect(self._start_or_stop)
        window.transport.ticked.connect(self._advance)
        window.film_screen.dismissed.connect(self._leave_screen)
        window.film_screen.failed.connect(window.notices.fail)
        window.title.focus_changed.connect(self._show)
        window.caption.focus_changed.connect(self._stop_for_typing)
        document.changed.connect(self._follow)

    def toggle(self) -> None:
        """Stop the film, or play it from the selected scene.

        From the first scene or the very end, all of it plays.
        """
        transport, index = self.window.transport, self.document.index
        was_playing = self.seconds is not None
        transport.pause()
        if not was_playing:
            ended = index == len(self.document.film.scenes) - 1 and transport.moment == 1
            self._play_from(0.0 if ended or index == 0 else self.projector.timeline.time_of(index))

    def play_all(self) -> None:
        self.window.transport.pause()
        self._play_from(0.0)

    @property
    def projector(self) -> Projector:
        if self._film is not self.document.film:
            self._film = self.document.film
            self._projector = Projector(self._film, self.models.renderer)
        return self._projector

    def _play_from(self, seconds: float) -> None:
        self.seconds, self._index = seconds, self.document.index
        self.document.select(None)
        self.window.transport.play(led=True)
        self._advance(0)
        QTimer.singleShot(0, self, self._prepare_next)  # once the screen has its new size

    def _start_or_stop(self, playing: bool) -> None:
        if playing:
            self._start_sound()
        else:
            self.seconds = None
            self._audio_player.stop()
        self.window.storyboard.set_playing(self.seconds is not None)
        self.window.set_film_playing(self.seconds is not None)
        self._show()

    def _start_sound(self) -> None:
        if not self._is_mute:
            self._audio_player.start(Soundtrack(self.projector.film, self.library))

    def _go_mute(self, reason: str) -> None:
        self._is_mute = True  # said once
        self.window.notices.warn(reason)

    def _follow(self) -> None:
        if self.window.transport.playing and self._film is not self.document.film:
            self._start_sound()
        if self.seconds is not None and self.document.index != self._index:  # the user chose one
            self._index = self.document.index
            self.seconds = self.projector.timeline.time_of(self._index)
        self._show()

    def _advance(self, frames: int) -> None:
        timeline, transport = self.projector.timeline, self.window.transport
        if self.seconds is None:
            self._audio_player.follow(timeline.time_of(self.document.index, transport.moment))
        else:
            self.seconds += frames / self.document.film.fps
            if transport.scrubber.isSliderDown():  # the film plays on from where it is let go
                self.seconds = timeline.time_of(self._index, min(transport.moment, _ALMOST_OVER))
            self._audio_player.follow(self.seconds)
            scene, moment = timeline.locate(self.seconds)
            if (scene or 0) != self._index:
                self._index = scene or 0
                self.document.select_scene(self._index)
                self._prepare_next()
            transport.move_to(0 if scene is None else moment)
            if self.seconds >= timeline.seconds:
                transport.pause()
        self._show()

    def _prepare_next(self) -> None:
        on_title = self.projector.timeline.locate(self.seconds or 0).scene is None
        following = 0 if on_title else self._index + 1
        if following < len(self.document.film.scenes):
            self.window.film_screen.prepare(self.projector, Position(following, 0.5))

    def _stop_for_typing(self, focused: bool) -> None:
        if focused and self.seconds is not None:
            self.window.transport.pause()

    def _leave_screen(self) -> None:
        self.window.transport.pause()
        self.window.steps.list.setFocus()

    def _position(self) -> Position | None:
        """What the screen is to show. The stage shows the rest, since it can be edited."""
        transport = self.window.transport
        if self.seconds is not None:
            return self.projector.timeline.locate(self.seconds)
        if transport.playing and not self.document.scene.camera.is_plain:
            return Position(self.document.index, transport.moment)
        if self.document.film.title and self.window.title.is_being_typed and not transport.playing:
            return Position(None, 0.5)
        return None

    def _show(self) -> None:
        window, position = self.window, self._position()
        if position:
            window.show_view(window.film_screen)
            window.film_screen.show_frame(self.projector, position)
        else:
            window.show_view(window.welcome if self._is_blank else window.stage)

    @property
    def _is_blank(self) -> bool:
        return not self.document.draft.steps and len(self.document.film.scenes) == 1
