import huggingface_hub
import pytest

from core.downloads import Model
from core.errors import CraftError

MODEL = Model("the toy", "craft/toy", ("config.json", "onnx/model.onnx"), 3)


@pytest.fixture(autouse=True)
def blocked(monkeypatch, tmp_path):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "stick" / "onnx").mkdir(parents=True)
    (tmp_path / "stick" / "config.json").write_text("{}")
    (tmp_path / "stick" / "onnx" / "model.onnx").write_bytes(bytes(3_000_000))
    return tmp_path / "stick"


def test_its_size_is_said_before_it_is_asked_for():
    tasks = []
    with pytest.raises(CraftError, match="needs the network once"):
        MODEL.fetch(lambda task, done, total: tasks.append(task))
    assert tasks == ["Downloading the toy (3 MB)"]


def test_a_model_taken_from_a_folder_outlasts_the_folder(folder):
    assert not MODEL.is_present
    MODEL.take_from(folder)
    (folder / "config.json").unlink()
    assert (MODEL.fetch() / "config.json").read_text() == "{}"


def test_a_folder_with_a_file_missing_or_cut_short_is_refused(folder):
    (folder / "onnx" / "model.onnx").write_bytes(bytes(10))
    with pytest.raises(CraftError, match="not the whole"):
        MODEL.take_from(folder)
    (folder / "config.json").unlink()
    with pytest.raises(CraftError, match=r"lacks config\.json"):
        MODEL.take_from(folder)
    assert not MODEL.is_present
