"""The process around the window: its log, its handler of uncaught errors, and its shutdown."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from app.document.jobs import explain
from app.garbage import without_collecting_garbage
from app.shell.interrupts import INTERRUPTED, on_interrupt
from app.shell.log import start_log
from app.shell.preferences import Preferences
from app.shell.window import MainWindow
from widgets.common.theme import application_icon

if TYPE_CHECKING:
    from app.shell.workspace import Workspace

_PAINT_MILLISECONDS = 1_000  # a window that starts minimised is never painted
_SIGNAL_POLL_MILLISECONDS = 200


def run(project: Path | None, home: Path) -> int:
    """Run the editor until it closes, and return the exit status.

    `home` is the folder for settings, the log and autosaved work.
    """
    # There is no work to keep yet, and Qt would print an exception that was raised inside it.
    with on_interrupt(lambda: os._exit(INTERRUPTED)):
        start_log(home)
        application = QApplication(sys.argv[:1])
        application.setApplicationName("Craft")
        application.setDesktopFileName("craft")  # by which Wayland finds the icon
        application.setWindowIcon(application_icon())
        workspace = _open_workspace(home)
    sys.excepthook = lambda _, error, __: workspace.window.notices.fail(explain(error))

    # Python runs a signal's handler only between its own instructions, so give it some.
    poll = QTimer(application, interval=_SIGNAL_POLL_MILLISECONDS)
    poll.timeout.connect(lambda: None)
    poll.start()
    # Unlike closing, this asks nothing: unsaved work is kept for the next start.
    # It goes by timer, since an exit that is asked for before the event loop has begun is ignored.
    with on_interrupt(lambda: QTimer.singleShot(0, lambda: application.exit(INTERRUPTED))):
        try:
            workspace.start(project)
            return application.exec()
        finally:
            workspace.stop()


def _open_workspace(home: Path) -> "Workspace":
    preferences = Preferences(home)
    _paint_first(preferences.window)
    with without_collecting_garbage():
        from app.shell.workspace import Workspace  # takes as long as all that came before

        return Workspace(home, preferences=preferences)


def _paint_first(window: MainWindow) -> None:
    """Show the window, and wait until it is painted.

    What is typed or clicked from now on waits in the system's queue until there is an editor.
    """
    loop = QEventLoop()
    window.painted.connect(loop.quit)
    QTimer.singleShot(_PAINT_MILLISECONDS, loop, loop.quit)
    window.show()
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
