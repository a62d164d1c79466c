"""The process around the window: its log, its last line of defence, and its one way out."""

import logging
import signal
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.jobs import explain
from app.workspace import LOG_NAME, Workspace
from core.errors import CraftError
from widgets.theme import application_icon

_LOG_BYTES = 1_000_000
_SIGNAL_POLL_MILLISECONDS = 200


def run(project: Path | None, home: Path) -> int:
    """`home` is the folder for settings, the log and autosaved work."""
    _start_log(home)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Craft")
    application.setDesktopFileName("craft")  # by which Wayland finds the icon
    workspace = Workspace(home)
    application.setWindowIcon(application_icon())
    sys.excepthook = lambda _, error, __: workspace.window.notices.fail(explain(error))

    # Unlike closing, these ask nothing: unsaved work is kept for the next start.
    for number in (signal.SIGINT, signal.SIGTERM):
        # By timer, since an exit that is asked for before the event loop has begun is ignored.
        signal.signal(number, lambda *_: QTimer.singleShot(0, application.exit))
    # Python runs a signal's handler only between its own instructions, so give it some.
    poll = QTimer(application, interval=_SIGNAL_POLL_MILLISECONDS)
    poll.timeout.connect(lambda: None)
    poll.start()

    try:
        workspace.start(project)
        return application.exec()
    finally:
        workspace.stop()


def _start_log(home: Path) -> None:
    try:
        home.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(home / LOG_NAME, "a", _LOG_BYTES, 1, encoding="utf-8")
    except OSError as error:
        raise CraftError(f"Cannot keep settings in {home}: {error.strerror}.") from error
    logging.basicConfig(handlers=[file], format="%(asctime)s %(levelname)s %(name)s: %(message)s")
