"""The search index over segments' embeddings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.library.library import Library
from core.library.vectors.faiss_process import FaissProcess, Matches
from core.scene.placement import Pick

Rows = NDArray[np.int64]

MOST_ROWS_SEARCHED_WHOLE = 50_000  # which takes about 5 ms
_FEW_ROWS = 4_000  # are compared sooner than they are picked out of the whole


def indexed_picks(library: Library) -> list[Pick]:
    """Every segment in its usual variant, and the mirror image of each one that faces a way."""
    return [
        pick
        for segment_id, segment in library.segments.items()
        for pick in _picks_of(segment_id, bool(segment.record.facing))
    ]


@lru_cache(maxsize=MOST_ROWS_SEARCHED_WHOLE)  # each import lists the starter world's again
def _picks_of(segment_id: str, faces_a_way: bool) -> tuple[Pick, ...]:
    ways = (False, True) if faces_a_way else (False,)
    return tuple(Pick(segment_id, mirrored=mirrored) for mirrored in ways)


class SegmentIndex:
    """Searches a small library exactly, and a large one with faiss."""

    def __init__(self, picks: Sequence[Pick], embeddings: NDArray[np.float32]) -> None:
        self._picks = picks
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, pick in enumerate(picks):
            self._rows[pick.segment].append(row)
        self._embeddings = embeddings
        is_large = len(picks) > MOST_ROWS_SEARCHED_WHOLE
        self._faiss = FaissProcess(embeddings) if is_large else None

    def embedding(self, pick: Pick) -> NDArray[np.float32]:
        return np.asarray(self._embeddings[self._rows[pick.segment][-1 if pick.mirrored else 0]])

    def rows(self, segments: Iterable[str]) -> Rows:
        """Where the picks of some segments are, for searching among them again and again."""
        return np.array([row for segment in segments for row in self._rows[segment]], np.int64)

    def nearest(
        self, query: NDArray[np.float32], count: int, among: Rows | None = None
    ) -> dict[Pick, float]:
        """The best picks with their similarities, best first."""
        if self._faiss and (among is None or len(among) > _FEW_ROWS):
            rows, similarities = self._faiss.search(query, count, among)
            if among is None or len(rows) == count:  # or they lie in cells far from the query
                return self._found((rows, similarities))
        return self._found(self._exactly(query, count, among))

    def rank(self, query: NDArray[np.float32], segments: Iterable[str]) -> dict[Pick, float]:
        """Every pick of these segments with its similarity, best first."""
        rows = np.sort(self.rows(segments))  # so that ties fall the same way in every process
        return self._found(self._exactly(query, len(rows), rows))

    def _exactly(self, query: NDArray[np.float32], count: int, among: Rows | None) -> Matches:
        if among is not None and len(among) <= _FEW_ROWS:
            similarities = self._embeddings[among] @ query
        else:
            # `@` is no faster here, and wakes threads that then spin.
            of_all = np.einsum("ij,j->i", self._embeddings, query)
            similarities = of_all if among is None else of_all[among]
        best = _highest(similarities, count)
        return best if among is None else among[best], similarities[best]

    def _found(self, matches: Matches) -> dict[Pick, float]:
        rows, similarities = matches
        found = zip(rows.tolist(), similarities.tolist(), strict=True)
        return {self._picks[row]: similarity for row, similarity in found}


def _highest(values: NDArray[np.float32], count: int) -> Rows:
    """The positions of the highest values, highest first, and of equal ones the earliest first."""
    least = np.partition(values, -count)[-count] if count < len(values) else -np.inf
    contenders = np.flatnonzero(values >= least)
    return contenders[np.argsort(-values[contenders], kind="stable")[:count]]
