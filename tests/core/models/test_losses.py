import pytest
import torch

from core.errors import CraftError
from core.models.background_retriever import BackgroundRetriever
from core.models.layers import cell_centres
from core.models.layout_composer import GRID, LayoutComposer
from core.models.losses import MARGIN, cell_of, triplet_loss
from core.models.weights import load_weights, save_weights


def test_the_triplet_loss_is_the_mean_violation_in_both_directions():
    similarity = torch.tensor([[0.9, 0.8], [0.0, 0.5]])
    wrong_target, wrong_query = MARGIN + 0.8 - 0.9, MARGIN + 0.8 - 0.5
    loss = triplet_loss(similarity, torch.eye(2, dtype=torch.bool))
    assert loss.item() == pytest.approx((wrong_target + wrong_query) / 2)


def test_a_second_copy_of_the_right_segment_is_no_negative():
    assert triplet_loss(torch.ones(2, 2), torch.ones(2, 2, dtype=torch.bool)) == 0


def test_each_cells_centre_lies_in_that_cell():
    assert cell_of(cell_centres(GRID)).tolist() == list(range(GRID * GRID))


def test_weights_of_another_network_are_refused_by_name(tmp_path):
    save_weights(BackgroundRetriever(), tmp_path / "other.safetensors")
    with pytest.raises(CraftError, match=r"other\.safetensors"):
        load_weights(LayoutComposer(), tmp_path / "other.safetensors")
