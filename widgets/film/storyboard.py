"""The film's scenes as a strip of pictures, and the buttons that work on them."""

from collections.abc import Collection, Sequence
from functools import partial

from cachetools import LRUCache
from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout

from core.language.directions import HEADING
from core.render.frame.fuse import Renderer
from core.scene.scene import Film, Scene
from core.scene.timeline import Timeline
from core.story.shots import Transition
from widgets.common.painters import BackgroundPainter, to_image
from widgets.common.parts import Heading, Panel, draw_elided, icon_button, plain_label
from widgets.common.row_list import RowList
from widgets.common.theme import font, icon, theme
from widgets.film.warning_list import WarningList
from widgets.keys import is_delete

_WIDTH = 146
_ROW_HEIGHT, _PICTURE_HEIGHT, _LINE_HEIGHT = 108, 64, 15
_PADDING, _BADGE = 5, 13
_KEPT_PICTURES = 64  # several screens of them
_OUTDATED = "An earlier scene has changed, so this one no longer follows. Press Update."


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def gist(scene: Scene) -> str:
    """The caption, or with none its first line. A heading is left out, as many scenes share it."""
    caption = scene.reading.caption
    told = HEADING.sub("", caption, count=1).strip() or caption
    words = told or next((line.text for line in scene.lines), "Empty")
    return " ".join(words.split())


class SceneList(RowList):
    """The list of scenes.

    Only those in sight are drawn, so a long film costs no more than a short one.
    """

    delete_requested = Signal()

    def __init__(self, renderer: Renderer) -> None:
        super().__init__("Scenes", _ROW_HEIGHT)
        self.scenes: Sequence[Scene] = ()
        self._renderer = renderer
        self._outdated: Collection[int] = ()
        self._gists: list[str] = []
        # By identity, as hashing a scene is slow. Holding the scene keeps its id from being reused.
        self._pictures = LRUCache[int, tuple[Scene, QImage]](_KEPT_PICTURES)
        self._last_shown = LRUCache[int, QImage](_KEPT_PICTURES)  # by row, until the next is drawn
        self._painter = BackgroundPainter(self, urgent=False)
        self._painter.painted.connect(self._keep)
        self.verticalScrollBar().valueChanged.connect(self._forget_unseen)

    @property
    def drawing(self) -> bool:
        return self._painter.busy

    def set_scenes(self, scenes: Sequence[Scene], current: int, outdated: Collection[int]) -> None:
        """`outdated` are the numbers of those that no longer follow from the scenes before."""
        if scenes is not self.scenes:
            known = dict(zip(map(id, self.scenes), self._gists, strict=True))
            self._gists = [known.get(id(scene)) or gist(scene) for scene in scenes]
            if len(scenes) != len(self.scenes):
                self._last_shown.clear()
            self.scenes = scenes
            self._forget_unseen()
        self._outdated = outdated
        summaries = list(self._gists)
        for number in outdated:
            summaries[number] += f"\n{_OUTDATED}"
        self.show_rows(summaries, current)

    def redraw(self) -> None:
        """Draw every picture again, for when the library has changed how the same scenes look."""
        self._pictures.clear()
        self._forget_unseen()

    def paint_row(self, painter: QPainter, number: int, card: QRect, selected: bool) -> None:
        scene, colours = self.scenes[number], theme()
        inner = card.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        picture = QRect(inner.topLeft(), QSize(inner.width(), _PICTURE_HEIGHT))
        painter.fillRect(picture, QColor(colours.window))
        if image := self._picture(number):
            frame = QRect(picture.topLeft(), image.size().scaled(picture.size(), _fit(scene)))
            frame.moveCenter(picture.center())
            painter.save()
            painter.setClipRect(picture)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(frame, image)
            painter.restore()

        line = QRectF(inner.left() + 1, picture.bottom() + 4, inner.width() - 2, _LINE_HEIGHT)
        painter.setFont(font(12, bold=True))
        painter.setPen(QColor(colours.text))
        draw_elided(painter, line, str(number + 1))
        painter.setFont(font(11))
        painter.setPen(QColor(colours.muted))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(line, right, f"{scene.seconds:.1f} s")
        draw_elided(painter, line.translated(0, _LINE_HEIGHT), self._gists[number])
        marks = [("arrows-clockwise", colours.warning)] * (number in self._outdated)
        for place, (name, colour) in enumerate([*marks, *_badges(scene)]):
            left = round(line.left()) + 26 + place * (_BADGE + 3)
            icon(name, colour).paint(painter, QRect(left, round(line.top()) + 1, _BADGE, _BADGE))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and is_delete(event):
            if event.type() == QEvent.Type.KeyPress:
                self.delete_requested.emit()
            event.accept()  # here it means the scene, and not the window's selected entity
            return True
        return super().event(event)

    def _picture(self, number: int) -> QImage | None:
        scene = self.scenes[number]
        if kept := self._pictures.get(id(scene)):
            self._last_shown[number] = kept[1]
        elif not self._painter.is_painting(id(scene)):
            height = round(_PICTURE_HEIGHT * self.devicePixelRatioF())
            self._painter.request(id(scene), partial(_draw, self._renderer, scene, height))
        return self._last_shown.get(number)

    def _keep(self, key: int, drawn: tuple[Scene, QImage]) -> None:
        self._pictures[key] = drawn
        self.viewport().update()

    def _forget_unseen(self) -> None:
        self._painter.drop_waiting()
        self.viewport().update()


def _draw(renderer: Renderer, scene: Scene, height: int) -> tuple[Scene, QImage]:
    size = round(height * scene.camera.aspect), height
    return scene, to_image(renderer.frame(scene, 0.5, size)) if scene.backdrop else QImage()


def _fit(scene: Scene) -> Qt.AspectRatioMode:
    """How a scene's picture is scaled to its card.

    A wide frame fills the card, which is a few pixels wider without a scroll bar.
    """
    modes = Qt.AspectRatioMode
    return modes.KeepAspectRatioByExpanding if scene.camera.aspect > 1 else modes.KeepAspectRatio


def _badges(scene: Scene) -> list[tuple[str, str]]:
    colours, is_in_doubt = theme(), scene.plan.story.is_in_doubt
    shown = {
        ("intersect", colours.muted): scene.transition is not Transition.CUT,
        ("chat", colours.muted): any(not line.is_narration for line in scene.lines),
        ("question", colours.warning): is_in_doubt,
        ("warning", colours.warning): bool(scene.notices) and not is_in_doubt,  # room for one
    }
    return list(filter(shown.get, shown))


class Storyboard(Panel):
    def __init__(self, renderer: Renderer) -> None:
        super().__init__()
        self._film: Film | None = None
        self.list = SceneList(renderer)
        self.length = plain_label(role="small")
        self.add = icon_button("plus", "Add a scene")
        self.duplicate = icon_button("copy", "Duplicate the scene")
        self.split = icon_button("scissors", "Split the scene")
        self.delete = icon_button("trash", "Delete the scene")
        self.update_scenes = QPushButton("Update")
        self.warnings = QPushButton()
        self.warning_list = WarningList(self)
        self.play = QPushButton("Play film")
        self.setFixedWidth(_WIDTH)

        header = QHBoxLayout()
        header.setContentsMargins(6, 0, 6, 0)
        header.addWidget(Heading("Scenes"), 1)
        header.addWidget(self.length)
        tools = QHBoxLayout()
        tools.setSpacing(0)
        for button in (self.add, self.duplicate, self.split, self.delete):
            tools.addWidget(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 13, 6, 10)
        column.setSpacing(7)
        column.addLayout(header)
        column.addWidget(self.list, 1)
        column.addWidget(self.warnings)
        column.addWidget(self.update_scenes)
        column.addLayout(tools)
        column.addWidget(self.play)
        self.update_scenes.hide()
        self.warnings.setProperty("role", "warnings")
        self.warnings.setToolTip("List the film's warnings, and what to do about each")
        self.warnings.clicked.connect(lambda: self.warning_list.show_for(None))

    def set_film(self, film: Film, current: int, outdated: Collection[int] = ()) -> None:
        self.update_scenes.setVisible(bool(outdated))
        self.list.set_scenes(film.scenes, current, outdated)
        if film is not self._film:
            self._film = film
            self.length.setText(clock(Timeline(film).seconds))
            warnings = film.gathered_warnings
            self.warnings.setText(f"{len(warnings)} warning{'s' * (len(warnings) > 1)}")
            self.warnings.setVisible(bool(warnings))
            self.warning_list.set_warnings(warnings)

    def set_playing(self, playing: bool) -> None:
        self.play.setText("Stop" if playing else "Play film")
