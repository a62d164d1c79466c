"""The list of steps, and the buttons that walk through it."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QDropEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QGridLayout,
    QListWidget,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from core.library.library import Library
from core.render.fuse import Renderer
from core.scene.reading import Reading
from core.scene.scene import Step
from widgets.naming import BACKGROUND, step_colour
from widgets.parts import Heading, plain_tip, primary
from widgets.step_rows import State, StepRow
from widgets.theme import font, icon, theme
from widgets.thumbnails import Thumbnails

_ROW_HEIGHT = 56
_THUMBNAIL = 42
_BADGE = 15
_FADED = 0.5  # the opacity of a step that is still to come, or is left out

_Index = QModelIndex | QPersistentModelIndex


class StepList(QListWidget):
    step_chosen = Signal(Step)
    moved = Signal(Step, int)  # to this position among the entities' steps
    menu_requested = Signal(QPoint)

    def __init__(self, library: Library, renderer: Renderer) -> None:
        super().__init__()
        self.rows: list[StepRow] = []
        self.reading = Reading("")
        self._shown: tuple[object, ...] = ()
        self.thumbnails = Thumbnails(library, renderer, self, moving=False)
        self.thumbnails.arrived.connect(self.viewport().update)
        self.setAccessibleName("Steps")
        self.setItemDelegate(_RowPainter(self))
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMinimumHeight(2 * _ROW_HEIGHT)
        self.customContextMenuRequested.connect(self._ask_for_menu)
        self.itemSelectionChanged.connect(self._report_choice)

    def set_rows(self, reading: Reading, rows: list[StepRow], current: Step | None) -> None:
        if (reading, rows, current) == self._shown:
            return
        self._shown = reading, rows, current
        self.blockSignals(True)
        if len(rows) != self.count():
            self.clear()
            self.addItems([""] * len(rows))
        self.reading, self.rows = reading, rows
        for number, row in enumerate(rows):
            item = self.item(number)
            if item.text() != row.summary:
                item.setText(row.summary)  # for screen readers: the row is painted from `rows`
                item.setToolTip(plain_tip(row.summary))
            if row.step == current and not item.isSelected():
                self.setCurrentRow(number)
        if current is None:
            self.clearSelection()
        self.blockSignals(False)
        self.viewport().update()

    def dropEvent(self, event: QDropEvent) -> None:
        """Ask for the move, rather than make it: the rows follow the document."""
        source = self.currentRow()
        y = event.position().y() + self.verticalScrollBar().value()
        gap = min(max(round(y / _ROW_HEIGHT), 1), len(self.rows))  # the background stays first
        event.ignore()
        self.setState(QListWidget.State.NoState)
        if self.rows[source].step != BACKGROUND:
            self.moved.emit(self.rows[source].step, gap - 1 - (gap > source))

    def _report_choice(self) -> None:
        self._shown = ()
        for index in self.selectedIndexes():
            self.step_chosen.emit(self.rows[index.row()].step)

    def _ask_for_menu(self, point: QPoint) -> None:
        self.menu_requested.emit(self.viewport().mapToGlobal(point))


class _RowPainter(QStyledItemDelegate):
    def __init__(self, steps: StepList) -> None:
        super().__init__(steps)
        self._steps = steps

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row = self._steps.rows[index.row()]
        card = option.rect.adjusted(1, 1, -1, -1)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            edge = theme().focus if self._steps.hasFocus() else theme().accent
            painter.setPen(QPen(QColor(edge), 1.5) if selected else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme().raised))
            painter.drawRoundedRect(card, 7, 7)

        picture = QRect(card.left() + 15, card.center().y() - 20, _THUMBNAIL, _THUMBNAIL)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(step_colour(self._steps.reading, row.step))
        painter.drawRoundedRect(QRect(card.left() + 6, picture.top(), 3, _THUMBNAIL), 1.5, 1.5)
        if not selected and row.state is not State.ACCEPTED:
            painter.setOpacity(_FADED)
        self._paint_thumbnail(painter, row, picture)
        painter.setOpacity(1)
        self._paint_words(painter, row, card.adjusted(_THUMBNAIL + 24, 8, -7, -8), selected)
        painter.restore()

    def _paint_thumbnail(self, painter: QPainter, row: StepRow, box: QRect) -> None:
        if row.choice is None:
            painter.setPen(QPen(QColor(theme().muted), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, 4, 4)
            return
        painter.setBrush(QColor(theme().paper))
        painter.drawRoundedRect(box, 4, 4)
        side = round(_THUMBNAIL * self._steps.devicePixelRatioF())
        if image := self._steps.thumbnails.image(row.choice, side, side):
            painter.drawImage(box, image)

    def _paint_words(self, painter: QPainter, row: StepRow, box: QRect, selected: bool) -> None:
        title = QRect(box.left(), box.top(), box.width(), box.height() // 2)
        detail = title.translated(0, title.height())
        badges = {"check": row.state is State.ACCEPTED, "push-pin-fill": bool(row.pins)}
        for name in filter(badges.get, badges):
            icon(name).paint(painter, QRect(title.right() - _BADGE, title.top() + 2, *[_BADGE] * 2))
            title.setRight(title.right() - _BADGE - 3)

        reached = selected or row.state is State.ACCEPTED
        lines = (
            (title, row.name, font(14, bold=True), theme().text if reached else theme().muted),
            (detail, row.detail, font(12), theme().muted),
        )
        for line, text, typeface, colour in lines:
            painter.setFont(typeface)
            painter.setPen(QColor(colour))
            shown = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, line.width()
            )
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, shown)


class StepsPanel(QWidget):
    def __init__(self, library: Library, renderer: Renderer) -> None:
        super().__init__()
        self.list = StepList(library, renderer)
        self.back = QPushButton("Back")
        self.accept = primary(QPushButton("Accept  ↵"))
        self.skip = QPushButton("Skip")
        self.accept_all = QPushButton("Accept all")

        buttons = QGridLayout()
        buttons.setContentsMargins(4, 0, 4, 0)
        buttons.setSpacing(7)
        buttons.setColumnStretch(1, 1)
        for number, button in enumerate((self.back, self.accept, self.skip, self.accept_all)):
            buttons.addWidget(button, *divmod(number, 2))
        heading = Heading("Steps")
        heading.setContentsMargins(5, 0, 0, 0)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 13, 8, 12)
        column.setSpacing(8)
        column.addWidget(heading)
        column.addWidget(self.list, 1)
        column.addLayout(buttons)
