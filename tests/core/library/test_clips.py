from dataclasses import replace

import pytest

from core.library.disk.caption_ties import CaptionTie, tie
from core.library.disk.clips import Clip, ClipAppearance
from core.library.entries import ItemLabels, Provenance
from core.library.reel import ReelFrame
from core.render.frame.figures import figures
from core.scene.geometry import Box
from core.scene.reading import Beat, Mention, Reading, SceneEntity

READING = Reading(
    "Two dogs run to a ball by a tree.",
    (
        SceneEntity("dogs", "dog", Mention("Two dogs", 0, 8), count=2),
        SceneEntity("ball", "ball", Mention("a ball", 16, 22)),
    ),
    (Beat("dogs", "run", "to", "ball"),),
)
SOURCE = Provenance("shot.mp4", (160, 120), 10, end=0.3)


@pytest.fixture
def store(studio):
    with studio.store.adding("shot") as batch:
        frames = [ReelFrame(studio.dog(20 + 30 * step), step / 10) for step in range(3)]
        dog = batch.add_segment(frames, SOURCE, ItemLabels(("dog",)))
        park = batch.add_background([ReelFrame(studio.lawn())], SOURCE)
        shown = (
            ClipAppearance("dogs", dog.id),
            ClipAppearance("ball", None, ((0, Box(5, 90, 25, 110)),)),
        )
        clip = Clip(reading=READING, appearances=shown, source=SOURCE, background=park.id)
        batch.add_clip(clip)
        batch.add_clip(replace(clip, split="test"))
    return studio.store


def test_a_clip_is_a_scene_whose_figures_have_its_true_boxes(store, library):
    own = store.library(library, blanks=True)
    [scene], [clip] = store.scenes(own, "train"), store.clips("train")
    seen = {figure.entity: figure.box for figure in figures(scene, own, 1 / 3)}
    assert seen["dogs"] == pytest.approx(clip.on_stage(Box(50, 47, 116, 110)), abs=1e-3)
    assert seen["ball"] == pytest.approx(clip.on_stage(Box(5, 90, 25, 110)), abs=1e-3)
    assert scene.backdrop.background == clip.background
    assert [entity.id for entity in scene.reading.entities] == ["dogs", "ball"]


def test_a_clip_outlives_its_deleted_items(store, library):
    store.delete(*(entry.id for entry in store.entries()))
    scene = store.scenes(store.library(library, blanks=True))[-1]
    assert (scene.backdrop, [placed.entity for placed in scene.placements]) == (None, ["ball"])


def test_a_clip_is_found_by_its_item_and_can_be_replaced(store):
    first, second = store.clips_with(store.entries("segment")[0].id)
    store.replace_clip(first, replace(store.clip(first), split="validation"))
    assert (store.clip_ids("validation"), store.clip_ids("test")) == ([first], [second])


def test_subjects_are_tied_by_span_or_by_noun_and_the_rest_are_added():
    ties = [
        CaptionTie("a", "puppy", (4, 8)),
        CaptionTie("b", "dog"),
        CaptionTie("c", "tree", (26, 32)),
        CaptionTie("d", "dog"),
    ]
    reading, appearances = tie(READING, ties)
    entities = [reading.entity(appearance.entity) for appearance in appearances]
    assert [it.entity for it in appearances[:2]] == ["dogs", "dogs#2"]
    assert (entities[2].mention.text, entities[3].mention) == ("a tree", None)
