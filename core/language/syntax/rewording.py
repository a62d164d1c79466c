"""Relinks roundabout wordings as the plain ones that they mean, for the rest to read."""

from core.language.syntax.lexicon import PHRASING, infinitive, singular
from core.language.syntax.time_marks import set_times_aside
from core.language.syntax.words import INSIDE_PHRASE, NOMINALS, VERBS, NounRole, Tag, Token, Word
from core.story.nouns import BEINGS, MATERIALS, SORTS, Sort
from core.story.ways import way_of

OPENING_WORDS = 16  # the most that an opening can have
# After these verbs, a preposition means another: nobody who types on a laptop is on it.
_PLAINLY = {
    "come upon": "to",
    "come across": "to",
    "type on": "at",
    "work on": "at",
    "fish from": "in",
}
_ENDINGS = ("haired", "headed", "eyed", "skinned", "nosed")


def without_opening(tokens: list[Token]) -> list[Token]:
    """The sentence less words such as "a picture of", which name nothing to draw."""
    text = "".join(f"{token.text.lower()} " for token in tokens[:OPENING_WORDS])
    opening = PHRASING.opening.match(text)
    return tokens[opening.group().count(" ") :] if opening else tokens


def reword(sentence: list[Word]) -> None:
    set_times_aside(sentence)
    for word in sentence:
        _count_by_amount(word)
        _name_by_contents(word)
        _describe_by_material(word)
        _let_go(word)
        _seat_in_the_whole(word)
        _name_by_apposition(word)
        _place_the_nearest(word)
        _list_clothes_apart(word)
        _list_players_apart(word)
        _place_each_apart(word)
        _take_idiom_plainly(word)
        _take_for_a_walk(word)
        _take_as_a_role(word)
        _hyphenate(word)
        _drop_in_order_to(word)


def _count_by_amount(amount: Word) -> None:
    """In "a flock of birds flies" it is the birds that fly, and "flock" says how many."""
    of = amount.neighbour(1)
    is_amount = singular(amount.lower) in PHRASING.amounts or amount.lower in PHRASING.numbers
    counted = of.serving(NounRole.COMPLEMENT)
    if not (is_amount and amount.tag in NOMINALS and of.lower == "of" and counted):
        return
    head = counted[0]
    for word in amount.sentence:
        if word.link is amount:
            word.link = head
    head.role, head.link = amount.role, amount.link
    amount.tag, amount.role, amount.link = Tag.DETERMINER, NounRole.SUBJECT, head
    of.tag, of.link = Tag.OTHER, None


def _name_by_contents(holder: Word) -> None:
    """A bottle of ketchup is one thing, a ketchup bottle."""
    of, contents = holder.neighbour(1), holder.neighbour(2)
    compound = f"{contents.lower} {holder.lower}"
    if holder.tag is Tag.NOUN and of.lower == "of" and SORTS.get(singular(compound)) is Sort.THING:
        holder.text = compound
        for word in holder.sentence:
            if word.link is contents:
                word.link = holder
        of.tag = contents.tag = Tag.OTHER
        of.link = contents.link = None


def _describe_by_material(building: Word) -> None:
    """A house of bricks is one thing, a brick house."""
    of = building.neighbour(2 if building.neighbour(1).lower in ("out", "made") else 1)
    material = of.neighbour(1)
    is_building = building.tag is Tag.NOUN and SORTS.get(singular(building.lower)) is Sort.BUILDING
    if is_building and of.lower in ("of", "from") and singular(material.lower) in MATERIALS:
        for word in (building.neighbour(1), of):
            word.tag, word.link = Tag.OTHER, None
        material.text = singular(material.lower)
        material.tag, material.role, material.link = Tag.ADJECTIVE, NounRole.SUBJECT, building


def _let_go(go: Word) -> None:
    """Whoever lets go of a kite, or lets it go, does one thing to it, and nobody goes."""
    earlier = go.sentence[: go.sentence.index(go)]
    let = next((word for word in reversed(earlier) if word.tag in VERBS), None)
    if go.lower != "go" or let is None or infinitive(let.lower) != "let":
        return
    following = go.neighbour(1)
    if following.lower == "of":
        released = following.serving(NounRole.COMPLEMENT)
        following.tag, following.link = Tag.OTHER, None
    elif following.tag is Tag.OTHER:
        released = [word for word in earlier if word.start > let.start and word.tag in NOMINALS]
    else:
        return
    go.tag, go.link = Tag.ADVERB, let
    for noun in released[-1:]:
        noun.role, noun.link = NounRole.OBJECT, let


def _seat_in_the_whole(seat: Word) -> None:
    """Whoever is in the back seat of a car is in the car."""
    of = seat.neighbour(1)
    wholes = of.serving(NounRole.COMPLEMENT) if of.lower == "of" else []
    if seat.lower in ("seat", "backseat") and seat.role is NounRole.COMPLEMENT and wholes:
        wholes[0].link = seat.link
        for word in (*seat.tagged(*INSIDE_PHRASE), *seat.serving(NounRole.OWNER), seat, of):
            word.tag, word.link = Tag.OTHER, None


def _name_by_apposition(called: Word) -> None:
    """Reads "a cat named Tom" as "a cat, Tom"."""
    noun, name = called.neighbour(-1), called.neighbour(1)
    if called.lower not in ("named", "called") or noun.tag is not Tag.NOUN:
        return
    if name.tag is Tag.MODIFIER and name.link:
        name = name.link
    if name.tag in (Tag.NAME, Tag.NOUN) and (called.lower == "named" or called.tag is Tag.PASSIVE):
        called.tag = Tag.OTHER
        name.tag, name.role, name.link = Tag.NAME, NounRole.APPOSITION, noun
        for word in called.sentence:
            if word.link is called or (word.link is name and word.tag is not Tag.MODIFIER):
                word.link = noun


def _place_the_nearest(preposition: Word) -> None:
    """In "waves at a girl in a hat" the hat is the girl's, and so for "a boy on a swing"."""
    being, complements = preposition.neighbour(-1), preposition.serving(NounRole.COMPLEMENT)
    if not (complements and _is_being(being)):
        return
    is_worn = preposition.lower in ("in", "with") and _is_garment(complements[0])
    is_thing = SORTS.get(complements[0].lower) is Sort.THING
    is_seat = preposition.lower in ("in", "on") and preposition.neighbour(1).lower == "a"
    if is_worn or (is_thing and is_seat and being.tag is Tag.NOUN):
        preposition.link = being


def _list_clothes_apart(noun: Word) -> None:
    """In "a man in a vest and a tie", the tie goes with the vest and not with the man."""
    if noun.role is not NounRole.CONJUNCT or noun.link is None:
        return
    if _is_garment(noun) and _is_being(noun.link):
        between = [word for word in noun.sentence if noun.link.start < word.start < noun.start]
        noun.link = next((word for word in between if _is_garment(word)), noun.link)
    elif _is_being(noun) and _is_garment(noun.link):
        noun.link = next((word for word in noun.ancestors() if _is_being(word)), noun.link)


def _list_players_apart(noun: Word) -> None:
    """In "a boy dressed as a clown and a girl dressed as a cat", the girl is no costume."""
    role = noun.link
    if noun.role is not NounRole.CONJUNCT or role is None or noun.neighbour(1).tag not in VERBS:
        return
    if role.link and role.link.lower in ("as", "like") and _is_being(noun):
        noun.role, noun.link = NounRole.SUBJECT, None


def _place_each_apart(noun: Word) -> None:
    """In "a cat on a sofa and a dog on a rug", each has a place of its own.

    After "puts a cup on a table", the "and" of "and a book on a chair" stands for the verb.
    """
    joint, own = noun.before_phrase(), noun.neighbour(1)
    last = joint.neighbour(-1)
    way = last.link if last.role is NounRole.COMPLEMENT else None
    if noun.role is not NounRole.CONJUNCT or joint.lower != "and" or way is None:
        return
    first = way.neighbour(-1)
    if not (first.tag in NOMINALS and _places(way) and _places(own)) or _is_garment(last):
        return
    if first.role is NounRole.OBJECT and (verb := first.link):
        doer = verb.link if verb.link and verb.link.start < verb.start else None
        joint.text, joint.tag, joint.link = verb.text, verb.tag, doer
        noun.role, noun.link, own.link = NounRole.OBJECT, joint, joint
    elif first.role in (NounRole.SUBJECT, NounRole.CONJUNCT):
        noun.link = first.link if first.role is NounRole.CONJUNCT else first
        way.link, own.link = first, noun


def _places(preposition: Word) -> bool:
    """Whether it says where one thing is or goes, and not where the scene is."""
    nouns = preposition.serving(NounRole.COMPLEMENT)
    is_a_setting = any(SORTS.get(each.lower) in (Sort.PLACE, Sort.WEATHER) for each in nouns)
    return bool(nouns and way_of(preposition.lower, has_target=True)) and not is_a_setting


def _take_idiom_plainly(way: Word) -> None:
    nouns = way.serving(NounRole.COMPLEMENT)
    if nouns and SORTS.get(nouns[0].lower) not in (Sort.PLACE, Sort.SCENERY):
        way.text = _PLAINLY.get(f"{infinitive(way.neighbour(-1).lower)} {way.lower}", way.text)


def _take_for_a_walk(walk: Word) -> None:
    """Whoever takes a dog for a walk walks it, and does not carry it."""
    if walk.lower != "walk" or walk.link is None or walk.link.lower != "for":
        return
    if verb := next((each for each in walk.ancestors() if infinitive(each.lower) == "take"), None):
        verb.text = walk.text


def _take_as_a_role(as_: Word) -> None:
    """In "Fred as a pirate waves" there is only Fred. After a verb, "as" may begin a clause."""
    player = as_.neighbour(-1)
    if as_.lower != "as" or not _is_being(player):
        return
    position = as_.sentence.index(as_)
    if any(word.tag in (*VERBS, Tag.AUXILIARY) for word in as_.sentence[:position]):
        return
    role = next(
        (word for word in as_.sentence[position + 1 :] if word.tag not in INSIDE_PHRASE), None
    )
    if role and role.tag is Tag.NOUN and _is_being(role):
        as_.tag, as_.link = Tag.PREPOSITION, player
        role.role, role.link = NounRole.COMPLEMENT, as_


def _hyphenate(ending: Word) -> None:
    """In "a red haired girl" it is not the girl that is red."""
    first = ending.neighbour(-1)
    if ending.lower in _ENDINGS and first.tag in (Tag.ADJECTIVE, Tag.MODIFIER):
        ending.text = f"{first.text}-{ending.text}"
        first.tag, first.link = Tag.OTHER, None


def _drop_in_order_to(order: Word) -> None:
    if [order.neighbour(offset).lower for offset in (-1, 0, 1)] == ["in", "order", "to"]:
        order.tag, order.link = Tag.OTHER, None


def _is_being(word: Word) -> bool:
    is_listed = SORTS.get(singular(word.lower)) in BEINGS
    return word.tag is Tag.NAME or (word.tag is Tag.NOUN and is_listed)


def _is_garment(word: Word) -> bool:
    return word.tag is Tag.NOUN and SORTS.get(singular(word.lower)) is Sort.CLOTHING
