import pytest

from core.errors import CraftError
from core.models.background_retriever import BackgroundRetriever
from core.models.layout_composer import LayoutComposer
from core.models.layout_network import LayoutNetwork
from core.models.paper_layout_composer import PaperLayoutComposer
from core.models.weights import Blueprint, load_network, save_weights


def blueprint(name, **options):
    return Blueprint.model_validate({"class": name, **options})


def test_weights_say_how_their_network_was_built(tmp_path):
    paper = blueprint("core.models.paper_layout_composer:PaperLayoutComposer", frames=3, side=32)
    save_weights(paper.build(LayoutNetwork), tmp_path / "it", paper)
    loaded = load_network(LayoutNetwork, tmp_path / "it", LayoutComposer)
    assert isinstance(loaded, PaperLayoutComposer) and loaded.sight.moments == (0, 0.5, 1)


def test_weights_of_another_network_are_refused_by_name(tmp_path):
    save_weights(BackgroundRetriever(), tmp_path / "other.safetensors")
    with pytest.raises(CraftError, match=r"other\.safetensors"):
        load_network(LayoutNetwork, tmp_path / "other.safetensors", LayoutComposer)


def test_weights_cannot_call_anything_but_a_network(tmp_path):
    hostile = blueprint("logging:FileHandler", filename=str(tmp_path / "made"))
    save_weights(LayoutComposer(), tmp_path / "it", hostile)
    with pytest.raises(CraftError, match="not a subclass"):
        load_network(LayoutNetwork, tmp_path / "it", LayoutComposer)
    assert not (tmp_path / "made").exists()
