"""DCC's multimodal unit: score(word) = f_L W_L + f_I W_I + b. It learns from pairs."""

import torch
from torch import nn

from core.models.describer.captioner import FIRST_GAIN
from core.models.describer.language_model import HIDDEN, LanguageModel


class MultimodalUnit(nn.Module):
    def __init__(self, language: LanguageModel, concepts: int, known: list[int]) -> None:
        """Starts as the language model, with each `known` concept tied to its own word."""
        super().__init__()
        words = len(language.embeddings)
        self.language = nn.Linear(HIDDEN, words)  # W_L and b
        self.picture = nn.Linear(concepts, words, bias=False)  # W_I
        with torch.no_grad():
            self.language.weight.copy_(language.embeddings @ language.outward.weight)
            self.language.bias.copy_(language.embeddings @ language.outward.bias)
            self.language.bias[:concepts] -= FIRST_GAIN / 2
            self.picture.weight.zero_()
            self.picture.weight[known, known] = FIRST_GAIN
