"""Forms: states that show, such as broken or afloat. They can be made from any picture.

A segment draws those in its `Record.forms` itself. Flames, drips and ripples are not part of the
picture, and are drawn with the effects.
"""

from collections.abc import Callable
from dataclasses import replace
from math import floor

from core.library.segment import Segment
from core.render.forms.appearing import Shrunk, Unbuilt
from core.render.forms.breaking import Collapsed, Shattered
from core.render.forms.burying import Buried
from core.render.forms.eating import BITES, Bitten
from core.render.forms.floating import Afloat
from core.render.forms.form import is_building
from core.render.forms.melting import Melted
from core.render.forms.opening import Doorway, Lidded
from core.render.forms.painting import Painted
from core.render.forms.peeping import Peeping
from core.render.forms.toppling import Toppled
from core.scene.placement import Span, Variant
from core.starter.palette import COLOURS

_STEPS = 100  # of an amount: smooth over a few seconds, and few enough for sprites to be cached
_LEAVING_NOTHING = ("gone", "eaten", "unbuilt")
_LOWEST_WITH_A_DOOR = 1.4  # metres; what is lower has a lid
_ON_END = 1.3  # height over width, past which a thing must be laid down to be flat


def amounts(span: Span, moment: float) -> dict[str, float]:
    """Each form that shows at a moment of a span, with its amount: above 0, and at most 1."""
    done = (moment - span.start) / (span.end - span.start) if span.end > span.start else 1.0
    steps = round(min(max(done, 0), 1) * _STEPS)
    found = {
        form: ((form in span.forms) * steps + (form in span.was) * (_STEPS - steps)) / _STEPS
        for form in sorted(span.was | span.forms)
    }
    return {form: amount for form, amount in found.items() if amount}


def is_there(span: Span, moment: float) -> bool:
    """Whether its forms leave anything of a span's picture at a moment."""
    showing = amounts(span, moment)
    return all(showing.get(form) != 1 for form in _LEAVING_NOTHING)


def formed(segment: Segment, span: Span, moment: float) -> tuple[Segment, Variant]:
    """The segment and the variant that show a span's pick in its forms at a moment."""
    showing = amounts(span, moment)
    if not showing:
        return segment, span.pick.variant
    own = tuple((form, showing.pop(form)) for form in list(showing) if form in segment.record.forms)
    coats = [colour for colour in COLOURS if f"painted:{colour}" in showing]
    coats.sort(key=lambda colour: f"painted:{colour}" not in span.was)
    for colour in coats:  # an old coat stays whole until a new one has covered it
        amount = showing[f"painted:{colour}"] if colour == coats[-1] else 1.0
        segment = Painted(segment, amount, colour)
    for form, make in (_FOR_BEINGS if segment.record.is_being else _FOR_THINGS).items():
        if form in showing:
            segment = make(segment, showing[form])
    return segment, replace(span.pick.variant, forms=own)


def _open(picture: Segment, amount: float) -> Segment:
    record = picture.record
    has_a_door = is_building(record) or record.height >= _LOWEST_WITH_A_DOOR
    return (Doorway if has_a_door else Lidded)(picture, amount)


def _bitten(picture: Segment, amount: float) -> Segment:
    return Bitten(picture, 1 / BITES) if amount >= 0.5 else picture


def _eaten(picture: Segment, amount: float) -> Segment:
    bites = floor(amount * BITES)
    return Bitten(picture, bites / BITES) if bites else picture


def _fallen(picture: Segment, amount: float) -> Segment:
    comes_apart = is_building(picture.record) or "barrier" in picture.record.kinds
    return (Collapsed if comes_apart else Toppled)(picture, amount)


def _flat(picture: Segment, amount: float) -> Segment:
    is_on_end = picture.record.height > _ON_END * picture.record.width
    return Toppled(picture, amount) if is_on_end else picture


def _broken(picture: Segment, amount: float) -> Segment:
    if isinstance(picture, Shattered):  # it is in pieces already
        return picture
    return (Collapsed if is_building(picture.record) else Shattered)(picture, amount)


# Forms are applied in the order of these tables.
_Makers = dict[str, Callable[[Segment, float], Segment]]
_FOR_THINGS: _Makers = {
    "open": _open,
    "bitten": _bitten,
    "eaten": _eaten,
    "unbuilt": Unbuilt,
    "fallen": _fallen,
    "flat": _flat,
    "broken": _broken,
    "melted": Melted,
    "afloat": Afloat,
    "buried": Buried,
    "gone": Shrunk,
}
# Children watch, so nobody is cut, bitten or broken open. Whoever is eaten is swallowed whole.
_FOR_BEINGS: _Makers = {
    "unbuilt": Unbuilt,
    "fallen": Toppled,
    "melted": Melted,
    "afloat": Afloat,
    "peeping": Peeping,
    "eaten": Shrunk,
    "gone": Shrunk,
}
