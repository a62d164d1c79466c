import shutil

import pytest

from core import Project
from core.compose.libraries import open_libraries
from core.errors import CraftError
from core.library.disk import rows
from core.library.disk.projects import save_project
from core.library.entries import item_id
from core.render.frame.figures import figures
from core.render.frame.fuse import Renderer
from core.rig.library import rig, rigged_picture
from core.scene.scene import Film


@pytest.mark.parametrize(
    ("words", "stated", "moves"),
    [
        ("Zog", {}, True),  # as a library of 0.1 has it
        ("girl", {"is_drawing": True}, True),
        ("girl", {}, False),  # of a data set
        ("Gran", {"subject": "of a photo"}, False),
        ("chair", {"is_drawing": True}, False),
        ("Herbie, car", {"is_drawing": True}, False),
    ],
)
def test_only_a_drawing_of_someone_moves_unasked(sketches, store, words, stated, moves):
    entry = sketches.person(0).add_to(store, words, **stated)
    assert (rigged_picture(entry, store.reel(entry)) is not None) == moves


def test_a_picture_is_rigged_or_kept_stiff_when_that_is_asked(sketches, store):
    entry = sketches.person(0).add_to(store, "Gran", subject="of a photo")
    assert rig(store, entry.id).body == "two legs"
    assert "left_hand" in store.entry(entry.id).joints
    assert open_libraries([store.folder]).rigged == {entry.id}

    rig(store, entry.id, "still")
    stiff = open_libraries([store.folder])
    assert stiff.segment(f"{entry.id}.walk") is stiff.segment(entry.id)


def test_a_strangers_skeleton_without_hips_is_refused(sketches, store):
    entry = rig(store, sketches.blob().add_to(store, "Blob").id)
    with pytest.raises(CraftError, match="head and hips"):
        rows.entry_from(rows.text_of(entry).replace('"hips"', '"neck"'), store.folder)


def test_a_drawing_plays_a_story_that_outlasts_its_library(
    sketches, store, composer, compose, tmp_path
):
    zog = sketches.person(1).add_to(store, "Zog")
    mine = composer.with_library(open_libraries([store.folder]))
    scene = compose("Zog walks to a chair and sits on it. Zog eats an apple.", mine)
    placed = next(
        each for each in scene.placements if item_id(each.spans[0].pick.segment) == zog.id
    )
    actions = [mine.library.record(span.pick).action for span in placed.spans]
    assert actions[0].startswith("walk")
    assert actions[-1] == "sit.eat"
    assert placed.spans[-1].track.attachment.to == "seat"
    assert not scene.notices
    moment = (placed.spans[-1].start + 1) / 2
    seen = {
        figure.segment.record.nouns[0]: figure for figure in figures(scene, mine.library, moment)
    }
    assert seen["apple"].anchor("grip")[:2] == pytest.approx(seen["zog"].anchor("hand")[:2])

    before = Renderer(mine.library).frame(scene, moment, (320, 180))
    save_project(Film((scene,), size=(320, 180)), tmp_path / "zog.craft", mine.library)
    shutil.rmtree(store.folder)
    assert (Project.open(tmp_path / "zog.craft").frame(moment * scene.seconds) == before).all()
