"""The search index over segments' embeddings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import faiss
import numpy as np
from numpy.typing import NDArray

from core.library.library import Library
from core.scene.placement import Pick

Rows = NDArray[np.int64]


def indexed_picks(library: Library) -> list[Pick]:
    """Every segment in its usual variant, and the mirror image of each one that faces a way."""
    return [
        Pick(segment_id, mirrored=mirrored)
        for segment_id, segment in library.segments.items()
        for mirrored in ((False, True) if segment.record.facing else (False,))
    ]


class SegmentIndex:
    def __init__(self, picks: Sequence[Pick], embeddings: NDArray[np.float32]) -> None:
        faiss.omp_set_num_threads(1)  # one query at a time; idle threads would only spin
        self._picks = picks
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, pick in enumerate(picks):
            self._rows[pick.segment].append(row)
        self._embeddings = embeddings
        self._index = faiss.IndexFlatIP(embeddings.shape[1])
        self._index.add(embeddings)

    def embedding(self, pick: Pick) -> NDArray[np.float32]:
        return np.asarray(self._embeddings[self._rows[pick.segment][-1 if pick.mirrored else 0]])

    def rows(self, segments: Iterable[str]) -> Rows:
        """Where the picks of some segments are, for searching among them again and again."""
        return np.array([row for segment in segments for row in self._rows[segment]], np.int64)

    def nearest(
        self, query: NDArray[np.float32], count: int, among: Rows | None = None
    ) -> dict[Pick, float]:
        """The best picks with their similarities, best first."""
        if among is None:
            [similarities], [rows] = self._index.search(query[None], count)
        else:
            similarities = self._embeddings[among] @ query
            best = np.argsort(-similarities, kind="stable")[:count]
            similarities, rows = similarities[best], among[best]
        found = zip(rows.tolist(), similarities.tolist(), strict=True)
        return {self._picks[row]: value for row, value in found if row >= 0}  # faiss pads with -1

    def rank(self, query: NDArray[np.float32], segments: Iterable[str]) -> dict[Pick, float]:
        """Every pick of these segments with its similarity, best first."""
        rows = np.sort(self.rows(segments))  # so that ties fall the same way in every process
        return self.nearest(query, len(rows), rows)
