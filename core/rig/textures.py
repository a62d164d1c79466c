"""The picture of each layer of a mesh, at about the size at which it is shown."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from scipy.ndimage import map_coordinates

from core.library.octaves import stepped_up
from core.library.segment import Pixels, Sprite
from core.rig.expressions import INK, DrawnFace
from core.rig.face_look import FaceLook
from core.rig.limb_ends import LimbEnd
from core.rig.mesh import Mesh, MeshLayer
from core.rig.silhouette import Mask
from core.rig.warping import lay_over
from core.scene.placement import Variant
from core.starter.people.bodies import bodies
from core.starter.people.colours import Palette
from core.starter.people.shapes import Points, fill
from core.starter.people.wardrobe import ready_made

_SIZES_PER_OCTAVE = 2
_LEAST_SCALE = 0.25
_PAINT_OUT_RADIUS = 3  # pixels around a hole from which it is filled
_PLAIN = FaceLook()


class Textures:
    """A texture is RGBA with premultiplied alpha. It covers the silhouette, margin and all."""

    def __init__(self, picture: Pixels, mesh: Mesh) -> None:
        self._picture = cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA)
        self._mesh = mesh
        self._face = DrawnFace(mesh.shape, mesh.figure)
        self.palette = Palette(ready_made(bodies()[0], Variant()))
        self.palette[INK] = (*self._face.ink, 255)

    def scale_for(self, pixels_per_metre: float) -> float:
        """How many pixels of a texture to have for one of the silhouette's."""
        wanted = pixels_per_metre * self._mesh.metres
        finest = len(self._picture) / self._mesh.shape.size.imag
        step = stepped_up(wanted, _SIZES_PER_OCTAVE)
        return float(max(min(step, max(finest, 2.0)), _LEAST_SCALE))

    def of(self, layer: MeshLayer, scale: float, look: FaceLook) -> "Texture":
        return _texture(self, layer, scale, look if layer is self._mesh.body else _PLAIN)

    def _made(self, layer: MeshLayer, scale: float, look: FaceLook) -> "Texture":
        pixels = self._whole(scale)
        if layer is self._mesh.body:
            _paint_out(
                pixels,
                self._resized(self._mesh.hidden, scale),
                layer_mask=self._resized(layer.mask, scale),
            )
            _paint_out(pixels, self._resized(self._face.covered(look) > 0, scale))
            if (shapes := self._face.shapes(look)).counts:
                _paint_on(
                    pixels, fill(shapes.placed((0.5 + 0.5j) * scale, scale), self.palette, 1.0)
                )
        own = cv2.merge([self._resized(layer.mask, scale)] * 4)
        pixels = np.asarray(cv2.multiply(pixels, own, scale=1 / 255), np.uint8)
        if layer.end:
            _round_off(pixels, layer.end, scale)
        x, y, width, height = cv2.boundingRect(cv2.extractChannel(pixels, 3))
        corners = (layer.grid + (0.5 + 0.5j)) * scale - complex(x + 0.5, y + 0.5)
        return Texture(pixels[y : y + max(height, 1), x : x + max(width, 1)].copy(), corners)

    def _size(self, scale: float) -> tuple[int, int]:
        rows, columns = self._mesh.shape.mask.shape
        return round(columns * scale), round(rows * scale)

    def _whole(self, scale: float) -> Pixels:
        shape = self._mesh.shape
        corner, size = (shape.at(0, 0) + (0.5 + 0.5j)) * scale, shape.size * scale
        left, top = round(corner.real), round(corner.imag)
        width, height = max(round(size.real), 1), max(round(size.imag), 1)
        way = cv2.INTER_AREA if height < len(self._picture) else cv2.INTER_LINEAR
        whole = np.zeros((*self._size(scale)[::-1], 4), np.uint8)
        whole[top : top + height, left : left + width] = cv2.resize(
            self._picture, (width, height), interpolation=way
        )
        return whole

    def _resized(self, mask: Mask, scale: float) -> Pixels:
        """A mask with its steps smoothed away and its edge kept sharp."""
        soft = cv2.resize(cv2.GaussianBlur(mask.astype(np.float32), (0, 0), 0.7), self._size(scale))
        return np.asarray(
            (((soft - 0.45) * max(scale, 1) * 2 + 0.5).clip(0, 1) * 255) * (soft > 0.01), np.uint8
        )


@dataclass(frozen=True, eq=False)
class Texture:
    pixels: Pixels
    corners: Points  # where each corner of its layer's triangles is in them


@lru_cache(maxsize=192)
def _texture(textures: Textures, layer: MeshLayer, scale: float, look: FaceLook) -> Texture:
    return textures._made(layer, scale, look)


def _round_off(pixels: Pixels, end: LimbEnd, scale: float) -> None:
    """Give a limb its end, in a picture that has `scale` pixels for one of the silhouette's."""
    centre = 0.5 + 0.5j
    ys, xs = np.ogrid[: pixels.shape[0], : pixels.shape[1]]
    places = (xs + 1j * ys + centre) / scale - centre
    is_replaced = end.replaces(places)
    places = places[is_replaced]
    sources = (end.sources(places) + centre) * scale - centre
    channels = [
        map_coordinates(pixels[..., n], [sources.imag, sources.real], order=1) for n in range(4)
    ]
    pixels[is_replaced] = np.stack(channels, axis=1) * end.covers(places)[:, None]


def _paint_out(pixels: Pixels, hole: Pixels, layer_mask: Pixels | None = None) -> None:
    """Fill a hole with the colours around it, or with those of them that are in a layer."""
    x, y, width, height = cv2.boundingRect(hole)
    if not width:
        return
    margin = 3 * _PAINT_OUT_RADIUS
    window = np.s_[
        max(y - margin, 0) : y + height + margin, max(x - margin, 0) : x + width + margin
    ]
    patch, is_hole = pixels[window], hole[window] > 0
    is_unknown = is_hole | (patch[..., 3] < 250)
    if layer_mask is not None:
        is_unknown |= layer_mask[window] < 128
    filled = cv2.inpaint(
        patch[..., :3].copy(), is_unknown.view(np.uint8), _PAINT_OUT_RADIUS, cv2.INPAINT_TELEA
    )
    patch[is_hole, :3] = filled[is_hole] * (patch[is_hole, 3:] / 255)


def _paint_on(pixels: Pixels, sprite: Sprite) -> None:
    """Lay a sprite whose box is in pixels over a picture, within the picture's own outline."""
    shift = np.array([[1, 0, sprite.box.left], [0, 1, sprite.box.top]])
    over = cv2.warpAffine(sprite.pixels, shift, pixels.shape[1::-1])
    inside = cv2.merge([cv2.extractChannel(pixels, 3)] * 4)
    lay_over(pixels, np.asarray(cv2.multiply(over, inside, scale=1 / 255), np.uint8))
