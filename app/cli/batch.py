"""The captions that a command is given: one on the command line, or a file of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from app.cli import terminal
from core.errors import CraftError
from core.scene.reading import Notice, Reading

MAX_FILE_CHARACTERS = 20_000_000  # some 300,000 captions

_NAME_WORDS = 6
_NAME_CHARACTERS = 48


@dataclass(frozen=True)
class Line:
    """A caption, and its line's number if it is from a file. There, no caption stops the rest."""

    caption: str
    number: int | None = None

    def reading(self, read: Callable[[str], Reading]) -> Reading:
        try:
            return read(self.caption)
        except CraftError as error:
            if self.number is None:
                raise
            return Reading(self.caption, notices=(Notice(str(error)),))

    def warn(self, message: str) -> None:
        terminal.warn(message if self.number is None else f"Line {self.number}: {message}")

    def path(self, target: Path, suffix: str) -> Path:
        """Where its file goes: `target` itself, or in a batch a numbered name in that folder."""
        if self.number is None:
            return target
        words = "-".join(re.findall(r"\w+", self.caption.lower())[:_NAME_WORDS])
        stem = f"{self.number:04}-{words}"[:_NAME_CHARACTERS].rstrip("-")
        return target / f"{stem}{suffix}"


def lines(caption: str | None, file: Path | None) -> list[Line]:
    if file is not None and caption is None:
        return _lines_of(file)
    if file is not None or caption is None:
        raise CraftError("Give either a caption in quotes or --from FILE.")
    if not caption.strip():
        raise CraftError("The caption is empty.")
    # Bytes that are not text in the terminal's encoding arrive as lone surrogates.
    return [Line(caption.encode(errors="replace").decode())]


def _lines_of(file: Path) -> list[Line]:
    try:
        with file.open(encoding="utf-8-sig") as opened:
            text = opened.read(MAX_FILE_CHARACTERS + 1)
    except OSError as error:
        raise CraftError(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise CraftError(f"{file} is not UTF-8 text. Save it as UTF-8.") from error
    if len(text) > MAX_FILE_CHARACTERS:
        raise CraftError(f"{file} is too long: the limit is {MAX_FILE_CHARACTERS:,} characters.")
    numbered = enumerate(text.split("\n"), start=1)
    found = [Line(line.strip(), number) for number, line in numbered if line.strip()]
    if not found:
        raise CraftError(f"{file} holds no caption.")
    return found
