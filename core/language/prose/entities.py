"""The entities of a manuscript: each referent that is surely seen, with its group or its whole."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from core.language.prose.interpretation import Interpretation
from core.language.prose.neural.questions import Pointer
from core.language.prose.neural.word_list import verb_of
from core.language.prose.referents.mentions import ORDINALS
from core.language.prose.referents.portraits import entity_of
from core.language.prose.referents.referent import Referent, is_a_species
from core.story.entity import STORYBOOK, Entity, Nature, free_name
from core.story.nouns import CRIES, ELDERS, KIN, PARENTS, PARTS, PETS, Sort, sort_of, species_of

_YOUNG = frozenset({"little", "young", "baby", "small", "tiny", *PARENTS})
# How sure the network must be of a referent's best mention. A stray costs more than a miss.
_SEEN = 0.7
_INVOLVED = 0.25  # of a thing, or someone with a name, that takes part in an event
_UNNAMED = 0.95  # if only pronouns tell of it
_IN_A_GROUP = 0.5
_MEMBERS = ORDINALS | {"one", "other", "another"}
_LANDMARKS = frozenset({"river", "lake", "mount", "mountain", "hill", "valley", "island"})
_IN_MIND = 120  # words
_AT_HAND = 60  # words: a door or a room is of a building that is mentioned so near


def entities_of(read: Interpretation, respell: Callable[[str], str]) -> dict[Referent, Entity]:
    """Those that are known come first, and a group or a whole before what belongs to it."""
    entities = {referent: referent.known for referent in read.cast.known.values() if referent.known}
    ids = (each for number in count(1) if (each := f"e{number}") not in read.cast.known)
    names = {each.name.casefold() for each in entities.values()}
    for referent, entity in _newcomers(read, respell):
        is_taken = entity.name.casefold() in names
        name = free_name(entity.name, names) if is_taken else entity.name
        names.add(name.casefold())
        entities[referent] = replace(entity, id=next(ids), name=name)
    buildings: list[Referent] = []
    for referent, entity in entities.items():
        if referent.known is None:
            group, whole = (
                _group(referent, entities, read),
                _whole(referent, entity, buildings, read),
            )
            entities[referent] = replace(
                entity,
                group=group.id if group else None,
                whole=entities[whole].id if whole else None,
            )
            if group and group.noun == entity.noun and not entity.is_being:  # one of those bowls
                entities[referent] = replace(entities[referent], kind=group.kind)
            elif group and group.is_animal and not (referent.nouns or referent.names):  # "one"
                name = free_name(group.name, names)
                names.add(name.casefold())
                alike = replace(entities[referent], noun=group.noun, kind=group.kind, name=name)
                entities[referent] = alike
        buildings += [referent] * entity.is_building
    upright = {each.group or each.id for each in entities.values() if STORYBOOK in each.adjectives}
    for referent, entity in entities.items():  # one of a group does not dress unlike the rest
        if referent.known is None and (entity.group or entity.id) in upright:
            adjectives = tuple(dict.fromkeys((*entity.adjectives, STORYBOOK)))
            entities[referent] = replace(entity, adjectives=adjectives)
    entities |= dict(_animals_elders(entities, read))
    return entities | dict(_one_too_many(entities))


def _animals_elders(
    entities: dict[Referent, Entity], read: Interpretation
) -> Iterator[tuple[Referent, Entity]]:
    """In a young animal's story with no other people in it, a plain "Mum" is of its species.

    A first name makes an animal young too. The wolf who calls on "Granny" is neither.
    """
    beings = {referent: entity for referent, entity in entities.items() if entity.is_being}
    people = {referent: entity for referent, entity in beings.items() if not entity.is_animal}
    animal = next((each for each in beings if each not in people and _is_young(beings[each])), None)
    if animal is None or any(entity.noun not in ELDERS for entity in people.values()):
        return
    happenings = (each for sentence in read.sentences for each in sentence.happenings)
    child = beings[animal]
    if child.is_among(PETS) and not any(
        each.speeches and animal in each.actors for each in happenings
    ):
        return
    for referent, elder in people.items():
        if referent.mentions and not (referent.known or referent.mentions[0].determiner):
            kind = species_of(elder.noun, child.common_noun, child.adjectives)
            yield referent, replace(elder, kind=kind, adjectives=(elder.noun, *elder.adjectives))


def _is_young(animal: Entity) -> bool:
    has_a_first_name = animal.kind is not None and sort_of(animal.noun) is None
    return has_a_first_name or not _YOUNG.isdisjoint((*animal.noun.split(), *animal.adjectives))


def _one_too_many(entities: dict[Referent, Entity]) -> Iterator[tuple[Referent, Entity]]:
    """Two goats have no third, so it is one of the two again, each in its turn."""
    sizes = {each.id: each.count for each in entities.values()}
    members: dict[str, list[Entity]] = defaultdict(list)
    for referent, entity in entities.items():
        if entity.group in sizes and entity.count == 1:
            earlier = members[entity.group]
            is_nameless = not (referent.known or referent.names or referent.modifiers & ORDINALS)
            is_spare = is_nameless and len(earlier) >= sizes[entity.group]
            earlier.append(earlier[-sizes[entity.group]] if is_spare else entity)
            yield referent, earlier[-1]


def _newcomers(
    read: Interpretation, respell: Callable[[str], str]
) -> Iterator[tuple[Referent, Entity]]:
    happenings = [each for sentence in read.sentences for each in sentence.happenings]
    speakers = {referent for each in happenings if each.speeches for referent in each.actors}
    actors = {referent for each in happenings for referent in each.actors}
    involved = {
        referent for each in happenings for referent in (*each.actors, *each.objects, *each.targets)
    }
    for referent in (each for each in read.cast.referents if each.mentions and not each.known):
        entity = _portrait(referent, read, respell)
        if entity is None or referent.is_only_heard:
            continue
        is_at_work = referent in actors and sort_of(entity.noun) is Sort.THING  # "steam rises"
        if referent not in speakers and _is_a_landmark(referent, read):
            continue
        if (
            referent in speakers
            or is_at_work
            or _is_seen(referent, entity, is_involved=referent in involved)
        ):
            yield referent, entity
    for noun, referent in read.places.by_noun.items():
        if referent.known is None:
            yield referent, Entity("", noun, noun.capitalize(), Nature.PLACE)


def _portrait(
    referent: Referent, read: Interpretation, respell: Callable[[str], str]
) -> Entity | None:
    """As its own mentions have it. But "the other" is like its group, and a pig's mother a pig."""
    entity = referent.known or entity_of(referent, read.guesses, respell)
    if entity is None or referent.known:
        return entity
    if source := _picked_from(referent, read):
        group = _portrait(source, read, respell) or entity
        name = " ".join([*sorted(referent.modifiers & ORDINALS), group.noun]).capitalize()
        return replace(entity, noun=group.noun, name=name, kind=group.kind)
    if referent.names and not referent.nouns and (species := _species_by_its_cry(referent, read)):
        return replace(entity, kind=species)
    relative = referent.relative and _portrait(referent.relative, read, respell)
    is_told = any(map(is_a_species, referent.nouns)) or (
        referent.names and not referent.nouns & KIN
    )
    if relative and relative.is_animal and not is_told:
        adjectives = (referent.mentions[0].noun, *entity.adjectives)
        kind = species_of(adjectives[0], relative.common_noun, relative.adjectives)
        return replace(entity, kind=kind, adjectives=adjectives)
    return entity


def _species_by_its_cry(referent: Referent, read: Interpretation) -> str | None:
    """A dog, for a name that barks or wags. Whoever "barks" an order in words may be anyone."""
    happenings = (each for sentence in read.sentences for each in sentence.happenings)
    own = (each.verb for each in happenings if each.actors == (referent,) and not each.speeches)
    verbs = (verb_of(read.guesses.passage.lower[verb.first]) for verb in own if verb)
    return next(filter(None, map(CRIES.get, verbs)), None)


def _picked_from(referent: Referent, read: Interpretation) -> Referent | None:
    """The group that was last mentioned before someone who is only "one" or "the other".

    Among animals, so is one whose noun says nothing of its looks: "the victor".
    """
    first = referent.mentions[0]
    is_a_role = first.looks_back and not any(map(sort_of, referent.nouns))
    if referent.names or not (is_a_role or (first.head in _MEMBERS and not referent.nouns)):
        return None
    near = {
        mention.word: group
        for group in read.cast.referents
        if group.is_plural and group.nouns and group is not referent
        if not is_a_role or Sort.ANIMAL in map(sort_of, group.nouns)
        for mention in group.mentions
        if mention.nature is first.nature and 0 < first.word - mention.word < _IN_MIND
    }
    return near[max(near)] if near else None


def _is_a_landmark(referent: Referent, read: Interpretation) -> bool:
    """Whether its name is that of a place: "River Moro", "Kibo hill"."""
    passage = read.guesses.passage
    for mention in (each for each in referent.mentions if each.name or not sort_of(each.noun)):
        if not passage.words[mention.word].text.istitle():
            continue
        before = passage.words[max(mention.word - 1, 0)].text
        after = "".join(each.text for each in passage.words[mention.word + 1 : mention.word + 2])
        if (before.istitle() and before.lower() in _LANDMARKS) or after in _LANDMARKS:
            return True
    return False


def _is_seen(referent: Referent, entity: Entity, *, is_involved: bool) -> bool:
    chance = max(mention.chance for mention in referent.mentions)
    is_only_a_pronoun = not (referent.names or referent.nouns or entity.noun == "i")
    is_only_a_pronoun = is_only_a_pronoun and referent.mentions[0].head not in _MEMBERS
    if entity.is_being and is_only_a_pronoun:
        return chance > _UNNAMED
    if entity.is_being and len(referent.mentions) == 1 and not referent.names:
        is_passing = referent.mentions[0].is_generic or not is_involved
        if is_passing:
            return False
    if entity.is_being and not (is_involved or is_only_a_pronoun):  # a "she" may only be feared
        named = (each.chance for each in referent.mentions if each.noun or each.name)
        chance = max(named, default=chance)
    is_plainly_there = is_involved and (referent.names or not entity.is_being)
    return chance > (_INVOLVED if is_plainly_there else _SEEN)


def _group(
    referent: Referent, entities: dict[Referent, Entity], read: Interpretation
) -> Entity | None:
    """An earlier and larger one: that of the network, or the goats of "the first goat"."""
    entity = entities[referent]
    if entity.is_place:
        return None
    first = referent.mentions[0]
    pointed = read.cast.led_to(Pointer.GROUP, first.node)
    likely = [each for each, chance in pointed.items() if chance > _IN_A_GROUP]
    is_picked_out = first.looks_back or (first.noun and first.number)
    namesakes = read.cast.called(first.noun) if is_picked_out else []
    for other in (
        each
        for each in (_picked_from(referent, read), *likely, *namesakes)
        if each and each in entities
    ):
        group = entities[other]
        is_earlier = other.known or other.mentions[0].word < first.word
        if is_earlier and group.count > entity.count and group.nature is entity.nature:
            return group
    return None


def _whole(
    referent: Referent, entity: Entity, buildings: list[Referent], read: Interpretation
) -> Referent | None:
    """The building that was last mentioned before a door, or before the story went into a room."""
    if entity.is_place:
        if referent.nouns & {entity.noun} and sort_of(entity.noun) is Sort.BUILDING:
            buildings = [each for each in buildings if entity.noun in each.nouns]  # "the hospital"
        visits = (number for number, place in read.places.moves.items() if place is referent)
        words = [read.sentences[number].words[-1] for number in visits][:1] * entity.is_indoors
    else:
        words = [referent.mentions[0].word + 4] * entity.is_among(PARTS)  # "the door of the hut"
    near = {
        mention.word: building
        for building in buildings
        for mention in building.mentions
        if words and 0 <= words[0] - mention.word < _AT_HAND
    }
    return near[max(near)] if near else None
