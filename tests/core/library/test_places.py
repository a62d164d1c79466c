from dataclasses import replace

import cv2
import numpy as np
import pytest

from core.compose import edits
from core.compose.libraries import open_libraries
from core.errors import CraftError
from core.library.disk.joining import joined
from core.library.disk.projects import open_project, save_project
from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance
from core.library.place import PlacePart, dry_parts
from core.library.place_marks import MarkedPart, Yardstick
from core.library.reel import ReelFrame
from core.render.frame.figures import figures
from core.render.frame.fuse import Renderer
from core.scene.camera import UPRIGHT, Camera
from core.scene.geometry import Box, Point
from core.scene.scene import Backdrop, Film, Step

SIZE = (320, 180)
COUCH, TABLE = Box(0.35, 0.5, 0.7, 0.8), Box(0.75, 0.65, 0.95, 0.82)
POST, POOL = Box(0.2, 0.0, 0.24, 1.0), Box(0.0, 0.8, 0.3, 1.0)
RED = (200, 0, 0)


def mark(role, box, noun=""):
    return MarkedPart(role, (tuple(map(tuple, box.corners)),), tuple(box.at(0.5, 0.55)), noun)


@pytest.fixture(scope="module")
def den(tmp_path_factory, composer):
    """A composer that has a marked room."""
    picture = np.full((SIZE[1], SIZE[0], 3), 210, np.uint8)
    for box, colour in ((COUCH, (90, 60, 30)), (TABLE, (0, 90, 0)), (POST, RED)):
        left, top, right, bottom = map(round, box.mapped(Box(0, 0, 1, 1), Box(0, 0, *SIZE)))
        picture[top:bottom, left:right] = colour
    store = Store.create(tmp_path_factory.mktemp("places"))
    with store.adding("den") as batch:
        source, words = Provenance("den.png", SIZE), ItemLabels(("den",))
        entry = batch.add_background([ReelFrame(picture)], source, words, ground=0.69)
    marks = (mark("seat", COUCH, "couch"), mark("surface", TABLE, "credenza"))
    marks += (mark("front", POST), mark("water", POOL))
    store.update(entry.id, marks=marks, yardstick=Yardstick(0.5, 0.85, 0.35))
    return composer.with_library(open_libraries([store.folder]))


@pytest.fixture(scope="module")
def sitting(den, compose):
    return compose("A boy walks to the sofa. He sits on the sofa.", den)


def by_noun(scene, library, moment=1.0):
    seen = figures(scene, library, moment)
    return {scene.per_individual.entity(each.entity).noun: each for each in seen}


def in_picture(box, scene, library):
    laid = library.background(scene.backdrop.background).extent_for(scene.camera.aspect)
    return box.mapped(Box(0, 0, 1, 1), laid)


def test_a_boy_sits_on_the_couch_in_the_photo_and_no_other_is_drawn(den, sitting):
    renderer = Renderer(den.library)
    for scene in (sitting, replace(sitting, camera=Camera.standard(UPRIGHT))):
        seen, couch = by_noun(scene, den.library), in_picture(COUCH, scene, den.library)
        assert seen["sofa"].box == pytest.approx(couch)
        assert seen["boy"].anchor("hips").y == pytest.approx(couch.at(0, 0.55).y)
    empty = replace(sitting, placements=())
    only_couch = sitting.without(by_noun(sitting, den.library)["boy"].entity)
    difference = cv2.absdiff(*(renderer.frame(each, 1, SIZE) for each in (empty, only_couch)))
    assert difference.mean() < 0.5


def test_he_walks_in_front_of_the_furniture_at_the_photos_scale(den, sitting):
    boy, couch = by_noun(sitting, den.library, 0)["boy"], in_picture(COUCH, sitting, den.library)
    assert boy.key.y > couch.bottom
    assert boy.key.scale == pytest.approx(0.2, abs=0.045)
    assert by_noun(sitting, den.library)["boy"].key.scale == pytest.approx(0.18, abs=0.02)


def test_the_couch_is_drawn_again_elsewhere_or_once_it_is_dragged(den, sitting):
    sofa = by_noun(sitting, den.library)["sofa"]
    elsewhere = replace(sitting, backdrop=Backdrop("park-day"))
    dragged = edits.move(sitting, den.library, Step(sofa.entity), Point(0.1, 0))
    for scene in (elsewhere, dragged):
        assert by_noun(scene, den.library)["sofa"].segment.record.id == sofa.span.pick.segment


def test_what_stands_in_front_hides_whoever_passes(den, sitting):
    boy, post = by_noun(sitting, den.library, 0)["boy"], in_picture(POST, sitting, den.library)
    scene = edits.move(sitting, den.library, Step(boy.entity), Point(post.centre.x - boy.key.x, 0))
    x, y = scene.camera.view.fraction(Point(post.centre.x, boy.box.centre.y))
    at, renderer = (round(y * SIZE[1]), round(x * SIZE[0])), Renderer(den.library)
    assert renderer.frame(scene, 0, SIZE)[at] == pytest.approx(RED, abs=12)
    assert renderer.frame(scene, 0, SIZE, transparent=True)[at][3] == 255  # he is there


def test_a_surface_that_only_the_photo_has_bears_things_without_a_warning(den, compose):
    scene = compose("An apple is on the credenza in the den.", den)
    apple, table = by_noun(scene, den.library)["apple"], in_picture(TABLE, scene, den.library)
    assert not scene.notices
    assert tuple(apple.key.foot) == pytest.approx(tuple(table.at(0.5, 0.55)), abs=0.01)


def test_a_swimmer_is_in_the_marked_water(den, compose):
    scene = compose("A duck swims in the den.", den)
    duck, pool = by_noun(scene, den.library)["duck"], in_picture(POOL, scene, den.library)
    assert "afloat" in duck.span.forms
    assert all(0 <= share <= 1 for share in pool.fraction(duck.key.foot))


def test_whoever_hides_behind_the_couch_is_drawn_behind_it(den, compose):
    seen = by_noun(compose("A boy hides behind the couch.", den), den.library)
    assert list(seen) == ["boy", "couch"]
    assert seen["couch"].box.left < seen["boy"].key.x < seen["couch"].box.right


def test_a_named_place_keeps_its_own_furniture(den, compose):
    scene = compose("A boy sits on a couch in the park.", den)
    assert not isinstance(by_noun(scene, den.library)["couch"].segment, PlacePart)


def test_marks_travel_with_a_project(den, sitting, library, tmp_path):
    save_project(Film((sitting,)), tmp_path / "den.craft", den.library)
    film, carried = open_project(tmp_path / "den.craft", library)
    there = Renderer(joined(library, carried)).frame(film.scenes[0], 1, SIZE)
    assert np.array_equal(there, Renderer(den.library).frame(sitting, 1, SIZE))


def test_a_library_refuses_a_mark_outside_its_picture(studio):
    with pytest.raises(CraftError, match="cannot hold"):
        studio.store.update(studio.background("yard").id, marks=(mark("seat", Box(0, 0, 2, 1)),))


def test_dry_ground_never_meets_water():
    chance, ground = np.random.default_rng(0), Box(-1, 0.7, 1, 1.2)
    for _ in range(100):
        corners = chance.uniform((-1, 0.5), (0.6, 1.1), (2, 2, 2))
        waters = tuple(Box.around(pair.tolist()) for pair in corners)
        for dry in dry_parts(ground, waters):
            for water in waters:
                across = min(dry.right, water.right) - max(dry.left, water.left)
                assert min(across, min(dry.bottom, water.bottom) - max(dry.top, water.top)) <= 0


@pytest.mark.parametrize("pans", [True, False])
def test_footage_plays_unless_its_ground_would_slide_under_someone(studio, staged, pans):
    noise = np.random.default_rng(0).integers(0, 255, (30, 60, 3), np.uint8)
    scenery = cv2.resize(noise, (240, 120))
    pictures = [scenery[:, 4 * number * pans :][:, :160].copy() for number in range(6)]
    for number, picture in enumerate(pictures):
        picture[:40] = 40 * number  # the sky brightens
    backdrop = Backdrop(studio.background("street", *pictures).id)
    renderer = Renderer(open_libraries([studio.store.folder]))

    def plays(scene):
        return not np.array_equal(*(renderer.backdrop(scene, at, SIZE) for at in (0, 0.1)))

    assert plays(replace(staged, backdrop=backdrop)) != pans
    assert plays(replace(staged, backdrop=backdrop, placements=()))
