"""What `craft train` does: each network's recipe, and the index that follows from them."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import torch
from torch import Tensor, nn

from core.compose.embeddings import Embeddings
from core.compose.networks import Networks, weights_file
from core.compose.vocabulary import labels_of
from core.files import named_failures
from core.language.encoder import TextEncoder
from core.models.weights import save_weights
from core.paths import WEIGHTS
from core.progress import Progress, silent
from core.starter.library import starter_library
from core.training.background import BackgroundLesson
from core.training.examples import Material
from core.training.layout import LayoutLesson
from core.training.loop import Schedule, fit
from core.training.retriever import RetrieverLesson


class Lesson(Protocol):
    """How one network is taught and tested."""

    @property
    def network(self) -> nn.Module: ...

    @property
    def trainee(self) -> nn.Module:
        """The network with any parts that only training needs."""

    def losses(self, seed: int) -> Iterator[dict[str, Tensor]]: ...

    def measure(self, count: int) -> dict[str, float]: ...


RECIPES: dict[str, tuple[Callable[[Material], Lesson], Schedule]] = {
    "layout": (LayoutLesson, Schedule(steps=16_000, learning_rate=2e-3)),
    "retriever": (RetrieverLesson, Schedule(steps=5_800, learning_rate=2e-3)),
    "background": (BackgroundLesson, Schedule(steps=3_000, learning_rate=2e-3)),
}
NETWORKS = (*RECIPES, "index")
_TEST_EXAMPLES = 1_000


def train(
    networks: Sequence[str],
    out: Path,
    work: Path,
    *,
    share: float = 1.0,
    progress: Progress = silent,
) -> dict[str, dict[str, float]]:
    """Train these networks into `out`, with checkpoints in `work`. Returns their test measures.

    `share` scales the number of steps. A retriever's index is always rebuilt with it.
    """
    for folder in (out, work):
        with named_failures(folder):
            folder.mkdir(parents=True, exist_ok=True)
    material = Material(starter_library(), TextEncoder.load(progress))
    measures = {}
    for name in (name for name in RECIPES if name in networks):
        torch.manual_seed(0)
        teach, schedule = RECIPES[name]
        lesson = teach(material)
        schedule = replace(schedule, steps=max(round(share * schedule.steps), 1))
        fit(lesson.trainee, lesson.losses, schedule, weights_file(work, name), progress)
        save_weights(lesson.network, weights_file(out, name))
        with torch.no_grad():
            measures[name] = lesson.measure(_TEST_EXAMPLES)
    if set(networks) - {"layout"}:
        measures["index"] = _build_index(material, out, progress)
    for name in RECIPES.keys() & networks:  # the run is over, so the next starts afresh
        weights_file(work, name).unlink()
    return measures


def _build_index(material: Material, out: Path, progress: Progress) -> dict[str, float]:
    for name in RECIPES:  # what was not trained here stays as it shipped
        if not weights_file(out, name).exists():
            shutil.copyfile(weights_file(WEIGHTS, name), weights_file(out, name))
    networks, labels = Networks.load(out), labels_of(material.library)
    known = dict(zip(labels, material.vocabulary.encoder.embed(labels), strict=True))
    embeddings = Embeddings({}, {}, known).completed(
        material.library, networks.retriever.target, networks.background, progress
    )
    embeddings.save(weights_file(out, "index"))
    return {"segments": len(embeddings.segments), "backgrounds": len(embeddings.backgrounds)}
