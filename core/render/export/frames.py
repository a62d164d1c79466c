"""A film as a run of frames, and where each one falls."""

from collections.abc import Iterator
from dataclasses import replace

from core.render.frame.fuse import frame_count, moments
from core.scene.scene import Film, Scene, TitleCard
from core.scene.timeline import Position, Timeline


def on_whole_frames(film: Film) -> Film:
    """The film with each part a whole number of frames, so sound and subtitles never drift."""

    def whole(seconds: float) -> float:
        return frame_count(seconds, film.fps) / film.fps

    scenes = tuple(replace(scene, seconds=whole(scene.seconds)) for scene in film.scenes)
    title = film.title and replace(film.title, seconds=whole(film.title.seconds))
    return replace(film, scenes=scenes, title=title)


def total_frames(film: Film) -> int:
    return round(Timeline(on_whole_frames(film)).seconds * film.fps)


def parts_of(film: Film) -> dict[int | None, Scene | TitleCard]:
    """Its title card and its scenes in order, numbered as in a `Position`."""
    title: dict[int | None, Scene | TitleCard] = {None: film.title} if film.title else {}
    return title | dict(enumerate(film.scenes))


def positions(film: Film) -> Iterator[Position]:
    """Where each of its frames falls."""
    for number, part in parts_of(film).items():
        yield from (Position(number, moment) for moment in moments(part, film.fps))
