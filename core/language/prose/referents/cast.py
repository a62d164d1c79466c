"""Gathers mentions into referents, so that one person is one entity under any description."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from core.language.prose.neural.guesses import Guesses, Pointers
from core.language.prose.neural.questions import Node, NodeType, Pointer, Question
from core.language.prose.referents.mentions import FIRST_PERSON, FIRST_PLURAL, ORDINALS, Naming
from core.language.prose.referents.referent import UNLIKELY, Referent, name_words
from core.story.entity import Entity, Nature
from core.story.nouns import FEMALE, KIN, MALE, PARENTS, PEOPLE, RELATIVES, Sort, sort_of

_SHARE = 0.3  # of the likeliest's chance, which each of several must have
_SAME_NOUN = 0.15  # added to the chance that "the fox" is the last fox
_NEW_AFTER_ALL = 0.1  # what is then left of the chance that it is another
_NEW_NAME = 0.05  # the least chance that a name is a newcomer's, so that it outweighs a clash
_APPOSED = 0.03  # the least chance at which "her aunt, Ama" is one person
_OTHERWISE = 0.01  # the least chance at which a pronoun goes to another, for the grammar's sake
_LISTED_WITHIN = 5  # words: before an "and", Ama is the second of a list
_OF_ONE_SPECIES = KIN | {"child", "baby", "friend", "neighbour", "neighbor", "companion"}
_KEEPERS = ("master", "mistress", "owner")
_NAMING = re.compile(r"(, )?((who |that )?(is|was) )?(called|named)|(whose )?name (is|was)")
_I_AM = re.compile(r"\b(my name is|i (am|'m)( called)?)$")

Options = dict[Referent | None, float]
"""The chance of each referent, the likeliest first. None is nobody, or somebody new."""


class StoryCast:
    def __init__(
        self, guesses: Guesses, pointers: Pointers, known: Sequence[Entity], *, has_a_teller: bool
    ) -> None:
        """`has_a_teller` says whether any mention is of "I"."""
        self.known = {each.id: Referent.of(each) for each in known}
        self.referents = [self.known[each.id] for each in known if not each.is_place]
        self.meant: dict[Node, tuple[Referent, ...]] = {}  # by each mention; who says each speech
        self.options: dict[Node, Options] = {}  # what each was chosen from
        self._guesses, self._pointers = guesses, pointers
        self._has_a_teller = has_a_teller
        self._chances: dict[Node, float] = {}
        self._last: Naming | None = None
        self._by_word: dict[str, dict[Referent, None]] = defaultdict(dict)  # the last comes last
        for referent in self.referents:
            self._index(
                referent, (*referent.nouns, *(word for name in referent.names for word in name))
            )

    def take(self, mention: Naming, unlike: Naming | None = None) -> None:
        """Works out whom the next mention means. It is someone else than `unlike` does."""
        options = self._weighed(mention)
        if unlike:
            options = self._other_than(unlike, options)
        named = self._namesake(mention, options) or self._introduced(mention, options)
        if certain := named or self._parent(mention) or self._keeper(mention):
            options = {certain: 1.0}
        if mention.is_plural:
            meant = self._counted_out(mention) or self._several(mention, options)
        else:
            meant = chosen(options, are_several=mention.count is None and self._is_split(mention))
        if mention.head in FIRST_PLURAL and self._has_a_teller:
            meant = tuple(dict.fromkeys((self._teller(), *meant)))
        if not meant:
            owners = self._owners(mention) if mention.noun in _OF_ONE_SPECIES else []
            meant = (Referent(relative=next(iter(owners or self._havers(mention)), None)),)
            self.referents += meant
        self.options[mention.node] = options
        self.tie(mention, meant)
        self._last = mention

    def tie(self, mention: Naming, meant: tuple[Referent, ...]) -> None:
        self.meant[mention.node], self._chances[mention.node] = meant, mention.chance
        if len(meant) == 1 and not (mention.is_plural and meant[0] in self.called("i")):
            meant[0].take(mention)
            teller = ["i"] if self._is_the_teller(mention) else []
            self._index(meant[0], (*mention.nouns, *name_words(mention.name), *teller))

    def led_to(self, pointer: Pointer, seeker: Node, *, are_several: bool = False) -> Options:
        """Whom a pointer leads to. Unless it seeks several, a mention of several counts little."""
        options: Options = defaultdict(float)
        for node, chance in self._pointers[pointer, seeker].items():
            if node == seeker:
                options[None] += chance
                continue
            meant = self.meant.get(node, ())
            weight = self._chances.get(node, 1) ** 0.5 / (1 if are_several else max(len(meant), 1))
            for referent in meant:
                options[referent] += chance * weight
        return ranked(options)

    def called(self, noun: str) -> list[Referent]:
        """Those that have gone by a noun, the last first."""
        return list(reversed(self._by_word[noun]))

    def _teller(self) -> Referent:
        """Who says "I", though "we" may come first."""
        if not self.called("i"):
            self.referents.append(Referent())
            self._index(self.referents[-1], ["i"])
        return self.called("i")[0]

    def _weighed(self, mention: Naming) -> Options:
        """The network's antecedents, as far as the words agree with them."""
        options = self.led_to(Pointer.ANTECEDENT, mention.node, are_several=mention.is_plural)
        if mention.name:
            options[None] = max(options.get(None, 0), _NEW_NAME)
        alike = self._alike(mention)
        if marked := [each for each in alike if each.modifiers & {*mention.modifiers}]:
            options = {each: options.get(each, 0) + _SAME_NOUN for each in marked}
        elif alike:
            alike.sort(key=lambda each: each.fit(mention), reverse=True)
            options[None] = options.get(None, 0) * _NEW_AFTER_ALL
            options[alike[0]] = options.get(alike[0], 0) + _SAME_NOUN
        elif mention.determiner == "'s" and len(self.called(mention.noun)) > 1:
            last, *others = self.called(mention.noun)  # an owner is named to tell it from the last
            share = options.pop(last, 0) / len(others)
            options |= {each: options.get(each, 0) + share for each in reversed(others)}
        options = {each: options[each] for each in options if self._may_be_owned(each, mention)}
        fits = {each: each.fit(mention) if each else 1 for each in options}
        return ranked({each: chance * fits[each] for each, chance in options.items()})

    def _other_than(self, mention: Naming, options: Options) -> Options:
        """Without whom a mention means, or will, so long as that leaves someone."""
        ahead = (each for word in name_words(mention.name) for each in self.called(word))
        meant = self.meant.get(mention.node) or (*ahead, *self._alike(mention)[:1])
        others = {each: chance for each, chance in options.items() if each not in (*meant, None)}
        return others if max(others.values(), default=0) > _OTHERWISE else options

    def _owners(self, mention: Naming) -> list[Referent]:
        """Those of "his brother", who is none of them. One who is a brother may be misread."""
        owner = mention.first - 2 if mention.determiner == "'s" else mention.first
        owners = self.meant.get(Node(owner, owner, NodeType.MENTION), ())
        return [each for each in owners if mention.noun and mention.noun not in each.nouns]

    def _havers(self, mention: Naming) -> Sequence[Referent]:
        """Those of "a king had a son"."""
        verb, subject = mention.first - 1, mention.first - 2
        is_had = mention.noun in RELATIVES and self._guesses.passage.lower[verb] in ("had", "has")
        return self.meant.get(Node(subject, subject, NodeType.MENTION), ()) if is_had else ()

    def _may_be_owned(self, referent: Referent | None, mention: Naming) -> bool:
        """Nobody is their own brother. An animal's is of its species, or has been called kin."""
        owners = self._owners(mention)
        if referent is None or referent in owners:
            return referent is None
        theirs = {species for owner in owners for species in owner.species}
        if not (theirs and mention.noun in KIN):
            return True
        if referent.species:
            return not theirs.isdisjoint(referent.species)
        return not referent.names or not KIN.isdisjoint(referent.nouns.union(*referent.names))

    def _parent(self, mention: Naming) -> Referent | None:
        """Whom "his father" means, if he came into the story as a man's son, or after a drake."""
        barred = {"father": FEMALE, "dad": FEMALE, "mother": MALE, "mum": MALE}.get(mention.noun)
        children = (each for each in self._owners(mention) if each.nouns & {"son", "daughter"})
        grown = map(self._grown_before, self._owners(mention))
        parent = next(filter(None, (*(each.relative for each in children), *grown)), None)
        if not (barred and parent) or parent.is_plural or mention.is_plural:
            return None
        sorts = {
            *map(sort_of, parent.nouns),
            {"he": Sort.MAN, "she": Sort.WOMAN}.get(parent.pronoun),
        }
        return parent if sorts & (MALE | FEMALE) and not sorts & barred else None

    def _grown_before(self, young: Referent) -> Referent | None:
        """The one duck that the story had before a duckling."""
        species = {PARENTS[noun] for noun in young.nouns if noun in PARENTS}
        earlier = takewhile(lambda each: each is not young, self.referents)
        grown = [each for each in earlier if each.nouns & species]
        return grown[0] if len(grown) == 1 else None

    def _keeper(self, mention: Naming) -> Referent | None:
        """Whom an animal's "master" means, if the story has had just one person."""
        if mention.noun not in _KEEPERS or not any(each.species for each in self._owners(mention)):
            return None
        people = [each for each in self.referents if PEOPLE.intersection(map(sort_of, each.nouns))]
        return people[0] if len(people) == 1 and people[0].count == mention.count else None

    def _alike(self, mention: Naming) -> list[Referent]:
        """Whom "the fox" or "the straw house" may mean by its noun, however long ago that was."""
        if not mention.looks_back:
            return []
        same = (each for each in self.called(mention.noun) if each.is_plural == mention.is_plural)
        return [each for each in same if each.fit(mention) > UNLIKELY]

    def _namesake(self, mention: Naming, options: Options) -> Referent | None:
        """A story has one "I", and one of each name."""
        if self._is_the_teller(mention) and (tellers := self.called("i")):
            return tellers[0]
        name = name_words(mention.name)
        namesakes = [each for word in sorted(name) for each in self.called(word) if each.names]
        same = [each for each in namesakes if name in each.names]
        same = same or [each for each in namesakes if each.goes_by(name)]
        return max(same, key=lambda each: options.get(each, 0), default=None)

    def _introduced(self, mention: Naming, options: Options) -> Referent | None:
        """Whom it names or describes again: "a girl called Ama", "his daughter, the princess"."""
        last, lower = self._last, self._guesses.passage.lower
        if not (last and last.nature is mention.nature is Nature.BEING) or last.name:
            return None
        between, meant = " ".join(lower[last.word + 1 : mention.first]), self.meant[last.node]
        if len(meant) != 1 or meant[0].names or meant[0].is_plural:
            return None
        is_naming = mention.name and (_NAMING.fullmatch(between) or (last.noun and not between))
        is_listed = "and" in lower[mention.word + 1 : mention.word + _LISTED_WITHIN]
        is_apposed = between == "," and last.noun and not (is_listed or mention.is_new)
        is_likely = options.get(meant[0], 0) > _APPOSED and (mention.name or mention.noun)
        return meant[0] if is_naming or (is_apposed and is_likely) else None

    def _is_the_teller(self, mention: Naming) -> bool:
        before = " ".join(self._guesses.passage.lower[max(mention.first - 3, 0) : mention.first])
        return mention.head in FIRST_PERSON or bool(mention.name and _I_AM.search(before))

    def _counted_out(self, mention: Naming) -> tuple[Referent, ...]:
        """Whom "the two goats" means, when they have come one by one."""
        number = mention.number
        alike = self.called(mention.noun) if mention.looks_back else []
        if number is None or any(each.count == number for each in alike):
            return ()
        singles = [each for each in alike if each.count == 1]
        if all(each.modifiers & ORDINALS for each in singles):
            singles.sort(key=self.referents.index)
        return tuple(singles[:number]) if len(singles) >= number else ()

    def _several(self, mention: Naming, options: Options) -> tuple[Referent, ...]:
        """A plural means a group, or two or more referents. It never means a single one."""
        if mention.looks_back:  # "the ants" leaves out the grasshopper
            fitting = (each for each in options if each is None or each.fit(mention) > UNLIKELY)
            options = {each: options[each] for each in fitting}
        meant = chosen(options, are_several=True)
        if meant and meant[0].count != 1 and not self._is_split(mention):
            return meant[:1]
        if len(meant) == 1 and meant[0].count == 1:
            rest = ranked({each: chance for each, chance in options.items() if each not in meant})
            other = next(iter(rest), None)
            if other is None:
                return ()
            meant = (*meant, other) if other.count == 1 else (other,)
        groups = [each for each in meant if each.is_plural]
        return tuple(each for each in meant if not any(_may_be_of(each, group) for group in groups))

    def _is_split(self, mention: Naming) -> bool:
        """Whether it means more than one entity, as "they" does after "Tom and Ann"."""
        return bool(self._guesses.of(Question.SEVERAL)[mention.word] > 0.5)

    def _index(self, referent: Referent, words: Iterable[str]) -> None:
        for word in filter(None, words):
            self._by_word[word].pop(referent, None)
            self._by_word[word][referent] = None


def ranked(options: Mapping[Referent | None, float]) -> Options:
    return dict(sorted(options.items(), key=lambda each: -each[1]))


def chosen(options: Options, *, are_several: bool) -> tuple[Referent, ...]:
    """The likeliest, or all that are nearly as likely. It is nobody if that is likelier."""
    best = next(iter(options), None)
    if best is None:
        return ()
    likely = (each for each, chance in options.items() if each and chance >= _SHARE * options[best])
    return tuple(likely) if are_several else (best,)


def _may_be_of(referent: Referent, group: Referent) -> bool:
    return referent.count == 1 and bool(referent.nouns & group.nouns)
