"""Changes one thing about a step's pick, and shows what the user has pinned."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, NamedTuple, get_args

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QPushButton, QWidget

from core.library.acts import can_act
from core.library.library import Library
from core.library.segment import Aspect, Facing, Record
from core.paths import RESOURCES
from core.scene.placement import Pick, Pin, Span
from widgets.common.fields import Chooser, Row, Section
from widgets.common.naming import spoken, subject_names
from widgets.common.parts import as_pin, describe, icon_button

# Each field, and the pin that holds it. A character is a subject and a look.
FIELDS = {
    "subject": ("Subject", Pin.CHARACTER),
    "look": ("Look", Pin.CHARACTER),
    "action": ("Action", Pin.ACTION),
    "act": ("Action", Pin.ACTION),  # a still's: it is moved as a whole
    "facing": ("Facing", Pin.FACING),
    "colour": ("Colour", Pin.COLOUR),
    "mood": ("Mood", Pin.MOOD),
    "costume": ("Costume", Pin.COSTUME),
}
_ACTS = tuple(tomllib.loads((RESOURCES / "words" / "acts.toml").read_text("utf-8")))
_LAYOUT_PINS = (Pin.PLACE, Pin.SIZE, Pin.DEPTH, Pin.TIME)
_CHIPS_IN_A_ROW = 3
_PIN_ICON = QSize(14, 14)


class _Offer(NamedTuple):
    options: Mapping[Any, str]
    current: object


class PickInspector(Section):
    changed = Signal(str, object)  # a key of FIELDS, and its new value
    pin_toggled = Signal(Pin, bool)

    def __init__(self, library: Library) -> None:
        super().__init__("Shown as")
        self._library = library
        self._shown: tuple[Pick, frozenset[Pin]] | None = None
        self.choosers: dict[str, Chooser] = {}
        self.pins: dict[Pin, QAbstractButton] = {}
        self._rows: dict[str, Row] = {}
        self.design = design_button()

        for field, (name, _) in FIELDS.items():
            chooser = self.choosers[field] = Chooser(name, f"Change the {field}, and keep the rest")
            chooser.chosen.connect(partial(self._change, field))
        for (name, pin), fields in groupby(FIELDS, key=FIELDS.__getitem__):
            controls: list[QWidget] = [self.choosers[field] for field in fields]
            if pin not in self.pins:
                controls.append(self._pin_button(pin, icon_button("push-pin", "")))
            self._rows[name] = Row(name, *controls)
            self.rows.addWidget(self._rows[name])
        self._design_row = Row("Look", self.design)
        self.rows.insertWidget(self.rows.indexOf(self._rows["Look"]), self._design_row)

        chips = QGridLayout()
        for number, pin in enumerate(_LAYOUT_PINS):
            chip = self._pin_button(pin, QPushButton(pin.title()))
            chips.addWidget(chip, *divmod(number, _CHIPS_IN_A_ROW))
        self.rows.addSpacing(2)
        self.rows.addLayout(chips)

    def set_span(self, span: Span) -> None:
        if (span.pick, span.pins) == self._shown:
            return
        self._shown = span.pick, span.pins
        offers = self._offers(span.pick)
        for field, chooser in self.choosers.items():
            chooser.setVisible(field in offers)
        self._design_row.setVisible(self._library.wardrobe(span.pick) is not None)
        offered = {FIELDS[field][0] for field in offers}
        for name, row in self._rows.items():
            row.setVisible(name in offered)
        for field, offer in offers.items():
            self.choosers[field].offer(*offer)
        self.pins[Pin.TIME].setVisible(Pin.TIME in span.pins)  # only the timeline sets it
        for pin, button in self.pins.items():
            button.setChecked(pin in span.pins)

    def _change(self, field: str, value: object) -> None:
        self._shown = None  # if the change is refused, the chooser must be put back
        self.changed.emit(field, value)

    def _pin_button(self, pin: Pin, button: QAbstractButton) -> QAbstractButton:
        self.pins[pin] = button
        as_pin(button).setIconSize(_PIN_ICON)
        describe(button, f"Pin the {pin}", f"While pinned, the {pin} stays in every new take")
        button.clicked.connect(lambda pinned: self.pin_toggled.emit(pin, pinned))
        return button

    def _offers(self, pick: Pick) -> dict[str, _Offer]:
        """The fields that apply to a pick."""
        library = self._library
        record = library.record(pick)
        peers = [record, *library.alike(pick)] if record.is_character else [record]
        offers = {"subject": _Offer(subject_names(peers), record.subject)}
        actions = {other.action: _doing(other) for other in library.actions(record.subject)}
        if len(actions) > 1:
            offers["action"] = _Offer(actions, record.action)
        elif can_act(record):
            offers["act"] = _Offer({None: "keep still", **{act: act for act in _ACTS}}, pick.act)
        if facing := library.facing(pick):
            offers["facing"] = _Offer({side: side for side in get_args(Facing)}, facing)
        for aspect in get_args(Aspect):
            if aspect in FIELDS and (offer := variant_offer(library, pick, aspect)):
                offers[aspect] = offer
        return offers


def design_button() -> QPushButton:
    button = QPushButton("Design…")
    describe(button, "Design", "Choose skin, hair, clothes and more from pictures, for every scene")
    return button


def variant_offer(library: Library, pick: Pick, aspect: Aspect) -> _Offer | None:
    """The choices for an aspect. There are none for a look that the designer shows in pictures."""
    record = library.record(pick)
    values = record.offers.get(aspect)
    if not values or (aspect == "look" and library.wardrobe(pick)):
        return None
    usual = getattr(record.usual, aspect)
    options: dict[object, str] = {} if usual else {None: "usual"}
    options.update({value: spoken(value) for value in values})
    return _Offer(options, getattr(pick.variant, aspect) or usual)


@lru_cache(maxsize=4096)  # a person has hundreds of actions
def _doing(record: Record) -> str:
    """A label for a segment's action. A subject's plainest segment may have none to name it by."""
    verbs = ", ".join(synonyms[0] for synonyms in record.verbs)
    return spoken(record.action) or verbs or "keep still"
