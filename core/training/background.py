"""Training and measuring the background retriever."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import torch
from torch import Tensor

from core.compose.embeddings import picture
from core.models.background_retriever import BackgroundRetriever
from core.models.losses import triplet_loss
from core.render.fuse import Renderer
from core.scene.scene import Scene
from core.training.examples import Material, batched

_BATCH = 64


class BackgroundLesson:
    def __init__(self, material: Material) -> None:
        self.network = self.trainee = BackgroundRetriever()
        self._material = material
        renderer, backgrounds = Renderer(material.library), material.library.backgrounds
        self._rows = {background: row for row, background in enumerate(backgrounds)}
        self._pictures = torch.from_numpy(np.stack([picture(renderer, it) for it in backgrounds]))

    def losses(self, seed: int) -> Iterator[dict[str, Tensor]]:
        for clips in batched(self._material.director.clips("train", seed), _BATCH, seed):
            similarity, truth = self._compare(clips)
            # Each query's own background, then all of them as further negatives.
            columns = torch.cat([truth, torch.arange(len(self._rows))])
            yield {"triplet": triplet_loss(similarity[:, columns], truth[:, None] == columns)}

    def measure(self, count: int) -> dict[str, float]:
        """On the test split, by the learned score alone."""
        similarity, truth = self._compare(
            list(islice(self._material.director.clips("test"), count))
        )
        return {"recall at 1": (similarity.argmax(1) == truth).float().mean().item()}

    def _compare(self, clips: Sequence[Scene]) -> tuple[Tensor, Tensor]:
        """Each clip's similarity to every background, and the row of its true one."""
        words = np.stack([self._material.observer.surroundings(clip.reading) for clip in clips])
        truth = [self._rows[clip.backdrop.background] for clip in clips if clip.backdrop]
        queries = self.network.query(torch.from_numpy(words))
        return queries @ self.network.target(self._pictures).T, torch.tensor(truth)
