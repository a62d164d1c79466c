import sys

import pytest
from safetensors import safe_open
from safetensors.torch import save_file

from core.describe.weights import FILE_NAME, load_captioner
from core.errors import CraftError
from core.models.background_retriever import BackgroundRetriever
from core.models.blueprint import ALLOWED, Blueprint
from core.models.layout_composer import LayoutComposer
from core.models.layout_network import LayoutNetwork
from core.models.paper_layout_composer import PaperLayoutComposer
from core.models.weights import FORMAT, load_network, save_weights

OWN = """
from pathlib import Path
from core.models.background_retriever import BackgroundRetriever

Path(__file__).with_name("imported").touch()

class Own(BackgroundRetriever):
    pass
"""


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


def test_weights_cannot_call_anything_but_a_network(tmp_path, monkeypatch):
    monkeypatch.setenv(ALLOWED, "logging")
    hostile = blueprint("logging:FileHandler", filename=str(tmp_path / "made"))
    save_weights(LayoutComposer(), tmp_path / "it", hostile)
    with pytest.raises(CraftError, match="not a subclass"):
        load_network(LayoutNetwork, tmp_path / "it", LayoutComposer)
    assert not (tmp_path / "made").exists()


def test_weights_import_only_a_module_that_the_user_has_listed(tmp_path, monkeypatch):
    (tmp_path / "own_background.py").write_text(OWN)
    monkeypatch.syspath_prepend(tmp_path)
    save_weights(BackgroundRetriever(), tmp_path / "it", blueprint("own_background:Own"))

    monkeypatch.setenv(ALLOWED, "own,own_background_too")
    with pytest.raises(CraftError, match=f"set {ALLOWED}=own_background"):
        load_network(BackgroundRetriever, tmp_path / "it")
    assert not (tmp_path / "imported").exists()

    monkeypatch.setenv(ALLOWED, "other, own_background")
    assert type(load_network(BackgroundRetriever, tmp_path / "it")).__name__ == "Own"
    assert (tmp_path / "imported").exists()


@pytest.mark.parametrize(
    "name", ["this", "this.s", "this:s", "core.models_too:Net", "core.models.layers:torch.onnx.x"]
)
def test_no_other_form_of_name_gets_a_module_imported(name):
    before = set(sys.modules)
    with pytest.raises(CraftError, match=r"module:Name|not one of Craft's"):
        blueprint(name).build(LayoutNetwork)
    assert set(sys.modules) == before


def test_weights_carry_their_format(tmp_path):
    save_weights(BackgroundRetriever(), tmp_path / "it")
    with safe_open(tmp_path / "it", "pt") as file:
        assert file.metadata() == {"format": "1"}


def test_newer_weights_are_refused_by_name_whatever_else_they_hold(tmp_path):
    save_file({}, tmp_path / FILE_NAME, {"format": str(FORMAT + 1), "network": "not JSON"})
    newer = f"{FILE_NAME} are from a newer version of Craft"
    with pytest.raises(CraftError, match=newer):
        load_network(LayoutNetwork, tmp_path / FILE_NAME)
    with pytest.raises(CraftError, match=newer):
        load_captioner(tmp_path)


@pytest.mark.parametrize("notes", [{"format": "0"}, {"format": "one"}, {"network": "[]"}])
def test_weights_with_senseless_metadata_are_damaged(notes, tmp_path):
    save_file(BackgroundRetriever().state_dict(), tmp_path / "it", notes)
    with pytest.raises(CraftError, match="damaged"):
        load_network(BackgroundRetriever, tmp_path / "it")


def test_weights_that_are_not_finite_are_damaged(tmp_path):
    network = BackgroundRetriever()
    next(network.parameters()).data[0, 0] = float("nan")
    save_weights(network, tmp_path / "it")
    with pytest.raises(CraftError, match="damaged"):
        load_network(BackgroundRetriever, tmp_path / "it")
