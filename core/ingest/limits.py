"""How much footage Craft takes on. A file past these is refused before it is decoded."""

from pathlib import Path

from core.errors import CraftError

MAX_MEGAPIXELS = 80  # an 8K frame has 33
MAX_HOURS = 3
MAX_SUBJECTS = 24  # in one box file, or words in one search


def check_size(path: Path, width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 1e6:
        raise too_large(path)


def too_large(path: Path) -> CraftError:
    return CraftError(f"{path} is too large: the limit is {MAX_MEGAPIXELS} megapixels a frame.")


def check_length(path: Path, seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise CraftError(f"{path} is too long: the limit is {MAX_HOURS} hours.")
