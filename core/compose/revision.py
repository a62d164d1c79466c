"""Carrying a scene over to a new reading, and changing no more than the reading calls for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from core.compose.consequences import consequences
from core.compose.corrections import DETERMINERS
from core.compose.edits import pin, unpin
from core.compose.edits.entities import with_reading
from core.compose.edits.spans import name_of, spans_of
from core.library.library import Library
from core.scene.placement import Pin
from core.scene.reading import Notice, Reading
from core.scene.scene import Scene, Step

if TYPE_CHECKING:
    from core.compose.composer import Composer


@dataclass(frozen=True)
class Revision:
    scene: Scene  # under the new reading, with the contradicted pins released
    stale: Mapping[Step, frozenset[Pin]]  # the steps to propose again, and what each must keep
    notices: tuple[Notice, ...]  # one for each pin that was released

    def composed(self, composer: "Composer") -> Scene:
        """With a background, and with the stale steps and the new ones placed."""
        scene = self.scene
        if scene.backdrop is None:
            scene = composer.place_background(scene, composer.propose_background(scene))
        for step in scene.steps:
            span = scene.span(step)
            if span and step in self.stale:
                borrowed = self.stale[step] - span.pins  # pinned only while it is proposed
                scene = pin(scene, step, *borrowed)
                scene = composer.place(scene, composer.propose(scene, step))
                if borrowed and scene.span(step):
                    scene = unpin(scene, step, *borrowed)
            elif scene.placement(step.entity) is None:
                scene = composer.place(scene, composer.propose(scene, step))
        return scene


def revise(scene: Scene, library: Library, reading: Reading) -> Revision:
    """`reading` must keep the ids of the scene's own, as a correction and `recaption` do."""
    revised = with_reading(scene, library, reading)
    staying = [placed.entity for placed in revised.placements]
    stale: dict[Step, frozenset[Pin]] = {}
    notices: list[Notice] = []
    for step, span in spans_of(scene, staying):
        found = list(consequences(step.entity, span, scene.reading, reading, library))
        released = span.pins & {each for one in found for each in one.contradicted}
        opened = {each for one in found for each in one.open}
        if opened - (span.pins - released):
            stale[step] = frozenset(Pin) - opened
        for each in sorted(released):
            revised = unpin(revised, step, each)
            message = f"The {each} of {name_of(revised, step.entity)} is no longer pinned"
            notices.append(Notice(f"{message}, since the words for it changed.", step.entity))

    for placed in revised.placements:
        was, now = scene.reading.entity(placed.entity), reading.entity(placed.entity)
        if was.common_noun != now.common_noun:
            # Its warnings were about the old noun. If it was left out, it gets another chance.
            revised = revised.with_placement(replace(placed, notices=()))
            revised = revised if placed.spans else revised.without(placed.entity)
    if scene.backdrop and _outdates_background(scene, reading, library):
        revised = replace(revised, backdrop=None)
        if scene.backdrop.pinned:
            notices.append(Notice("The background is no longer pinned, since the setting changed."))
    return Revision(revised, stale, tuple(notices))


def _outdates_background(scene: Scene, reading: Reading, library: Library) -> bool:
    assert scene.backdrop is not None
    was, now = (_setting_words(each, library) for each in (scene.reading, reading))
    if not scene.backdrop.pinned:
        return was != now
    shown = " ".join(library.background(scene.backdrop.background).words).split()
    return not (now - was).issubset(shown)


def _setting_words(reading: Reading, library: Library) -> set[str]:
    """The setting's own words, and those such as "night" that may stand anywhere in a caption."""
    conditions = {word for each in library.backgrounds.values() for word in each.adjectives}
    caption = set(re.findall(r"\w+", reading.caption.lower()))
    setting = reading.setting.text.lower().split() if reading.setting else ()
    return (set(setting) - DETERMINERS) | (caption & conditions)
