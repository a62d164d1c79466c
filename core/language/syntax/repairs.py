"""The tagger decides word by word. These mend the combinations that grammar rules out."""

from core.language.events.verb_classes import MOVING, STANCES
from core.language.syntax.lexicon import infinitive
from core.language.syntax.words import INSIDE_PHRASE, NOMINALS, VERBS, NounRole, Tag, Word
from core.story.actions import ROWS_OF_VERB
from core.story.nouns import SORTS, Sort
from core.story.ways import way_of

RELATIVES = ("who", "that", "which")
CLAUSE_OPENERS = ("before", "after", "as", "like", "until", "since")  # prepositions at other times


def repair(sentence: list[Word]) -> None:
    for mend in (
        _end_compound,
        _find_destination,
        _find_passive,
        _find_past,
        _adopt_stray_noun,
        _find_preposition,
        _find_second_verb,
        _end_list_at_subject,
        _list_with_object,
        _find_main_subject,
    ):
        for word in sentence:
            mend(word)


def _end_compound(word: Word) -> None:
    """A modifier with no noun after it is the noun: "a girl in a boat waves"."""
    verb = word.neighbour(1)
    is_before_a_verb = verb.tag is Tag.VERB and verb.lower.endswith("s")
    has_head = word.link is not None and word.link.start > word.start and not is_before_a_verb
    if word.tag is Tag.MODIFIER and not has_head:
        word.tag, word.link = Tag.NOUN, None
        if is_before_a_verb and not (verb.link and verb.link.start < verb.start):
            verb.link = word
        before = word.neighbour(-1)
        while before.tag in INSIDE_PHRASE:
            before.link, before = word, before.neighbour(-1)


def _find_destination(word: Word) -> None:
    """Whoever "walked to school" did not walk in order to school anyone."""
    way, verb = word.neighbour(-1), word.neighbour(-2)
    is_only_a_noun = word.lower in SORTS and word.lower not in ROWS_OF_VERB
    is_place = is_only_a_noun or SORTS.get(word.lower) in (Sort.PLACE, Sort.BUILDING)
    is_bound = way.lower == "to" and infinitive(verb.lower) in MOVING
    if word.tag is Tag.VERB and is_place and is_bound and not word.serving(NounRole.OBJECT):
        word.tag, word.role, word.link = Tag.NOUN, NounRole.COMPLEMENT, way
        way.tag, way.link = Tag.PREPOSITION, verb


def _find_passive(verb: Word) -> None:
    """After "is", a past form is passive: "is given a cake"."""
    helpers = verb.tagged(Tag.AUXILIARY)
    follows_be = bool(helpers) and helpers[-1].lower in ("is", "are", "was", "were", "being")
    is_past = infinitive(verb.lower) != verb.lower and not verb.lower.endswith(("ing", "s"))
    if verb.tag is Tag.VERB and follows_be and is_past:
        verb.tag = Tag.PASSIVE


def _find_past(verb: Word) -> None:
    """Captions taught the tagger "a car parked", but in "a fox came" the fox does it."""
    is_deed = infinitive(verb.lower) in MOVING | STANCES
    is_alone = not any(
        word.tag in (Tag.VERB, Tag.AUXILIARY) or word.lower == "by" for word in verb.sentence
    )
    if verb.tag is Tag.PASSIVE and is_deed and is_alone:
        verb.tag = Tag.VERB


def _adopt_stray_noun(noun: Word) -> None:
    """In "a man with a dog waves" and "a woman holding a baby walks", there is one subject."""
    if noun.tag not in (Tag.NOUN, Tag.NAME) or noun.role is not NounRole.SUBJECT:
        return
    before = noun.before_phrase()
    if before.tag is Tag.PREPOSITION and not before.serving(NounRole.COMPLEMENT):
        if before.lower not in CLAUSE_OPENERS:
            noun.role, noun.link = NounRole.COMPLEMENT, before
    elif before.tag is Tag.VERB and before.link not in (None, noun):
        awaits_verb = before.link is not None and not _has_main_verb(before.link)
        if not before.serving(NounRole.OBJECT) and (awaits_verb or not noun.tagged(*VERBS)):
            noun.role, noun.link = NounRole.OBJECT, before


def _find_preposition(word: Word) -> None:
    """In "rolls off the table" the table is not what is rolled, and in "puts on a hat" it is."""
    verb = word.neighbour(-1)
    if verb.tag is not Tag.VERB or not way_of(word.lower, has_target=True):
        return
    if word.tag is Tag.PREPOSITION:
        word.link = verb
    lemma = infinitive(verb.lower)
    rows = ROWS_OF_VERB.get(f"{lemma} {word.lower}") or ROWS_OF_VERB.get(lemma, [])
    takes_none = bool(rows) and not any(row.is_transitive for row in rows)
    for noun in () if word.serving(NounRole.COMPLEMENT) else verb.serving(NounRole.OBJECT):
        if takes_none or (lemma in MOVING and f"{lemma} {word.lower}" not in ROWS_OF_VERB):
            word.tag, word.link, noun.role, noun.link = (
                Tag.PREPOSITION,
                verb,
                NounRole.COMPLEMENT,
                word,
            )
        else:
            word.tag = Tag.ADVERB


def _find_second_verb(word: Word) -> None:
    """In "a man fills a glass and drinks", nobody joins the man."""
    subject = word.link
    if (
        word.role is not NounRole.CONJUNCT
        or subject is None
        or subject.role is not NounRole.SUBJECT
    ):
        return
    is_late = any(_is_main(each) and each.start < word.start for each in subject.tagged(*VERBS))
    if is_late and word.neighbour(-1).lower == "and" and infinitive(word.lower) in ROWS_OF_VERB:
        word.tag, word.role = Tag.VERB, NounRole.SUBJECT


def _end_list_at_subject(noun: Word) -> None:
    """In "a boy eats pizza and a dog watches", the dog is neither eaten nor eating."""
    first, verb = noun.link, noun.neighbour(1)
    if noun.role is not NounRole.CONJUNCT or first is None or verb.tag not in VERBS:
        return
    if first.role is NounRole.SUBJECT:
        has_ended = any(_is_main(each) and each.start < noun.start for each in first.tagged(*VERBS))
    else:
        has_ended = verb.link is noun
    if has_ended and verb.lower.endswith("s"):
        noun.role, noun.link, verb.link = NounRole.SUBJECT, None, noun


def _list_with_object(thing: Word) -> None:
    """In "Mia holds a bucket and shovel", the shovel is neither a second holder nor a verb."""
    first = thing.neighbour(-2)
    is_listed = thing.neighbour(-1).lower == "and" and SORTS.get(thing.lower) is Sort.THING
    if not is_listed or first.role is not NounRole.OBJECT or first.link is None:
        return
    disagrees = first.link.lower.endswith(("s", "ing")) and not thing.serving(NounRole.OBJECT)
    joins_subject = thing.role is NounRole.CONJUNCT and thing.link is first.link.link
    if joins_subject or (thing.tag is Tag.VERB and disagrees):
        thing.tag, thing.role, thing.link = Tag.NOUN, NounRole.CONJUNCT, first


def _find_main_subject(verb: Word) -> None:
    """In "a knight on a horse rides", the knight has no other verb, so it is he who rides."""
    if verb.tag not in VERBS or verb.link is None or verb.link.role is NounRole.SUBJECT:
        return
    subject = verb.ancestors()[-1]
    is_relative = verb.link.neighbour(1).lower in (*RELATIVES, ",")
    is_present = verb.lower.endswith("s") or bool(verb.tagged(Tag.AUXILIARY))
    if subject.tag in NOMINALS and is_present and not (is_relative or _has_main_verb(subject)):
        verb.link = subject


def _has_main_verb(subject: Word) -> bool:
    return any(map(_is_main, subject.tagged(*VERBS)))


def _is_main(verb: Word) -> bool:
    """False of "holding" in "a man holding a cup", and of a verb after "who"."""
    helpers = verb.tagged(Tag.AUXILIARY)
    is_participle = not helpers and (verb.tag is Tag.PASSIVE or verb.lower.endswith("ing"))
    return not is_participle and [*helpers, verb][0].neighbour(-1).lower not in RELATIVES
