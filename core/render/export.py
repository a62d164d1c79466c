"""A film to a file, in the format that the file's extension asks for.

An export appears whole or not at all. To cancel one, raise from `progress`.
"""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from math import ceil
from pathlib import Path
from typing import TypeVar

from core.errors import CraftError
from core.files import check_writable, replacing
from core.library.segment import Pixels
from core.progress import Progress, silent
from core.render import pictures, video
from core.render.formats import FRAMES, STILL_SUFFIXES, format_of
from core.render.fuse import Renderer, moments
from core.scene.scene import Film, Scene
from core.scene.validation import check_frames

_WORKERS = 2  # fusing is mostly OpenCV, which lets other threads run
_FRAMES_AHEAD = 4  # keeps the encoder fed, and is only 130 MB at 4K
_PALETTE_SAMPLES = 12  # for each scene

_Instant = tuple[Scene, float]
_Result = TypeVar("_Result")


def check_output(path: Path, transparent: bool = False) -> None:
    """Refuses an output that `export` would refuse, so that a caller can ask before any work."""
    check_writable(path, folder=format_of(path, transparent=transparent) is FRAMES)


def export(
    film: Film,
    renderer: Renderer,
    path: Path,
    *,
    transparent: bool = False,
    progress: Progress = silent,
) -> None:
    """Writes every scene in turn. A still's extension gives the film's middle frame."""
    check_frames(film.size, film.fps)
    check_output(path, transparent)
    instants = [(scene, moment) for scene in film.scenes for moment in moments(scene, film.fps)]
    stream = video.Stream(film.size, film.fps, transparent)
    chosen = format_of(path)

    def fuse(instant: _Instant) -> Pixels:
        return renderer.frame(*instant, film.size, transparent=transparent)

    def fuse_png(instant: _Instant) -> bytes:
        return pictures.encode(fuse(instant), ".png")

    if path.suffix.lower() in STILL_SUFFIXES:
        scene, moment = instants[len(instants) // 2]
        export_still(scene, renderer, path, moment, film.size, transparent=transparent)
    elif chosen is FRAMES:
        with closing(_ahead(fuse_png, instants, progress)) as pngs:
            pictures.write_frames(pngs, path)
    else:
        with replacing(path) as draft, closing(_ahead(fuse, instants, progress)) as frames:
            if chosen.encoding:
                video.write_video(frames, stream, chosen.encoding, draft)
            else:
                stride = ceil(len(instants) / (_PALETTE_SAMPLES * len(film.scenes)))
                video.write_gif(frames, map(fuse, instants[::stride]), stream, draft)


def export_still(
    scene: Scene,
    renderer: Renderer,
    path: Path,
    moment: float,
    size: tuple[int, int],
    *,
    transparent: bool = False,
) -> None:
    if path.suffix.lower() not in STILL_SUFFIXES:
        raise CraftError(f"Cannot write {path}: a still ends in {', '.join(STILL_SUFFIXES)}.")
    check_frames(size)
    check_output(path, transparent)
    frame = renderer.frame(scene, moment, size, transparent=transparent)
    with replacing(path) as draft:
        draft.write_bytes(pictures.encode(frame, path.suffix))


def _ahead(
    make: Callable[[_Instant], _Result], instants: Sequence[_Instant], progress: Progress
) -> Generator[_Result, None, None]:
    """Each instant's result in order, made on other threads while the caller writes the last."""
    with ThreadPoolExecutor(_WORKERS, thread_name_prefix="export") as workers:
        pending = deque(workers.submit(make, instant) for instant in instants[:_FRAMES_AHEAD])
        for done in range(len(instants)):
            progress("Exporting", done, len(instants))
            if done + _FRAMES_AHEAD < len(instants):
                pending.append(workers.submit(make, instants[done + _FRAMES_AHEAD]))
            yield pending.popleft().result()
    progress("Exporting", len(instants), len(instants))
