"""The composing loop: for each entity in turn, lay it out, retrieve a segment, and place it."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Self

import torch
from cachetools import LRUCache

from core.compose.edits import continuity
from core.compose.kept_names import as_kept
from core.compose.layout import pins
from core.compose.layout.contacts import refine
from core.compose.layout.legibility import made_legible
from core.compose.layout.marked_places import parts_first
from core.compose.own_words import in_own_words
from core.compose.proposal import Contact, Proposal
from core.compose.proposer import CANDIDATES, TASK, Proposer
from core.compose.retrieval.embeddings import Embeddings
from core.compose.retrieval.indexing import Indexer, usable
from core.compose.retrieval.vocabulary import Vocabulary
from core.downloads import STORY_ENCODER
from core.language.encoder import TextEncoder
from core.language.reader import STORY_WEIGHTS, Reader
from core.language.script.blocks import Script
from core.library.anchors import kind_of
from core.library.library import Library
from core.paths import WEIGHTS
from core.progress import Progress, silent
from core.scene.placement import Span
from core.scene.reading import Reading, SceneEntity
from core.scene.readings import reading_of
from core.scene.role import Role
from core.scene.scene import Scene, Step
from core.scene.validation import check_caption
from core.starter.library import starter_library
from core.story.nouns import sort_of
from core.story.planner import plan_story
from core.story.story import Story

_NO_STORY = Story()
_KEPT_CAPTIONS = 16


def reader_for(weights: Path, encoder: TextEncoder) -> Reader:
    """A reader with the story network of a folder of weights, or else with the shipped one."""
    retrained = weights / STORY_WEIGHTS.name
    return Reader(encoder, story_weights=retrained if retrained.exists() else STORY_WEIGHTS)


class Composer(Proposer):
    """A proposer that also reads captions, and takes all of a scene's steps by itself."""

    def __init__(
        self,
        library: Library,
        reader: Reader,
        encoder: TextEncoder,
        indexer: Indexer,
        embeddings: Embeddings,
        *,
        refine: bool = True,
        labels: bool = True,
    ) -> None:
        """What cannot be drawn is left out of `library`, and named in `warnings`."""
        library, self.warnings = usable(library, embeddings)
        self._reader, self._indexer, self._embeddings = reader, indexer, embeddings
        self._labels = labels
        self._kept: Sequence[Role] = ()
        self._captions = LRUCache[Hashable, Story](_KEPT_CAPTIONS)
        self._vocabulary = Vocabulary(library, encoder, embeddings.labels)
        super().__init__(
            self._vocabulary, indexer.networks, embeddings, refine=refine, labels=labels
        )

    @classmethod
    def load(
        cls,
        progress: Progress = silent,
        *,
        library: Library | None = None,
        weights: Path = WEIGHTS,
        encoder: TextEncoder | None = None,
        reader: Reader | None = None,
        refine: bool = True,
        labels: bool = True,
    ) -> "Composer":
        """A composer for a library, by default the starter world."""
        torch.set_num_threads(1)  # these networks are too small to gain from more
        indexer, encoder = Indexer.load(weights), encoder or TextEncoder.load(progress)
        library = library or starter_library()
        embeddings = indexer.starter(encoder, progress)
        if library is not starter_library():
            embeddings = indexer.covering(library, embeddings, progress)
        reader = reader or reader_for(weights, encoder)
        return cls(library, reader, encoder, indexer, embeddings, refine=refine, labels=labels)

    def with_library(self, library: Library, progress: Progress = silent) -> "Composer":
        """The same models over another library. Only what is new to them is embedded."""
        embeddings = self._indexer.covering(library, self._embeddings, progress)
        models = (self._reader, self._vocabulary.encoder, self._indexer)
        other = Composer(library, *models, embeddings, refine=self._refine, labels=self._labels)
        return other.with_kept(self._kept)

    def with_kept(self, kept: Sequence[Role]) -> Self:
        """The same one, casting these characters wherever a film newly names them."""
        twin = copy(self)
        twin._kept, twin._finder = kept, self._finder.with_kept(kept)
        return twin

    def read(self, caption: str) -> Reading:
        """What one caption says, as a library's clip keeps it."""
        check_caption(caption)
        [plan] = plan_story(
            self.story(Script.of_caption(caption)), as_one_scene=True, clothed=False
        )
        return reading_of(plan, told_only=True)

    def story(
        self, script: Script, earlier: Story = _NO_STORY, progress: Progress = silent
    ) -> Story:
        """A script's story, with what the user's libraries know of its names and places."""

        def watched(task: str, done: int, total: int) -> None:
            self._progress(task, done, total)  # so that a download can be cancelled
            progress(task, done, total)

        kept_names = {role.key for role in self._kept if not sort_of(role.key)}
        story = self._reader.story(script, earlier, self.library.own_words | kept_names, watched)
        return in_own_words(as_kept(story, self._kept, self.library, earlier), self.library)

    def caption_story(self, caption: str, earlier: Story) -> Story:
        """As `story`. The last few are kept, since an edit compares a caption with its old self."""
        key = caption, earlier, tuple(self._kept), STORY_ENCODER.is_present
        if key not in self._captions:
            self._captions[key] = self.story(Script.of_caption(caption), earlier)
        return self._captions[key]

    def can_show(self, entity: SceneEntity) -> bool:
        """Whether some segment has an entity's own word, so that none need stand in."""
        return self._vocabulary.knows(entity)

    def complete(
        self,
        scene: Scene,
        *,
        seed: int = 0,
        on_proposal: Callable[[Proposal], None] | None = None,
        again: Collection[Step] = (),
    ) -> Scene:
        """Take the best proposal for the background, then for each step that is open or `again`."""
        if scene.backdrop is None:
            scene = self.place_background(scene, self.propose_background(scene, seed=seed))
        steps = [step for step in scene.steps if scene.is_open(step) or step in again]
        return self._take(scene, steps, {}, seed, on_proposal)

    def retake(self, scene: Scene, *, seed: int) -> Scene:
        """Propose everything again around the pins. What is skipped stays so."""
        if scene.backdrop is None or not scene.backdrop.pinned:
            scene = self.place_background(scene, self.propose_background(scene, seed=seed))
        again = {step: span for step in scene.steps if (span := scene.span(step))}
        pinned = {step: span for step, span in again.items() if span.pins}
        # What is pinned in place stays on stage, so that the others are laid out around it.
        fixed = {step.entity for step, span in again.items() if pins.is_fixed(span)}
        loose = {step.entity for step in again} - fixed
        scene = self._take(scene.without(*loose), list(again), pinned, seed)
        return self.complete(scene, seed=seed)

    def in_order(self, scene: Scene) -> tuple[Step, ...]:
        """A scene's steps as this takes them, which depends on what its background shows."""
        return parts_first(scene.steps, scene, self.library)

    def _take(
        self,
        scene: Scene,
        steps: Sequence[Step],
        pinned: Mapping[Step, Span],
        seed: int,
        on_proposal: Callable[[Proposal], None] | None = None,
    ) -> Scene:
        """The loop: each step sees the scene so far. Then all but the last are picked again."""
        taken: list[Proposal] = []
        count = CANDIDATES if on_proposal else 1  # nobody would see the others
        for step in parts_first(steps, scene, self.library):
            if step in pinned:
                scene = scene.with_span(step, pinned[step])
            if step.span and scene.previous(step) is None:
                continue  # its first span found nothing to show
            proposal = self.propose(scene, step, count=count, seed=seed)
            scene = self.place(scene, proposal)
            taken.append(proposal)
        for proposal in taken:
            if proposal is not taken[-1]:
                scene, proposal = self._picked_again(scene, proposal)
            if on_proposal:
                on_proposal(proposal)
        placed = (step.entity for step in steps)
        return made_legible(scene, self.library, placed) if self._refine else scene

    def _picked_again(self, scene: Scene, proposal: Proposal) -> tuple[Scene, Proposal]:
        """Someone who was picked before their partners existed may face the wrong way."""
        step, span = proposal.step, scene.span(proposal.step)
        if span is None or step.span or not self.library.record(span.pick).verbs:
            return scene, proposal
        attachment = span.track.attachment
        if attachment and kind_of(attachment.to) != "seat":
            return scene, proposal
        self._progress(TASK, 0, 0)
        retrieval = replace(self._finder.retrieval(scene, step, span.track), same_subject=span)
        candidates = retrieval.best(CANDIDATES)
        scene = continuity.repick(scene, self.library, step, candidates[0].pick)
        if attachment:  # a chair turns with its sitter
            seat = Contact(step.entity, attachment.support, "seat", (span.start + span.end) / 2)
            scene = refine(scene, self.library, [seat])
        return scene, replace(proposal, candidates=candidates)
