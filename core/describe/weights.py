"""The file of a captioner that speaks the words of words.toml."""

from pathlib import Path

import torch

from core.describe.words import shipped_concepts, shipped_words
from core.models.describer.captioner import Captioner
from core.models.describer.dcc import DeepCompositionalCaptioner
from core.models.describer.language_model import EMBEDDING, LanguageModel
from core.models.describer.lexical_classifier import FEATURES, LexicalClassifier
from core.models.describer.noc import NovelObjectCaptioner
from core.models.weights import WeightsFile

FILE_NAME = "describer.safetensors"


def load_captioner(folder: Path) -> Captioner:
    """A NOC or a DCC, whichever the folder holds."""
    file = WeightsFile.read(folder / FILE_NAME)
    lexical = LexicalClassifier(torch.zeros(len(shipped_concepts()), FEATURES))
    language = LanguageModel(torch.zeros(len(shipped_words()) + 1, EMBEDDING))
    if any(name.startswith("unit.") for name in file.tensors):
        return file.fill(DeepCompositionalCaptioner(lexical, language, known=[]))
    return file.fill(NovelObjectCaptioner(lexical, language))
