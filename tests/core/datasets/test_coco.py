import json

import numpy as np
import pytest
from PIL import Image

from core.datasets import coco
from core.errors import CraftError

CATEGORIES = [{"id": 1, "name": "person"}, {"id": 2, "name": "couch"}]


def instance(number, category, left, width, picture=1):
    corners = [left, 10, left + width, 10, left + width, 90, left, 90]
    shape = {"bbox": [left, 10, width, 80], "segmentation": [corners]}
    return {"id": number, "image_id": picture, "category_id": category, **shape}


def write(folder, suffix, pictures, instances):
    folder.mkdir(parents=True, exist_ok=True)
    pictures.mkdir(parents=True)
    Image.fromarray(np.full((100, 200, 3), 99 + len(suffix), np.uint8)).save(pictures / "1.png")
    listed = [{"id": 1, "file_name": "1.png"}, {"id": 2, "file_name": "lost.png"}]
    captions = [{"image_id": 1, "caption": "A happy man waves next to a sofa and a lamp."}]
    for name, annotations in {"instances": instances, "captions": captions}.items():
        content = {"images": listed, "annotations": annotations, "categories": CATEGORIES}
        (folder / f"{name}{suffix}.json").write_text(json.dumps(content))


def test_masks_become_segments_and_a_caption_is_tied_to_the_largest(tmp_path, run, store, read):
    couch = instance(3, 2, 100, 80) | {
        "segmentation": {"size": [100, 200], "counts": [10000, 8000, 2000]}
    }
    speck, empty = instance(4, 1, 90, 2), instance(5, 1, 90, 0)
    people = [instance(1, 1, 0, 20), instance(2, 1, 30, 40)]
    write(tmp_path, "", tmp_path / "images", [*people, couch, speck, empty])
    tally = run(coco.parts(tmp_path, read))

    [clip] = store.clips()
    man, sofa = (store.entry(appearance.segment) for appearance in clip.appearances)
    assert (man.words.all, man.aspect) == (("person", "man", "wave", "happy"), 0.5)
    assert (sofa.words.nouns, sofa.aspect) == (("couch", "sofa"), 0.8)
    assert tally.added["segment"] == 3
    assert [it.partition(":")[0] for it in tally.skipped] == ["1.png, instance 5", "lost.png"]


def test_the_published_layout_keeps_its_validation_pictures_for_testing(tmp_path, run, store, read):
    for name in ("train2017", "val2017"):
        write(
            tmp_path / "annotations",
            f"_{name}",
            tmp_path / name,
            [instance(1, 1, 0, len(name) * 5)],
        )
    run(coco.parts(tmp_path, read))
    assert [clip.split == "test" for clip in store.clips()] == [False, True]


def test_a_wrong_folder_says_what_was_looked_for(tmp_path, read):
    with pytest.raises(CraftError, match=r"does not hold COCO: looked for instances\*\.json"):
        coco.parts(tmp_path, read)
