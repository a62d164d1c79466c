"""One window on one document, with the controllers that join them."""

import sys
from functools import partial
from pathlib import Path

import cv2
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor

from app.controllers.casting import CastController
from app.controllers.designing import DesignController
from app.controllers.fixing import FixingController
from app.controllers.loading import LoadingController
from app.controllers.proposals import ProposalController
from app.controllers.saving.exporting import ExportController
from app.controllers.saving.files import FileController
from app.controllers.saving.recovery import RecoveryController
from app.controllers.sounds import SoundController
from app.controllers.speech.dialogue import DialogueController
from app.controllers.speech.voice_choice import VoiceChoiceController
from app.controllers.speech.voicing import VoiceController
from app.controllers.stage.directing import DirectingController
from app.controllers.stage.film_playback import FilmPlaybackController
from app.controllers.stage.lettering import LetteringController
from app.controllers.stage.manipulation import Manipulation
from app.controllers.stage.playback import PlaybackController
from app.controllers.stage.reshaping import ReshapingController
from app.controllers.stage.selection import SelectionController
from app.controllers.stage.shots import ShotController
from app.controllers.stepping import StepController
from app.controllers.story.caption import Caption
from app.controllers.story.events import EventController
from app.controllers.story.inspectors import Inspectors
from app.controllers.story.pending_work import PendingWorkController
from app.controllers.story.remedies import RemedyController
from app.controllers.story.scenes import Scenes
from app.controllers.story.stories import Stories
from app.controllers.story.writing import WritingController
from app.document.document import Document
from app.document.models import Loader, Models, load_composer
from app.footage.model_downloads import ModelDownloads
from app.footage.task_queue import TaskQueue
from app.footage.workspace import FootageWorkspace
from app.garbage import collect_garbage_seldom
from app.shell.actions import button_table, menu_table
from app.shell.log import LOG_NAME
from app.shell.menus import Menus
from app.shell.preferences import Preferences
from core.film import sources
from core.scene.project import SUFFIX
from core.sound import recordings
from widgets.common.naming import BACKGROUND
from widgets.common.painters import stop_painters

# The GUI thread waits this long for the interpreter after each call into Qt while a job runs.
# At Python's usual 5 ms, the waits of one repaint add up to a visible stall.
_SWITCH_SECONDS = 0.0005


class Workspace:
    def __init__(
        self, home: Path, loader: Loader = load_composer, preferences: Preferences | None = None
    ) -> None:
        """Build the editor. Give `preferences` if their window is on screen already."""
        self.log = home / LOG_NAME
        self.preferences = preferences or Preferences(home)
        self.window, settings = self.preferences.window, self.preferences.settings
        self.document = Document()
        self.models = Models(loader)
        self.window.build_views(self.models.library, self.models.renderer)

        parts = (self.window, self.document, self.models)
        self.task_queue = TaskQueue(self.window)
        self.downloads = ModelDownloads(self.window, self.task_queue)
        self.loading = LoadingController(*parts, self.downloads)
        self.pending_work = PendingWorkController(*parts)
        self.scenes = Scenes(*parts)
        self.caption = Caption(*parts, self.pending_work)
        self.stepping = StepController(*parts)
        self.playback = PlaybackController(*parts)
        self.reshaping = ReshapingController(*parts)
        self.proposals = ProposalController(*parts)
        self.manipulation = Manipulation(*parts)
        self.inspectors = Inspectors(*parts)
        self.selection = SelectionController(*parts)
        self.fixing = FixingController(*parts)
        self.lettering = LetteringController(*parts)
        self.voicing = VoiceController(*parts, self.downloads)
        self.stories = Stories(*parts, self.pending_work, self.voicing)
        self.writing = WritingController(*parts, self.pending_work, self.stories, self.scenes)
        self.events = EventController(*parts, self.inspectors)
        self.remedies = RemedyController(*parts, self.events, self.downloads)
        self.directing = DirectingController(*parts)
        self.shots = ShotController(*parts)
        self.dialogue = DialogueController(*parts)
        self.casting = CastController(*parts)
        self.designing = DesignController(*parts, home / "characters")
        self.sound = SoundController(*parts)
        self.voice_choice = VoiceChoiceController(*parts)
        self.film_playback = FilmPlaybackController(*parts)
        self.files = FileController(*parts, settings, self.stories)
        self.recovery = RecoveryController(*parts, home / "recovery", self.files)
        self.exporting = ExportController(*parts, settings, self.pending_work, self.voicing)
        self.footage_workspace = FootageWorkspace(
            *parts, settings, home, self.task_queue, self.downloads
        )
        self.footage_workspace.openers = dict.fromkeys((SUFFIX, *sources.SUFFIXES), self.files.open)
        self.footage_workspace.openers |= dict.fromkeys(recordings.SUFFIXES, self.sound.set_music)
        self._workers = (
            self.sound.worker,
            self.voice_choice.worker,
            self.reshaping.worker,
            self.shots.worker,
            self.models.worker,
        )
        self.menus = Menus(self.window, menu_table(self))
        self.menus.add_buttons(button_table(self))
        self.document.changed.connect(self.menus.refresh)
        self.window.writing_changed.connect(self.menus.refresh)
        self.document.history.indexChanged.connect(self.menus.refresh)
        self.window.stage.menu_requested.connect(self._offer_stage_menu)
        self.window.steps.list.menu_requested.connect(self._offer_menu)
        self.window.library.manage.clicked.connect(
            lambda: self.menus.pop_up("Library", QCursor.pos())
        )
        self.window.storyboard.list.menu_requested.connect(partial(self.menus.pop_up, "Film"))
        self.stories.play_requested.connect(self.film_playback.play_all)
        self.window.may_close = self._may_close
        self.document.changed.emit()

    @property
    def idle(self) -> bool:
        """Whether all that was asked for has been done, or has failed. Scripts wait for this."""
        parts = (
            *self._workers,
            self.proposals,
            self.voicing,
            self.exporting,
            self.footage_workspace,
        )
        return not (self.pending_work.pausing or any(part.busy for part in parts))

    def start(self, project: Path | None = None) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        collect_garbage_seldom()
        cv2.setNumThreads(1)  # the painters are threads already, and the GUI thread needs a core
        self.window.show()
        self.models.load()
        if project:
            self.files.open(project)
        self.recovery.look_for_lost_work(only_offer=project is not None)

    def stop(self) -> None:
        """Shut the editor down, after closing, Ctrl+C or a failure. No thread outlives this."""
        self.window.hide()
        self.window.transport.pause()
        self.preferences.remember_layout()
        self.recovery.stop()
        self.exporting.stop()
        self.voicing.stop()
        self.footage_workspace.stop()
        for worker in self._workers:
            worker.stop()
        stop_painters()
        self.document.close()

    def set_theme(self, name: str) -> None:
        self.preferences.set_theme(name)
        self.document.changed.emit()  # entities have other colours in each theme

    def _offer_menu(self, position: QPoint) -> None:
        is_for_an_entity = self.document.step not in (None, BACKGROUND)
        self.menus.pop_up("Entity" if is_for_an_entity else "Scene", position)

    def _offer_stage_menu(self, entity: str | None, position: QPoint) -> None:
        self.menus.pop_up("Entity" if entity else "Scene", position)

    def _may_close(self) -> bool:
        if not (self.footage_workspace.may_stop() and self.files.may_discard()):
            return False
        self.document.history.setClean()  # saved or given up, so there is nothing to recover
        return True
