"""A story or a screenplay, typed, pasted, opened or taken from the examples, becomes scenes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from app.controllers.base import Controller
from app.controllers.speech.voicing import VoiceController
from app.controllers.story.building import Build, BuildingController
from app.controllers.story.pending_work import PendingWorkController
from app.document.document import Document
from app.document.draft import Draft, FilmDraft
from app.document.models import Models
from app.shell.window import MainWindow
from core.errors import CraftError
from core.film import scenes
from core.film.builder import OnScene, extended, film_of
from core.film.dialogue import set_speech
from core.film.order import Order
from core.film.sources import is_source, parse_source, read_source
from core.language.script import Script, as_caption, is_one_exchange, is_script
from core.progress import Progress
from core.scene.scene import Film
from core.scene.timeline import Timeline
from core.story.planner.cutting import cut
from core.story.story import Story
from widgets.common.notices import Message
from widgets.film.storyboard import clock

if TYPE_CHECKING:
    from core.compose.composer import Composer

_CHANNEL = "story"


class Stories(Controller):
    play_requested = Signal()

    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        settling: PendingWorkController,
        voicing: VoiceController,
    ) -> None:
        super().__init__(window, document, models)
        self.building = BuildingController(window, document, models)
        self.dialog = self.building.dialog
        self._settling, self._voicing = settling, voicing
        self._waiting: Callable[[], None] | None = None
        self._typed_in: int | None = None  # the scene whose caption is being typed
        self._is_finished = False
        self._news: Message | None = None  # of the last film, which lies over the stage
        self.dialog.rejected.connect(self._cancel)
        window.caption.is_script = is_source
        window.caption.as_caption = as_caption
        window.caption.script_pasted.connect(self.paste)
        window.caption.file_pasted.connect(self._paste_file)
        window.caption.edited.connect(self._note_typing)
        window.caption.finished.connect(self._finish_typing)
        window.welcome.story_chosen.connect(self.paste)
        document.changed.connect(self._start_when_ready)
        document.history.indexChanged.connect(self._withdraw_news)
        models.loaded.connect(self._start_when_ready)
        models.progressed.connect(self._show_loading)
        models.load_failed.connect(self.dialog.reject)

    def paste(self, text: str) -> None:
        """Its scenes follow the selected one, or take its place if that is empty."""
        self._tell(text, self._insert_here)

    def open(self, source: Script | Story) -> None:
        """As another project, which the open one gives way to only once it is whole."""
        build = partial(_begun, FilmDraft().film)
        self._queue(partial(self._ask, build, source, self._begin_project))

    def _paste_file(self, path: Path) -> None:
        try:
            self._queue(partial(self._insert_here, read_source(path)))
        except CraftError as error:
            self.window.notices.fail(str(error))

    def _note_typing(self) -> None:
        self._typed_in, self._is_finished = self.document.index, False

    def _finish_typing(self) -> None:
        if self._typed_in is not None:
            self._is_finished = True
            self._settling.hurry()
            self._start_when_ready()

    def _tell_what_was_typed(self, index: int) -> None:
        """Text that is more than a caption becomes what pasting it would give.

        A scene that has had any edit but typing is left as it is, since that would be lost.
        """
        for draft in self.document.whole.drafts[index : index + 1]:
            if draft.is_only_typed and _is_a_story(draft):
                self._tell(draft.text, partial(self._replace, index))

    def _tell(self, text: str, insert: Callable[[Script | Story], None]) -> None:
        try:
            self._queue(partial(insert, parse_source(text)))
        except CraftError as error:
            self.window.notices.fail(str(error))

    def _queue(self, start: Callable[[], None]) -> None:
        self._waiting = start
        self.window.transport.pause()
        self.building.begin("Loading the models" if not self.models.ready else "Reading the story")
        if not (self.models.ready or self.models.worker.busy):
            self.models.load()  # it has failed before
        self._settling.hurry()
        self._start_when_ready()

    def _start_when_ready(self) -> None:
        if not (self.models.ready and (self.document.whole.settled or self._settling.refusal)):
            return
        if self._waiting:
            start, self._waiting, self._typed_in = self._waiting, None, None
            start()
        elif self._is_finished and self._typed_in is not None:
            index, self._typed_in = self._typed_in, None
            self._tell_what_was_typed(index)

    def _insert_here(self, source: Script | Story) -> None:
        scene, index = self.document.scene, self.document.index
        if scene.steps or scene.lines:
            self._insert(self.document.film, index + 1, source)
        else:
            self._replace(index, source)

    def _replace(self, index: int, source: Script | Story) -> None:
        film = self.document.film
        if len(film.scenes) == 1:
            self._ask(partial(_begun, film), source, partial(self._add_scenes, 0))
        else:
            self._insert(scenes.delete(film, index), index, source)

    def _insert(self, film: Film, index: int, source: Script | Story) -> None:
        self._ask(partial(extended, film, index), source, partial(self._add_scenes, index))

    def _ask(self, build: Build, source: Script | Story, done: Callable[[Film], None]) -> None:
        self.models.ask(_CHANNEL, partial(self.building.watched, build, source), done, self._fail)

    def _add_scenes(self, first: int, film: Film) -> None:
        self.change_film("Add story", lambda _: film, first)
        self._announce()

    def _begin_project(self, film: Film) -> None:
        self.document.reset(FilmDraft.of(film), unsaved=True)
        self.document.select(None)
        self._announce()

    def _announce(self) -> None:
        self.dialog.accept()
        film = self.document.film
        count = len(film.scenes)
        text = f"The film has {count} scene{'s' * (count > 1)}, and lasts "
        text += f"{clock(Timeline(film).seconds)}."
        if film.warnings and count > 1:
            text += " Its warnings are under the scenes."
        news = Message(text, "news", "Play it", self.play_requested.emit)
        self._news = self._voicing.with_offer(news)
        self.window.notices.post(self._news)
        self.window.pages.turn_to(self.window.cast)
        (self.window.storyboard if count > 1 else self.window.steps).list.setFocus()

    def _withdraw_news(self) -> None:
        if self._news:
            self.window.notices.withdraw(self._news)
            self._news = None

    def _show_loading(self, task: str, done: int, total: int) -> None:
        if self._waiting:
            self.dialog.show_progress(task, done, total)

    def _fail(self, reason: str) -> None:
        self.dialog.reject()
        self.window.notices.fail(reason)

    def _cancel(self) -> None:
        self._waiting = None
        self.models.worker.cancel(_CHANNEL)


def _is_a_story(draft: Draft) -> bool:
    """Whether its text is a script, or has been read and would be cut into several scenes."""
    if is_script(draft.text) and not is_one_exchange(draft.text):
        return True
    plan = draft.scene.plan
    return draft.settled and len(list(cut(plan.story, plan.inherited))) > 1


def _begun(
    film: Film, source: Script | Story, composer: "Composer", progress: Progress, on_scene: OnScene
) -> Film:
    """A story's film, with the frame, the speech and the sound of the film that it replaces."""
    order = Order(film.size, film.fps, sound_effects=film.sound_effects)
    told = film_of(source, composer, order, progress, on_scene=on_scene)
    told = set_speech(told, replace(film.speech, narration=told.speech.narration))
    title = told.title or film.title
    return replace(told, title=title, music=film.music, music_volume=film.music_volume)
