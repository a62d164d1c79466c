import json
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from app.cli import main
from core.library.disk.store import Store

SAMPLE = Path(__file__).parents[2] / "core" / "library" / "format-1"


@pytest.fixture
def craft(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLE, "mine")

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([*arguments, "--json"])
        out, err = capsys.readouterr()
        return err if ended.value.code else [json.loads(line) for line in out.splitlines()]

    return run


def test_list_and_export_give_each_item(craft):
    rex, garden = craft("library", "list", "mine")
    assert rex.items() >= {"kind": "segment", "words": ["rex", "dog"], "start": 2.0}.items()
    assert (garden["kind"], garden["source"]) == ("background", "shot.mp4")
    craft("library", "export", "mine", "-o", "frames")
    craft("library", "export", "mine", "-o", "masks", "--masks")
    assert {it.parent.name for it in Path("frames").glob("*/00000.png")} == {
        rex["id"],
        garden["id"],
    }
    assert sorted(Path("masks").glob("*/*")) == [
        Path("masks", rex["id"], name) for name in ("00020.png", "00021.png")
    ]


def test_what_is_composed_from_a_library_renders_without_it(craft):
    rex, garden = craft("library", "list", "mine")
    caption = "A boy waves at Rex in the garden"
    [scene] = craft("compose", caption, "--library", "mine", "--save", "a.craft")
    assert (scene["entities"][1]["segment"]["id"], scene["background"]["id"]) == (
        rex["id"],
        garden["id"],
    )
    shutil.rmtree("mine")
    [again] = craft("render", "a.craft", "-o", "a.png")
    assert again["entities"][1]["boxes"] == scene["entities"][1]["boxes"]


def test_a_lost_picture_is_named_and_the_rest_of_its_library_is_used(craft, capsys):
    rex, garden = craft("library", "list", "mine")
    next(Path("mine").rglob(f"{rex['id']}.zip")).unlink()
    with pytest.raises(SystemExit) as ended:
        main(["compose", "A boy waves at Rex in the garden", "--library", "mine"])
    out, err = capsys.readouterr()
    assert not ended.value.code
    assert "Warning: 'Rex, dog' is left out" in err
    assert garden["id"] in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("library", "list", "nowhere"), "nowhere is not a library"),
        (("compose", "A dog", "--library", "nowhere"), "nowhere is not a library"),
        (("compose", "A dog", "--weights", "nowhere"), "nowhere"),
        (("import", "vrd", "nowhere", "--library", "new"), "nowhere does not hold VRD"),
    ],
)
def test_a_wrong_folder_is_named_and_nothing_is_made(craft, arguments, message):
    assert message in craft(*arguments)
    assert [it.name for it in Path().iterdir()] == ["mine"]


def test_import_counts_what_it_added_and_names_what_it_skipped(craft):
    thing = {"category": 0, "bbox": [0, 5, 0, 5]}
    relations = [{"subject": thing, "predicate": 0, "object": thing}]
    files = {
        "objects": ["cat"],
        "predicates": ["on"],
        "annotations_train": {"a.jpg": relations, "b.jpg": relations},
        "annotations_test": {},
        "train_image_metadata": {"a.jpg": {"width": 9, "height": 9}},
    }
    for name, content in files.items():
        Path(f"{name}.json").write_text(json.dumps(content))
    first, second = (craft("import", "vrd", ".", "--library", "new")[0] for _ in range(2))
    assert (first["clips"], second["clips"], second["known"]) == (1, 0, 1)
    assert first["skipped"][0].startswith("b.jpg")


def test_the_figures_of_an_older_library_are_matched_split_and_joined(craft, film_figure):
    store = Store.open(Path("mine"))
    first, second = (film_figure(store, "boy", "red", shot).id for shot in range(2))
    assert len(craft("library", "subjects", "mine")) == 2
    [boy] = craft("library", "subjects", "mine", "--find")
    assert (boy["title"], boy["segments"], boy["guessed"]) == ("boy", [first, second], True)
    assert not craft("library", "join", "mine", first)[0]["guessed"]
    assert len(craft("library", "split", "mine", second)) == 2
    assert len(craft("library", "subjects", "mine", "--find")) == 2
    assert "whole subject" in craft("library", "split", "mine", second)
    assert craft("library", "join", "mine", second, first)[0]["subject"] == boy["subject"]
    garden = store.entries("background")[0].id
    assert "is not a figure" in craft("library", "join", "mine", first, garden)


def test_a_drawing_is_listed_with_its_joints_until_it_is_kept_stiff(craft):
    disc = Image.new("RGBA", (90, 90))
    ImageDraw.Draw(disc).ellipse((40, 20, 80, 80), "green")
    disc.save("zog.png")
    [zog] = craft("ingest", "zog.png", "--library", "mine", "--name", "Zog")
    rex, garden, listed = craft("library", "list", "mine")
    assert (listed["body"], rex["joints"], garden["joints"]) == ("no limbs", None, None)
    assert all(40 < x < 80 and 20 < y < 80 for x, y in listed["joints"].values())
    assert craft("library", "rig", "mine", zog["id"], "--body", "still")[0]["joints"] is None
    assert "cannot have a skeleton" in craft("library", "rig", "mine", rex["id"])
