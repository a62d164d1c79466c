"""Says what a referent is, from all its mentions: its name, its kind, how many, and its looks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from core.language.prose.neural.guesses import Guesses
from core.language.prose.neural.questions import Question
from core.language.prose.neural.word_list import classes_of, noun_of
from core.language.prose.referents.mentions import FIRST_PERSON, ORDINALS
from core.language.prose.referents.referent import Referent, is_a_species
from core.language.syntax.lexicon import KINDS, PHRASING
from core.story.entity import Entity, Nature
from core.story.nouns import (
    BEINGS,
    DRAWN,
    FEMALE,
    FIXED,
    KIN,
    MALE,
    MATERIALS,
    PEOPLE,
    SHORES,
    SORTS,
    Sort,
    sort_of,
)

_SURE_OF_A_KIND = 0.3
_ELDERS = frozenset({Sort.OLD_MAN, Sort.OLD_WOMAN})
_ADULTS, _CHILDREN = _ELDERS | {Sort.MAN, Sort.WOMAN}, (Sort.BOY, Sort.GIRL)
_OF_ANY_SPECIES = KIN | PHRASING.kin | {"baby", "king", "queen", "fellow", "stranger", "guest"}
_LONGEST_NAME = 60  # characters
_LOOKS = (
    PHRASING.colours
    | PHRASING.sizes
    | PHRASING.aged
    | PHRASING.youthful
    | {"fat", "thin", "long", "enormous", "baby", "toy"}
)
_MATERIALS = MATERIALS | {"wooden", "paper", "glass", "iron", "clay", "gingerbread"}


def entity_of(referent: Referent, guesses: Guesses, respell: Callable[[str], str]) -> Entity | None:
    """None if nothing says what to draw. It has no id yet, and its name may be another's too."""
    words = [each.word for each in referent.mentions]
    natures = guesses.ranked(Question.MENTION, words)
    is_being = natures.get(Nature.BEING, 0) >= natures.get(Nature.THING, 0) or bool(referent.names)
    kind = (_kind_of_being if is_being else _kind_of_thing)(referent, guesses, respell)
    if kind is None:
        return None
    count = _count(referent, guesses)
    name, noun = _name_and_noun(referent, kind, is_being=is_being)
    kind = next((each.drawn_as for each in referent.mentions if each.drawn_as), kind)
    described = (each for each in referent.mentions if not _is_another_thing(each.noun, noun))
    modifiers = (each for mention in described for each in mention.modifiers)
    adjectives = [each for each in modifiers if each in _LOOKS or each in _MATERIALS]
    if sort_of(kind) is Sort.ANIMAL:  # "Baby Bear" is a cub, and "Mother Hen" dresses as one
        called = (word for own in referent.names for word in sorted(own))
        adjectives += [each for each in called if each in _LOOKS or each in PHRASING.kin]
    if is_being:
        may_dress = sort_of(kind) is Sort.ANIMAL and len(words) > 1  # not one met in passing
        traits = [Question.OLD, *([Question.STORYBOOK] if may_dress else [])]
        adjectives += [str(each) for each in traits if guesses.of(each)[words].mean() > 0.5]
        adjectives += [str(Question.OLD)] * bool(_sorts(referent) & _ELDERS)
    return Entity(
        "",
        noun,
        name[:_LONGEST_NAME],
        Nature.BEING if is_being else Nature.THING,
        kind=None if kind == noun and not referent.names else kind,
        count=count,
        adjectives=tuple(dict.fromkeys(adjectives)),
        pronoun=(_gender(referent) or _pronoun(kind, words, guesses))
        if is_being and count == 1
        else "",
    )


def _kind_of_being(
    referent: Referent, guesses: Guesses, respell: Callable[[str], str]
) -> str | None:
    """A noun of its own where that says what to draw, and else the network's choice."""
    if any(guesses.passage.words[each.word].text == "Kid" for each in referent.mentions):
        return "baby goat"  # only a fable gives it a capital
    nouns = _telling_nouns(referent, guesses)
    if known := next(filter(_is_a_word, nouns), None):
        return known
    kinds = guesses.ranked(Question.KIND, [each.word for each in referent.mentions])
    heads = [each.noun or noun_of(each.head) for each in referent.mentions]
    kind = next((each for each in kinds if sort_of(each) not in _barred(referent)), "person")
    is_sure = kinds.get(kind, 0) >= _SURE_OF_A_KIND
    written = [each.noun for each in referent.mentions] if is_sure else heads  # Ram may be a boy
    species = next(filter(is_a_species, written), None)
    is_an_animal, is_written = (
        sort_of(kind) is Sort.ANIMAL,
        kind in map(noun_of, guesses.passage.lower),
    )
    is_a_synonym = is_sure and is_an_animal and not is_written  # "donkey", for an ass
    if species and (species in kinds or not is_a_synonym):
        return species
    if is_an_animal and not (species or is_written):
        own = (each.noun for each in referent.mentions[:1] if each.noun and not sort_of(each.noun))
        if any(len(name) > 1 and name & KINDS.keys() for name in referent.names):  # no pet's name
            people = PEOPLE - _barred(referent)
            kind = next((each for each in kinds if sort_of(each) in people), "person")
        return _species_in_name(referent) or next(map(respell, own), kind)
    if sort_of(kind) not in BEINGS and not (is_written or referent.names):
        return next(map(respell, nouns), None)  # no cloud is guessed for "the sounds"
    return respell(nouns[0]) if nouns and not is_sure else kind


def _sorts(referent: Referent) -> set[Sort | None]:
    """Those of its nouns, and of the titles in its names: a woman's, for "Mummy Bear"."""
    titles = (word for name in referent.names for word in name if sort_of(word) in PEOPLE)
    return {sort_of(each) for each in (*referent.nouns, *titles)}


def _gender(referent: Referent) -> str:
    """ "he" or "she" if its pronouns say, or else its nouns or its given name. It may be blank."""
    given = (KINDS[word] for name in referent.names for word in name if word in KINDS)
    sorts = _sorts(referent) & (MALE | FEMALE) or {sort_of(each) for each in given}
    is_male, is_female = bool(sorts & MALE), bool(sorts & FEMALE)
    return referent.pronoun or ("" if is_male == is_female else "he" if is_male else "she")


def _barred(referent: Referent) -> set[Sort]:
    """The sorts that its words rule out: a mother is no man or girl, and a milkmaid no cow."""
    of_gender = {"he": FEMALE, "she": MALE}.get(_gender(referent), frozenset())
    has_a_calling = any(sort_of(each) in PEOPLE for each in referent.nouns - _OF_ANY_SPECIES)
    of_age = _CHILDREN if _sorts(referent) & _ADULTS else ()
    return {*of_gender, *of_age, *[Sort.ANIMAL] * has_a_calling}


def _species_in_name(referent: Referent) -> str | None:
    """A duck, for "Ducky Lucky"."""
    words = sorted(part for name in referent.names for word in name for part in word.split("-"))
    stems = (word[:cut] for word in words for cut in (-1, -2) if word.endswith(("y", "ie")))
    return next(filter(is_a_species, stems), None)


def _kind_of_thing(
    referent: Referent, guesses: Guesses, respell: Callable[[str], str]
) -> str | None:
    kinds = guesses.ranked(Question.KIND, [each.word for each in referent.mentions])
    kind = next((each for each in kinds if sort_of(each) not in PEOPLE), "")
    if kind in SHORES and referent.nouns <= {"water"}:  # that of the place
        return None
    is_a_setting = sort_of(kind) is Sort.PLACE and kind not in FIXED
    is_sure = kinds.get(kind, 0) >= _SURE_OF_A_KIND and not is_a_setting
    written = (each.noun for each in referent.mentions if each.noun)
    nouns = _telling_nouns(referent, guesses)
    nouns += [each for each in written if sort_of(each) in DRAWN or not is_sure]
    if known := next(filter(_is_a_word, nouns), None):
        return known
    return kind if is_sure else next(map(respell, nouns), None)


def _telling_nouns(referent: Referent, guesses: Guesses) -> list[str]:
    """Those of its mentions that say what to draw: compounds first, and then the surest."""
    as_written = guesses.of(Question.AS_WRITTEN)
    votes: dict[str, float] = defaultdict(float)
    for mention in referent.mentions:
        noun = noun_of(mention.head) if mention.name else mention.noun
        if noun and as_written[mention.word] > 0.5:
            votes[noun] += float(as_written[mention.word])
    return sorted(votes, key=lambda noun: (-noun.count(" "), -votes[noun]))


def _is_another_thing(noun: str, kind: str) -> bool:
    """As a big pot is, when it is mentioned for the soup in it."""
    return sort_of(noun) is Sort.THING and noun.split()[-1] != kind.split()[-1]


def _is_a_word(noun: str) -> bool:
    return noun in SORTS or bool(classes_of(noun.rpartition(" ")[2]))


def _count(referent: Referent, guesses: Guesses) -> int:
    """The number that its first mention states, or else the network's choice."""
    first = referent.mentions[0]
    if referent.names or referent.genders or referent.count == 1:
        return 1
    if first.is_plural and first.number:
        return first.number
    counts = guesses.ranked(Question.COUNT, [each.word for each in referent.mentions])
    return next((int(each) for each in counts if int(each) > 1 or not referent.is_plural), 2)


def _name_and_noun(referent: Referent, kind: str, *, is_being: bool) -> tuple[str, str]:
    names = Counter(" ".join(each.name.split()) for each in referent.mentions if each.name)
    if names:
        name = max(names, key=lambda each: (each.count(" "), names[each]))
        return name.title() if name.islower() or name.isupper() else name, name.lower()
    if any(each.head in FIRST_PERSON for each in referent.mentions):
        return "Me", "i"
    written = (each.noun for each in referent.mentions if each.noun)
    nouns = Counter(each for each in written if sort_of(each) in BEINGS or _is_a_role(each))
    noun = nouns.most_common(1)[0][0] if nouns and is_being else kind
    return " ".join([*sorted(referent.modifiers & ORDINALS)[:1], noun]).capitalize(), noun


def _is_a_role(noun: str) -> bool:
    """Whether it is a noun of the dictionary that no table has, as "companion" is."""
    return not sort_of(noun) and "NOUN" in classes_of(noun)


def _pronoun(kind: str, words: Sequence[int], guesses: Guesses) -> str:
    sort = sort_of(kind)
    return (
        "he" if sort in MALE else "she" if sort in FEMALE else guesses.best(Question.PRONOUN, words)
    )
