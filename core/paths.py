"""Where the files that ship with Craft are."""

from pathlib import Path

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
WEIGHTS = RESOURCES / "weights"
