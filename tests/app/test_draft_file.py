from app.draft import Draft
from app.draft_file import open_draft, save_draft
from app.reproposal import with_tasks_done
from core.scene.scene import Film, Scene


def test_a_draft_saved_before_the_models_had_finished_is_finished_on_opening(composer, tmp_path):
    scene = Scene(composer.read("Three ducks swim."))
    unfinished = Draft(Film((scene,)), scene.reading.caption).then(lambda _, scene: scene)
    save_draft(unfinished, tmp_path / "ducks.craft")

    opened = open_draft(tmp_path / "ducks.craft", composer.library)

    assert not opened.settled
    assert len(with_tasks_done(composer, opened).scene.placements) == 3
