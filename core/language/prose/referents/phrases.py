"""Finds the whole phrase of each word that the network takes to end a mention."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from core.language.prose.neural.guesses import Guesses
from core.language.prose.neural.questions import Question
from core.language.prose.neural.word_list import WordList, classes_of, noun_of
from core.language.prose.referents.mentions import ORDINALS, Naming
from core.language.syntax.lexicon import KINDS, PHRASING, entries
from core.language.syntax.words import PRONOUNS
from core.story.entity import Nature
from core.story.nouns import BEINGS, MATERIALS, SORTS, Sort, sort_of
from core.story.ways import RELATION_WORDS

_DETERMINERS = frozenset(
    entries("""the this that these those his her its their my our your 's a an some another each
    every many several all both""")
)
_PRONOUNS = (PRONOUNS - {"two"}) | {"who", "which", "you", "our", "your"}
_STAND_INS = frozenset(
    entries("""that this these those each some many myself himself herself itself themselves other
    others another rest someone somebody something everything last either neither both all none
    latter former""")
).union(_PRONOUNS, ORDINALS, PHRASING.numbers)
_NO_MODIFIERS = (RELATION_WORDS | _DETERMINERS | _PRONOUNS).union(("like", "then", "so", "but"))
_BEFORE_A_ROLE = frozenset({"is", "was", "am", "be", "as", ",", "became", "quite", "such"})
_TITLES = (PHRASING.kin - {"friend", "child", "kid"}) | {"dr"}
_EPITHETS = PHRASING.sizes | PHRASING.aged | PHRASING.youthful
_WORTH_A_LOOK = 0.1  # a chance: it is kept if something surer turns out to need it
_LONGEST = 5  # words before the last


def name_at(words: range, passage: WordList) -> Naming:
    """Words that are known to be someone's name."""
    first, last = words[0], words[-1]
    span, head = passage.span(first, last), passage.lower[last]
    return Naming(first, last, span, 1.0, Nature.BEING, head, name=span.of(passage.text))


@dataclass(frozen=True)
class Phrases:
    """Of one sentence."""

    guesses: Guesses
    start: int  # its first word
    own_names: Collection[str] = ()  # in lower case: those that the user's library has

    def mentions(self, words: Sequence[int]) -> list[Naming]:
        """Those that may end at these words, in order."""
        lower, unseen = self.guesses.passage.lower, self.guesses.of(Question.MENTION, "")
        own_heads = {name.rpartition(" ")[2] for name in self.own_names}
        found: list[Naming] = []
        for word in reversed(words):
            is_likely = 1 - unseen[word] > _WORTH_A_LOOK or lower[word] in own_heads
            is_no_figure = self._is_held_water(word) or self._is_one_limb(word)
            if not is_likely or self._material(word - 2) or is_no_figure:
                continue
            mention = self.ending_at(word)
            is_part = found and mention.head not in _PRONOUNS and word >= found[-1].first
            if is_part and found[-1].chance < mention.chance / 2:
                found[-1] = mention
            elif not is_part and mention.chance > _WORTH_A_LOOK:
                found.append(mention)
        return found[::-1]

    def ending_at(self, word: int) -> Naming:
        guesses, passage = self.guesses, self.guesses.passage
        earlier = range(word - 1, max(self.start, word - _LONGEST) - 1, -1)
        for first in (*reversed(earlier), word):
            if self._is_an_own_name(first, word):
                return name_at(range(first, word + 1), passage)
        chances = {nature: float(guesses.of(Question.MENTION, nature)[word]) for nature in Nature}
        nature, head = max(chances, key=chances.__getitem__), passage.lower[word]
        bare = Naming(word, word, passage.span(word, word), sum(chances.values()), nature, head)
        if head in _PRONOUNS:
            return bare
        first = min(takewhile(lambda each: self._is_of_a_name(each, word), earlier), default=word)
        is_named = self._is_written_as_a_name(first, word) or guesses.of(Question.NAMED)[word] > 0.5
        if nature is Nature.BEING and is_named and head not in _STAND_INS:
            return replace(name_at(range(first, word + 1), passage), chance=bare.chance)
        return self._described(bare, min(takewhile(self._modifies, earlier), default=word))

    def _described(self, bare: Naming, first: int) -> Naming:
        """With the modifiers that begin at a word, and any determiner before them."""
        passage = self.guesses.passage
        before, singular = passage.lower[first : bare.word], noun_of(bare.head)
        compounds = (" ".join([*before[at:], singular]) for at in range(len(before)))
        noun = next((each for each in compounds if each in SORTS), singular)
        modifiers = (*before[: len(before) - noun.count(" ")], self._material(bare.word))
        determiner = self._word(first - 1) if self._word(first - 1) in _DETERMINERS else ""
        if determiner not in ("", "'s"):
            first -= 1
        is_indefinite = determiner in ("a", "an", "another")
        return replace(
            bare,
            first=first,
            words=passage.span(first, bare.word),
            noun="" if bare.head in _STAND_INS else noun,
            modifiers=tuple(filter(None, modifiers)),
            determiner=determiner,
            is_new=is_indefinite and self._word(first - 1) not in _BEFORE_A_ROLE,
        )

    def _material(self, word: int) -> str:
        """That of "a hut of mud", which is no thing of its own."""
        noun, of, material = (noun_of(self._word(word + each)) for each in range(3))
        is_stated = of == "of" and material in MATERIALS and sort_of(noun) is Sort.BUILDING
        return material if is_stated else ""

    def _is_held_water(self, word: int) -> bool:
        """That of "a jug of water", which would be drawn as a pool."""
        holder, of, liquid = (noun_of(self._word(word + each)) for each in (-2, -1, 0))
        return of == "of" and liquid == "water" and sort_of(holder) is Sort.THING

    def _is_one_limb(self, word: int) -> bool:
        """That of "one of her horns"."""
        one, of, _, noun = (noun_of(self._word(word + each)) for each in range(4))
        return (one, of) == ("one", "of") and sort_of(noun) is Sort.BODY

    def _is_an_own_name(self, first: int, last: int) -> bool:
        """Spot may be, but neither "a spot" nor "spot" is."""
        passage = self.guesses.passage
        text = passage.span(first, last).of(passage.text)
        is_a_word = text.islower() and classes_of(text)
        has_article = self._word(first - 1) in ("a", "an", "the")
        return text.lower() in self.own_names and not (has_article or is_a_word)

    def _is_written_as_a_name(self, first: int, last: int) -> bool:
        """ "Mr Fox" and "Ma" are, but not "the old Fox", "two Goats" or a sentence's first word."""
        passage, head = self.guesses.passage, self._word(last)
        begins_a_clause = first == last and (first == self.start or passage.is_mark(first - 1))
        earlier = range(first - 1, self.start - 1, -1)
        phrase = min(takewhile(self._modifies, earlier), default=first)
        return (
            passage.words[last].text.istitle()
            and (head in _TITLES or not begins_a_clause)
            and (noun_of(head) == head or noun_of(head) not in SORTS)
            and self._word(phrase - 1) not in _DETERMINERS
        )

    def _is_of_a_name(self, word: int, head: int) -> bool:
        """A title, or a word with a capital that is not only there to begin a sentence."""
        passage = self.guesses.passage
        text, lower = passage.words[word].text, passage.lower[word].rstrip(".")
        if not text[0].isalpha() or lower in _DETERMINERS or lower in _STAND_INS:
            return False
        if not text[0].isupper():
            is_uncased = passage.words[head].text.islower()
            return lower in _TITLES and is_uncased and self._word(word - 1) not in _DETERMINERS
        if word > self.start and not passage.is_mark(word - 1):
            return True
        is_of_names = text.endswith(".") or lower in KINDS or SORTS.get(lower) in BEINGS
        is_someone = self.guesses.of(Question.MENTION, Nature.BEING)[word] > 0.1
        is_named = is_someone and self.guesses.of(Question.NAMED)[word] > 0.9
        return is_of_names or lower in _EPITHETS or bool(is_named)

    def _modifies(self, word: int) -> bool:
        lower = self._word(word)
        if lower in _NO_MODIFIERS or self.guesses.of(Question.EVENT)[word] > 0.3:
            return False
        if lower in ORDINALS or lower in PHRASING.numbers or lower in MATERIALS:
            return True
        is_noun = lower in SORTS and self.guesses.of(Question.MENTION, "")[word] > 0.5
        is_first_part = f"{lower} {noun_of(self._word(word + 1))}" in SORTS
        is_adjective = "ADJ" in classes_of(lower) or "-" in lower[1:-1] or lower == "other"
        return bool(is_noun) or is_first_part or is_adjective or lower.isdecimal()

    def _word(self, number: int) -> str:
        lower = self.guesses.passage.lower
        return lower[number] if self.start <= number < len(lower) else ""
