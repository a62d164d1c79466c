"""An entity while the story is being read, and how well a mention agrees with it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from core.language.prose.neural.word_list import noun_of
from core.language.prose.referents.mentions import ORDINALS, Naming
from core.language.syntax.lexicon import KINDS, PHRASING
from core.language.syntax.words import HE, SHE
from core.story.entity import Entity
from core.story.nouns import BEINGS, FEMALE, MALE, MATERIALS, PARENTS, SORTS, Sort, sort_of

# What is left of a chance that goes against the words.
_CLASH, UNLIKELY, _LESS_LIKELY = 0.02, 0.15, 0.2
_SMALL = frozenset({"small", "little", "tiny", "baby"})
_LARGE = frozenset({"big", "large", "huge", "giant", "enormous"})


@dataclass(eq=False)
class Referent:
    mentions: list[Naming] = field(default_factory=list)
    known: Entity | None = None  # as an earlier scene has it
    names: set[frozenset[str]] = field(default_factory=set)  # the words of each, in lower case
    nouns: set[str] = field(default_factory=set)
    genders: list[str] = field(default_factory=list)  # "he" or "she", for each such pronoun
    modifiers: set[str] = field(default_factory=set)  # "second", "red", "straw"
    relative: "Referent | None" = None  # whose mother or brother it was first called
    count: int | None = None  # as `Mention.count`, by the first that tells

    @classmethod
    def of(cls, entity: Entity) -> "Referent":
        is_named = entity.is_being and entity.kind and entity.noun not in SORTS
        return cls(
            known=entity,
            names={name_words(entity.noun)} if is_named else set(),
            nouns={entity.noun, entity.common_noun, entity.name.lower()},
            genders=[entity.pronoun] if entity.pronoun else [],
            modifiers={*entity.adjectives, *ORDINALS.intersection(entity.name.lower().split())},
            count=entity.count,
        )

    @property
    def pronoun(self) -> str:
        return max(("he", "she"), key=self.genders.count) if self.genders else ""

    @property
    def species(self) -> set[str]:
        """Those in its nouns and names, with the young as their parents: "duck" for a duckling."""
        words = self.nouns.union(*self.names)
        return {PARENTS.get(each, each) for each in words if is_a_species(each)}

    @property
    def is_only_heard(self) -> bool:
        return self.nouns == {"voice"} and not self.names

    @property
    def is_plural(self) -> bool:
        return self.count is not None and self.count > 1

    def take(self, mention: Naming) -> None:
        self.mentions.append(mention)
        self.names |= {name_words(mention.name)} if mention.name else set()
        self.nouns |= mention.nouns
        self.genders += filter(None, [_gender(mention.head)])
        self.modifiers |= {*mention.modifiers, *ORDINALS & {mention.head}}
        self.count = self.count or mention.count

    def fit(self, mention: Naming) -> float:
        """1 if nothing in the words speaks against its being meant, and otherwise less."""
        gender, name = _gender(mention.head), name_words(mention.name)
        clashes = (
            gender and self.genders and gender != self.pronoun,
            name and self.names and not any(name & own for own in self.names),
            name and self._is_a_relative(name),
            mention.count == 1 and self.is_plural,
            _are_opposed({*mention.modifiers, mention.head} - {mention.noun}, self.modifiers),
        )
        if any(clashes):
            return _CLASH
        if mention.is_new or self._is_another_kind(mention):
            return UNLIKELY
        is_its_parent = mention.noun and "baby" in self.modifiers - {
            *mention.modifiers,
            mention.noun,
        }
        return _LESS_LIKELY if is_its_parent else 1

    def goes_by(self, name: frozenset[str]) -> bool:
        """Ivo Moss goes by "Ivo" and "Mr Moss"."""
        untitled = name - PHRASING.kin
        is_alike = any(own <= name or (untitled and untitled <= own) for own in self.names)
        return is_alike and not self._is_a_relative(name)

    def is_named_in(self, words: Collection[str]) -> bool:
        return any(name.issubset(words) for name in self.names)

    def _is_a_relative(self, name: frozenset[str]) -> bool:
        """Mrs Moss is neither Mr Moss nor Ivo Moss, and Aunt Hen is not Baby Hen."""
        titles = {word for word in name if word in SORTS}
        given = [KINDS[word] for own in self.names for word in own - name if word in KINDS]
        seeming = self.pronoun or ("" if not given else "he" if given[0] in MALE else "she")
        other_gender = {"he": FEMALE, "she": MALE}.get(seeming, frozenset())
        if len(name) > 1 and any(SORTS[title] in other_gender for title in titles):
            return True
        own_titles = ({word for word in own - name if word in SORTS} for own in self.names)
        return bool(titles.difference(*self.names)) and any(own_titles)

    def _is_another_kind(self, mention: Naming) -> bool:
        """A fox may be "her brother" or "the animal", but is no crow and no egg."""
        noun = mention.noun or noun_of(mention.head)
        sort, nouns = sort_of(noun), [each for each in self.nouns if sort_of(each)]
        if not (sort and nouns) or any(set(noun.split()) & set(each.split()) for each in nouns):
            return False
        if sort in BEINGS and any(sort_of(each) in BEINGS for each in nouns):
            return is_a_species(noun) and any(map(is_a_species, nouns))
        return True


def name_words(name: str) -> frozenset[str]:
    return frozenset(name.lower().replace(".", " ").split())


def is_a_species(noun: str) -> bool:
    return sort_of(noun) is Sort.ANIMAL and noun not in PHRASING.vague_animals


def _are_opposed(these: set[str], those: set[str]) -> bool:
    """As "first" and "second" are, or "straw" and "brick"."""
    if any(
        a & _SMALL and b & _LARGE and not b & _SMALL for a, b in ((these, those), (those, these))
    ):
        return True
    return any(
        these & family and those & family and not these & those & family
        for family in (ORDINALS, MATERIALS, PHRASING.colours)
    )


def _gender(word: str) -> str:
    return "he" if word in {*HE, "himself"} else "she" if word in {*SHE, "herself"} else ""
