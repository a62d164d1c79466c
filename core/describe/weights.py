"""The file of a captioner that speaks the words of words.toml."""

from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open

from core.describe.words import shipped_concepts, shipped_words
from core.errors import CraftError
from core.models.describer.captioner import Captioner
from core.models.describer.dcc import DeepCompositionalCaptioner
from core.models.describer.language_model import EMBEDDING, LanguageModel
from core.models.describer.lexical_classifier import FEATURES, LexicalClassifier
from core.models.describer.noc import NovelObjectCaptioner
from core.models.weights import load_weights

FILE_NAME = "describer.safetensors"


def load_captioner(folder: Path) -> Captioner:
    """A NOC or a DCC, whichever the folder holds."""
    path = folder / FILE_NAME
    try:
        with safe_open(path, "pt") as file:
            names = file.keys()
    except (OSError, SafetensorError) as error:
        raise CraftError(f"The describer's weights, {path}, are missing or damaged.") from error
    lexical = LexicalClassifier(torch.zeros(len(shipped_concepts()), FEATURES))
    language = LanguageModel(torch.zeros(len(shipped_words()) + 1, EMBEDDING))
    if any(name.startswith("unit.") for name in names):
        return load_weights(DeepCompositionalCaptioner(lexical, language, known=[]), path)
    return load_weights(NovelObjectCaptioner(lexical, language), path)
