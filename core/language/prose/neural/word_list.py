"""Prose as the story network sees it: a row of words and marks, with some clues to each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache

import lemminflect
import numpy as np
from numpy.typing import NDArray

from core.language.syntax.lexicon import KINDS, infinitive, singular
from core.language.syntax.quotations import DASHES, Quotation, quotations_in
from core.language.syntax.words import QUOTE, WORD, Token
from core.story.actions import ROWS_OF_VERB
from core.story.event import Words
from core.story.nouns import FEMALE, MALE, MOODS, SORTS, Sort

_WORD_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
CLUES = 2 + 9 + len(_WORD_CLASSES) + len(Sort)

_WORD_OR_MARK = re.compile(rf"[.!?…]+ | (?=[^\s;])(?:{WORD.pattern}) | \S", WORD.flags)
_PLAIN_MARKS = str.maketrans("“”„«»\u2018\u2019", '"""""\'\'')


class WordList:
    """Every quotation is in plain double marks here, whatever the text has."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.quotations = list(quotations_in(text))
        self.words = list(_words(text, self.quotations))
        self.lower = [word.text.lower() for word in self.words]
        self._starts = [word.start for word in self.words]
        self._ends = [word.end for word in self.words]

    def __len__(self) -> int:
        return len(self.words)

    def within(self, span: Words) -> range:
        """The words that some characters overlap."""
        return range(bisect_right(self._ends, span.start), bisect_left(self._starts, span.end))

    def span(self, first: int, last: int) -> Words:
        return Words(self.words[first].start, self.words[last].end)

    def is_mark(self, word: int) -> bool:
        return not any(map(str.isalnum, self.lower[word]))

    def trimmed(self, words: range) -> range:
        """Without the marks at either end."""
        kept = [word for word in words if not self.is_mark(word)]
        return range(kept[0], kept[-1] + 1) if kept else range(0)

    @cached_property
    def gaps(self) -> list[str]:
        """What comes before each word: a line break, a space or nothing."""
        between = zip([0, *self._ends], self._starts, strict=False)
        gaps = (self.text[end:start] for end, start in between)
        plain = ["\n" if "\n" in gap else " " * bool(gap) for gap in gaps]
        for quotation in self.quotations:  # a dash has a space after it
            for word in self.within(quotation.inside)[:1]:
                plain[word] = ""
        return plain

    @cached_property
    def quoted(self) -> NDArray[np.bool_]:
        quoted = np.zeros(len(self), bool)
        for quotation in self.quotations:
            quoted[self.within(quotation.inside)] = True
        return quoted

    def clues(self) -> NDArray[np.bool_]:
        """[words, CLUES]: what the tables and the layout of the text say of each word."""
        opens_line = np.array([gap == "\n" for gap in self.gaps], bool)
        of_words = np.array([_clues(word.text) for word in self.words], bool)
        return np.column_stack([self.quoted, opens_line, of_words.reshape(len(self), CLUES - 2)])


def _words(text: str, quotations: list[Quotation]) -> Iterator[Token]:
    def between(start: int, end: int) -> Iterator[Token]:
        for found in _WORD_OR_MARK.finditer(text, start, end):
            word = found[0].rstrip("\n")
            yield Token(word.translate(_PLAIN_MARKS), found.start(), found.start() + len(word))

    at = 0
    for quotation in quotations:
        inside = quotation.inside
        yield from between(at, quotation.start)
        yield Token(QUOTE, quotation.start, inside.start)
        yield from between(*inside)
        if quotation.is_closed or text[quotation.start] in DASHES:
            yield Token(QUOTE, inside.end, quotation.end)
        at = quotation.end
    yield from between(at, len(text))


@lru_cache(maxsize=50_000)
def noun_of(word: str) -> str:
    """The singular of a word in lower case."""
    return singular(word) if word.isalpha() or "-" in word[1:-1] else word


@lru_cache(maxsize=50_000)
def verb_of(word: str) -> str:
    return infinitive(word) if word.lstrip("'").isalpha() else word


@lru_cache(maxsize=50_000)
def classes_of(word: str) -> frozenset[str]:
    """Those that the dictionary gives a word in lower case: "NOUN", "VERB", "ADJ" and so on."""
    return frozenset(lemminflect.getAllLemmas(word))


@lru_cache(maxsize=50_000)
def _clues(text: str) -> tuple[bool, ...]:
    word = text.lower()
    sort, name = SORTS.get(noun_of(word)), KINDS.get(word)
    rows = ROWS_OF_VERB.get(verb_of(word), [])
    return (
        text[:1].isupper(),
        noun_of(word) != word,
        name in MALE,
        name in FEMALE,
        name in (Sort.BOY, Sort.GIRL),
        word in MOODS,
        any(row.is_shown for row in rows),
        any(row.speaks for row in rows),
        any(row.is_journey for row in rows),
        *(each in classes_of(word) for each in _WORD_CLASSES),
        *(sort is each for each in Sort),
    )
