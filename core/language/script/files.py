"""Reading a script from a file."""

from json import detect_encoding
from pathlib import Path

from core.errors import CraftError
from core.language.script.parsing import MAX_CHARACTERS, parse
from core.language.script.values import Script

_FOUNTAIN = (".fountain", ".spmd")
SUFFIXES = (".txt", ".md", *_FOUNTAIN)

_MAX_BYTES = 4 * MAX_CHARACTERS
_SAVE_AS_TEXT = "Save it as plain text (.txt, UTF-8), or paste its text into the editor."
# What is not a script, by its suffix and by its first bytes, with what to do instead.
_REFUSED = (
    ((".pdf",), b"%PDF-", "a PDF. Copy its text into a .txt file, or paste it into the editor."),
    ((".docx", ".odt", ".pages"), b"PK\3\4", f"a word processor's document. {_SAVE_AS_TEXT}"),
    ((".doc",), b"\xd0\xcf\x11\xe0", f"a Word document. {_SAVE_AS_TEXT}"),
    ((".rtf",), b"{\\rtf", f"rich text. {_SAVE_AS_TEXT}"),
    ((".fdx",), b"<?xml", "XML, as Final Draft saves. Export it as Fountain or as plain text."),
)


def read_script(path: Path) -> Script:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise CraftError(f"Cannot read {path}: {error.strerror}.") from error
    suffix = path.suffix.lower()
    for suffixes, signature, what in _REFUSED:
        if suffix in suffixes or data.startswith(signature):
            raise CraftError(f"{path} is {what}")
    if len(data) > _MAX_BYTES:
        raise CraftError(f"{path} is too long: the limit is {MAX_CHARACTERS:,} characters.")
    try:
        text = data.decode(detect_encoding(data))  # tells the forms of Unicode apart, in any text
    except UnicodeDecodeError as error:
        raise CraftError(f"{path} is not UTF-8 or UTF-16 text. Save it as UTF-8.") from error
    return parse(text, name=str(path), is_fountain=suffix in _FOUNTAIN)
