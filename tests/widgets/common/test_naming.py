from dataclasses import replace
from functools import partial

import pytest

from core.scene.reading import Beat, Mention, SceneEntity
from widgets.common.naming import beat_phrase, beat_phrases, entity_name, subject_names


@pytest.mark.parametrize(
    ("verb", "relation", "phrase"),
    [
        ("sit", "on", "sits on a ball"),
        ("carry", "", "carries a ball"),
        ("play", "with", "plays with a ball"),
        ("catch", "", "catches a ball"),
        ("go", "to", "goes to a ball"),
        ("shoo", "", "shoos a ball"),
        ("have", "", "has a ball"),
        ("pick up", "", "picks a ball up"),
        ("", "under", "is under a ball"),
        ("", "", ""),
    ],
)
def test_a_beat_is_worded_in_the_third_person(verb, relation, phrase):
    assert beat_phrase(Beat("mia", verb, relation), "a ball") == phrase


def test_a_verb_with_two_partners_is_said_once():
    beats = [
        (Beat("mia", "throw", "", "ball"), "a ball"),
        (Beat("mia", "throw", "to", "dog"), "a dog"),
        (Beat("mia", "wave", "at", "ben"), "Ben"),
    ]
    assert beat_phrases(beats) == ["throws a ball to a dog", "waves at Ben"]


@pytest.mark.parametrize(
    ("mention", "name"), [(None, "Rosa"), ("They", "Rosa"), ("little Rosa", "little Rosa")]
)
def test_someone_from_an_earlier_scene_goes_by_their_name(mention, name):
    words = mention and Mention(mention, 0, len(mention))
    assert entity_name(SceneEntity("e1", "rosa", words, kind="girl", name="Rosa")) == name


def test_a_subject_is_called_by_its_name_or_noun_and_never_by_an_id(library):
    man = library.segment("old-man.stand").record
    own = partial(replace, man, is_own=True)
    records = [
        man,
        own(subject="s-4be1c0a9", nouns=("cow",)),
        own(subject="s-09d7a3c5", nouns=("cow",)),
        own(subject="s-77aa01fe", nouns=()),
        own(subject="own-rex", name="rex"),
    ]
    assert list(subject_names(records).values()) == ["Rex", "cow", "cow 2", "thing", "old man"]
