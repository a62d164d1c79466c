"""Weather belongs to the place, and what the sky alone does is seen over the place it names."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from core.story.entity import Entity
from core.story.nouns import AIRY, OVERHEAD, SKIES
from core.story.story import Sentence, Story
from core.story.world import World

_RAIN, _CLEAR = "rain", "clear"


def with_skies(story: Story, world: World) -> Story:
    """Rain is no figure, and sunshine ends it. The story cuts away to "the sun heats the sea"."""
    entities = story.by_id
    sentences = [_without_weather(each, entities) for each in story.sentences]
    cleared = _cleared_by_the_sun(sentences, entities, world.sky)
    return replace(story, sentences=tuple(_with_cutaways(cleared, entities, world.place)))


def _without_weather(sentence: Sentence, entities: Mapping[str, Entity]) -> Sentence:
    """Without a thing that stands for its own weather, which the background shows.

    Nor is the sun drawn among the stars, where its setting only says when something happens.
    """
    figures = [entities[each] for each in sentence.entities if not entities[each].is_place]
    is_dark = sentence.light == "night" and len(figures) > 1
    weather = {
        each.id
        for each in figures
        if not each.is_being
        and (SKIES.get(each.noun) == sentence.sky or (is_dark and each.noun == "sun"))
    }
    if not weather or sentence.shot:
        return sentence
    events = (each for each in sentence.events if each.actor not in weather)
    sources = (each.target for each in sentence.events if each.actor in weather and each.target)
    return replace(
        sentence,
        events=tuple(each.without(weather) for each in events),
        references=tuple(each for each in sentence.references if each.entity not in weather),
        onlookers=(*sentence.onlookers, *(each for each in sources if not entities[each].is_place)),
    )


def _cleared_by_the_sun(
    sentences: list[Sentence], entities: Mapping[str, Entity], sky: str
) -> Iterator[Sentence]:
    for sentence in sentences:
        shining = (entities[each.actor] for each in sentence.events if each.action == "shine")
        if sky == _RAIN and not sentence.sky and any(each.noun == "sun" for each in shining):
            sentence = replace(sentence, sky=_CLEAR)
        sky = sentence.sky or sky
        yield sentence


def _with_cutaways(
    sentences: Iterator[Sentence], entities: Mapping[str, Entity], place: str
) -> Iterator[Sentence]:
    """The story comes back as soon as it tells of anything on the ground."""
    is_away = False
    for sentence in sentences:
        named = [entities[each] for each in sentence.entities]
        figures = [each for each in named if not each.is_place]
        lands = [each.id for each in named if each.is_place and each.noun not in OVERHEAD]
        is_weather = all(each.is_in_the_sky for each in figures)
        is_aloft = all(each.is_among(AIRY) and not each.is_being for each in figures)
        if sentence.place:
            place, is_away = sentence.place, False
        elif place and figures and is_weather and is_aloft and lands and lands[-1] != place:
            sentence, is_away = replace(sentence, place=lands[-1]), True
        elif is_away and not is_aloft:
            sentence, is_away = replace(sentence, place=place), False
        yield sentence
