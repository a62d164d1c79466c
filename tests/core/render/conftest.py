from dataclasses import replace

import pytest

from core.scene.camera import WIDE, Camera, Shot
from core.scene.speech import Line


@pytest.fixture(scope="session")
def filmed(staged):
    """The staged scene in a shot, with someone saying something throughout."""

    def scene(shot=None, aspect=WIDE, text=None, speaker="wilma"):
        lines = (Line(text, 0, 1, speaker.title(), speaker),) if text else ()
        camera = Camera(Camera.standard(aspect).view, shot or Shot())
        return replace(staged, camera=camera, lines=lines)

    return scene
