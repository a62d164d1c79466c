"""The project file: a zip that holds a film as versioned JSON. docs/formats.md describes it."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import BaseModel, ConfigDict, PositiveInt, ValidationError

from core.errors import CraftError
from core.files import replacing
from core.scene.scene import Film
from core.scene.validation import check_film

SUFFIX = ".craft"
FORMAT = 1
MAX_UNPACKED_BYTES = 32 * 2**20  # of each member; a full scene takes about 50 kB

_FILM_MEMBER = "project.json"
_EXTRAS_FOLDER = "extras/"
# All the ways in which zipfile reports bytes that it cannot follow.
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class _Header(BaseModel):
    """The part that every version of the format shares."""

    format: PositiveInt


class _Project(_Header):
    model_config = ConfigDict(allow_inf_nan=False, strict=True)

    film: Film


def save(film: Film, path: Path, extras: Mapping[str, bytes] | None = None) -> None:
    """Writes the whole file or nothing. `extras` ride along, for `read_extra` to return."""
    check_film(film)  # never put a file that will not open in the place of one that does
    document = _Project(format=FORMAT, film=film).model_dump_json(indent=1)
    with replacing(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        archive.writestr(_FILM_MEMBER, document)
        for name, content in (extras or {}).items():
            archive.writestr(_EXTRAS_FOLDER + name, content)


def load(path: Path) -> Film:
    """The film in a project file, validated. It is not yet held against any library."""
    document = _read_member(path, _FILM_MEMBER)
    if document is None:
        raise _damaged(path, f"It holds no {_FILM_MEMBER}.")
    try:
        version = _Header.model_validate_json(document).format
        if version > FORMAT:
            raise CraftError(
                f"{path} is from a newer version of Craft: it has format {version}, "
                f"and this version opens format {FORMAT}."
            )
        film = _Project.model_validate_json(document).film
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"])) or _FILM_MEMBER
        raise _damaged(path, f"{fault['msg']} ({field}).") from error
    try:
        check_film(film)
    except CraftError as error:
        raise _damaged(path, str(error)) from error
    return film


def read_extra(path: Path, name: str) -> bytes | None:
    return _read_member(path, _EXTRAS_FOLDER + name)


def _read_member(path: Path, name: str) -> bytes | None:
    try:
        file = path.open("rb")
    except OSError as error:
        raise CraftError(f"Cannot open {path}: {error.strerror}.") from error
    try:
        with file, ZipFile(file) as archive:
            if name not in archive.namelist():
                return None
            # With the other methods, zipfile unpacks without bound however little is asked for.
            if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise _damaged(path, f"Its {name} is not compressed with Deflate.")
            with archive.open(name) as member:
                content = member.read(MAX_UNPACKED_BYTES + 1)
    except _ZIP_FAULTS as error:
        raise CraftError(f"{path} is damaged, or is not a Craft project.") from error
    if len(content) > MAX_UNPACKED_BYTES:
        raise CraftError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB.")
    return content


def _damaged(path: Path, reason: str) -> CraftError:
    return CraftError(f"{path} is damaged. {reason}")
