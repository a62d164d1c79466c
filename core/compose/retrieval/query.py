"""Asks the query network what would fit a step, and gathers what is needed to rank the answers."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from math import log

import torch

from core.compose.excerpt import context
from core.compose.kept_names import kept_in
from core.compose.network_inputs import Observer
from core.compose.retrieval.embeddings import Table, row_name, stacked
from core.compose.retrieval.implied_poses import poses_at
from core.compose.retrieval.own_segments import Own, Shelves
from core.compose.retrieval.poses import PoseChoice
from core.compose.retrieval.ranking import Retrieval
from core.compose.retrieval.variants import Casting
from core.compose.retrieval.word_match import WordMatch
from core.library.vectors.index import SegmentIndex, indexed_picks
from core.models.entity_retriever import MOMENTS, QueryNetwork
from core.models.inputs import Batch
from core.scene.geometry import Point
from core.scene.placement import Track
from core.scene.role import Role
from core.scene.scene import Scene, Step


def track_features(scene: Scene, track: Track) -> list[tuple[float, float, float]]:
    """A track as the query network takes it."""
    middle = scene.camera.view.centre.x
    return [(key.x - middle, key.y, log(key.scale)) for key in map(track.at, MOMENTS)]


class Finder:
    def __init__(
        self, network: QueryNetwork, embeddings: Table, observer: Observer, labels: bool
    ) -> None:
        self._network = network
        self._observer = observer
        self._labels = labels
        picks = indexed_picks(observer.vocabulary.library)
        self._index = SegmentIndex(picks, stacked(embeddings, list(map(row_name, picks))))
        self._shelves = Shelves(observer.vocabulary.library, self._index)
        self._cast: Sequence[Role] = ()
        self._kept: Sequence[Role] = ()

    def with_cast(self, cast: Sequence[Role]) -> "Finder":
        twin = copy(self)
        twin._cast = cast
        return twin

    def with_kept(self, kept: Sequence[Role]) -> "Finder":
        twin = copy(self)
        twin._kept = kept
        return twin

    def size_of(self, scene: Scene, step: Step) -> Point:
        """The width and height in metres of what is likely to show a step."""
        library, previous = self._observer.vocabulary.library, scene.previous(step)
        meaning = self._observer.vocabulary.meanings(scene.per_individual)[step.entity]
        record = library.record(previous.pick) if previous else meaning.exemplar
        return Point(record.width, record.height) if record else Point(1.0, 1.0)

    def retrieval(self, scene: Scene, step: Step, track: Track, seed: int = 0) -> Retrieval:
        vocabulary, timed = self._observer.vocabulary, scene.cue(step)
        so_far = context(scene, step)
        meanings = vocabulary.meanings(so_far.reading)
        situation = self._observer.situation(so_far, step.entity, meanings, self._network.sight)
        features = track_features(scene, track.retimed((timed.start, timed.end), (0, 1)))
        query = self._network(Batch.of([situation]), torch.tensor([features]).float())
        entity, vector = scene.per_individual.entity(step.entity), query[0].numpy()
        wanted = poses_at(track, scene, vocabulary.library, step)
        poses = PoseChoice(vocabulary, meanings[step.entity], wanted)
        asked = replace(meanings[step.entity], verbs=poses.words)
        own = Own(self._shelves, vector, scene, entity, asked, self._labels)
        meaning = own.meaning
        words = WordMatch(vocabulary, entity, meaning, poses) if self._labels else None
        cast = [*kept_in(scene, self._kept, vocabulary.library), *self._cast]  # the later holds
        return Retrieval(
            library=vocabulary.library,
            index=self._index,
            query=vector,
            own=own,
            meaning=meaning,
            words=words,
            casting=Casting(vocabulary.library, scene, step, meaning, poses, track, seed, cast),
            present=scene.span(step),
            same_subject=scene.previous(step),
        )
