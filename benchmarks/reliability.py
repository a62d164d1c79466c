"""Kills Craft, and fills its disk, while it saves, autosaves, imports and exports. POSIX only.

After each failure, every project, item and export must be whole, either as it was or as it should
become. Running the job again must then finish it and leave no litter.
"""

import argparse
import gc
import os
import random
import resource
import shutil
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from stopwatch import nothing_cached

from app import cli
from app.document.draft import FilmDraft
from app.document.draft_file import open_draft, save_draft
from core.errors import CraftError
from core.library.disk.joining import joined
from core.library.disk.projects import open_project, save_project
from core.library.disk.store import Store
from core.paths import RESOURCES
from core.starter.library import starter_library

SAMPLE = RESOURCES.parent / "tests/core/library/format-1.craft"  # has pictures and music
FAILURES = {"kill": 25, "full disk": 10}  # for each job
SHORT_FAILURES = {"kill": 3, "full disk": 2}
LARGEST_DISK = 64 * 2**20  # so that a disk in real use is never filled by mistake
DONE, REFUSED, CRASHED = 0, 1, 2

# A kill between two calls that leave the disk alone is the same as a kill at the next of these.
_DISK_CALLS = {"open", "write", "close", "__exit__", "fsync", "replace", "mkdir", "rmdir"}
_DISK_CALLS |= {"unlink", "execute", "executemany"}

Contents = dict[str, object]


@dataclass(frozen=True)
class Job:
    run: Callable[
        [Path, int], None
    ]  # in a folder: take 1 is there already, and take 2 is made to fail
    contents: Callable[[Path], Contents]  # raises if anything is unreadable


def jobs(inputs: Path) -> dict[str, Job]:
    film, carried = open_project(SAMPLE, starter_library())
    library = joined(carried, starter_library())
    scenes = tuple(replace(scene, seconds=0.5) for scene in film.scenes)
    film = replace(film, scenes=scenes, title=None, size=(64, 36))
    save_project(film, inputs / "film.craft", library)
    noise = np.random.default_rng(0)
    for take in (1, 2):
        for channels in (3, 4):  # a background and a segment
            pixels = noise.integers(0, 256, (96, 96, channels), np.uint8)
            cv2.imwrite(str(inputs / f"{take}-{channels}.png"), pixels)

    def save(folder: Path, take: int) -> None:
        save_project(replace(film, fps=take), folder / "film.craft", library)

    def autosave(folder: Path, take: int) -> None:
        """What the editor's timer runs."""
        draft = FilmDraft.of(replace(film, fps=take))
        save_draft(draft, folder / "film.craft", library, {"origin": b""})

    def ingest(folder: Path, take: int) -> None:
        pictures = sorted(inputs.glob(f"{take}-*.png"))
        craft("ingest", *pictures, "--library", folder, "--whole", "--no-suggest")

    def export(folder: Path, take: int) -> None:
        for name in ("film.mp4", "frames"):
            craft("render", inputs / "film.craft", "-o", folder / name, "--fps", 2 * take)

    return {
        "saving": Job(save, project_in),
        "autosaving": Job(autosave, project_in),
        "importing": Job(ingest, items_in),
        "exporting": Job(export, files_in),
    }


def craft(*arguments: object) -> None:
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as errors:
        try:
            cli.main([str(argument) for argument in arguments])
        except SystemExit as ended:
            if ended.code:
                raise CraftError(errors.getvalue()) from None


def project_in(folder: Path) -> Contents:
    draft, carried = open_draft(folder / "film.craft", starter_library())
    return {"the project": (draft.film, draft.film.music.data, sorted(carried.segments))}


def items_in(folder: Path) -> Contents:
    store = Store.open(folder)
    return {entry.id: (entry, store.reel(entry).pixels(0).tobytes()) for entry in store.entries()}


def files_in(folder: Path) -> Contents:
    return {
        file.name: file.read_bytes() for file in (folder / "film.mp4", *folder.glob("frames/*.png"))
    }


@contextmanager
def watching_the_disk(on_call: Callable[[], None]) -> Iterator[None]:
    def watch(_frame: object, event: str, function: Callable[..., object]) -> None:
        if event == "c_call" and function.__name__ in _DISK_CALLS:
            on_call()

    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(None)


def killed(work: Callable[[], None], calls: int) -> None:
    """Run work, and SIGKILL this process and its ffmpeg just before that many disk calls."""
    os.setpgid(0, 0)
    left = iter(range(calls))

    def count() -> None:
        if next(left, None) is None:
            os.killpg(os.getpid(), signal.SIGKILL)

    with watching_the_disk(count):
        work()


def with_full_disk(work: Callable[[], None], room: int, filler: Path | None) -> None:
    """Run work with `room` bytes left on the filler's disk, or else allowed in any one file."""
    if filler:
        filler.write_bytes(bytes(max(shutil.disk_usage(filler.parent).free - room, 0)))
    else:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # ffmpeg dies of the limit
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    work()


def status_of(work: Callable[[], None]) -> int:
    """The exit status of work in a fork of this process, which has already paid for the imports."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    gc.disable()  # freeing the parent's resampler would wait for threads that a fork lacks
    status = CRASHED
    try:
        work()
        status = DONE
    except CraftError:
        status = REFUSED
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(status)


def damage(job: Job, folder: Path, before: Contents, after: Contents) -> str | None:
    try:
        found = job.contents(folder)
        for name in {*before, *after, *found}:
            if found.get(name) not in (before.get(name), after.get(name)):
                return f"{name} is lost or damaged"
        job.run(folder, 2)
        if job.contents(folder) != after:
            return "running again did not finish"
    except (CraftError, OSError) as error:
        return str(error)
    return "litter is left" if any(folder.rglob(".craft-*")) else None


def inject_failures(
    job: Job, home: Path, failures: dict[str, int], seed: int, fills: bool
) -> Counter[str]:
    """Make a job fail again and again, and count the failures that stopped it and the faults.

    A failure that comes too late is redone.
    """
    start, end = home / "start", home / "end"
    start.mkdir(parents=True)
    job.run(start, 1)
    shutil.copytree(start, end)
    calls: list[None] = []
    with watching_the_disk(lambda: calls.append(None)):
        job.run(end, 2)
    before, after = job.contents(start), job.contents(end)
    size = sum(file.stat().st_size for file in end.rglob("*"))

    chance, counts, filler = random.Random(seed), Counter[str](), home / "filler"
    for failure, wanted in failures.items():
        for attempt in range(10 * wanted):
            folder = Path(shutil.copytree(start, home / f"{failure} {attempt}"))
            work = partial(job.run, folder, 2)
            if failure == "kill":
                work = partial(killed, work, chance.randrange(len(calls)))
            else:
                work = partial(
                    with_full_disk, work, chance.randrange(size), filler if fills else None
                )
            status = status_of(work)
            filler.unlink(missing_ok=True)
            counts[failure] += status != DONE
            is_expected = status in (DONE, -signal.SIGKILL if failure == "kill" else REFUSED)
            if fault := damage(job, folder, before, after) if is_expected else f"status {status}":
                counts["faults"] += 1
                print(f"  {folder.name}: {fault}")
            shutil.rmtree(folder)
            if counts[failure] == wanted:
                break
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--disk", type=Path, help="a small tmpfs to fill; else files are capped")
    asked = parser.parse_args()
    if asked.disk and shutil.disk_usage(asked.disk).total > LARGEST_DISK:
        parser.error(f"{asked.disk} is on a disk of over {LARGEST_DISK // 2**20} MB")
    cv2.setNumThreads(0)  # threads do not survive a fork
    gc.freeze()  # or each fork would copy the memory that the collector touches

    failures, missed = SHORT_FAILURES if asked.short else FAILURES, False
    with (
        TemporaryDirectory() as inputs,
        TemporaryDirectory(dir=asked.disk) as home,
        nothing_cached(),
    ):
        for name, job in jobs(Path(inputs)).items():
            counts = inject_failures(
                job, Path(home, name), failures, asked.seed, fills=bool(asked.disk)
            )
            kills, fills, faults = counts["kill"], counts["full disk"], counts["faults"]
            print(f"{name}: {kills} kills, {fills} full disks, {faults} faults", flush=True)
            missed |= counts != Counter(failures)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
