"""The frame with the heatmap, the places and the selection over it."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from core.compose.layout.heatmap_pictures import probability_at
from core.compose.proposal import Proposal
from core.library.library import Library
from core.render.frame.figures import Figure
from core.render.frame.fuse import Renderer
from core.scene.geometry import Point
from core.scene.scene import Scene
from widgets.common.parts import percent
from widgets.common.theme import theme
from widgets.stage.drawing import draw_handle, draw_readout, draw_selection
from widgets.stage.heatmap import DEFAULT_OPACITY, HeatmapLayer
from widgets.stage.hints import cursor_for, offer_tip, tip_at
from widgets.stage.marks import Grip, Handle, SelectionMarks, find_marks
from widgets.stage.place_guide import PlaceGuide, draw_label
from widgets.stage.places import PlaceMark, step_places
from widgets.stage.showing import showing
from widgets.stage.viewer import Viewer

_SLACK_SECONDS = 0.05  # the frame nearest a span's edge may lie just outside it
# A ghost is drawn twice, so that it hardly veils a figure, and yet shows through a tree.
_GHOST_BEHIND, _GHOST_IN_FRONT = 0.5, 0.25


class Overlay(Viewer):
    def __init__(self) -> None:
        super().__init__()
        self._library: Library | None = None
        self._proposal: Proposal | None = None
        self._entity: str | None = None
        self._companions: Sequence[str] = ()  # selected together with it
        self._name, self._colour = "", QColor()
        self._playing = False
        self._pointer: QPointF | None = None  # while it hovers
        self._active_key: int | None = None  # the key point that the keyboard acts on
        self._focus_shown = False
        self._opacity, self._is_raw = DEFAULT_OPACITY, False
        self._guide = PlaceGuide(self)
        self._guide.ghosts.changed.connect(self.viewport().update)
        self._heatmap = HeatmapLayer()
        self._view_box.addItem(self._heatmap.item)
        self.frame_shown.connect(self._show_heatmap)  # with the frame, so that one paint does both

    def set_library(self, library: Library, renderer: Renderer) -> None:
        self._library, self._renderer = library, renderer
        self._request_frame()

    def set_scene(self, scene: Scene | None) -> None:
        is_new = scene is not self._scene
        super().set_scene(scene)
        if is_new:
            self._find_places()

    def set_proposal(self, proposal: Proposal | None) -> None:
        if proposal is not self._proposal:
            self._proposal = proposal
            self._find_places()
        self._show_heatmap()

    def set_selection(
        self, entity: str | None, name: str = "", colour: QColor | None = None
    ) -> None:
        if entity != self._entity:
            self._active_key = None
        self._entity, self._name = entity, name
        self._colour = QColor(theme().focus) if colour is None else colour
        self.viewport().update()

    def set_companions(self, entities: Sequence[str]) -> None:
        self._companions = entities
        self.viewport().update()

    def entities_within(self, rect: QRect) -> list[str]:
        """Those whose middles lie in a part of the widget."""
        middles = ((each.entity, self.to_pixels(each.box.centre)) for each in self._showing)
        return [entity for entity, middle in middles if rect.contains(middle.toPoint())]

    def is_on_selection(self, position: QPointF) -> bool:
        is_on_a_handle = self.marks.handle_at(position) is not None
        return is_on_a_handle or (
            self._entity is not None and self.entity_at(position) == self._entity
        )

    def set_overlay(self, opacity: float) -> None:
        self._opacity = opacity
        self._heatmap.item.setOpacity(opacity)
        self.viewport().update()

    def set_raw(self, is_raw: bool) -> None:
        """Show the raw heatmap at the playhead, in place of the pools and the ghosts."""
        self._is_raw = is_raw
        self._show_heatmap()
        self.viewport().update()

    def set_playing(self, playing: bool) -> None:
        """Set whether the scene is playing, which hides the handles and the places."""
        self._playing = playing
        self.viewport().update()

    @property
    def drawing(self) -> bool:
        return super().drawing or self._guide.ghosts.layer.busy

    @property
    def marks(self) -> SelectionMarks:
        figure, bounds = self._figure(self._entity), QRectF(self.rect())
        return find_marks(figure, self._moment, self.to_pixels, bounds)

    @property
    def place_labels(self) -> dict[PlaceMark, QRectF]:
        """The places that are shown, and where the label of each is."""
        return self._labels_clear_of(self.marks)

    @property
    def readout(self) -> str:
        """The raw map's probability under the pointer, in words."""
        proposal = self._proposal_now
        if self._pointer is None or proposal is None or not self._is_raw:
            return ""
        point = self.to_stage(self._pointer)
        probability = probability_at(proposal.heatmaps, self._moment, point)
        return "" if probability is None else f"Probability here: {percent(probability)}"

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and self._scene):
            return super().viewportEvent(event)
        position = QPointF(event.pos())
        offer = self._offer_at(position)
        tip = offer_tip(offer) if offer else tip_at(position, self.marks, self._scene.seconds)
        QToolTip.showText(event.globalPos(), tip, self)
        return True

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        marks, bounds, frame = self.marks, QRectF(self.rect()), self._frame
        offer = None if self._pointer is None else self._offer_at(self._pointer)
        if self._shows_places and not self._is_raw:
            self._draw_places(painter, offer)
        for entity in self._companions:
            other = find_marks(self._figure(entity), self._moment, self.to_pixels, bounds)
            draw_selection(painter, replace(other, path=()), "", self._colour, bounds)
        if marks.box:
            draw_selection(painter, marks, self._name, self._colour, bounds)
        for mark, label in self._labels_clear_of(marks).items():
            draw_label(painter, mark, label, is_pointed_at=mark == offer)
        hovered = None if self._pointer is None else marks.handle_at(self._pointer)
        for handle in () if self._playing else marks.handles:
            active = handle == hovered or self._is_active_key(handle)
            draw_handle(painter, handle, self._colour, active=active)
        if readout := self.readout:
            draw_readout(painter, readout, frame)
        if self._focus_shown:
            painter.setPen(QPen(QColor(theme().focus), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(frame.adjusted(1, 1, -1, -1))

    @property
    def _frame(self) -> QRectF:
        """The part of the frame that is in sight."""
        return self._pixel_rect(self._camera_view).intersected(QRectF(self.rect()))

    @property
    def _shows_places(self) -> bool:
        is_busy = self._playing or self._companions
        return bool(self._proposal_now and self._opacity and not is_busy)

    @property
    def _foot(self) -> Point | None:
        """Where the proposal's figure is at the playhead."""
        figure = self._figure(self._proposal.step.entity if self._proposal else None)
        return figure.key.foot if figure else None

    @property
    def _proposal_now(self) -> Proposal | None:
        """The proposal, or None while the playhead is outside its span."""
        if self._proposal is None or self._scene is None:
            return None
        span, slack = self._scene.span(self._proposal.step), _SLACK_SECONDS / self._scene.seconds
        is_outside = span and not span.start - slack <= self._moment <= span.end + slack
        return None if is_outside else self._proposal

    def _labels_clear_of(self, marks: SelectionMarks) -> dict[PlaceMark, QRectF]:
        if not self._shows_places:
            return {}
        handles = [handle.position for handle in marks.handles]
        return self._guide.labels(self._transform, self._frame, handles)

    def _hover(self, position: QPointF | None) -> None:
        self._pointer = position
        handle = None if position is None or self._playing else self.marks.handle_at(position)
        is_offer = position is not None and self._offer_at(position)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if is_offer else cursor_for(handle)
        )
        self.viewport().update()

    def _find_places(self) -> None:
        scene, library, proposal = self._scene, self._library, self._proposal
        places = step_places(scene, library, proposal) if scene and library and proposal else None
        self._guide.set_places(places, self._renderer)
        self.viewport().update()

    def _offer_at(self, position: QPointF) -> PlaceMark | None:
        """The place that a click would choose: by its label, or by a ghost over no figure."""
        if not self._shows_places or self.marks.handle_at(position):
            return None
        for mark, label in self.place_labels.items():
            if label.contains(position):
                return mark if mark.is_offer else None
        if self._is_raw or self.marks.moment_at(position) is not None:
            return None
        for mark in self._guide.standing(self._foot):
            if mark.is_offer and self._guide.ghosts.covers(mark, self._transform, position):
                return None if self.entity_at(position) else mark
        return None

    def _draw_behind_entities(self, painter: QPainter) -> None:
        if self._shows_places and not self._is_raw:
            self._draw_ghosts(painter, self._guide.standing(self._foot), _GHOST_BEHIND)

    def _draw_places(self, painter: QPainter, pointed_at: PlaceMark | None) -> None:
        painter.save()
        painter.setClipRect(self._frame)
        painter.setOpacity(self._opacity)
        self._guide.paint_pools(painter, self._transform)
        self._draw_ghosts(painter, self._guide.standing(self._foot), _GHOST_IN_FRONT)
        self._draw_ghosts(painter, [pointed_at] if pointed_at else [], 1.0)
        painter.restore()

    def _draw_ghosts(self, painter: QPainter, marks: list[PlaceMark], strength: float) -> None:
        painter.save()
        painter.setOpacity(self._opacity * strength)
        for mark in marks:
            self._guide.ghosts.paint(painter, mark, self._transform)
        painter.restore()

    def entity_at(self, position: QPointF) -> str | None:
        if self._renderer is None or self._scene is None:
            return None
        return self._renderer.entity_at(self._scene, self._moment, self.to_stage(position))

    def _is_active_key(self, handle: Handle) -> bool:
        return handle.grip is Grip.KEY and handle.index == self._active_key

    def _figure(self, entity: str | None) -> Figure | None:
        return (
            next((each for each in self._showing if each.entity == entity), None)
            if entity
            else None
        )

    @property
    def _showing(self) -> Sequence[Figure]:
        return (
            showing(self._scene, self._library, self._moment)
            if self._scene and self._library
            else []
        )

    def _show_heatmap(self) -> None:
        proposal = self._proposal_now if self._is_raw else None
        self._heatmap.show(proposal.heatmaps if proposal else None, self._moment)
