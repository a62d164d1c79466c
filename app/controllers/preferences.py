"""The theme and the window's layout, remembered from one run to the next."""

from PySide6.QtCore import QByteArray, QSettings

from app.controllers.base import Controller
from app.document import Document
from app.models import Models
from app.window import MainWindow
from widgets.theme import THEMES, apply_theme


def apply_saved_theme(settings: QSettings) -> None:
    """Call this before any view is made, so that none is styled twice."""
    name = str(settings.value("theme"))
    apply_theme(name if name in THEMES else "dark")


class Preferences(Controller):
    def __init__(
        self, window: MainWindow, document: Document, models: Models, settings: QSettings
    ) -> None:
        super().__init__(window, document, models)
        self._settings = settings
        self._parts = {
            "layout/window": (window.saveGeometry, window.restoreGeometry),
            "layout/columns": (window.columns.saveState, window.columns.restoreState),
            "layout/sidebar": (window.sidebar.saveState, window.sidebar.restoreState),
        }
        for key, (_, restore) in self._parts.items():
            if isinstance(saved := settings.value(key), QByteArray):
                restore(saved)

    def set_theme(self, name: str) -> None:
        self._settings.setValue("theme", name)
        apply_theme(name)
        self.document.changed.emit()  # entities have other colours in each theme

    def remember_layout(self) -> None:
        for key, (save, _) in self._parts.items():
            self._settings.setValue(key, save())
        self._settings.sync()
