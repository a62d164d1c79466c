"""A video as pieces, one for each scene, that are encoded apart and joined as they are.

Only the pieces that are not in the cache are drawn. A first export is made in the same way, so a
later one is the very file that a first one would be. The sound is always mixed afresh.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from core import piece_cache
from core.progress import Progress
from core.render.export import video
from core.render.export.formats import Encoding
from core.render.export.frames import parts_of
from core.render.export.piece_keys import PieceKeys
from core.render.export.sound_file import encoded_meanwhile
from core.render.export.workers import side_by_side
from core.render.projector import Projector
from core.scene.timeline import Position

if TYPE_CHECKING:
    from core.sound.codec import Samples


def write_in_pieces(
    projector: Projector,
    sound: "Iterator[Samples] | None",
    encoding: Encoding,
    draft: Path,
    *,
    transparent: bool,
    progress: Progress,
) -> None:
    """Write a film's video. Its pieces are left beside `draft`, in a folder that will go."""
    film = projector.film
    stream = video.RawVideoFormat.to_encode(film.size, film.fps, encoding, transparent)
    pieces = {part: draft.with_stem(f"piece-{part}") for part in parts_of(film)}
    seconds = projector.timeline.seconds
    with encoded_meanwhile(sound, seconds, encoding, draft.with_stem("sound"), progress) as track:
        key_of = PieceKeys(projector, stream, encoding).of
        keys = {part: key_of(part) for part in pieces}
        missing = [part for part in pieces if not piece_cache.fetch(keys[part], pieces[part])]

        def write(part: int | None, positions: Iterator[Position]) -> None:
            canvases = (projector.canvas(at, film.size, transparent) for at in positions)
            video.write_video(stream.raw(canvases), stream, encoding, pieces[part])
            piece_cache.keep(keys[part], pieces[part])

        side_by_side(write, missing, film, progress)
    video.join(list(pieces.values()), track, film.fps, encoding, draft)
