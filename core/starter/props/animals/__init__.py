"""The commonest animals, drawn in parts so that their limbs move."""

import tomllib

from core.paths import RESOURCES
from core.starter.props.animals.animal import Animal
from core.starter.props.animals.motion import read_motions
from core.starter.props.animals.rig import Rig
from core.starter.props.art import Art
from core.starter.props.labels import Label

_FOLDER = RESOURCES / "animals"


def animals() -> list[Animal]:
    """Each animal in each motion of its build."""
    motions = read_motions(_FOLDER / "motions.toml")
    found = []
    for subject, fields in tomllib.loads((_FOLDER / "animals.toml").read_text("utf-8")).items():
        art = Art((_FOLDER / f"{subject}.svg").read_text("utf-8"), fields.pop("shades"))
        rig = Rig(art, fields.pop("hip"), fields.pop("legs", ()))
        repertoire = motions[fields.pop("build")]
        cannot = fields.pop("cannot", ())
        label = Label(subject=subject, facing="right", **fields)
        actions = [action for action in repertoire if action not in cannot]
        found += [Animal(label, rig, action, repertoire[action]) for action in actions]
    return found
