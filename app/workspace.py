"""One window on one document, with the controllers that join them."""

import sys
from pathlib import Path

import cv2
from PySide6.QtCore import QPoint, QSettings
from PySide6.QtGui import QCursor

from app.actions import button_table, menu_table
from app.controllers.caption import Caption
from app.controllers.exporting import Exporting
from app.controllers.files import Files
from app.controllers.inspectors import Inspectors
from app.controllers.loading import Loading
from app.controllers.manipulation import Manipulation
from app.controllers.playback import Playback
from app.controllers.preferences import Preferences, apply_saved_theme
from app.controllers.proposals import Proposals
from app.controllers.recovery import Recovery
from app.controllers.settling import Settling
from app.controllers.stepping import Stepping
from app.document import Document
from app.footage.studio import Studio
from app.menus import Menus
from app.models import Loader, Models, load_composer
from app.window import MainWindow
from core.language import script
from core.scene.project import SUFFIX
from widgets.painters import stop_painters

LOG_NAME = "craft.log"
# The GUI thread waits this long for the interpreter after each call into Qt while a job runs.
# At Python's usual 5 ms, the waits of one repaint add up to a visible stall.
_SWITCH_SECONDS = 0.0005


class Workspace:
    def __init__(self, home: Path, loader: Loader = load_composer) -> None:
        self.log = home / LOG_NAME
        settings = QSettings(str(home / "settings.ini"), QSettings.Format.IniFormat)
        apply_saved_theme(settings)
        self.document = Document()
        self.models = Models(loader)
        self.window = MainWindow(self.models.library, self.models.renderer)

        parts = (self.window, self.document, self.models)
        self.preferences = Preferences(*parts, settings)
        self.loading = Loading(*parts)
        self.settling = Settling(*parts)
        self.caption = Caption(*parts, self.settling)
        self.stepping = Stepping(*parts)
        self.playback = Playback(*parts)
        self.proposals = Proposals(*parts)
        self.manipulation = Manipulation(*parts)
        self.inspectors = Inspectors(*parts)
        self.files = Files(*parts, settings)
        self.recovery = Recovery(*parts, home / "recovery", self.files)
        self.exporting = Exporting(*parts, settings, self.settling)
        self.studio = Studio(*parts, settings, home)
        self.studio.openers = dict.fromkeys((SUFFIX, *script.SUFFIXES), self.files.open)
        self.menus = Menus(self.window, menu_table(self))
        self.menus.add_buttons(button_table(self))
        self.document.changed.connect(self.menus.refresh)
        self.document.history.indexChanged.connect(self.menus.refresh)
        self.window.stage.menu_requested.connect(lambda _, at: self._offer_menu(at))
        self.window.steps.list.menu_requested.connect(self._offer_menu)
        self.window.library.manage.clicked.connect(
            lambda: self.menus.pop_up("Library", QCursor.pos())
        )
        self.window.may_close = self._may_close
        self.document.changed.emit()

    @property
    def idle(self) -> bool:
        """Whether all that was asked for has been done, or has failed. Scripts wait for this."""
        parts = (self.models.worker, self.exporting, self.studio)
        return not (self.settling.pausing or any(part.busy for part in parts))

    def start(self, project: Path | None = None) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        cv2.setNumThreads(1)  # the painters are threads already, and the GUI thread needs a core
        self.window.show()
        self.models.load()
        if project:
            self.files.open(project)
        self.recovery.look_for_lost_work()

    def stop(self) -> None:
        """The one way out: after closing, Ctrl+C or a failure. No thread outlives it."""
        self.window.hide()
        self.window.transport.pause()
        self.preferences.remember_layout()
        self.recovery.stop()
        self.exporting.stop()
        self.studio.stop()
        self.models.worker.stop()
        stop_painters()
        self.document.close()

    def _offer_menu(self, position: QPoint) -> None:
        self.menus.pop_up("Entity" if self.manipulation.span else "Scene", position)

    def _may_close(self) -> bool:
        if not self.files.may_discard():
            return False
        self.document.history.setClean()  # saved or given up, so there is nothing to recover
        return True
