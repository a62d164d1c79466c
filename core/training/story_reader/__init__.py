"""Trains the story network on the labelled stories. docs/reader.md has the recipe."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch

from core.files import replacing
from core.language.prose.model import StoryModel
from core.language.prose.neural.backbone import Size
from core.models.device import best_device
from core.models.weights import save_weights
from core.progress import Progress, silent
from core.story.story import Story
from core.training.loop.fingerprint import fingerprint
from core.training.story_reader.examples import StoryExample, batches_of, example_of, excerpt
from core.training.story_reader.fit import Fitter
from core.training.story_reader.labels import own_stories, pool_stories
from core.training.story_reader.litbank import litbank_stories
from core.training.story_reader.scoring import figures, marks_of, script_of
from core.training.story_reader.targets import Targets, choices_for
from core.training.story_reader.variations import varied

_STORY_EXCERPT, _NOVEL_EXCERPT = 2_400, 1_600  # characters


@dataclass(frozen=True)
class StoryRecipe:
    size: Size = Size(layers=8, rank=32)
    frozen_layers: int = 3  # the lowest, which then cost no backward pass
    epochs: int = 10
    pieces_a_batch: int = 800
    backbone_rate: float = 8e-4
    head_rate: float = 1.3e-3


SHIPPED = StoryRecipe()


def train(
    pool: Path,
    litbank: Path | None,
    out: Path,
    work: Path,
    progress: Progress = silent,
    recipe: StoryRecipe = SHIPPED,
    start: Path | None = None,
) -> dict[str, float]:
    """Writes the weights to `out`, and returns their figures on the pool's unseen stories.

    It goes on from the weights in `start`, if given. A checkpoint is kept in `work`, so that a run
    that was stopped resumes.
    """
    progress("Reading the labels", 0, 1)
    of_the_pool = pool_stories(pool)
    stories = [each.story for each in (*of_the_pool, *own_stories()) if not each.is_unseen]
    novels = (
        [each.story for each in litbank_stories(litbank) if not each.is_unseen] if litbank else []
    )
    work.mkdir(parents=True, exist_ok=True)
    model = fitted(stories, novels, recipe, work, progress, start)
    out.parent.mkdir(parents=True, exist_ok=True)
    save_weights(model.network, out)
    unseen = [each.story for each in of_the_pool if each.is_unseen]
    return figures(mark for each in unseen for mark in marks_of(model.story(script_of(each)), each))


def fitted(
    stories: Sequence[Story],
    novels: Sequence[Story],
    recipe: StoryRecipe,
    work: Path,
    progress: Progress,
    start: Path | None = None,
) -> StoryModel:
    """After each epoch it saves a checkpoint, from which a rerun resumes."""
    torch.manual_seed(0)
    if start:
        model = StoryModel.trainable(start)
    else:
        model = StoryModel.untrained(recipe.size, choices_for([*map(Targets, stories)]), progress)
    backbone = model.network.backbone
    for frozen in (backbone.norm, backbone.layers[: recipe.frozen_layers]):
        frozen.requires_grad_(False)
    fitter = Fitter(model.network.to(best_device()), recipe.backbone_rate, recipe.head_rate)
    origin = start and start.read_bytes()
    run = fingerprint([recipe, origin, *stories, *novels])
    checkpoint = work / f"checkpoint-{run}.pt"
    finished = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        model.network.load_state_dict(saved["network"])
        fitter.optimiser.load_state_dict(saved["optimiser"])
        finished = saved["epochs"]
    for epoch in range(finished, recipe.epochs):
        torch.manual_seed(epoch)
        random = Random(f"{run} {epoch}")
        examples = _examples(stories, novels, model, random)
        batches = batches_of(examples, recipe.pieces_a_batch, random)
        for number, batch in enumerate(batches):
            share = (epoch + number / len(batches)) / recipe.epochs
            progress("Training the story reader", round(share * 1000), 1000)
            fitter.step(batch, share)
        state = {"network": model.network.state_dict(), "optimiser": fitter.optimiser.state_dict()}
        with replacing(checkpoint) as draft:
            torch.save(state | {"epochs": epoch + 1}, draft)
    model.network.eval()
    return model


def _examples(
    stories: Sequence[Story], novels: Sequence[Story], model: StoryModel, random: Random
) -> list[StoryExample]:
    """For one epoch: each story told another way, and an excerpt of each novel."""
    choices, cutter = model.network.choices, model.cutter
    told = (excerpt(varied(story, random), _STORY_EXCERPT, random) for story in stories)
    parts = (excerpt(novel, _NOVEL_EXCERPT, random) for novel in novels)
    examples = [
        *(example_of(each, choices, cutter, is_novel=False) for each in told),
        *(example_of(each, choices, cutter, is_novel=True) for each in parts),
    ]
    return [each for each in examples if len(each.nodes)]
