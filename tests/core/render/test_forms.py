from dataclasses import replace

import cv2
import numpy as np
import pytest

from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance
from core.library.library import Library
from core.library.reel import ReelFrame
from core.render.forms import amounts
from core.render.frame.figures import figures
from core.render.frame.fuse import Renderer
from core.render.frame.strokes import SHEER
from core.scene.geometry import Point
from core.scene.placement import Attachment
from core.starter.props.still import Still

SIZE = (480, 270)
RESHAPING = ["fallen", "broken", "bitten", "eaten", "melted", "unbuilt", "gone", "afloat", "open"]


@pytest.fixture(scope="module")
def plain(library, tmp_path_factory):
    """Starter stills that draw no form themselves, a walker, and a user's picture of a jug."""
    stills = []
    for name in ("house", "tree", "vase", "couch", "apple", "boat", "hat", "egg", "fence"):
        stills.append(Still(library.segment(name).label, library.segment(name).art))
        stills[-1].record = replace(stills[-1].record, forms=())
    jug = cv2.circle(np.zeros((120, 160, 4), np.uint8), (80, 80), 35, (20, 90, 200, 255), -1)
    jug[5:60, 65:95] = (20, 90, 200, 255)
    store = Store.create(tmp_path_factory.mktemp("own"))
    with store.adding("test") as batch:
        batch.add_segment(
            [ReelFrame(jug, 0)], Provenance("a", (160, 120), 10, 0, 0, 1), ItemLabels.parse("zub")
        )
    [own] = store.library(library).segments.values()
    plain = Library([*stills, library.segment("girl.walk"), library.segment("man.sit")], [])
    plain.segments["own"] = own
    return plain


def frame(library, scene, moment=1.0):
    return Renderer(library).frame(scene, moment, SIZE, transparent=True)


def box(library, scene, moment=1.0):
    return figures(scene, library, moment)[0].box


def area(library, scene, moment):
    return (frame(library, scene, moment)[..., 3] > SHEER).sum()


def test_a_form_that_is_gained_or_lost_changes_evenly_and_a_kept_one_stays(lone):
    scene = lone("vase", was={"wet", "lit"}, forms={"wet", "open"}, start=0.2, end=0.6)
    [span] = scene.placements[0].spans
    assert amounts(span, 0.2) == {"wet": 1, "lit": 1}
    assert amounts(span, 0.3001) == {"wet": 1, "lit": 0.75, "open": 0.25}
    assert amounts(span, 0.6) == {"wet": 1, "open": 1}


def test_a_segment_is_left_to_draw_the_forms_that_it_knows(plain, lone):
    vase = Still(plain.segment("vase").label, plain.segment("vase").art)
    vase.record = replace(vase.record, forms=("broken", "lit"))
    knowing, scene = Library([vase], []), lone("vase", forms={"broken", "lit", "haunted"})
    [figure] = figures(scene, knowing, 0.5)
    assert figure.variant.forms == (("broken", 0.5), ("lit", 0.5))
    assert np.array_equal(frame(knowing, scene), frame(plain, lone("vase")))


@pytest.mark.parametrize("form", RESHAPING)
@pytest.mark.parametrize(
    ("segment", "scale"), [("house", 0.15), ("tree", 0.15), ("couch", 0.25), ("own", 0.3)]
)
def test_any_picture_takes_any_form_and_its_box_stays_tight(plain, lone, form, segment, scale):
    scene = lone(segment, scale=scale, mirrored=segment == "tree", forms={form})
    for moment in (0.55, 0.9):
        pixels = frame(plain, scene, moment)
        x, y, width, height = cv2.boundingRect((pixels[..., 3] > SHEER).astype(np.uint8))
        corners = [scene.camera.view.fraction(at) for at in box(plain, scene, moment).corners[::2]]
        drawn = [[x, y], [x + width, y + height]]
        np.testing.assert_allclose(np.array(corners) * SIZE, drawn, atol=3)
        assert not np.array_equal(pixels, frame(plain, scene, 0))


def test_forms_combine_at_any_size(plain, lone):
    chance, forms = np.random.default_rng(0), [*RESHAPING, "lit", "wet", "painted:teal"]
    for _ in range(40):
        was, now = (chance.choice(forms, 3).tolist() for _ in range(2))
        segment, scale = chance.choice(list(plain.segments)), 10 ** chance.uniform(-3, -0.5)
        scene, moment = lone(segment, scale=scale, was=was, forms=now), chance.uniform()
        assert frame(plain, scene, moment).shape == (270, 480, 4)
        assert all(f.box.width > 0 < f.box.height for f in figures(scene, plain, moment))


@pytest.mark.parametrize("form", ["gone", "eaten", "unbuilt"])
def test_what_is_wholly_gone_is_not_among_the_figures(plain, lone, form):
    going, coming = lone("apple", forms={form}), lone("apple", was={form})
    assert [len(figures(going, plain, moment)) for moment in (0, 0.9, 1)] == [1, 1, 0]
    assert [len(figures(coming, plain, moment)) for moment in (0, 0.1, 1)] == [0, 1, 1]


@pytest.mark.parametrize(
    ("segment", "form", "most"),
    [("house", "fallen", 0.5), ("tree", "fallen", 0.6), ("vase", "broken", 0.5),
     ("own", "melted", 0.25), ("own", "fallen", 0.7)],
)  # fmt: skip
def test_what_has_come_down_is_low_and_on_the_ground(plain, lone, segment, form, most):
    scene = lone(segment, forms={form})
    before, after = box(plain, scene, 0), box(plain, scene, 1)
    assert after.height < most * before.height
    assert after.top < before.bottom <= after.bottom + 0.01


def test_each_bite_leaves_less_and_a_bitten_thing_lacks_just_the_first(plain, lone):
    eaten = lone("apple", scale=2, forms={"eaten"})
    areas = [area(plain, eaten, moment) for moment in (0.1, 0.3, 0.5, 0.7, 0.9)]
    np.testing.assert_allclose(np.array(areas) / areas[0], [1, 0.8, 0.6, 0.4, 0.2], atol=0.06)
    assert area(plain, lone("apple", scale=2, forms={"bitten"}), 1) == areas[1]


def test_nobody_is_bitten_or_broken_and_the_eaten_are_swallowed_whole(plain, lone):
    def shown(*forms):
        return frame(plain, lone("girl.walk", forms=forms), 0.7)

    assert np.array_equal(shown("bitten", "broken", "open"), shown())
    assert np.array_equal(shown("eaten"), shown("gone"))


def test_a_building_rises_from_the_ground(plain, lone):
    boxes = [box(plain, lone("house", was={"unbuilt"}), moment) for moment in (0.1, 0.5, 1)]
    assert boxes[0].height < boxes[1].height < boxes[2].height
    assert [each.bottom for each in boxes] == pytest.approx([0.8] * 3, abs=0.01)


@pytest.mark.parametrize("segment", ["fence", "own"])
def test_paint_spreads_from_the_left_and_covers_an_older_coat(plain, lone, segment):
    scene = lone(segment, was={"painted:green"}, forms={"painted:red"})
    pixels = frame(plain, scene, 0.5).astype(int)
    left, right = (half[half[..., 3] == 255].mean(axis=0) for half in np.hsplit(pixels, 2))
    assert left[0] > left[1] + 60
    assert right[1] > right[0] + 50


def test_a_hat_goes_with_a_head_that_falls(plain, lone):
    hat = lone("hat", attachment=Attachment("girl.walk", "head", "band")).placements[0]
    scene = lone("girl.walk", forms={"fallen"}).with_placement(hat)
    girl, hat = figures(scene, plain, 1)
    assert hat.box.centre.x < girl.box.at(0.25, 0).x
    assert hat.key.angle < -60


def test_a_shadow_follows_what_has_fallen(plain, lone):
    alpha = frame(plain, lone("own", scale=0.5, forms={"fallen"}))[218, :, 3]
    assert alpha[:235].max() == 0 < alpha[300]


def test_what_is_afloat_ends_at_its_foot_point_and_has_no_shadow(plain, lone):
    scene = lone("boat", was={"afloat"}, forms={"afloat"})
    afloat, dry = box(plain, scene), box(plain, lone("boat"))
    assert afloat.bottom == pytest.approx(0.8, abs=0.015)
    assert 0.6 * dry.height < afloat.height < 0.9 * dry.height
    below = frame(plain, scene)[220:]
    assert below[below[..., 3] > 20, :3].max(axis=1).min() > 90  # nothing there is a shadow's dark


def test_a_passenger_does_not_show_under_a_boat(plain, lone):
    low_seat = Attachment("boat", "seat", "hips", offset=Point(0, 0.3))
    boat = lone("boat", was={"afloat"}, forms={"afloat"})
    scene = boat.with_placement(lone("man.sit", attachment=low_seat).placements[0])
    assert figures(scene, plain, 1)[1].box.bottom > 0.85
    assert frame(plain, scene)[222:, :, 3].max() <= SHEER
