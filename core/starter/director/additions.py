"""How a group grows: each function builds on one of its actors, or does nothing if it cannot."""

from collections.abc import Callable

from core.starter.director.actor import Actor
from core.starter.director.group import Group, Line
from core.starter.director.troupe import PHRASES, WORN_AT

_LARGEST_IN_HAND = 0.4  # of the holder's height; more for what has a handle
_GAPS = {"hug": -0.25}  # metres between two who address each other, where not the usual


def wears(group: Group, wearer: Actor) -> None:
    if not wearer.is_alive:
        return
    worn = group.cast(group.troupe.worn)
    own = group.troupe.anchors[worn.record.subject]
    worn.size = 1.0
    if not group.put_on(worn, wearer, next(WORN_AT[name] for name in own if name in WORN_AT)):
        group.dismiss(worn)
    elif group.sometimes(0.9):
        group.say("wear", wearer, worn)
    else:
        group.say("worn", worn, wearer)


def holds(group: Group, holder: Actor) -> None:
    if not holder.is_alive or holder.posture in ("kick", "swim") or holder.gesture == "sleep":
        return
    troupe = group.troupe
    gesture = group.chance.choice(["hold"] * 7 + ["read", "eat"] + list(PHRASES["handled"]))
    suited = troupe.labelled(*PHRASES["handled"].get(gesture, ()))
    anything = [*[troupe.small] * 12, troupe.worn, troupe.large, troupe.animals, troupe.fliers]
    held = group.cast(suited) if suited else group.cast(*anything)
    if not group.put_on(held, holder, "hand"):
        group.dismiss(held)
        return
    has_handle = troupe.has_anchor(held.record.subject, "grip")
    largest = max(holder.height, 1.0) * _LARGEST_IN_HAND * (1.4 if has_handle else 1)
    held.fit(largest, 1.4 * largest)
    if holder.record.is_character or gesture == "eat":
        holder.make(gesture)
    if gesture != "hold":
        group.say_gesture(gesture, holder, "from" * group.sometimes(0.2), held)
    elif group.sometimes(0.93):
        group.say("hold" if held.record.subject in troupe.small else "lift", holder, held)
    else:
        group.say("held", held, holder)
    if gesture == "give" and holder.is_settled:
        receiver = group.someone()
        _confront(group, holder, receiver, gap=0.45)
        receiver.make("catch")
        group.lines.append(group.lines[-1]._replace(relation="to", partner=receiver))
    elif gesture == "hold" and group.sometimes(0.12):
        holds(group, holder)  # in the other hand


def balances(group: Group, bearer: Actor) -> None:
    """Something that is no hat is on someone's head."""
    if not bearer.is_alive:
        return
    burden = group.cast(group.troupe.small, group.troupe.animals, group.troupe.fliers)
    if not group.put_on(burden, bearer, "head"):
        group.dismiss(burden)
        return
    burden.fit(0.35 * bearer.height, 0.45 * bearer.height)
    group.say("balanced", burden, bearer)


def gestures(group: Group, actor: Actor) -> None:
    """Something done with nobody in particular."""
    if not actor.is_alive:
        return
    if group.sometimes(0.25):
        group.say("idle", actor)
        return
    offered = [it.partition(".")[2] for it in actor.actions if it.startswith(f"{actor.posture}.")]
    gesture = group.chance.choice([it for it in offered if "-" not in it] + ["talk"] * 4)
    actor.make(gesture)
    aside = group.chance.choice(PHRASES["words"]["asides"]) if group.sometimes(0.25) else ""
    group.say_gesture(gesture, actor, aside)


def is_said_to_stand(group: Group, actor: Actor) -> None:
    if actor.is_alive and actor.posture == "stand" and not actor.path:
        aside = group.chance.choice(PHRASES["words"]["asides"]) if group.sometimes(0.3) else ""
        group.lines.append(Line(actor, "stand", aside, None))


def addresses(group: Group, actor: Actor) -> None:
    """One talks to, waves at or otherwise addresses another, who may be new or already here."""
    root = actor.root
    if (
        not actor.is_alive
        or root.aloft
        or root.posture == "fly"
        or root.door
        or root.route
        or actor.anchor.startswith("hand")
    ):
        return
    gesture = group.chance.choice(["talk"] * 9 + ["wave", "listen"] + list(PHRASES["addressed"]))
    here = [it for it in group.actors if it.is_alive and it.is_settled and it.x != actor.x]
    if passenger := _fellow_passenger(group, actor):
        other = passenger
    elif actor.root.path:
        other = _abreast(group, actor)
    elif here and group.sometimes(0.45):
        other = group.chance.choice(here)
    else:
        other = group.someone()
        _confront(group, actor, other, _GAPS.get(gesture, 0.6))
    doer, partner = (actor, other) if group.sometimes(0.7) else (other, actor)
    _address(group, doer, gesture, partner)
    if group.sometimes(0.25):
        _address(group, partner, group.chance.choice((gesture, "talk", "listen")), doer)


def heeds(group: Group, actor: Actor) -> None:
    """Some business with another, for which it is enough to be near and to face them."""
    if not actor.is_settled:
        return
    if actor.is_alive and group.sometimes(0.7):
        troupe = group.troupe
        doer = actor
        partner = other = group.cast(troupe.people, troupe.animals, troupe.large, troupe.small)
    else:
        doer = other = group.someone()
        partner = actor
    _confront(group, actor, other, gap=0.4)
    doer.face(partner)
    group.say("covet" if partner.record.subject in group.troupe.small else "heed", doer, partner)
    if group.lines[-1].verb in ("look", "watch", "stare", "see"):
        doer.make("look")


def stands_by(group: Group, actor: Actor) -> None:
    if not actor.is_settled:
        return
    other = _posed(group, group.anything())
    doer, partner = (actor, other) if group.sometimes(0.55) else (other, actor)
    where = group.chance.choice(("beside",) * 4 + ("left", "left", "right", "right", "company"))
    if where == "company" and not (doer.is_alive and (partner.is_alive or partner.height > 0.6)):
        where = "beside"
    side = {"left": -1, "right": 1}.get(where, 0) * (1 if doer is other else -1)
    group.put_beside(other, actor, side, gap=0.35 if side else 0.2)
    group.say(where, doer, partner)
    _name_posture(group, other)


def stands_in_line(group: Group, actor: Actor) -> None:
    """One is behind the other, and far enough aside to be seen."""
    if not actor.is_settled or actor.support or actor.row:
        return
    other = group.anything()
    far, near = (actor, other) if group.sometimes(0.5) else (other, actor)
    other.row, other.lift = -0.9 if far is other else 0.9, 0.0
    aside = 0.8 if far.is_alive and near.height > 0.7 * far.height else 0.5  # to show the face
    other.x = actor.x + group.either_side() * aside * (actor.width + other.width) / 2
    if far.is_alive and far.posture == "stand" and group.sometimes(0.25):
        far.posture = "crouch"
        group.say("hide", far, near)
    elif group.sometimes(0.45):
        group.say("behind", far, near)
    elif far.height > 1.3 and far.record.subject not in group.troupe.surfaces + group.troupe.seats:
        group.say(group.chance.choice(("before", "within")), near, far)
    else:
        group.say("before", near, far)


def bears(group: Group, actor: Actor) -> None:
    """One rests on the other: mostly a cup on a table, and now and then a piano on a cake."""
    if not actor.is_settled or actor.support:
        return
    troupe = group.troupe
    is_surface = troupe.has_anchor(actor.record.subject, "top")
    if is_surface or (not actor.is_alive and group.sometimes(0.3)) or len(group.actors) > 1:
        base, top = (
            actor,
            group.cast(*[troupe.small] * 4, troupe.animals, troupe.fliers, troupe.large),
        )
    elif group.lines:
        return
    else:
        base, top = group.cast(*[troupe.surfaces] * 4, troupe.seats, troupe.large), actor
    has_seat = troupe.has_anchor(base.record.subject, "seat")
    is_tree = "tree" in base.record.labels
    has_roof = base.record.subject in troupe.shelters + troupe.closed_vehicles
    is_seated = (
        has_seat and not has_roof and (is_tree or base.record.subject not in troupe.surfaces)
    )
    if base.record.is_character or not group.put_on(top, base, "seat" if is_seated else "top"):
        group.dismiss(top if base is actor else base)
        return
    if not top.record.is_character:
        top.fit(max(1.2 * base.height, 0.6), max(0.8 * base.width, 0.6))
    if has_roof:
        group.say("atop", top, base)  # "in" a house is not on its roof
    elif top.is_alive:
        top.posture = group.chance.choice(("stand", "stand", "floor"))
        group.say("perch", top, base)
        _name_posture(group, top)
    elif group.sometimes(0.9):
        group.say("on", top, base)
    else:
        group.say("support", base, top)


def shelters(group: Group, actor: Actor) -> None:
    """One is under a tree or a table."""
    if not actor.is_settled or actor.support or actor.row:
        return
    troupe = group.troupe
    if actor.height > 0.75 and not actor.is_alive:
        roof, under = actor, _posed(group, group.cast(troupe.animals, troupe.small))
    elif len(group.actors) == 1:
        tall = troupe.labelled("tree")
        roof, under = group.cast(tall, tall if actor.height > 1 else troupe.surfaces), actor
    else:
        return
    roof.row, roof.lift, under.row = 0.0, 0.0, 0.15
    under.x = roof.x = actor.x
    if roof.height > 2:  # beside the trunk
        (under if roof is actor else roof).x += group.either_side() * 0.22 * roof.width
    under.fit(0.68 * roof.height, 0.8 * roof.width)
    group.say("under", under, roof)
    _name_posture(group, under)


def has_overhead(group: Group, actor: Actor) -> None:
    if not actor.is_settled:
        return
    above = group.cast(group.troupe.heavens, group.troupe.fliers)
    others = [it for it in group.actors if it.aloft]
    above.aloft, above.posture, above.over = True, "fly", actor.root
    above.x = actor.x + group.either_side() * 0.4
    if others:
        above.x = max(it.reach[1] for it in others) + 0.2 + above.width / 2
    if actor.is_alive and group.sometimes(0.3):
        group.say("under", actor, above)
    else:
        group.say("above", above, actor)


def is_joined(group: Group, actor: Actor) -> None:
    """Another does the same: "a boy and a girl dance", "three ducks", "two apples on a desk"."""
    if (
        actor.over
        or actor.route
        or actor.anchor.startswith(("h", "e", "n"))
        or (actor.path and not actor.facing)
    ):
        return
    lines = [line for line in group.lines if actor in (line.doer, line.partner)]
    shared = [line for line in lines if not {line.doer, line.partner} & {*actor.load}]
    same = not actor.record.is_character or group.sometimes(0.35)
    twin = group.cast([actor.record.subject] if same else group.troupe.people)
    if same:
        twin.noun, twin.name, twin.adjectives, twin.size = (
            actor.noun,
            None,
            actor.adjectives,
            actor.size,
        )
    twin.posture, twin.facing, twin.aloft = actor.posture, actor.facing, actor.aloft
    twin.gesture = "" if actor.load else actor.gesture
    if actor.support:
        if not group.put_on(twin, actor.support, actor.anchor.rstrip("0123456789")):
            group.dismiss(twin)
            return
    else:
        twin.door = actor.door
        twin.row, twin.lift, twin.path = actor.row * bool(actor.lift), actor.lift, actor.path
        group.put_beside(twin, actor, -actor.facing, gap=0.25)
        (twin if actor.door < 0 else actor).lead = abs(twin.x - actor.x)
    for line in shared:
        is_doer = line.doer is actor
        group.lines.append(line._replace(doer=twin) if is_doer else line._replace(partner=twin))


def takes_a_side(group: Group, actor: Actor) -> None:
    """The caption names a part of the frame."""
    if len(group.actors) > 1 + len(actor.load) or actor.path or group.side is not None:
        return
    if not actor.aloft and group.sometimes(0.15):
        actor.row = -1.8
        group.say("far", actor)
        return
    group.side = group.chance.choice((-1, -1, 0, 1, 1))
    group.say(("at_left", "at_middle", "at_right")[group.side + 1], actor)


def _confront(group: Group, actor: Actor, other: Actor, gap: float) -> None:
    group.put_beside(other, actor, actor.facing, gap)
    other.face(actor)
    if actor.is_alive:
        actor.face(other)


def _fellow_passenger(group: Group, actor: Actor) -> Actor | None:
    """Whoever talks with someone in a car is in it too, whether or not the caption says so."""
    vehicle = actor.support
    if vehicle is None or "vehicle" not in vehicle.record.kinds:
        return None
    if aboard := [it for it in vehicle.load if it is not actor and it.is_alive]:
        return aboard[0]
    other = group.cast(group.troupe.people)
    other.posture = "sit"
    if group.put_on(other, vehicle, "seat"):
        return other
    group.dismiss(other)
    return None


def _abreast(group: Group, actor: Actor) -> Actor:
    other = group.someone()
    other.posture, other.path, other.facing = "walk", actor.root.path, actor.root.facing
    group.put_beside(other, actor, gap=0.1)
    return other


def _address(group: Group, doer: Actor, gesture: str, partner: Actor) -> None:
    doer.face(partner)
    partner.face(doer)
    doer.make(gesture)
    if not partner.gesture and partner.record.is_character:
        partner.gesture = {"talk": "listen", "listen": "talk", "hug": "hug"}.get(gesture, "")
    group.say_gesture(gesture, doer, group.chance.choice(PHRASES["addressed"][gesture]), partner)


def _posed(group: Group, actor: Actor) -> Actor:
    if actor.is_alive and group.sometimes(0.35):
        actor.posture = group.chance.choice(("floor", "floor", "jump", "dance", "lie"))
        actor.gesture = "sleep" if actor.posture == "lie" else ""
    return actor


def _name_posture(group: Group, actor: Actor) -> None:
    """Say what an actor is doing, unless it merely stands or a beat has said so."""
    if actor.posture != "stand" and not any(it.doer is actor and it.verb for it in group.lines):
        verb = actor.gesture or actor.posture.replace("floor", "sit")
        group.lines.append(Line(actor, verb, "", None))


ADDITIONS: dict[Callable[[Group, Actor], None], float] = {
    wears: 13,
    holds: 16,
    balances: 1.5,
    gestures: 11,
    is_said_to_stand: 6,
    addresses: 18,
    heeds: 7,
    stands_by: 16,
    stands_in_line: 5,
    bears: 11,
    shelters: 4,
    has_overhead: 3,
    is_joined: 10,
    takes_a_side: 7,
}
"""With how often each is tried."""
