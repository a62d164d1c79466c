"""Relinks roundabout wordings as the plain ones that they mean, for the rest to read."""

from core.language.lexicon import BEINGS, PHRASING, SORTS, Sort, singular
from core.language.words import NOMINALS, Role, Tag, Token, Word

OPENING_WORDS = 16  # the most that an opening can have


def without_opening(tokens: list[Token]) -> list[Token]:
    """The sentence less words such as "a picture of", which name nothing to draw."""
    text = "".join(f"{token.text.lower()} " for token in tokens[:OPENING_WORDS])
    opening = PHRASING.opening.match(text)
    return tokens[opening.group().count(" ") :] if opening else tokens


def reword(sentence: list[Word]) -> None:
    for word in sentence:
        _count_by_amount(word)
        _name_by_apposition(word)
        _dress_the_nearest(word)


def _count_by_amount(amount: Word) -> None:
    """In "a flock of birds flies" it is the birds that fly, and "flock" says how many."""
    of = amount.neighbour(1)
    is_amount = singular(amount.lower) in PHRASING.amounts or amount.lower in PHRASING.numbers
    counted = of.serving(Role.COMPLEMENT)
    if not (is_amount and amount.tag in NOMINALS and of.lower == "of" and counted):
        return
    head = counted[0]
    for word in amount.sentence:
        if word.link is amount:
            word.link = head
    head.role, head.link = amount.role, amount.link
    amount.tag, amount.role, amount.link = Tag.DETERMINER, Role.SUBJECT, head
    of.tag, of.link = Tag.OTHER, None


def _name_by_apposition(called: Word) -> None:
    """ "A cat named Tom" is "a cat, Tom"."""
    noun, name = called.neighbour(-1), called.neighbour(1)
    if called.lower not in ("named", "called") or noun.tag is not Tag.NOUN:
        return
    if name.tag is Tag.MODIFIER and name.link:
        name = name.link
    if name.tag in (Tag.NAME, Tag.NOUN) and (called.lower == "named" or called.tag is Tag.PASSIVE):
        called.tag = Tag.OTHER
        name.tag, name.role, name.link = Tag.NAME, Role.APPOSITION, noun
        for word in called.sentence:
            if word.link is called or (word.link is name and word.tag is not Tag.MODIFIER):
                word.link = noun


def _dress_the_nearest(preposition: Word) -> None:
    """In "waves at a girl in a hat", the hat is the girl's."""
    wearer = preposition.neighbour(-1)
    garments = preposition.serving(Role.COMPLEMENT)
    if preposition.lower not in ("in", "with") or not garments:
        return
    is_being = wearer.tag is Tag.NAME or SORTS.get(singular(wearer.lower)) in BEINGS
    is_garment = SORTS.get(singular(garments[0].lower)) is Sort.CLOTHING
    if wearer.tag in NOMINALS and is_being and is_garment:
        preposition.link = wearer
