import shutil
from dataclasses import fields, replace

import numpy as np
import pytest

from core.compose.retrieval.embeddings import portraits
from core.errors import CraftError
from core.library.disk.store import Store
from core.models.inputs import Sight
from core.scene.placement import Pick
from core.training.data import example_cache
from core.training.data.corpus import StarterCorpus, StoredCorpus
from core.training.data.examples import ContextSettings, examples_of
from core.training.data.styles import restyled
from core.training.data.training_data import TrainingData
from core.training.loop.job import Job
from core.training.loop.recipe import Recipe

SIGHT = Sight((0.0, 0.5, 1.0), side=16, caption=True)


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter")
    return TrainingData(Job(recipe=Recipe.load(), weights=folder, work=folder))


def made(data, number):
    clip = data.corpus.clip("train", number)
    return list(examples_of(clip, number, data.observer, SIGHT, ContextSettings()))


def test_examples_come_out_of_the_cache_as_they_were_made(starter):
    fresh = made(starter, 0) + made(starter, 1)
    kept = starter.training(SIGHT, ContextSettings(), clips=2)

    for own, other in zip(fresh, kept.take(range(len(kept))), strict=True):
        assert own.answer == other.answer
        np.testing.assert_equal(dict(own.arrays), dict(other.arrays))
        for field in fields(own.situation):
            np.testing.assert_equal(*(getattr(it.situation, field.name) for it in (own, other)))


def test_an_example_shows_only_the_earlier_entities_and_points_at_its_word(toy_data):
    table, thing = made(toy_data, 0)
    assert not table.situation.frames.any() and thing.situation.frames.any()
    assert (table.situation.word, thing.situation.word) == (1, 4)  # "A table has a ball ..."


def test_making_examples_resumes_and_makes_none_twice(toy_data, tmp_path, monkeypatch):
    monkeypatch.setattr(example_cache, "_CLIPS_A_COMMIT", 2)
    asked = []

    def make(number):
        asked.append(number)
        if asked == [0, 1, 2, 3]:
            raise KeyboardInterrupt
        return made(toy_data, number)

    def opened(clips):
        return example_cache.ExampleCache(
            tmp_path / "it.sqlite", SIGHT.side, clips, make, lambda *_: None
        )

    with pytest.raises(KeyboardInterrupt):
        opened(5)
    assert (len(opened(5)), len(opened(3))) == (10, 6)
    assert asked == [0, 1, 2, 3, 2, 3, 4]


def test_a_mirrored_portrait_is_the_one_that_the_index_embeds(starter):
    pick = Pick("dog.run", mirrored=True)
    difference = starter.portraits([pick])[0].numpy() - portraits(starter.renderer, pick).astype(
        int
    )
    assert np.abs(difference).mean() < 0.5


def test_no_style_of_the_unseen_library_is_trained_on(starter):
    trained = {restyled(pick, starter.library, held_out=False) for pick in starter.seen}
    assert len(starter.unseen) > len(starter.seen) / 2
    assert not trained.union(starter.seen).intersection(starter.unseen)


def test_the_starter_worlds_clips_are_the_same_each_time(starter):
    assert StarterCorpus().key == starter.corpus.key


def test_an_item_whose_file_is_missing_is_left_out_counted_and_named(toys, tmp_path):
    store = Store.open(shutil.copytree(toys, tmp_path / "copy"))
    table = store.reel(store.entry(next(store.clips("train")).appearances[0].segment)).path
    table.unlink()
    job = Job(recipe=Recipe.load(), weights=tmp_path, work=tmp_path, library=store.folder)

    examples = TrainingData(job).training(SIGHT, ContextSettings(), clips=99)

    assert {answer.entity.noun for answer in examples.answers()} == {"ball", "kite", "sock"}
    assert len(job.warnings) == 1 and f"1 in all: {table}" in job.warnings[0]


def test_an_edited_caption_makes_the_examples_stale(toys, tmp_path):
    store = Store.open(shutil.copytree(toys, tmp_path / "copy"))
    assert StoredCorpus(store.folder).key == StoredCorpus(toys).key
    clip = store.clip(first := store.clip_ids()[0])
    store.replace_clip(first, replace(clip, reading=replace(clip.reading, beats=())))
    assert StoredCorpus(store.folder).key != StoredCorpus(toys).key


def test_a_library_without_clips_is_refused_by_name(tmp_path):
    with pytest.raises(CraftError, match=f"{tmp_path.name} has no clips"):
        StoredCorpus(Store.create(tmp_path).folder)
