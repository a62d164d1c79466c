"""The story view's text: typing in it, and keeping it at the playhead."""

from dataclasses import replace
from functools import partial

from app.controllers.base import Controller
from app.controllers.story.pending_work import PendingWorkController
from app.controllers.story.scenes import Scenes
from app.controllers.story.stories import Stories
from app.document.document import Document
from app.document.draft import FilmDraft
from app.document.models import Models
from app.document.paragraphs import begun_as_a_story, cut_at, first_break, with_paragraphs
from app.shell.window import MainWindow
from core.errors import CraftError
from core.film.attribution import characters
from core.film.events.listing import event_moments, sentence_moments, sentences_at
from core.scene.scene import Film, Scene, TitleCard
from core.story.event import Words
from widgets.story.paragraph import SceneParagraph

_CHANNEL = "cut"


class WritingController(Controller):
    """Nothing is kept up to date while the view is hidden."""

    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        settling: PendingWorkController,
        stories: Stories,
        scenes: Scenes,
    ) -> None:
        super().__init__(window, document, models)
        self._settling, self._scenes = settling, scenes
        self._tints: dict[str, int] = {}
        # By identity, as hashing a scene is slow. Holding the scene keeps its id from being reused.
        self._paragraphs: dict[int, tuple[Scene, SceneParagraph]] = {}
        self._moments: list[float] = []  # of the selected scene's sentences
        self._turns: list[tuple[float, float] | None] = []  # and of its events
        self._tried: FilmDraft | None = None  # the last that was to be cut into scenes
        self._editor = editor = window.story.editor
        editor.is_script, editor.as_caption = window.caption.is_script, window.caption.as_caption
        editor.is_heading = window.caption.is_heading
        editor.edited.connect(self._type)
        editor.cursor_moved.connect(self._go_to_cursor)
        editor.script_pasted.connect(stories.paste)
        editor.file_pasted.connect(window.caption.file_pasted)
        editor.left.connect(window.events.list.setFocus)
        editor.focus_changed.connect(self._cut_what_was_typed)
        window.story.title.textEdited.connect(self._set_title)
        window.story.title.returnPressed.connect(editor.setFocus)
        window.welcome.write.clicked.connect(lambda: window.set_writing(True))
        window.writing_changed.connect(self._show)
        window.transport.moment_changed.connect(self._follow_playhead)
        stories.building.shown.connect(self._show_what_is_built)
        document.changed.connect(self._show)

    def toggle(self) -> None:
        self.window.set_writing(not self.window.is_writing)

    def _type(self, first: int, stop: int, texts: list[str]) -> None:
        document, index = self.document, self._editor.paragraph
        self.window.transport.pause()
        self._settling.wait_for_pause()
        if stop - first == len(texts) == 1:
            whole = document.whole.with_draft(
                first, replace(document.whole.drafts[first], text=texts[0])
            )
            moves = None if index == document.index else index
            document.edit_film("Typing", begun_as_a_story(whole), moves, burst=("caption", first))
            return
        try:
            whole = with_paragraphs(document.whole, first, stop, texts, self.library)
        except CraftError as error:
            self.refuse(error)
            return
        document.edit_film("Typing", whole, index)

    def _set_title(self, text: str) -> None:
        title = replace(self.document.film.title or TitleCard(""), text=text)
        card = title if text or title.byline else None
        self.change_film("Title", lambda film: replace(film, title=card), burst="title")

    def _go_to_cursor(self) -> None:
        """Select the cursor's scene, and bring the playhead to its sentence."""
        editor, document = self._editor, self.document
        self.window.transport.pause()
        document.select_scene(editor.paragraph)
        cursor = editor.textCursor()
        self.window.caption.select_units(
            cursor.anchor() - cursor.block().position(), cursor.positionInBlock()
        )
        story = document.scene.plan.story
        if document.draft.settled and story.sentences:
            number = story.sentence_at(editor.offset)
            self.window.transport.seek_past(self._moments[number])

    def _show(self) -> None:
        if not self.window.is_writing:
            return
        document = self.document
        paragraphs = self._show_story(document.whole, document.index)
        self._moments = sentence_moments(document.scene)
        events = paragraphs[document.index].events
        self._turns = [event_moments(document.scene, listed) for listed, _ in events]
        self._follow_playhead()
        self._cut_what_was_typed()

    def _show_what_is_built(self, film: Film, index: int) -> None:
        if self.window.is_writing:
            self._show_story(FilmDraft.of(film), index)

    def _show_story(self, whole: FilmDraft, index: int) -> list[SceneParagraph]:
        paragraphs, title = self._renewed_paragraphs(whole), self.window.story.title
        self._editor.set_paragraphs(paragraphs, index, self._scenes.outdated)
        self.window.events.list.tints = self._tints
        self.window.events.list.set_paragraphs(paragraphs, index)
        if title.text() != (text := whole.film.title.text if whole.film.title else ""):
            title.setText(text)
        return paragraphs

    def _renewed_paragraphs(self, whole: FilmDraft) -> list[SceneParagraph]:
        """One for each draft. They are made anew only for the scenes that have changed."""
        tints = {entity: number for number, entity in enumerate(characters(whole.film))}
        is_kept = all(tints.get(entity, tint) == tint for entity, tint in self._tints.items())
        known, self._tints = self._paragraphs if is_kept else {}, tints
        self._paragraphs = {
            id(scene): known.get(id(scene)) or (scene, SceneParagraph.of(scene, tints))
            for scene in whole.film.scenes
        }
        return [self._paragraphs[id(draft.scene)][1].typed(draft.text) for draft in whole.drafts]

    def _follow_playhead(self) -> None:
        if not self.window.is_writing or len(self._editor.paragraphs) <= self.document.index:
            return
        transport, index, draft = self.window.transport, self.document.index, self.document.draft
        story, events = draft.scene.plan.story, self.window.events.list
        now = sentences_at(self._moments, transport.moment) if draft.settled else range(0)
        words = Words(0, 0)
        if now and now.stop < len(story.offsets):
            words = Words(
                story.offsets[now.start], len(story.text[: story.offsets[now.stop]].rstrip())
            )
        reveal = transport.playing or not self._editor.hasFocus()
        self._editor.set_playing_words(index, words, reveal=reveal)
        turns = enumerate(self._turns)
        numbers = [
            n for n, turn in turns if turn and turn[0] <= min(transport.moment, 0.999) < turn[1]
        ]
        events.set_playing_rows(index, numbers, reveal=transport.playing or not events.hasFocus())

    def _cut_what_was_typed(self) -> None:
        """A paragraph that was typed and then left becomes the scenes that pasting would give."""
        whole = self.document.whole
        if not (self.window.is_writing and whole.settled) or whole is self._tried:
            return
        for index, draft in enumerate(whole.drafts):
            is_left = index != self.document.index or not self._editor.hasFocus()
            if is_left and (offset := first_break(draft)):
                self._tried = whole
                work = partial(cut_at, whole, index, offset)
                self.models.ask(_CHANNEL, work, partial(self._take_halves, whole, index))
                return

    def _take_halves(self, before: FilmDraft, index: int, whole: FilmDraft) -> None:
        if self.document.whole is before:
            self.document.amend(whole, self.document.index + (self.document.index > index))
