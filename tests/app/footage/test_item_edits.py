import numpy as np

from app.footage.item_edits import opened
from core.library.disk.store import Store
from core.library.entries import Provenance
from core.library.reel import ReelFrame
from core.progress import silent


def test_a_subject_that_walks_in_is_fitted_on_a_frame_that_shows_all_of_it(tmp_path):
    frames = []
    for number, right in enumerate(range(5, 70, 10)):
        pixels = np.zeros((60, 100, 4), np.uint8)
        pixels[10:50, max(right - 30, 0) : right] = 255
        frames.append(ReelFrame(pixels, number / 10))
    store = Store.create(tmp_path)
    with store.adding("walk") as batch:
        entry = batch.add_segment(frames, Provenance("walk.mp4", (100, 60), 10))
    assert opened(store, entry.id, store.library(), silent).picture.shape == (40, 30, 4)
