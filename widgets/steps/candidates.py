"""The best segments for a step, or the best backgrounds, and the ways to ask for others."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QSpinBox, QVBoxLayout

from core.compose.proposal import BackgroundCandidate, Candidate
from core.library.library import Library
from core.render.frame.fuse import Renderer
from widgets.common.parts import Heading, Panel, describe, icon_button, plain_label
from widgets.common.search_field import SearchField
from widgets.common.thumbnails import Choice, Thumbnails
from widgets.common.tiles import Tile, name_of
from widgets.steps.candidate_cards import CardRow

_USUAL_COUNT, _MOST_COUNT = 6, 30
_SEARCH_WIDTH = 150
_SIMILAR_TIP = "More like the present pick. Click again for the best matches."


class CandidateStrip(Panel):
    chosen = Signal(object)  # a choice: a pick, or a background's id
    previewed = Signal(object)  # a choice, or None when the preview is over
    searched = Signal(str)  # empty to return to the proposal
    similar_requested = Signal(object)
    count_changed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._library: Library | None = None
        self.heading = Heading("Candidates")
        self.fit, self.words = plain_label(role="small"), plain_label(role="small")
        self.search = SearchField("Search for candidates", "Look for others by their words")
        self.similar = icon_button("magic-wand", "More like this", _SIMILAR_TIP)
        self.top = QSpinBox(prefix="Top ", minimum=1, maximum=_MOST_COUNT, value=_USUAL_COUNT)
        self.cards = CardRow()
        self.reason = plain_label(role="muted")
        self._arrange()

        self.cards.taken.connect(self.chosen)
        self.cards.pointed_at.connect(self._preview)
        self.search.searched.connect(self._search)
        self.search.results_wanted.connect(self.cards.setFocus)
        self.similar.clicked.connect(self._show_similar)
        self.top.valueChanged.connect(self.count_changed)
        self.set_candidates("", (), None)

    @property
    def count(self) -> int:
        return self.top.value()

    def set_library(self, library: Library, renderer: Renderer) -> None:
        self._library = library
        self.cards.set_thumbnails(Thumbnails(library, renderer, self, moving=True))

    def set_candidates(
        self,
        title: str,
        candidates: Sequence[Candidate] | Sequence[BackgroundCandidate] | None,
        current: Choice | None,
    ) -> None:
        """Show a step's candidates, or with None that they are still being looked for.

        `title` says whose they are, and is empty while no step is open.
        """
        library = self._library
        tiles = [_tile(library, candidate) for candidate in candidates or ()] if library else []
        self.heading.setText(f"Candidates for {title}" if title else "Candidates")
        if not title:
            self.cards.empty_text = "The best matches for each step appear here."
        elif candidates is None:
            self.cards.empty_text = "Looking…"
        else:
            self.cards.empty_text = "Nothing was found. Try searching with other words."
        self.cards.show_tiles(tiles, current)
        self.search.setEnabled(bool(title))
        self.similar.setEnabled(current is not None)
        self._show_score(None)

    def set_paused(self, paused: bool) -> None:
        """Hold the cards' pictures still, which leaves the interpreter to a drag on the stage."""
        if self.cards.thumbnails:
            self.cards.thumbnails.paused = paused

    def choose(self, index: int) -> None:
        self.cards.choose(index)

    def clear_search(self) -> None:
        self.search.reset()
        self.similar.setChecked(False)

    def focus_search(self) -> None:
        self.search.take_focus()

    def _arrange(self) -> None:
        describe(self.top, "Number of candidates", "How many candidates to show")
        self.similar.setCheckable(True)
        self.top.setKeyboardTracking(False)
        self.search.setFixedWidth(_SEARCH_WIDTH)
        for line in (self.heading, self.reason):
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        header = QHBoxLayout()
        header.setSpacing(6)
        header.setContentsMargins(2, 0, 6, 0)
        header.addWidget(self.heading, stretch=1)
        for label, role, tip in (
            (self.fit, "fit", "How well it suits the place and the scene so far, up to 0.5"),
            (self.words, "words", "How well its words match the caption's, up to 0.5"),
        ):
            label.setToolTip(tip)
            header.addWidget(plain_label("●", role))
            header.addWidget(label)
            header.addSpacing(4)
        for control in (self.search, self.similar, self.top):
            header.addWidget(control)

        column = QVBoxLayout(self)
        column.setContentsMargins(12, 8, 6, 5)
        column.setSpacing(0)
        column.addLayout(header)
        column.addSpacing(5)
        column.addWidget(self.cards)
        column.addWidget(self.reason)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def _search(self, text: str) -> None:
        self.similar.setChecked(False)
        self.searched.emit(text)

    def _show_similar(self, wanted: bool) -> None:
        self.search.reset()
        if wanted:
            self.similar_requested.emit(self.cards.present)
        else:
            self.searched.emit("")

    def _preview(self, tile: Tile | None) -> None:
        self._show_score(tile)
        self.previewed.emit(tile.choice if tile else None)

    def _show_score(self, pointed_at: Tile | None) -> None:
        """Show the score and the reason of the card pointed at, or else of the present pick."""
        present = (tile for tile in self.cards.tiles if tile.choice == self.cards.present)
        tile = pointed_at or next(present, None)
        score = tile.score if tile else None
        self.fit.setText(f"Fit {score.fit:.2f}" if score else "Fit")
        self.words.setText(f"Words {score.words:.2f}" if score else "Words")
        self.reason.setText(tile.reason if tile else "")


def _tile(library: Library, candidate: Candidate | BackgroundCandidate) -> Tile:
    choice: Choice
    if isinstance(candidate, Candidate):
        choice, words = candidate.pick, library.words(candidate.pick)
        if facing := library.facing(candidate.pick):
            words = (f"facing {facing}", *words)
    else:
        choice, words = candidate.background, library.background(candidate.background).words
    score = candidate.score
    details = (
        f"{candidate.reason}\n"
        f"Fits the place and the scene: {score.fit:.2f}\n"
        f"Matches the words: {score.words:.2f}\n"
        f"Its words: {', '.join(words)}"
    )
    return Tile(choice, *name_of(library, choice), details.lstrip(), score, candidate.reason)
