import cv2
import numpy as np
import pytest

from core.scene.placement import Variant
from core.starter.props.animals import animals

ANIMALS = {animal.record.id: animal for animal in animals()}
AT_REST = [name for name, animal in ANIMALS.items() if not animal.record.action]


def drawn_box(sprite):
    left, top, width, height = cv2.boundingRect((sprite.pixels[..., 3] > 40).astype(np.uint8))
    rows, columns = sprite.pixels.shape[:2]
    return (
        *sprite.box.at(left / columns, top / rows),
        *sprite.box.at((left + width) / columns, (top + height) / rows),
    )


def grounded_feet(animal, seconds):
    """The middles, in metres, of the stretches where it touches the ground."""
    sprite = animal.draw(seconds, Variant(), 200)
    touching = (sprite.pixels[-2:, :, 3] > 127).astype(np.uint8)
    _, _, _, middles = cv2.connectedComponentsWithStats(touching)
    return [sprite.box.at(x / touching.shape[1], 1).x for x, _ in middles[1:]]


@pytest.mark.parametrize("subject", AT_REST)
def test_each_motion_moves_and_is_drawn_within_its_outline(subject):
    for animal in (a for a in ANIMALS.values() if a.record.subject == subject):
        record = animal.record
        longest = max(record.height, record.width)
        times = (0.07 * record.seconds, 0.4 * record.seconds)
        first, later = (animal.draw(seconds, Variant(), 96 / longest) for seconds in times)
        assert not np.array_equal(first.pixels, later.pixels), record.id
        outline = animal.outline(times[0], Variant())
        assert drawn_box(first) == pytest.approx(outline.box, abs=0.06 * longest), record.id


@pytest.mark.parametrize("subject", AT_REST)
def test_an_animal_at_rest_has_its_stated_size(subject):
    record = ANIMALS[subject].record
    expected = (-record.width / 2, -record.height, record.width / 2, 0)
    box = ANIMALS[subject].outline(0, Variant()).box
    assert box == pytest.approx(expected, abs=0.05 * max(record.height, record.width))


@pytest.mark.parametrize("segment_id", ["dog.walk", "cat.walk", "sheep.walk", "horse.walk"])
def test_a_planted_foot_goes_backwards_at_the_pace(segment_id):
    animal = ANIMALS[segment_id]
    step = 0.3 * animal.record.seconds  # most of one stance
    before, after = grounded_feet(animal, -step / 2), grounded_feet(animal, step / 2)
    assert (before[0] - after[0]) / step == pytest.approx(animal.record.pace, rel=0.1)


def test_a_loop_ends_where_it_began():
    for animal in ANIMALS.values():
        start, end = (animal.outline(t, Variant()).box for t in (0, animal.record.seconds))
        assert end == pytest.approx(start, abs=1e-6), animal.record.id


def test_a_hat_follows_the_head_down_to_sleep():
    awake, asleep = (ANIMALS[i].outline(0, Variant()).anchors["head"] for i in ("cat", "cat.sleep"))
    assert awake.y < 1.5 * asleep.y < 0
    assert asleep.width == awake.width > 0


@pytest.mark.parametrize("subject", ["dog", "cat", "horse", "elephant"])
def test_a_sitter_has_its_rump_on_the_ground(subject):
    sprite = ANIMALS[f"{subject}.sit"].draw(0, Variant(), 100 / ANIMALS[subject].record.height)
    standing = ANIMALS[subject].draw(0, Variant(), 100 / ANIMALS[subject].record.height)
    contact = [np.count_nonzero(s.pixels[-4, :, 3] > 127) for s in (sprite, standing)]
    assert contact[0] > contact[1]
