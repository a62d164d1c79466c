from itertools import pairwise

import torch

from core.describe.beam import decode
from core.models.describer.language_model import EMBEDDING, LanguageModel
from core.models.describer.lexical_classifier import FEATURES, LexicalClassifier
from core.models.describer.noc import NovelObjectCaptioner


def test_a_concept_is_named_once_however_loudly_the_picture_asks_for_it():
    torch.manual_seed(0)
    language = LanguageModel(torch.randn(12, EMBEDDING))
    noc = NovelObjectCaptioner(LexicalClassifier(torch.randn(3, FEATURES)), language).eval()
    noc.gain.data.fill_(50)
    words = decode(noc, torch.tensor([0.0, 1.0, 0.0]), width=3)
    assert words.count(1) == 1
    pairs = list(pairwise(words))
    assert len(pairs) == len(set(pairs))
