"""`craft train` and `craft evaluate`, from the command line to the files that they leave."""

import json
import os
import subprocess
import sys

import cv2
import pytest

from app.cli import main
from core.compose.composer import Composer
from core.compose.networks import Networks
from core.compose.retrieval.embeddings import Embeddings
from core.compose.retrieval.indexing import Indexer
from core.errors import CraftError
from core.film.builder import film_of
from core.film.order import Order
from core.language.reader import Reader
from core.library.disk.store import Store
from core.paths import RESOURCES
from core.training.evaluation import ablations, plots
from core.training.evaluation.result_files import check_results_replaceable
from core.training.networks.run import OBJECTIVES, check_outputs

PROJECT = RESOURCES.parent
EXAMPLES = PROJECT / "docs" / "examples"
SPY = '''
import json, os
from core.models.layout_losses import LayoutLoss

class Spy(LayoutLoss):
    """Notes what each process is shown, and the weights that it holds by then."""

    def forward(self, network, batch, truth):
        if self.training:
            seen = batch.entity_words.sum().item() + truth.feet.sum().item()
            held = sum(it.double().sum().item() for it in network.parameters())
            with open(f"rank{os.environ['RANK']}", "a") as notes:
                print(json.dumps([seen, held]), file=notes)
        return super().forward(network, batch, truth)
'''


@pytest.fixture
def craft(capsys, tmp_path, monkeypatch, toys):
    """Runs a command on the toy library, and gives its reports."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, changes=()):
        settings = [f"--set={change}" for change in changes]
        with pytest.raises(SystemExit) as ended:
            main([*map(str, arguments), *settings, "--library", str(toys), "--json"])
        out, err = capsys.readouterr()
        assert ended.value.code == 0, err
        return [json.loads(line) for line in out.splitlines()]

    return run


def assert_plots_are_guarded(folder):
    """Any plot's name is refused before the work, if a picture of the user's has it."""
    for plot in list(folder.glob("*.png")):
        plot.write_text("mine")
        with pytest.raises(CraftError, match=plot.name):
            check_results_replaceable(folder)
        plot.unlink()


def test_a_run_is_trained_measured_compared_and_drawn(craft, shortened, tmp_path, monkeypatch):
    monkeypatch.setattr(plots, "_ACROSS", 1)
    changes = [*shortened(60), "retriever.schedule.learning_rate=1e-3"]
    reports = craft("train", "retriever", "background", "--recipe=quick", changes=changes)
    measured = craft("evaluate", "--weights=runs/weights", "--against=shipped", "-o", "out")
    tables = {table["title"]: table["rows"] for table in measured}
    recalls = {name: row["noun@1"] for name, row in tables["Entity retriever"].items()}

    assert [report["network"] for report in reports] == ["retriever", "background"]
    assert not list(tmp_path.rglob("checkpoint*")) and not list(tmp_path.rglob("index*"))
    assert recalls["unseen library"] == 100 > recalls["unseen library, untrained"]
    assert recalls["unseen library, difference"] == 100 - recalls["unseen library, other run"]
    assert tables["Background retriever"]["seen library"]["setting@1"] == 100
    assert tables["Whole pipeline"]["true positions"] == {"noun@1": 100}
    assert list(tables["Layout"]) == ["uniform", "layout composer"]  # both have the shipped one
    assert json.loads((tmp_path / "out" / "tables.json").read_text()) == measured
    for name in ("layout", "layout-cases", "retriever-cases", "pipeline-cases"):
        assert cv2.imread(str(tmp_path / "out" / f"{name}.png")).std() > 10
    check_outputs(tmp_path / "runs/weights", [])  # so that both commands can be run again
    check_results_replaceable(tmp_path / "out")
    assert_plots_are_guarded(tmp_path / "out")


def test_the_shipped_weights_can_be_trained_over():
    check_outputs(RESOURCES / "weights", [*OBJECTIVES, "index", "reader", "describer"])


def test_going_on_from_the_shipped_weights_stays_near_them(craft, shortened, tmp_path):
    changes = [*shortened(1), "layout.schedule.learning_rate=1e-5"]
    craft("train", "layout", "--from=shipped", changes=changes)
    own, shipped = (
        Networks.load(it).layout for it in (tmp_path / "runs/weights", RESOURCES / "weights")
    )
    assert (own.score[0].weight - shipped.score[0].weight).abs().max() < 1e-3


def test_classes_of_ones_own_train_and_compose(craft, shortened, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setenv("CRAFT_MODULES", "own_layout")
    changes = [it for it in shortened(3) if it.startswith("layout")]
    craft("train", "layout", "--recipe", EXAMPLES / "own_layout.toml", changes=changes)
    composer = Composer.load(weights=tmp_path / "runs/weights")
    scene = film_of("A dog runs.", composer, Order()).scenes[0]

    assert Networks.load(tmp_path / "runs/weights").layout.rows.any()
    assert "dog" in composer.library.words(scene.placements[0].spans[0].pick)


@pytest.mark.parametrize("what", ["--tables", "describer"])
def test_what_trains_its_own_weights_compares_no_others(what, capsys):
    with pytest.raises(SystemExit):
        main(["evaluate", what, "--against=shipped"])
    assert "takes no --weights or --against" in capsys.readouterr().err


def test_the_papers_forms_compose(craft, shortened, toys, encoder, tmp_path):
    small = [f"{it}.network.side=32" for it in ("layout", "retriever")]
    craft("train", *OBJECTIVES, "--recipe=paper", changes=shortened(2) + small)
    library, indexer = Store.open(toys).library(), Indexer.load(tmp_path / "runs/weights")
    embeddings = indexer.covering(library, Embeddings({}, {}, {}), lambda *_: None)
    composer = Composer(library, Reader(encoder), encoder, indexer, embeddings)

    [scene] = film_of("A kite is above a table on the beach.", composer, Order()).scenes

    shown = [library.record(placed.spans[0].pick).nouns[0] for placed in scene.placements]
    assert shown == ["kite", "table"]


def test_the_tables_have_every_row_and_train_none_twice(craft, shortened, monkeypatch, tmp_path):
    arguments = ("evaluate", "--tables", "--seeds=2")
    tables = craft(*arguments, changes=shortened(1))
    monkeypatch.setattr(ablations, "train_one", None)

    assert craft(*arguments, "-o", "out", changes=shortened(1)) == tables
    assert_plots_are_guarded(tmp_path / "out")
    assert [len(table["rows"]) for table in tables] == [6, 4, 5, 2, 4, 1, 3]
    assert len({row["location NLL"] for row in tables[0]["rows"].values()}) == 6
    for table in tables:
        trained = table["rows"].keys() - {"uniform", "whole clip by BLEU-1"}
        assert table["spreads"].keys() == table["seeds"].keys() == trained
    for name, (one, other) in tables[0]["seeds"].items():
        assert one != other and tables[0]["spreads"][name]["location NLL"] > 0


@pytest.mark.skipif(sys.platform != "linux", reason="the loopback interface is named as on Linux")
def test_two_processes_share_the_examples_and_keep_the_same_weights(toys, shortened, tmp_path):
    (tmp_path / "spy.py").write_text(SPY)
    changes = [*shortened(3), "layout.schedule.batch=4", "layout.loss.class=spy:Spy"]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    torchrun += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    command = [PROJECT / "main.py", "train", "layout", "--library", toys, "--json"]
    variables = {"PYTHONPATH": tmp_path, "CRAFT_MODULES": "spy"}
    variables |= {"GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": ""}

    done = subprocess.run(
        [*torchrun, *command, *(f"--set={change}" for change in changes)],
        cwd=tmp_path,
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["measures"]["step"] == 3  # one report, from the leader
    notes = [(tmp_path / f"rank{rank}").read_text().splitlines() for rank in (0, 1)]
    (seen, held), (seen_too, held_too) = (zip(*map(json.loads, it), strict=True) for it in notes)
    assert held == held_too and len(set(held)) == 3
    assert seen != seen_too
