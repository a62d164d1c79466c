import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.errors import CraftError
from core.library.vectors.faiss_process import FaissProcess
from core.library.vectors.index import SegmentIndex
from core.scene.placement import Pick


@pytest.fixture(scope="module")
def rows():
    """12,000 embeddings in 50 clusters."""
    chance = np.random.default_rng(0)
    centres = chance.standard_normal((50, 16))
    rows = (centres.repeat(240, axis=0) + 0.2 * chance.standard_normal((12_000, 16))).astype("f4")
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@pytest.fixture(scope="module")
def search(rows):
    return FaissProcess(rows)


def index_of(rows):
    return SegmentIndex([Pick(str(row)) for row in range(len(rows))], rows)


def finds_itself(search, rows, row):
    found, _ = search.search(rows[row], 3, None)
    return row in found


def test_the_index_ranks_only_what_it_is_asked_to_and_never_pads():
    picks = [Pick("a"), Pick("a", mirrored=True), Pick("b")]
    index = SegmentIndex(picks, np.eye(3, dtype=np.float32))
    query = np.array([0.25, 0.5, 1.0], np.float32)
    assert list(index.nearest(query, 10)) == picks[::-1]
    assert index.rank(query, ["a"]) == {picks[1]: 0.5, picks[0]: 0.25}


@pytest.mark.parametrize("among", [None, np.arange(0, 9_000, 2), np.arange(0, 9_000, 90)])
def test_a_small_index_gives_what_sorting_everything_gives_even_among_ties(among):
    rows = np.random.default_rng(0).integers(-2, 3, (9_000, 4)).astype("f4")
    index, similarities = index_of(rows), rows @ rows[0]
    pool = range(len(rows)) if among is None else among
    ranked = [Pick(str(row)) for row in sorted(pool, key=lambda row: -similarities[row])]
    for count in (1, 7, 100, 10_000):
        assert list(index.nearest(rows[0], count, among)) == ranked[:count]


def test_a_large_index_finds_what_exact_search_finds(rows, monkeypatch):
    monkeypatch.setattr("core.library.vectors.index.MOST_ROWS_SEARCHED_WHOLE", 0)
    index, similarities = index_of(rows), rows @ rows[0]
    for among in (None, np.arange(0, 12_000, 2), np.flatnonzero(similarities < 0)):
        pool = np.arange(len(rows)) if among is None else among
        exact = {Pick(str(row)) for row in pool[np.argsort(-similarities[pool])[:20]]}
        assert len(exact.intersection(index.nearest(rows[0], 20, among))) >= 19


def test_faiss_is_never_loaded_beside_torch(compose, search, rows):
    assert compose("A hen walks.").placements
    assert finds_itself(search, rows, 0)
    assert "torch" in sys.modules and "faiss" not in sys.modules


def test_each_of_many_threads_gets_its_own_answer(search, rows):
    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(lambda row: finds_itself(search, rows, row), range(0, 12_000, 60)))


def test_an_interrupted_search_does_not_answer_the_next(search, rows, monkeypatch):
    def interrupt(answers):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(pickle, "load", interrupt)
        search.search(rows[0], 3, None)
    assert finds_itself(search, rows, 5_000)


def test_a_process_that_fails_gives_a_plain_error_and_is_started_again(search, rows):
    with pytest.raises(CraftError, match=r"searches large libraries ended early \(status"):
        search.search(rows[0, :3], 3, None)
    assert finds_itself(search, rows, 0)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_neither_shares_nor_ends_its_parents_process(search, rows):
    parents = search._process
    if not (fork := os.fork()):
        try:
            os._exit(int(not finds_itself(search, rows, 7) or search._process is parents))
        finally:
            os._exit(2)
    assert os.waitpid(fork, 0)[1] == 0
    assert finds_itself(search, rows, 0) and search._process is parents


def test_the_process_ends_when_its_index_is_dropped_or_craft_is_gone(rows):
    dropped = FaissProcess(rows)._process
    assert dropped.returncode is not None

    search = FaissProcess(rows)
    search._process.stdin.close()  # as the system does when Craft is killed
    assert search._process.wait(60) == 0
