"""Rasterising the starter world's drawings."""

import subprocess
import sys

import cv2
import numpy as np
import resvg_py

from core.library.segment import Pixels

# resvg holds the interpreter's lock while it works, which freezes the window whichever thread
# draws. Past about 30 ms of that, a process of its own (15 ms to start) is the lesser cost.
_MOST_PIXELS_IN_PROCESS = 400 * 400
_RASTERISER = """
import sys, resvg_py
svg, (width, height) = sys.stdin.buffer.read().decode(), map(int, sys.argv[1:])
png = resvg_py.svg_to_bytes(svg_string=svg, width=width, height=height, skip_system_fonts=True)
sys.stdout.buffer.write(png)
"""


def rasterise(svg: str, width: int, height: int) -> Pixels:
    """An SVG document as RGBA with premultiplied alpha, fitted to that many pixels."""
    straight = cv2.imdecode(np.frombuffer(_png(svg, width, height), np.uint8), cv2.IMREAD_UNCHANGED)
    assert straight is not None
    rgba = cv2.cvtColor(straight, cv2.COLOR_BGRA2RGBA)
    return np.asarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2mRGBA), np.uint8)


def _png(svg: str, width: int, height: int) -> bytes:
    if width * height <= _MOST_PIXELS_IN_PROCESS:
        return resvg_py.svg_to_bytes(
            svg_string=svg, width=width, height=height, skip_system_fonts=True
        )
    command = [sys.executable, "-P", "-c", _RASTERISER, str(width), str(height)]
    return subprocess.run(command, input=svg.encode(), capture_output=True, check=True).stdout
