"""The rows that the inspectors are built from."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from widgets.parts import describe, plain_label

_LABEL_WIDTH = 54


class Chooser(QComboBox):
    """Offers values by name, and reports only what the user chooses."""

    chosen = Signal(object)

    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        self._options: dict[object, str] = {}
        describe(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(2)
        self.setMaxVisibleItems(16)
        self.activated.connect(lambda index: self.chosen.emit(list(self._options)[index]))

    def offer(self, options: Mapping[Any, str], current: object) -> None:
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.clear()
            self.addItems(list(options.values()))
        self.setCurrentIndex(list(options).index(current) if current in options else -1)

    def showPopup(self) -> None:  # noqa: N802 (Qt's name)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change the scene


class Row(QWidget):
    """A label and its controls. The first control takes the spare width."""

    def __init__(self, name: str, *controls: QWidget) -> None:
        super().__init__()
        label = plain_label(name, "muted")
        label.setFixedWidth(_LABEL_WIDTH)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        row.addWidget(label)
        for control in controls:
            row.addWidget(control, stretch=int(control is controls[0]))
