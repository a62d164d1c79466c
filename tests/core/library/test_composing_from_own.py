import shutil
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file

from core.compose.composer import Composer
from core.compose.libraries import open_libraries
from core.compose.retrieval.embeddings import Embeddings, row_name
from core.compose.retrieval.indexing import Indexer
from core.film.builder import film_of
from core.film.order import Order
from core.ingest.subjects.recognition import recognising
from core.language.reader import Reader
from core.library.disk.joining import joined
from core.library.disk.projects import open_project, save_project
from core.library.disk.stored import stored_in
from core.library.entries import item_id
from core.paths import WEIGHTS
from core.render.frame.figures import figures
from core.render.frame.fuse import Renderer
from core.scene.camera import GROUND_LINE
from core.scene.placement import Pick
from core.scene.scene import Film
from core.story.breakdown import parse_breakdown


@pytest.fixture
def compose(composer, compose, studio):
    """Each noun's figure, with the library as it is when first asked."""
    made = []

    def composed(caption):
        if not made:
            made.append(composer.with_library(open_libraries([studio.store.folder])))
        scene = compose(caption, made[0])
        seen = figures(scene, made[0].library, 0.5)
        return scene, {scene.per_individual.entity(figure.entity).noun: figure for figure in seen}

    return composed


def test_the_users_dog_stands_on_the_users_photo_facing_a_starter_boy(studio, compose):
    rex, photo = studio.segment("Rex the dog"), studio.background("yard")
    scene, seen = compose("A boy waves at Rex in the yard.")
    dog, boy = seen["rex"], seen["boy"]
    assert (item_id(dog.span.pick.segment), scene.backdrop.background) == (rex.id, photo.id)
    assert scene.reading.entities[1].kind == "dog"
    assert GROUND_LINE < dog.box.bottom < 1
    assert dog.box.height < boy.box.height
    assert dog.mirrored == (dog.key.x > boy.key.x)


def test_the_users_own_wins_for_its_word_and_for_no_other(studio, compose):
    dog, garden = studio.segment("dog"), studio.background("garden")
    scene, seen = compose("A hound looks at a cat in the garden.")
    assert (seen["hound"].span.pick.segment, scene.backdrop.background) == (dog.id, garden.id)
    assert not seen["cat"].segment.record.is_own
    assert compose("A cat sits in the kitchen.")[0].backdrop.background == "kitchen-day"


def test_what_is_not_called_for_stays_away(studio, compose):
    rex, yard = studio.segment("Rex, dog"), studio.background("yard")
    zog, _ = studio.segment("Zog, blorp", studio.figure()), studio.background("", studio.lawn(0.4))
    for caption in ("A shark swims.", "A girl sleeps.", "A dog runs.", "A dog runs in the rain."):
        scene, seen = compose(caption)
        assert not scene.backdrop.background.startswith("b-"), caption
        assert not any(figure.segment.record.is_own for figure in seen.values()), caption
    scene, seen = compose("Rex looks at a blorp in the yard.")  # nothing else is a blorp
    assert scene.backdrop.background == yard.id
    assert seen["rex"].span.pick.segment.startswith(rex.id)
    assert seen["blorp"].span.pick.segment.startswith(zog.id)


def test_a_place_with_a_name_of_the_users_is_the_setting_and_no_entity(studio, compose):
    names = ("Hogwarts", "Gran's kitchen", "treehouse", "Dragon Castle", "kitchen")
    places = {it: studio.background(it, studio.lawn(0.4 + n / 10)) for n, it in enumerate(names)}
    for caption, place, nouns in (
        ("A boy flies to Hogwarts.", "Hogwarts", ["boy"]),
        ("A boy waves in the treehouse.", "treehouse", ["boy"]),
        ("A boy stands in front of Dragon Castle.", "Dragon Castle", ["boy"]),
        ("A boy waves in the kitchen.", "kitchen", ["boy"]),
        ("a boy waves in grans kitchen", "Gran's kitchen", ["boy"]),
        ("A boy sits in Gran's kitchen. Gran's kitchen is warm.", "Gran's kitchen", ["boy"]),
        ("In Gran's kitchen, Gran waves.", "Gran's kitchen", ["gran"]),
    ):
        scene = compose(caption)[0]
        assert scene.backdrop.background == places[place].id, caption
        assert [entity.noun for entity in scene.reading.entities] == nouns, caption


def test_every_take_keeps_the_users_background_that_the_caption_mentions(studio, composer, opened):
    places = {"grass": studio.lawn(0.1), "sky": studio.lawn(1), "garden": studio.lawn()}
    entries = {name: studio.background(name, pixels) for name, pixels in places.items()}
    mine = composer.with_library(open_libraries([studio.store.folder]))
    for words in ("on the grass", "in the sky", "in the garden"):
        scene = opened(f"A bear stands {words}.", mine)
        takes = (mine.propose_background(scene, seed=seed) for seed in range(5))
        assert {it.candidates[0].background for it in takes} == {entries[words.split()[-1]].id}


def test_what_is_lost_or_damaged_is_named_and_left_out_until_it_is_added_again(
    studio, composer, opened
):
    def reopened():
        return composer.with_library(open_libraries([studio.store.folder]))

    rex, cat = studio.segment("Rex, dog"), studio.segment("cat", studio.dog(50))
    reopened()  # so that these two are in the index, and the garden is not
    garden = studio.background("garden")
    lost, damaged = (studio.store.reel(it).path for it in (rex, garden))
    lost.unlink()
    damaged.write_bytes(damaged.read_bytes()[:-30])

    without = reopened()
    scene = without.complete(opened("Rex looks at a cat in the garden.", without))
    assert [item.entry for item in stored_in(without.library)] == [cat]
    assert [it.spans[0].pick.segment == cat.id for it in scene.placements] == [False, True]
    for warning, words, path in zip(
        without.warnings, ("Rex, dog", "garden"), (lost, damaged), strict=True
    ):
        assert words in warning
        assert str(path) in warning

    keys = ("add_segment Rex, dog", "add_background garden", "add_segment cat")
    assert [studio.store.has(key) for key in keys] == [False, False, True]
    studio.segment("Rex, dog")
    studio.background("garden")
    assert not reopened().warnings


def test_someone_with_a_name_plays_nobody_else(studio, compose):
    sam = studio.segment("Sam, boy", studio.figure())
    seen = compose("A boy and Tom wave at Sam.")[1]
    assert [noun for noun, it in seen.items() if item_id(it.span.pick.segment) == sam.id] == ["sam"]


def test_one_child_never_plays_two_parts_and_scraps_are_passed_over(studio, composer, film_figure):
    def film(words, shirt, shot, **how):
        return film_figure(studio.store, words, shirt, shot, **how).id

    boy = {film("boy", "red", shot) for shot in range(2)}
    stray = film("girl", "red", 2)  # the same child, taken for a girl
    scraps = {film("boy", "red", 3, unit=3), film("boy", "gold", 4, top=110)}
    scraps.add(film("man", "teal", 5, unit=3, suggested=True))
    toy = film("robot", "grey", 6, unit=3)
    studio.store.update_all(recognising(studio.store))
    mine = composer.with_library(open_libraries([studio.store.folder]))

    def shown(text):
        scene = film_of(text, mine, Order()).scenes[-1]
        return {
            scene.per_individual.entity(placed.entity).noun: placed.spans[0].pick.segment
            for placed in scene.placements
        }

    seen = shown("A boy talks to a girl.")
    assert seen["boy"] in boy
    assert seen["girl"].startswith("girl")
    scenes = ("> A boy waves.\n  boy wave", "> A girl waves.\n  scene: park\n  girl wave")
    apart = "who boy\nwho girl\nplace park\n" + "\n---\n".join(scenes)
    assert shown(parse_breakdown(apart))["girl"].startswith("girl")
    seen = shown("A girl and a man look at a robot.")
    assert (seen["girl"], seen["robot"]) == (stray, toy)
    assert seen["man"] not in scraps


def test_a_stiff_picture_keeps_its_name_acts_and_wears_things(studio, compose):
    hero = studio.store.update(studio.segment("Blobby", studio.figure()).id, body="still")
    for verb, act in {"dances": "sway", "jumps": "hop", "multiplies": None}.items():
        pick = compose(f"Blobby {verb} in the park.")[1]["blobby"].span.pick
        assert (pick.segment, pick.act) == (hero.id, act)
    seen = compose("Blobby wears a hat.")[1]
    assert seen["hat"].anchor("band")[:2] == pytest.approx(seen["blobby"].anchor("head")[:2])


def test_an_unlabelled_segment_is_offered(studio, composer, opened):
    entry, library = studio.segment(""), open_libraries([studio.store.folder])
    scene = opened("A dog runs.")
    offered = composer.with_library(library).propose(scene, scene.steps[0]).candidates
    assert entry.id in [candidate.pick.segment for candidate in offered[1:]]


def test_without_labels_the_best_learned_score_wins_in_either_library(
    studio, opened, encoder, library
):
    dog, garden = studio.segment("dog"), studio.background("garden")
    both, indexer = open_libraries([studio.store.folder]), Indexer.load(WEIGHTS)
    embeddings = indexer.covering(both, indexer.starter(encoder))
    scene = opened("A dog runs in the garden.")

    def firsts(embeddings):
        blind = Composer(both, Reader(encoder), encoder, indexer, embeddings, labels=False)
        return (
            blind.propose(scene, scene.steps[0]).candidates[0].pick,
            blind.propose_background(scene).candidates[0].background,
        )

    pick, background = firsts(embeddings)
    assert "dog" in library.record(pick).nouns
    assert background in library.backgrounds
    ways = (row_name(Pick(dog.id, mirrored=mirrored)) for mirrored in (False, True))
    better = Embeddings(
        dict.fromkeys(ways, 1.01 * embeddings.segments[row_name(pick)]),
        {garden.id: 1.01 * embeddings.backgrounds[background]},
        {},
    )
    pick, background = firsts(embeddings.joined(better))
    assert (pick.segment, background) == (dog.id, garden.id)


def test_a_project_opens_and_looks_the_same_after_its_library_has_gone(
    studio, compose, library, tmp_path
):
    studio.segment("Rex the dog", studio.dog(20), studio.dog(22))
    studio.segment("cat", studio.dog(50))
    studio.background("garden")
    film, path = Film((compose("A boy waves at Rex in the garden.")[0],)), tmp_path / "a.craft"
    whole = open_libraries([studio.store.folder])
    before = Renderer(whole).frame(film.scenes[0], 0.5, (160, 90))
    save_project(film, path, whole)
    shutil.rmtree(studio.store.folder)
    save_project(film, path, joined(open_project(path, library).carried, library))

    opened, carried = open_project(path, library)
    assert [record.name for record in carried.own] == ["rex"]
    after = Renderer(joined(carried, library)).frame(opened.scenes[0], 0.5, (160, 90))
    assert (after == before).all()


def test_an_index_is_kept_and_is_rebuilt_when_it_is_damaged_or_stale(studio, encoder):
    entry, indexer = studio.segment("dog"), Indexer.load(WEIGHTS)
    own, starter = studio.store.library(), indexer.starter(encoder)

    def indexed():
        tasks = []
        embeddings = indexer.covering(own, starter, lambda task, *_: tasks.append(task))
        return bool(tasks), embeddings.segments[entry.id].tolist()

    was_embedded, vector = indexed()
    assert (was_embedded, indexed()) == (True, (False, vector))
    [file] = (studio.store.folder / "index").iterdir()
    kept = Embeddings.load(file, indexer.stamp)
    narrow = replace(kept, segments=dict.fromkeys(kept.segments, np.zeros(3)))
    for spoil in (
        file.unlink,
        lambda: file.write_bytes(b"scribble"),
        lambda: kept.save(file, "other weights"),
        lambda: narrow.save(file, indexer.stamp),
    ):
        spoil()
        assert indexed() == (True, vector)


def test_other_tensors_in_the_place_of_an_index_are_kept(studio, encoder):
    entry, indexer = studio.segment("dog"), Indexer.load(WEIGHTS)
    file = studio.store.folder / "index" / f"{indexer.stamp}.safetensors"
    file.parent.mkdir()
    save_file({"mine": np.ones(2)}, file)
    before = file.read_bytes()
    assert entry.id in indexer.covering(studio.store.library(), indexer.starter(encoder)).segments
    assert file.read_bytes() == before
