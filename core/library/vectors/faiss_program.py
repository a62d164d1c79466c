"""The program that holds a faiss index. `faiss_process.py` runs it; nothing may import it.

It reads pickles from standard input: the embeddings, then one search after another. It answers each
search on standard output, and ends when its input is closed, as it is when Craft ends in any way.
"""

import pickle
import sys
from contextlib import suppress

import faiss  # noqa: TID251 (torch never runs in this process)
import numpy as np
from numpy.typing import NDArray

_CELLS, _PROBES = 256, 24
_SAMPLES_A_CELL = 48  # from which the cells are learned


def inverted_file(embeddings: NDArray[np.float32]) -> faiss.Index:
    """An index of which a query searches only a part. It takes a second or two to make."""
    layout = f"IVF{_CELLS},SQfp16"  # embeddings are kept as half floats anyway
    index = faiss.index_factory(embeddings.shape[1], layout, faiss.METRIC_INNER_PRODUCT)
    index.train(embeddings[:: max(len(embeddings) // (_CELLS * _SAMPLES_A_CELL), 1)])
    index.add(embeddings)
    return index


def search(
    index: faiss.Index, query: NDArray[np.float32], count: int, allowed: NDArray[np.uint8] | None
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """The best rows and their similarities. `allowed` has a bit for each row, lowest bit first."""
    options = faiss.SearchParametersIVF()
    options.nprobe = _PROBES
    if allowed is not None:
        selector = faiss.IDSelectorBitmap(len(allowed), faiss.swig_ptr(allowed))
        options.sel = selector  # borrowed, so it and its bits must outlive the search
    [similarities], [rows] = index.search(query[None], count, params=options)
    is_found = rows >= 0  # faiss pads with -1
    return rows[is_found], similarities[is_found]


def main() -> None:
    faiss.omp_set_num_threads(1)  # one query at a time; idle threads would only spin
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    index = inverted_file(pickle.load(requests))
    while True:
        pickle.dump(search(index, *pickle.load(requests)), answers)
        answers.flush()


if __name__ == "__main__":
    with suppress(EOFError):
        main()
