"""A library's embeddings: read from a file where it has them, and worked out where it does not."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from pydantic import TypeAdapter
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from core.files import replacing
from core.language.encoder import Vectors
from core.library.index import indexed_picks
from core.library.library import Library
from core.library.segment import Pixels
from core.models.background_retriever import PICTURE_SIDE, BackgroundRetriever
from core.models.entity_retriever import MOMENTS, PORTRAIT_SIDE, TargetNetwork
from core.progress import Progress, silent
from core.render.fuse import Renderer
from core.scene.camera import Camera
from core.scene.placement import Pick

Table = Mapping[str, Vectors]

_TABLES = ("segments", "backgrounds", "labels")
_NAMES = TypeAdapter(dict[str, list[str]])
_PORTRAIT_SECONDS = (0.0, 0.85, 1.4, 2.15)  # uneven, so that no loop is always caught in one pose
_BATCH = 64
_TASK = "Indexing the library"

assert len(_PORTRAIT_SECONDS) == len(MOMENTS)


@dataclass(frozen=True)
class Embeddings:
    segments: Table  # by `row_name`, from the target network
    backgrounds: Table  # by id, from the background retriever
    labels: Table  # by word, from the text encoder

    @classmethod
    def load(cls, path: Path, stamp: str) -> "Embeddings | None":
        """What a file holds, unless it is lost or damaged, or other weights made it."""
        try:
            with safe_open(path, "numpy") as file:
                if file.metadata()["weights"] != stamp:
                    return None
                names = _NAMES.validate_json(file.metadata()["names"])
                vectors = {table: file.get_tensor(table).astype(np.float32) for table in _TABLES}
            if not all(np.isfinite(rows).all() for rows in vectors.values()):
                return None
            return cls(*(dict(zip(names[it], vectors[it], strict=True)) for it in _TABLES))
        except (SafetensorError, AttributeError, KeyError, OSError, TypeError, ValueError):
            return None

    def save(self, path: Path, stamp: str) -> None:
        tables: dict[str, Table] = {table: getattr(self, table) for table in _TABLES}
        names = {table: list(rows) for table, rows in tables.items()}
        vectors = {name: np.array(list(rows.values()), np.float16) for name, rows in tables.items()}
        notes = {"format": "1", "names": json.dumps(names), "weights": stamp}
        with replacing(path) as draft:
            draft.write_bytes(save(vectors, notes))

    def joined(self, other: "Embeddings") -> "Embeddings":
        return Embeddings(*({**getattr(self, it), **getattr(other, it)} for it in _TABLES))

    def is_like(self, other: "Embeddings") -> bool:
        """Whether their vectors are of the same widths."""
        tables = ((getattr(self, it).values(), getattr(other, it).values()) for it in _TABLES)
        firsts = (
            pair for own, others in tables for pair in islice(zip(own, others, strict=False), 1)
        )
        return all(own.shape == others.shape for own, others in firsts)

    def completed(
        self,
        library: Library,
        target: TargetNetwork,
        backgrounds: BackgroundRetriever,
        progress: Progress = silent,
    ) -> "Embeddings":
        """With a vector for each of the library's segments and backgrounds, and for no others."""
        renderer = Renderer(library)
        picks = {row_name(pick): pick for pick in indexed_picks(library)}

        def embed_segments(names: Sequence[str]) -> torch.Tensor:
            pixels = np.stack([portraits(renderer, picks[name]) for name in names])
            return torch.as_tensor(target(torch.from_numpy(pixels)))

        def embed_backgrounds(names: Sequence[str]) -> torch.Tensor:
            pixels = np.stack([picture(renderer, name) for name in names])
            return backgrounds.target(torch.from_numpy(pixels))

        return Embeddings(
            _filled(self.segments, list(picks), embed_segments, progress),
            _filled(self.backgrounds, list(library.backgrounds), embed_backgrounds, progress),
            self.labels,
        )


def row_name(pick: Pick) -> str:
    return f"{pick.segment} mirrored" if pick.mirrored else pick.segment


def portraits(renderer: Renderer, pick: Pick) -> Pixels:
    """A segment as the target network sees it."""
    frames = [renderer.portrait(pick, seconds, PORTRAIT_SIDE) for seconds in _PORTRAIT_SECONDS]
    return np.stack([frame.pixels for frame in frames])


def picture(renderer: Renderer, background: str) -> Pixels:
    """A background as its retriever sees it."""
    return renderer.background(background, Camera.standard().view, (PICTURE_SIDE, PICTURE_SIDE))


def _filled(
    known: Table,
    names: list[str],
    embed: Callable[[Sequence[str]], torch.Tensor],
    progress: Progress,
) -> Table:
    vectors = dict(known)
    missing = [name for name in names if name not in known]
    for start in range(0, len(missing), _BATCH):
        progress(_TASK, start, len(missing))
        batch = missing[start : start + _BATCH]
        # Rounded as a file rounds them, so that the first run composes as later ones will.
        rows = embed(batch).detach().half().float().numpy()
        vectors.update(zip(batch, rows, strict=True))
        progress(_TASK, start + len(batch), len(missing))
    return {name: vectors[name] for name in names}
