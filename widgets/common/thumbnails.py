"""Small pictures of segments and backgrounds, drawn when a view first asks for them."""

from dataclasses import dataclass, field
from functools import partial

from cachetools import LRUCache
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from core.library.library import Library
from core.render.frame.crops import Crop, whole_figure
from core.render.frame.fuse import Renderer
from core.scene.camera import Camera
from core.scene.placement import Pick
from widgets.common.painters import BackgroundPainter, to_image

Choice = Pick | str
"""A segment as picked, or a background's id."""

FRAMES_PER_SECOND = 8
_MOST_FRAMES = 16  # a longer loop is sampled more thinly, and still plays at its true speed
_KEPT_FRAMES = 400  # about 20 MB

_Key = tuple[Choice, int, int]  # with the width and height in pixels


@dataclass
class _ThumbnailFrames:
    """A thumbnail's frames, as far as they have been drawn."""

    seconds: float
    length: int
    frames: list[QImage] = field(default_factory=list)


class Thumbnails(QObject):
    arrived = Signal()  # a thumbnail that was missing can now be shown

    def __init__(
        self,
        library: Library,
        renderer: Renderer,
        parent: QObject,
        *,
        moving: bool,
        crop: Crop = whole_figure,
    ) -> None:
        super().__init__(parent)
        self._library, self._renderer, self._moving = library, renderer, moving
        self._crop = crop
        self.paused = False  # then none moves, and only first frames are drawn
        self._loops = LRUCache[_Key, _ThumbnailFrames](
            _KEPT_FRAMES, getsizeof=lambda loop: loop.length
        )
        self._painter = BackgroundPainter(self, urgent=False)
        self._painter.painted.connect(self._keep)
        self._painter.failed.connect(self._leave_blank)

    def image(self, choice: Choice, width: int, height: int, seconds: float = 0) -> QImage | None:
        """The thumbnail at a time, or None until `arrived`. It moves once its loop is whole."""
        key = (choice, width, height)
        if key not in self._loops:
            self._loops[key] = self._new_loop(choice)
        loop = self._loops[key]
        if len(loop.frames) < loop.length:
            self._request(key, loop)
            return loop.frames[0] if loop.frames else None
        share = seconds / loop.seconds % 1 if loop.seconds else 0
        return loop.frames[int(share * loop.length)]

    def drop_waiting(self) -> None:
        """Drop the queued requests, when the view shows other items.

        Those still in sight will be asked for again.
        """
        self._painter.drop_waiting()

    def moves(self, choice: Choice) -> bool:
        return not self.paused and self._loop_seconds(choice) > 0

    def _loop_seconds(self, choice: Choice) -> float:
        if not self._moving:
            return 0.0
        if isinstance(choice, Pick):
            return self._library.record(choice).seconds
        return self._library.background(choice).seconds

    def _new_loop(self, choice: Choice) -> _ThumbnailFrames:
        seconds = self._loop_seconds(choice)
        return _ThumbnailFrames(
            seconds, max(1, min(round(seconds * FRAMES_PER_SECOND), _MOST_FRAMES))
        )

    def _request(self, key: _Key, loop: _ThumbnailFrames) -> None:
        if not (self._painter.is_painting(key) or (self.paused and loop.frames)):
            seconds = loop.seconds * len(loop.frames) / loop.length
            self._painter.request(key, partial(_draw, self._renderer, self._crop, *key, seconds))

    def _keep(self, key: _Key, image: QImage) -> None:
        loop = self._loops.get(key)
        if loop is None:
            return
        loop.frames.append(image)
        if len(loop.frames) == 1:
            self.arrived.emit()
        if len(loop.frames) < loop.length:
            self._request(key, loop)

    def _leave_blank(self, key: _Key) -> None:
        self._loops[key] = _ThumbnailFrames(0, 1, [QImage()])  # or every repaint would fail anew


def _draw(
    renderer: Renderer, crop: Crop, choice: Choice, width: int, height: int, seconds: float
) -> QImage:
    if isinstance(choice, Pick):
        return to_image(renderer.thumbnail(choice, seconds, min(width, height), crop))
    view = Camera.standard(width / height).view
    return to_image(renderer.background(choice, view, (width, height), seconds))
