"""Figures as children draw them, each with the places of its parts."""

from itertools import pairwise

import cv2
import numpy as np
import pytest

from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance
from core.library.reel import ReelFrame

INK = (40, 30, 60, 255)
UNIT = 300  # pixels: about a figure's height
ORIGIN = 1.2 + 0.5j


class Sketch:
    """Points are complex numbers, in heights of a figure from the top of its head."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)
        self.pixels = np.zeros((2 * UNIT, round(2.4 * UNIT), 4), np.uint8)
        self.parts = {"hand": [], "foot": []}

    @classmethod
    def person(cls, seed):
        """With stick or outlined limbs, arms at any angle, and perhaps a dress or long ears."""
        sketch = cls(seed)
        between, choice = sketch.rng.uniform, sketch.rng.choice
        width, girth, head = (
            choice([0, between(0.02, 0.05)]),
            between(0.07, 0.18),
            between(0.11, 0.19),
        )
        neck, hips = 2j * head, 1j * between(0.62, 0.76)
        has_ears = sketch.rng.random() < 0.3
        for side in (-1, 1):
            out = complex(side * np.cos(angle := between(-0.6, 0.9)), np.sin(angle))
            sketch.limb("hand", neck + 0.08j + 0.6 * side * girth, between(0.26, 0.4) * out, width)
            root = hips - 0.04j + side * max(0.45 * girth, width + 0.012)
            sketch.limb("foot", root, complex(side * between(0.02, 0.15), 1 - root.imag), width)
            if has_ears:
                sketch.oval(0.6 * side * head - 0.05j, 0.035, 0.13)
        if sketch.rng.random() < 0.35:
            hem = girth + 0.06
            sketch.polygon(neck - 0.6 * girth, neck + 0.6 * girth, hips + hem, hips - hem)
        else:
            sketch.oval((neck + hips) / 2, girth, abs(hips - neck) / 2 + 0.02)
        return sketch.face(1j * head + 0.01j, head)

    @classmethod
    def animal(cls, seed):
        """On four legs, facing either way."""
        sketch = cls(seed)
        between, choice = sketch.rng.uniform, sketch.rng.choice
        width, forward = choice([0, between(0.025, 0.05)]), choice([-1, 1])
        length, depth, back = between(0.45, 0.6), between(0.16, 0.26), between(0.45, 0.58)
        for place in (-0.72, -0.38, 0.34, 0.68):
            step = complex(0.1 * place + between(-0.02, 0.02), 1 - back)
            sketch.limb("foot", place * length + 1j * back, step, width)
        tail = complex(-0.2 * forward, between(-0.25, 0.05))
        sketch.limb("tail", 1j * back - 0.9 * forward * length, tail, width / 2)
        sketch.oval(1j * back, length, depth)
        return sketch.face(
            complex(forward * length, back - between(0.1, 0.25)), between(0.16, 0.22)
        )

    @classmethod
    def blob(cls):
        sketch = cls(0)
        sketch.oval(0.6j, 0.36, 0.4)
        return sketch.face(0.3j, 0.27)

    @classmethod
    def fish(cls, forward):
        sketch = cls(0)
        sketch.polygon(-0.4 * forward + 0.5j, -0.85 * forward + 0.25j, -0.85 * forward + 0.75j)
        sketch.oval(0.5j, 0.55, 0.3)
        cv2.circle(sketch.pixels, pixel(0.33 * forward + 0.43j), 10, INK, -1)
        return sketch

    def limb(self, part, root, reach, width):
        points = [root, root + reach * (0.5 + 1j * self.rng.uniform(-0.06, 0.06)), root + reach]
        for colour, thickness in (
            (INK, 2 * width * UNIT + 4),
            (self.crayon(), 2 * width * UNIT - 4),
        ):
            for ends in pairwise(points) if thickness > 0 else ():
                cv2.line(self.pixels, *map(pixel, ends), colour, round(thickness))
        self.parts.setdefault(part, []).append(pixel(points[-1]))

    def oval(self, centre, across, down):
        turn = np.linspace(0, 2 * np.pi, 40)
        self.polygon(*(centre + across * np.cos(turn) + 1j * down * np.sin(turn)))

    def polygon(self, *corners):
        points = [np.array([pixel(corner) for corner in corners])]
        cv2.fillPoly(self.pixels, points, self.crayon())
        cv2.polylines(self.pixels, points, True, INK, 3)

    def face(self, centre, radius):
        self.oval(centre, radius, radius)
        size = round(radius * UNIT)
        for side in (-1, 1):
            cv2.circle(
                self.pixels, pixel(centre + radius * (0.38 * side - 0.2j)), size // 8, INK, -1
            )
        cv2.ellipse(self.pixels, pixel(centre), (size // 2, size // 2), 0, 40, 140, INK, 3)
        self.parts["mouth"] = [pixel(centre + 0.42j * radius)]
        return self

    def crayon(self):
        return (*self.rng.integers(150, 256, 3).tolist(), 255)

    def add_to(self, store, words, **stated):
        source = Provenance("page.png", self.pixels.shape[1::-1])
        with store.adding(f"{words} {stated}") as batch:
            return batch.add_segment(
                [ReelFrame(self.pixels)], source, ItemLabels.parse(words), **stated
            )


def pixel(point):
    place = (point + ORIGIN) * UNIT
    return round(place.real), round(place.imag)


@pytest.fixture(scope="session")
def sketches():
    return Sketch


@pytest.fixture
def store(tmp_path):
    return Store.create(tmp_path / "library")
