import json
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from app.cli import main
from core.limits import MAX_CAPTION_CHARACTERS
from core.paths import RESOURCES

CAPTION = "Fred is wearing a blue hat and talking to Wilma in the living room."
SMALL = ("--size", "320x180", "--fps", "5", "--seconds", "1")
PROGRAM = (sys.executable, RESOURCES.parent / "main.py")
INTERRUPTED_IMPORT = """
import signal, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == sys.argv[1]:
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt as error:
            raise ImportError("initialization failed") from error

sys.addaudithook(interrupt)
from app.cli import main
main(["read", "Mia waves."])
"""


@pytest.fixture
def craft(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(arguments)
        out, err = capsys.readouterr()
        reports = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else []
        return SimpleNamespace(status=ended.value.code, out=out, err=err, reports=reports)

    return run


def pictures(folder):
    return [cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in sorted(folder.iterdir())]


def test_read_reports_the_reading(craft):
    [report] = craft("read", "Two happy girls wave in the park.", "--json").reports
    [girls] = report["entities"]
    assert report["setting"] == {"text": "the park", "span": [24, 32]}
    assert girls == {
        "id": report["beats"][0]["entity"],
        "text": "Two happy girls",
        "span": [0, 15],
        "noun": "girl",
        "kind": None,
        "name": "Girl",
        "count": 2,
        "adjectives": ["happy"],
        "verbs": ["wave"],
        "lettering": None,
    }


def test_plain_output_names_what_was_understood_and_shown(craft):
    assert "  beat     fred talk to wilma\n" in craft("read", CAPTION).out
    assert "  hat         hat, blue" in craft("compose", CAPTION).out


def test_compose_reports_each_individual(craft, tmp_path):
    [report] = craft("compose", "Two girls wave in the park.", "--json").reports
    assert (report["size"], report["fps"], report["frames"]) == ([1280, 720], 25, 75)
    assert "park" in report["background"]["words"]
    assert sorted(girl["z"] for girl in report["entities"]) == [1, 2]
    for girl in report["entities"]:
        assert {"girl", "wave"} <= set(girl["segment"]["words"])
        assert len(girl["boxes"]) == 75
        assert girl["candidates"][0]["id"] == girl["segment"]["id"]
    assert not list(tmp_path.iterdir())


def test_a_clip_lengthens_to_fit_its_turns(craft):
    [report] = craft("compose", "Ben walks to a bench, then sits down.", "--json").reports
    ben = report["entities"][0]
    assert report["frames"] == 25 * (3 + 2)  # the seconds of walking and of sitting down
    assert [(span["start"], span["end"]) for span in ben["spans"]] == [(0, 0.6), (0.6, 1)]
    assert {"walk", "sit"} <= set(ben["segment"]["words"])


def test_a_box_is_where_the_pixels_are(craft, tmp_path):
    arguments = ("Mia waves.", "-o", "frames", "--transparent", "--size", "180x320", "--fps", "1")
    [report] = craft("compose", *arguments, "--json").reports
    frames = pictures(tmp_path / "frames")
    for frame, box in zip(frames, report["entities"][0]["boxes"], strict=True):
        x, y, width, height = cv2.boundingRect((frame[..., 3] > 200).astype(np.uint8))
        expected = np.clip(box, 0, 1) * [180, 320, 180, 320]
        assert (x, y, x + width, y + height) == pytest.approx(expected, abs=3)


def test_a_seed_gives_the_same_scene_and_another_seed_another(craft):
    first, again, other = (craft("compose", CAPTION, "--seed", s, "--json").out for s in "778")
    assert first == again != other


def test_a_saved_project_renders_the_very_frames_that_composing_gave(craft, tmp_path):
    craft("compose", CAPTION, *SMALL, "-o", "composed", "--save", "scene.craft")
    assert craft("render", "scene.craft", "-o", "rendered").status == 0
    composed = pictures(tmp_path / "composed")
    assert len(composed) == 5
    assert np.array_equal(composed, pictures(tmp_path / "rendered"))

    [upright] = craft("render", "scene.craft", "-o", "up.png", "--size", "90x160", "--json").reports
    boxes = np.array([entity["boxes"] for entity in upright["entities"]])
    assert cv2.imread(str(tmp_path / "up.png")).shape == (160, 90, 3)
    assert boxes.min() >= 0 and boxes.max() <= 1


def test_a_batch_goes_on_past_captions_that_cannot_be_shown(craft, tmp_path):
    lines = ["Mia waves.", " ", "!!!", "a" * (MAX_CAPTION_CHARACTERS + 1), "A dog runs."]
    (tmp_path / "captions.txt").write_text("\r\n".join(lines), encoding="utf-8-sig", newline="")
    done = craft("compose", "--from", "captions.txt", *SMALL, "-o", "out", "--json")
    assert done.status == 0
    assert [report["caption"] for report in done.reports] == [lines[0], *lines[2:]]
    assert [bool(report["warnings"]) for report in done.reports] == [False, True, True, False]
    assert "Line 4: " in done.err
    written = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert written == ["0001-mia-waves.mp4", "0005-a-dog-runs.mp4"]


@pytest.mark.parametrize(("encoding", "end"), [("utf-16", "\r\n"), ("utf-8", "\r")])
def test_a_batch_is_read_as_notepad_or_a_mac_saves_it(craft, tmp_path, encoding, end):
    (tmp_path / "captions.txt").write_bytes(f"Zoé waves.{end}A dog runs.{end}".encode(encoding))
    reports = craft("read", "--from", "captions.txt", "--json").reports
    assert [report["caption"] for report in reports] == ["Zoé waves.", "A dog runs."]


def test_captions_that_look_the_same_are_read_the_same(craft, tmp_path):
    plain, pasted = "Zoé feeds a donkey.", "Zoe\u0301 feeds\u200b a don\xadkey."
    (tmp_path / "captions.txt").write_text(pasted, encoding="utf-8")
    expected = craft("read", plain, "--json").reports
    assert craft("read", pasted, "--json").reports == expected
    assert craft("read", "--from", "captions.txt", "--json").reports == expected


def test_what_nothing_can_show_is_a_warning_while_something_else_is_shown(craft):
    done = craft("compose", "Mia looks at a zxqvw.", "--json")
    unknown = done.reports[0]["entities"][1]
    assert (done.status, unknown["segment"], unknown["z"]) == (0, None, 0)
    assert "zxqvw" in done.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["compose"], "either a caption"),
        (["compose", "  "], "empty"),
        (["compose", "!!!"], "nothing to show"),
        (["compose", "a " * MAX_CAPTION_CHARACTERS], "characters"),
        (["compose", CAPTION, "--size", "big"], '"big"'),
        (["compose", CAPTION, "--size", "0x0"], "0x0"),
        (["compose", CAPTION, "--fps", "1000"], "1000"),
        (["compose", CAPTION, "--fps", "fast"], "--fps"),
        (["compose", CAPTION, "--seconds", "nan"], "nan"),
        (["compose", CAPTION, "-o", "missing/out.mp4"], "no folder missing"),
        (["compose", CAPTION, "-o", "out.mp4", "--transparent"], "cannot be transparent"),
        (["compose", CAPTION, "-o", "out.mp4", "--save", "out.mp4"], "both"),
        (["read", "--from", "missing.txt"], "missing.txt"),
        (["read", "--from", "latin.txt"], "latin.txt is not UTF-8"),
        (["render", "latin.txt", "-o", "out.mp4"], "not a Craft project"),
        (["train", "everything"], '"everything"'),
        (["train", "--recipe", "nobody's"], "nobody's"),
        (["train", "reader"], "--captions"),
        (["compse"], "compse"),
    ],
)
def test_bad_input_gets_one_plain_message(craft, tmp_path, arguments, cause):
    (tmp_path / "latin.txt").write_text("Zoé waves.", encoding="latin-1")
    done = craft(*arguments)
    [message] = done.err.splitlines()
    assert done.status != 0 and not done.out
    assert message.startswith("Error: ") and cause in message
    assert [path.name for path in tmp_path.iterdir()] == ["latin.txt"]


def test_the_version_is_the_installed_one(craft):
    assert craft("--version").out == f"craft {version('craft')}\n"


@pytest.mark.parametrize(("argument", "status"), [("--version", 0), ("nonsense", 2)])
def test_the_quick_exit_keeps_the_status_the_output_and_what_is_to_run_at_exit(argument, status):
    code = (
        "import atexit, app.cli, app.cli.commands as commands; run = commands.run;"
        "commands.run = lambda words: atexit.register(print, 'tidied', end='') and run(words);"
        "app.cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", code, argument], capture_output=True, text=True)
    assert (done.returncode, done.stdout.endswith("tidied")) == (status, True)


def test_the_help_loads_nothing_heavy():
    code = "import sys, app.cli.commands; print(*{'torch', 'PySide6', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


@pytest.mark.parametrize(
    "arguments",
    [["read", "a " * MAX_CAPTION_CHARACTERS], ["compose", CAPTION, "--library", "missing"]],
)
def test_a_long_caption_or_a_wrong_library_is_refused_before_pytorch_loads(arguments):
    code = "import sys, app.cli.commands as c; print(c.run(sys.argv[1:]), 'torch' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert done.stdout.split() == ["1", "False"]


@pytest.mark.skipif(sys.platform == "win32", reason="signals are POSIX's")
@pytest.mark.parametrize("stop", ["close the pipe", "terminate"])
def test_being_stopped_is_quiet(tmp_path, stop):
    (tmp_path / "captions.txt").write_text("Mia waves.\n" * 5000)
    command = [*PROGRAM, "read", "--from", tmp_path / "captions.txt", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["caption"] == "Mia waves."
        if stop == "terminate":
            process.send_signal(signal.SIGTERM)
        else:
            process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode != 0


@pytest.mark.parametrize("module", ["typer", "numpy"])
def test_ctrl_c_is_quiet_while_a_library_loads_whatever_that_makes_of_it(module):
    done = subprocess.run([sys.executable, "-c", INTERRUPTED_IMPORT, module], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_a_full_disk_under_standard_output_is_named():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PROGRAM, "read", "Mia waves."], stdout=full, stderr=subprocess.PIPE)
    assert done.stderr == b"Error: Cannot write to standard output: No space left on device.\n"
