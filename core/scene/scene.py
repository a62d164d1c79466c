"""A scene and a film. Both are immutable: an edit makes a new one, and undo keeps the old."""

from dataclasses import dataclass, replace
from functools import cached_property

from core.scene.camera import Camera
from core.scene.placement import Placement, Span
from core.scene.reading import Notice, Reading

DEFAULT_SECONDS = 3.0
DEFAULT_SIZE = (1280, 720)
DEFAULT_FPS = 25


@dataclass(frozen=True)
class Step:
    """One span of one individual: the unit that is proposed and accepted."""

    entity: str
    span: int = 0


@dataclass(frozen=True)
class Backdrop:
    """The background chosen for a scene."""

    background: str
    pinned: bool = False
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Scene:
    reading: Reading
    backdrop: Backdrop | None = None
    placements: tuple[Placement, ...] = ()
    seconds: float = DEFAULT_SECONDS
    camera: Camera = Camera.standard()
    order: tuple[str, ...] = ()  # individuals as the user ordered them; the rest follow as named

    @cached_property
    def singly(self) -> Reading:
        """The reading with one entity for each individual, which is what placements refer to."""
        return self.reading.singly()

    @property
    def steps(self) -> tuple[Step, ...]:
        named = [entity.id for entity in self.singly.entities]
        ordered = dict.fromkeys([*self.order, *named])
        return tuple(Step(entity) for entity in ordered if entity in named)

    @property
    def notices(self) -> tuple[Notice, ...]:
        """Every warning about the scene, once each."""
        parts = (self.reading, self.backdrop, *self.placements)
        return tuple(dict.fromkeys(notice for part in parts if part for notice in part.notices))

    def placement(self, entity: str) -> Placement | None:
        return next((placed for placed in self.placements if placed.entity == entity), None)

    def span(self, step: Step) -> Span | None:
        """What is placed for a step, if anything is."""
        placed = self.placement(step.entity)
        return placed.spans[step.span] if placed and step.span < len(placed.spans) else None

    def dependants(self, entity: str) -> set[str]:
        """Everyone attached to an entity, directly or through others."""
        direct = {
            placed.entity
            for placed in self.placements
            for span in placed.spans
            if span.track.attachment and span.track.attachment.support == entity
        }
        return direct.union(*map(self.dependants, direct))

    def with_placement(self, new: Placement) -> "Scene":
        placements = {placed.entity: placed for placed in (*self.placements, new)}
        return replace(self, placements=tuple(placements.values()))

    def with_span(self, step: Step, span: Span) -> "Scene":
        placed = self.placement(step.entity) or Placement(step.entity)
        spans = (*placed.spans[: step.span], span, *placed.spans[step.span + 1 :])
        return self.with_placement(replace(placed, spans=spans))

    def without(self, *entities: str) -> "Scene":
        """The scene before these were placed. Whatever they supported falls back on its keys."""
        kept = tuple(placed for placed in self.placements if placed.entity not in entities)
        return replace(self, placements=kept)


@dataclass(frozen=True)
class Film:
    """What a project file holds."""

    scenes: tuple[Scene, ...]
    size: tuple[int, int] = DEFAULT_SIZE
    fps: int = DEFAULT_FPS
