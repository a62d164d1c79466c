"""Cuts a passage into the backbone's word pieces, and those into windows that it can take."""

from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from core.language.prose.neural.word_list import WordList
from core.scene.text import well_formed

WINDOW = 510  # pieces, less the two that mark its ends
_LEAD_IN = 48  # pieces of the window before, which are seen again
_MOST_A_WORD = 8  # pieces


class Windows(NamedTuple):
    pieces: NDArray[np.int64]  # [windows, pieces]: all are of one length
    ends: NDArray[np.int64]  # [words, 2]: each word's first and last piece, through all windows


class PieceCutter:
    def __init__(self, tokenizer: Path) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer.read_text(encoding="utf-8"))
        self._tokenizer.no_padding()
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._pieces = lru_cache(maxsize=50_000)(self._pieces_anew)

    def windows(self, passage: WordList) -> Windows:
        """As few as will hold a passage that has words."""
        pieces: list[int] = []
        ends = []
        for gap, word in zip(passage.gaps, passage.words, strict=True):
            pieces += self._pieces(gap) if gap == "\n" else ()
            own = self._pieces(gap.strip("\n") + word.text) or (self._closing,)
            ends.append((len(pieces), len(pieces) + len(own) - 1))
            pieces += own
        count = max(ceil((len(pieces) - _LEAD_IN) / (WINDOW - _LEAD_IN)), 1)
        length = ceil((len(pieces) + (count - 1) * _LEAD_IN) / count)
        starts = np.linspace(0, len(pieces) - length, count).round().astype(np.int64)
        rows = [[self._opening, *pieces[start : start + length], self._closing] for start in starts]
        owners = np.searchsorted(starts[1:] + _LEAD_IN * 2 // 3, ends, side="right")
        return Windows(np.array(rows), owners * (length + 2) + ends - starts[owners] + 1)

    def _pieces_anew(self, text: str) -> tuple[int, ...]:
        encoding = self._tokenizer.encode(well_formed(text), add_special_tokens=False)
        return tuple(encoding.ids[:_MOST_A_WORD])
