"""Reading the tables that describe people."""

import csv
import tomllib
from typing import Any

from core.paths import RESOURCES

FOLDER = RESOURCES / "people"


def sections(name: str) -> dict[str, dict[str, Any]]:
    """The sections of a TOML file, with lists as tuples so that values built on them can hash."""
    document = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    return {
        title: {key: tuple(value) if type(value) is list else value for key, value in rows.items()}
        for title, rows in document.items()
    }


def rows(name: str) -> list[dict[str, Any]]:
    with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
