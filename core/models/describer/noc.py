"""The Novel Object Captioner: one network, in which no weight belongs to a word's place in pairs.

Words are read and scored through fixed embeddings, so there is nothing to transfer.
"""

import torch
from torch import Tensor, nn

from core.models.describer.captioner import FIRST_GAIN, Captioner
from core.models.describer.language_model import EMBEDDING, LanguageModel
from core.models.describer.lexical_classifier import LexicalClassifier


class NovelObjectCaptioner(Captioner):
    def __init__(self, lexical: LexicalClassifier, language: LanguageModel) -> None:
        super().__init__(lexical, language)
        self.gain = nn.Parameter(torch.tensor(FIRST_GAIN))
        self.offset = nn.Parameter(torch.tensor(-FIRST_GAIN / 2))
        self.company = nn.Parameter(torch.zeros(EMBEDDING, EMBEDDING))  # a horse suggests riding

    def from_picture(self, seen: Tensor) -> Tensor:
        embeddings, concepts = self.language.embeddings, seen.shape[1]
        own = nn.functional.pad(self.gain * seen + self.offset, (0, len(embeddings) - concepts))
        gist = seen @ embeddings[:concepts] / EMBEDDING
        return own + gist @ self.company @ embeddings.T

    def from_language(self, features: Tensor) -> Tensor:
        return self.language.scores(features)
