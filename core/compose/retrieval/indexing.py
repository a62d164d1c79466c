"""Keeps indexes beside what they describe, and in step with the weights that made them.

The starter world's lies with the weights. A library's lies in its own folder, one for each set of
weights. Whatever is lost, damaged, stale or missing from one is worked out once, and saved. Only
training replaces the shipped index: what it lacks is saved in the user's cache.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import platformdirs
import torch

from core.compose.networks import Networks, weights_file
from core.compose.retrieval.embeddings import Embeddings, as_stored, row_name
from core.compose.retrieval.photo_features import PhotoFeatures
from core.compose.retrieval.vocabulary import labels_of
from core.language.encoder import TextEncoder
from core.library.background import Background
from core.library.disk.batch import content_key
from core.library.disk.stored import Stored, is_lost, stored_in
from core.library.entries import item_id
from core.library.library import Library
from core.library.reel import inside
from core.library.segment import Segment
from core.library.vectors.index import indexed_picks
from core.models.photo_retriever import PHOTO_WIDTH, PhotoRetriever
from core.paths import WEIGHTS
from core.progress import Progress, silent
from core.starter.library import starter_library

_NOTHING = Embeddings({}, {}, {})
_SAVED_TOGETHER = 1_000  # items: about twenty seconds' work


@dataclass(frozen=True)
class Indexer:
    weights: Path
    networks: Networks

    @classmethod
    def load(cls, weights: Path) -> "Indexer":
        return cls(weights, Networks.load(weights))

    @cached_property
    def stamp(self) -> str:
        """Tells these retrievers from any others."""
        files = (weights_file(self.weights, name) for name in ("retriever", "background"))
        return content_key(*files)[:16]

    def starter(self, encoder: TextEncoder, progress: Progress = silent) -> Embeddings:
        """The starter world's index. What it lacks, as of art that is newer, is added and saved."""
        known = _NOTHING
        for file in self._starter_files:
            kept = Embeddings.load(file, self.stamp)
            known = known.joined(kept) if kept and kept.is_like(known) else known
            if known.covers(starter_library()):
                return known
        own, cached = self._starter_files
        is_shipped = self.weights.resolve() == WEIGHTS.resolve()  # so the file is not the user's
        files = (cached,) if is_shipped else (own, cached)
        return self._with_the_starter_world(known, files, encoder, progress)

    def rebuilt(self, encoder: TextEncoder, progress: Progress = silent) -> Embeddings:
        """The starter world's index, made afresh."""
        return self._with_the_starter_world(_NOTHING, self._starter_files, encoder, progress)

    def covering(
        self, library: Library, known: Embeddings, progress: Progress = silent
    ) -> Embeddings:
        """A vector for everything in a library. Only what is nowhere to be found is embedded."""
        folders: dict[Path, list[Stored]] = defaultdict(list)
        for item in stored_in(library):
            folders[item.reel.folder].append(item)
        for folder, items in folders.items():
            own = Library.of(items)
            if not known.covers(own):
                known = known.joined(self._of_folder(folder, own, known, progress))
        return known.lent_to(library).completed(library, self.networks, progress)

    def _of_folder(
        self, folder: Path, own: Library, known: Embeddings, progress: Progress
    ) -> Embeddings:
        file = inside(folder, f"index/{self.stamp}.safetensors")
        kept = Embeddings.load(file, self.stamp)
        if kept is None or not kept.is_like(known):
            kept = _NOTHING
        known = replace(kept.joined(known), labels={})
        known = known.joined(self._of_photos(folder, own, known, progress))
        fresh = known.completed(own, self.networks, progress)
        if not kept.covers(own):
            kept.joined(fresh).keep(self.stamp, file)
        return fresh

    def _of_photos(
        self, folder: Path, own: Library, known: Embeddings, progress: Progress
    ) -> Embeddings:
        """A photo retriever's vectors for a folder's new segments. Mirror images share them."""
        retriever = self.networks.retriever
        new = [pick for pick in indexed_picks(own) if row_name(pick) not in known.segments]
        if not (new and isinstance(retriever, PhotoRetriever)):
            return _NOTHING
        features = PhotoFeatures(folder, own, progress).of(pick.segment for pick in new)
        rows = {row_name(pick): features[pick.segment] for pick in new if pick.segment in features}
        if not rows:
            return _NOTHING
        vectors = retriever.photos(torch.from_numpy(np.stack(list(rows.values()))))
        return Embeddings(dict(zip(rows, as_stored(vectors.numpy()), strict=True)), {}, {})

    def _inherited(self, encoder: TextEncoder, progress: Progress) -> Embeddings:
        """The shipped index's segments and labels, for a photo retriever that they hold for."""
        retriever = self.networks.retriever
        if not isinstance(retriever, PhotoRetriever):
            return _NOTHING
        shipped = Indexer.load(WEIGHTS)
        if not retriever.keeps(shipped.networks.retriever):
            return _NOTHING
        known = shipped.starter(encoder, progress)
        rows = np.pad(np.stack(list(known.segments.values())), ((0, 0), (0, PHOTO_WIDTH)))
        return Embeddings(dict(zip(known.segments, rows, strict=True)), {}, known.labels)

    def _with_the_starter_world(
        self, known: Embeddings, files: Sequence[Path], encoder: TextEncoder, progress: Progress
    ) -> Embeddings:
        """It takes minutes, so it is saved as it goes: a run that is cancelled is not wasted."""
        library, known = starter_library(), self._inherited(encoder, progress).joined(known)
        labels = [label for label in labels_of(library) if label not in known.labels]
        vectors = dict(zip(labels, as_stored(encoder.embed(labels)), strict=True))
        known = known.joined(Embeddings({}, {}, vectors))
        items: list[Segment | Background] = [
            # A segment and a background may have one id, as the cave does.
            *(item for name, item in library.segments.items() if name not in known.segments),
            *(item for name, item in library.backgrounds.items() if name not in known.backgrounds),
        ]
        for start in range(0, len(items), _SAVED_TOGETHER):
            part = Library.of(items[start : start + _SAVED_TOGETHER])
            known = known.joined(
                known.completed(part, self.networks, _of_part(progress, start, len(items)))
            )
            known.keep(self.stamp, *files)
        return known

    @property
    def _starter_files(self) -> tuple[Path, Path]:
        """With the weights, and in the user's cache for when that one cannot be written."""
        cache = platformdirs.user_cache_path("craft", appauthor=False) / "index"
        return weights_file(self.weights, "index"), cache / f"{self.stamp}.safetensors"


def _of_part(progress: Progress, start: int, total: int) -> Progress:
    """Reports how far a part of the items has got, as a share of them all."""
    count = min(_SAVED_TOGETHER, total - start)
    return lambda task, done, rows: progress(task, start + count * done // rows, total)


def usable(library: Library, embeddings: Embeddings) -> tuple[Library, tuple[str, ...]]:
    """Without the items that cannot be drawn, and with a warning for each of those."""
    embedded = {*embeddings.segments, *embeddings.backgrounds}
    broken = [each for each in stored_in(library) if is_lost(each) or each.entry.id not in embedded]
    if not broken:
        return library, ()
    ids = {each.entry.id for each in broken}
    left_out = {*broken, *(each for key, each in library.segments.items() if item_id(key) in ids)}
    sound = Library.of(each for each in library.items if each not in left_out)
    return sound, tuple(map(_warning, broken))


def _warning(item: Stored) -> str:
    entry, reel = item.entry, item.reel
    called = repr(entry.words.text) if entry.words.text else f"A {entry.kind}"
    source = repr(entry.source.name) if entry.source.name else "its picture or video"
    return (
        f"{called} is left out, because {reel.folder / reel.name} is lost or damaged. "
        f"Import {source} again to bring it back."
    )
