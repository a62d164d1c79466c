"""The words that name someone or something to be seen, and what their form says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from core.language.prose.neural.questions import Node, NodeType
from core.language.prose.neural.word_list import noun_of
from core.language.syntax.lexicon import PHRASING
from core.language.syntax.words import HE, SHE
from core.story.entity import Nature
from core.story.event import Words
from core.story.nouns import DRAWN, LIQUIDS, SERVED, VESSELS, Sort, sort_of

ORDINALS = frozenset({"first", "second", "third", "fourth", "fifth", "sixth", "seventh"})
FIRST_PERSON = frozenset({"i", "me", "my", "myself"})
FIRST_PLURAL = frozenset({"we", "us", "our", "ourselves"})

_SINGULARS = HE | SHE | FIRST_PERSON | ORDINALS | {"it", "its", "one", "himself", "herself"}
_PLURALS = FIRST_PLURAL | {"they", "them", "their", "themselves", "both", "others"}


@dataclass(frozen=True)
class Naming:
    first: int  # the number of its first word
    word: int  # and of its last
    words: Words
    chance: float  # that it is of something seen
    nature: Nature
    head: str  # its last word, in lower case
    noun: str = ""  # singular, and whole if it is a compound; blank for a name or a pronoun
    name: str = ""  # as it is written
    modifiers: tuple[str, ...] = ()  # the words between its determiner and its noun
    determiner: str = ""
    drawn_as: str = ""  # "soup" for "a bowl of soup", and "pot" for "a pot of honey"
    is_new: bool = False  # as "a fox" is, unless it says what someone is

    @property
    def node(self) -> Node:
        return Node(self.word, self.word, NodeType.MENTION)

    @property
    def nouns(self) -> set[str]:
        """Those by which it may be mentioned again."""
        return {self.noun, self.drawn_as} - {""}

    @property
    def number(self) -> int | None:
        """The one that it states: 3 for "three goats"."""
        digits = (int(each) for each in self.modifiers if each.isdecimal() and len(each) < 7)
        spelt = (PHRASING.numbers[each] for each in self.modifiers if each in PHRASING.numbers)
        return next(chain(digits, spelt), None)

    @property
    def count(self) -> int | None:
        """How many it means, by its form. It is 2 for a bare plural, and None if that is open."""
        if self.name or self.head in _SINGULARS:
            return 1
        if self.head in _PLURALS:
            return 2
        if self.noun and noun_of(self.head) != self.head:
            return max(self.number or 2, 2)
        is_open = self.noun in PHRASING.uncounted or self.noun in PHRASING.groups
        return self.number if is_open or not self.noun else 1

    @property
    def is_plural(self) -> bool:
        return (self.count or 1) > 1

    @property
    def is_generic(self) -> bool:
        """Whether it is a bare plural, which may mean the whole kind: "hens lay eggs"."""
        return bool(self.noun) and self.is_plural and not (self.determiner or self.number)

    @property
    def looks_back(self) -> bool:
        """Whether it is a noun that would mean an earlier one: "the fox", but not "his hat"."""
        is_definite = self.determiner in ("", "the", "this", "that", "these", "those", "all")
        return (
            bool(self.noun)
            and is_definite
            and PHRASING.fresh.isdisjoint({*self.modifiers} - ORDINALS)
        )


def without_portions(mentions: Sequence[Naming], words: Sequence[str]) -> list[Naming]:
    """With "a piece of cheese" or "a bowl of soup" as one mention. `words` are in lower case."""
    kept: list[Naming] = []
    for mention in mentions:
        is_next = kept and kept[-1].word + 2 == mention.first
        if is_next and (one := _as_one(kept[-1], words[mention.first - 1], mention)):
            kept[-1] = one
        else:
            kept.append(mention)
    return kept


def _as_one(first: Naming, joint: str, second: Naming) -> Naming | None:
    if joint == "of" and first.noun in VESSELS and second.noun in SERVED:
        return replace(first, drawn_as=second.noun, chance=max(first.chance, second.chance))
    if joint == "in" and first.noun in SERVED and second.noun in VESSELS:
        return replace(second, first=first.first, drawn_as=first.noun)
    if joint == "of" and sort_of(first.noun) is Sort.THING and second.noun in LIQUIDS:
        chance = max(first.chance, second.chance)
        return replace(second, first=first.first, drawn_as=first.noun, chance=chance)
    is_amount = (first.noun or first.head) in PHRASING.amounts and sort_of(first.noun) not in DRAWN
    return replace(second, first=first.first) if joint == "of" and is_amount else None
