from random import Random

import pytest
from tokenizers import Tokenizer

from core.language.prose.neural.pieces import WINDOW, PieceCutter
from core.language.prose.neural.word_list import WordList


@pytest.mark.parametrize("length", [1, 509, 510, 511, 972, 973, 2_000])
def test_every_word_is_found_in_some_window(story_encoder, length):
    words = Random(length).choices(["cat", "dog", "ran", "red", "up"], k=length)
    file = story_encoder / "tokenizer.json"
    pieces, ends = PieceCutter(file).windows(WordList(" ".join(words)))
    assert pieces.shape[1] <= WINDOW + 2
    found = Tokenizer.from_file(str(file)).decode(pieces.flatten()[ends[:, 0]].tolist())
    assert found.split() == words
