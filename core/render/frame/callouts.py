"""The lines from labels to what they name, and the callouts of things too small to write on."""

from collections.abc import Mapping
from math import copysign

import numpy as np

from core.render.forms import amounts
from core.render.forms.form import unformed
from core.render.forms.writing import annotation_of, has_room
from core.render.frame.canvas import Canvas
from core.render.frame.figures import Figure, pointed_at
from core.render.frame.marks import PaintMark, oval
from core.scene.geometry import Box, Point
from core.scene.scene import Scene
from core.story.lettering import AnnotationKind

_INK = (51, 41, 74)
_LINE, _DOT = 0.004, 0.007  # in stage units, as are these
_LETTERS, _ROW = 0.036, 0.42
_GAP, _MARGIN = 0.03, 0.015
_LEADING = (AnnotationKind.LABEL, AnnotationKind.PRICE)


def draw_leader(
    canvas: Canvas, figure: Figure, scene: Scene, moment: float, showing: Mapping[str, Figure]
) -> None:
    """The line from a label to what it is about, unless an arrow shows the way."""
    if annotation_of(figure.segment.record) not in _LEADING or "gone" in amounts(
        figure.span, moment
    ):
        return
    label = scene.told(figure.entity)
    subject = showing.get(label.about or "")
    if subject and not annotation_of(subject.segment.record):
        _draw_line(
            canvas, figure.box.centre, pointed_at(subject, label.about_part, figure.box.centre)
        )


def draw_callout(
    canvas: Canvas, figure: Figure, scene: Scene, showing: Mapping[str, Figure]
) -> None:
    if box := callout_box(figure, scene, showing):
        from core.render.lettering.writing import plate_sprite

        x, y = box.centre
        _draw_line(canvas, box.centre, pointed_at(figure, "", box.centre))
        plate = plate_sprite(figure.lettering, _LETTERS, _ROW, round(canvas.pixels_per_unit) + 1)
        canvas.paste(plate, lambda point: Point(point.x + x, point.y + y))


def callout_box(figure: Figure, scene: Scene, showing: Mapping[str, Figure]) -> Box | None:
    """Above a figure, or beside it if it is held, so as not to hide a face. A group has one."""
    text = figure.lettering
    if not text or has_room(unformed(figure.segment), text):
        return None
    box, view = figure.box, scene.camera.view
    if scene.told(figure.entity).id != figure.entity or not view.left < box.centre.x < view.right:
        return None
    from core.render.lettering.writing import plate_box

    *_, across, down = plate_box(text, _LETTERS, _ROW)
    x, y = box.centre.x, box.top - _GAP - down
    attachment = figure.span.track.attachment
    holder = showing.get(attachment.support) if attachment else None
    if holder and holder.segment.record.is_being:
        reach = box.width / 2 + _GAP + across
        x, y = x + copysign(reach, -1 if holder.mirrored else 1), box.centre.y
    x = min(max(x, view.left + _MARGIN + across), view.right - _MARGIN - across)
    y = min(max(y, view.top + _MARGIN + down), view.bottom - _MARGIN - down)
    return Box(x - across, y - down, x + across, y + down)


def words_boxes(scene: Scene, showing: list[Figure], view: Box) -> dict[str, Box]:
    """Where each lettered figure's words are, as a camera with this view sees the stage."""
    by_entity, boxes = {figure.entity: figure for figure in showing}, {}
    for figure in (each for each in showing if each.lettering):
        box = callout_box(figure, scene, by_entity) or figure.box
        is_on_screen = annotation_of(figure.segment.record) is AnnotationKind.SCREEN_TEXT
        boxes[figure.entity] = box.mapped(scene.camera.view, view) if is_on_screen else box
    return boxes


def _draw_line(canvas: Canvas, start: Point, end: Point) -> None:
    canvas.draw(PaintMark(np.array([complex(*start), complex(*end)]), _INK, _LINE))
    canvas.draw(PaintMark(oval(complex(*end), _DOT, _DOT), _INK))
