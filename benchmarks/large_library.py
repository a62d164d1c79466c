"""A step with 100,000 segments against the same step with 10,000.

The segments are copies of the starter world's, taken as a user's own. Each has its original's
embedding with noise added, so that they cluster as real ones do.
"""

import sys
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import mean, median
from time import perf_counter
from typing import NamedTuple

import numpy as np

from core.compose.composer import Composer
from core.compose.network_inputs import Observer
from core.compose.retrieval.embeddings import Embeddings, row_name
from core.compose.retrieval.indexing import Indexer
from core.compose.retrieval.query import Finder
from core.compose.retrieval.vocabulary import Vocabulary
from core.film.builder import film_of
from core.film.order import Order
from core.language.encoder import TextEncoder
from core.language.reader import Reader
from core.library.disk.joining import joined
from core.library.library import Library
from core.library.segment import Outline, Segment, Sprite
from core.library.vectors.index import indexed_picks
from core.paths import WEIGHTS
from core.scene.placement import Variant
from core.scene.scene import Step
from core.starter.director import Director
from core.starter.library import starter_library

SMALL, LARGE = 10_000, 100_000
MOST_RATIO, LEAST_RECALL = 2.0, 0.95
CAPTIONS = (
    "A man talks to a woman in the living room.",
    "A girl sits on a bench and waves at a boy in the park.",
    "An old man reads a newspaper next to a dog on the beach.",
)
_NOISE = 0.5  # of an embedding's length
_REPEATS = 3
_CLIPS = 40


class Figures(NamedTuple):
    small_seconds: float
    large_seconds: float
    recall: float  # the share of exact search's top ten that the large index finds


class Copy(Segment):
    def __init__(self, original: Segment, number: int) -> None:
        self.original = original
        name = f"copy-{number}"
        self.record = replace(original.record, id=name, subject=name, offers={}, is_own=True)

    def outline(self, seconds: float, variant: Variant) -> Outline:
        return self.original.outline(seconds, variant)

    def draw(self, seconds: float, variant: Variant, pixels_per_metre: float) -> Sprite:
        return self.original.draw(seconds, variant, pixels_per_metre)


def step_with_many_segments(small: int = SMALL, large: int = LARGE) -> Figures:
    encoder, indexer = TextEncoder.load(), Indexer.load(WEIGHTS)
    reader = Reader(encoder)
    known = indexer.covering(starter_library(), indexer.starter(encoder))
    seconds = []
    for count in (small, large):
        library, embeddings = _copies(count, known)
        seconds.append(_step_seconds(Composer(library, reader, encoder, indexer, embeddings)))
    observer = Observer(Vocabulary(library, encoder, embeddings.labels))
    finder = Finder(indexer.networks.retriever.query, embeddings.segments, observer, labels=True)
    return Figures(seconds[0], seconds[1], _recall(finder, library, embeddings))


def _copies(count: int, known: Embeddings) -> tuple[Library, Embeddings]:
    starter = starter_library()
    originals = Random(0).choices(list(starter.segments.values()), k=count)
    copies = {copy.record.id: copy for copy in map(Copy, originals, range(count))}
    library = Library(copies.values(), ())
    picks = indexed_picks(library)
    sources = (replace(pick, segment=copies[pick.segment].original.record.id) for pick in picks)
    rows = np.array([known.segments[row_name(pick)] for pick in sources])
    noise = np.random.default_rng(0).standard_normal(rows.shape, np.float32)
    rows += noise * (_NOISE / rows.shape[1] ** 0.5)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    own = Embeddings(dict(zip(map(row_name, picks), rows, strict=True)), {}, {})
    return joined(library, starter), known.joined(own)


def _step_seconds(composer: Composer) -> float:
    """The median time of a proposal. It is by the clock, so that faiss's process counts too."""
    times = []
    for caption in CAPTIONS:
        scene = film_of(caption, composer, Order()).scenes[0]
        for step in scene.steps * _REPEATS:
            began = perf_counter()
            composer.propose(scene, step)
            times.append(perf_counter() - began)
    return median(times)


def _recall(finder: Finder, library: Library, embeddings: Embeddings) -> float:
    """The share of the exact top ten that the index finds.

    The queries are those that the retriever really makes, on the director's test clips.
    """
    picks = indexed_picks(library)
    rows = np.array([embeddings.segments[row_name(pick)] for pick in picks])
    found = []
    for clip in islice(Director(starter_library()).clips("test"), _CLIPS):
        for placed in clip.placements:
            asked = finder.retrieval(clip, Step(placed.entity), placed.spans[0].track)
            exact = {picks[row] for row in np.argpartition(-(rows @ asked.query), 10)[:10]}
            found.append(len(exact.intersection(asked.index.nearest(asked.query, 10))) / 10)
    return mean(found)


def main() -> int:
    small, large, recall = step_with_many_segments()
    print(f"a step with {SMALL:,} segments   {small * 1000:6.1f} ms")
    print(f"a step with {LARGE:,} segments  {large * 1000:6.1f} ms")
    print(f"ratio {large / small:.2f}, at most {MOST_RATIO:g}")
    print(f"top ten kept {recall:.1%}, at least {LEAST_RECALL:.0%}")
    return int(large / small > MOST_RATIO or recall < LEAST_RECALL)


if __name__ == "__main__":
    sys.exit(main())
