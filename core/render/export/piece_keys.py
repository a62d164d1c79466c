"""A key for each piece of a video, which changes with anything that could change its frames."""

import hashlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from numbers import Real
from secrets import token_hex

from core.errors import CraftError
from core.installation import installation_state
from core.library.background import Background
from core.library.disk.stored import Stored
from core.library.entries import item_id
from core.library.place_casting import parts_in
from core.library.reel import Reel
from core.library.segment import Segment
from core.render.export.formats import Encoding
from core.render.export.video import RawVideoFormat, ffmpeg_program
from core.render.lettering.shown_text import shown_text
from core.render.projector import Projector
from core.scene.scene import Scene, TitleCard
from core.starter.library import starter_library

_KEY_DIGITS = 32


class PieceKeys:
    """The keys of one export. They are the same in every process of one installation."""

    def __init__(self, projector: Projector, stream: RawVideoFormat, encoding: Encoding) -> None:
        self._projector, self._library = projector, projector.renderer.library
        self._shared = _digest((installation_state(ffmpeg_program()), stream, encoding))
        self._reel_digest = cache(_reel_digest)

    def of(self, part: int | None) -> str:
        """The key of a scene, or with None of the title card."""
        inputs = self._projector.inputs(part)
        scenes = [each for each in inputs if isinstance(each, Scene)]
        titles = [each for each in inputs if isinstance(each, TitleCard)]
        fonts = _borrowed_fonts(shown_text(scenes, titles, self._projector.film.speech))
        return _digest((self._shared, inputs, fonts, [self._pictures(each) for each in scenes]))

    def _pictures(self, scene: Scene) -> list[object]:
        """All that the library gives to a scene."""
        library = self._library
        picks = (span.pick for placed in scene.placements for span in placed.spans)
        ids = {item_id(pick.segment) for pick in picks}  # a drawing stands for all its actions
        items: list[Segment | Background] = [library.segment(each) for each in sorted(ids)]
        if scene.backdrop:
            items.append(library.background(scene.backdrop.background))
        parts = {entity: part.mark for entity, part in parts_in(scene, library).items()}
        return [*map(self._item, items), parts]

    def _item(self, item: Segment | Background) -> object:
        if isinstance(item, Stored):
            record = item.record if isinstance(item, Segment) else None
            return type(item).__name__, item.entry, record, self._reel_digest(item.reel)
        starter = starter_library()
        if isinstance(item, Segment):
            return item.record.id if starter.segments.get(item.record.id) is item else _unique()
        return item.id if starter.backgrounds.get(item.id) is item else _unique()


def _borrowed_fonts(text: str) -> list[str]:
    if text.isascii():
        return []
    from core.render.lettering.typesetting import borrowed_fonts

    return borrowed_fonts(text)


def _reel_digest(reel: Reel) -> str:
    try:
        with reel.existing_path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, CraftError):
        return _unique()  # drawing it will say what is wrong


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(_plain(value)).encode()).hexdigest()[:_KEY_DIGITS]


def _plain(value: object) -> object:
    """Lists, text and floats that are equal for equal values, however those were made."""
    if value is None:
        return None
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, frozenset):
        return sorted(map(_plain, value), key=ascii)
    if isinstance(value, Mapping):
        return _plain(list(value.items()))
    if is_dataclass(value):
        compared = (getattr(value, field.name) for field in fields(value) if field.compare)
        return [type(value).__name__, *map(_plain, compared)]
    return _unique()


def _unique() -> str:
    """Stands for what cannot be known by its content, so that its piece is never used again."""
    return token_hex(16)
