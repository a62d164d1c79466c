import huggingface_hub
import numpy as np
import pytest
from PIL import Image, ImageDraw

from core.downloads import DETECTOR, SAM
from core.errors import CraftError
from core.ingest.clip import Notes
from core.ingest.decode.source import open_source
from core.ingest.find.prompts import Click, Hint, Stroke, Subject
from core.ingest.importer import Importer
from core.ingest.large_models import ImportModels, never
from core.ingest.shots import clips_of
from core.library.disk.store import Store
from core.scene.geometry import Box, Point
from core.scene.placement import Variant


@pytest.fixture
def store(tmp_path):
    return Store.create(tmp_path / "library")


@pytest.fixture
def importer(store):
    return Importer(store, "grabcut", suggests=False)


@pytest.fixture
def no_models(monkeypatch, tmp_path):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def numbers(store, item):
    return [info.number for info in store.reel(store.entry(item)).frame_infos]


def test_a_subject_is_followed_through_its_shot_and_no_further(take, video, store, importer):
    walk = take(frames=18, speed=8)
    other = take(frames=4, start=190, colour=(40, 60, 200))
    source = open_source(video(walk.pictures + other.pictures, fps=2))
    added = importer.add_subjects(source, [Subject("Rex", (Hint(8, walk.box(8)),))])
    assert [number for item in added.segments for number in numbers(store, item)] == [*range(18)]
    assert len(added.segments) == len(added.backgrounds) == 3
    assert {store.entry(item).words.name for item in added.segments} == {"Rex"}


def test_a_figure_in_two_shots_is_one_subject(take, video, store, importer):
    walk, other = take(frames=5), take(frames=5, start=190, colour=(40, 60, 200))
    source = open_source(video(walk.pictures + other.pictures))
    subjects = [Subject("boy", (Hint(1, walk.box(1)),)), Subject("girl", (Hint(6, other.box(1)),))]
    importer.add_subjects(source, subjects, notes=Notes(background=False))
    boy, girl = store.entries()
    assert (girl.subject, girl.matched_by) == (boy.subject, "colours")


def test_a_stopped_import_is_finished_by_the_next_and_a_third_adds_nothing(
    take, video, store, importer
):
    source = open_source(video(take(5).pictures + take(5, colour=(40, 60, 200)).pictures))

    def stop_after_one(task, done, total):
        if store.entries():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        importer.add_whole(source, progress=stop_after_one)
    assert len(store.entries()) == 1
    assert len(importer.add_whole(source).new) == 1
    assert importer.add_whole(source).known
    assert [entry.source.start for entry in store.entries()] == [0, 0.2]


def test_importing_again_with_a_name_renames(take, video, store, importer):
    source = open_source(video(take(2).pictures))
    importer.add_whole(source)
    importer.add_whole(source, name="Lawn")
    assert [entry.words.nouns for entry in store.entries()] == [("lawn",)]


def test_a_caption_with_tied_phrases_makes_a_training_clip(take, video, store, importer):
    walk = take(frames=3)
    subjects = [Subject("skittle", (Hint(1, walk.box(1)),))]
    added = importer.add_clip(
        open_source(video(walk.pictures)),
        range(3),
        subjects,
        setting="lawn",
        caption="A man walks on the lawn.",
        phrases={0: (0, 5)},
    )
    (clip,) = store.clips()
    (appearance,) = clip.appearances
    assert (appearance.segment, clip.background) == (*added.segments, *added.backgrounds)
    assert clip.reading.entity(appearance.entity).noun == "man"
    assert not clip.suggested


def test_a_clip_whose_last_frame_is_held_long_is_still_one_clip(take, video, importer):
    walk = take(frames=5)
    held = ("-vf", "setpts='if(lt(N,3),1.4*N,N+2)/TB'", "-fps_mode", "passthrough", "-bf", "0")
    source = open_source(video(walk.pictures, "screen.mkv", *held))
    subjects = [Subject("skittle", (Hint(0, walk.box(0)),))]
    assert clips_of(source, range(5))[0] == range(3)
    assert importer.add_clip(source, range(3), subjects, background=False).segments
    with pytest.raises(CraftError, match="too much"):
        importer.add_clip(source, range(5), subjects)


def test_what_clicks_mended_holds_in_the_next_clip(take, video, store):
    SAM.fetch()
    walk = take(frames=3, speed=2)
    for picture in walk.pictures:
        picture[20:45, 75:100] = (250, 220, 0)  # a balloon
    hint = Hint(0, Box(34, 20, 100, 110), (Click(50, 80), Click(87, 32)))
    Importer(store, "sam", suggests=False).add_subjects(
        open_source(video(walk.pictures, fps=0.5)), [Subject("Rex", (hint,))], notes=Notes(False)
    )
    boxes = [store.reel(entry).frame_infos[-1].box for entry in store.entries()]
    assert boxes == [pytest.approx((36, 20, 100, 110), abs=4)] * 2


def test_with_no_model_at_all_what_moves_is_cut_out_and_the_user_is_told(
    take, video, store, no_models
):
    walk = take(frames=20, speed=7)
    added = Importer(store).add_file(open_source(video(walk.pictures)))
    (segment,) = added.segments
    assert numbers(store, segment) == [*range(20)]
    assert store.reel(store.entry(segment)).frame_infos[10].box == pytest.approx(
        walk.box(10), abs=3
    )
    assert not store.entry(segment).words.all
    warnings = " ".join(added.warnings)
    assert all(model in warnings for model in ("SAM", "OWL-ViT", "SigLIP"))


def test_a_screenshot_of_a_drawing_is_cut_out_and_a_blank_page_is_refused(
    store, importer, tmp_path
):
    page = Image.new("RGBA", (400, 200), "silver")
    page.paste((0, 0, 0, 0), (399, 0, 400, 200))
    page.save(tmp_path / "blank.png")
    with pytest.raises(CraftError, match=r"blank\.png looks like a blank page"):
        importer.add_file(open_source(tmp_path / "blank.png"))
    ImageDraw.Draw(page).ellipse((40, 60, 120, 140), outline="navy", width=2)
    page.save(tmp_path / "ring.png")
    added = importer.add_file(open_source(tmp_path / "ring.png"))
    [ring] = store.entries()
    assert store.reel(ring).frame_infos[0].box == pytest.approx((40, 60, 121, 141), abs=2)
    assert "ring.png: The drawing is tiny" in added.warnings[0]


def test_the_brush_and_the_eraser_have_the_last_word_on_a_photo(take, store, importer, tmp_path):
    walk = take(frames=1)
    Image.fromarray(walk.pictures[0]).save(tmp_path / "walk.png")
    strokes = (Stroke((Point(60, 80), Point(90, 80)), 2), Stroke((Point(50, 80),), 3, False))
    subject = Subject("skittle", (Hint(0, walk.box(0), strokes=strokes),))
    importer.add_subjects(open_source(tmp_path / "walk.png"), [subject], notes=Notes(False))
    reel = store.reel(*store.entries())
    left, top = map(round, reel.frame_infos[0].box[:2])
    brushed, erased, kept = (reel.pixels(0)[80 - top, x - left, 3] for x in (85, 50, 40))
    assert erased < 50 < 200 < min(brushed, kept)


def test_a_hint_without_strokes_has_the_text_that_libraries_know_it_by():
    assert repr(Hint(3)) == "Hint(frame=3, box=None, clicks=())"
    assert repr(Hint(3, strokes=(Stroke((Point(1, 2),), 3),))) != repr(Hint(3))


def test_words_need_the_detector(take, video, store, no_models):
    with pytest.raises(CraftError, match=r"OWL-ViT detector \(615 MB\)"):
        Importer(store, "grabcut").add_file(open_source(video(take(2).pictures)), words=["dog"])


def test_words_find_and_name_their_subject(library, take, tmp_path, store, importer):
    DETECTOR.fetch()
    record = library.labelled("dog")[0]
    dog = library.segment(record.id).draw(0.0, Variant(), 90 / record.height).pixels
    picture = Image.fromarray(take(1).places[0]).resize((480, 272))
    picture.paste(Image.fromarray(dog), (250, 120), Image.fromarray(dog))
    picture.save(tmp_path / "dog.png")
    added = importer.add_file(open_source(tmp_path / "dog.png"), words=["dog"], name="Rex")
    (entry,) = store.entries("segment")
    assert entry.words.text == "Rex, dog"
    box = store.reel(entry).frame_infos[0].box
    assert box.centre == pytest.approx(250 + np.array([dog.shape[1] / 2, -85]), abs=15)
    assert len(added.backgrounds) == 1


@pytest.mark.parametrize(
    ("hint", "cause"),
    [
        (Hint(2, Box(1, 1, 20, 20)), "no frame 2"),
        (Hint(0, Box(0.1, 0.1, 0.6, 0.9)), "in pixels"),
        (Hint(0, Box(300, 1, 400, 20)), "240x136"),
    ],
)
def test_a_hint_that_misses_is_refused(take, video, store, importer, hint, cause):
    with pytest.raises(CraftError, match=cause):
        importer.add_subjects(open_source(video(take(2).pictures)), [Subject("dog", (hint,))])
    assert not store.entries()


def test_subjects_that_are_left_out_of_a_crowd_are_told_of(no_models, tmp_path):
    crowd = Image.new("RGB", (480, 240), "green")
    for number in range(8):
        left, top = 40 + 110 * (number % 4), 40 + 100 * (number // 4)
        crowd.paste((255, 30 * number, 0), (left, top, left + 60, top + 60))
    crowd.save(tmp_path / "crowd.png")
    tools = ImportModels("grabcut", suggests=False, may_fetch=never)
    assert len(tools.find(open_source(tmp_path / "crowd.png"), range(1), [])) == 6
    assert "Of 8 subjects" in tools.take_warnings()[-1]
