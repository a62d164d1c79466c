"""The director stages training clips in the starter world, by rules.

The networks learn from its clips. Nothing that composes may import it, or the rules would decide.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Literal, TypeVar
from zlib import crc32

from core.library.library import Library
from core.scene.camera import SQUARE, UPRIGHT, WIDE, Camera
from core.scene.geometry import Box
from core.scene.placement import Placement
from core.scene.scene import Backdrop, Scene
from core.starter.director.actor import Actor
from core.starter.director.additions import ADDITIONS
from core.starter.director.framing import Framing
from core.starter.director.group import Group
from core.starter.director.openings import OPENINGS
from core.starter.director.troupe import PHRASES, Troupe
from core.starter.director.wording import Writer

Split = Literal["train", "validation", "test"]
Rule = TypeVar("Rule", bound=Callable[..., None])

_SPLITS: tuple[Split, ...] = ("train",) * 8 + ("validation", "test")
_ASPECTS = (WIDE, WIDE, WIDE, WIDE, SQUARE, UPRIGHT)
_GROUPS = (1, 1, 1, 1, 1, 1, 2, 2, 2, 3)
_ADDITIONS = (0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6)
_OPPOSITE_SIDES = 0.15  # of clips with two groups
_MOST_ACTORS = 9
_OUTDOOR_KINDS = frozenset({"vehicle", "building", "tree", "nature", "playground equipment"})


def split_of(caption: str) -> Split:
    """80-10-10 by the caption itself, so that no test caption is ever trained on."""
    return _SPLITS[crc32(caption.encode()) % len(_SPLITS)]


class Director:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._troupe = Troupe(library)

    def clips(self, split: Split, seed: int = 0) -> Iterator[Scene]:
        """An endless run of clips, the same for the same seed."""
        chance = Random(f"{split} {seed}")
        while True:
            clip = self.stage(chance)
            if len(clip.placements) <= _MOST_ACTORS and split_of(clip.reading.caption) == split:
                yield clip

    def stage(self, chance: Random) -> Scene:
        view = _view(chance)
        count = chance.choice(_GROUPS)
        room = min(view.width / WIDE + 0.1, 1.0) * (1.0 if count == 1 else 0.75)
        groups = [self._group(chance, room, crowded=count > 1) for _ in range(count)]
        if count == 2 and chance.random() < _OPPOSITE_SIDES:
            groups = [self._at_side(chance, side) for side in chance.sample((-1, 1), 2)]
        actors = [actor for group in groups for actor in group.actors]
        background, place = self._setting(actors, chance)
        writer = Writer(chance)
        reading = writer.write(actors, [line for group in groups for line in group.lines], place)
        spans = Framing.of(groups, view, chance).spans(actors, writer.ids, self._library)
        placements = (Placement(entity, (spans[actor],)) for actor, entity in writer.ids.items())
        return Scene(reading, Backdrop(background), tuple(placements), camera=Camera(view))

    def _group(self, chance: Random, room: float, crowded: bool) -> Group:
        group = Group(self._troupe, chance, room)
        _weighted(OPENINGS, chance)(group)
        for _ in range(chance.choice(_ADDITIONS) // (1 + crowded)):
            actor = group.actors[0] if group.sometimes(0.5) else chance.choice(group.actors)
            _weighted(ADDITIONS, chance)(group, actor)
        return group

    def _at_side(self, chance: Random, side: int) -> Group:
        group = Group(self._troupe, chance, room=1.0, side=side)
        group.say("at_left" if side < 0 else "at_right", group.anything())
        return group

    def _setting(self, actors: Sequence[Actor], chance: Random) -> tuple[str, str | None]:
        """A background's id and the words for it. If the caption names none, one that suits."""
        if chance.random() < 0.35:
            implied = self._implied_setting(actors)
            condition = chance.choice(list(PHRASES["words"]["conditions"]))
            changed = implied.replace("-day", f"-{condition}")
            if (
                changed != implied
                and changed in self._library.backgrounds
                and chance.random() < 0.2
            ):
                return changed, f"the {condition}"
            return implied, None
        backgrounds = list(self._library.backgrounds.values())
        background = chance.choice(backgrounds)
        place = f"the {chance.choice(background.nouns[:1] * 3 + background.nouns)}"
        for condition, wordings in PHRASES["words"]["conditions"].items():
            if condition in background.adjectives:
                place += f" {chance.choice(wordings)}"
        if chance.random() < 0.06:
            side = chance.choice(("indoors", "outdoors"))
            wordings = {"indoors": ("home", "the house"), "outdoors": ("the outdoors", "outside")}
            return PHRASES["words"][side][0], chance.choice(wordings[side])
        return background.id, place

    def _implied_setting(self, actors: Sequence[Actor]) -> str:
        records = [actor.record for actor in actors]
        kinds = {kind for record in records for kind in record.kinds}
        habitats = {self._troupe.habitats.get(record.subject) for record in records}
        if "water" in habitats:
            is_dive = all(actor.posture == "swim" for actor in actors if actor.is_alive)
            return "underwater" if is_dive and "vehicle" not in kinds else "beach-day"
        if any("vehicle" in it.record.kinds and not it.aloft for it in actors):
            return "street-day"
        subjects = {record.subject for record in records}
        kinds |= {"nature"} if subjects & {*PHRASES["words"]["outdoor_things"]} else set()
        kinds |= {"fixture"} if subjects & {*PHRASES["words"]["indoor_things"]} else set()
        is_outdoors = kinds & _OUTDOOR_KINDS or any(actor.aloft for actor in actors)
        is_indoors = kinds & {"furniture", "appliance", "fixture"} or "wall" in habitats
        return str(PHRASES["words"]["indoors" if is_indoors and not is_outdoors else "outdoors"][0])


def _view(chance: Random) -> Box:
    """A standard view, now and then pulled back as it is when a frame changes shape."""
    view = Camera.standard(chance.choice(_ASPECTS)).view
    zoom = chance.uniform(1, 1.6) if view.width < WIDE and chance.random() < 0.3 else 1.0
    return Box(view.left * zoom, view.bottom - view.height * zoom, view.right * zoom, view.bottom)


def _weighted(rules: Mapping[Rule, float], chance: Random) -> Rule:
    return chance.choices(list(rules), list(rules.values()))[0]
