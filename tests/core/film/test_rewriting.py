"""Retyping, splitting and updating a scene of a film."""

from dataclasses import replace

import pytest

from core.compose import edits
from core.compose.edits.annotations import annotate
from core.errors import CraftError
from core.film import corrections, dialogue, scenes, shots
from core.film.context import outdated
from core.film.joining import joined
from core.film.rewriting import brought_up_to_date, retold, split
from core.scene.geometry import Box, Point
from core.scene.placement import Pick, Pin, Placement
from core.scene.scene import Step
from core.scene.validation import check_film
from core.story.lettering import AnnotationKind

TWO_PARTS = """\
> Mia waved in the park.
  scene: park
  mia wave
> Ben danced by a tree and a bench.
  ben dance by tree
  mentions: bench
> "Look at me," he said.
  ben(he) say "Look"
"""
REFRAIN = """\
> "Look!" said Ben.
  ben say "Look"
> Mia waved.
  mia wave
> "Look!" said Ben.
  ben say "Look"
"""


def recorded(film, take):
    """With a recording for each line of the first scene, titled by the line's number."""
    for number in range(len(film.scenes[0].lines)):
        film = dialogue.set_recording(film, 0, number, take(1, str(number)))
    return film


def takes(scene):
    return [line.recording.title.removesuffix(".wav") for line in scene.lines]


def untouched(new, old):
    return [after is before for after, before in zip(new.scenes, old.scenes, strict=True)]


def test_retyping_one_scene_keeps_the_cast_and_leaves_the_others_alone(film, retype, stage):
    edited = dialogue.set_text(film, 2, 0, "Not now.")
    changed = retype(edited, 2, f'{edited.scenes[2].reading.caption} Ben laughs. "Fine," he says.')
    old, new = film.scenes[2], changed.scenes[2]
    assert untouched(changed, film) == [1, 1, 0, 1, 1, 1]
    said = [(line.name, line.text) for line in new.lines if line.name]
    assert said == [("Mia", "Not now."), ("Ben", "Fine.")]
    assert (new.backdrop, stage(new).keys()) == (old.backdrop, stage(old).keys())
    for name, figure in stage(old).items():
        assert stage(new)[name].span.pick.variant.look == figure.span.pick.variant.look
    assert stage(new)["Couch"].key == stage(old)["Couch"].key


def test_another_name_in_one_scene_is_another_person_and_not_a_new_name_for_the_old(film, retype):
    scene = retype(film, 4, "That night, Sam waves.").scenes[4]
    assert scene.reading.named("Sam") not in (None, film.scenes[4].reading.named("Ben"))


def test_a_correction_outlives_edits_to_other_scenes_and_being_brought_up_to_date(
    film, composer, retype
):
    scene = film.scenes[5]
    story = corrections.set_verb(scene, Step(scene.reading.named("Tom")), "jump")
    corrected = retold(film, 5, story, composer)
    hatless = retype(corrected, 0, film.scenes[0].reading.caption.replace("She wears a hat. ", ""))
    updated = brought_up_to_date(hatless, composer)
    assert updated.scenes[5].reading.named("Hat") is None
    assert [beat.verb for beat in updated.scenes[5].reading.beats] == ["dance", "jump"]


def test_later_scenes_that_no_longer_follow_are_found_and_brought_up_to_date(
    film, composer, retype, stage
):
    assert not list(outdated(retype(film, 1, 'He walks to her. "Come out," he says.')))
    changed = retype(film, 1, 'He walks to her. "Come out," he says. She gives him the hat.')
    assert next(outdated(changed)) == 2
    updated = brought_up_to_date(changed, composer)
    assert not list(outdated(updated))
    assert untouched(updated, changed)[:3] == [1, 1, 0]
    seen = stage(updated.scenes[2])
    assert seen["Hat"].span.track.attachment.support == seen["Ben"].entity
    assert "Hat" not in stage(updated.scenes[5])


@pytest.mark.parametrize(
    "rearranged", [(scenes.delete, 0), (scenes.move, 5, 1), (scenes.duplicate, 1)]
)
def test_scenes_in_any_order_can_be_brought_up_to_date(film, composer, rearranged):
    edit, *indexes = rearranged
    updated = brought_up_to_date(edit(film, *indexes), composer)
    check_film(updated)
    assert not list(outdated(updated))


def test_a_typo_is_mended_without_losing_a_recording_or_rewritten_narration(tell, retype, take):
    film = tell(TWO_PARTS.replace("waved in", "waved inn").replace("Look", "Lok"))
    film = dialogue.set_text(dialogue.set_recording(film, 0, 2, take(2)), 0, 0, "Hello, Mia!")
    lines = retype(film, 0, tell(TWO_PARTS).scenes[0].reading.caption).scenes[0].lines
    assert (lines[0].text, lines[2].text, lines[2].recording) == (
        "Hello, Mia!",
        "Look at me.",
        take(2),
    )


def test_both_halves_of_a_split_scene_keep_all_that_the_user_did(tell, composer, library, take):
    film = dialogue.set_recording(tell(TWO_PARTS), 0, 2, take(2))
    scene = film.scenes[0]
    mia, ben, tree, bench = (Step(entity.id) for entity in scene.reading.entities)
    scene = edits.set_variant(scene, library, mia, "colour", "green")
    scene = edits.set_character(scene, library, ben, "old-man", "3")
    scene = edits.move(scene, library, tree, Point(0.1, 0))
    scene, extra = edits.add(
        edits.skip(scene, library, bench.entity), library, Pick("cat"), Point(0, 0.9)
    )
    film = dialogue.add_line(scenes.put(film, 0, scene), 0, "The end.")

    first, second = split(film, 0, 20, composer).scenes

    assert first.reading.caption == "Mia waved in the park."
    assert second.reading.caption.startswith("Ben danced")
    assert first.span(mia).pick.variant.colour == "green"
    assert library.character(second.span(ben).pick) == "old-man-3"
    assert Pin.CHARACTER in second.span(ben).pins
    assert second.span(tree).track.keys[0].foot == scene.span(tree).track.keys[0].foot
    assert second.placement(bench.entity) == Placement(bench.entity)
    assert first.span(extra).track == second.span(extra).track == scene.span(extra).track
    assert first.backdrop == second.backdrop == scene.backdrop
    assert [len(half.lines) for half in (first, second)] == [1, 3]
    assert [line.recording for line in second.lines] == [None, take(2), None]


def test_a_joined_scene_keeps_what_the_user_did_to_both(tell, composer, library):
    film = tell(
        "> Mia waved in the park.\n  scene: park\n  mia wave\n---\n"
        "> She danced.\n  mia(She) dance\n"
        "> Ben jumped by a tree and a bench.\n  ben jump by tree\n  mentions: bench\n"
    )
    first, second = film.scenes
    mia, ben, tree, bench = (Step(entity.id) for entity in second.reading.entities)
    first = edits.set_variant(first, library, mia, "colour", "green")
    second = edits.set_variant(second, library, mia, "colour", "red")
    second = edits.set_variant(edits.rotate(second, mia, 20), library, mia, "mood", "sad")
    second = edits.set_character(second, library, ben, "old-man", "3")
    second = edits.skip(edits.move(second, library, tree, Point(0.1, 0)), library, bench.entity)
    second, extra = edits.add(second, library, Pick("cat"), Point(0, 0.9))
    second = shots.set_frame(second, library, 0, Box(-0.4, 0.4, 0.4, 0.85))
    second = shots.set_note(second, library, 0, "Slowly")

    revision = joined(scenes.splice(film, 0, 2, first, second), 0, library)
    scene = revision.composed(composer)

    for each in (revision.scene, scene):
        check_film(scenes.splice(film, 0, 2, each))
    waving, dancing = scene.placement(mia.entity).spans[:2]
    assert [span.track.keys[0].angle for span in (waving, dancing)] == [0, 20]
    assert [span.pick.variant.mood == "sad" for span in (waving, dancing)] == [False, True]
    assert waving.pick.variant.colour == dancing.pick.variant.colour == "green"
    assert {library.character(s.pick) for s in scene.placement(ben.entity).spans} == {"old-man-3"}
    for step in (tree, extra):
        assert scene.span(step).pins == second.span(step).pins
        assert scene.span(step).track.keys[0].foot == second.span(step).track.keys[0].foot
    assert scene.placement(bench.entity) == Placement(bench.entity)
    assert [(cut.turn, cut.note) for cut in scene.camera.cuts if cut.frame] == [(1, "Slowly")]


def test_a_joined_scene_keeps_the_seconds_pinned_times_and_background(tell, composer, library):
    film = tell(
        "> Mia waved in the park.\n  scene: park\n  mia wave\n---\n"
        "> Ben jumped.\n  ben jump\n> Then he danced.\n  ben(he) dance\n"
    )
    first, second = film.scenes
    jumping = Step(second.reading.named("Ben"))
    last = Step(jumping.entity, len(second.placement(jumping.entity).spans) - 1)
    second = edits.move_edge(second, last, second.span(last).start + 0.1)
    second = edits.choose_background(second, "park-night")

    def both(first):
        return joined(scenes.splice(film, 0, 2, first, second), 0, library).composed(composer)

    scene = both(first)
    check_film(scenes.splice(film, 0, 2, scene))
    dancing = scene.placement(jumping.entity).spans[-1]
    turn, share = second.clock.locate(second.span(last).start)
    assert scene.clock.locate(dancing.start) == pytest.approx((len(first.plan.turns) + turn, share))
    assert Pin.TIME in dancing.pins
    assert scene.backdrop == second.backdrop
    assert both(edits.choose_background(first, "park-day")).backdrop.background == "park-day"


def test_joining_keeps_the_labels_of_both_scenes_and_doubles_no_extra(tell, composer, library):
    film = tell(TWO_PARTS)
    scene, _ = edits.add(film.scenes[0], library, Pick("cat"), Point(0, 0.9))
    film = split(scenes.put(film, 0, scene), 0, 20, composer)
    for index, text in enumerate(("One", "Two")):
        labelled, _ = annotate(film.scenes[index], library, AnnotationKind.LABEL, text)
        film = scenes.put(film, index, labelled)

    scene = joined(film, 0, library).composed(composer)

    check_film(scenes.splice(film, 0, 2, scene))
    extras = [(each.noun, each.lettering) for each in scene.reading.entities if not each.mention]
    assert sorted(extras) == [("cat", ""), ("label", "One"), ("label", "Two")]


def test_any_two_neighbours_join_into_a_sound_scene_whatever_is_pinned(film, composer, library):
    for index, scene in enumerate(film.scenes[1:]):
        for step in filter(scene.span, scene.steps):
            scene = edits.move_edge(scene, step, scene.span(step).start + 0.05)
            scene = scene.with_span(step, replace(scene.span(step), pins=frozenset(Pin)))
        both = joined(scenes.put(film, index + 1, scene), index, library).composed(composer)
        check_film(scenes.splice(film, index, index + 2, both))
        assert not any(map(both.is_open, both.steps))


def test_what_is_said_or_done_twice_stays_with_its_own_half(tell, composer, take):
    film = recorded(tell(REFRAIN), take)
    scene = film.scenes[0]
    ben = scene.reading.named("Ben")
    last = Step(ben, len(scene.placement(ben).spans) - 1)
    film = scenes.put(film, 0, edits.rotate(scene, last, 20))

    first, second = split(film, 0, scenes.cuts(scene)[-1], composer).scenes

    assert (takes(first), takes(second)) == (["0", "1"], ["2"])
    assert [half.span(Step(ben)).track.keys[0].angle for half in (first, second)] == [0, 20]


def test_a_line_that_repeats_is_not_taken_for_its_twin(tell, retype, take):
    film = recorded(tell(REFRAIN), take)
    caption = film.scenes[0].reading.caption
    assert takes(retype(film, 0, caption.removeprefix('"Look!" said Ben. ')).scenes[0]) == [
        "1",
        "2",
    ]

    film = dialogue.remove_line(film, 0, 0)
    assert takes(retype(film, 0, caption.replace("waved", "wavd")).scenes[0]) == ["1", "2"]
    rewritten = dialogue.set_text(film, 0, 1, "Stop!").scenes[0].reading.caption
    assert rewritten == '"Look!" said Ben. Mia waved. "Stop!" said Ben.'


def test_splitting_leaves_the_other_scenes_alone_and_up_to_date(film, composer):
    parted = split(dialogue.set_text(film, 1, 1, "Come on!"), 1, 10, composer)
    captions = [scene.reading.caption for scene in parted.scenes[1:3]]
    assert captions == ["He walks to her.", '"Come on!" he says.']
    assert [(line.name, line.text) for line in parted.scenes[2].lines] == [("Ben", "Come on!")]
    assert parted.scenes[3:] == film.scenes[2:]
    assert not list(outdated(parted))


def test_one_sentence_cannot_be_split(film, composer):
    with pytest.raises(CraftError, match="only one"):
        split(film, 2, 3, composer)


def test_an_edit_reads_only_the_new_caption_and_proposes_each_bystander_once(
    film, retype, composer, monkeypatch
):
    caption = f"{film.scenes[5].reading.caption} A dog barks."
    edited = retype(film, 5, caption)
    read, proposed = [], []
    story, propose = type(composer).story, type(composer)._propose

    def reading(self, script, *others):
        read.append(script.blocks[0].text)
        return story(self, script, *others)

    def proposing(self, scene, step, *others, **options):
        proposed.append(step)
        return propose(self, scene, step, *others, **options)

    monkeypatch.setattr(type(composer), "story", reading)
    monkeypatch.setattr(type(composer), "_propose", proposing)
    retype(edited, 5, f"{caption} Then a cat sleeps.")
    assert read == [f"{caption} Then a cat sleeps."]
    assert len(proposed) == len(set(proposed)) > 0
