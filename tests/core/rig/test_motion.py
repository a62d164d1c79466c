from itertools import cycle

import cv2
import numpy as np
import pytest

from core.library.disk.store import Store
from core.library.joints import ESSENTIAL, LIMBS, optional_chains
from core.library.segment import Blend
from core.rig.library import rig, with_actions
from core.scene.geometry import Point
from core.scene.placement import Variant

PLAIN = Variant()


@pytest.fixture(scope="module")
def cast(sketches, library, tmp_path_factory):
    """Each figure's segments, by their actions."""
    store = Store.create(tmp_path_factory.mktemp("cast"))
    sketches.person(1).add_to(store, "Ann")
    sketches.animal(2).add_to(store, "Rex, dog")
    sketches.blob().add_to(store, "Blob")
    sketches.fish(-1).add_to(store, "Fin, fish")
    own = with_actions(store.library(library))
    return {
        records[0].name: {record.action: own.segment(record.id) for record in records[1:]}
        for records in own.subjects.values()
    }


def solid(segment, seconds=0.0, variant=PLAIN, side=110):
    resolution = side / max(segment.record.height, segment.record.width)
    return segment.draw(seconds, variant, resolution).pixels[..., 3] > 60


def test_a_drawing_has_every_action_of_a_person(cast, library):
    assert list(cast["ann"]) == [record.action for record in library.actions("boy")]


def test_no_action_tears_or_melts_a_drawing(cast):
    """The figures take the actions in turn."""
    areas = {name: solid(actions["stand"]).sum() for name, actions in cast.items()}
    rng = np.random.default_rng(0)
    for action, name in zip(cast["ann"], cycle(cast)):
        mask = solid(cast[name][action], rng.uniform(0, 3))
        pieces = np.bincount(cv2.connectedComponents(mask.view(np.uint8))[1][mask])
        assert pieces.max() > 0.98 * mask.sum(), (name, action)
        assert 0.6 < mask.sum() / areas[name] < 1.25, (name, action)


@pytest.mark.parametrize("name", ["ann", "rex"])
def test_a_walkers_legs_move_and_it_stays_on_the_ground(cast, name):
    walk = cast[name]["walk"]
    moments = np.linspace(0, 1, 8)
    assert all(walk.outline(seconds, PLAIN).box.bottom > -0.03 for seconds in moments)
    bends = [walk.bends(seconds, PLAIN).limbs for seconds in moments]
    for leg in (limb for limb in bends[0] if "foot" in limb[-1]):
        assert np.ptp([bend[leg][0].angle for bend in bends]) > 20


def test_a_hand_goes_to_the_mouth_and_to_what_it_picks_up(cast):
    ann, height = cast["ann"], cast["ann"]["stand"].record.height
    hand, eyes = (ann["stand.eat"].outline(0.55, PLAIN).anchors[name] for name in ("hand", "eyes"))
    assert np.hypot(hand.x - eyes.x, hand.y - eyes.y) < 0.3 * height
    aimed = Variant(aim=Point(0.4, -0.1))
    hands = [ann["stand.pick"].outline(n / 5, aimed).anchors["hand"][:2] for n in range(15)]
    assert np.linalg.norm(np.subtract(hands, aimed.aim), axis=1).min() < 0.1 * height


def test_a_sitter_rests_on_its_hips_and_a_hat_goes_on_top(cast):
    standing, sitting = (cast["ann"][action].outline(0, PLAIN) for action in ("stand", "sit"))
    assert sitting.box.height < standing.box.height
    assert sitting.anchors["hips"].y < standing.anchors["hips"].y == 0
    assert standing.box.top < standing.anchors["head"].y < standing.anchors["eyes"].y


@pytest.mark.parametrize("name", ["ann", "rex", "blob"])
def test_speech_changes_only_the_mouth(cast, name):
    talk = cast[name]["stand"]
    shut, wide = (talk.draw(0, Variant(mouth=mouth), 150) for mouth in ("shut", "wide"))
    ys, xs = np.nonzero(cv2.absdiff(shut.pixels, wide.pixels).max(axis=2) > 40)
    eyes = talk.outline(0, PLAIN).anchors["eyes"]
    assert len(xs) > 20
    assert np.ptp(xs) / 150 < eyes.width
    assert shut.box.top + ys.min() / 150 > eyes.y


def test_a_change_of_action_passes_between_the_two(cast):
    stand, floor = cast["ann"]["stand"], cast["ann"]["floor"]
    between = stand.blended(Blend(floor, 0.0, PLAIN, 0.5))
    low, middle, high = (each.outline(0, PLAIN).box.height for each in (floor, between, stand))
    assert low < middle < high


def test_any_shape_with_any_joints_can_be_drawn(sketches, store, library):
    rng = np.random.default_rng(0)
    dot, line, person = sketches(0), sketches(0), sketches.person(0)
    dot.pixels[5, 5] = line.pixels[9, :] = 255
    for number, sketch in enumerate((dot, line, person)):
        entry = sketch.add_to(store, f"Zog{number}")
        for plan in LIMBS:
            rig(store, entry.id, plan)
            chains = [chain for chain in optional_chains(plan) if rng.random() < number / 2]
            names = [*ESSENTIAL, *(name for chain in chains for name in chain)]
            places = [Point(*place) for place in rng.uniform(100, 500, (6, 2)).tolist()]
            store.update(entry.id, joints=dict(zip(names, cycle(places))))
            own = with_actions(store.library(library))
            for action in ("run", "sit.write"):
                segment = own.segment(f"{entry.id}.{action}")
                assert np.isfinite(segment.outline(0.3, PLAIN).box).all()
                assert solid(segment, 0.3, Variant(mouth="wide"), 40).size < 400**2


def test_a_stick_figures_hat_is_on_its_head_and_not_on_its_spine(sketches, store, library):
    sketch = sketches(0)
    sketch.limb("spine", 0.2j, 0.45j, 0)
    for side in (-1, 1):
        sketch.limb("foot", 0.65j, 0.2 * side + 0.35j, 0)
    entry = sketch.face(0.13j, 0.13).add_to(store, "Stix")
    outline = with_actions(store.library(library)).segment(f"{entry.id}.stand").outline(0, PLAIN)
    assert outline.box.top < outline.anchors["head"].y < outline.anchors["eyes"].y
