"""Draws a film's frames on other threads. Progress is reported, and may cancel, on the caller's."""

import os
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from queue import SimpleQueue
from threading import Event
from typing import TypeVar

import cv2

from core.progress import Progress
from core.render.export.frames import parts_of, positions, total_frames
from core.render.frame.fuse import frame_count, moments
from core.scene.scene import Film
from core.scene.timeline import Position

_TASK = "Exporting"
# Fusing is mostly OpenCV, which lets other threads run. The encoder needs half of the cores.
_WORKERS = min(max((os.cpu_count() or 1) // 2, 2), 4)
_FRAMES_AHEAD = 6  # keeps the encoder fed, and is at most 200 MB at 4K
_PARTS_AT_ONCE = 2  # each has an encoder, and the renderer's caches hold two scenes

_Result = TypeVar("_Result")


class _AbandonedError(Exception):
    """Stops a worker whose export has failed or been cancelled."""


def made_ahead(
    make: Callable[[Position], _Result], film: Film, progress: Progress
) -> Generator[_Result, None, None]:
    """Each frame's result in order, made while the caller writes the last."""
    total = total_frames(film)
    with _pool(_WORKERS) as workers:
        submitted = (workers.submit(make, position) for position in positions(film))
        pending = deque(islice(submitted, _FRAMES_AHEAD))
        for done in range(total):
            progress(_TASK, done, total)
            pending.extend(islice(submitted, 1))
            yield pending.popleft().result()
    progress(_TASK, total, total)


def side_by_side(
    write: Callable[[int | None, Iterator[Position]], None],
    numbers: Collection[int | None],
    film: Film,
    progress: Progress,
) -> None:
    """Call `write` with each of these parts and its positions. The film's other parts are done.

    One part is drawn while another waits for its art or its encoder.
    """
    parts, abandoned = parts_of(film), Event()
    news = SimpleQueue[Future[None] | None]()  # a part that has ended, or None for a frame

    def counted(number: int | None) -> Iterator[Position]:
        for moment in moments(parts[number], film.fps):
            if abandoned.is_set():
                raise _AbandonedError
            yield Position(number, moment)
            news.put(None)

    total = total_frames(film)
    done = total - sum(frame_count(parts[number].seconds, film.fps) for number in numbers)
    progress(_TASK, done, total)
    with _pool(_PARTS_AT_ONCE) as workers:
        try:
            for number in numbers:
                workers.submit(write, number, counted(number)).add_done_callback(news.put)
            for _ in numbers:
                while (ended := news.get()) is None:
                    progress(_TASK, done := done + 1, total)
                ended.result()
        finally:
            abandoned.set()


@contextmanager
def _pool(size: int) -> Iterator[ThreadPoolExecutor]:
    """Threads that have ended once the block has. What they have not begun by then is dropped.

    Meanwhile OpenCV keeps to one thread. Every core is busy already, and sharing out each small
    call costs a quarter more time.
    """
    workers, threads = ThreadPoolExecutor(size, thread_name_prefix="export"), cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        yield workers
    finally:
        workers.shutdown(cancel_futures=True)
        cv2.setNumThreads(threads)
