import cv2
import numpy as np
import pytest

from core.errors import CraftError
from core.library.disk.exporting import export_frames, export_masks
from core.library.entries import Provenance
from core.library.reel import ReelFrame


def exported(export, store, entry, folder):
    export(entry, store.reel(entry), folder)
    return {it.name: cv2.imread(str(it), cv2.IMREAD_UNCHANGED) for it in sorted(folder.iterdir())}


def test_masks_lie_where_they_did_and_are_numbered_by_source_frame(studio, tmp_path):
    entry = studio.segment("dog", studio.dog(20), studio.dog(41))
    masks = exported(export_masks, studio.store, entry, tmp_path / "out")
    assert list(masks) == ["00020.png", "00021.png"]
    assert (masks["00021.png"] == studio.dog(41)[..., 3]).all()


def test_a_mask_made_at_a_lower_resolution_is_of_the_sources_size(studio, tmp_path):
    with studio.store.adding("half") as batch:
        entry = batch.add_segment([ReelFrame(studio.dog())], Provenance("large.png", (320, 240)))
    [mask] = exported(export_masks, studio.store, entry, tmp_path / "out").values()
    doubled = np.kron(studio.dog()[..., 3], np.ones((2, 2)))
    assert (mask != doubled).mean() < 0.001


def test_a_segments_frames_are_of_one_size_with_their_own_colours(studio, tmp_path):
    entry = studio.segment("dog", studio.dog(20), studio.dog(41))
    first, second = exported(export_frames, studio.store, entry, tmp_path / "out").values()
    assert (first[..., [2, 1, 0, 3]] == studio.dog(20)[45:112, 18:109]).all()
    assert (second == np.roll(first, 21, axis=1)).all()


def test_a_background_is_exported_whole(studio, tmp_path):
    frames = exported(export_frames, studio.store, studio.background("park"), tmp_path / "out")
    assert np.abs(frames["00000.png"][..., ::-1] - studio.lawn().astype(int)).mean() < 2


@pytest.mark.parametrize("export", [export_frames, export_masks])
def test_an_unmarked_picture_is_replaced_unless_it_was_retouched(studio, tmp_path, export):
    entry = studio.segment("dog")
    [(name, pixels)] = exported(export, studio.store, entry, tmp_path / "out").items()
    cv2.imwrite(str(tmp_path / "out" / name), pixels)
    assert (exported(export, studio.store, entry, tmp_path / "out")[name] == pixels).all()

    pixels[0, 0] = 255
    cv2.imwrite(str(tmp_path / "out" / name), pixels)
    with pytest.raises(CraftError, match="does not recognise it"):
        export(entry, studio.store.reel(entry), tmp_path / "out")
