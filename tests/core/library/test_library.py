import numpy as np
import pytest

from core.errors import CraftError
from core.library.index import SegmentIndex
from core.scene.placement import Pick, Variant


def test_a_label_is_matched_whole(library):
    assert "ice-cream" in {record.subject for record in library.labelled("ice cream")}
    assert "ice-cream" not in {record.subject for record in library.labelled("ice")}


def test_search_takes_the_starts_of_words_and_gives_each_subject_once(library):
    found = library.search("WOM danc", 50)
    assert {record.action for record in found} == {"dance"}
    assert len({record.subject for record in found}) == len(found) > 1


@pytest.mark.parametrize("text", ['dog" OR "cat', "dog'); DROP TABLE records;--", "*", "NEAR("])
def test_a_search_is_only_ever_text(library, text):
    assert library.search(text, 5) == []
    assert library.search("dog", 5)[0].subject == "dog"


def test_words_are_those_of_the_variant_that_is_drawn(library):
    words = library.words(Pick("car", Variant(colour="green")))
    assert "green" in words
    assert library.segment("car").record.usual.colour not in words


def test_a_missing_segment_is_named(library):
    with pytest.raises(CraftError, match="no-such-thing"):
        library.segment("no-such-thing")


def test_the_index_ranks_only_what_it_is_asked_to_and_never_pads():
    picks = [Pick("a"), Pick("a", mirrored=True), Pick("b")]
    index = SegmentIndex(picks, np.eye(3, dtype=np.float32))
    query = np.array([0.25, 0.5, 1.0], np.float32)
    assert list(index.nearest(query, 10)) == picks[::-1]
    assert index.rank(query, ["a"]) == {picks[1]: 0.5, picks[0]: 0.25}


def test_a_large_index_finds_what_exact_search_finds(monkeypatch):
    monkeypatch.setattr("core.library.index.MOST_ROWS_SEARCHED_WHOLE", 0)
    chance = np.random.default_rng(0)
    centres = chance.standard_normal((50, 16))
    rows = (centres.repeat(240, axis=0) + 0.2 * chance.standard_normal((12_000, 16))).astype("f4")
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    index = SegmentIndex([Pick(str(row)) for row in range(len(rows))], rows)
    similarities = rows @ rows[0]
    for among in (None, np.arange(0, 12_000, 2), np.flatnonzero(similarities < 0)):
        pool = np.arange(len(rows)) if among is None else among
        exact = {Pick(str(row)) for row in pool[np.argsort(-similarities[pool])[:20]]}
        assert len(exact.intersection(index.nearest(rows[0], 20, among))) >= 19
