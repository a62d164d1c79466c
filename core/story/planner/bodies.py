"""Settles each character's body for the whole story, since a drawing cannot change half way."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from core.story.actions import action_of
from core.story.design import GARMENTS, Part
from core.story.entity import STORYBOOK, WHEELCHAIR, Entity, Nature
from core.story.event import Event
from core.story.looks import design_of
from core.story.nouns import CONTAINERS, FURNITURE, LARGE_HATCHLINGS, ROOMS
from core.story.planner.clothes import only_worn, piece_worn, with_clothes
from core.story.story import Sentence, Story
from core.story.world import movers_of

_USING = ("be", "sit", "have", "ride")  # the actions of someone in a wheelchair


def with_bodies(story: Story, settled: Collection[str] = (), *, clothed: bool = True) -> Story:
    """With stances and wheelchairs among the adjectives, and clothes too if `clothed`.

    The `settled` entities have been drawn already, so their bodies stay as they are.
    """
    story = _with_wheelchairs(_in_one_manner(story, settled))
    return with_clothes(story, settled) if clothed else story


def with_room_to_get_in(story: Story) -> Story:
    """Enlarges containers that a person gets into, and eggs from which a large animal hatches."""
    entities = story.by_id
    events = (event for sentence in story.sentences for event in sentence.events)
    containers = (
        entities[event.target]
        for event in events
        if event.target and event.relation in ("in", "into") and event.actor in movers_of(event)
        if entities[event.actor].has_hands and entities[event.target].is_among(CONTAINERS)
    )
    hatchings = (each for each in story.events if each.action == "hatch" or _comes_out(each))
    hatched = (entities[each] for event in hatchings for each in event.participants)
    is_large = any(each.is_among(LARGE_HATCHLINGS) for each in hatched)
    eggs = (each for each in story.entities if each.is_among(("egg",)) and is_large)
    story = story.with_entities(*(_enlarged(each, "huge") for each in containers))
    return story.with_entities(*(_enlarged(each, "giant") for each in eggs))


def with_toys(story: Story, settled: Collection[str]) -> Story:
    """A vehicle is a toy if it is played with, or if it is only ever in a room and stands idle."""
    entities, is_in_a_room = story.by_id, False
    played_with, real = set[str](), set(settled)
    for sentence in story.sentences:
        is_in_a_room = entities[sentence.place].is_among(ROOMS) if sentence.place else is_in_a_room
        real.update(() if is_in_a_room else sentence.entities)
        for event in sentence.events:
            is_played = event.action == "play" and event.relation in ("", "with")
            is_used = action_of(event).is_journey or event.relation in ("in", "on")
            played_with.update(event.participants if is_played else ())
            real.update(event.participants if is_used else ())
    things = (each for each in story.entities if each.nature is Nature.THING)
    toys = (
        replace(each, adjectives=(*each.adjectives, "toy"))
        for each in things
        if each.is_vehicle and each.id not in settled
        if each.id in played_with or each.id not in real
    )
    return story.with_entities(*toys)


def _comes_out(event: Event) -> bool:
    return event.relation in ("out", "out of")


def _enlarged(thing: Entity, size: str) -> Entity:
    others = (each for each in thing.adjectives if each not in ("big", "large", "huge", size))
    return replace(thing, adjectives=(size, *others))


def _in_one_manner(story: Story, settled: Collection[str]) -> Story:
    """If any animal lives like people, all that talk or do so have storybook bodies.

    So do the others of their species, and a sun or a wind that is a character.
    """
    entities = story.by_id
    animal = [event for event in story.events if event.actor in entities]
    animal = [event for event in animal if entities[event.actor].is_animal]
    talkers = {event.actor for event in animal if event.speech and event.action != "roar"}
    like_people = {each.actor for each in animal if _is_human(each, story, each.actor in talkers)}
    like_people |= {each.id for each in story.entities if each.is_animal and each.has_hands}
    like_people |= {each for each in _clothed_or_wheeled(story) if entities[each].is_animal}
    species = {entities[each].common_noun for each in like_people | talkers if like_people}
    upright = (
        replace(entity, adjectives=(*entity.adjectives, STORYBOOK))
        for entity in story.entities
        if entity.id not in settled and STORYBOOK not in entity.adjectives and entity.is_being
        if entity.common_noun in species or entity.is_in_the_sky
    )
    return story.with_entities(*upright)


def _is_human(event: Event, story: Story, talks: bool) -> bool:
    """Whether an animal needs hands for it. One that talks may also have a house and furniture."""
    action = action_of(event)
    things = [story.by_id[each] for each in event.participants[1:]]
    if event.action == "build":
        return any(thing.is_building for thing in things)
    is_domestic = any(
        thing.is_building or thing.is_clothing or thing.is_among(FURNITURE) for thing in things
    )
    return action.hands or (talks and is_domestic)


def _clothed_or_wheeled(story: Story) -> Iterator[str]:
    """Those who wear a garment or use a wheelchair, as only an upright body can."""
    for thing, wearers in only_worn(story).items():
        piece = piece_worn(story.by_id[thing])
        yield from wearers if piece and piece.part in GARMENTS else ()
    yield from (user for _, user in _wheelchair_users(story))
    for entity in story.entities:
        parts = {piece.part for piece in design_of(entity.adjectives) if piece.is_worn}
        if parts & {*GARMENTS, Part.WHEELCHAIR}:
            yield entity.id


def _with_wheelchairs(story: Story) -> Story:
    """A wheelchair is drawn with whoever uses it, so it is no thing to get out of and leave."""
    entities = story.by_id
    users = {chair: user for chair, user in _wheelchair_users(story) if entities[user].has_hands}
    if not users:
        return story
    for chair, user in users.items():
        described = " ".join((*entities[chair].adjectives, WHEELCHAIR))  # "blue wheelchair"
        adjectives = dict.fromkeys((*entities[user].adjectives, described))
        story = story.with_entities(replace(entities[user], adjectives=tuple(adjectives)))
    sentences = tuple(_without_chairs(sentence, users) for sentence in story.sentences)
    return replace(story, sentences=sentences)


def _wheelchair_users(story: Story) -> Iterator[tuple[str, str]]:
    """Each wheelchair that someone is in, has or uses, with that person."""
    entities = story.by_id
    for event in story.events:
        is_using = event.action in _USING or event.relation in ("in", "on")
        if is_using and event.actor in entities and entities[event.actor].is_being:
            chairs = (each for each in event.participants if _is_wheelchair(entities[each]))
            yield from ((chair, event.actor) for chair in chairs)


def _is_wheelchair(entity: Entity) -> bool:
    return entity.is_among((WHEELCHAIR,)) and "toy" not in entity.adjectives


def _without_chairs(sentence: Sentence, users: dict[str, str]) -> Sentence:
    """Whoever pushes the chair pushes its user, and what the user does in it is just done."""

    def without(event: Event) -> Event:
        if users.get(event.target or "") == event.actor:
            return replace(event, relation="", target=None)
        return (
            replace(event, object=None) if users.get(event.object or "") == event.actor else event
        )

    return replace(sentence, events=tuple(map(without, sentence.events))).with_ids(users)
