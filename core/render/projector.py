"""A film's frames as its audience sees them: scenes, lettering, transitions and the title card.

The export and the preview both come from here.
"""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from core.library.segment import Pixels
from core.render.frame.camera import FramedShot, shot_at
from core.render.frame.canvas import Canvas, Patch, Size
from core.render.frame.fuse import Renderer
from core.render.lettering.pages import Page, pages
from core.scene.camera import Camera
from core.scene.easing import ease
from core.scene.reading import Reading
from core.scene.scene import Film, Scene, TitleCard
from core.scene.timeline import Position, Timeline
from core.story.plan import Plan
from core.story.shots import Transition
from core.story.world import World

_DISSOLVE_SECONDS = 0.6
_FADE_SECONDS = 0.4  # down to black, and as long again up from it
_LONGEST_SHARE = 0.4  # of a short scene, that a transition takes
_BLACK = np.array([0, 0, 0, 255], np.uint8)
_TITLE_BLUR = 0.006  # of the frame's width and height together


class Projector:
    """Draws a film's finished frames. It may be shared between threads."""

    def __init__(self, film: Film, renderer: Renderer) -> None:
        self.film = film
        self.renderer = renderer
        self.timeline = Timeline(film)

    def frame(self, position: Position, size: Size, *, transparent: bool = False) -> Pixels:
        """The frame at a position: RGB, or with no background RGBA with straight alpha."""
        canvas = self.canvas(position, size, transparent)
        return canvas.straight_rgba() if transparent else canvas.rgb()

    def canvas(self, position: Position, size: Size, transparent: bool) -> Canvas:
        canvas = self._picture(position, size, transparent)
        if position.scene is not None:
            for patch in self._lettering(self.film.scenes[position.scene], position.moment, size):
                canvas.lay(patch)
        for other, share in self._transitions(position, size, transparent):
            canvas.blend(other, share)
        return canvas

    def overlay(self, position: Position, size: Size) -> Pixels | None:
        """What `frame` has over the scene itself, as premultiplied RGBA; None if nothing."""
        transitions = self._transitions(position, size, transparent=False)
        if position.scene is None:
            canvas = self._picture(position, size, transparent=False)
        else:
            scene = self.film.scenes[position.scene]
            patches = self._lettering(scene, position.moment, size)
            if not (patches or transitions):
                return None
            canvas = Canvas.clear(size, scene.camera.view)
            for patch in patches:
                canvas.lay(patch)
        for other, share in transitions:
            canvas.blend(other, share)
        return canvas.pixels

    def inputs(self, part: int | None) -> tuple[object, ...]:
        """All of the film that decides the frames of a scene, or with None of the title card."""
        into, out_of = self._joins(part)
        pictures = self._sources(part)
        if part is not None and into is Transition.DISSOLVE:
            pictures += self._sources(_before(part))
        return *pictures, self.film.speech, into, out_of is Transition.FADE

    def _sources(self, part: int | None) -> list[Scene | TitleCard | None]:
        """What `_picture` draws a part from."""
        scenes = self.film.scenes
        return [self.film.title, _setting(scenes[0])] if part is None else [scenes[part]]

    def _picture(self, position: Position, size: Size, transparent: bool) -> Canvas:
        scene = self.film.scenes[position.scene or 0]
        if position.scene is None and self.film.title:
            card = _title_card(self.film.title, scene, self.renderer, size, transparent)
            return Canvas(card, scene.camera.view, opaque=not transparent)
        return self.renderer.shot(scene, position.moment, size, transparent=transparent)

    def _lettering(self, scene: Scene, moment: float, size: Size) -> list[Patch]:
        speech = self.film.speech
        showing = [
            page for page in _pages(scene) if _is_showing(page, moment) and speech.shows(page.line)
        ]
        if not showing:
            return []
        from core.render.lettering.lines import lettered

        library = self.renderer.library
        shot = shot_at(scene, library, moment)
        return [
            lettered(_within(page, shot), scene, library, speech.lettering).patch(moment, size)
            for page in showing
        ]

    def _transitions(
        self, position: Position, size: Size, transparent: bool
    ) -> list[tuple[Pixels, float]]:
        """The pictures that are mixed into a frame, each with its share."""
        scenes, title = self.film.scenes, self.film.title
        number = position.scene or 0
        length = title.seconds if title and position.scene is None else scenes[number].seconds
        into, out_of = self._joins(position.scene)

        def share(moments_away: float, seconds: float) -> float:
            return 1 - ease(moments_away / min(seconds / length, _LONGEST_SHARE))

        dark = np.zeros_like(_BLACK) if transparent else _BLACK
        mixed: list[tuple[Pixels, float]] = []
        if into is Transition.DISSOLVE and (left := share(position.moment, _DISSOLVE_SECONDS)):
            last = Position(_before(number), 1.0)
            mixed.append((_held(self, last, size, transparent), left))
        if into is Transition.FADE and (left := share(position.moment, _FADE_SECONDS)):
            mixed.append((dark, left))
        if out_of is Transition.FADE and (done := share(1 - position.moment, _FADE_SECONDS)):
            mixed.append((dark, done))
        return mixed

    def _joins(self, part: int | None) -> tuple[Transition, Transition]:
        """The transitions into a scene or the title card, and out of it."""
        scenes, number = self.film.scenes, -1 if part is None else part
        into = scenes[number].transition if number >= 0 else Transition.CUT
        out_of = scenes[number + 1].transition if number + 1 < len(scenes) else Transition.CUT
        if into is Transition.DISSOLVE and number == 0 and not self.film.title:
            into = Transition.FADE  # there is nothing to dissolve from
        return into, out_of


def _before(scene: int) -> int | None:
    return scene - 1 if scene else None


def _setting(scene: Scene) -> Scene:
    """The scene's place and weather in the wide view, with nobody there."""
    plan = Plan(opening=World(sky=scene.plan.opening.sky))
    return Scene(Reading(""), scene.backdrop, camera=Camera(scene.camera.view), plan=plan)


def _within(page: Page, shot: FramedShot) -> Page:
    """A speech is placed anew in each shot, while narration stays where it is through a cut."""
    if page.line.is_narration:
        return page
    return replace(page, start=max(page.start, shot.start), end=min(page.end, shot.end))


def _is_showing(page: Page, moment: float) -> bool:
    return page.start <= moment < page.end or moment == page.end == 1


@lru_cache(maxsize=8)
def _pages(scene: Scene) -> tuple[Page, ...]:
    return tuple(pages(scene))


@lru_cache(maxsize=2)
def _held(projector: Projector, position: Position, size: Size, transparent: bool) -> Pixels:
    """The picture that a dissolve leaves behind."""
    return projector._picture(position, size, transparent).pixels


@lru_cache(maxsize=2)
def _title_card(
    title: TitleCard, first: Scene, renderer: Renderer, size: Size, transparent: bool
) -> Pixels:
    """The title card over the first scene's blurred setting. It is read-only."""
    from core.render.lettering.title_card import title_patch

    setting = renderer.shot(_setting(first), 0, size, transparent=transparent)
    side = 2 * round(_TITLE_BLUR * sum(size)) + 1
    canvas = Canvas(np.asarray(cv2.stackBlur(setting.pixels, (side, side)), np.uint8), setting.view)
    canvas.lay(title_patch(title, size))
    card = canvas.pixels
    card.flags.writeable = False
    return card
