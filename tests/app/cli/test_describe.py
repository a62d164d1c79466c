import json

import pytest
from PIL import Image
from skimage import data

from app.cli import main


@pytest.fixture
def describe(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("core.describe.describer.usual_folder", lambda: tmp_path / "words")
    Image.fromarray(data.chelsea()).save("my cat.jpg")

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["describe", *arguments, "--json"])
        out, err = capsys.readouterr()
        return ended.value.code, [json.loads(line) for line in out.splitlines()], err

    return run


def test_a_bad_file_is_named_and_the_others_are_described(describe, tmp_path):
    (tmp_path / "empty.mp4").touch()
    status, [report], errors = describe("empty.mp4", "my cat.jpg")
    assert (status, report["source"]) == (1, "my cat.jpg")
    assert "cat" in report["caption"]
    assert "empty.mp4 is empty" in errors


def test_a_name_is_taught_from_the_files(describe):
    status, [report], _ = describe("my cat.jpg", "--teach", "Chelsea")
    assert status == 0
    assert report["caption"].startswith("Chelsea is ")
