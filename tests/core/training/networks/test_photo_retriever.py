"""The `photos` recipe, from training to composing with real pictures beside the starter world."""

import numpy as np
import pytest
from skimage import data

from core.compose.composer import Composer
from core.compose.libraries import open_libraries
from core.compose.networks import Networks, weights_file
from core.compose.retrieval import embeddings
from core.compose.retrieval.indexing import Indexer
from core.compose.retrieval.photo_features import PhotoFeatures
from core.errors import CraftError
from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance
from core.library.reel import ReelFrame
from core.models.picture_encoder import PictureEncoder
from core.paths import WEIGHTS
from core.progress import silent
from core.training.loop.job import Job
from core.training.loop.recipe import Recipe
from core.training.networks.run import train

PHOTOS = {"cat": data.chelsea, "cup": data.coffee, "rocket": data.rocket}
RECIPE = Recipe.load("photos").changed(
    f"retriever.schedule.{change}" for change in ("steps = 20", "batch = 8", "validations = 1")
)


@pytest.fixture(scope="module")
def trained(toys, tmp_path_factory):
    """The folder of weights, and the validation measures."""
    folder = tmp_path_factory.mktemp("photos")
    return folder, train(Job(recipe=RECIPE, weights=folder, work=folder, library=toys), [])


@pytest.fixture(scope="module")
def album(tmp_path_factory):
    """A library of photos with no words, and the id of each."""
    store, ids = Store.create(tmp_path_factory.mktemp("album")), {}
    with store.adding("photos") as batch:
        for noun, photo in PHOTOS.items():
            rgba = np.pad(photo(), ((0, 0), (0, 0), (0, 1)), constant_values=255)
            source = Provenance("photo.png", rgba.shape[1::-1])
            ids[noun] = batch.add_segment([ReelFrame(rgba)], source, ItemLabels()).id
    return store, ids


@pytest.fixture(scope="module")
def photo_composer(trained, encoder, composer):
    """It takes the starter world's vectors from the shipped index, which `composer` completes."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(embeddings, "portraits", lambda *_: pytest.fail("a segment was embedded"))
        return Composer.load(weights=trained[0], encoder=encoder)


def test_it_learns_what_siglip_cannot_name_and_leaves_the_drawn_networks_alone(trained):
    folder, measures = trained
    own, shipped = (Networks.load(it).retriever for it in (folder, WEIGHTS))
    assert measures["retriever"]["noun@1"] == 100  # a red square is a ball
    assert own.keeps(shipped)
    assert all(map(np.array_equal, own.query.drawn.parameters(), shipped.query.parameters()))


def test_the_index_beside_the_weights_covers_the_starter_world(photo_composer, trained, library):
    folder = trained[0]
    kept = embeddings.Embeddings.load(weights_file(folder, "index"), Indexer.load(folder).stamp)
    assert kept.covers(library)


def test_the_starter_world_composes_as_with_the_shipped_weights(photo_composer, compose):
    caption = "A girl waves at a dog in the park."
    assert compose(caption, photo_composer) == compose(caption)


def test_a_photo_without_words_is_offered_for_a_noun_that_training_never_showed(
    photo_composer, album, opened
):
    store, ids = album
    composer = photo_composer.with_library(open_libraries([store.folder]))
    for noun, segment in ids.items():
        scene = opened(f"There is a {noun}.")
        offered = [it.pick.segment for it in composer.propose(scene, scene.steps[0]).candidates]
        assert next(it for it in offered if it in ids.values()) == segment, noun


def test_each_picture_goes_through_siglip_once(album, monkeypatch):
    store, ids = album

    def features():
        found = PhotoFeatures(store.folder, store.library(), silent).of(ids.values())
        return np.stack(list(found.values()))

    first = features()
    monkeypatch.setattr(PictureEncoder, "load", None)
    assert np.array_equal(features(), first)


def test_the_recipe_needs_a_library(tmp_path):
    with pytest.raises(CraftError, match="give a --library"):
        train(Job(recipe=RECIPE, weights=tmp_path, work=tmp_path), [])
