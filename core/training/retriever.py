"""Training and measuring the entity retriever."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from core.compose.embeddings import portraits
from core.compose.finder import track_features
from core.library.index import indexed_picks
from core.models.entity_retriever import EMBEDDING_WIDTH, MOMENTS, EntityRetriever
from core.models.inputs import Batch
from core.models.losses import WordLoss, triplet_loss
from core.render.fuse import Renderer
from core.scene.placement import Pick
from core.training.examples import Example, Material, batched

_BATCH = 64
_WORD_WEIGHT = 0.25
_RIVALS = 32  # of a batch's segments, this many bring a look-alike as a further negative


class RetrieverLesson:
    def __init__(self, material: Material) -> None:
        self._material = material
        self._library = material.library
        renderer = Renderer(self._library)
        self._portraits = cache(lambda pick: portraits(renderer, pick))
        self._picks = indexed_picks(self._library)
        words = sorted({word for pick in self._picks for word in self._words(pick)})
        self._columns = {word: column for column, word in enumerate(words)}
        self.network = EntityRetriever()
        self._word_loss = WordLoss(EMBEDDING_WIDTH, len(words))
        self.trainee = nn.ModuleList([self.network, self._word_loss])

    def losses(self, seed: int) -> Iterator[dict[str, Tensor]]:
        chance = Random(seed)
        for examples in batched(self._material.examples("train", seed, MOMENTS), _BATCH, seed):
            picks = [example.truth().pick for example in examples]
            faced = [pick for pick in picks if self._library.facing(pick)]
            everything = picks + [self._rival(pick, chance) for pick in faced[:_RIVALS]]
            queries, targets = self._queries(examples), self._targets(everything)
            is_match = torch.tensor([[own == other for other in everything] for own in picks])
            words = self._word_rows(everything)
            named = self._word_loss(queries, words[: len(picks)]) + self._word_loss(targets, words)
            yield {
                "triplet": triplet_loss(queries @ targets.T, is_match),
                "words": _WORD_WEIGHT * named,
            }

    def measure(self, count: int) -> dict[str, float]:
        """On the test split, by the learned score alone: how often the top segment is right."""
        examples = list(islice(self._material.examples("test", 0, MOMENTS), count))
        chunks = [self._picks[at : at + _BATCH] for at in range(0, len(self._picks), _BATCH)]
        similarity = self._queries(examples) @ torch.cat([self._targets(it) for it in chunks]).T
        hits: dict[str, list[bool]] = {"noun": [], "verb": [], "facing": []}
        for example, row in zip(examples, similarity.argmax(1).tolist(), strict=True):
            entity = example.clip.reading.entity(example.situation.entities[0])
            true, found = example.truth().pick, self._picks[row]
            hits["noun"].append(entity.common_noun in self._library.record(found).labels)
            acted = set(self._library.words(true)).intersection(entity.verbs)
            hits["verb"] += [verb in self._library.words(found) for verb in acted]
            if self._library.facing(true):
                hits["facing"].append(self._library.facing(found) == self._library.facing(true))
        return {f"{name} recall at 1": float(np.mean(found)) for name, found in hits.items()}

    def _queries(self, examples: Sequence[Example]) -> Tensor:
        tracks = [track_features(example.clip, example.truth().track) for example in examples]
        batch = Batch.of([example.situation for example in examples])
        return torch.as_tensor(self.network.query(batch, torch.tensor(tracks).float()))

    def _targets(self, picks: Sequence[Pick]) -> Tensor:
        """Each distinct pick is encoded once."""
        rows = {pick: row for row, pick in enumerate(dict.fromkeys(picks))}
        pixels = torch.from_numpy(np.stack([self._portraits(pick) for pick in rows]))
        return torch.as_tensor(self.network.target(pixels))[[rows[pick] for pick in picks]]

    def _rival(self, pick: Pick, chance: Random) -> Pick:
        """Its mirror image or another action of its subject, which a batch seldom holds by luck."""
        other = chance.choice(self._library.actions(self._library.record(pick).subject))
        if other.id == pick.segment or not other.facing or chance.random() < 0.4:
            return Pick(pick.segment, mirrored=not pick.mirrored)
        return Pick(other.id, mirrored=pick.mirrored)

    def _words(self, pick: Pick) -> list[str]:
        record = self._library.record(pick)
        words = [f"noun {record.subject}", *(f"verb {it}" for it in record.action.split(".") if it)]
        return [*words, f"facing {self._library.facing(pick)}"]

    def _word_rows(self, picks: Sequence[Pick]) -> Tensor:
        rows = np.zeros((len(picks), len(self._columns)), np.float32)
        for row, pick in zip(rows, picks, strict=True):
            row[[self._columns[word] for word in self._words(pick)]] = 1
        return torch.from_numpy(rows)
