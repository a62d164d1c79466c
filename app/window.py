"""Where the views are. It knows nothing of the document: the controllers join the two."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QMainWindow,
    QPushButton,
    QScrollArea,
    QSplitter,
    QStackedWidget,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from core.library.library import Library
from core.render.fuse import Renderer
from core.scene.scene import Scene
from widgets.candidates import CandidateStrip
from widgets.caption_box import CaptionBox
from widgets.export_dialog import ExportDialog
from widgets.layout_inspector import LayoutInspector
from widgets.library_panel import LibraryPanel
from widgets.notices import NoticeBar
from widgets.parts import Panel, as_pin, plain_label, primary
from widgets.pick_inspector import PickInspector
from widgets.reading_inspector import ReadingInspector
from widgets.stage.view import Stage
from widgets.steps import StepsPanel
from widgets.transport import Transport
from widgets.welcome import Welcome

_USUAL_SIZE = (1440, 900)
_COLUMN_WIDTHS = (236, 890, 272)
_GAP = 10

# These keys are the window's shortcuts, except in the controls that are worked with them.
_TYPED_INTO = (QLineEdit, QTextEdit, QAbstractSpinBox, QComboBox)
_KEPT_KEYS: dict[int, tuple[type[QWidget], ...]] = {
    Qt.Key.Key_Return: _TYPED_INTO,
    Qt.Key.Key_Enter: _TYPED_INTO,
    Qt.Key.Key_Space: (QAbstractButton, QComboBox),
}


class MainWindow(QMainWindow):
    def __init__(self, library: Library, renderer: Renderer) -> None:
        super().__init__()
        self.may_close: Callable[[], bool] = lambda: True
        self.caption = CaptionBox()
        self.retake = QPushButton("Another take")
        self.export = primary(QPushButton("Export…"))
        self.steps = StepsPanel(library, renderer)
        self.library = LibraryPanel()
        self.welcome = Welcome(library)
        self.stage = Stage()
        self.transport = Transport()
        self.candidates = CandidateStrip()
        self.hint = plain_label(role="muted")
        self.keep_background = as_pin(QPushButton("Keep in every take"))
        self.reading_inspector = ReadingInspector(library)
        self.pick_inspector = PickInspector(library)
        self.layout_inspector = LayoutInspector()
        self.export_dialog = ExportDialog(self)
        for view in (self.library, self.stage, self.candidates):
            view.set_library(library, renderer)

        self.screen_area = QStackedWidget()
        self.sidebar = _splitter(Qt.Orientation.Vertical, "sidebar")
        self.columns = _splitter(Qt.Orientation.Horizontal, "columns")
        self._arrange()
        self.notices = NoticeBar(self.screen_area)
        # A click on a button leaves the keyboard where it is, so that Space still plays.
        for button in self.findChildren(QAbstractButton):
            if button.window() is self and button.focusPolicy() == Qt.FocusPolicy.StrongFocus:
                button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.caption.setFocus()

    def show_scene(self, scene: Scene | None) -> None:
        """Also one that is only a preview, of a drag or of a candidate."""
        self.stage.set_scene(scene)
        self.transport.timeline.set_scene(scene)

    def reset_layout(self) -> None:
        self.columns.setSizes(_COLUMN_WIDTHS)
        self.sidebar.setSizes([5_000, 3_000])  # shares, since they exceed any height

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            plain = event.modifiers() in (
                Qt.KeyboardModifier.NoModifier,
                Qt.KeyboardModifier.KeypadModifier,
            )
            if plain and isinstance(self.focusWidget(), _KEPT_KEYS.get(event.key(), ())):
                event.accept()
                return True
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_close())

    def _arrange(self) -> None:
        self.retake.setProperty("role", "outside")
        buttons = QHBoxLayout()
        buttons.setSpacing(8)
        for button in (self.retake, self.export):
            button.setFixedSize((_COLUMN_WIDTHS[2] - buttons.spacing()) // 2, 34)
            buttons.addWidget(button)
        top = QHBoxLayout()
        top.addWidget(self.caption, 1)
        top.addLayout(buttons)

        central = QWidget()
        page = QVBoxLayout(central)
        page.setContentsMargins(12, _GAP, 12, 12)
        page.setSpacing(_GAP)
        page.addLayout(top)
        page.addWidget(self.columns, 1)
        self.setCentralWidget(central)
        for column in (self._left(), self._middle(), self._right()):
            self.columns.addWidget(column)
        self.columns.setStretchFactor(1, 1)
        self.resize(self.screen().availableSize().boundedTo(QSize(*_USUAL_SIZE)))
        self.reset_layout()

    def _left(self) -> QWidget:
        for view, margin in ((self.steps, 0), (self.library, 12)):
            panel = Panel()
            column = QVBoxLayout(panel)
            column.setContentsMargins(margin, margin, margin, margin)
            column.addWidget(view)
            self.sidebar.addWidget(panel)
        return self.sidebar

    def _middle(self) -> QWidget:
        self.screen_area.addWidget(self.welcome)
        self.screen_area.addWidget(self.stage)
        middle = QWidget()
        column = QVBoxLayout(middle)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        column.addWidget(self.screen_area, 1)
        column.addWidget(self.transport)
        column.addWidget(self.candidates)
        return middle

    def _right(self) -> QWidget:
        self.hint.setWordWrap(True)
        self.hint.setContentsMargins(0, 3, 0, 0)
        inspectors = QWidget()
        column = QVBoxLayout(inspectors)
        column.setContentsMargins(13, 4, 10, 7)
        column.setSpacing(8)
        views = (self.reading_inspector, self.pick_inspector, self.layout_inspector)
        for view in (self.hint, self.keep_background, *views):
            column.addWidget(view)
        column.addStretch()

        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(inspectors)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        panel = Panel()
        panel.setMinimumWidth(_COLUMN_WIDTHS[2])
        frame = QVBoxLayout(panel)
        frame.setContentsMargins(0, 6, 2, 6)
        frame.addWidget(scroller)
        return panel


def _splitter(orientation: Qt.Orientation, name: str) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=_GAP)
    splitter.setObjectName(name)
    return splitter
