import pytest

from core.language.prose.voice import is_averted, is_passive, is_stated, lead_in


def marked(text):
    """Its words, and the number of the one with a star."""
    words = text.split()
    return [each.lstrip("*") for each in words], [each[0] for each in words].index("*")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the hen was *caught", True),
        ("the hen had been quickly *eaten by a fox", True),
        ("the hen was seized and *carried off", True),
        ("a hen , *chased by a fox , hid", True),
        ("the hen *caught a worm", False),
        ("the hen had *caught a worm", False),
        ("the hen was *eating", False),
        ("the hen was *gone", False),
        ("the hen was tired and *carried her egg home", False),
        ("the hen rose , *walked by the pond and sat", False),
    ],
)
def test_a_passive_verb_is_told_from_an_active_one(text, expected):
    assert is_passive(*marked(text)) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the hen *flew", True),
        ("she saw a hen *drinking", True),
        ("the hen wanted to *fly", False),
        ("she hoped to win by *flying", False),
        ("the hen had never *flown", False),
        ("the hen might have *flown", False),
    ],
)
def test_only_what_is_told_as_a_fact_is_stated(text, expected):
    assert is_stated(*marked(text)) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the hen almost *drowned", True),
        ("the hen all but *died", True),
        ("the hen had nearly been *caught", True),
        ("the hen was about to be *eaten", True),
        ("the hen came close to *falling", True),
        ("nearly all *ran", False),
        ("it was almost dark when she *left", False),
    ],
)
def test_what_only_nearly_happens_is_averted(text, expected):
    assert is_averted(*marked(text)) is expected


@pytest.mark.parametrize("text", ["the hen *ran", "the hen had soon begun to *run"])
def test_the_subject_ends_before_the_helping_words(text):
    assert lead_in(*marked(text)) == 2
