"""Whatever a file holds, it either works or is refused with a CraftError."""

import json
from contextlib import suppress
from copy import deepcopy
from functools import partial
from pathlib import Path
from shutil import copytree
from sqlite3 import connect
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.compose.edits import delete
from core.errors import CraftError
from core.film import corrections, dialogue
from core.film.rewriting import brought_up_to_date, retold, split
from core.film.scenes import put
from core.ingest.find.box_file import read_boxes
from core.language.script import read_script
from core.library.disk.joining import joined
from core.library.disk.projects import open_project
from core.library.disk.store import Store
from core.render.export.subtitles import subtitles
from core.render.frame.fuse import Renderer
from core.render.projector import Projector
from core.scene.speech import Speech
from core.scene.timeline import Position
from core.scene.validation import check_film

SAMPLES = Path(__file__).with_name("library")
BOXES = [{"name": "dog", "boxes": {"9": [1, 2, 30, 40]}, "clicks": {"3": [[5, 6, False]]}}]
SIZE = (32, 18)

LEFT_OUT = object()
NUMBERS = st.sampled_from([0, -1, 1, 10**30, 0.5, 1e-300, 1e300, -1e300, 9_999.0, float("nan")])
TEXTS = st.sampled_from(["", " ", "e1", "../x", "<b", "\0", "\udcff", "猫\n"]) | st.text(max_size=3)
ANYTHING = NUMBERS | TEXTS | st.sampled_from([None, True, [], [[]], {}, {"": 0}, LEFT_OUT])

quickly = settings(max_examples=150, deadline=None, derandomize=True)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), part
            yield from places(part, (*path, key))


@st.composite
def spoilt(draw, document):
    """With one value changed. Mostly it keeps its type, so that it passes the first checks."""
    (*parents, last), old = draw(st.sampled_from(list(places(document))))
    alike = {int: NUMBERS, float: NUMBERS, str: TEXTS}.get(type(old), ANYTHING)
    new = draw(draw(st.sampled_from([alike, alike, ANYTHING])))
    target = document = deepcopy(document)
    for key in parents:
        target = target[key]
    if new is LEFT_OUT:
        del target[last]
    else:
        target[last] = new
    return document


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzed")


@quickly
@given(spoilt(BOXES).map(json.dumps).map(str.encode) | st.binary(max_size=12))
def test_a_box_file_gives_subjects_or_a_clear_error(folder, content):
    (folder / "boxes.json").write_bytes(content)
    with suppress(CraftError):
        assert all(subject.hints for subject in read_boxes(folder / "boxes.json"))


@quickly
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"Title:", b"INT. "]), st.binary())
def test_any_bytes_give_a_script_or_a_clear_error(folder, start, rest):
    (folder / "script.txt").write_bytes(start + rest)
    with suppress(CraftError):
        assert all(block.text.encode() for block in read_script(folder / "script.txt").blocks)


@pytest.mark.parametrize("member", ["project.json", "extras/library.json"])
@settings(quickly, max_examples=60)
@given(st.data())
def test_a_project_plays_or_gives_a_clear_error(library, folder, member, data):
    with ZipFile(SAMPLES / "format-1.craft") as whole, ZipFile(folder / "a.craft", "w") as copy:
        for name in set(whole.namelist()) - {member}:
            copy.writestr(name, whole.read(name))
        copy.writestr(member, json.dumps(data.draw(spoilt(json.loads(whole.read(member))))))
    with suppress(CraftError):
        film, carried = open_project(folder / "a.craft", library)
        projector = Projector(film, Renderer(joined(carried, library)))
        for index in range(len(film.scenes)):
            assert projector.frame(Position(index, 0.6), SIZE).shape[:2] == SIZE[::-1]
        assert subtitles(film, ".vtt").startswith("WEBVTT")


def edit_in_every_way(film, index, composer, retype):
    """Each edit by itself, so that one that is refused does not hide the next."""
    scene, library = film.scenes[index], composer.library
    edits = [
        lambda: retype(film, index, f"{scene.reading.caption} He sits."),
        lambda: split(film, index, 0, composer),
        lambda: brought_up_to_date(film, composer),
        lambda: dialogue.set_speech(film, Speech(narration=False)),
        lambda: put(film, index, composer.retake(scene, seed=1)),
    ]
    edits += [partial(dialogue.set_text, film, index, n, "Oh!") for n in range(len(scene.lines))]
    for step in scene.steps[:1]:
        edits += [
            lambda step=step: retold(
                film, index, corrections.set_verb(scene, step, "run"), composer
            ),
            lambda step=step: put(film, index, delete(scene, library, step.entity)),
        ]
    for edit in edits:
        with suppress(CraftError):
            check_film(edit())


@pytest.mark.parametrize("name", ["format-1-edited.craft", "format-2.craft"])
@settings(quickly, max_examples=15)
@given(st.data())
def test_a_project_is_edited_or_gives_a_clear_error(composer, retype, folder, name, data):
    with ZipFile(SAMPLES.with_name("scene") / name) as whole:
        members = {member: whole.read(member) for member in whole.namelist()}
    document = json.loads(members["project.json"])
    scenes, part = document["film"]["scenes"], "plan" if document["format"] > 1 else "reading"
    scenes[3][part] = data.draw(spoilt(scenes[3][part]))
    with ZipFile(folder / "a.craft", "w") as copy:
        for member, content in (members | {"project.json": json.dumps(document)}).items():
            copy.writestr(member, content)
    with suppress(CraftError):
        film, _ = open_project(folder / "a.craft", composer.library)
        edit_in_every_way(film, 3, composer, retype)


@pytest.mark.parametrize(("table", "column"), [("items", "entry"), ("clips", "clip")])
@settings(quickly, max_examples=60)
@given(st.data())
def test_a_library_draws_or_gives_a_clear_error(library, folder, table, column, data):
    copytree(SAMPLES / "format-1", folder / "library", dirs_exist_ok=True)
    with connect(folder / "library" / "library.sqlite") as records:
        key, text = data.draw(
            st.sampled_from([*records.execute(f"SELECT id, {column} FROM {table}")])
        )
        text = json.dumps(data.draw(spoilt(json.loads(text))))
        records.execute(f"UPDATE {table} SET {column} = ? WHERE id = ?", (text, key))
    records.close()
    with suppress(CraftError):
        store = Store.open(folder / "library")
        own = store.library(library, blanks=True)
        for scene in store.scenes(own):
            assert Renderer(own).frame(scene, 0.6, SIZE).shape[:2] == SIZE[::-1]
