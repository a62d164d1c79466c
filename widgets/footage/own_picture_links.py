"""A link over each word of the caption that Craft cannot draw."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QPushButton, QTextEdit

from core.scene.reading import Entity
from widgets.caption_marks import cursor_over
from widgets.parts import describe

_GAP = 12


class OwnPictureLinks(QObject):
    chosen = Signal(object)  # an entity

    def __init__(self, caption: QTextEdit) -> None:
        super().__init__(caption)
        self.links: dict[Entity, QPushButton] = {}
        self._caption = caption
        caption.installEventFilter(self)

    def set_entities(self, entities: Sequence[Entity]) -> None:
        for entity in set(self.links).difference(entities):
            gone = self.links.pop(entity)
            gone.hide()
            gone.deleteLater()
        self.links = {it: self.links.get(it) or self._link(it) for it in entities}
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:  # noqa: N802 (Qt's name)
        if event.type() == QEvent.Type.Resize:
            self._arrange()
        return False

    def _link(self, entity: Entity) -> QPushButton:
        link = QPushButton("Use my own picture", self._caption)
        link.setProperty("role", "link")
        link.setCursor(Qt.CursorShape.PointingHandCursor)
        link.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        name = f"Use my own picture of “{entity.noun}”"
        describe(link, name, f"{name}: a photo, a drawing or a video")
        link.clicked.connect(partial(self.chosen.emit, entity))
        link.show()
        return link

    def _arrange(self) -> None:
        """In the margin above the text, each as near to its word as the others allow."""
        caption, text = self._caption, self._caption.viewport().geometry()
        free = 0
        for entity in sorted(self.links, key=self._left_of):
            link = self.links[entity]
            width = link.sizeHint().width()
            left = max(min(text.left() + self._left_of(entity), caption.width() - width), free)
            link.setGeometry(left, 2, width, text.top() + 1)
            free = left + width + _GAP

    def _left_of(self, entity: Entity) -> int:
        start = entity.mention.start if entity.mention else 0
        return self._caption.cursorRect(cursor_over(self._caption.document(), start, start)).left()
