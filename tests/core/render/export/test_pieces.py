"""Exporting again draws only what has changed, and gives the file that a first export would."""

import os
import shutil
import stat
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from threading import Event
from time import sleep

import av
import numpy as np
import pytest

from app.cli.commands import craft
from core import installation, piece_cache
from core.library.disk.joining import joined
from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance
from core.library.library import Library
from core.library.reel import ReelFrame, write_reel
from core.library.segment import Segment
from core.render.export.film import export
from core.render.frame.fuse import Renderer
from core.render.projector import Projector
from core.scene import project
from core.scene.scene import Backdrop, Film, TitleCard
from core.scene.speech import Lettering, Line, Speech
from core.sound.mix import Soundtrack
from core.story.shots import Transition

EVERYTHING = {None, 0, 1, 2}


@pytest.fixture(scope="module")
def film(staged, tone):
    hello = Line("Hello!", 0.2, 0.8, "Wilma", "wilma", tone(0.2))
    scenes = (
        replace(staged, seconds=0.5),
        replace(staged, seconds=0.6, lines=(hello,)),
        replace(staged, seconds=0.7, transition=Transition.DISSOLVE),
    )
    return Film(scenes, (96, 54), 10, TitleCard("A Walk", seconds=0.3))


@pytest.fixture(scope="module")
def first_pieces(film, renderer, tmp_path_factory):
    """The cache after the film has been exported in each format."""
    folder = tmp_path_factory.mktemp("first")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(piece_cache, "location", lambda: folder / "pieces")
        for suffix in (".mp4", ".webm", ".mov"):
            export(film, renderer, folder / f"first{suffix}")
    return folder / "pieces"


@pytest.fixture
def drawn(renderer, tmp_path, monkeypatch):
    """Exports a film, and gives the parts that it had to draw."""
    parts, canvas = set(), Projector.canvas

    def noting(projector, position, *more):
        parts.add(position.scene)
        return canvas(projector, position, *more)

    def export_and_tell(film, name="out.mp4", by=renderer, **options):
        parts.clear()
        export(film, by, tmp_path / name, **options)
        return set(parts)

    monkeypatch.setattr(Projector, "canvas", noting)
    return export_and_tell


def changed(film, number, **changes):
    scenes = list(film.scenes)
    scenes[number] = replace(scenes[number], **changes)
    return replace(film, scenes=tuple(scenes))


def packets(path):
    """All that a file holds, but for the random ids that WebM gives it."""
    with av.open(str(path)) as file:
        return [(each.stream.type, each.pts, bytes(each)) for each in file.demux()]


EDITS = {
    "nothing": (lambda film: film, set()),
    "a scene": (lambda film: changed(film, 2, placements=film.scenes[2].placements[2:]), {2}),
    "a length": (lambda film: changed(film, 0, seconds=0.9), {0}),
    "what is dissolved from": (lambda film: changed(film, 1, lines=()), {1, 2}),
    "a fade": (lambda film: changed(film, 1, transition=Transition.FADE), {0, 1, 2}),
    "the title's place": (lambda film: changed(film, 0, backdrop=Backdrop("yard-day")), {None, 0}),
    "the title": (lambda film: replace(film, title=replace(film.title, text="A Run")), {None}),
    "the order": (lambda film: replace(film, scenes=film.scenes[1:] + film.scenes[:1]), set()),
    "the sound": (lambda film: replace(film, sound_effects=True), set()),
    "the lettering": (lambda film: replace(film, speech=Speech(Lettering.SUBTITLES)), EVERYTHING),
    "the size": (lambda film: replace(film, size=(128, 72)), EVERYTHING),
    "the rate": (lambda film: replace(film, fps=20), EVERYTHING),
}


@pytest.mark.parametrize(
    ("name", "suffix"),
    [*((name, ".mp4") for name in EDITS), ("a scene", ".webm"), ("a scene", ".mov")],
)
def test_an_edit_redraws_what_it_touches_and_gives_a_first_exports_file(
    film, drawn, first_pieces, tmp_path, pieces_folder, name, suffix
):
    edit, touched = EDITS[name]
    shutil.copytree(first_pieces, pieces_folder())
    assert drawn(edit(film), f"again{suffix}") == touched
    shutil.rmtree(pieces_folder())
    assert drawn(edit(film), f"fresh{suffix}") == EVERYTHING
    assert packets(tmp_path / f"again{suffix}") == packets(tmp_path / f"fresh{suffix}")


def test_a_transparent_export_has_pieces_of_its_own(film, drawn):
    drawn(film, "out.webm")
    assert drawn(film, "out.webm", transparent=True) == EVERYTHING


@pytest.mark.parametrize(("suffix", "fps"), [(".mp4", 24), (".mov", 30), (".webm", 30)])
def test_frames_keep_even_time_through_pieces_of_any_length(lone, drawn, tmp_path, suffix, fps):
    counts = (1, 2, 7, 1, 4, 4, 4, 4, 4)
    scenes = tuple(replace(lone("ball"), seconds=count / fps) for count in counts)
    drawn(Film(scenes, (32, 18), fps), f"out{suffix}")
    with av.open(str(tmp_path / f"out{suffix}")) as file:
        assert file.streams.video[0].average_rate == fps
        assert file.duration / av.time_base == pytest.approx(sum(counts) / fps, abs=0.002)
        frames = list(file.decode(video=0))
    tick = frames[0].time_base
    assert [frame.pts for frame in frames] == [
        round(Fraction(number, fps) / tick) for number in range(sum(counts))
    ]


def test_a_changed_picture_or_entry_of_the_library_is_drawn_again(lone, library, drawn, tmp_path):
    store, source = Store.create(tmp_path / "own"), Provenance("blob.png", (20, 20))
    blue, red = (np.full((20, 20, 4), (each, 0, 255 - each, 255), np.uint8) for each in (0, 255))
    with store.adding("a blob") as batch:
        entry = batch.add_segment([ReelFrame(blue)], source, ItemLabels.parse("blob"), height=1)
    film = Film((lone(entry.id), lone("ball")), (32, 18), 1)

    def drawn_now():
        return drawn(film, by=Renderer(joined(store.library(library), library)))

    assert (drawn_now(), drawn_now()) == ({0, 1}, set())
    store.update(entry.id, height=2)
    assert drawn_now() == {0}
    write_reel(store.reel(entry).path, "segment", [ReelFrame(red)], source)
    assert drawn_now() == {0}


def test_deleting_a_picture_leaves_no_piece_that_shows_it(film, drawn, tmp_path, pieces_folder):
    store, source = Store.create(tmp_path / "own"), Provenance("me.png", (9, 9))
    with store.adding("me") as batch:
        entry = batch.add_segment([ReelFrame(np.full((9, 9, 4), 255, np.uint8))], source)
    drawn(film)
    store.delete(entry.id)
    assert not pieces_folder().exists()


def test_a_segment_that_is_neither_crafts_nor_stored_is_always_drawn(lone, library, drawn):
    ball = library.segment("ball")

    class Homemade(Segment):
        record, outline, draw = ball.record, staticmethod(ball.outline), staticmethod(ball.draw)

    film, renderer = Film((lone("ball"),), (32, 18), 1), Renderer(Library([Homemade()], []))
    assert (drawn(film), drawn(film, by=renderer), drawn(film, by=renderer)) == ({0}, {0}, {0})


def test_a_font_that_is_installed_later_is_used(film, drawn, monkeypatch):
    from core.render.lettering import typesetting

    film = changed(film, 0, lines=(Line("日本", 0, 1, "Wilma", "wilma"),))
    monkeypatch.setattr(typesetting, "_system_typeface", lambda _: None)
    drawn(film)
    monkeypatch.setattr(typesetting, "_system_typeface", lambda _: typesetting._typeface("Twemoji"))
    assert drawn(film) == {0}


def test_other_code_or_art_draws_everything_again(film, drawn, tmp_path, monkeypatch):
    art = tmp_path / "resources" / "things" / "ball.svg"
    art.parent.mkdir(parents=True)
    art.write_text("round")
    monkeypatch.setattr(installation, "RESOURCES", art.parents[1])
    assert (drawn(film), drawn(film)) == (EVERYTHING, set())
    art.write_text("square")
    assert drawn(film) == EVERYTHING


def test_a_process_that_began_before_an_upgrade_shares_nothing(monkeypatch):
    monkeypatch.setattr(installation, "_STARTED", 2**62)
    begun_after = installation.installation_state()
    monkeypatch.setattr(installation, "_STARTED", 2**62 + 1)
    assert installation.installation_state() == begun_after
    monkeypatch.setattr(installation, "_STARTED", 1)
    assert installation.installation_state() != begun_after


def test_a_saved_film_finds_its_pieces_from_another_process(film, drawn, tmp_path, pieces_folder):
    backdrop = Backdrop("park-day", without=frozenset({"bench", "tree", "fence", "lamp"}))
    film = changed(film, 1, backdrop=backdrop)
    drawn(film)
    project.save(film, tmp_path / "film.craft")
    before = set(pieces_folder().iterdir())
    program = (
        "import pathlib, sys; from core import piece_cache; from app.cli import main;"
        "folder = pathlib.Path(sys.argv.pop()); piece_cache.location = lambda: folder; main()"
    )
    arguments = ["render", tmp_path / "film.craft", "-o", tmp_path / "saved.mp4", pieces_folder()]
    subprocess.run([sys.executable, "-c", program, *arguments], check=True)
    assert set(pieces_folder().iterdir()) == before
    assert (tmp_path / "saved.mp4").read_bytes() == (tmp_path / "out.mp4").read_bytes()


def test_pieces_that_a_crash_has_damaged_are_drawn_again(film, drawn, tmp_path, pieces_folder):
    drawn(film, "first.mp4")
    for number, piece in enumerate(pieces_folder().iterdir()):
        data = piece.read_bytes()
        piece.write_bytes([b"", data[:-1], data[::-1], bytes(len(data))][number])
    assert (drawn(film), drawn(film)) == (EVERYTHING, set())
    assert (tmp_path / "out.mp4").read_bytes() == (tmp_path / "first.mp4").read_bytes()


def test_a_cancelled_export_goes_on_from_its_last_whole_scene(film, drawn, monkeypatch):
    cancelled, canvas = Event(), Projector.canvas

    def slow_at_the_end(projector, position, *more):
        if position.scene == 2:
            assert cancelled.wait(20)
            sleep(0.02)
        return canvas(projector, position, *more)

    def cancel(task, done, total):
        if (task, done) == ("Exporting", 14):
            cancelled.set()
            raise KeyboardInterrupt

    monkeypatch.setattr(Projector, "canvas", slow_at_the_end)
    with pytest.raises(KeyboardInterrupt):
        drawn(film, progress=cancel)
    calls = []
    assert drawn(film, progress=lambda *call: calls.append(call)) == {2}
    assert calls[:8] == [("Exporting", done, 21) for done in range(14, 22)]
    assert calls[-1] == ("Mixing the sound", 3, 3)


def test_an_export_can_be_cancelled_while_only_its_sound_is_left(
    film, drawn, tmp_path, monkeypatch
):
    drawn(film)
    earlier, cancelled = (tmp_path / "out.mp4").read_bytes(), Event()

    def slow_blocks(_):
        assert cancelled.wait(20)
        yield np.zeros((1, 2), np.int16)

    def cancel(task, done, total):
        if task == "Mixing the sound":
            cancelled.set()
            raise KeyboardInterrupt

    monkeypatch.setattr(Soundtrack, "blocks", slow_blocks)
    with pytest.raises(KeyboardInterrupt):
        drawn(replace(film, sound_effects=True), progress=cancel)
    assert (tmp_path / "out.mp4").read_bytes() == earlier


def test_an_export_needs_no_cache(film, drawn, pieces_folder):
    pieces_folder().write_text("a file, where the folder should be")
    assert (drawn(film), drawn(film)) == (EVERYTHING, EVERYTHING)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows finds the folder in another way")
def test_a_user_with_no_home_folder_has_no_cache(tmp_path, monkeypatch):
    monkeypatch.undo()  # of the fixture that moves the cache
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)
    with pytest.raises(RuntimeError):
        piece_cache.location()
    (tmp_path / "piece").write_bytes(bytes(100))
    piece_cache.keep("a", tmp_path / "piece")
    assert not piece_cache.fetch("a", tmp_path / "out")
    piece_cache.drop_old()
    piece_cache.clear()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_cache_is_the_users_alone(film, drawn, pieces_folder):
    pieces_folder().mkdir(mode=0o755)
    drawn(film)
    assert stat.S_IMODE(pieces_folder().stat().st_mode) == 0o700


@pytest.mark.parametrize(("limit", "value"), [("MOST_BYTES", 450), ("MOST_PIECES", 4)])
def test_the_cache_drops_what_was_used_longest_ago(
    tmp_path, pieces_folder, monkeypatch, limit, value
):
    monkeypatch.setattr(piece_cache, limit, value)
    piece, out = tmp_path / "piece", tmp_path / "out"
    piece.write_bytes(bytes(100))
    for key in "abcdef":
        piece_cache.keep(key, piece)
        for kept in pieces_folder().iterdir():
            os.utime(kept, (0, kept.stat().st_mtime - 60))
        assert piece_cache.fetch("a", out)
    assert [key for key in "abcdef" if piece_cache.fetch(key, out)] == list("adef")


def test_the_cache_keeps_nothing_old_and_nothing_huge(tmp_path, pieces_folder, monkeypatch):
    monkeypatch.setattr(piece_cache, "MOST_BYTES", 1000)
    for key, size in (("old", 10), ("new", 10), ("huge", 600)):
        (tmp_path / key).write_bytes(bytes(size))
        piece_cache.keep(key, tmp_path / key)
        for kept in pieces_folder().glob("old-*"):
            os.utime(kept, (0, kept.stat().st_mtime - piece_cache.KEPT_SECONDS - 60))
    assert [kept.name[:3] for kept in pieces_folder().iterdir()] == ["new"]


def test_the_cache_leaves_a_nearly_full_disk_to_the_export(tmp_path, pieces_folder, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=10**8)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    (tmp_path / "piece").write_bytes(bytes(100))
    piece_cache.keep("a", tmp_path / "piece")
    assert not any(pieces_folder().iterdir())


def test_old_pieces_go_even_if_nothing_is_exported_again(tmp_path, pieces_folder):
    (tmp_path / "piece").write_bytes(bytes(100))
    for key in ("old", "new"):
        piece_cache.keep(key, tmp_path / "piece")
    [old] = pieces_folder().glob("old-*")
    os.utime(old, (0, old.stat().st_mtime - piece_cache.KEPT_SECONDS - 60))
    shutil.copy2(old, pieces_folder() / "not-a-piece.mp4")
    craft(["models", "--help"], standalone_mode=False)
    assert {kept.name[:3] for kept in pieces_folder().iterdir()} == {"new", "not"}
