"""Tells a labelled story another way, so that the network learns stories and not their words."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from random import Random
from string import ascii_lowercase

import lemminflect

from core.language.prose.neural.word_list import classes_of, verb_of
from core.language.syntax.lexicon import KINDS
from core.language.syntax.words import PRONOUNS
from core.story.entity import Entity
from core.story.event import Words
from core.story.nouns import FEMALE, MALE, SORTS, Sort
from core.story.story import Sentence, Story
from core.training.story_reader.rewriting import Changes, rewritten

_WORD = re.compile(r"[A-Za-z]+")
_ANIMALS = [noun for noun, sort in SORTS.items() if sort is Sort.ANIMAL and noun.isalpha()]
_NAMES = {
    pronoun: [name for name, kind in KINDS.items() if kind in kinds]
    for pronoun, kinds in (("he", MALE), ("she", FEMALE), ("", MALE | FEMALE))
}
_WORD_NAMES = """biscuit pepper spot rose hope daisy sunny lucky patch dot honey ginger
    pickle storm sky bean button shadow smudge bubbles mercy blessing gift precious"""
_BY_EAR = (
    *(("ed$", "d"), ("ed$", "t"), ("ie", "e"), ("ea", "ee"), ("ou", "ow"), ("igh", "i")),
    *((r"(.)\1", r"\1"), ("e$", ""), ("wh", "w"), ("ck", "k"), ("c", "k"), ("ph", "f")),
    *(("ai", "e"), ("er$", "a"), ("[iu]r", "er"), ("le$", "ul"), ("y$", "ee"), ("^kn", "n")),
)
_FIRST_PERSON = {"he": "I", "she": "I", "him": "me", "his": "my"}
_FIRST_PLURAL = {"they": "we", "them": "us", "their": "our"}
_PRESENT = {"was": "is", "were": "are", "could": "can", "would": "will"}


def varied(story: Story, random: Random) -> Story:
    for vary, chance in _CHANCES.items():
        if random.random() < chance:
            story = vary(story, random)
    return story


def with_other_names(story: Story, random: Random) -> Story:
    """Listed ones, made-up ones, and some that are also words."""
    swaps: dict[str, str] = {}

    def renamed(entity: Entity) -> Entity:
        if not (entity.kind and entity.is_being):
            return entity
        for word in _WORD.findall(entity.name.lower()):
            if word in KINDS or not (word in SORTS or classes_of(word) or len(word) < 3):
                swaps.setdefault(word, _some_name(entity.pronoun, random))
        name = _swapped(entity.name, swaps)
        return replace(entity, name=name, noun=name.lower())

    story = replace(story, entities=tuple(map(renamed, story.entities)))
    return rewritten(story, lambda sentence: _swaps_in(sentence.text, swaps))


def with_other_animals(story: Story, random: Random) -> Story:
    """Only those that the story calls by their species, since nothing else would tell it."""
    words = set(_WORD.findall(story.text.lower()))
    nouns = sorted({each.common_noun for each in story.entities if each.is_animal})
    named = [noun for noun in nouns if noun in words or _plural(noun) in words]
    unused = [each for each in _ANIMALS if each not in words]
    swaps = dict(zip(named, random.sample(unused, len(named)), strict=True))
    swaps = {_plural(old): _plural(new) for old, new in swaps.items()} | swaps

    def changed(entity: Entity) -> Entity:
        noun, name = _swapped(entity.noun, swaps), _swapped(entity.name, swaps)
        return replace(
            entity, noun=noun, name=name, kind=entity.kind and _swapped(entity.kind, swaps)
        )

    story = replace(story, entities=tuple(map(changed, story.entities)))
    return rewritten(story, lambda sentence: _swaps_in(sentence.text, swaps))


def in_the_first_person(story: Story, random: Random) -> Story:
    """As the person who does most would tell it."""
    mentions = [
        (words.of(each.text), to) for each in story.sentences for words, to in each.references
    ]
    actors = [event.actor for each in story.sentences for event in each.events]
    people = [each for each in story.entities if each.pronoun and not each.is_animal]
    if not people or any(text.lower() in ("i", "my", "we") for text, _ in mentions):
        return story
    teller = max(people, key=lambda each: actors.count(each.id))

    def changes(sentence: Sentence) -> Iterator[tuple[Words, str]]:
        own = [words for words, entity in sentence.references if entity == teller.id]
        acts = any(each.actor == teller.id for each in sentence.events)
        for number, words in enumerate(own):
            text, rest = words.of(sentence.text).lower(), sentence.text[words.end :]
            if any(map(words.overlaps, own[:number])):
                continue
            if owns := re.match(r"['\u2019]s\b", rest):
                yield Words(words.start, words.end + owns.end()), "my"
            elif sum(each.words == words for each in sentence.references) > 1:
                yield words, _FIRST_PLURAL.get(text, "we")
            else:
                yield words, _FIRST_PERSON.get(text, "I" if acts and not number else "me")
        if not any(
            story.by_id[e].pronoun == teller.pronoun
            for _, e in sentence.references
            if e != teller.id
        ):
            for words, text in _narrated(sentence):
                is_own = text.lower() in (
                    ("he", "his", "him") if teller.pronoun == "he" else ("she", "her")
                )
                if (
                    own
                    and is_own
                    and not any(words.overlaps(each.words) for each in sentence.references)
                ):
                    yield words, _FIRST_PERSON.get(text.lower(), "my")

    return rewritten(story, lambda sentence: dict(changes(sentence)))


def in_the_present(story: Story, random: Random) -> Story:
    def changes(sentence: Sentence) -> Iterator[tuple[Words, str]]:
        is_plural, before = False, ""
        for words, text in _narrated(sentence):
            word = text.lower()
            meant = [story.by_id[to] for own, to in sentence.references if own.end == words.end]
            if word in ("i", "we", "they") or (
                meant and word not in PRONOUNS - {"he", "she", "it"}
            ):
                is_plural = word in ("i", "we", "they") or sum(each.count for each in meant) > 1
            is_participle = before in ("was", "were", "had", "been", "be", "a", "the")
            if word in _PRESENT:
                yield (
                    words,
                    _cased("am" if (before, word) == ("i", "was") else _PRESENT[word], text),
                )
            elif word in _forms(verb_of(word), "VBD") and not is_participle:
                present = () if is_plural else _forms(verb_of(word), "VBZ")
                yield words, _cased(next(iter(present), verb_of(word)), text)
            before = word

    return rewritten(story, lambda sentence: dict(changes(sentence)))


def in_longer_paragraphs(story: Story, random: Random) -> Story:
    kept = random.choice((0, 0.3))
    return _replacing(story, r"\s*\n\s*", lambda text: text if random.random() < kept else " ")


def in_shorter_paragraphs(story: Story, random: Random) -> Story:
    return _replacing(story, r"(?<=[.!?\"”]) $", lambda text: random.choice(" \n"))


def without_quotation_marks(story: Story, random: Random) -> Story:
    return _replacing(story, '["“”]', lambda text: "")


def without_capitals(story: Story, random: Random) -> Story:
    kept = random.choice((0, 0, 0.4))
    return _replacing(
        story, "[A-Z]+", lambda text: text if random.random() < kept else text.lower()
    )


def as_a_child_types(story: Story, random: Random) -> Story:
    """With few stops or none, chains of "and then", and spelling by ear."""
    stops, slips = random.choice((0, 0, 0.2)), random.choice((0, 0.05, 0.15))
    joints = random.choice(([""], ["", "and", "and then", "then", "so"]))

    def changes(sentence: Sentence) -> Iterator[tuple[Words, str]]:
        for found in re.finditer(r"(?P<word>[A-Za-z]+)|(?P<end>[^\w]+$)|[^\w\s-]", sentence.text):
            words, text = Words(*found.span()), found[0]
            if found["word"]:
                text = text if words.start and random.random() < stops * 3 else text.lower()
                yield words, _by_ear(text, random) if random.random() < slips else text
            elif found["end"]:
                joint = "." if random.random() < stops else f" {random.choice(joints)}"
                yield words, f"{joint.rstrip()} "
            else:
                yield words, ""

    return rewritten(story, lambda sentence: dict(changes(sentence)))


def _some_name(pronoun: str, random: Random) -> str:
    syllables = (random.choice("bchdfgjklmnprstvwyz") + random.choice("aaeiou") for _ in range(3))
    made_up = "".join(syllables)[: random.randint(4, 6)]
    listed, word = random.choice(_NAMES[pronoun]), random.choice(_WORD_NAMES.split())
    return random.choices((listed, made_up, word), (6, 3, 1))[0]


def _by_ear(word: str, random: Random) -> str:
    spellings = [re.sub(sound, letters, word, count=1) for sound, letters in _BY_EAR]
    cut = random.randrange(1, len(word) + 1)
    slip = word[:cut] + random.choice(("", random.choice(ascii_lowercase))) + word[cut + 1 :]
    return (
        random.choice([*(each for each in spellings if each != word), slip])
        if len(word) > 3
        else word
    )


def _narrated(sentence: Sentence) -> Iterator[tuple[Words, str]]:
    speech = [words for event in sentence.events for words in event.speech]
    for found in _WORD.finditer(sentence.text):
        if not any(map(Words(*found.span()).overlaps, speech)):
            yield Words(*found.span()), found[0]


def _replacing(story: Story, pattern: str, new: Callable[[str], str]) -> Story:
    def changes(sentence: Sentence) -> Changes:
        return {Words(*each.span()): new(each[0]) for each in re.finditer(pattern, sentence.text)}

    return rewritten(story, changes)


def _swaps_in(text: str, swaps: Mapping[str, str]) -> Changes:
    found = (each for each in _WORD.finditer(text) if each[0].lower() in swaps)
    return {Words(*each.span()): _cased(swaps[each[0].lower()], each[0]) for each in found}


def _swapped(text: str, swaps: Mapping[str, str]) -> str:
    return _WORD.sub(lambda each: _cased(swaps.get(each[0].lower(), each[0]), each[0]), text)


def _cased(word: str, model: str) -> str:
    return word.capitalize() if model[0].isupper() else word


def _plural(noun: str) -> str:
    return next(iter(_forms(noun, "NNS")), f"{noun}s")


@cache
def _forms(lemma: str, tag: str) -> tuple[str, ...]:
    """By a Penn Treebank tag: "VBD" for the past tense."""
    return tuple(lemminflect.getAllInflections(lemma).get(tag, ()))


_CHANCES = {
    with_other_names: 0.6,
    with_other_animals: 0.25,
    in_the_first_person: 0.08,
    in_the_present: 0.12,
    in_longer_paragraphs: 0.3,
    in_shorter_paragraphs: 0.05,
    without_quotation_marks: 0.04,
    without_capitals: 0.04,
    as_a_child_types: 0.13,
}
