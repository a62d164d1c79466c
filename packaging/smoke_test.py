"""Does the main job with a built folder, and no Python on the PATH: `smoke_test.py DIST`.

The first run downloads the text encoder, the story encoder and a voice.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import av
from contents import own_modules
from docx import Document

STORY = (
    "Once there was a hen who lived on a farm. One day she found 2 eggs.",
    '"These are mine," said the hen. Then she ran to the barn.',
)
_PROGRAMS = {  # the one that takes commands, and the one that a double click starts
    "darwin": ("Craft.app/Contents/MacOS/craft", "Craft.app/Contents/MacOS/craft"),
    "linux": ("Craft/craft", "Craft/craft"),
    "win32": ("Craft/craft.exe", "Craft/Craft Editor.exe"),
}
_MOST_SECONDS = 900


class Trial:
    def __init__(self, dist: Path, home: Path) -> None:
        self._craft, self._editor = (dist / name for name in _PROGRAMS[sys.platform])
        self._home = home
        self._story = home / "the hen é.docx"
        self._environment = os.environ | {
            "PATH": str(home),
            "XDG_DATA_HOME": str(home),
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(home),
        }
        document = Document()
        for paragraph in STORY:
            document.add_paragraph(paragraph)
        document.save(str(self._story))

    def imports_every_module(self) -> None:
        # faiss and torch cannot share a process on macOS.
        others = set(own_modules()) - {"core.library.vectors.faiss_program"}
        self._run("-P", "", "import_modules", given=" ".join(sorted(others)))
        self._run("-P", "", "core.library.vectors.faiss_program")

    def makes_a_film_with_voices(self) -> None:
        """That takes the helpers for documents, drawings and voices, and ffmpeg."""
        self._run("film", self._story, "--voices", "--size", "320x180", "-o", "film.mp4")
        with av.open(self._home / "film.mp4") as film:
            assert film.streams.video[0].frames > 100
            assert film.streams.audio

    def opens_a_story_in_the_editor(self) -> None:
        """The editor has built the film once it has a copy of it for recovery."""
        own, deadline = self._home / "craft", monotonic() + _MOST_SECONDS
        with self._editing() as editor:
            while not any(own.glob("recovery/[!.]*.craft")):
                assert editor.poll() is None, "The editor ended."
                assert monotonic() < deadline, "The editor built no film."
                sleep(1)
        log = (own / "craft.log").read_text("utf-8")
        assert "ERROR" not in log, log

    def _run(self, *arguments: str | Path, given: str = "") -> None:
        subprocess.run(
            [self._craft, *arguments],
            input=given.encode(),
            cwd=self._home,
            env=self._environment,
            timeout=_MOST_SECONDS,
            check=True,
        )

    @contextmanager
    def _editing(self) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen([self._editor, self._story], env=self._environment) as editor:
            try:
                yield editor
            finally:
                if sys.platform == "win32":  # the launcher's child too
                    subprocess.call(["taskkill", "/F", "/T", "/PID", str(editor.pid)])
                editor.terminate()


def main(dist: str) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        trial = Trial(Path(dist).resolve(), Path(home))
        trial.imports_every_module()
        trial.makes_a_film_with_voices()
        trial.opens_a_story_in_the_editor()
    print("The folder works.")


if __name__ == "__main__":
    main(*sys.argv[1:])
