import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance
from core.library.place import PlacePart
from core.library.reel import ReelFrame
from core.render.frame.figures import figures
from core.scene.geometry import Point


def test_a_couch_is_marked_sat_on_and_unmarked_again(me):
    room = np.random.default_rng(0).normal(200, 4, (180, 320, 3)).astype(np.uint8)
    room[90:145, 110:220] = (40, 60, 150)
    space, user = me.footage_workspace, me.user
    with Store.create(space.libraries.usual).adding("den") as batch:
        batch.add_background(
            [ReelFrame(room)], Provenance("a.png", (320, 180)), ItemLabels(("den",))
        )
    space.libraries.reload()
    user.wait()
    user.type("A boy sits on the couch in the den.")

    def uses_the_photo():
        seen = figures(space.document.scene, space.library, 1.0)
        return any(isinstance(figure.segment, PlacePart) for figure in seen)

    def drag(start, end):
        me.drag(view, *(view.to_pixels(Point(*each)).toPoint() for each in (start, end)))

    assert not uses_the_photo()
    me.press_on("den", "x")
    me.panel.grid.customContextMenuRequested.emit(QPoint(5, 5))
    menu = me.panel.findChild(QMenu)
    next(action for action in menu.actions() if action.text().startswith("Mark")).trigger()
    menu.close()
    user.wait()
    dialog = space.places.dialog
    view = dialog.view
    drag((100, 80), (230, 155))
    me.write(dialog.parts.rows[0].name, "The Couch")
    drag(view.extent.at(*view.handles["rest"]), (150, 126))
    drag(view.extent.at(*view.handles["feet"]), (60, 162))
    user.click(dialog.tools["water"])
    drag((250, 150), (310, 175))
    user.click(dialog.undo)
    assert len(dialog.parts.rows) == 1
    user.click(dialog.redo)
    user.click(dialog.tools["eraser"])
    drag((305, 145), (305, 179))
    user.click(dialog.save)

    [entry] = me.entries
    couch, water = entry.marks
    assert (couch.role, couch.noun, water.role) == ("seat", "couch", "water")
    assert couch.box == pytest.approx((110 / 320, 0.5, 220 / 320, 145 / 180), abs=0.02)
    assert couch.rest == pytest.approx((150 / 320, 0.7), abs=0.01)
    assert entry.yardstick.feet == pytest.approx(0.9, abs=0.01)
    assert len(water.outline) == 2 or water.box.right < 305 / 320
    assert uses_the_photo() and user.span("boy").track.attachment
    user.click(user.window.notices.button)
    assert not (me.entries[0].marks or uses_the_photo())
