"""What a verb's surroundings say of it: whether it happens, and whether it is only a helper."""

from core.language.syntax.lexicon import PHRASING, infinitive
from core.language.syntax.words import VERBS, NounRole, Tag, Word
from core.story.actions import ROWS_OF_VERB

SUPPOSING = ("wish", "hope", "dream", "imagine")  # the wishes that can take a whole clause


def lemma(verb: Word) -> str:
    if verb.lower in ("lay", "lays", "laying"):  # people write "lays on the bed" for "lies"
        return "lay" if verb.serving(NounRole.OBJECT) else "lie"
    return infinitive(verb.lower)


def is_denied(verb: Word) -> bool:
    helpers = [*verb.tagged(Tag.ADVERB, Tag.AUXILIARY), verb.neighbour(-1)]
    if verb.neighbour(-1).lower in ("without", "longer"):  # "no longer runs"
        return True
    if verb.neighbour(-1).lower in ("almost", "nearly"):
        return True
    if verb.neighbour(1).lower == "nothing":
        return True
    if any(word.lower in PHRASING.negations for word in helpers):
        return True
    governor = _governor(verb)
    return governor is not None and governor.tag in VERBS and is_denied(governor)


def is_future(verb: Word) -> bool:
    """True of both verbs in "is going to walk"."""
    following = verb.neighbour(2)
    if verb.lower == "going" and following.tag in VERBS and _governor(following) is verb:
        return True
    governor = _governor(verb)
    return governor is not None and governor.lower == "going"


def happens(verb: Word) -> bool:
    """False of what is denied, wished for, over, or only possible."""
    if is_denied(verb) or is_future(verb):
        return False
    if any(word.lower in PHRASING.doubts for word in verb.tagged(Tag.AUXILIARY)):
        return False
    governor = _governor(verb)
    if governor is None:
        return True
    if {governor.lower, lemma(governor)} & PHRASING.wishes:
        return False
    if lemma(governor) in PHRASING.ceasing and verb.lower.endswith("ing"):
        return False
    return governor.tag not in VERBS or happens(governor)


def is_wanted(verb: Word) -> bool:
    """True of "ride" in "wants to ride"."""
    governor = _governor(verb)
    return governor is not None and governor.tag in VERBS and lemma(governor) == "want"


def leads_in(verb: Word) -> bool:
    """True of "goes" in "goes fishing", and "stops" in "stops running"."""
    following = verb.neighbour(1)
    is_leader = lemma(verb) == "go" or lemma(verb) in PHRASING.ceasing
    return is_leader and following.tag in VERBS and following.lower.endswith("ing")


def is_linking(verb: Word) -> bool:
    """True of "is", and of "looks" in "looks angry" and "looks like"."""
    has_likeness = verb.neighbour(1).lower == "like" and lemma(verb) == "look"
    adjectives = {word.lower for word in verb.tagged(Tag.ADJECTIVE)}
    if lemma(verb) == "grow":  # to grow tall is to grow
        adjectives -= {*PHRASING.sizes, *PHRASING.comparatives}
    described = bool(adjectives) or has_likeness
    return lemma(verb) == "be" or (lemma(verb) in PHRASING.linking_verbs and described)


def is_light(verb: Word) -> bool:
    """Whether it only helps another or states a fact, as "appears" does before "to"."""
    is_appearance = lemma(verb) == "appear" and verb.neighbour(1).lower != "to"
    is_phrasal = any(
        f"{lemma(verb)} {each.lower}" in ROWS_OF_VERB for each in verb.tagged(Tag.ADVERB)
    )
    is_helper = lemma(verb) in PHRASING.light_verbs and not (is_appearance or is_phrasal)
    return is_helper or is_linking(verb)


def result_of(verb: Word) -> Word | None:
    """What its object becomes: "red" in "paints a fence red"."""
    objects = verb.serving(NounRole.OBJECT)
    following = (each.neighbour(1) for each in objects if lemma(verb) != "be")
    return next((each for each in following if each in verb.tagged(Tag.ADJECTIVE)), None)


def _governor(verb: Word) -> Word | None:
    """The word that this verb completes: "wants" for both verbs in "wants to sing and dance"."""
    earlier = verb.sentence[: verb.sentence.index(verb)]
    verbs = [word for word in earlier if word.tag in VERBS]
    before = verb.neighbour(-1)
    if before.lower in ("to", "of", "about"):
        if verb.neighbour(-2).tag in (Tag.ADJECTIVE, Tag.ADVERB, Tag.OTHER):
            return verb.neighbour(-2)
        return verbs[-1] if verbs else None
    if before.tag in VERBS and verb.lower.endswith("ing"):
        return before
    if verb.link and verbs and lemma(verbs[-1]) in SUPPOSING:
        between = earlier[earlier.index(verbs[-1]) + 1 :]  # "wishes he had a dog"
        if verb.link in between and not {"and", "while", "as", ","} & {w.lower for w in between}:
            return verbs[-1]
    is_bare = lemma(verb) == verb.lower
    if before.lower in ("and", "or") and is_bare and verbs and verbs[-1].link is verb.link:
        return _governor(verbs[-1])
    return None
