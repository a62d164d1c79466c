"""Weights that Craft 0.1 wrote. Every later version must open them whole."""

from pathlib import Path

import torch
from safetensors.torch import load_file

from core.models.layout_network import LayoutNetwork
from core.models.paper_layout_composer import PaperLayoutComposer
from core.models.weights import load_network

SAMPLE = Path(__file__).with_name("format-1.safetensors")


def test_weights_of_format_1_open_whole():
    network, stored = load_network(LayoutNetwork, SAMPLE), load_file(SAMPLE)
    assert isinstance(network, PaperLayoutComposer)
    assert (network.sight.moments, network.sight.side) == ((0, 1), 32)
    torch.testing.assert_close(network.state_dict(), stored, check_dtype=False, rtol=0, atol=0)
