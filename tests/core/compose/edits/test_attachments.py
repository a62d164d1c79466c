import pytest
from pytest import approx

from core.compose import edits
from core.errors import CraftError
from core.scene.geometry import Point
from core.scene.placement import Pick, Pin
from core.scene.scene import Step

HAT = Step("hat")


def test_what_is_detached_stays_where_it_was_seen(staged, library, seen):
    loose = edits.detach(staged, library, HAT, moment=0.5)
    for moment in (0, 0.5, 1):
        assert seen(loose, "hat", moment).box == approx(seen(staged, "hat", 0.5).box)
    assert loose.span(HAT).pins == {Pin.PLACE}


def test_a_hat_near_a_head_snaps_to_it_and_fits(staged, library, seen):
    scene, cap = edits.add(staged, library, Pick("cap"), Point(0.25, 0.42))
    scene = edits.attach(scene, library, cap, "wilma")
    band, head = seen(scene, cap.entity).anchor("band"), seen(scene, "wilma").anchor("head")
    assert band == approx(head)
    assert scene.span(cap).depth > scene.span(Step("wilma")).depth


def test_a_head_that_is_taken_is_not_offered(staged, library):
    scene, cap = edits.add(staged, library, Pick("cap"), Point(-0.6, 0.42))
    assert edits.attach(scene, library, cap, "fred").span(cap).track.attachment.to != "head"


def test_a_sitter_takes_the_nearest_seat(staged, library):
    scene, sitter = edits.add(staged, library, Pick("boy.sit"), Point(0.62, 0.8))
    attachment = edits.attach(scene, library, sitter, "couch").span(sitter).track.attachment
    assert (attachment.to, attachment.by) == ("seat2", "hips")


def test_far_from_any_anchor_it_holds_on_where_it_is_and_follows(staged, library, seen):
    scene, ball = edits.add(staged, library, Pick("ball"), Point(0.7, 0.2))
    scene = edits.rotate(edits.flip(scene, Step("fred")), Step("fred"), 15)
    attached = edits.attach(scene, library, ball, "fred", moment=0.5)
    assert seen(attached, ball.entity, 0.5).box == approx(seen(scene, ball.entity).box)
    assert seen(attached, ball.entity, 1).key.x == approx(0.7 + 0.25)


@pytest.mark.parametrize(("support", "reason"), [("fred", "itself"), ("hat", "attached to it")])
def test_nothing_is_attached_in_a_circle(staged, library, support, reason):
    with pytest.raises(CraftError, match=reason):
        edits.attach(staged, library, Step("fred"), support)


def test_nothing_is_attached_to_what_was_skipped(staged, library):
    with pytest.raises(CraftError, match="not shown"):
        edits.attach(edits.skip(staged, library, "wilma"), library, HAT, "wilma")
