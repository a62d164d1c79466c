"""What every data set's import shares: one transaction a record, and an account of the skipped."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from pydantic import TypeAdapter, ValidationError

from core.errors import CraftError
from core.library.disk.batch import ImportBatch, content_key
from core.library.disk.store import Store
from core.library.disk.stored_records import exemplar
from core.progress import Progress
from core.scene.archive import first_fault
from core.scene.reading import Reading
from core.starter.library import starter_library

Value = TypeVar("Value")
Read = Callable[[str], Reading]

_UNKNOWN_METRES = 1.0


class RecordError(Exception):
    """A fault of one record, which is then skipped. The message follows the record's name."""


@dataclass
class ImportCounts:
    added: Counter[str] = field(default_factory=Counter)  # of "segment", "background" and "clip"
    known: int = 0  # records that an earlier run imported
    skipped: list[str] = field(default_factory=list)

    def skip(self, name: str, reason: object) -> None:
        self.skipped.append(f"{name}: {reason}")


@dataclass(frozen=True)
class DatasetPart:
    """One picture or video of a data set, with all that is said of it."""

    name: str
    content: object  # as JSON: the same content is never imported twice
    add: Callable[[ImportBatch, ImportCounts], None]


def import_parts(parts: Sequence[DatasetPart], store: Store, progress: Progress) -> ImportCounts:
    tally = ImportCounts()
    for done, part in enumerate(parts):
        progress("Importing", done, len(parts))
        key = content_key(part.name, json.dumps(part.content))
        if store.has(key):
            tally.known += 1
            continue
        try:
            with store.adding(key) as batch:
                part.add(batch, tally)
        except RecordError as error:
            tally.skip(part.name, error)
            continue
        tally.added.update(entry.kind for entry in batch.added)
        tally.added["clip"] += len(set(batch.clips))
    return tally


def find(folders: Iterable[Path], *patterns: str) -> list[Path]:
    return [
        path for folder in folders for pattern in patterns for path in sorted(folder.glob(pattern))
    ]


def not_found(title: str, folder: Path, wanted: str) -> CraftError:
    return CraftError(f"{folder} does not hold {title}: looked for {wanted}.")


def read_json(path: Path, form: type[Value]) -> Value:
    """Read and validate a JSON file that the import needs. Raises CraftError if it cannot."""
    try:
        return TypeAdapter(form).validate_python(json.loads(path.read_bytes()))
    except OSError as error:
        raise CraftError(f"Cannot read {path}: {error.strerror}.") from error
    except ValidationError as error:
        raise CraftError(f"{path} is not as expected. {first_fault(error)}") from error
    except (ValueError, RecursionError) as error:
        raise CraftError(f"{path} is not JSON: {error}.") from error


def validated(form: TypeAdapter[Value], record: Any) -> Value:
    try:
        return form.validate_python(record)
    except ValidationError as error:
        raise RecordError(first_fault(error)) from error


def split_by_hash(name: str, validation: float, test: float = 0.0) -> str:
    """The split of a picture that its data set does not assign, by a hash of its name."""
    lot = crc32(name.encode(errors="replace")) / 2**32
    return "test" if lot < test else "validation" if lot < test + validation else "train"


def height_of(noun: str) -> float:
    """One height for all segments of a noun, so that a segment gives away nothing of its box."""
    like = exemplar(starter_library(), noun)
    return like.height if like else _UNKNOWN_METRES
