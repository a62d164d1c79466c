"""The story view's events: correcting, adding, moving and deleting them."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPoint

from app.controllers.base import Controller
from app.controllers.story.inspectors import Inspectors
from app.document.document import Document
from app.document.models import Models
from app.shell.window import MainWindow
from core.errors import CraftError
from core.film import dialogue
from core.film.attribution import Attribution, attributed, characters
from core.film.context import Context
from core.film.corrections import entity_named
from core.film.events import edits
from core.film.events.edits import EventPart
from core.film.events.listing import (
    ListedEvent,
    moment_of,
    overriding_line,
    sentence_moments,
    sentences_at,
)
from core.film.events.verbs import ALL_VERBS, PLAIN_VERBS, RELATIONS, qualities_for
from core.story.entity import Entity
from core.story.event import NARRATOR
from core.story.story import Story
from widgets.caption.who_menu import question_about
from widgets.story.paragraph import StoryMark
from widgets.story.phrases import NARRATOR_NAME, called
from widgets.story.picker import Offering, WordPicker

_NOTHING = ""
_TIMINGS = {"then": "then: after the event before", "while": "while: at the same time"}


class EventController(Controller):
    def __init__(
        self, window: MainWindow, document: Document, models: Models, inspectors: Inspectors
    ) -> None:
        super().__init__(window, document, models)
        self._inspectors = inspectors
        self._list = events = window.events.list
        events.row_chosen.connect(self._go_to)
        events.part_clicked.connect(self._ask_about_row)
        events.row_moved.connect(self._move)
        events.delete_requested.connect(self._delete)
        events.itemSelectionChanged.connect(self._enable_buttons)
        window.events.add.clicked.connect(self.add)
        window.events.earlier.clicked.connect(partial(self._shift, -1))
        window.events.later.clicked.connect(partial(self._shift, 1))
        window.story.editor.mark_clicked.connect(self.ask_about_mark)
        window.story.editor.cursor_moved.connect(events.clearSelection)
        self._enable_buttons()

    def add(self) -> None:
        """Ask what happens after the chosen event, or else in the sentence at the playhead."""
        chosen, button = self._list.chosen, self.window.events.add
        earlier = None if chosen is None else self._list.rows[chosen].listed
        story, moments = self._story, sentence_moments(self.document.scene)
        now = sentences_at(moments, self.window.transport.moment).start
        try:
            listed = edits.event_after(story, earlier) if earlier else edits.event_in(story, now)
        except CraftError as error:
            self.refuse(error)
            return
        self._pop_up(self._verbs(listed), button.mapToGlobal(button.rect().bottomLeft()))

    def ask_about_mark(self, index: int, mark: StoryMark, point: QPoint) -> None:
        self.document.select_scene(index)
        if isinstance(mark.about, ListedEvent):
            self._pop_up(self._actors(mark.about), point)
        elif mark.about:
            self._pop_up(self._meanings(mark.about), point)

    @property
    def _story(self) -> Story:
        return self.document.scene.plan.story

    @property
    def _known(self) -> Story:
        """With the entities of the whole film, those of the selected scene first."""
        known = Context(self.document.film, self.document.index, self.library).known
        others = (each for each in reversed(known.entities) if each.id not in self._story.by_id)
        return self._story.with_entities(*others)

    def _go_to(self, number: int) -> None:
        row = self._list.rows[number]
        self.document.select_scene(row.scene)
        self.window.transport.seek_past(moment_of(self.document.scene, row.listed))

    def _enable_buttons(self) -> None:
        chosen, panel = self._list.chosen, self.window.events
        is_event = (
            chosen is not None and chosen < len(self._list.rows) and self._list.rows[chosen].listed
        )
        for button in (panel.earlier, panel.later):
            button.setEnabled(bool(is_event))

    def _shift(self, places: int) -> None:
        if (chosen := self._list.chosen) is not None:
            self._move(chosen, chosen + places)

    def _move(self, number: int, to: int) -> None:
        rows, before = self._list.rows, self._story
        row, other = rows[number], rows[min(max(to, 0), len(rows) - 1)]
        if row.listed is None or other is row:
            return
        if other.listed is None or other.scene != row.scene:
            self.window.notices.warn("An event stays in its scene. Move its words in the story.")
            return
        self._correct("Move event", edits.moved, row.listed, other.listed)
        if self._story != before:
            self._list.setCurrentRow(to)

    def _delete(self, number: int) -> None:
        if (listed := self._list.rows[number].listed) and listed.is_told:
            self._correct("Delete event", edits.without_event, listed)

    def _ask_about_row(self, number: int, part: EventPart, point: QPoint) -> None:
        offerings: dict[EventPart, Callable[[ListedEvent], Offering]] = {
            EventPart.TIMING: self._timings,
            EventPart.ACTOR: self._actors,
            EventPart.VERB: self._verbs,
            EventPart.OBJECT: partial(self._partners, part),
            EventPart.TARGET: partial(self._partners, part),
            EventPart.RELATION: self._relations,
            EventPart.QUALITY: self._qualities,
        }
        if listed := self._list.rows[number].listed:
            self._pop_up(offerings[part](listed), point)

    def _pop_up(self, offering: Offering, point: QPoint) -> None:
        self.window.transport.pause()
        WordPicker(self.window, offering).pop_up(point)

    def _correct(self, name: str, edit: Callable[..., Story], *values: object) -> None:
        self._inspectors.correct(name, lambda scene: edit(scene.plan.story, *values))

    def _timings(self, listed: ListedEvent) -> Offering:
        def choose(timing: str) -> None:
            self._correct("Timing", partial(edits.with_timing, together=timing == "while"), listed)

        return Offering("When?", _TIMINGS, choose, "while" if listed.event.together else "then")

    def _verbs(self, listed: ListedEvent) -> Offering:
        name = "Action" if listed.is_told else "Add event"
        choose = partial(self._correct, name, edits.with_words, listed, EventPart.VERB)
        actor = self._story.by_id[listed.event.actor]
        question = f"What do{'es' * (actor.count == 1)} {called(actor)} do?"
        verbs = _as_options(sorted({*PLAIN_VERBS, listed.event.verb} - {""}))
        return Offering(question, verbs, choose, listed.event.verb, _as_options(ALL_VERBS), choose)

    def _relations(self, listed: ListedEvent) -> Offering:
        choose = partial(self._correct, "Relation", edits.with_words, listed, EventPart.RELATION)
        options = {**_as_options((*RELATIONS, listed.event.relation)), _NOTHING: "(nothing)"}
        return Offering(
            "Where, or which way?", options, choose, listed.event.relation, invent=choose
        )

    def _qualities(self, listed: ListedEvent) -> Offering:
        choose = partial(self._correct, "Quality", edits.with_words, listed, EventPart.QUALITY)
        options = _as_options(qualities_for(listed.event, self._story.by_id))
        return Offering("How?", options, choose, listed.event.quality, invent=choose)

    def _actors(self, listed: ListedEvent) -> Offering:
        event, known = listed.event, self._known
        figures = [each for each in known.entities if not each.is_place]
        options = _named(each for each in figures if each.is_being or each.id == event.actor)
        options |= {NARRATOR: NARRATOR_NAME} if event.speech else {}
        choose = partial(self._set_actor, listed)
        return Offering(
            "Who says this?" if event.speech else "Who does this?",
            options
            if event.speech
            else options | _named(each for each in figures if each.id in self._story.by_id),
            lambda entity: choose(known.by_id.get(entity)),
            event.actor,
            _named(figures),
            lambda typed: choose(entity_named(typed.split(), known)),
        )

    def _set_actor(self, listed: ListedEvent, actor: Entity | None) -> None:
        index, scene = self.document.index, self.document.scene
        if (line := overriding_line(scene, listed)) is None:
            name = "Speaker" if listed.event.speech else "Who does it"
            self._correct(name, edits.with_actor, listed, actor)
        else:
            speaker = (scene.reading.named(actor.name) or actor.name) if actor else None
            self.change_film(
                "Speaker", lambda film: dialogue.set_speaker(film, index, line, speaker)
            )

    def _partners(self, part: EventPart, listed: ListedEvent) -> Offering:
        event, known = listed.event, self._known
        fitting = [
            each
            for each in known.entities
            if (each.id != event.actor or each.count > 1)
            and (part is EventPart.TARGET or not each.is_place)
        ]
        near = _named(each for each in fitting if each.is_being or each.id in self._story.by_id)
        choose = partial(self._correct, "Partner", edits.with_partner, listed, part)
        return Offering(
            "Whom, or what?",
            {**near, _NOTHING: "(nothing)"},
            lambda entity: choose(known.by_id.get(entity)),
            getattr(event, part),
            _named(fitting),
            lambda typed: choose(entity_named(typed.split(), known)),
        )

    def _meanings(self, about: Attribution) -> Offering:
        cast = characters(self.document.film)
        likely = (cast[each] for each in (about.entity, *about.rivals, *cast) if each in cast)

        def choose(entity: str) -> None:
            self._correct("Who is meant", attributed, about.words, cast[entity])

        return Offering(
            question_about(about, self._story.text), _named(likely), choose, about.entity
        )


def _as_options(words: Iterable[str]) -> dict[str, str]:
    return {word: word for word in words}


def _named(entities: Iterable[Entity]) -> dict[str, str]:
    return {entity.id: called(entity) for entity in entities}
