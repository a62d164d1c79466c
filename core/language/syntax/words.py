"""A caption as sentences of words, and what the tagger says about each word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from core.language.syntax.quotations import DASHES, quotations_in

QUOTE = '"'  # the one word that stands for a whole quotation
MARKS = frozenset({QUOTE, ",", ":"})
LONGEST_SENTENCE = 80  # words; longer ones are cut, so that each fits the encoder

HE = frozenset({"he", "him", "his"})
SHE = frozenset({"she", "her", "hers"})
IT = frozenset({"it", "its"})
THEY = frozenset(
    {"they", "them", "their", "both", "all", "everyone", "everybody", "two", "we", "us"}
)
SPEAKER = frozenset({"i", "me", "my"})
PRONOUNS = HE | SHE | IT | THEY | SPEAKER

WORD = re.compile(
    r"""(?:mrs?|ms|dr|st|prof|capt|sgt|lt|col|gen|rev|mt)\.(?=\ ?\w) | t\.v\.?
    | (?-i:[A-HJ-Z]\.(?=\ ?[A-Z]\.) | (?<=[A-Z]\.)[A-Z]\. | (?<=\b[A-Z]\.\ )[A-Z]\.
        | [A-HJ-Z]\.(?=\ (?!(?:The|Then|He|She|It|They|We|An|But|And)\b)[A-Z][a-z]))
    | [^\W_]+?(?=n['\u2019]t\b) | n['\u2019]t\b | ['\u2019](?:s|re|m|ve|ll|d)\b
    | \d+(?:[.,]\d+)+ | [^\W_][\w\u0300-\u036f]*(?:-[^\W_]+)*
    | [.!?;…\n]+ | [,:&]""",
    re.IGNORECASE | re.VERBOSE,
)
"""A word, a title or an initial with its stop, a run of stops, or a mark that grammar turns on."""

_NOT_BLANK = re.compile(r"\S")
_STOPS = ".!?;…\n"
_SPELT_OUT = {"&": "and", "ca": "can", "wo": "will"}  # "can't" splits as "ca" and "n't"


class Tag(IntEnum):
    """A word's class. The comment says what a word of that class links to."""

    OTHER = 0  # nothing
    NOUN = 1  # nouns, names and pronouns: see NounRole
    NAME = 2
    PRONOUN = 3
    MODIFIER = 4  # the noun that ends its compound
    ADJECTIVE = 5  # its noun, or the verb in "looks happy"
    DETERMINER = 6  # its noun; numbers are determiners too
    VERB = 7  # its subject, however far away
    PASSIVE = 8  # likewise
    AUXILIARY = 9  # its verb
    ADVERB = 10  # its verb; particles and "not" are adverbs too
    PREPOSITION = 11  # the verb or noun that it tells of


class NounRole(IntEnum):
    """What a noun, name or pronoun does in its sentence, and so what it links to."""

    SUBJECT = 0  # nothing; other classes of word have this role too
    OBJECT = 1  # its verb
    RECIPIENT = 2  # its verb: "gives Ben a cake"
    COMPLEMENT = 3  # its preposition
    OWNER = 4  # what it owns
    CONJUNCT = 5  # the first of its list
    APPOSITION = 6  # the noun that it restates


NOMINALS = frozenset({Tag.NOUN, Tag.NAME, Tag.PRONOUN})
VERBS = frozenset({Tag.VERB, Tag.PASSIVE})
INSIDE_PHRASE = frozenset({Tag.DETERMINER, Tag.ADJECTIVE, Tag.MODIFIER})  # before their noun


@dataclass(frozen=True)
class Token:
    """A word before it is tagged. `text` may be respelt; the span is the caption's."""

    text: str
    start: int
    end: int


@dataclass(eq=False)
class Word:
    """A tagged word, tied to the others of its sentence."""

    text: str
    start: int = 0
    end: int = 0
    tag: Tag = Tag.OTHER
    role: NounRole = NounRole.SUBJECT
    link: "Word | None" = field(default=None, repr=False)
    sentence: "list[Word]" = field(default_factory=list, repr=False)

    @property
    def lower(self) -> str:
        return self.text.lower()

    def neighbour(self, offset: int) -> "Word":
        """The word so many places on, or a blank one past either end of the sentence."""
        place = self.sentence.index(self) + offset if self.sentence else -1
        return self.sentence[place] if 0 <= place < len(self.sentence) else Word("")

    def before_phrase(self) -> "Word":
        """The word before a noun and its determiner, adjectives and modifiers."""
        before = self.neighbour(-1)
        while before.tag in INSIDE_PHRASE:
            before = before.neighbour(-1)
        return before

    def ancestors(self) -> "list[Word]":
        """The word that this one links to, the one that that links to, and so on."""
        chain = [self]
        while (link := chain[-1].link) is not None and link not in chain:
            chain.append(link)
        return chain[1:]

    def listed(self) -> "list[Word]":
        """This word and the rest of its list: "a cat, a dog and a hen"."""
        words = [self]
        for word in words:
            words += [other for other in word.serving(NounRole.CONJUNCT) if other not in words]
        return words

    def tagged(self, *tags: Tag) -> "list[Word]":
        """The words of these classes that link to this one."""
        return [word for word in self.sentence if word.link is self and word.tag in tags]

    def serving(self, role: NounRole) -> "list[Word]":
        """The nouns, names and pronouns that link to this word in this role."""
        return [word for word in self.tagged(*NOMINALS) if word.role is role]


def leaves_quotation_open(text: str) -> bool:
    """Whether it ends within quotation marks, as when a speech goes on in the next paragraph."""
    return any(
        not each.is_closed and text[each.start] not in DASHES and not text[each.end :].strip()
        for each in quotations_in(text)
    )


def split(caption: str) -> list[list[Token]]:
    """The caption's sentences, without their full stops."""
    sentences: list[list[Token]] = [[]]
    for token in _tokens(caption):
        sentence = sentences[-1]
        if token.text[0] in _STOPS:
            sentences.append([])
            continue
        sentence.append(token)
        # 'Mia says "Hi!" Ben waves' is two sentences, but '"Hi!" Mia says' is one.
        ends_in_speech = token.text == QUOTE and caption[token.end - 2] in _STOPS
        is_over = ends_in_speech and len(sentence) > 1 and _resumes(caption, token.end).isupper()
        if is_over or len(sentence) == LONGEST_SENTENCE:
            sentences.append([])
    return [sentence for sentence in sentences if sentence]


def _tokens(caption: str) -> Iterator[Token]:
    """With one for each whole quotation."""
    at = 0
    closed = [each[:2] for each in quotations_in(caption) if each.is_closed]
    for start, end in (*closed, (len(caption), None)):
        for match in WORD.finditer(caption, at, start):
            spelling = match[0].replace("\u2019", "'")
            yield Token(_SPELT_OUT.get(spelling.lower(), spelling), *match.span())
        if end is not None:
            yield Token(QUOTE, start, end)
            at = end


def _resumes(caption: str, at: int) -> str:
    found = _NOT_BLANK.search(caption, at)
    return found[0] if found else ""
