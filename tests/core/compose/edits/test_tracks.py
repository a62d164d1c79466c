import pytest
from pytest import approx

from core.compose import edits
from core.errors import CraftError
from core.scene.geometry import Point
from core.scene.placement import Pin
from core.scene.scene import Step

FRED, HAT = Step("fred"), Step("hat")


@pytest.mark.parametrize("moment", [0, 0.4, 1])
def test_moving_shifts_the_whole_path_and_what_is_worn(staged, library, seen, moment):
    moved = edits.move(staged, library, FRED, Point(0.2, -0.1))
    for entity in ("fred", "hat"):
        x, y = seen(staged, entity, moment).key.foot
        assert seen(moved, entity, moment).key.foot == approx((x + 0.2, y - 0.1))
    assert moved.span(FRED).pins == {Pin.PLACE}
    assert moved.span(HAT) == staged.span(HAT)


def test_what_is_attached_follows_the_mouse_on_a_flipped_and_tilted_support(staged, library, seen):
    scene = edits.rotate(edits.flip(staged, FRED), FRED, 30)
    moved = edits.move(scene, library, HAT, Point(0.05, 0.02), moment=0.5)
    x, y = seen(scene, "hat", 0.5).key.foot
    assert seen(moved, "hat", 0.5).key.foot == approx((x + 0.05, y + 0.02))
    assert moved.span(HAT).track.attachment.support == "fred"


def test_a_key_can_be_added_moved_and_removed(staged):
    added = edits.add_key(staged, FRED, 0.5)
    assert [key.x for key in added.span(FRED).track.keys] == approx([-0.6, -0.35, -0.1])
    assert edits.add_key(added, FRED, 0.5) == added

    bent = edits.move_key(added, FRED, 1, Point(0.0, 0.75))
    assert bent.span(FRED).track.at(0.5).foot == (0.0, 0.75)
    assert edits.remove_key(bent, FRED, 1).span(FRED).track == staged.span(FRED).track


def test_a_still_entity_gains_a_key_at_the_moment_asked_for(staged):
    keys = edits.add_key(staged, Step("wilma"), 0.8).span(Step("wilma")).track.keys
    assert [key.moment for key in keys] == [0, 0.8]


def test_the_last_key_stays(staged):
    with pytest.raises(CraftError, match="at least one"):
        edits.remove_key(staged, Step("wilma"), 0)


def test_what_is_attached_has_no_path_to_edit(staged):
    with pytest.raises(CraftError, match='"hat" follows "fred"'):
        edits.add_key(staged, HAT, 0.5)


@pytest.mark.parametrize("step", [FRED, HAT])
def test_resizing_scales_what_is_seen_and_pins_only_the_size(staged, seen, step):
    larger = edits.resize(staged, step, 1.5)
    assert seen(larger, step.entity).box.height == approx(
        1.5 * seen(staged, step.entity).box.height
    )
    assert larger.span(step).pins == {Pin.SIZE}


def test_nothing_can_be_shrunk_out_of_reach(staged, seen):
    assert seen(edits.resize(staged, FRED, 0), "fred").box.height > 0.01


@pytest.mark.parametrize("step", [FRED, HAT])
def test_rotating_adds_to_the_angle(staged, seen, step):
    turned = edits.rotate(edits.rotate(staged, step, 350), step, 30)
    assert seen(turned, step.entity).key.angle == approx(seen(staged, step.entity).key.angle + 20)


def test_unpinning_releases_one_pin_or_all(staged):
    pinned = edits.pin(staged, FRED, Pin.PLACE, Pin.SIZE)
    assert edits.unpin(pinned, FRED, Pin.SIZE).span(FRED).pins == {Pin.PLACE}
    assert edits.unpin(pinned, FRED) == staged
