"""The user's own items go through the same renderer as the starter world."""

from dataclasses import replace

import numpy as np
import pytest

from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance
from core.library.reel import ReelFrame
from core.render.frame.fuse import Renderer
from core.render.projector import Projector
from core.scene.camera import SQUARE, UPRIGHT, WIDE, Camera
from core.scene.placement import Key, Pick, Placement, Span, Track
from core.scene.reading import Reading
from core.scene.scene import Backdrop, Film, Scene
from core.scene.speech import Line
from core.scene.timeline import Position
from core.story.shots import CameraMove, Distance, Shot

SIZES = {WIDE: (320, 180), SQUARE: (240, 240), UPRIGHT: (180, 320)}


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A blue cut-out on a moving background, redder to the right and greener toward its foot."""
    down, across = np.mgrid[:120, :160]
    ramps = [np.dstack([across * 1.5, down * 2, 0 * down + 10 * it]) for it in range(10)]
    cut_out = np.zeros((120, 160, 4), np.uint8)
    cut_out[20:110, 60:90] = (0, 0, 255, 255)
    store, source = (
        Store.create(tmp_path_factory.mktemp("own")),
        Provenance("a", (160, 120), 10, 0, 0, 1),
    )
    with store.adding("test") as batch:
        frames = [ReelFrame(it.astype(np.uint8), number / 10) for number, it in enumerate(ramps)]
        background = batch.add_background(frames, source, ItemLabels.parse("garden"))
        segment = batch.add_segment(
            [ReelFrame(cut_out)], source, ItemLabels.parse("blob"), height=1.5
        )
    span = Span(Pick(segment.id), Track((Key(0, 0, 0.9, 0.3),)), 1)
    scene = Scene(Reading(""), Backdrop(background.id), (Placement("blob", (span,)),), seconds=1)
    return Renderer(store.library()), scene


@pytest.mark.parametrize("aspect", SIZES)
@pytest.mark.parametrize("shot", [Shot(), Shot(Distance.MEDIUM, move=CameraMove.PUSH)])
def test_a_moving_background_moves_and_fills_the_frame(own, aspect, shot):
    renderer, scene = own
    scene = replace(scene, placements=(), camera=Camera(Camera.standard(aspect).view, shot))
    early, late = (renderer.frame(scene, it, SIZES[aspect]).astype(int) for it in (0.05, 0.65))
    assert late[..., 2].mean() - early[..., 2].mean() == pytest.approx(60, abs=5)
    for ramp in (early[..., 0].mean(axis=0), early[..., 1].mean(axis=1)):
        assert (np.diff(ramp[::30]) > 1).all()  # an edge that was smeared out would be flat


def test_a_bubble_leaves_a_cut_outs_head_clear(own):
    renderer, scene = own
    scene = replace(scene, lines=(Line("I am a blob!", name="Blob", speaker="blob"),))
    bubble = Projector(Film((scene,)), renderer).overlay(Position(0, 0.5), SIZES[WIDE])
    body = renderer.frame(scene, 0.5, SIZES[WIDE], transparent=True)[..., 3] > 200
    assert (bubble == 255).all(axis=2).sum() > 500 and not bubble[body].any()


def test_a_users_background_has_ground_under_sky(own):
    renderer, scene = own
    regions = renderer.library.background(scene.backdrop.background).regions
    [ground], [sky] = regions["ground"], regions["sky"]
    assert sky.top < 0 < 0.5 <= sky.bottom == ground.top < 0.8 < 1 < ground.bottom
    assert regions["water"] == regions["doorway"] == ()
