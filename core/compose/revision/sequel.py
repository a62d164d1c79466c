"""Carries what the user set in a scene over to the longer scene that now ends with its story."""

from dataclasses import replace

from core.compose.edits.continuity import carried_over, doing_the_same, restored, turns
from core.compose.edits.entities import with_reading
from core.compose.edits.spans import span_of, spans_of, with_pinned
from core.compose.edits.timing import move_edge, retimed
from core.compose.revision.carry_over import Revision, outdates_background
from core.compose.revision.invalidation import invalidations
from core.compose.revision.spans import handed_over, sources_for, sources_from
from core.library.library import Library
from core.limits import MAX_SHOTS
from core.scene.cuts import under_plan
from core.scene.placement import Pick, Pin, Placement, Span
from core.scene.scene import Scene, Step

_IDENTITY = frozenset({Pin.CHARACTER, Pin.COLOUR, Pin.COSTUME, Pin.TIME})
_TRAITS = frozenset({Pin.COLOUR, Pin.MOOD, Pin.COSTUME})  # each is a field of a variant


def with_sequel(revision: Revision, sequel: Scene, first_turn: int, library: Library) -> Revision:
    """With the pins, skips and shots of the scene whose story is told from `first_turn` on.

    The revision's own pins and skips stand wherever both scenes have one.
    """
    scene, stale = revision.scene, dict(revision.stale)
    skipped = {placed.entity for placed in scene.placements if not placed.spans}
    shown = {step.entity for step in scene.steps} - skipped
    placements = with_reading(sequel, library, scene.reading, shown).placements
    for placed in placements:
        if scene.placement(placed.entity) is None:
            scene = _with_newcomer(scene, placed, sequel)
            stale |= {step: _IDENTITY for step, _ in spans_of(scene, [placed.entity])}
    for placed in placements:
        for step, source in sources_from(first_turn, placed, sequel, scene).items():
            if own := scene.span(step):
                found = invalidations(source, step, sequel, scene, library)
                refused = own.pins.union({Pin.TIME}, *(each.contradicted for each in found))
                span = replace(placed.spans[source.span], notices=())
                if pins := span.pins - refused:
                    scene = _with_pins_of(scene, step, replace(span, pins=pins), library)
    scene = _with_times_of(scene, replace(sequel, placements=placements), first_turn)
    scene = _with_background_of(scene, sequel, library)
    return replace(revision, scene=_with_shots_of(scene, sequel, first_turn), stale=stale)


def _with_newcomer(scene: Scene, placed: Placement, sequel: Scene) -> Scene:
    """With an individual that only the sequel has, as it is shown there but with no pins."""
    loose = replace(placed, spans=tuple(replace(span, pins=frozenset()) for span in placed.spans))
    kept = handed_over(loose, sequel, scene, sources_for(loose, sequel, scene, from_end=True))
    return scene.with_placement(kept) if kept else scene


def _with_pins_of(scene: Scene, step: Step, pinned: Span, library: Library) -> Scene:
    """With a step as another span is in each aspect that it pins, and pinned in those."""
    if Pin.SIZE in pinned.pins:
        scene = _resized(scene, step, pinned)
    own, held = span_of(scene, step), pinned.track.attachment
    span = replace(own, pick=_with_aspects_of(own.pick, pinned, library))
    if Pin.DEPTH in pinned.pins:
        span = replace(span, depth=pinned.depth)
    if held and held.support in scene.dependants(step.entity):  # neither can carry the other
        pinned = replace(pinned, pins=pinned.pins - {Pin.PLACE})
    if Pin.PLACE in pinned.pins:
        track = retimed(pinned, own.start, own.end).track
        span = replace(span, track=track.scaled(own.track.keys[0].scale))
    return restored(with_pinned(scene, step, span, *pinned.pins), library, step)


def _resized(scene: Scene, step: Step, model: Span) -> Scene:
    """With all of an individual's spans scaled so that one step is as large as a model."""
    factor = model.track.keys[0].scale / span_of(scene, step).track.keys[0].scale
    for each, span in spans_of(scene, [step.entity]):
        track, theirs = span.track.scaled(span.track.keys[0].scale * factor), model.track.attachment
        if track.attachment and theirs and track.attachment.support == theirs.support:
            track = replace(track, attachment=replace(track.attachment, size=theirs.size))
        scene = scene.with_span(each, replace(span, track=track))
    return scene


def _with_aspects_of(pick: Pick, pinned: Span, library: Library) -> Pick:
    theirs, pins = pinned.pick, pinned.pins
    traits = {str(pin): getattr(theirs.variant, pin) for pin in pins & _TRAITS}
    if Pin.CHARACTER in pins:
        traits |= {"look": theirs.variant.look, "design": theirs.variant.design}
    pick = replace(pick, variant=replace(pick.variant, **traits))
    pick = replace(pick, act=theirs.act) if Pin.ACTION in pins else pick
    subject = library.record(theirs if Pin.CHARACTER in pins else pick).subject
    record = doing_the_same(library, theirs if Pin.ACTION in pins else pick, subject)
    if traits or Pin.ACTION in pins:
        pick = carried_over(library, pick, record)
    is_turned = Pin.FACING in pins and turns(library, pick, theirs)
    return replace(pick, mirrored=pick.mirrored != is_turned)


def _with_times_of(scene: Scene, sequel: Scene, first_turn: int) -> Scene:
    """With each edge that the user has moved in the sequel as far through the same turn."""
    edges: dict[Step, float] = {}
    for placed in sequel.placements:
        for step, source in sources_from(first_turn, placed, sequel, scene).items():
            span, cued = placed.spans[source.span], sequel.cues[source]
            if Pin.TIME not in span.pins or scene.span(step) is None:
                continue
            # Someone who has been there since the first part cannot now arrive late.
            if span.start != cued.start and scene.cues[step].cue.start.turn >= first_turn:
                edges[step] = span.start
            if span.end != cued.end:
                edges[Step(step.entity, step.span + 1)] = span.end
    for step in (*edges, *reversed(edges)):  # both ways, since an edge cannot pass its neighbour
        turn, share = sequel.clock.locate(edges[step])
        turn = min(first_turn + turn, len(scene.plan.turns) - 1)
        scene = move_edge(scene, step, scene.clock.moment_in(turn, share))
    return scene


def _with_background_of(scene: Scene, sequel: Scene, library: Library) -> Scene:
    """With the sequel's pinned background, unless the first part has one or tells of another."""
    own, theirs = (each.backdrop is not None and each.backdrop.pinned for each in (scene, sequel))
    if theirs and not (own or outdates_background(sequel, scene, library)):
        return replace(scene, backdrop=sequel.backdrop)
    return scene


def _with_shots_of(scene: Scene, sequel: Scene, first_turn: int) -> Scene:
    if sequel.camera.is_automatic or not sequel.camera.cuts:
        return scene
    shown = {entity.id for entity in scene.per_individual.entities}
    theirs = under_plan(sequel.camera, sequel.plan, scene.plan).cuts
    cuts = [*scene.camera.cuts, *(cut for cut in theirs if cut.turn >= first_turn)]
    camera = scene.camera.with_cuts(cuts[: MAX_SHOTS - 1])
    return replace(scene, camera=camera.with_shots(lambda shot: shot.keeping(shown.__contains__)))
