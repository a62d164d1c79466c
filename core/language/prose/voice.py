"""The words that lead up to a verb: where its subject would end, and whether it is passive."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

import lemminflect

from core.language.prose.neural.word_list import classes_of, verb_of
from core.language.syntax.lexicon import PHRASING, entries
from core.story.actions import ROWS_OF_VERB
from core.story.ways import RELATION_WORDS

_BEING = frozenset(entries("is are am was were be been being get gets got"))
_AUXILIARIES = _BEING.union(entries("has have had would will could can did do does"))
_ADVERBS = frozenset(entries("then soon now also just all both still again once always too often"))
_BEGINNING = frozenset({"begin", "start", "keep", "continue", "manage"})
_NEVER_PASSIVE = frozenset(entries("gone come fallen risen arrived returned"))  # "they were gone"
_UNREAL = PHRASING.negations | PHRASING.doubts | {"no", "if"}
_BEFORE_A_NOUN = (RELATION_WORDS - {"and"}).union(entries("without a the its his their"))
_CLAUSE = 5  # words before a verb
_AVERTING = re.compile(
    r"\b(almost|nearly|all but|as good as|about to|close to|(point|verge|brink) of)"
    r"( (be|been|being|get|getting|got|had))*$"
)


def lead_in(words: Sequence[str], verb: int) -> int:
    """Where "had soon begun to" starts before a verb, in a sentence's words in lower case."""
    at = verb
    while at > 0:
        word = words[at - 1]
        if word == "to" and at > 1 and verb_of(words[at - 2]) in _BEGINNING:
            at -= 2
        elif word in _AUXILIARIES or _is_an_adverb(word) or verb_of(word) in _BEGINNING:
            at -= 1
        else:
            break
    return at


def is_passive(words: Sequence[str], verb: int) -> bool:
    """As in "was caught", "was seized and led off" and "a boy, stung by a bee"."""
    if not _is_a_participle(words[verb]):
        return False
    lemma, following = verb_of(words[verb]), "".join(words[verb + 1 : verb + 2])
    rows = ROWS_OF_VERB.get(lemma, [])
    before = next((at for at in reversed(range(verb)) if not _is_an_adverb(words[at])), None)
    if before is None or words[before] == ",":
        is_a_deed = rows and all(row.is_transitive or row.way == "after" for row in rows)
        return bool(is_a_deed) and following == "by"
    if words[before] == "and" and before > 0:
        needs_an_object = bool(rows) and all(row.mentions("object") for row in rows)
        is_not_active = words[verb] not in _forms(lemma, "VBD") or (
            needs_an_object and following in ("", ".", ",", "by", "off", "away")
        )
        return is_not_active and is_passive(words, before - 1)
    return words[before] in _BEING


def is_stated(words: Sequence[str], verb: int) -> bool:
    """Whether it is told as a fact: not as in "to run", "by running" or "could not have run"."""
    if verb > 1 and words[verb - 1] == "to" and verb_of(words[verb - 2]) == "manage":
        return is_stated(words, verb - 2)
    near = reversed(words[max(verb - _CLAUSE, 0) : verb])
    before = [*takewhile(lambda each: each not in (",", "but", "so"), near)]  # the nearest first
    is_inflected = verb_of(words[verb]) != words[verb]
    is_a_noun = bool(before) and before[0] in _BEFORE_A_NOUN
    is_unreal = "?" in words or any(each in _UNREAL or each.endswith("n't") for each in before)
    is_to_come = [*words[verb : verb + 2]] == ["going", "to"]
    return is_inflected and not (is_a_noun or is_unreal or is_to_come)


def is_averted(words: Sequence[str], verb: int) -> bool:
    """Whether it only comes near to happening: "almost drowned", "was about to be eaten"."""
    return _AVERTING.search(" ".join(words[max(verb - _CLAUSE, 0) : verb])) is not None


def _is_an_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and classes_of(word) == {"ADV"})


def _is_a_participle(word: str) -> bool:
    return word not in _NEVER_PASSIVE and word in _forms(verb_of(word), "VBN")


@lru_cache(maxsize=10_000)
def _forms(lemma: str, tag: str) -> tuple[str, ...]:
    return tuple(lemminflect.getInflection(lemma, tag, inflect_oov=False))
