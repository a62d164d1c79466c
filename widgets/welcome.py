"""What stands in for the stage while the scene is empty: an invitation, and captions to try."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QPushButton, QVBoxLayout

from core.library.library import Library
from core.scene.placement import Pick
from widgets.dragging import dragged_pick
from widgets.parts import Panel, describe, plain_label

EXAMPLES = (
    "Mia is sitting on a couch and talking to Ben in the living room.",
    "Fred is wearing a blue hat and talking to Wilma in the kitchen.",
    "Two happy girls dance in the park. A dog is next to them.",
    "An old man holds a book and walks on the beach.",
)


class Welcome(Panel):
    example_chosen = Signal(str)
    dropped = Signal(Pick)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.setAcceptDrops(True)
        column = QVBoxLayout(self)
        column.setSpacing(8)
        column.addStretch(3)
        title = plain_label("Describe a scene, and Craft composes it", "banner")
        hint = plain_label(
            "Say who is there, what they do and where. Or try one of these:", "muted"
        )
        for label in (title, hint):
            column.addWidget(label, alignment=Qt.AlignmentFlag.AlignHCenter)
        column.addSpacing(12)

        self.examples = [QPushButton(caption) for caption in EXAMPLES]
        for button in self.examples:
            button.setProperty("role", "example")
            button.setCursor(Qt.CursorShape.PointingHandCursor)
            button.clicked.connect(partial(self.example_chosen.emit, button.text()))
            describe(button, button.text(), "Compose this example")
            column.addWidget(button, alignment=Qt.AlignmentFlag.AlignHCenter)
        column.addStretch(4)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dragged_pick(event.mimeData(), self._library) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if pick := dragged_pick(event.mimeData(), self._library):
            event.acceptProposedAction()
            self.dropped.emit(pick)
