import shutil
from copy import copy
from dataclasses import replace

from core.compose.retrieval import indexing
from core.compose.retrieval.embeddings import Embeddings
from core.compose.retrieval.indexing import Indexer
from core.library.library import Library
from core.paths import WEIGHTS


def test_a_thing_and_a_background_with_one_id_are_both_in_the_saved_index(
    library, encoder, tmp_path, monkeypatch
):
    caves = Library([library.segment("cave")], [library.background("cave")])
    monkeypatch.setattr(indexing, "starter_library", lambda: caves)
    for name in ("layout", "retriever", "background"):
        shutil.copy(WEIGHTS / f"{name}.safetensors", tmp_path)
    indexer = Indexer.load(tmp_path)
    indexer.rebuilt(encoder)
    assert Embeddings.load(tmp_path / "index.safetensors", indexer.stamp).covers(caves)


def test_what_the_shipped_index_lacks_is_saved_in_the_users_cache(
    library, encoder, tmp_path, monkeypatch
):
    shipped = shutil.copytree(WEIGHTS, tmp_path / "weights")
    before = (shipped / "index.safetensors").read_bytes()
    newer = copy(library.segment("apple"))
    newer.record = replace(newer.record, id="quince")
    monkeypatch.setattr(indexing, "starter_library", lambda: Library([newer], []))
    monkeypatch.setattr(indexing, "WEIGHTS", shipped)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    indexer = Indexer.load(shipped)

    assert "quince" in indexer.starter(encoder).segments

    assert (shipped / "index.safetensors").read_bytes() == before
    [cached] = (tmp_path / "cache").rglob("*.safetensors")
    assert "quince" in Embeddings.load(cached, indexer.stamp).segments
