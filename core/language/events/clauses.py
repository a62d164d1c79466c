"""One verb with all that goes with it, turned to the active voice."""

import re
from dataclasses import dataclass, replace

from core.language.entities import pronouns
from core.language.entities.cast import Cast
from core.language.entities.member import Member
from core.language.events.relations import Relation, host_of, relation_of
from core.language.events.verb_classes import HANDLING, LEAPING, MOVING, SPEAKING, TAKING
from core.language.syntax import verbs
from core.language.syntax.lexicon import PHRASING, singular
from core.language.syntax.words import NounRole, Tag, Word
from core.story.actions import IDIOMS, ROWS_OF_VERB, verbs_of
from core.story.nouns import PEOPLE, Sort, sort_of


@dataclass(frozen=True)
class Clause:
    doers: tuple[Member, ...]
    deed: str  # the lemma, for the doers' list of verbs; blank if nothing is done
    verb: str  # for events: blank for "is"
    objects: tuple[Member, ...]
    relations: tuple[Relation, ...]
    is_mutual: bool = False
    action: str | None = None  # that of an idiom: "sleep" for "take a nap"
    quality: str = ""  # what its objects become


def clause_of(word: Word, cast: Cast) -> Clause:
    lemma = verbs.lemma(word)
    prepositions = [
        each
        for each in word.sentence
        if each.tag is Tag.PREPOSITION and host_of(each, cast) is word
    ]
    relations = [found for each in prepositions if (found := relation_of(each, cast))]
    if recipients := cast.all_meant(word.serving(NounRole.RECIPIENT)):
        relations.append(Relation("to", tuple(recipients)))
    objects = word.serving(NounRole.OBJECT)
    is_helper = verbs.is_light(word)
    clause = Clause(
        doers=tuple(cast.subjects(word)),
        deed="" if is_helper else lemma,
        verb=lemma,
        objects=tuple(cast.all_meant(objects) or _owners_of_body(objects, cast)),
        relations=tuple(_joined(relations, lemma)),
        is_mutual=any(map(pronouns.is_mutual, objects)),
        quality=result.lower if (result := verbs.result_of(word)) else "",
    )
    if word.tag is Tag.PASSIVE:
        clause = _active(clause)
    elif verbs.is_linking(word) or (is_helper and lemma not in PHRASING.having):
        clause = replace(clause, verb="", objects=())
    others = tuple(each for each in clause.objects if each not in clause.doers)
    is_of_own_body = bool(clause.objects) and not others and lemma in HANDLING
    clause = _idiomatic(replace(clause, objects=others), word)
    if is_of_own_body and not clause.action:
        return replace(clause, verb="", objects=(), relations=())
    return _with_source(_with_direction(clause, word))


def _owners_of_body(objects: list[Word], cast: Cast) -> list[Member]:
    """To lick Fred's face is to lick Fred."""
    parts = [word for word in objects if word in cast.phrases]
    parts = [word for word in parts if cast.phrases[word].sort is Sort.BODY]
    return cast.all_meant([owner for word in parts for owner in word.serving(NounRole.OWNER)])


def _joined(relations: list[Relation], verb: str) -> list[Relation]:
    """Makes one journey of "from the left" and "to the right", or "from a rock" and "to a log"."""
    joined: list[Relation] = []
    for relation in relations:
        last = joined[-1] if joined else Relation()
        is_open = re.match("from(?!.* to )", last.text) and not last.is_to_setting
        if not (is_open and relation.text.startswith(("to", "onto")) and verb in MOVING):
            joined.append(relation)
        elif last.partners:
            side = last.text.removeprefix("from").strip()
            where = f"to {side}" if side else "on" if verb in LEAPING else "next to"
            joined[-1:] = [Relation(where, last.partners, is_start=True), relation]
        elif relation.partners or relation.is_to_setting:
            joined[-1:] = [Relation(last.text.replace("from", "at", 1), is_start=True), relation]
        else:
            joined[-1] = Relation(f"{last.text} {relation.text}")
    return joined


def _active(clause: Clause) -> Clause:
    if posture := PHRASING.postures.get(clause.verb):
        worn = [each for each in clause.relations if posture == "wear" and each.text == "in"]
        return replace(
            clause,
            deed="",
            verb=posture if worn or posture != "wear" else "",
            objects=tuple(partner for each in worn for partner in each.partners),
            relations=tuple(each for each in clause.relations if each not in worn),
        )
    agents = [each for each in clause.relations if each.text == "by" and each.partners]
    if not agents:
        return replace(clause, deed="", verb="", objects=())
    others = [each for each in clause.relations if each is not agents[0]]
    if clause.objects:  # "Ben is given a cake by Mia"
        others.append(Relation("to", clause.doers))
    objects = clause.objects or clause.doers
    return replace(clause, doers=agents[0].partners, objects=objects, relations=tuple(others))


def _describes_the_next(word: Word) -> bool:
    """As in "gets free tickets" and "is dead tired", which are no idioms."""
    after = word.neighbour(1)
    is_before_its_noun = word.link is after and after.tag is Tag.NOUN
    return word.tag in (Tag.ADJECTIVE, Tag.ADVERB) and (
        is_before_its_noun or after.tag is Tag.ADJECTIVE
    )


def _idiomatic(clause: Clause, word: Word) -> Clause:
    """To take a nap is to sleep, and to have a hat on is to wear it."""
    if clause.quality in verbs_of("open", "close"):  # "pushes the door open"
        return replace(clause, action=ROWS_OF_VERB[clause.quality][0].name, quality="")
    is_aside = word.lower.endswith("ing") and not (word.tagged(Tag.AUXILIARY) or clause.relations)
    travels = any(each.tag is Tag.VERB and verbs.lemma(each) in MOVING for each in word.sentence)
    if is_aside and travels and clause.verb in verbs_of("carry"):  # "walks in, carrying a bag"
        return replace(clause, action="hold")
    complements = [
        noun for each in word.tagged(Tag.PREPOSITION) for noun in each.serving(NounRole.COMPLEMENT)
    ]
    beside = [*word.serving(NounRole.OBJECT), *word.tagged(Tag.ADVERB, Tag.ADJECTIVE)]
    if clause.objects:
        beside.append(word.neighbour(1))
    if verbs.lemma(word) == "go":
        beside += (each for each in complements if not each.tagged(Tag.DETERMINER))
    if not clause.objects:  # "falls to his knees", but not "lifts a box with his arms"
        beside += (each for each in complements if sort_of(singular(each.lower)) is Sort.BODY)
    for other in (each for each in beside if not _describes_the_next(each)):
        if idiom := IDIOMS.get(f"{verbs.lemma(word)} {singular(other.lower)}"):
            return replace(clause, verb=verbs.lemma(word), action=idiom.name)
    is_at_ear = any(word in each.ancestors() for each in word.sentence if each.lower == "ear")
    if is_at_ear and any(each.noun in PHRASING.phones for each in clause.objects):
        return replace(clause, action="phone", relations=())
    for relation in clause.relations:
        is_phone = any(each.noun in PHRASING.phones for each in relation.partners)
        is_call = relation.text in ("on", "into") and clause.verb in {"", *SPEAKING}
        if is_phone and is_call and all(each.sort in PEOPLE for each in clause.doers):
            others = tuple(each for each in clause.relations if each is not relation)
            return replace(clause, action="phone", objects=relation.partners, relations=others)
    return clause


def _with_direction(clause: Clause, word: Word) -> Clause:
    """A particle or a way through the setting is the relation, where there is no better one."""
    particles = [
        each.lower
        for each in word.tagged(Tag.ADVERB)
        if each.lower in PHRASING.directions
        and clause.verb not in SPEAKING  # "speaks out loud"
        and f"{each.lower} {each.neighbour(1).lower}" not in PHRASING.double_prepositions
    ]
    relations = [each for each in clause.relations if not each.is_to_setting]
    phrasal = [each for each in particles if f"{clause.verb} {each}" in ROWS_OF_VERB]
    relations += [Relation(each) for each in particles if each in PHRASING.headings]
    if relations and clause.verb in MOVING:  # "to a tree and back"
        sequels = (each for each in word.tagged(Tag.ADVERB) if each.lower in particles)
        relations += [Relation(each.lower) for each in sequels if _is_a_second_leg(each)]
    if not relations and clause.verb == verbs.lemma(word):
        ways = [each.text for each in clause.relations if clause.verb in MOVING]
        bare = phrasal[:1] if clause.objects else [" and ".join(particles)]
        relations = [Relation(text) for text in ways[:1] or bare if text]
    return replace(clause, relations=tuple(relations))


def _with_source(clause: Clause) -> Clause:
    """Whoever takes Mia's hat, or blows it off, has it from Mia."""
    owners = [each for thing in clause.objects for each in thing.owners if each not in clause.doers]
    is_off = clause.relations == (Relation("off"),)
    if not (owners and (is_off or (clause.verb in TAKING and not clause.relations))):
        return clause
    return replace(clause, relations=(Relation("off" if is_off else "from", tuple(owners[:1])),))


def _is_a_second_leg(particle: Word) -> bool:
    is_alone = particle.neighbour(1).tag is not Tag.PREPOSITION
    return is_alone and particle.neighbour(-1).lower in ("and", "then")
