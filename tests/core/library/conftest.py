"""Small cut-outs and libraries, drawn by the tests themselves."""

import cv2
import numpy as np
import pytest

from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance
from core.library.reel import ReelFrame

SIZE = (160, 120)
ORANGE = (250, 140, 20, 255)


def dog(left=20):
    """On four legs, with its head high at the right."""
    pixels = np.zeros((SIZE[1], SIZE[0], 4), np.uint8)
    pixels[70:90, left : left + 50] = ORANGE
    pixels[90:110, left : left + 6] = pixels[90:110, left + 40 : left + 46] = ORANGE
    return cv2.circle(pixels, (left + 52, 60), 13, ORANGE, -1)


def figure():
    """A stick figure with a round head, and one arm held out to the right."""
    pixels = np.zeros((SIZE[1], SIZE[0], 4), np.uint8)
    for line in (((80, 30), (80, 80)), ((80, 55), (105, 60)), ((80, 80), (68, 115))):
        cv2.line(pixels, *line, ORANGE, 3)
    cv2.line(pixels, (80, 80), (92, 115), ORANGE, 3)
    return cv2.circle(pixels, (80, 20), 14, ORANGE, -1)


def lawn(ground=0.6):
    pixels = np.full((SIZE[1], SIZE[0], 3), (150, 200, 255), np.uint8)
    pixels[round(ground * SIZE[1]) :] = (40, 160, 60)
    return pixels


class Studio:
    """Adds one item at a time to a new library."""

    dog, figure, lawn = map(staticmethod, (dog, figure, lawn))

    def __init__(self, folder):
        self.store = Store.create(folder)

    def segment(self, words, *pictures, **stated):
        return self._add("add_segment", words, pictures or [dog()], stated)

    def background(self, words, *pictures, **stated):
        return self._add("add_background", words, pictures or [lawn()], stated)

    def _add(self, method, words, pictures, stated):
        frames = [ReelFrame(pixels, 2 + number / 10) for number, pixels in enumerate(pictures)]
        source = Provenance("shot.mp4", SIZE, 10, 20, 2.0, 2 + len(frames) / 10)
        with self.store.adding(f"{method} {words}") as batch:
            return getattr(batch, method)(frames, source, ItemLabels.parse(words), **stated)


@pytest.fixture
def studio(tmp_path):
    return Studio(tmp_path / "-my library: 50% é?")
