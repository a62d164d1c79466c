"""A prop that is one drawing."""

from core.library.segment import Anchor, Outline, Segment, Sprite
from core.scene.geometry import Box
from core.scene.placement import Variant
from core.starter.props.art import Art
from core.starter.props.labels import Label


class Still(Segment):
    def __init__(self, label: Label, art: Art) -> None:
        self.label = label
        self.art = art
        view = art.view
        width = label.height * view.width / view.height
        self.record = label.record(width)
        box = Box(-width / 2, -label.height, width / 2, 0.0)
        anchors = {name: _anchor(box, *fractions) for name, fractions in label.anchors.items()}
        self._outline = Outline(box, anchors)

    def outline(self, seconds: float, variant: Variant) -> Outline:
        return self._outline

    def draw(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        return self._sprite(variant, pixels_per_metre, layer=None)

    def draw_front(
        self, seconds: float, variant: Variant, pixels_per_metre: float
    ) -> Sprite | None:
        return self._sprite(variant, pixels_per_metre, "front") if self.label.front else None

    def _sprite(self, variant: Variant, pixels_per_metre: float, layer: str | None) -> Sprite:
        colour = self.label.repaint(variant)
        box = self._outline.box
        width, height = box.width * pixels_per_metre, box.height * pixels_per_metre
        return Sprite(self.art.draw(colour, width, height, layer), box)


def _anchor(box: Box, across: float, down: float, width: float = 0.0) -> Anchor:
    return Anchor(*box.at(across, down), width=width * box.width)
