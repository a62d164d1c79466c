"""The frame as two pictures, each drawn on its own thread.

A background can take seconds to draw at a new zoom. Kept apart, the entities never wait for it.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from core.library.library import Library
from core.library.segment import Pixels
from core.render.fuse import Renderer, Size, backdrop_as_shown
from core.scene.geometry import Box
from core.scene.reading import Reading
from core.scene.scene import Scene
from widgets.painters import Painter, to_image


@dataclass(frozen=True)
class Shot:
    """All that decides a picture: an equal one need not be drawn again."""

    scene: Scene  # with its camera on the part that is in sight
    moment: float
    size: Size

    def of_background(self, library: Library) -> "Shot":
        backdrop = self.scene.backdrop
        background = library.backgrounds.get(backdrop.background) if backdrop else None
        if background:
            backdrop = backdrop_as_shown(self.scene, library)
        empty = replace(self.scene, backdrop=backdrop, reading=Reading(""), placements=(), order=())
        return Shot(empty, self.moment if background and background.seconds else 0.0, self.size)


@dataclass(frozen=True)
class Picture:
    image: QImage
    box: Box  # the part of the stage that it shows


Draw = Callable[[Renderer, Shot], Pixels]


def draw_background(renderer: Renderer, shot: Shot) -> Pixels:
    return renderer.backdrop(shot.scene, shot.moment, shot.size)


def draw_entities(renderer: Renderer, shot: Shot) -> Pixels:
    return renderer.foreground(shot.scene, shot.moment, shot.size).pixels


class Layer(QObject):
    """Holds its last picture until the next is ready."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, draw: Draw, parent: QObject) -> None:
        super().__init__(parent)
        self.picture: Picture | None = None
        self._draw = draw
        self._wanted: tuple[Renderer, Shot] | None = None
        self._painter = Painter(self)
        self._painter.painted.connect(self._keep)
        self._painter.failed.connect(self._report)

    @property
    def busy(self) -> bool:
        return self._painter.busy

    def request(self, renderer: Renderer, shot: Shot) -> None:
        if (renderer, shot) != self._wanted:
            self._wanted = renderer, shot
            self._painter.request("picture", partial(_picture, self._draw, renderer, shot))

    def clear(self) -> None:
        self.picture = self._wanted = None
        self.changed.emit()

    def _keep(self, _: object, picture: Picture) -> None:
        if self._wanted:
            self.picture = picture
            self.changed.emit()

    def _report(self, _: object, message: str) -> None:
        self.failed.emit(message)


def _picture(draw: Draw, renderer: Renderer, shot: Shot) -> Picture:
    return Picture(to_image(draw(renderer, shot), premultiplied=True), shot.scene.camera.view)
