"""The library as a searchable grid, from which anything can be added to the scene."""

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QDrag, QMouseEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from core.library.library import Library
from core.render.fuse import Renderer
from core.scene.placement import Pick
from widgets.dragging import drag_data
from widgets.parts import Heading
from widgets.search_field import SearchField
from widgets.theme import theme
from widgets.thumbnails import Thumbnails
from widgets.tiles import Index, Tile, TileView, name_of

_SMALLEST_CELL = 60
_INSET = 3
_HOW = "Drag to the stage, or double-click, to add it."


class LibraryPanel(QWidget):
    added = Signal(object)  # a pick

    def __init__(self) -> None:
        super().__init__()
        self._library: Library | None = None
        self.search = SearchField("Search the library", 'Find things by their words: "dog"')
        self.grid = _Grid()
        self.search.searched.connect(self._show_matches)
        self.search.results_wanted.connect(self._focus_grid)
        self.grid.taken.connect(self.added)

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (Heading("Library"), self.search, self.grid):
            column.addWidget(widget)

    def set_library(self, library: Library, renderer: Renderer) -> None:
        self._library = library
        self.grid.set_thumbnails(Thumbnails(library, renderer, self, moving=False))
        self._show_matches(self.search.text())

    def focus_search(self) -> None:
        self.search.take_focus()

    def _show_matches(self, text: str) -> None:
        if library := self._library:
            picks = (Pick(record.id) for record in library.search(text, len(library.segments)))
            self.grid.empty_text = "Nothing in the library has these words."
            self.grid.set_tiles([Tile(pick, *name_of(library, pick), _HOW) for pick in picks])

    def _focus_grid(self) -> None:
        if self.grid.tiles:
            self.grid.setCurrentIndex(self.grid.model().index(0, 0))
            self.grid.setFocus()


class _Grid(TileView):
    def __init__(self) -> None:
        super().__init__()
        self._pressed_at: QPoint | None = None
        self.empty_text = "Loading…"
        self.setAccessibleName("Library")
        self.setAccessibleDescription("Enter adds the current item to the scene.")
        self.setItemDelegate(_Cell(self))
        self.setWrapping(True)
        self.setLayoutMode(TileView.LayoutMode.Batched)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMinimumHeight(_SMALLEST_CELL)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.viewport().width() - 1  # a row that fits exactly is wrapped
        side = width // max(width // _SMALLEST_CELL, 1)
        self.setGridSize(QSize(side, side))
        self.verticalScrollBar().setSingleStep(side // 3)
        super().resizeEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed_at = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None or event.buttons() != Qt.MouseButton.LeftButton:
            super().mouseMoveEvent(event)
            return
        travelled = (event.position().toPoint() - self._pressed_at).manhattanLength()
        if travelled >= QApplication.startDragDistance():
            index, self._pressed_at = self.indexAt(self._pressed_at), None
            self._drag(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if tile := self.tile(self.indexAt(event.position().toPoint())):
            self.taken.emit(tile.choice)

    def _drag(self, index: Index) -> None:
        tile = self.tile(index)
        if tile is None or not isinstance(tile.choice, Pick):
            return
        drag = QDrag(self)
        drag.setMimeData(drag_data(tile.choice))
        picture = _picture_rect(QRectF(self.visualRect(index)))
        if image := self.thumbnail(tile.choice, picture):
            pixmap = QPixmap.fromImage(image)
            pixmap.setDevicePixelRatio(self.devicePixelRatioF())
            drag.setPixmap(pixmap)
            side = round(picture.width())
            drag.setHotSpot(QPoint(side // 2, side))  # it will stand where the pointer is
        drag.exec(Qt.DropAction.CopyAction)
        self.viewportEvent(QEvent(QEvent.Type.Leave))  # a drag swallows the real one


class _Cell(QStyledItemDelegate):
    def __init__(self, grid: _Grid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, cell = self._grid, QRectF(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        grid.paint_thumbnail(painter, grid.tiles[index.row()].choice, _picture_rect(cell))
        if option.state & QStyle.StateFlag.State_HasFocus:
            grid.paint_ring(painter, cell, theme().focus)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            grid.paint_ring(painter, cell, theme().disabled)


def _picture_rect(cell: QRectF) -> QRectF:
    return cell.adjusted(_INSET, _INSET, -_INSET, -_INSET)
