"""A story's paragraphs, however its lines were broken and spaced."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

NARROWEST_PAGE = 40  # lines that were wrapped are at least this long

_ENDS_SENTENCE = re.compile(r"""[.!?…。\uff01\uff1f:]["”'\u2019»)]*$|["”»]$""")


def ends_sentence(line: str) -> bool:
    return _ENDS_SENTENCE.search(line) is not None


def has_full_stops(lines: list[str]) -> bool:
    """Whether it is prose, and not a list of bare captions. Its last line may be "The End"."""
    return any(map(ends_sentence, [line for line in lines if line][-2:]))


def single_spaced(lines: list[str]) -> list[str]:
    """Without the blank after each line, where that parts the halves of a sentence."""
    pairs = pairwise(line for line in lines if line)
    is_wrapped = any(len(line) >= NARROWEST_PAGE and _runs_on(line, then) for line, then in pairs)
    is_double_spaced = not any(line and following for line, following in pairwise(lines))
    if is_wrapped and is_double_spaced and has_full_stops(lines):
        return "\n".join(lines).replace("\n\n", "\n").split("\n")
    return lines


def paragraphs(lines: list[str]) -> Iterator[list[str]]:
    """Blank lines part them. Where there are none, as in Word's text, each line is one."""
    blocks = [list(block) for is_text, block in groupby(lines, bool) if is_text]
    is_wrapped = any(_runs_on(*pair) for block in blocks for pair in pairwise(block))
    width = max(map(len, lines)) if is_wrapped and has_full_stops(lines) else None
    for block in blocks:
        whole = block if width is None else list(_unwrapped(block, width))
        if len(blocks) > 1:
            yield whole
        else:
            yield from ([line] for line in whole)


def _runs_on(line: str, following: str) -> bool:
    return not ends_sentence(line) and (following[0].islower() or line.endswith(","))


def _unwrapped(lines: list[str], width: int) -> Iterator[str]:
    """Joins each line that stops in mid-sentence, or that had no room for the next word."""
    parts = [lines[0]]
    for line, following in pairwise(lines):
        had_room = len(f"{line} {following.split()[0]}") <= width
        if had_room and ends_sentence(line):
            yield " ".join(parts)
            parts = []
        parts.append(following)
    yield " ".join(parts)
