"""The film's cast. What is changed for a name here changes in every scene."""

from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QDragMoveEvent, QDropEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from core.film.cast import is_alive, on_another_body
from core.library.library import Library
from core.library.segment import Aspect
from core.library.wardrobe import with_aspect
from core.render.frame.fuse import Renderer
from core.scene.placement import Pick
from core.scene.role import Role
from widgets.common.dragging import dragged_pick
from widgets.common.fields import Chooser, Row, Section
from widgets.common.naming import subject_names
from widgets.common.parts import plain_label
from widgets.common.theme import font, icon, theme
from widgets.common.thumbnails import Thumbnails
from widgets.common.tiles import Index, Tile, TileView
from widgets.inspectors.pick import design_button, variant_offer

_ASPECTS: tuple[Aspect, ...] = ("look", "colour", "costume")
_CELL = QSize(56, 72)  # four abreast, even beside two scroll bars
_MOST_ROWS = 3
_ELIDED = Qt.TextElideMode.ElideRight
_BELOW = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
_NAME_HEIGHT, _INSET = 16, 3
_HOW = "Drag something from the library here to play this name."
_OFF_STAGE = ""  # the choice of a tile that has no picture


class CastSection(Section):
    recast = Signal(str, object)  # a name, and the pick that is to play it
    design_requested = Signal(str)

    def __init__(self, library: Library, renderer: Renderer) -> None:
        super().__init__("Cast")
        self._library = library
        self._cast: list[tuple[Role, Pick | None]] = []
        self.portraits = _Portraits(library)
        self.portraits.set_thumbnails(Thumbnails(library, renderer, self, moving=False))
        self.subject = Chooser("Player", "Who plays this name, in every scene")
        self.aspects = {
            aspect: Chooser(aspect.title(), f"The {aspect}, in every scene") for aspect in _ASPECTS
        }
        self.design = design_button()
        self._hint = plain_label("Whoever your captions name appears here.", "muted")
        self._hint.setWordWrap(True)
        controls = (self.subject, self.design, *self.aspects.values())
        self._rows = {
            control: Row("Look" if control is self.design else control.accessibleName(), control)
            for control in controls
        }
        for view in (self._hint, self.portraits, *self._rows.values()):
            self.rows.addWidget(view)

        self.portraits.selectionModel().currentChanged.connect(self._show_role)
        self.portraits.dropped.connect(lambda n, pick: self.recast.emit(self._name(n), pick))
        self.design.clicked.connect(self._request_design)
        self.portraits.doubleClicked.connect(self._request_design)
        self.subject.chosen.connect(self._choose_subject)
        for aspect, chooser in self.aspects.items():
            chooser.chosen.connect(partial(self._choose_variant, aspect))

    def set_cast(self, cast: list[tuple[Role, Pick | None]]) -> None:
        """Show each role, with a pick that shows it."""
        self._cast, at = cast, min(self._at, len(cast) - 1)
        tiles = [Tile(pick or _OFF_STAGE, role.name, "", _HOW) for role, pick in cast]
        if tiles != self.portraits.tiles:
            self.portraits.show_cast(tiles, at)
        self._hint.setVisible(not cast)
        self.portraits.setVisible(bool(cast))
        self._show_role()

    @property
    def _at(self) -> int:
        return max(self.portraits.currentIndex().row(), 0)

    def _name(self, number: int) -> str:
        return self._cast[number][0].name

    def _show_role(self) -> None:
        offered: set[QWidget] = set()
        for role, pick in self._cast[self._at : self._at + 1]:
            self.subject.offer(self._subjects(role), role.subject)
            offered.add(self.subject)
            if pick and self._library.wardrobe(pick):
                offered.add(self.design)
            for aspect, chooser in self.aspects.items():
                if pick and (offer := variant_offer(self._library, pick, aspect)):
                    chooser.offer(*offer)
                    offered.add(chooser)
        for control, row in self._rows.items():
            row.setVisible(control in offered)

    def _subjects(self, role: Role) -> dict[str, str]:
        """Who can play a role: the user's own cut-outs first, then every character and animal."""
        plainest = [records[0] for records in self._library.subjects.values()]
        return subject_names(
            record
            for record in plainest
            if record.is_own or is_alive(record) or record.subject == role.subject
        )

    def _choose_subject(self, subject: str) -> None:
        role, pick = self._cast[self._at]
        plain = Pick(self._library.actions(subject)[0].id)
        designed = pick and pick.variant.design
        self.recast.emit(
            role.name, on_another_body(self._library, pick, subject) if pick and designed else plain
        )

    def _request_design(self) -> None:
        self.design_requested.emit(self._name(self._at))

    def _choose_variant(self, aspect: Aspect, value: Any) -> None:
        role, pick = self._cast[self._at]
        if pick:
            variant = with_aspect(pick.variant, aspect, value)
            self.recast.emit(role.name, replace(pick, variant=variant))


class _Portraits(TileView):
    dropped = Signal(int, object)  # on this member, a pick from the library

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.setAccessibleName("Cast")
        self.setItemDelegate(_Portrait(self))
        self.setGridSize(_CELL)
        self.setWrapping(True)
        self.setAcceptDrops(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_cast(self, tiles: list[Tile], current: int) -> None:
        self.set_tiles(tiles)
        self.setCurrentIndex(self.model().index(max(current, 0), 0))
        self._fit()

    def wants_enter(self) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(dragged_pick(event.mimeData(), self._library) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and (pick := dragged_pick(event.mimeData(), self._library)):
            event.acceptProposedAction()
            self.setCurrentIndex(index)
            self.dropped.emit(index.row(), pick)

    def _fit(self) -> None:
        rows = ceil(len(self.tiles) / max((self.width() - 1) // _CELL.width(), 1))
        self.setFixedHeight(min(rows, _MOST_ROWS) * _CELL.height() + 2)


class _Portrait(QStyledItemDelegate):
    def __init__(self, portraits: _Portraits) -> None:
        super().__init__(portraits)
        self._portraits = portraits

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _CELL

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, tile = self._portraits, self._portraits.tiles[index.row()]
        cell = QRectF(option.rect).adjusted(0, 0, 0, -_NAME_HEIGHT)
        picture = cell.adjusted(_INSET, _INSET, -_INSET, -_INSET)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if tile.choice == _OFF_STAGE:
            icon("chat").paint(painter, picture.adjusted(10, 10, -10, -10).toRect())
        else:
            view.paint_thumbnail(painter, tile.choice, picture)
        is_current = index == view.currentIndex()
        if is_current:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            view.paint_ring(painter, cell, theme().text if focused else theme().fit)
        painter.setFont(font(11, bold=is_current))
        painter.setPen(QColor(theme().text if is_current else theme().muted))
        name = painter.fontMetrics().elidedText(tile.noun, _ELIDED, _CELL.width())
        painter.drawText(option.rect, _BELOW, name)
