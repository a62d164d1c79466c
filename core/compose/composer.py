"""The composing loop: for each entity in turn, lay it out, retrieve a segment, and place it.

Nothing here changes a scene or remembers one. `propose` answers a question about a scene and
`place` returns a new one, so the editor, undo and the command line all take the same steps.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import numpy as np
import torch

from core.compose import pins
from core.compose.arrival import arriving
from core.compose.blocking import Blocking
from core.compose.edits import continuity
from core.compose.embeddings import Embeddings
from core.compose.finder import Finder
from core.compose.indexing import Indexer
from core.compose.observer import Observer
from core.compose.own_words import in_own_words
from core.compose.proposal import (
    BackgroundCandidate,
    BackgroundProposal,
    Candidate,
    Contact,
    Proposal,
)
from core.compose.refine import clear_of_the_frame, refine
from core.compose.scenery import Scenery
from core.compose.vocabulary import Vocabulary
from core.language.encoder import TextEncoder
from core.language.reader import Reader
from core.library.anchors import kind_of
from core.library.library import Library
from core.paths import WEIGHTS
from core.progress import Progress, silent
from core.scene.geometry import Point
from core.scene.placement import WHERE, Pick, Pin, Placement, Span
from core.scene.reading import Entity, Reading
from core.scene.role import Role
from core.scene.scene import Backdrop, Scene, Step
from core.starter.library import starter_library

CANDIDATES = 6
_TASK = "Composing"


class Composer:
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
        """`refine` snaps contacts after the layout; `labels` shows the search segments' words."""
        self.library = library
        self._reader, self._indexer, self._embeddings = reader, indexer, embeddings
        self._refine, self._labels = refine, labels
        self._progress: Progress = silent
        self._vocabulary = Vocabulary(library, encoder, embeddings.labels)
        networks, observer = indexer.networks, Observer(self._vocabulary)
        self._scenery = Scenery(networks.background, embeddings.backgrounds, observer, labels)
        self._blocking = Blocking(networks.layout, observer)
        self._finder = Finder(networks.retriever.query, embeddings.segments, observer, labels)

    @classmethod
    def load(
        cls,
        progress: Progress = silent,
        *,
        library: Library | None = None,
        weights: Path = WEIGHTS,
        refine: bool = True,
        labels: bool = True,
    ) -> "Composer":
        """A composer for a library, by default the starter world."""
        torch.set_num_threads(1)  # these networks are too small to gain from more
        indexer, encoder = Indexer.load(weights), TextEncoder.load(progress)
        library = library or starter_library()
        embeddings = indexer.covering(library, indexer.starter(encoder, progress), progress)
        reader = Reader(encoder)
        return cls(library, reader, encoder, indexer, embeddings, refine=refine, labels=labels)

    def with_library(self, library: Library, progress: Progress = silent) -> "Composer":
        """The same models over another library. Only what is new to them is embedded."""
        embeddings = self._indexer.covering(library, self._embeddings, progress)
        models = (self._reader, self._vocabulary.encoder, self._indexer)
        return Composer(library, *models, embeddings, refine=self._refine, labels=self._labels)

    def watched(self, progress: Progress) -> "Composer":
        """The same composer, calling `progress` before each step so that it can cancel."""
        twin = copy(self)
        twin._progress = progress
        return twin

    def with_cast(self, cast: Sequence[Role]) -> "Composer":
        """The same composer, holding each of these names to its character and no other to it."""
        twin = copy(self)
        twin._finder = self._finder.with_cast(cast)
        return twin

    def read(self, caption: str, earlier: Sequence[Reading] = ()) -> Reading:
        reading = self._reader.read(caption, earlier, self.library.own_words)
        return in_own_words(reading, self.library)

    def can_show(self, entity: Entity) -> bool:
        """Whether some segment has an entity's own word, so that none need stand in."""
        return self._vocabulary.knows(entity)

    def complete(
        self,
        scene: Scene,
        *,
        seed: int = 0,
        on_proposal: Callable[[Proposal], None] | None = None,
    ) -> Scene:
        """Take the best proposal for the background, then for each step that is still open."""
        if scene.backdrop is None:
            scene = self.place_background(scene, self.propose_background(scene, seed=seed))
        steps = [step for step in scene.steps if scene.is_open(step)]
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
        scene = self._take(scene.without(*loose), list(again), pinned, seed, None)
        return self.complete(scene, seed=seed)

    def propose(
        self,
        scene: Scene,
        step: Step,
        *,
        count: int = CANDIDATES,
        start: Point | None = None,
        seed: int = 0,
    ) -> Proposal:
        """Where a step could go and what could fill it, given all else that is placed.

        Seed 0 takes the likeliest layout, and any other samples one. The step's pins are honoured,
        except that a given `start` overrides a pinned place.
        """
        present = scene.span(step)
        kept = present.pins if present else frozenset()
        return self._propose(scene, step, kept - {Pin.PLACE} if start else kept, count, start, seed)

    def review(
        self, scene: Scene, step: Step, *, count: int = CANDIDATES, to_come: Collection[str] = ()
    ) -> Proposal:
        """A proposal that leaves the step where it is, with the candidates for that place.

        Entities `to_come` are no reason for its place, but candidates should still face them.
        """
        present = scene.span(step)
        if present is None:
            return self.propose(scene, step, count=count)
        proposal = self._propose(scene, step, present.pins | WHERE, count, None, 0, to_come)
        return replace(proposal, pins=present.pins)

    def place(self, scene: Scene, proposal: Proposal, pick: Pick | None = None) -> Scene:
        """The scene with a proposal taken, by default with its best candidate."""
        step = proposal.step
        if pick is None and not proposal.candidates:
            return scene.with_placement(Placement(step.entity, notices=proposal.notices))
        pick = pick or proposal.candidates[0].pick
        cue = scene.cue(step)
        span = Span(pick, proposal.track, proposal.depth, cue.start, cue.end, proposal.pins)
        scene = scene.with_span(step, replace(span, notices=proposal.notices))
        if self._refine:
            scene = refine(scene, self.library, proposal.contacts)
            scene = clear_of_the_frame(scene, self.library, step)
        return continuity.restored(scene, self.library, step)

    def search(
        self, scene: Scene, proposal: Proposal, text: str, *, count: int = CANDIDATES
    ) -> tuple[Candidate, ...]:
        """The segments that have these words, scored for the proposal's place."""
        retrieval = self._finder.retrieval(scene, proposal.step, proposal.track)
        return retrieval.named(self.library.search(text, count), count)

    def similar(
        self, scene: Scene, proposal: Proposal, pick: Pick, *, count: int = CANDIDATES
    ) -> tuple[Candidate, ...]:
        return self._finder.retrieval(scene, proposal.step, proposal.track).similar(pick, count)

    def propose_background(
        self, scene: Scene, *, count: int = CANDIDATES, seed: int = 0
    ) -> BackgroundProposal:
        return self._scenery.propose(scene.reading, count, _chance(seed, "background"))

    def place_background(self, scene: Scene, proposal: BackgroundProposal) -> Scene:
        background = proposal.candidates[0].background
        return replace(scene, backdrop=Backdrop(background, notices=proposal.notices))

    def search_backgrounds(
        self, scene: Scene, text: str, *, count: int = CANDIDATES
    ) -> tuple[BackgroundCandidate, ...]:
        return self._scenery.search(scene.reading, text, count)

    def similar_backgrounds(
        self, scene: Scene, background_id: str, *, count: int = CANDIDATES
    ) -> tuple[BackgroundCandidate, ...]:
        return self._scenery.similar(scene.reading, background_id, count)

    def _take(
        self,
        scene: Scene,
        steps: list[Step],
        pinned: Mapping[Step, Span],
        seed: int,
        on_proposal: Callable[[Proposal], None] | None,
    ) -> Scene:
        taken: list[Proposal] = []
        for step in steps:
            if step in pinned:
                scene = scene.with_span(step, pinned[step])
            if step.span and scene.span(Step(step.entity)) is None:
                continue  # its first span found nothing to show
            taken.append(self.propose(scene, step, seed=seed))
            scene = self.place(scene, taken[-1])
        for proposal in taken:
            if proposal is not taken[-1]:
                scene, proposal = self._picked_again(scene, proposal)
            if on_proposal:
                on_proposal(proposal)
        return scene

    def _picked_again(self, scene: Scene, proposal: Proposal) -> tuple[Scene, Proposal]:
        """Someone who was picked before their partners existed may face the wrong way."""
        step, span = proposal.step, scene.span(proposal.step)
        if span is None or not self.library.record(span.pick).verbs:
            return scene, proposal
        attachment = span.track.attachment
        if attachment and kind_of(attachment.to) != "seat":
            return scene, proposal
        self._progress(_TASK, 0, 0)
        retrieval = replace(self._finder.retrieval(scene, step, span.track), same_subject=span)
        candidates = retrieval.best(CANDIDATES)
        scene = continuity.repick(scene, self.library, step, candidates[0].pick)
        if attachment:  # a chair turns with its sitter
            seat = Contact(step.entity, attachment.support, "seat", (span.start + span.end) / 2)
            scene = refine(scene, self.library, [seat])
        return scene, replace(proposal, candidates=candidates)

    def _propose(
        self,
        scene: Scene,
        step: Step,
        kept: frozenset[Pin],
        count: int,
        start: Point | None,
        seed: int,
        to_come: Collection[str] = (),
    ) -> Proposal:
        self._progress(_TASK, 0, 0)
        held = pins.Held(scene, self.library, step, kept)
        so_far, chance = scene.without(*to_come), _chance(seed, step.entity)
        layout = self._blocking.layout(so_far, step, start or held.start, chance)
        layout = held.applied_to(layout)
        if self._refine and Pin.PLACE not in kept:
            layout = arriving(so_far, self.library, step, layout)
        retrieval = self._finder.retrieval(scene, step, layout.track, seed)
        candidates = retrieval.best(count)
        return Proposal(
            step=step,
            heatmaps=layout.heatmaps,
            places=layout.places,
            size=layout.size,
            track=layout.track,
            depth=layout.depth,
            contacts=layout.contacts,
            candidates=candidates,
            pins=kept,
            notices=retrieval.notices(candidates),
        )


def _chance(seed: int, name: str) -> np.random.Generator | None:
    """Each step has its own stream, so that editing one does not reshuffle the others."""
    return np.random.default_rng(crc32(f"{seed} {name}".encode())) if seed else None
