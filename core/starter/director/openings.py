"""How a group begins: each function stages one kind of happening on an empty floor."""

from collections.abc import Callable

from core.starter.director.actor import KEYS, Actor
from core.starter.director.additions import addresses, holds, is_joined, takes_a_side
from core.starter.director.group import Group, Line
from core.starter.director.troupe import PHRASES

_CLIP_SECONDS = 3.0
_PACES = {"walk": 0.7, "run": 1.1}  # metres a second; any other way of travelling is a stroll
_SEATED = ("sit", "ride", "swing", "slide")  # postures that need something under them
_RELEASE, _CATCH = 2, 4  # the keys at which the rig lets go of a ball, and closes on one


def present(group: Group) -> None:
    """Someone is simply there."""
    actor = group.someone()
    if group.sometimes(0.4):
        group.say("grounded", actor)


def thing(group: Group) -> None:
    troupe = group.troupe
    actor = group.cast(troupe.large, troupe.large, troupe.small, troupe.vehicles, troupe.worn)
    if "vehicle" in actor.record.kinds and group.sometimes(0.4):
        group.say("parked", actor)


def acts(group: Group) -> None:
    """Any action that the library has, in the library's own words for it."""
    actor = group.someone()
    by_posture: dict[str, list[str]] = {}
    for action in actor.actions:
        by_posture.setdefault(action.partition(".")[0], []).append(action)
    postures = [it for it in by_posture if it not in ("", "fly")] or [""]
    if actor.record.is_character:
        postures = [it for it in postures if it not in _SEATED] + ["stand"] * 4
    actions = by_posture[group.chance.choice(postures)]
    action = actions[0] if group.sometimes(0.35) else group.chance.choice(actions)
    actor.posture, _, actor.gesture = (action or "stand").partition(".")
    record = actor.record
    if record.pace:
        actor.go(group.either_side() * record.pace * _CLIP_SECONDS * group.room)
    if actor.posture != "stand" or not actor.gesture or group.sometimes(0.3):
        group.say("wander" if actor.path else "grounded", actor)
        group.lines[-1] = _with_verb(group, group.lines[-1])
    for synonyms in record.verbs[1:]:
        group.lines.append(Line(actor, group.word_among(synonyms), "", None))


def travels(group: Group) -> None:
    _say_way(group, _mover(group, group.either_side()))


def carries(group: Group) -> None:
    carrier = _mover(group, group.either_side())
    holds(group, carrier)
    _say_way(group, carrier)
    if len(group.lines) > 1:
        verb = group.chance.choice(("carry", "carry", "bring", "take"))
        group.lines = [
            line._replace(verb=verb) if line.doer is carrier else line for line in group.lines
        ]


def keeps_to_a_side(group: Group) -> None:
    takes_a_side(group, group.anything())


def opens(group: Group) -> None:
    opener, door = (
        group.cast(group.troupe.people),
        group.cast(group.troupe.labelled("door", "gate")),
    )
    verb = group.chance.choice(("open", "open", "close", "shut", "knock"))
    door.posture, door.row = "close" if verb == "shut" else verb, -0.3
    group.put_beside(opener, door, gap=0.1)
    opener.face(door)
    opener.make("knock" if verb == "knock" else "push")
    group.lines.append(Line(opener, verb, "on" if verb == "knock" else "", door))


def enters_or_leaves(group: Group) -> None:
    mover = _mover(group, group.either_side())
    mover.door = group.either_side()
    mover.go(mover.facing * 0.5)  # the framing takes it on to the edge
    if group.sometimes(0.6):
        group.say("wander", mover)
    group.lines.append(Line(mover, "enter" if mover.door < 0 else "leave", "", None))
    if mover.door < 0 and group.sometimes(0.4):
        other = group.someone()
        other.x = mover.path[-1][0] + mover.facing * (0.5 + (mover.width + other.width) / 2)
        other.face(mover)
        group.say("greet", mover, other)


def crosses(group: Group) -> None:
    """From one named part of the frame to another."""
    is_high = group.sometimes(0.5)
    mover = group.cast(group.troupe.fliers) if is_high else _mover(group, 1)
    columns = group.chance.sample((-1, 0, 1), 2)
    rows = [group.chance.choice((-1, 0, 1)) if is_high else 1 for _ in columns]
    mover.posture, mover.aloft = "fly" if is_high else mover.posture, is_high
    mover.go(columns[1] - columns[0])
    mover.route = tuple(zip(columns, rows, strict=True))
    names = [_part(column, row if is_high else 0, group) for column, row in mover.route]
    group.say("fly" if is_high else "wander", mover)
    group.lines[-1] = group.lines[-1]._replace(relation=f"from the {names[0]} to the {names[1]}")


def rounds(group: Group) -> None:
    """To the far side of something."""
    side = group.either_side()
    mover, other = _mover(group, side), group.anything()
    other.x = side * ((mover.width + other.width) / 2 + 0.15)
    mover.go(2 * other.x)
    mover.row = 0.5
    group.say("round", mover, other)


def rolls(group: Group) -> None:
    ball = group.cast(group.troupe.missiles, group.troupe.small)
    ball.go(group.either_side() * 2.2 * group.room)
    _say_way(group, ball)
    verb = group.chance.choice(("roll", "roll", "bounce", "slide", "walk", "run", "move", "hop"))
    group.lines[-1] = group.lines[-1]._replace(verb=verb)


def approaches(group: Group) -> None:
    side = group.either_side()
    mover, goal = _mover(group, side), group.anything()
    if group.sometimes(0.4):  # in a later turn, the goal may be at any distance
        mover.go(side * group.chance.uniform(0.4, 3.4) * group.room)
    goal.x = mover.path[-1][0] + side * (mover.width / 2 + 0.2 + goal.width / 2)
    goal.face(mover)
    group.say("toward", mover, goal)


def retreats(group: Group) -> None:
    side = group.either_side()
    mover, source = _mover(group, side), group.anything()
    group.put_beside(source, mover, -side, gap=0.3)
    source.face(mover)
    group.say("away", mover, source)


def passes(group: Group) -> None:
    mover, other = _mover(group, group.either_side()), group.anything()
    other.x, mover.row = mover.path[-1][0] / 2, 0.7
    group.say("past", mover, other)


def pursues(group: Group) -> None:
    """Two go the same way: one after the other, or abreast."""
    side, manner = group.either_side(), group.chance.choice(("chase", "chase", "follow", "abreast"))
    posture = "run" if manner == "chase" else group.chance.choice(("walk", "walk", "run"))
    first, second = group.someone(), group.cast(group.troupe.people, group.troupe.animals)
    for actor in (first, second):
        actor.posture = posture
        actor.go(side * 2.0 * group.room)
    group.put_beside(second, first, side, gap=0.05 if manner == "abreast" else 0.45)
    group.say(manner, first, second)


def pushes(group: Group) -> None:
    side = group.either_side()
    pusher, load = (
        group.cast(group.troupe.people),
        group.cast(group.troupe.large, group.troupe.vehicles),
    )
    pusher.posture, pusher.gesture, load.posture, load.row, load.lift = "walk", "push", "walk", 0, 0
    for actor in (pusher, load):
        actor.go(side * 1.5 * group.room)
    group.put_beside(load, pusher, side, gap=-0.05)
    group.say("push", pusher, load)
    if group.sometimes(0.3):
        is_joined(group, pusher)


def sits(group: Group) -> None:
    sitter, seat = group.someone(), group.cast(*[group.troupe.seats] * 5, group.troupe.mounts)
    is_tub = seat.record.subject in PHRASES["words"]["tubs"]
    sitter.posture = "floor" if is_tub else "sit"
    if not sitter.record.is_character:
        sitter.fit(1.4, seat.width)
    group.put_on(sitter, seat, "seat")
    group.say("sit", sitter, seat)
    if seat.record.subject in group.troupe.beds and not group.lines[-1].verb:
        sitter.posture = "lie"
    elif group.sometimes(0.3):
        is_joined(group, sitter)


def sits_at(group: Group) -> None:
    """At a table, on the stool that a sitter with no seat brings along."""
    sitter, table = (
        group.cast(group.troupe.people),
        group.cast(group.troupe.labelled("table", "desk")),
    )
    sitters, side = [sitter], group.either_side()
    if group.sometimes(0.35):
        sitters.append(group.cast(group.troupe.people))
    for actor, way in zip(sitters, (side, -side), strict=False):
        actor.posture, actor.row = "sit", -0.1
        actor.x, actor.facing = way * (table.width / 2 + 0.25), -way
        group.say("at_table", actor, table)


def sit_in_a_row(group: Group) -> None:
    """Each at a desk of their own."""
    side, x = group.either_side(), 0.0
    furniture = [group.chance.choice(["desk", "desk", *group.troupe.labelled("table", "desk")])]
    for _ in range(group.chance.choice((2, 2, 3))):
        sitter, desk = group.cast(group.troupe.people), group.cast(furniture)
        sitter.posture, sitter.facing, sitter.row, desk.row = "sit", side, 0.0, -0.1
        sitter.x, desk.x = x, x + side * (desk.width / 2 + 0.3)
        x += side * (desk.width + 0.9)
        group.say("at_table", sitter, desk)


def uses_the_playground(group: Group) -> None:
    posture = group.chance.choice(("swing", "slide"))
    child, equipment = group.cast(group.troupe.people), group.cast([posture])
    child.posture = posture
    group.put_on(child, equipment, "seat")
    group.say(posture, child, equipment)


def lies(group: Group) -> None:
    troupe = group.troupe
    sleeper, bed = (
        group.someone(),
        group.cast(troupe.beds, troupe.beds, troupe.labelled("couch", "bench")),
    )
    manner = group.chance.choice(("lie", "sleep"))
    sleeper.posture, sleeper.gesture = "lie", "sleep" if manner == "sleep" else ""
    sleeper.fit(1.4, 1.1 * bed.width)
    group.put_on(sleeper, bed, "seat")
    group.say(manner, sleeper, bed)


def rides(group: Group) -> None:
    rider = group.cast(*[group.troupe.people] * 7, group.troupe.animals)
    mount = group.cast(
        group.troupe.mounts, group.troupe.labelled("car", "bicycle", "horse", "scooter")
    )
    is_driven = mount.record.subject in group.troupe.labelled(
        "car", "boat", "bus", "truck", "tractor", "van", "ambulance"
    )
    rider.posture, rider.gesture = ("sit", "drive") if is_driven else ("ride", "")
    mount.posture = "walk"
    mount.go(group.either_side() * 2.0 * group.room)
    group.put_on(
        rider, mount, "seat" if group.troupe.has_anchor(mount.record.subject, "seat") else "top"
    )
    if is_driven and group.sometimes(0.3):
        group.say("sit", rider, mount)
        group.say("motoring", group.chance.choice((rider, mount)))
        return
    group.say("drive" if is_driven else "ride", rider, mount)
    if group.sometimes(0.45):
        verb = group.lines[-1].verb
        group.say("rightward" if mount.facing > 0 else "leftward", rider)
        group.lines[-1] = group.lines[-1]._replace(verb=verb)


def shares_a_ride(group: Group) -> None:
    """One or several are in a vehicle, which moves if any of them is said to drive or ride."""
    vehicle = group.cast(["car", "car", "car", "boat"], group.troupe.closed_vehicles)
    is_moving = group.sometimes(0.7)
    if is_moving:
        vehicle.posture = "walk"
        vehicle.go(group.either_side() * 1.6 * group.room)
    for place in range(group.chance.choice((1, 2, 2, 2, 3, 4))):
        rider = group.cast(*[group.troupe.people] * 9, group.troupe.animals)
        drives = is_moving and not place
        rider.posture, rider.gesture = "sit", "drive" if drives else ""
        rider.fit(1.9, 1.1)
        if not group.put_on(rider, vehicle, "seat"):
            group.dismiss(rider)
            return
        rides = drives or (is_moving and group.sometimes(0.5))
        group.say("drive" if rides else "aboard", rider, vehicle)
    if group.sometimes(0.5):
        addresses(group, vehicle.load[0])


def dwells(group: Group) -> None:
    """Whoever is in a house or a tent is seen at its door."""
    dweller, shelter = group.someone(), group.cast(group.troupe.shelters)
    dweller.row = 0.5
    dweller.fit(0.85 * shelter.height, 0.6 * shelter.width)
    group.say("within", dweller, shelter)
    if group.sometimes(0.25):
        is_joined(group, dweller)


def perches(group: Group) -> None:
    troupe = group.troupe
    climber = group.cast(troupe.people, troupe.animals, troupe.fliers, troupe.small)
    tree = group.cast([it for it in troupe.labelled("tree") if troupe.has_anchor(it, "seat")])
    is_atop = group.sometimes(0.15)
    climber.posture = "sit" if climber.is_alive else climber.posture
    climber.fit(1.3, 1.1)
    group.put_on(climber, tree, "top" if is_atop else "seat")
    group.say("atop" if is_atop else "in_tree", climber, tree)


def is_broadcast(group: Group) -> None:
    """Someone who is on television is on its screen."""
    presenter, television = group.cast(group.troupe.people), group.cast(["television"])
    presenter.fit(0.42 * television.height, television.width)
    group.put_on(presenter, television, "top2")
    group.say("broadcast", presenter, television)


def flies(group: Group) -> None:
    flier = group.cast(*[group.troupe.fliers] * 12, group.troupe.people)
    flier.aloft, flier.posture = True, "fly"
    if group.sometimes(0.25):
        group.say("aloft", flier)
        return
    flier.go(group.either_side() * 2.6 * group.room)
    if group.sometimes(0.5):
        flier.over = group.anything()
        flier.over.x = flier.path[-1][0] / 2
        group.say("fly_over", flier, flier.over)
    else:
        _say_way(group, flier, otherwise="fly")


def alights(group: Group) -> None:
    """Flies down to something, or up and away from it."""
    troupe, side = group.troupe, group.either_side()
    flier = group.cast([it for it in troupe.fliers if len(troupe.actions[it]) > 1], troupe.fliers)
    plants = troupe.labelled("flower", "tree", "nest")
    goal = group.cast(plants, plants, troupe.large, troupe.small, troupe.people)
    flier.posture, flier.row, goal.lift = "fly", 0.1, 0.0
    near, far = 0.7 * min(goal.height, 2.5), 2.0 * group.room
    high = max(near + 0.3, 1.3)
    arrives = group.sometimes(0.75)
    start, end = (high, near) if arrives else (near, high)
    flier.go(side * far)
    flier.lift = start
    flier.path = tuple((across, (end - start) * abs(across) / far) for across, _ in flier.path)
    gap = 0.3 * (goal.width + flier.width) if goal.height < 1 else (goal.width + flier.width) / 2
    goal.x = side * (far + gap if arrives else -gap)
    goal.face(flier)
    group.say("alight" if arrives else "take_off", flier, goal)


def hangs_in_the_sky(group: Group) -> None:
    troupe = group.troupe
    actor = group.cast(troupe.heavens, troupe.heavens, troupe.fliers)
    actor.aloft = not actor.is_alive
    if actor.aloft and group.sometimes(0.5):
        group.say("aloft", actor)


def flies_a_kite(group: Group) -> None:
    flyer, kite = group.cast(group.troupe.people), group.cast(group.troupe.labelled("kite"))
    flyer.gesture, kite.aloft, kite.x = "kite", True, 1.3 * group.either_side()
    flyer.face(kite)
    group.lines.append(Line(flyer, "fly", "", kite))


def swims(group: Group) -> None:
    swimmer = group.cast(group.troupe.swimmers)
    swimmer.posture, swimmer.lift = "swim", 0.9
    if group.sometimes(0.3):
        return
    swimmer.go(group.either_side() * 2.2 * group.room)
    if group.sometimes(0.6):
        _say_way(group, swimmer)
        return
    other = group.cast(group.troupe.swimmers)
    other.x, other.row, other.lift = swimmer.path[-1][0] / 2, -0.7, 0.2
    group.say("past", swimmer, other)


def plays_ball(group: Group) -> None:
    """A throw, a kick or a catch, perhaps with a second player."""
    troupe, side = group.troupe, group.either_side()
    player, ball = group.cast(troupe.people), group.cast(*[troupe.missiles] * 3, troupe.small)
    act = group.chance.choice(("throw", "kick", "catch"))
    player.facing, ball.row = side, 0.1
    player.posture, player.gesture = ("kick", "") if act == "kick" else ("stand", act)
    hand, far = 0.55 * player.height, 2.2 * group.room
    ball.x, ball.lift = side * 0.45, 0.0 if act == "kick" else hand
    flight, arc = (_RELEASE, KEYS - 1), 0.3 if act == "kick" else 0.7
    if act == "catch":
        ball.x, side, flight = side * (0.3 + far), -side, (0, _CATCH)
    group.say_gesture(act, player, "", ball)
    drop = 0.0 if act == "catch" else ball.lift
    if act != "catch" and group.sometimes(0.5):
        receiver = group.someone()
        receiver.x = ball.x + side * (far + 0.15 + receiver.width / 2)
        receiver.face(player)
        if act == "throw":
            receiver.gesture, drop = "catch", hand - 0.5 * receiver.height
            flight = (_RELEASE, _CATCH)
        relation = group.chance.choice(("to", "to", "at", "toward"))
        group.lines.append(group.lines[-1]._replace(relation=relation, partner=receiver))
        if act == "throw" and group.sometimes(0.15):
            group.lines.append(Line(receiver, "catch", "", ball))
        elif act == "kick" and receiver.record.is_character and group.sometimes(0.5):
            receiver.posture = "kick"  # they play together
            group.lines[-1] = Line(receiver, group.lines[-1].verb, "", ball)
    shares = [min(max((key - flight[0]) / (flight[1] - flight[0]), 0), 1) for key in range(KEYS)]
    ball.path = tuple((side * far * s, 4 * arc * s * (1 - s) - drop * s) for s in shares)


def stands_between(group: Group) -> None:
    middle = group.cast(group.troupe.people, group.troupe.animals, group.troupe.small)
    sides = group.chance.sample((-1, 1), 2)
    flanks = []
    for side in sides:
        flanks.append(group.anything())
        group.put_beside(flanks[-1], middle, side)
    group.say("between", middle, flanks[0])
    group.lines.append(group.lines[-1]._replace(partner=flanks[1]))


def _part(column: int, row: int, group: Group) -> str:
    down = ("top", "", "bottom")[row + 1]
    across = ("left", "", "right")[column + 1]
    return f"{down} {across}".strip() or group.chance.choice(("middle", "centre", "center"))


def _mover(group: Group, side: int) -> Actor:
    mover = group.cast(*[group.troupe.people] * 4, group.troupe.animals, group.troupe.vehicles)
    mover.posture = group.chance.choice(("walk", "walk", "run"))
    metres = _PACES[mover.posture] * _CLIP_SECONDS * group.room
    mover.go(side * metres * group.chance.uniform(0.85, 1.0))
    return mover


def _say_way(group: Group, mover: Actor, otherwise: str = "wander") -> None:
    way = "rightward" if mover.facing > 0 else "leftward"
    group.say(way if group.sometimes(0.6) else otherwise, mover)


def _with_verb(group: Group, line: Line) -> Line:
    """A posture other than standing has to be named, or nothing would call for it."""
    verbs = line.doer.record.verbs
    return line._replace(verb=group.word_among(verbs[0])) if verbs and not line.verb else line


OPENINGS: dict[Callable[[Group], None], float] = {
    present: 22,
    thing: 10,
    acts: 18,
    travels: 12,
    carries: 3,
    opens: 1.2,
    keeps_to_a_side: 5,
    enters_or_leaves: 4,
    crosses: 4,
    rounds: 0.8,
    rolls: 0.8,
    approaches: 5,
    retreats: 3,
    passes: 1.5,
    pursues: 4,
    pushes: 0.7,
    sits: 11,
    sits_at: 5,
    sit_in_a_row: 2,
    uses_the_playground: 1,
    lies: 3,
    rides: 6,
    shares_a_ride: 4,
    dwells: 1.5,
    perches: 1.5,
    is_broadcast: 0.8,
    flies: 3.5,
    alights: 3,
    hangs_in_the_sky: 4,
    flies_a_kite: 0.6,
    swims: 1.3,
    plays_ball: 3.5,
    stands_between: 1.5,
}
"""With how often each is staged."""
