"""The search index over segments' embeddings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import faiss
import numpy as np
from numpy.typing import NDArray

from core.library.library import Library
from core.scene.placement import Pick

Rows = NDArray[np.int64]

MOST_ROWS_SEARCHED_WHOLE = 30_000  # which takes about 3 ms
_FEW_ROWS = 4_000  # are compared sooner than they are picked out of the whole
_CELLS, _PROBES = 256, 24
_SAMPLES_A_CELL = 48  # from which the cells are learned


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
        is_large = len(picks) > MOST_ROWS_SEARCHED_WHOLE
        self._index = _in_cells(embeddings) if is_large else faiss.IndexFlatIP(embeddings.shape[1])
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
        if among is not None and len(among) <= _FEW_ROWS:
            return self._exactly(query, count, among)
        options = faiss.SearchParametersIVF()  # a flat index heeds only its selector
        options.nprobe = _PROBES
        if among is not None:
            is_among = np.zeros(len(self._picks), bool)
            is_among[among] = True
            bits = np.packbits(is_among, bitorder="little")
            selector = faiss.IDSelectorBitmap(len(bits), faiss.swig_ptr(bits))
            options.sel = selector  # borrowed, so it and its bits must outlive the search
        [similarities], [rows] = self._index.search(query[None], count, params=options)
        if among is not None and rows[-1] < 0:  # they lie in cells far from the query
            return self._exactly(query, count, among)
        return self._found(rows, similarities)

    def rank(self, query: NDArray[np.float32], segments: Iterable[str]) -> dict[Pick, float]:
        """Every pick of these segments with its similarity, best first."""
        rows = np.sort(self.rows(segments))  # so that ties fall the same way in every process
        return self._exactly(query, len(rows), rows)

    def _exactly(self, query: NDArray[np.float32], count: int, among: Rows) -> dict[Pick, float]:
        similarities = self._embeddings[among] @ query
        best = np.argsort(-similarities, kind="stable")[:count]
        return self._found(among[best], similarities[best])

    def _found(self, rows: Rows, similarities: NDArray[np.float32]) -> dict[Pick, float]:
        found = zip(rows.tolist(), similarities.tolist(), strict=True)
        return {self._picks[row]: value for row, value in found if row >= 0}  # faiss pads with -1


def _in_cells(embeddings: NDArray[np.float32]) -> faiss.Index:
    """An inverted file, which a query searches only a part of. It takes a second or two to make."""
    layout = f"IVF{_CELLS},SQfp16"  # embeddings are kept as half floats anyway
    index = faiss.index_factory(embeddings.shape[1], layout, faiss.METRIC_INNER_PRODUCT)
    index.train(embeddings[:: max(len(embeddings) // (_CELLS * _SAMPLES_A_CELL), 1)])
    return index
