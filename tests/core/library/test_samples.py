"""Files that Craft 0.1 wrote. Every later version must open them whole."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from core.errors import CraftError
from core.library.disk.joining import joined
from core.library.disk.projects import open_project
from core.library.disk.store import Store
from core.render.frame.fuse import Renderer

HERE = Path(__file__).parent
PROJECT = HERE / "format-1.craft"
ORANGE = (250, 140, 20)


def shows_rex(scene, library):
    return (Renderer(library).frame(scene, 0.5, (320, 180)) == ORANGE).all(axis=2).any()


def test_a_library_of_format_1_opens_whole(library):
    store = Store.open(HERE / "format-1")
    rex, garden = store.entries()
    assert (rex.words.text, rex.frames, rex.anchors["head"].across) == ("Rex, dog", 2, 0.8)
    assert (garden.words.suggested, garden.source.first_frame) == (True, 20)
    own = store.library(library)
    [scene] = store.scenes(own, "train")
    assert (scene.reading.setting.text, scene.backdrop.background) == ("the garden", garden.id)
    assert shows_rex(scene, own)


def test_a_project_of_format_1_opens_whole(library):
    film, carried = open_project(PROJECT, library)
    first, second = film.scenes
    assert (film.title.text, [role.name for role in film.cast]) == ("Rex", ["Mia", "Rex"])
    assert (first.lines[-1].text, second.camera.shot.distance) == ("Good dog!", "close")
    assert film.music.data.startswith(b"RIFF")
    assert shows_rex(first, joined(carried, library))


@pytest.mark.parametrize(
    ("member", "old", "new"),
    [
        ("extras/library.json", b'"s-', b'"../../s-'),
        ("extras/library.json", b'"frames": 2', b'"frames": 0'),
        ("media/s-", None, None),
        ("sounds/", None, None),
    ],
)
def test_a_project_whose_media_are_lost_or_misnamed_is_damaged(library, tmp_path, member, old, new):
    with ZipFile(PROJECT) as whole, ZipFile(tmp_path / "a.craft", "w") as spoilt:
        for name in whole.namelist():
            if not name.startswith(member):
                spoilt.writestr(name, whole.read(name))
            elif old:
                spoilt.writestr(name, whole.read(name).replace(old, new))
    with pytest.raises(CraftError, match=r"a\.craft is damaged"):
        open_project(tmp_path / "a.craft", library)
