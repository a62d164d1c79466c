import random
from functools import partial

import pytest

from core.errors import CraftError
from core.ingest.subjects.grouping import joining, splitting, subjects_of
from core.ingest.subjects.recognition import recognising
from core.library.disk.store import Store


@pytest.fixture
def store(tmp_path):
    return Store.create(tmp_path / "library")


@pytest.fixture
def film(store, film_figure):
    """Adds a clip and recognises it, as an import does. Returns its id."""

    def film(*arguments, **options):
        item = film_figure(store, *arguments, **options).id
        store.update_all(recognising(store, [item]))
        return item

    return film


def groups(store):
    return [subject.ids for subject in subjects_of(store.entries())]


def test_clips_of_one_figure_are_one_subject_whatever_its_size_or_its_light(store, film):
    red, green = film("boy", "red", 0), film("boy", "green", 1)
    nearer, dimmer = film("girl", "red", 2, unit=14), film("", (235, 15, 10), 3)
    assert groups(store) == [[red, nearer, dimmer], [green]]
    assert [(each.title, each.is_guessed) for each in subjects_of(store.entries())] == [
        ("boy or girl", True),
        ("boy", False),
    ]


@pytest.mark.parametrize(
    ("first", "second", "shot"), [("boy", "boy", 0), ("Sam", "Tom", 1), ("boy", "dog", 1)]
)
def test_twins_side_by_side_two_names_and_two_kinds_stay_apart(store, film, first, second, shot):
    assert [[film(first, "red", 0)], [film(second, "red", shot, x=220)]] == groups(store)


def test_a_subject_lends_its_name_until_it_is_split(store, film):
    sam, guess = film("Sam, boy", "red", 0), film("girl", "red", 1, suggested=True)

    def nouns():
        return store.library().segment(guess).record.nouns

    assert nouns() == ("sam", "boy")
    undoing = store.update_all(splitting(store, [guess]))
    assert nouns() == ("girl",)
    store.update_all(undoing)
    store.update_all(splitting(store, [sam]))  # the name stays with what is left
    assert (nouns()[0], store.entry(sam).words.text) == ("sam", "boy")
    with pytest.raises(CraftError, match="Sam and Tom have different names"):
        joining(store, [guess, film("Tom", "green", 2)])


def test_what_is_tiny_or_cut_off_is_a_scrap_and_what_is_lost_is_left_alone(store, film):
    whole, lost = film("", "red", 0, top=60), film("", "red", 1)
    store.reel(store.entry(lost)).path.unlink()
    tiny, half = film("", "red", 2, unit=3), film("", "red", 3, top=110)
    scraps = [store.entry(item).scrap for item in (whole, lost, tiny, half)]
    assert scraps == [None, None, "tiny", "hidden"]


def test_any_corrections_hold_against_matching_again_and_can_be_undone(store, film):
    chance = random.Random(0)
    items = [film("boy", chance.choice(["red", "green"]), shot) for shot in range(6)]
    at_first, undoing = store.entries(), []
    for _ in range(12):
        subject = chance.choice(groups(store))
        chosen = chance.sample(subject, len(subject) // 2)
        change = partial(splitting, store, chosen)
        if not chosen or chance.random() < 0.3:
            chosen = chance.sample(items, 2)
            change = partial(joining, store, chosen)
        undoing += [store.update_all(change()), store.update_all(recognising(store))]
        [together] = (group for group in groups(store) if set(group) >= set(chosen))
        assert change.func is joining or set(together).isdisjoint(set(subject) - set(chosen))
    for changes in reversed(undoing):
        store.update_all(changes)
    assert store.entries() == at_first
