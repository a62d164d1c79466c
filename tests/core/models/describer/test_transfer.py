import pytest
import torch

from core.models.describer.dcc import DeepCompositionalCaptioner
from core.models.describer.language_model import EMBEDDING, LanguageModel
from core.models.describer.lexical_classifier import FEATURES, LexicalClassifier
from core.models.describer.transfer import delta_transfer, direct_transfer, nearest_known

IMPALA, GIRAFFE, GRASS = range(3)


@pytest.fixture
def dcc():
    torch.manual_seed(0)
    lexical = LexicalClassifier(torch.randn(3, FEATURES))
    dcc = DeepCompositionalCaptioner(lexical, LanguageModel(torch.randn(6, EMBEDDING)), [GIRAFFE])
    dcc.requires_grad_(False).unit.picture.weight.normal_()
    return dcc


def test_the_source_is_the_nearest_known_word():
    embeddings = torch.tensor([[1.0, 0.1], [1.0, 0.0], [0.0, 1.0]])
    assert nearest_known(embeddings, [IMPALA], [GRASS, GIRAFFE]) == {IMPALA: GIRAFFE}


@pytest.mark.parametrize("transfer", [direct_transfer, delta_transfer])
def test_each_word_answers_to_its_own_concept_and_not_the_others(dcc, transfer):
    before = dcc.unit.picture.weight
    after = transfer(dcc, {IMPALA: GIRAFFE}).unit.picture.weight
    assert after[IMPALA, IMPALA] == after[GIRAFFE, GIRAFFE] == before[GIRAFFE, GIRAFFE]
    assert after[IMPALA, GIRAFFE] == after[GIRAFFE, IMPALA] == 0
    assert after[IMPALA, GRASS] == before[GIRAFFE, GRASS]


def test_direct_transfer_copies_the_language_weights(dcc):
    changed = direct_transfer(dcc, {IMPALA: GIRAFFE}).unit.language
    assert torch.equal(changed.weight[IMPALA], dcc.unit.language.weight[GIRAFFE])
    assert changed.bias[IMPALA] == dcc.unit.language.bias[GIRAFFE]


def test_delta_transfer_adds_only_what_the_pairs_changed(dcc):
    weights = dcc.unit.language.weight
    from_text = weights[IMPALA].clone()
    weights[GIRAFFE] += 0.5
    weights[IMPALA] -= 9  # as pairs that never use a word push it down
    changed = delta_transfer(dcc, {IMPALA: GIRAFFE}).unit.language.weight
    assert torch.allclose(changed[IMPALA], from_text + 0.5, atol=1e-5)
