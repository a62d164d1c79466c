import pytest

from core.describe.grammar import may_follow, sentence
from core.describe.words import shipped_words

WORDS = {word.text: word for word in shipped_words()}


def words(texts):
    return [WORDS[text] for text in texts.split(", ")]


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("owl, flying", "An owl is flying."),
        ("unicorn, eating, apple, in, beach", "A unicorn is eating an apple on a beach."),
        ("people, swimming, on, sea", "Some people are swimming in the sea."),
        ("broccoli, on, plate", "There is some broccoli on a plate."),
        ("scissors", "There are some scissors."),
        ("urinal, next to, umbrella", "There is a urinal next to an umbrella."),
        ("kitchen", "This is a kitchen."),
    ],
)
def test_articles_and_agreement_follow_from_the_words(said, written):
    assert sentence(words(said)) == written


@pytest.mark.parametrize(
    ("so_far", "word", "allowed"),
    [
        ("boy, eating", "pizza", True),
        ("boy, eating", "plate", False),
        ("pizza", "eating", False),
        ("toilet", "sitting", False),
        ("car", "parked", True),
        ("dog, running", "ball", False),
    ],
)
def test_only_sense_may_follow(so_far, word, allowed):
    assert may_follow(words(so_far), WORDS[word]) is allowed


def test_no_spelling_belongs_to_two_words():
    names = [name for word in shipped_words() for name in (word.text, *word.synonyms)]
    assert len(names) == len(set(names))
