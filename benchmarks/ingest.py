"""Importing, in figures: `python benchmarks/ingest.py VIDEO BOXES [--short]`, on an idle machine.

VIDEO is one shot of 75 frames or more, and BOXES a box file with one subject in those frames.
`--short` leaves out the long video. It exits with 1 if a figure misses its target. It runs on
Linux and macOS.
"""

import argparse
import resource
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import imageio_ffmpeg

from core.ingest.backgrounds.removal import clean_background
from core.ingest.cutters import load_cutter
from core.ingest.cutters.matting import cut_out
from core.ingest.cutters.shot_tracking import track_subject
from core.ingest.decode.source import open_source
from core.ingest.find.box_file import read_boxes
from core.ingest.find.prompts import Hint, Subject
from core.ingest.importer import Importer
from core.library.disk.store import Store
from core.progress import silent

FRAMES = 75
LONGER = 10
SECONDS_ALLOWED = {"sam": 120, "grabcut": 60, "background": 60}
GIGABYTES_ALLOWED = 3
GROWTH_ALLOWED = 1.15
_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("boxes", type=Path)
    parser.add_argument("--short", action="store_true")
    options = parser.parse_args()
    subject = read_boxes(options.boxes)[0]

    seconds, peak = _alone(_times, options.video, subject)
    rows = [
        (f"{name}, {FRAMES} frames", took, SECONDS_ALLOWED[name], "s") for name, took in seconds
    ]
    rows.append(("peak memory, with SAM", peak, GIGABYTES_ALLOWED, "GB"))
    if not options.short:
        short, long = (_alone(_memory, options.video, subject, times) for times in (1, LONGER))
        rows.append(("peak memory, the paper's way", short, GIGABYTES_ALLOWED, "GB"))
        rows.append((f"the same, {LONGER} times as long", long, short * GROWTH_ALLOWED, "GB"))
    for title, figure, target, unit in rows:
        print(f"{title:<34}{figure:7.2f} {unit:<3} (target {target:.3g})")
    return int(any(figure > target for _, figure, target, _ in rows))


def _alone(measure, *arguments):
    """Run a measure in a process of its own, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


def _times(video: Path, subject: Subject) -> tuple[list[tuple[str, float]], float]:
    source, clip = open_source(video), range(FRAMES)
    seconds = []
    for name in ("grabcut", "sam"):
        began = perf_counter()
        mask_track = track_subject(source, [clip], subject, load_cutter(name), silent)
        pictures = list(source.frames(clip, source.working_side))
        track = [mask_track.at(frame) for frame in clip]
        for picture, mask in zip(pictures, track, strict=True):
            if mask:
                cut_out(picture, mask)
        seconds.append((name, perf_counter() - began))
    began = perf_counter()
    for _ in clean_background(pictures, [track], lambda: None):
        pass
    return [*seconds, ("background", perf_counter() - began)], _peak()


def _memory(video: Path, subject: Subject, times: int) -> float:
    """Imports the clip played that many times over, with the subject boxed in each."""
    with TemporaryDirectory() as folder:
        repeated = Path(folder, "repeated.mp4")
        loop = f"trim=end_frame={FRAMES},loop={times - 1}:{FRAMES},setpts=N/FRAME_RATE/TB"
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", video, "-an", "-vf", loop]
        subprocess.run([*command, "-preset", "veryfast", repeated], check=True)
        hints = tuple(
            Hint(hint.frame + FRAMES * turn, hint.box, hint.clicks)
            for turn in range(times)
            for hint in subject.hints
        )
        importer = Importer(Store.create(Path(folder, "library")), "grabcut", suggests=False)
        importer.add_subjects(open_source(repeated), [Subject(subject.name, hints)])
    return _peak()


def _peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _MAXRSS_BYTES / 1e9


if __name__ == "__main__":
    sys.exit(main())
