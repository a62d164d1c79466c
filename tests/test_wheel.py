"""The wheel holds all that Craft needs, wherever it is installed and run from."""

import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import av

ROOT = Path(__file__).parents[1]
# Says which copy of Craft is running, lets the editor's window open, and composes.
TRIAL = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
import core.piece_cache
from app.cli import main
from app.shell.workspace import Workspace

core.piece_cache.location = lambda: Path("pieces").resolve()
application = QApplication([])
workspace = Workspace(Path("home"))
workspace.window.show()
print(core.__file__, workspace.window.isVisible(), file=sys.stderr)
workspace.stop()
main(["compose", "A hen walks.", "--size", "160x90", "-o", "hen.mp4", "--json"])
"""


def test_the_wheel_opens_the_editor_and_composes_from_another_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    site, elsewhere = tmp_path / "site é 100%", tmp_path / "elsewhere"
    elsewhere.mkdir()
    with ZipFile(wheel) as archive:
        archive.extractall(site)
    installed = set(site.rglob("*"))

    done = subprocess.run(
        [sys.executable, "-B", "-c", TRIAL],
        cwd=elsewhere,
        env=os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )

    assert f"{site / 'core' / '__init__.py'} True" in done.stderr
    assert json.loads(done.stdout)["entities"][0]["noun"] == "hen"
    with av.open(elsewhere / "hen.mp4") as video:
        assert video.streams.video[0].frames == 75
    assert set(site.rglob("*")) == installed  # so a read-only install works too
