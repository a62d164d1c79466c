"""A library's embeddings: read from a file where it has them, and worked out where it does not."""

import json
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import TypeAdapter
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from core.compose.networks import Networks
from core.errors import CraftError
from core.files import OutputType, named_failures, replacing
from core.language.encoder import Vectors
from core.library.library import Library
from core.library.segment import Pixels
from core.library.vectors.index import indexed_picks
from core.models.background_retriever import PICTURE_SIDE
from core.models.entity_retriever import MOMENTS, PORTRAIT_SIDE
from core.progress import Progress, silent
from core.render.frame.fuse import Renderer
from core.scene.camera import Camera
from core.scene.placement import Pick

Table = Mapping[str, Vectors]

_FORMAT = "2"
_LARGEST_BYTE = 127
_TABLES = ("segments", "backgrounds", "labels")
_NAMES = TypeAdapter(dict[str, list[str]])
_PORTRAIT_SECONDS = (0.0, 0.85, 1.4, 2.15)  # uneven, so that no loop is always caught in one pose
_BATCH = 64
_TASK = "Indexing the library"
_UNREADABLE = (
    SafetensorError,
    zlib.error,
    AttributeError,
    KeyError,
    OSError,
    TypeError,
    ValueError,
)

assert len(_PORTRAIT_SECONDS) == len(MOMENTS)


def _is_index(path: Path) -> bool:
    """Whether a file is an index, or is past reading, as a damaged one is."""
    try:
        with safe_open(path, "numpy") as file:
            notes, tables = file.metadata() or {}, file.keys()
            return "weights" in notes and set(_TABLES) <= set(tables)
    except SafetensorError:
        return True


INDEX_FILE = OutputType("indexes", _is_index)


class _Matrix(Table):
    """A table as a file holds it. An array for each of its many rows would be slow to make."""

    def __init__(self, names: list[str], rows: Vectors) -> None:
        self.names, self.rows = names, rows
        self._places = dict(zip(names, range(len(rows)), strict=True))

    def __getitem__(self, name: str) -> Vectors:
        return cast(Vectors, self.rows[self._places[name]])

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


@dataclass(frozen=True)
class Embeddings:
    """Unit vectors. A file keeps each in bytes, which moves a similarity by about 0.001."""

    segments: Table  # by `row_name`, from the target network
    backgrounds: Table  # by id, from the background retriever
    labels: Table  # by word, from the text encoder

    @classmethod
    def load(cls, path: Path, stamp: str) -> "Embeddings | None":
        """What a file holds, unless it is lost or damaged, or other weights made it."""
        try:
            with safe_open(path, "numpy") as file:
                notes = file.metadata()
                if notes["weights"] != stamp or notes.get("format", "1") not in ("1", _FORMAT):
                    return None
                names = _NAMES.validate_json(
                    notes.get("names") or zlib.decompress(file.get_tensor("names").tobytes())
                )
                stored = {table: file.get_tensor(table) for table in _TABLES}
            if not all(np.isfinite(rows).all() for rows in stored.values()):
                return None
            return cls(*(_Matrix(names[table], as_stored(stored[table])) for table in _TABLES))
        except _UNREADABLE:
            return None

    def save(self, path: Path, stamp: str) -> None:
        tables = self._tables
        names = json.dumps({table: list(rows) for table, rows in tables.items()}).encode()
        arrays = {name: _in_bytes(np.array(list(rows.values()))) for name, rows in tables.items()}
        arrays["names"] = np.frombuffer(zlib.compress(names), np.int8)
        with replacing(path, INDEX_FILE) as draft:
            draft.write_bytes(save(arrays, {"format": _FORMAT, "weights": stamp}))

    def keep(self, stamp: str, *files: Path) -> None:
        """Saves to the first that can be written. With none, everything still works, if slowly."""
        for file in files:
            with suppress(CraftError), named_failures(file):
                file.parent.mkdir(parents=True, exist_ok=True)
                self.save(file, stamp)
                return

    def joined(self, other: "Embeddings") -> "Embeddings":
        pairs = zip(self._tables.values(), other._tables.values(), strict=True)
        return Embeddings(*({**own, **new} if own and new else own or new for own, new in pairs))

    def lent_to(self, library: Library) -> "Embeddings":
        """With each action of a drawing given the vector of the segment that it is modelled on."""
        lent = {
            row_name(Pick(record.id, mirrored=mirrored)): self.segments[model]
            for record in library.own
            for mirrored in (False, True)
            if (model := row_name(Pick(record.modelled_on, mirrored=mirrored))) in self.segments
        }
        return replace(self, segments={**self.segments, **lent})

    def is_like(self, other: "Embeddings") -> bool:
        """Whether their vectors are of the same widths."""
        own, others = self._widths, other._widths
        return all(own[table] == others[table] for table in own.keys() & others.keys())

    def covers(self, library: Library) -> bool:
        has_segments = all(row_name(pick) in self.segments for pick in indexed_picks(library))
        return has_segments and library.backgrounds.keys() <= self.backgrounds.keys()

    def completed(
        self, library: Library, networks: Networks, progress: Progress = silent
    ) -> "Embeddings":
        """With a vector for each item of the library that can be drawn, and for no others."""
        renderer = Renderer(library)
        picks = {row_name(pick): pick for pick in indexed_picks(library)}
        unmirrored = lru_cache(maxsize=1)(partial(portraits, renderer))  # its mirror image is next

        def drawn(row: str) -> Pixels:
            pixels = unmirrored(replace(picks[row], mirrored=False))
            return pixels[:, :, ::-1] if picks[row].mirrored else pixels

        segments = _Embedder(drawn, networks.retriever.target)
        backgrounds = _Embedder(partial(picture, renderer), networks.background.target)
        return Embeddings(
            segments.filled(self.segments, picks, progress),
            backgrounds.filled(self.backgrounds, library.backgrounds, progress),
            self.labels,
        )

    @property
    def _widths(self) -> dict[str, tuple[int, ...]]:
        """Of each table that has rows."""
        tables = self._tables.items()
        return {name: next(iter(rows.values())).shape for name, rows in tables if rows}

    @property
    def _tables(self) -> dict[str, Table]:
        return {name: getattr(self, name) for name in _TABLES}


def as_stored(rows: NDArray[Any]) -> Vectors:
    """Rounded as a file rounds them, so that the first run composes as later ones will."""
    rounded = _in_bytes(rows).astype(np.float32)
    rounded /= np.sqrt(np.einsum("...i,...i", rounded, rounded)).clip(min=1)[..., None]
    return rounded


def _in_bytes(rows: NDArray[Any]) -> NDArray[np.int8]:
    """Each row scaled to fill a byte's range. Only its direction is kept."""
    if rows.dtype == np.int8:
        return rows
    floats = rows.astype(np.float32)
    largest = abs(floats).max(axis=-1, keepdims=True, initial=np.finfo(np.float16).tiny)
    return np.asarray((floats * (_LARGEST_BYTE / largest)).round(), np.int8)


def stacked(table: Table, names: list[str]) -> Vectors:
    """[names, width]: these rows of a table. It may be the table's own array."""
    if isinstance(table, _Matrix) and table.names == names:
        return table.rows
    return np.array([table[name] for name in names])


def row_name(pick: Pick) -> str:
    return f"{pick.segment} mirrored" if pick.mirrored else pick.segment


def portraits(renderer: Renderer, pick: Pick) -> Pixels:
    """A segment as the target network sees it."""
    frames = [renderer.portrait(pick, seconds, PORTRAIT_SIDE) for seconds in _PORTRAIT_SECONDS]
    return np.stack([frame.pixels for frame in frames])


def picture(renderer: Renderer, background: str) -> Pixels:
    """A background as its retriever sees it."""
    return renderer.background(background, Camera.standard().view, (PICTURE_SIDE, PICTURE_SIDE))


@dataclass(frozen=True)
class _Embedder:
    draw: Callable[[str], Pixels]
    network: Callable[[torch.Tensor], torch.Tensor]

    def filled(self, known: Table, names: Collection[str], progress: Progress) -> Table:
        vectors = dict(known)
        missing = [name for name in names if name not in known]
        for start in range(0, len(missing), _BATCH):
            progress(_TASK, start, len(missing))
            batch = missing[start : start + _BATCH]
            vectors |= self._embedded(batch)
            progress(_TASK, start + len(batch), len(missing))
        return {name: vectors[name] for name in names if name in vectors}

    def _embedded(self, names: Iterable[str]) -> Table:
        drawn = {}
        for name in names:
            with suppress(CraftError):  # its pictures are lost or damaged, so it gets no vector
                drawn[name] = self.draw(name)
        if not drawn:
            return {}
        rows = self.network(torch.from_numpy(np.stack(list(drawn.values()))))
        return dict(zip(drawn, as_stored(rows.detach().numpy()), strict=True))
