from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from core.compose import edits
from core.errors import CraftError
from core.film import corrections
from core.film.context import Context
from core.library.disk.projects import open_project
from core.scene import project
from core.scene.geometry import Point
from core.scene.placement import Pick
from core.scene.scene import Film
from core.sound.foley import scene_effects

POINTS = st.builds(Point, st.floats(-1, 1), st.floats(-1, 1))
MOMENTS = st.floats(0, 1)
PICKS = st.builds(Pick, st.sampled_from(["cap", "dog", "girl.sit", "table"]))


def edited(scene, library, draw):
    step, other = (draw(st.sampled_from(scene.steps)) for _ in range(2))
    context = Context(Film(()), 0, library)

    def corrected(correction, *arguments):
        return context.revision(scene, correction(scene, *arguments)).scene

    choices = [
        lambda: edits.move(scene, library, step, draw(POINTS), draw(MOMENTS)),
        lambda: edits.add_key(scene, step, draw(MOMENTS)),
        lambda: edits.remove_key(scene, step, 0),
        lambda: edits.resize(scene, step, draw(st.floats(0, 100))),
        lambda: edits.rotate(scene, step, draw(st.floats(-720, 720))),
        lambda: edits.move_edge(scene, step, draw(MOMENTS)),
        lambda: edits.flip(scene, step),
        lambda: edits.restack(scene, step, draw(st.sampled_from(edits.Restack))),
        lambda: edits.choose(scene, library, step, draw(PICKS)),
        lambda: edits.attach(scene, library, step, other.entity, draw(MOMENTS)),
        lambda: edits.detach(scene, library, step, draw(MOMENTS)),
        lambda: edits.add(scene, library, draw(PICKS), draw(POINTS))[0],
        lambda: edits.delete(scene, library, step.entity, draw(MOMENTS)),
        lambda: edits.reorder(scene, step.entity, draw(st.integers(0, 5))),
        lambda: edits.reshape(scene, library, draw(st.floats(0.5, 2))),
        lambda: corrected(corrections.set_count, step.entity, draw(st.integers(0, 3))),
        lambda: corrected(corrections.set_verb, step, "sit"),
        lambda: corrected(corrections.set_partner, step, "on", other.entity),
        lambda: (
            corrected(corrections.unmark, step.entity) if step.entity != other.entity else scene
        ),
    ]
    return draw(st.sampled_from(choices))()


@settings(max_examples=60, deadline=None, derandomize=True)
@given(data=st.data())
def test_any_edits_leave_a_scene_that_can_be_heard_and_that_saves_and_opens_unchanged(
    staged, in_turns, library, tmp_path_factory, data
):
    scene = data.draw(st.sampled_from([staged, in_turns]))
    for _ in range(12):
        with suppress(CraftError):
            scene = edited(scene, library, data.draw)
    assert all(0 <= effect.start <= 1 for effect in scene_effects(scene, library))
    path = tmp_path_factory.getbasetemp() / "edited.craft"
    project.save(Film((scene,)), path)
    assert open_project(path, library).film == Film((scene,))
