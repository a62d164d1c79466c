"""A film to a file, in the format that the file's extension asks for.

An export appears whole or not at all, and replaces nothing but an earlier one of its type.
To cancel one, raise from `progress`.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import CraftError
from core.files import OutputType, check_writable, named_failures, replacing
from core.png_files import frames_in, write_frames
from core.progress import Progress, silent
from core.render.export import pictures, video
from core.render.export.formats import (
    FRAMES,
    STILL_SUFFIXES,
    FormatKind,
    format_of,
    playback_warning,
)
from core.render.export.frames import on_whole_frames, positions, total_frames
from core.render.export.handout import Handout, PageLayout
from core.render.export.output_types import (
    TIMELINE_VIDEO,
    check_export_replaceable,
    export_type,
    timeline_video,
)
from core.render.export.pieces import write_in_pieces
from core.render.export.workers import made_ahead
from core.render.frame.fuse import Renderer
from core.render.lettering.pages import pages
from core.render.lettering.shown_text import shown_text
from core.render.projector import Projector
from core.scene.scene import Film
from core.scene.timeline import Position
from core.scene.validation import check_frames

if TYPE_CHECKING:
    from core.sound.codec import Samples

_PALETTE_SAMPLES = 12  # for each scene
_MOST_LETTERS_NAMED = 8
_USUAL_HANDOUT = Handout()


@dataclass(frozen=True)
class _Job:
    film: Film
    renderer: Renderer
    path: Path
    output: OutputType
    transparent: bool
    progress: Progress
    handout: Handout

    @property
    def projector(self) -> Projector:
        return Projector(self.film, self.renderer)


def check_output(path: Path, transparent: bool = False, frames: int = 1) -> None:
    """Refuses what `export` would for a film of so many frames, so that it can precede any work."""
    check_writable(path, folder=format_of(path, transparent=transparent) is FRAMES)
    check_export_replaceable(path, frames)


def excerpt(film: Film, scenes: range) -> Film:
    """Some of its scenes, counted from 0. Only the whole film has the title card."""
    count = len(film.scenes)
    if not 0 <= scenes.start < scenes.stop <= count:
        raise CraftError(
            f"There are no scenes {scenes.start + 1} to {scenes.stop}: the film has {count}."
        )
    title = film.title if len(scenes) == count else None
    return replace(film, scenes=film.scenes[scenes.start : scenes.stop], title=title)


def export_warnings(film: Film, path: Path) -> list[str]:
    """What the user should know of an export that will succeed."""
    chosen, warnings = format_of(path), [playback_warning(path, film.size)]
    if chosen.kind is FormatKind.SUBTITLES and not any(any(pages(scene)) for scene in film.scenes):
        warnings.append(f"{path.name} has no subtitles, since nothing is said or narrated.")
    if chosen.kind in (FormatKind.GIF, FormatKind.FRAMES) and film.sounds:
        warnings.append(f"The film's sound is left out of {path.name}. A video keeps it.")
    text = shown_text(film.scenes, filter(None, [film.title]), film.speech)
    if chosen.kind is not FormatKind.SUBTITLES and not text.isascii():
        from core.render.lettering.typesetting import unshowable

        if letters := " ".join(unshowable(text)[:_MOST_LETTERS_NAMED]):
            warnings.append(f"No font on this computer has {letters}. Install one, such as Noto.")
    return list(filter(None, warnings))


def export(
    film: Film,
    renderer: Renderer,
    path: Path,
    *,
    transparent: bool = False,
    progress: Progress = silent,
    handout: Handout = _USUAL_HANDOUT,
) -> None:
    """Write a film to a file. A still's extension gives the film's middle frame.

    Only a PDF heeds `handout`.
    """
    check_frames(film.size, film.fps)
    check_output(path, transparent, total_frames(film))
    _WRITERS[format_of(path).kind](
        _Job(
            on_whole_frames(film), renderer, path, export_type(path), transparent, progress, handout
        )
    )


def export_still(
    film: Film, renderer: Renderer, path: Path, position: Position, *, transparent: bool = False
) -> None:
    if path.suffix.lower() not in STILL_SUFFIXES:
        raise CraftError(f"Cannot write {path}: a still ends in {', '.join(STILL_SUFFIXES)}.")
    check_frames(film.size)
    check_output(path, transparent)
    frame = Projector(film, renderer).frame(position, film.size, transparent=transparent)
    with replacing(path, export_type(path)) as draft:
        draft.write_bytes(pictures.encode(frame, path.suffix))


def _write_still(job: _Job) -> None:
    middle = next(islice(positions(job.film), total_frames(job.film) // 2, None))
    export_still(job.film, job.renderer, job.path, middle, transparent=job.transparent)


def _write_frames(job: _Job) -> None:
    frame = partial(job.projector.frame, size=job.film.size, transparent=job.transparent)
    made = made_ahead(lambda at: pictures.encode(frame(at), ".png"), job.film, job.progress)
    with closing(made) as pngs:
        write_frames(enumerate(pngs), job.path, job.output)
    count = total_frames(job.film)
    with named_failures(job.path):  # the tail of a longer export would play on after this one
        for number, path in frames_in(job.path).items():
            if number >= count and path.is_file() and job.output.recognises(path):
                path.unlink()


def _write_gif(job: _Job) -> None:
    film = job.film
    frame = partial(job.projector.frame, size=film.size, transparent=job.transparent)
    stride = ceil(total_frames(film) / (_PALETTE_SAMPLES * len(film.scenes)))
    samples = map(frame, islice(positions(film), 0, None, stride))
    stream = video.RawVideoFormat(film.size, film.fps, "rgba" if job.transparent else "rgb24")
    made = made_ahead(frame, film, job.progress)
    with replacing(job.path, job.output) as draft, closing(made) as frames:
        video.write_gif(frames, samples, stream, draft)


def _write_video(job: _Job) -> None:
    encoding = format_of(job.path).encoding
    assert encoding is not None
    with replacing(job.path, job.output) as draft:
        write_in_pieces(
            job.projector,
            _sound_of(job),
            encoding,
            draft,
            transparent=job.transparent,
            progress=job.progress,
        )


def _sound_of(job: _Job) -> "Iterator[Samples] | None":
    """The film's sound in blocks, or None if its video is to have no sound track."""
    if not (job.film.sounds or job.film.sound_effects):
        return None
    from core.sound.mix import Soundtrack

    track = Soundtrack(job.film, job.renderer.library, places=not job.transparent)
    return track.blocks() if job.film.sounds or not track.is_silent else None


def _write_subtitles(job: _Job) -> None:
    from core.render.export.subtitles import subtitles

    with replacing(job.path, job.output) as draft:
        draft.write_text(subtitles(job.film, job.path.suffix.lower()), encoding="utf-8")


def _write_storyboard(job: _Job) -> None:
    from core.render.lettering.boards.picture_book import write_picture_book
    from core.render.lettering.boards.storyboard import write_storyboard

    write = write_picture_book if job.handout.layout is PageLayout.BOOK else write_storyboard
    with replacing(job.path, job.output) as draft:
        write(job.film, job.renderer, draft, job.handout, job.progress)


def _write_timeline(job: _Job) -> None:
    """Write an OTIO timeline, and beside it the video from which its clips are cut."""
    from core.render.export.otio import otio

    media, has_sound = timeline_video(job.path), _sound_of(job) is not None
    with replacing(job.path, job.output) as draft:
        draft.write_text(
            otio(job.film, job.renderer.library, media, has_sound=has_sound), encoding="utf-8"
        )
        _write_video(replace(job, path=media, output=TIMELINE_VIDEO))


# Each imports its own library when it runs, since most exports need none of them.
_WRITERS: dict[FormatKind, Callable[[_Job], None]] = {
    FormatKind.VIDEO: _write_video,
    FormatKind.GIF: _write_gif,
    FormatKind.FRAMES: _write_frames,
    FormatKind.STILL: _write_still,
    FormatKind.SUBTITLES: _write_subtitles,
    FormatKind.STORYBOARD: _write_storyboard,
    FormatKind.TIMELINE: _write_timeline,
}
