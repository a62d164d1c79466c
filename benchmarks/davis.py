"""How well subjects are cut out of DAVIS 2016: `python benchmarks/davis.py FRAMES MASKS [NAME]...`.

FRAMES and MASKS hold a folder for each video, as the release's JPEGImages/480p and
Annotations/480p do. Each video's first frames are imported, given the true box on three of them.
"""

import argparse
import subprocess
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import imageio_ffmpeg
import numpy as np
from PIL import Image

from core.ingest.decode.source import open_source
from core.ingest.find.prompts import Hint, Subject
from core.ingest.importer import Importer, Notes
from core.library.disk.exporting import export_masks
from core.library.disk.store import Store
from core.scene.geometry import Box

VIDEOS = (
    "blackswan",
    "bmx-trees",
    "breakdance",
    "car-shadow",
    "dog",
    "horsejump-high",
    "libby",
    "scooter-black",
)
_FRAMES = 75
_KEY_PERCENTS = (12, 52, 92)  # of the way through


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frames", type=Path)
    parser.add_argument("masks", type=Path)
    parser.add_argument("names", nargs="*", default=VIDEOS)
    parser.add_argument("--cutter", choices=("sam", "grabcut"), default="sam")
    options = parser.parse_args()
    scores = []
    for name in options.names:
        masks = sorted((options.masks / name).glob("*.png"))[:_FRAMES]
        with TemporaryDirectory() as folder:
            video = _encoded(options.frames / name, len(masks), Path(folder))
            found = _cut_out(video, _subject_in(masks), options.cutter)
            scores.append(fmean(_overlap(mask, found) for mask in masks))
        print(f"{name:<16}{scores[-1]:.2f}", flush=True)
    print(f"{'Mean':<16}{fmean(scores):.2f}")


def _encoded(frames: Path, count: int, folder: Path) -> Path:
    video = folder / "video.mp4"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-framerate", "25", "-i", "%05d.jpg"]
    quality = ["-crf", "16", "-pix_fmt", "yuv420p"]
    subprocess.run([*command, "-frames:v", str(count), *quality, video], cwd=frames, check=True)
    return video


def _subject_in(masks: list[Path]) -> Subject:
    keys = (len(masks) * percent // 100 for percent in _KEY_PERCENTS)
    return Subject("subject", tuple(Hint(key, Box(*_opened(masks[key]).getbbox())) for key in keys))


def _cut_out(video: Path, subject: Subject, cutter: str) -> Path:
    """Imports a subject, and returns a folder that has a folder of masks for each of its clips."""
    store, found = Store.create(video.with_name("library")), video.with_name("masks")
    importer = Importer(store, cutter, suggests=False, may_fetch=lambda model: True)
    importer.add_subjects(open_source(video), [subject], notes=Notes(background=False))
    found.mkdir()
    for entry in store.entries("segment"):
        export_masks(entry, store.reel(entry), found / entry.id)
    return found


def _overlap(mask: Path, found: Path) -> float:
    """The intersection over union of a frame's true mask and all that was cut out of it."""
    true = np.asarray(_opened(mask)) > 0
    cut = np.any([np.asarray(_opened(path)) for path in found.glob(f"*/{mask.name}")], axis=0)
    union = np.sum(true | cut)
    return np.sum(true & cut) / union if union else 1.0


def _opened(mask: Path) -> Image.Image:
    with Image.open(mask) as picture:
        return picture.convert("L")


if __name__ == "__main__":
    main()
