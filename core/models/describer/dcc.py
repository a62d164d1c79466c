"""The Deep Compositional Captioner: three parts, each trained on its own kind of data."""

from torch import Tensor

from core.models.describer.captioner import Captioner
from core.models.describer.language_model import LanguageModel
from core.models.describer.lexical_classifier import LexicalClassifier
from core.models.describer.multimodal_unit import MultimodalUnit


class DeepCompositionalCaptioner(Captioner):
    def __init__(
        self, lexical: LexicalClassifier, language: LanguageModel, known: list[int]
    ) -> None:
        """Freezes the two trained parts. `known` are the concepts that the pairs name."""
        super().__init__(lexical.requires_grad_(False), language.requires_grad_(False))
        self.unit = MultimodalUnit(language, len(lexical.bias), known)

    def from_picture(self, seen: Tensor) -> Tensor:
        return self.unit.picture.forward(seen)

    def from_language(self, features: Tensor) -> Tensor:
        return self.unit.language.forward(features)
