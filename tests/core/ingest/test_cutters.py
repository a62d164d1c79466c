import numpy as np
import pytest

from core.ingest.cutters import load_cutter
from core.ingest.masks import HALF, Window
from core.ingest.prompts import Click, Hint
from core.ingest.source import open_source


def shown(mask, picture):
    return mask.within(Window.whole(picture)) > HALF


@pytest.mark.parametrize("name", ["grabcut", "sam"])
def test_one_box_is_followed_both_ways(take, name):
    walk = take(frames=6)
    masks = load_cutter(name).track(walk.pictures, [Hint(4, walk.box(4))], lambda: None)
    for frame, mask in enumerate(masks):
        assert walk.iou(frame, shown(mask, walk.pictures[frame])) > 0.85


@pytest.mark.parametrize("name", ["grabcut", "sam"])
def test_a_track_ends_when_its_subject_leaves(take, name):
    walk = take(frames=8, start=212, speed=14)
    masks = load_cutter(name).track(walk.pictures, [Hint(0, walk.box(0))], lambda: None)
    assert masks[1] is not None
    assert masks[4:] == [None] * 4


@pytest.mark.parametrize("name", ["grabcut", "sam"])
def test_a_click_previews_the_whole_subject(take, video, name):
    walk = take(frames=2, start=120)
    alpha = load_cutter(name).preview(
        open_source(video(walk.pictures)), Hint(0, clicks=(Click(120, 85),))
    )
    assert walk.iou(0, alpha > HALF) > 0.85


def test_a_click_can_take_a_part_away(take):
    walk = take(frames=1)
    picture = walk.pictures[0].copy()
    picture[:56][walk.masks[0][:56]] = (250, 220, 0)
    hat = Click(50, 42, inside=False)
    with_hat, without = (
        shown(load_cutter("grabcut").mask(picture, Hint(0, walk.box(0), clicks)), picture)
        for clicks in ((), (hat,))
    )
    assert with_hat[42, 50] and not without[42, 50]
    assert np.all(without[70:100, 50])
