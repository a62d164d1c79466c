"""What scripts rely on is all in the manual."""

import json
import re
from pathlib import Path

import pytest
from typer.main import get_command

from app.cli import main
from app.cli.commands import craft

PAGE = (Path(__file__).parents[3] / "docs" / "commands.md").read_text("utf-8")


def fields_of(value):
    if isinstance(value, dict):
        return set(value).union(*map(fields_of, value.values()))
    return set().union(*map(fields_of, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize("command", ["read", "compose", "film", "render"])
def test_every_option_is_documented(command):
    options = {name for it in get_command(craft).commands[command].params for name in it.opts}
    assert {it for it in options if it.startswith("-")} <= set(re.findall(r"-[\w-]+", PAGE))


def test_every_field_of_a_report_is_documented(tmp_path, capsys):
    (tmp_path / "story.txt").write_text('Close on Mia in the park. "Hello!" she says.')
    with pytest.raises(SystemExit):
        main(["film", str(tmp_path / "story.txt"), "--json"])
    fields = fields_of(json.loads(capsys.readouterr().out))
    assert "boxes" in fields
    assert fields <= set(re.findall(r'[`"](\w+)[`"]', PAGE))
