"""Finds the phrases of a sentence that put words on the stage. They are known by their form alone.

A sign on the wall says "Apples 50p".     The jar is labelled "Jam".
She writes "2 + 2" on the board.          The apples cost 50p.
The words "The End" appear.               An arrow points to the roots.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from core.language.syntax.quotations import quotations_in
from core.story.event import Words
from core.story.lettering import PAPERS, SIGNS


class InscriptionKind(Enum):
    NAMED = auto()  # its surface is a noun that bears words
    BORNE = auto()  # its surface is whatever thing the reader has found there
    WRITTEN = auto()  # the same, and someone is seen to write
    PRICED = auto()
    POINTED = auto()


@dataclass(frozen=True)
class Inscription:
    kind: InscriptionKind
    text: str  # blank for an arrow
    words: Words  # of the text, with any quotation marks
    surface: Words  # the words among which its bearer is named
    verb: Words | None
    where: Words | None  # as "on the door", or what an arrow points at


def _either(nouns: Iterable[str]) -> str:
    return "|".join(re.escape(noun) for noun in sorted(nouns, key=lambda noun: -len(noun)))


_MASK = "\ue000"  # stands for each character of a quotation
_PREPOSITION = "on|above|over|across|in|at|by|outside|beside|near|under|behind|from|of|with"
_DETERMINER = r"(?:the|an?|another|this|that|each|one|his|her|their|its|my|our|\w+['\u2019]s)"
_MODIFIERS = rf"(?:(?!(?:{_PREPOSITION}|{_DETERMINER}|and|who)\b)[\w-]+,?\ ){{0,3}}?"
_AMOUNT = r"\d+(?:[.,]\d+)*"
_UNIT = r"[pc]|\ (?:pence|cents?|pounds?|euros?|dollars?|rupees?)"
_MONEY = rf"(?:[£$€¥₹]\ ?{_AMOUNT}|{_AMOUNT}(?:{_UNIT})\b)"
_AFTER_A_COLON = rf"(?<=:\ )(?-i:[^\Wa-z])[^{_MASK}\n]*"
_PIECES = {
    "words": rf"(?P<words>{_MASK}+ | (?-i:[A-Z][A-Z\d'&\ -]+[A-Z\d]\b!?) | {_AFTER_A_COLON})",
    "quoted": rf"(?P<words>{_MASK}+)",
    "gap": r"[\ ,:\u2013\u2014-]+",
    # A subject, and so not the book of 'The boy with the book says "Hello"'.
    "subject": rf"""(?:^\ * | [,;:.]\ | \b(?:and|but|then|so|because|when|where|now|today|later)\ )
        (?:(?:{_PREPOSITION})\ {_DETERMINER}\ \w+\ )? (?:{_DETERMINER}\ )? {_MODIFIERS}""",
    "the": rf"{_DETERMINER}\ {_MODIFIERS}",
    "sign": rf"\b(?P<surface>{_either(SIGNS)})s?\b",
    "bearer": rf"\b(?P<surface>{_either(SIGNS | PAPERS)})s?\b",
    "word": r"\b(?P<surface>[\w-]+)",
    # Up to where its noun phrase plainly ends.
    "thing": rf"""(?P<surface>it\b|{_DETERMINER}(?:\ [\w-]+){{1,3}}?\b(?=\W*(?:$|[,.:;{_MASK}])
        |\ (?:and|in|with|at|is|was|are|were|he|she|they|I|we|the|(?-i:[A-Z]\w+))\b))""",
    "where": rf"""(?:\ (?:(?:hang|hung|stand|stood)\w*\ )?
        (?P<where>(?:{_PREPOSITION})
        (?:\ (?!(?:and|then|he|she|they|I|we)\b)[\w'\u2019-]+){{1,4}}?))?""",
    "says": r"(?:(?:now|just|only|still|simply)\ )?(?P<verb>says?|said|reads?|show(?:s|ed))",
    "writes": r"""\b(?P<verb>writes?|wrote|writing|(?:paint|print|chalk|scrawl|spell)(?:s|ed)?
        |(?:carv|scribbl)e[sd]?)(?:\ (?:down|up|out))?""",
    "written": "(?P<verb>written|painted|printed|chalked|carved|scrawled|iced)",
    "is": "(?:is|was|are|were)",
    "on": "(?:on|onto|across|over|above|in)",
    "namely": r"(?:\ the\ (?:words?|name|number|letters?))?",
    "manner": r"(?:\ in(?:\ \w+){1,3}?)?",
    "money": rf"(?P<words>{_MONEY}(?:\ each)?)",
    "mask": _MASK,
}
_PATTERNS = {
    InscriptionKind.NAMED: (
        r"{subject}{bearer}{where}\ {says}{gap}{words}",
        r"{bearer}{where},?\ (?:that|which)\ {says}{gap}{words}",
        r"{sign}{where}\ (?P<verb>saying|reading|marked){gap}{words}",
        r"{quoted},?\ {says}\ {the}{bearer}{where}\W*$",
        r"{quoted},?\ {the}{bearer}{where}\ {says}\W*$",
        r"\b(?P<surface>word)s?\ {quoted}\ (?P<verb>appear|c[oa]mes?\ (?:up|on)\b|flash|fill)",
        r"^(?:on.screen\ )?(?P<surface>text|label|sign)(?:\ on(?:\ the)?\ screen)?:\ {words}",
    ),
    InscriptionKind.BORNE: (
        r"{word},?\ (?:(?:that|which)\ )?(?:{is}\ )?(?P<verb>labell?ed|marked){gap}{words}",
        r"{word},?\ (?:that|which)\ {says}{gap}{words}",
        r"{word}\ (?P<verb>reads?){gap}{words}",
        r"\b(?P<surface>it)\ {says}{gap}{words}",
        r"{word}\ (?:with|has|had|bears|bearing)\ the\ words?{gap}{words}",
        r"{word}\ (?:with|has|had)\ {words}\ (?:{written}\ )?on\ (?:it|top|the\ side|the\ front)\b",
        r"{words}\ {is}\ {written}{manner}\ {on}\ {thing}",
        r"\b{on}\ {thing},?\ {is}\ {written}{namely}{gap}{words}",
        r"\b{written}\ {on}\ {thing}\ {is}{namely}{gap}{words}",
    ),
    InscriptionKind.WRITTEN: (
        r"{writes}{namely}{gap}{words}{manner}\ {on}\ {thing}",
        r"{writes}\ {on}\ {thing}{namely}{gap}{words}",
        r"\bon\ {thing},?\ [\w\ ]{{1,30}}?{writes}{namely}{gap}{words}",
    ),
    InscriptionKind.PRICED: (
        r"{word}\ (?P<verb>costs?|(?:{is}\ )?priced(?:\ at)?|{is})\ (?:only\ |just\ )?{money}",
    ),
    InscriptionKind.POINTED: (
        r"""\b(?:an?|another)\ (?:\w+\ ){{0,2}}?(?P<surface>arrow)\ (?:{is}\ )?
        (?P<verb>point(?:s|ed|ing))(?P<words>)\ (?P<where>[^,.;:{mask}]+)""",
    ),
}
_CUE = re.compile(r"""["“'\u2018«:\d]|[A-Z]{2}|(?i:arrow)""")  # most sentences have none


@cache
def _compiled() -> list[tuple[InscriptionKind, re.Pattern[str]]]:
    return [
        (kind, re.compile(pattern.format_map(_PIECES), re.IGNORECASE | re.VERBOSE))
        for kind, patterns in _PATTERNS.items()
        for pattern in patterns
    ]


def inscriptions_in(sentence: str) -> Iterator[Inscription]:
    """Every way in which it may put words on the stage, the surest first. Several may overlap."""
    if not _CUE.search(sentence):
        return
    masked, insides = sentence.rstrip(), {}
    for quotation in quotations_in(masked):
        start, end, _ = quotation
        masked = masked[:start] + _MASK * (end - start) + masked[end:]
        insides[Words(start, end)] = quotation.inside
    for kind, pattern in _compiled():
        for found in pattern.finditer(masked):
            spans = {
                name: Words(*found.span(name)) for name, text in found.groupdict().items() if text
            }
            words = Words(*found.span("words"))
            text = _tidied(insides.get(words, words).of(sentence))
            if text or kind is InscriptionKind.POINTED:
                yield Inscription(
                    kind, text, words, spans["surface"], spans.get("verb"), spans.get("where")
                )


def _tidied(text: str) -> str:
    """Without the comma or the lone full stop that belongs to the sentence around it."""
    text = " ".join(text.split()).rstrip(",")
    return text.removesuffix(".") if ". " not in text and not text.endswith("..") else text
