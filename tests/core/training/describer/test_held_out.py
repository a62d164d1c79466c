import json
import shutil
from collections import Counter
from dataclasses import replace
from itertools import islice, product

import pytest
import torch
from PIL import Image
from torch.nn.functional import normalize

from core.errors import CraftError
from core.library.disk.store import Store
from core.models.describer.language_model import EMBEDDING, LanguageModel
from core.progress import silent
from core.training.describer import evaluate
from core.training.describer.clips import library_clips
from core.training.describer.corpus import CaptionVocabulary, pairs_without
from core.training.describer.examples import CaptionedExample, EncodedExamples, apart_from_test
from core.training.describer.features import FeatureCache
from core.training.describer.held_out import HeldOutTest
from core.training.describer.losses import DescriberTrainer, text_loss
from core.training.describer.measures import f1, measures
from core.training.describer.photos import photos
from core.training.loop.job import Job
from core.training.loop.recipe import Recipe


def test_no_held_out_word_reaches_the_pairs_in_any_spelling():
    captions = [
        ("A bus on a road.", "A vehicle on a road."),
        ("Two BUSES, parked.",),
        ("The bus's door.",),
        ("A cat on a sofa.",),
        ("A man with tennis racquets.",),
        ("A busy road.", "A man on a road."),
        ("Two busses.",),
        ("Luggage on a road.",),
        ("Two trash-cans.",),
        ("A bicycle.",),
    ] * 3
    held_out = ["bus", "couch", "racket", "suitcase", "wastebasket", "bikes"]
    vocabulary = CaptionVocabulary.of((it for own in captions for it in own), held_out)
    rows = torch.arange(len(captions))
    pairs = pairs_without(held_out, EncodedExamples(captions, rows, rows), vocabulary)
    pictures, sentences = pairs.take(range(len(pairs.sentences)))
    assert set(pictures.tolist()) == {5, 15, 25}
    said = {vocabulary.words[number] for number in sentences.unique()}
    assert said == {"a", "busy", "road", "man", "on", "."}


def test_outside_data_holds_nothing_of_the_test():
    trained, tested = (
        CaptionedExample(("A bus.",), False, list),
        CaptionedExample(("A cat.", "A pet."), True, list),
    )
    outside = apart_from_test([trained, tested], ["A bus.", "a pet"], [tested, trained])
    assert outside == (["A bus."], [trained])


def test_a_stopped_run_resumes_only_on_the_same_data(tmp_path):
    def first_step(data):
        def stop(task, done, total):
            raise InterruptedError(done)

        job = Job(recipe=Recipe.load(), weights=tmp_path, work=tmp_path, progress=stop)
        language = LanguageModel(torch.eye(3, EMBEDDING))
        text = text_loss(language, torch.ones(40, 2).long())
        with pytest.raises(InterruptedError) as stopped:
            DescriberTrainer.of(job, 4, data).train("language", language, text)
        return stopped.value.args[0]

    assert [first_step(["a bus"]), first_step(["a bus"]), first_step(["a cat"])] == [1, 2, 1]


def test_a_library_that_came_with_no_split_still_has_test_clips(toys, tmp_path):
    store = Store.open(shutil.copytree(toys, tmp_path / "copy"))
    for name in store.clip_ids():
        store.replace_clip(name, replace(store.clip(name), split="train"))
    assert Counter(it.is_test for it in library_clips(store.folder)) == {False: 30, True: 3}


def test_f1_counts_a_mention_against_the_references():
    references = [["a bus"], ["two buses", "a street"], ["a car"], ["a dog"]]
    assert f1(["a bus", "a street", "a bus", "a dog"], references, "bus") == 50


def test_a_word_that_no_pair_shows_is_said_only_after_transfer_or_by_noc(encoder, tmp_path):
    """SigLIP's text vector for a noun, with noise, stands in for pictures of it."""
    nouns, places = ["zebra", "horse", "cow", "car"], ["field", "street"]
    features = FeatureCache(tmp_path, silent)
    prompts = features.of_prompts([f"a photo of a {it}" for it in nouns + places])
    vectors = dict(zip(nouns + places, prompts, strict=True))
    shown = list(product(nouns, places)) * 9
    torch.manual_seed(0)
    clean = torch.stack([vectors[noun] + vectors[place] for noun, place in shown])
    pictures = normalize(clean + 0.005 * torch.randn_like(clean))
    captions = [(f"a {noun} in a {place}",) for noun, place in shown]

    trainer = DescriberTrainer(40, tmp_path, 0, silent)
    test = HeldOutTest(
        ["zebra"], EncodedExamples(captions, pictures, pictures), features, encoder, trainer
    )
    scores = {
        name: measures(test.captions(captioner, pictures[:8]), captions[:8], ["zebra"])["F1"]
        for name, captioner in islice(test.captioners(), 4)
    }
    assert scores.pop("no transfer") == 0
    assert scores == {"DCC, direct transfer": 100, "DCC, delta transfer": 100, "NOC": 100}


@pytest.fixture
def coco(tmp_path):
    for first, part in ((0, "train2014"), (20, "val2014")):
        images = [{"id": it, "file_name": f"{it}.jpg"} for it in range(first, first + 20)]
        notes = [{"image_id": it["id"], "caption": f"A {part[:-4]}."} for it in images]
        listed = json.dumps({"images": images, "annotations": notes})
        (tmp_path / f"captions_{part}.json").write_text(listed)
        for image in images:
            Image.new("L", (8, 8)).save(tmp_path / image["file_name"])
    return tmp_path


def test_coco_trains_on_its_training_photos_and_tests_on_some_of_the_others(coco):
    examples = photos(coco)
    assert {(it.captions, it.is_test) for it in examples} == {
        (("A train.",), False),
        (("A val.",), True),
    }
    assert 20 < len(examples) < 40
    assert examples[0].frames()[0].shape == (8, 8, 3)


def test_a_word_that_the_photos_lack_is_refused_before_any_work(coco):
    recipe = Recipe.load().changed([f"describer.test.photos=[{json.dumps(str(coco))}]"])
    with pytest.raises(CraftError, match='"bottle" cannot be held out'):
        evaluate(Job(recipe=recipe, weights=coco, work=coco))
