"""The public Python API, as its page shows it."""

import re
from pathlib import Path

import av
import pytest

import core

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_documented_example_runs(tmp_path, monkeypatch, capsys):
    [example] = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    names = {}

    exec(example, names)

    shown, refusal = capsys.readouterr().out.splitlines()
    assert shown == "(360, 640, 3) 3.0 []"
    assert "wave.doc" in refusal
    assert (names["picture"] == names["story"].frame(1.5)).all()
    with av.open("wave.mp4") as video:
        assert video.streams.video[0].frames == 75
    with pytest.raises(core.CraftError, match="no frame at 99 s"):
        names["scene"].frame(99)


def test_nothing_else_is_public():
    assert core.__all__ == ["Craft", "CraftError", "Project"]
    assert not hasattr(core, "Composer")
