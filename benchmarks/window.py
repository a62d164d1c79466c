"""The time until the window is on screen: `python benchmarks/window.py [ROUNDS]`, when idle.

Craft's process and a bare PySide6 window with a pyqtgraph view take turns. Each is timed from its
launch until its window has been painted. It exits with 1 if Craft misses its target.
"""

import os
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

_MOST_TIMES = 1.5
_ROUNDS = 9

# Makes the first event loop say when a window has been painted, and end the process there.
_WATCH = """
import os, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

def report():
    print(time.thread_time(), flush=True)
    os._exit(0)

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QApplication.instance().removeEventFilter(self)
            QTimer.singleShot(0, report)
        return False

def watch(application):
    application.installEventFilter(Watcher(application))
    return run()

run, QApplication.exec = QApplication.exec, watch
"""
_PROGRAMS = {
    "A bare window": """
import pyqtgraph
application = QApplication([])
window = pyqtgraph.GraphicsView()
window.setCentralItem(pyqtgraph.ViewBox())
window.resize(1440, 900)
window.show()
application.exec()
""",
    "Craft": """
from app.cli import main
main([])
""",
}


def launch(program: str, home: str) -> tuple[float, float]:
    """Seconds on the clock, and those that the GUI thread spent on a core."""
    environment = {**os.environ, "XDG_DATA_HOME": home}
    start = perf_counter()
    command = [sys.executable, "-c", _WATCH + program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        assert process.stdout
        working = float(process.stdout.readline())
        return perf_counter() - start, working


def main(rounds: int) -> int:
    with TemporaryDirectory() as home:
        runs = [[launch(program, home) for program in _PROGRAMS.values()] for _ in range(rounds)]
    times = []
    for name, own in zip(_PROGRAMS, zip(*runs, strict=True), strict=True):
        clock, working = map(median, zip(*own, strict=True))
        print(f"{name:16}{clock:6.2f} s, of which the GUI thread worked {working:.2f} s")
        times.append(clock)
    ratio = times[1] / times[0]
    print(f"{'Ratio':16}{ratio:6.2f}    target at most {_MOST_TIMES}")
    return int(ratio > _MOST_TIMES)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else _ROUNDS))
