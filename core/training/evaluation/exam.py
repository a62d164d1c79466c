"""Every measure and baseline on a library's test split, as rows of figures."""

from copy import deepcopy
from functools import cached_property

import torch

from core.models.background_retriever import BackgroundRetriever
from core.models.entity_retriever import Retriever
from core.models.inputs import Sight
from core.models.layout_network import LayoutNetwork
from core.scene.scene import Scene
from core.training.course import Course
from core.training.evaluation import offsets, pipeline
from core.training.evaluation.placing import CPU, judged, means, placings, together, uniform
from core.training.evaluation.recall import Gallery, Search
from core.training.evaluation.settings import SIGHT, background_recalls
from core.training.examples import Contexts, truth_of
from core.training.material import Material
from core.training.recipe import Recipe
from core.training.shelf import Examples
from core.training.table import Row

Rows = dict[str, Row]

COMPOSER, SEEN, UNSEEN = "layout composer", "seen library", "unseen library"
_OFFSETS = {
    "mean offset for the predicate": offsets.by_predicate,
    "mean offset for the triple": offsets.by_triple,
}


class Exam:
    def __init__(self, recipe: Recipe, material: Material) -> None:
        self.material = material
        self._recipe = recipe

    @cached_property
    def clips(self) -> list[Scene]:
        """Those that go through the whole pipeline."""
        return list(self.material.corpus.clips("test", self.material.amounts.composed_clips))

    def layout_examples(self, network: LayoutNetwork) -> Examples:
        return self.material.held_apart("test", network.sight, self._layout_contexts)

    def examples(self, sight: Sight) -> Examples:
        return self.material.held_apart("test", sight, Contexts())

    def layout(self, network: LayoutNetwork) -> Rows:
        examples = self.layout_examples(network)
        blind = together(uniform(truth_of(it, CPU).start) for it in examples.in_batches())
        return {"uniform": means(blind), COMPOSER: means(placings(network, examples))}

    def given_one_box(self, network: LayoutNetwork) -> Rows:
        """Placing the second of two related entities. It has no rows if no clip has such a pair."""
        examples, clips = self.layout_examples(network), self.material.amounts.library_clips
        if not (related := offsets.related(examples)):
            return {}
        usual = offsets.MeanOffsets(self.material.training(SIGHT, self._layout_contexts, clips))
        rows: Rows = {}
        for name, groups in _OFFSETS.items():
            batches = examples.in_batches(related)
            rows[name] = means(
                together(judged(usual.guess(it, groups), truth_of(it, CPU)) for it in batches)
            )
        return rows | {COMPOSER: means(placings(network, examples, related))}

    def retriever(self, network: Retriever) -> Rows:
        examples, material = self.examples(network.query.sight), self.material
        libraries = {SEEN: material.seen, UNSEEN: material.unseen}
        return {
            name: Search(network, material, it).recalls(examples) for name, it in libraries.items()
        }

    def retriever_baselines(self, network: Retriever) -> Rows:
        examples, material = self.examples(network.query.sight), self.material
        untrained, rows = self.retriever(_untrained(network, self._recipe.seed)), {}
        for name, picks in {SEEN: material.seen, UNSEEN: material.unseen}.items():
            rows[f"{name}, by chance"] = Gallery(material.library, picks).by_chance(examples)
            rows[f"{name}, untrained"] = dict(untrained[name])
        return dict(rows)

    def background(self, network: BackgroundRetriever) -> Rows:
        among = self.material.corpus.seen_backgrounds(self.material.amounts.library_clips)
        return {SEEN: background_recalls(network, self.material, self.examples(SIGHT), among)}

    def composed(self, search: Search, layout: LayoutNetwork | None) -> list[Scene]:
        scenes = []
        for clip in self.clips:
            scenes.append(pipeline.composed(clip, self.material, search, layout))
            self.material.progress("Composing test clips", len(scenes), len(self.clips))
        return scenes

    def pipeline(self, layout: LayoutNetwork, retriever: Retriever) -> Rows:
        search = Search(retriever, self.material, self.material.seen)
        placers = {"predicted positions": layout.cpu(), "true positions": None}
        return {
            name: pipeline.composed_recalls(
                zip(self.clips, self.composed(search, placer), strict=True), search.gallery
            )
            for name, placer in placers.items()
        }

    def whole_clip(self) -> Rows:
        gallery = Gallery(self.material.library, self.material.seen)
        return {
            "whole clip by BLEU-1": pipeline.whole_clip_recalls(self.clips, self.material, gallery)
        }

    @property
    def _layout_contexts(self) -> Contexts:
        return self._recipe.section("layout", Course).contexts


def _untrained(network: Retriever, seed: int) -> Retriever:
    fresh = deepcopy(network)
    torch.manual_seed(seed)
    for module in fresh.modules():
        if reset := getattr(module, "reset_parameters", None):
            reset()
    return fresh
