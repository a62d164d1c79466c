"""What the words around a verb settle, where they are surer than the network."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from core.language.prose.neural.word_list import WordList, classes_of, noun_of, verb_of
from core.language.prose.referents.mentions import Naming
from core.language.prose.voice import is_passive, is_stated, lead_in
from core.story.actions import IDIOMS, ROWS_OF_VERB, Action
from core.story.entity import Nature
from core.story.nouns import MOODS, Sort, sort_of
from core.story.ways import AIMS, RELATION_WORDS, SOURCES, WAYS

PARTICLES = ("up", "down", "out", "off", "away", "back")
PREPOSITIONS = frozenset({"in", "on", "by", "for", "upon", "under", "about", "across"})
"""Relations that say nothing with no target, unless they are written so: "went in"."""

_BEFORE_A_TARGET = AIMS | SOURCES | {each for way in WAYS.values() for each in way.words}
_ALONE = frozenset(each for way in WAYS.values() for each in way.alone)
_POSSESSIVES = ("his", "its", "their", "my", "our")  # "her" may be an object
_OPENERS = frozenset({"a", "an", "the", "some", "many", "all", "most", "several", "one"})
_ENDS_OF_A_PHRASE = (RELATION_WORDS - {"of"}) | {"that", "who", "which", "as", "but", "when"}
_LONGEST_RELATION, _LONGEST_OPENING, _AGENT_WITHIN = 3, 4, 8  # words


class Wording:
    """Of one sentence, whose mentions are in the order of the text."""

    def __init__(self, passage: WordList, words: range, mentions: Sequence[Naming]) -> None:
        self.mentions = mentions
        self._lower, self._words = passage.lower, words
        self._sentence = passage.lower[words.start : words.stop]
        self._begun_by = {each.first: each for each in mentions}  # "his hat", rather than "his"
        self._ended_by = {each.word: each for each in mentions}

    def preposition(self, mention: Naming) -> str:
        """The one before it, or before its owner: "on", of "on the king's horse"."""
        first = mention.first
        if self._word(first - 1) == "'s" and (owner := self._ended_by.get(first - 2)):
            first = owner.first
        starts = range(first - _LONGEST_RELATION, first)
        phrases = (" ".join(map(self._word, range(start, first))) for start in starts)
        return next((each for each in phrases if each in _BEFORE_A_TARGET and each != "of"), "")

    def particle(self, verb: int) -> str:
        """The "away" of "ran away", and the "down" of "blew it down". It leads to no mention."""
        at = self._begun_by[verb + 1].word + 1 if verb + 1 in self._begun_by else verb + 1
        word = self._word(at)
        if f"{verb_of(self._lower[verb])} {word}" in ROWS_OF_VERB:
            return word if at == verb + 1 or at + 1 not in self._begun_by else ""
        has_a_noun = word in PREPOSITIONS and self._is_a_noun(at + 1)  # "cried in despair"
        governs = has_a_noun or self._word(at + 1) in (*_OPENERS, *_POSSESSIVES)
        return word if word in _ALONE and not governs else ""

    def idiom(self, verb: int) -> Action | None:
        """What "fell asleep" or "took a nap" shows, or "slipped away" before a preposition."""
        lemma, particle = verb_of(self._lower[verb]), self._word(verb + 1)
        if particle in PARTICLES and self._word(verb + 2) in _BEFORE_A_TARGET:
            rows = ROWS_OF_VERB.get(f"{lemma} {particle}", [])
            return next((row for row in rows if row.is_journey and not row.takes), None)
        at = verb + (2 if self._word(verb + 1) in ("a", "to", "fast") else 1)
        if particle in ("to", "on", "upon") and self._word(verb + 2) in _POSSESSIVES:
            at = verb + 3  # "fell to his knees"
            idiom = IDIOMS.get(f"{lemma} {noun_of(self._word(at))}")
            return idiom if sort_of(noun_of(self._word(at))) is Sort.BODY else None
        word, mention = self._word(at), self._begun_by.get(at)
        after = self._word(at + 1)  # "dead tired"
        is_an_adverb = word == "dead" and "ADJ" in classes_of(after) and after not in RELATION_WORDS
        if is_an_adverb or (word == "free" and mention and mention.word > at):  # "free tickets"
            return None
        return IDIOMS.get(f"{lemma} {noun_of(word)}")

    def subjects(self, verb: int) -> list[Naming]:
        """What is named just before a verb, with the rest of its list: "Tom, Ann and Ben ran"."""
        listed: list[Naming] = []
        at = self._lead_in(verb) - 1
        group = self._ended_by.get(at)
        if group and (self._word(group.first - 2), self._word(group.first - 1)) == ("one", "of"):
            at = group.first - 2
        while mention := self._ended_by.get(at):
            if listed and mention.nature is not listed[0].nature:
                break
            listed.append(mention)
            at = self._phrase_start(mention) - 1
            if self._word(at) not in (("and", ",") if listed[1:] else ("and",)):
                break
            at -= 2 if self._word(at - 1) == "," else 1
        if listed[1:] and not self._may_be_a_subject(listed[-1]):  # "saw Tom and Ann waved"
            del listed[1:]
        return listed[::-1] if listed and self._may_be_a_subject(listed[-1]) else []

    def unlike(self, verb: int) -> Iterator[tuple[Naming, Naming]]:
        """Each pronoun with the mention that it cannot mean: "he caught him", "he hit the fox"."""
        subjects, goal = self.subjects(verb), self.goal(verb)
        is_aimed = goal and self.preposition(goal) in ("to", "at")
        partner = self.object(verb) or (goal if is_aimed else None)
        if len(subjects) != 1 or partner is None:
            return
        is_an_owner = partner.head == "her" and self._is_a_noun(partner.word + 1)
        if partner.head in ("him", "her") and not is_an_owner:
            yield partner, subjects[0]
        elif subjects[0].head in ("he", "she") and (partner.noun or partner.name):
            yield subjects[0], partner

    def shares_its_subject(self, verb: int) -> bool:
        """Whether it goes on from an earlier verb: "and then sat", "but was caught"."""
        return self._word(self._lead_in(verb) - 1) in ("and", "but")

    def reflexive(self, verb: int) -> Naming | None:
        """The "himself" of "hid himself"."""
        mention = self._begun_by.get(verb + 1)
        return mention if mention and mention.head.endswith(("self", "selves")) else None

    def is_passive(self, verb: int) -> bool:
        return is_passive(self._sentence, verb - self._words.start)

    def is_stated(self, verb: int) -> bool:
        return is_stated(self._sentence, verb - self._words.start)

    def patients(self, verb: int) -> list[Naming]:
        """The subjects of a passive verb, which may stand before a comma or a "who"."""
        at = self._lead_in(verb)
        at -= self._word(at - 1) in ("who", "which", "that")
        at -= self._word(at - 1) == ","
        if self._word(at - 1) == "and" and self.is_passive(max(at - 2, self._words.start)):
            return self.patients(at - 2)
        return self.subjects(at)

    def has_an_unseen_subject(self, verb: int) -> bool:
        """As "many plans were discussed" has."""
        at = self._lead_in(verb) - 1
        return at not in self._ended_by and self._is_a_noun(at)

    def agent(self, verb: int) -> Naming | None:
        """Who follows the "by" after a passive verb. Nobody does "was amazed"."""
        if self._lower[verb] in MOODS:
            return None
        clause = takewhile(
            lambda at: self._word(at).isalpha() and self._word(at) not in ("and", "but", "when"),
            range(verb + 1, verb + _AGENT_WITHIN),
        )
        by = next((at for at in clause if self._word(at) == "by"), None)
        return None if by is None else self._named_at(by + 1)

    def owner(self, verb: int) -> Naming | None:
        """Whose the object is, unless that is part of them: the boy, of "ate the boy's lunch"."""
        first = self._phrase_at(verb + 1)
        rows = ROWS_OF_VERB.get(verb_of(self._lower[verb]), [])
        if first is None or not any(row.is_transitive for row in rows):  # "heard his cries"
            return None
        has_an_ending = self._word(first.word + 1) == "'s"
        if not (has_an_ending or first.head in _POSSESSIVES):
            return None
        owned = [self._word(first.word + has_an_ending + each) for each in (1, 2)]
        is_a_part = Sort.BODY in (sort_of(noun_of(each)) for each in owned)
        return first if owned[0].isalpha() and not is_a_part else None

    def object(self, verb: int) -> Naming | None:
        """What is named just after a verb, or after its particle: "ate up the pie"."""
        is_after_a_particle = self._word(verb + 1) in PARTICLES and self.needs_an_object(verb)
        return self._named_at(verb + 1 + is_after_a_particle)

    def recipient(self, verb: int) -> Naming | None:
        """Who is named between a verb and its object: "gave the hen a chance"."""
        mention = self._named_at(verb + 1)
        if not mention or mention.nature is not Nature.BEING or mention.head in _POSSESSIVES:
            return None
        gift = self._begun_by.get(mention.word + 1)
        has_an_article = self._word(mention.word + 1) in ("a", "an", "some", "the")
        is_first_of_two = has_an_article or (gift and gift.nature is Nature.THING)
        is_given = "give" in (row.name for row in ROWS_OF_VERB.get(verb_of(self._lower[verb]), []))
        return mention if is_first_of_two and is_given else None

    def needs_an_object(self, verb: int) -> bool:
        """Whether every action that it may mean is done to something."""
        lemma = verb_of(self._lower[verb])
        rows = ROWS_OF_VERB.get(f"{lemma} {self._word(verb + 1)}") or ROWS_OF_VERB.get(lemma)
        return bool(rows and all(row.mentions("object") for row in rows))

    def _named_at(self, first: int) -> Naming | None:
        """What a phrase that begins at a word names: the horse, of "the king's horse"."""
        mention = self._phrase_at(first)
        if mention and self._word(mention.word + 1) == "'s":
            return self._begun_by.get(mention.word + 2) or mention
        return mention

    def _phrase_at(self, first: int) -> Naming | None:
        """The mention that begins there, or after "a cowrie", "some of" or "the leaves of"."""
        if first in self._begun_by or self._word(first) not in _OPENERS:
            return self._begun_by.get(first)
        for at in range(first + 1, first + _LONGEST_OPENING + 1):
            word, is_after_of = self._word(at), self._word(at - 1) == "of"
            if mention := self._begun_by.get(at):
                return mention if is_after_of or (mention.noun and not mention.determiner) else None
            if not word.isalpha() or word in _ENDS_OF_A_PHRASE:
                break
        return None

    def _is_a_noun(self, word: int) -> bool:
        """Whether it may be one, or begin its phrase."""
        lower = self._word(word)
        return lower not in RELATION_WORDS and not classes_of(lower).isdisjoint({"NOUN", "ADJ"})

    def _lead_in(self, verb: int) -> int:
        return self._words.start + lead_in(self._sentence, verb - self._words.start)

    def goal(self, verb: int) -> Naming | None:
        """What a preposition leads to, just after a verb or after its object."""
        thing = self.object(verb)
        at = thing.word if thing else verb
        starts = range(at + 2, at + 2 + _LONGEST_RELATION)
        first = next((each for each in starts if each in self._begun_by), None)
        if first is None or not RELATION_WORDS.issuperset(self._lower[at + 1 : first]):
            return None
        goal = self._named_at(first)
        return (
            goal if goal and self.preposition(goal) and "and" not in self._lower[at:first] else None
        )

    def _phrase_start(self, mention: Naming) -> int:
        """That of "my friend Ama", for Ama."""
        before = self._ended_by.get(mention.first - 1)
        return before.first if before and before.noun and mention.name else mention.first

    def _may_be_a_subject(self, mention: Naming) -> bool:
        before = self._word(self._phrase_start(mention) - 1)
        is_governed = before in RELATION_WORDS - {"and"} or verb_of(before) in ROWS_OF_VERB
        return not is_governed and mention.nature is not Nature.PLACE

    def sayer(self, verb: int, speech: range) -> Naming | None:
        """Who is named beside a verb of speaking: "said the fox", "the fox said"."""
        if not any(row.speaks for row in ROWS_OF_VERB.get(verb_of(self._lower[verb]), [])):
            return None
        before, after = self._ended_by.get(verb - 1), self._begun_by.get(verb + 1)
        is_inverted = 0 < verb - speech[-1] <= 3 and not before
        if is_inverted and after and self._word(after.word + 1) != "'s":
            return after
        return before if before and self.subjects(verb) == [before] else None

    def _word(self, number: int) -> str:
        return self._lower[number] if number in self._words else ""
