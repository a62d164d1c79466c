"""The checkout's own Python environment, .venv, for `scripts/run` and `scripts/test`."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)

_VENV = ROOT / ".venv"
_PROGRAMS = _VENV / ("Scripts" if os.name == "nt" else "bin")
_STAMP = _VENV / "craft.stamp"
_LOCK = "requirements.lock"
_PACKAGES = ("app", "core", "widgets")


def program(name: str) -> Path:
    return _PROGRAMS / (f"{name}.exe" if os.name == "nt" else name)


def set_up() -> None:
    """Makes .venv if it is missing, and brings it up to date if what it was made from changed."""
    sources = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", _LOCK))
    stamp = hashlib.sha256(sources + os.fsencode(ROOT)).hexdigest()
    if program("python").exists() and _STAMP.exists() and _STAMP.read_text() == stamp:
        return
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Craft needs Python {}.{} or newer.".format(*OLDEST_PYTHON))

    print(f"Setting up {_VENV}. The first time, this takes a few minutes.", file=sys.stderr)
    if not (program("python").exists() and program("pip").exists()):
        _must(sys.executable, "-m", "venv", "--clear", _VENV)
    # As constraints, the lock's versions hold while each system installs only what it needs.
    pip = (program("python"), "-m", "pip", "--disable-pip-version-check")
    options = ("--prefer-binary", "--no-compile", "--constraint", _LOCK)
    _must(*pip, "install", *options, "--editable", ".[dev]")
    # pip would compile on one core. A few packages hold templates that never compile.
    compiling = (program("python"), "-m", "compileall", "-qq", "-j0")
    subprocess.call([*compiling, _VENV, *_PACKAGES], cwd=ROOT, stderr=subprocess.DEVNULL)
    _STAMP.write_text(stamp)


def _must(*command: object) -> None:
    """Standard output is left to Craft, whose reports a script may be reading."""
    if subprocess.call([str(part) for part in command], cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"Could not set up {_VENV}. The reason is above.")
