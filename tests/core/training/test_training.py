import pytest
import torch

from core.training import examples
from core.training.examples import Material
from core.training.loop import Schedule, fit
from core.training.recipes import RECIPES


@pytest.mark.parametrize("name", RECIPES)
def test_each_networks_loss_falls(library, encoder, tmp_path, monkeypatch, name):
    monkeypatch.setattr(examples, "_POOL", 1)
    torch.manual_seed(0)
    lesson = RECIPES[name][0](Material(library, encoder))
    totals = []

    def one_batch_over_and_over(seed):
        while True:
            parts = next(lesson.losses(0))
            totals.append(sum(parts.values()).item())
            yield parts

    fit(
        lesson.trainee, one_batch_over_and_over, Schedule(12, 2e-3), tmp_path / "c", lambda *_: None
    )

    assert totals[-1] < 0.9 * totals[0]


def test_an_interrupted_run_resumes_and_ends_where_a_whole_one_does(tmp_path):
    def run(checkpoint, stop_at=None):
        torch.manual_seed(0)
        network, steps = torch.nn.Linear(2, 1), []

        def losses(seed):
            while True:
                yield {"error": (network(torch.ones(2)) - 50).square().sum()}

        def progress(task, done, total):
            steps.append(done)
            if done == stop_at:
                raise KeyboardInterrupt

        fit(network, losses, Schedule(300, 1e-2), tmp_path / checkpoint, progress)
        return network.weight, steps

    whole, _ = run("whole")
    with pytest.raises(KeyboardInterrupt):
        run("broken", stop_at=270)
    resumed, steps = run("broken")

    assert steps[0] == 251
    assert torch.equal(resumed, whole)
