"""Rasterising the starter world's drawings."""

import cv2
import numpy as np
import resvg_py

from core.library.segment import Pixels


def rasterise(svg: str, width: int, height: int) -> Pixels:
    """An SVG document as RGBA with premultiplied alpha, fitted to that many pixels."""
    png = resvg_py.svg_to_bytes(svg_string=svg, width=width, height=height, skip_system_fonts=True)
    straight = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)
    assert straight is not None
    rgba = cv2.cvtColor(straight, cv2.COLOR_BGRA2RGBA)
    return np.asarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2mRGBA), np.uint8)
