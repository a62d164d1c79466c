import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from app.cli import main
from core.library.disk.store import Store


@pytest.fixture
def ingest(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, colour in (("paper.png", "white"), ("field.png", "green")):
        picture = Image.new("RGB", (160, 120), colour)
        ImageDraw.Draw(picture).ellipse((50, 30, 110, 90), "orange", "black", 3)
        picture.save(name)

    def run(*arguments):
        quietly = ["--cutter", "grabcut", "--no-suggest", "--json"]
        with pytest.raises(SystemExit) as ended:
            main(["ingest", *arguments, "--library", "mine", *quietly])
        out, err = capsys.readouterr()
        items = [(it["kind"], it["words"]) for it in map(json.loads, out.splitlines())]
        return ended.value.code, items, err

    return run


def test_a_bad_file_is_named_and_the_batch_goes_on(ingest):
    Path("empty.mp4").touch()
    status, items, errors = ingest("empty.mp4", "field.png", "--whole", "--name", "field")
    assert (status, items) == (1, [("background", ["field"])])
    assert "empty.mp4 is empty" in errors


def test_a_drawing_becomes_a_named_segment_once(ingest):
    assert ingest("paper.png", "--name", "Blobby")[:2] == (0, [("segment", ["blobby"])])
    status, items, warnings = ingest("paper.png", "--name", "Blobby")
    assert (status, items) == (0, [])
    assert "already in the library" in warnings


def test_whole_cuts_nothing_out(ingest):
    assert ingest("paper.png", "--whole")[1] == [("background", [])]


@pytest.mark.parametrize("backdrop", ["green", (0, 0, 0, 0)])
@pytest.mark.parametrize(("seconds", "kept"), [(30, 30), (130, 120)])
def test_whole_keeps_all_that_a_scene_can_show_and_tells_of_the_rest(
    ingest, backdrop, seconds, kept
):
    frames = [Image.new("RGBA", (48, 32), backdrop) for _ in range(seconds // 5)]
    for step, frame in enumerate(frames):
        frame.paste("orange", (step, 10, step + 8, 18))
    frames[0].save("long.png", save_all=True, append_images=frames[1:], duration=5000)
    _, _, warnings = ingest("long.png", "--whole")
    [entry] = Store.open(Path("mine")).entries()
    assert (entry.source.end, entry.frames) == (kept, kept // 5)
    assert ("only the first 120 seconds" in warnings) == (kept < seconds)


def test_boxes_give_a_segment_and_its_background(ingest):
    Path("boxes.json").write_text('[{"name": "ball", "boxes": {"0": [48, 28, 113, 93]}}]')
    _, items, _ = ingest("field.png", "--boxes", "boxes.json", "--setting", "lawn")
    assert items == [("segment", ["ball"]), ("background", ["lawn"])]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--whole", "--find", "dog"), "only one of"),
        (("--find", " , "), "things to find"),
        (("--name", "x" * 500), "too long"),
    ],
)
def test_bad_options_are_refused_before_a_library_is_made(ingest, options, cause):
    status, _, errors = ingest("field.png", *options)
    assert status == 1 and cause in errors
    assert not Path("mine").exists()
