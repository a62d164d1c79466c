import json
import re
from dataclasses import replace
from random import Random

import pytest
import torch

from core.errors import CraftError
from core.language.prose.model import StoryModel
from core.language.prose.neural.backbone import Size
from core.models.weights import save_weights
from core.progress import silent
from core.story.breakdown import parse_breakdown
from core.story.breakdown.offsets import hash_of
from core.training.story_reader import StoryRecipe, fitted
from core.training.story_reader.labels import own_stories, pool_stories
from core.training.story_reader.litbank import litbank_stories
from core.training.story_reader.scoring import figures, marks_of, script_of
from core.training.story_reader.variations import varied

TALE = parse_breakdown("""
who ada: girl, named, she
who goat: goat, he
thing hat
place farm
> Ada met a goat.
  scene: farm
  ada meet(met) goat
> He ate her hat.
  goat(He) eat(ate) hat
> "Stop that!" she shouted.
  ada(she) shout "Stop that!"
""")
TINY = StoryRecipe(Size(layers=1, rank=2), frozen_layers=0, epochs=14)


def test_labels_get_their_words_from_the_pool(tmp_path):
    text, pool, labels = "A cow ran. It sat.", tmp_path / "pool.jsonl", tmp_path / "labels.txt"
    pool.write_text(json.dumps({"text": text}))
    labels.write_text(
        f"# text {hash_of(text)} unseen\nwho cow\n> @0:10\ncow run\n# text 00\n> @0:1\n"
    )
    [(story, is_unseen)] = pool_stories(pool, labels)
    assert (story.text.strip(), is_unseen) == ("A cow ran.", True)


@pytest.mark.parametrize(
    ("load", "content", "cause"),
    [
        (pool_stories, "[]", "JSON object"),
        (pool_stories, '{"text": "Unknown."}', "has labels"),
        (litbank_stories, "no archive", "tar file"),
    ],
)
def test_data_of_another_kind_is_refused(load, content, cause, tmp_path):
    (tmp_path / "data").write_text(content)
    with pytest.raises(CraftError, match=cause):
        load(tmp_path / "data")


def test_a_story_told_another_way_keeps_its_labels_on_words():
    random = Random(0)
    for story, _ in own_stories()[::3]:
        other = varied(story, random)
        for before, after in zip(story.sentences, other.sentences, strict=True):
            assert [each.action for each in after.events] == [each.action for each in before.events]
            assert after.entities == before.entities
            assert all(re.search(r"\w", words.of(after.text)) for words, _ in after.references)


def test_a_stray_costs_as_much_as_a_miss():
    assert set(figures(marks_of(TALE, TALE)).values()) == {1}
    ada, goat, *others = TALE.entities
    without_goat = replace(TALE.without({goat.id}), entities=(ada, *others))
    assert figures(marks_of(without_goat, TALE))["cast"] == 0.5
    assert figures(marks_of(TALE, without_goat))["cast"] == 0.5


def test_a_network_learns_a_story_resumes_and_reads_it_from_its_file(story_encoder, tmp_path):
    def stop_half_way(task, done, total):
        if task == "Training the story reader" and done >= total / 2:
            raise KeyboardInterrupt

    stories = [TALE] * 4
    with pytest.raises(KeyboardInterrupt):
        fitted(stories, [], TINY, tmp_path, stop_half_way)
    resumed = fitted(stories, [], TINY, tmp_path, silent)
    (tmp_path / "whole").mkdir()
    whole = fitted(stories, [], TINY, tmp_path / "whole", silent)
    torch.testing.assert_close(resumed.network.state_dict(), whole.network.state_dict())

    save_weights(whole.network, tmp_path / "story_reader.safetensors")
    read = StoryModel.load(tmp_path / "story_reader.safetensors").story(script_of(TALE))
    scores = figures(marks_of(read, TALE))
    assert (scores["cast"], scores["speakers"], scores["events"]) == (1, 1, 1)
