"""A library on disk that is small enough to learn in a few steps."""

from itertools import product

import numpy as np
import pytest

from core.library.disk.clips import Clip, ClipAppearance
from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance
from core.library.reel import ReelFrame
from core.scene.geometry import Box
from core.scene.reading import Beat, Mention, Reading, SceneEntity
from core.training.data.training_data import TrainingData
from core.training.loop.job import Job
from core.training.loop.recipe import Recipe

THINGS = {"ball": (230, 30, 30), "kite": (30, 30, 230), "sock": (30, 200, 30)}
SETTINGS = {"beach": (240, 220, 150), "cave": (40, 40, 40)}
OFFSETS = {"above": (0, -20), "behind": (20, 0)}  # pixels from the table to the thing
SOURCE = Provenance("toy.png", (64, 64))


def add_clip(batch, split, noun, relation, setting, shift):
    caption = f"A table has a {noun} {relation} it in the {setting}."

    def mention(text):
        return Mention(text, caption.index(text), caption.index(text) + len(text))

    def appearance(name, colour, left, top):
        pixels = np.full((16, 16, 4), (*colour, 255), np.uint8)
        pixels[0, 0, :3] = shift  # so that each split has segments of its own
        frame = ReelFrame(pixels, box=Box(left, top, left + 16, top + 16))
        return ClipAppearance(name, batch.add_segment([frame], SOURCE, ItemLabels((name,))).id)

    across, down = OFFSETS[relation]
    shown = (
        appearance("table", (120, 80, 20), 8 + shift, 40),
        appearance(noun, THINGS[noun], 8 + shift + across, 40 + down),
    )
    picture = ReelFrame(np.full((64, 64, 3), SETTINGS[setting], np.uint8))
    background = batch.add_background([picture], SOURCE, ItemLabels((setting,))).id
    entities = tuple(SceneEntity(it, it, mention(it)) for it in ("table", noun))
    reading = Reading(caption, entities, (Beat(noun, "", relation, "table"),), mention(setting))
    batch.add_clip(
        Clip(reading=reading, appearances=shown, source=SOURCE, background=background, split=split)
    )


@pytest.fixture(scope="session")
def toys(tmp_path_factory):
    """Its folder. Each split has twelve clips, each of a table and then one coloured square."""
    store = Store.create(tmp_path_factory.mktemp("toys"))
    with store.adding("toys") as batch:
        for split, shift in (("train", 0), ("validation", 4), ("test", 8)):
            for parts in product(THINGS, OFFSETS, SETTINGS):
                add_clip(batch, split, *parts, shift)
    return store.folder


@pytest.fixture(scope="session")
def shortened():
    """The changes that cut a recipe down to a few steps."""

    def changes(steps):
        settings = (f"steps = {steps}", "batch = 8", "validations = 1")
        names = ("layout", "retriever", "background")
        return [f"{name}.schedule.{it}" for name, it in product(names, settings)]

    return changes


@pytest.fixture(scope="session")
def toy_data(toys, tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    return TrainingData(Job(recipe=Recipe.load("quick"), weights=folder, work=folder, library=toys))
