"""Small pictures and videos whose truth is known."""

import subprocess
from dataclasses import dataclass

import cv2
import imageio_ffmpeg
import numpy as np
import pytest

from core.scene.geometry import Box

WIDTH, HEIGHT = 240, 136


@dataclass(frozen=True)
class Take:
    """A red figure that walks across a green place."""

    pictures: list
    places: list
    masks: list

    def box(self, frame):
        x, y, width, height = cv2.boundingRect(self.masks[frame].view(np.uint8))
        return Box(x, y, x + width, y + height)

    def iou(self, frame, found):
        return (found & self.masks[frame]).sum() / (found | self.masks[frame]).sum()


@pytest.fixture(scope="session")
def take():
    def make(frames=12, speed=6, pan=0, start=50, colour=(60, 150, 90)):
        noise = np.random.default_rng(0).normal(0, 16, (HEIGHT // 6, 120, 1))
        place = cv2.resize(noise, (720, HEIGHT), interpolation=cv2.INTER_CUBIC)[..., None] + colour
        pictures, places, masks = [], [], []
        for frame in range(frames):
            view = place[:, pan * frame :][:, :WIDTH].clip(0, 255).astype(np.uint8)
            figure, x = np.zeros((HEIGHT, WIDTH), np.uint8), start + speed * frame
            cv2.ellipse(figure, (x, 80), (16, 30), 0, 0, 360, 255, cv2.FILLED, cv2.LINE_AA)
            cv2.circle(figure, (x, 44), 11, 255, cv2.FILLED, cv2.LINE_AA)
            alpha = figure[..., None] / 255
            pictures.append((alpha * (220, 40, 40) + (1 - alpha) * view).astype(np.uint8))
            places.append(view)
            masks.append(figure > 127)
        return Take(pictures, places, masks)

    return make


@pytest.fixture(scope="session")
def ffmpeg():
    def run(*arguments, feed=None):
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", *map(str, arguments)]
        subprocess.run(command, input=feed, check=True)
        return arguments[-1]

    return run


@pytest.fixture
def video(ffmpeg, tmp_path):
    def write(pictures, name="take.mp4", *options, fps=25):
        rows, columns, channels = pictures[0].shape
        raw = ["-f", "rawvideo", "-pix_fmt", "rgb24" if channels == 3 else "rgba"]
        raw += ["-s", f"{columns}x{rows}", "-r", fps, "-i", "-"]
        options = options or ("-crf", "12", "-pix_fmt", "yuv420p", "-preset", "veryfast")
        return ffmpeg(*raw, *options, tmp_path / name, feed=np.array(pictures).tobytes())

    return write
