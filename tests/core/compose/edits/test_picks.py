from dataclasses import replace

import pytest

from core.compose import edits
from core.errors import CraftError
from core.scene.placement import Pick, Pin, Variant
from core.scene.scene import Backdrop, Step

FRED, HAT, WILMA = Step("fred"), Step("hat"), Step("wilma")


@pytest.mark.parametrize(
    ("step", "pick", "pins"),
    [
        (FRED, Pick("man.walk"), set()),
        (FRED, Pick("man.run"), {Pin.ACTION}),
        (FRED, Pick("boy.walk"), {Pin.CHARACTER}),
        (FRED, Pick("man.walk", Variant(look="2")), {Pin.CHARACTER}),
        (FRED, Pick("man.run", mirrored=True), {Pin.ACTION, Pin.FACING}),
        (HAT, Pick("hat", Variant(colour="red")), {Pin.COLOUR}),
        (HAT, Pick("cap", Variant(colour="blue")), {Pin.CHARACTER}),
    ],
)
def test_a_swap_pins_just_what_it_changes(staged, library, step, pick, pins):
    swapped = edits.choose(staged, library, step, pick)
    assert swapped.span(step) == replace(staged.span(step), pick=pick, pins=pins)


def test_one_thing_changes_and_the_rest_is_kept(staged, library):
    scene = edits.set_variant(staged, library, WILMA, "mood", "happy")
    scene = edits.set_action(scene, library, WILMA, "dance")
    scene = edits.set_character(scene, library, WILMA, "girl", look="3")
    span = scene.span(WILMA)
    assert span.pick == Pick("girl.dance", Variant(look="3", mood="happy"), mirrored=True)
    assert span.pins == {Pin.MOOD, Pin.ACTION, Pin.CHARACTER}


def test_a_subject_that_is_drawn_the_other_way_keeps_the_facing(staged, library):
    scene = edits.set_character(staged, library, FRED, "dog")
    assert library.facing(scene.span(FRED).pick) == "right"


@pytest.mark.parametrize("facing", ["left", "right"])
def test_a_hat_faces_as_its_wearer_is_turned(staged, library, facing):
    scene = edits.set_facing(staged, library, FRED, facing)
    assert [library.facing(scene.span(step).pick) for step in (FRED, HAT)] == [facing, facing]
    assert (scene.span(FRED).pins, scene.span(HAT).pins) == ({Pin.FACING}, set())


def test_flipping_mirrors_an_entity_with_what_it_wears(staged, seen):
    scene = edits.rotate(staged, HAT, 20)
    before, after = seen(scene, "hat").box, seen(edits.flip(scene, FRED), "hat").box
    foot = seen(scene, "fred").key.x
    assert (after.left - foot, after.top) == pytest.approx((foot - before.right, before.top))


def test_an_act_passes_to_another_still_but_not_to_what_has_limbs(staged, library):
    couch = Step("couch")
    hopping = edits.set_act(staged, library, couch, "hop")
    assert hopping.span(couch).pins == {Pin.ACTION}
    for subject, act in (("table", "hop"), ("boy", None)):
        assert edits.set_character(hopping, library, couch, subject).span(couch).pick.act == act
    with pytest.raises(CraftError, match='"man" cannot'):
        edits.set_act(staged, library, FRED, "hop")


def test_what_the_library_lacks_is_named(staged, library):
    with pytest.raises(CraftError, match='"hat" with the mood "happy"'):
        edits.set_variant(staged, library, HAT, "mood", "happy")
    with pytest.raises(CraftError, match='"couch" with the action "run"'):
        edits.set_action(staged, library, Step("couch"), "run")


def test_a_chosen_background_is_pinned_until_it_is_unpinned(staged):
    chosen = edits.choose_background(staged, "beach-day")
    assert chosen.backdrop == Backdrop("beach-day", pinned=True)
    assert edits.unpin_background(chosen).backdrop == Backdrop("beach-day")
