"""The planner decides what is seen and when: it turns a story into the plans of its scenes.

It takes these steps, each in a file of that name:

    groups      A group whose members are picked out becomes those members.
    senses      A noun of several senses gets the one that the story means.
    bodies      Each character is given one body for the whole story.
    clothes     What is only ever worn becomes part of that body's drawing.
    families    Those who are related are marked, so that they can be drawn alike.
    survivors   Whoever speaks after dying only falls.
    skies       Weather goes to the background, and the sky is seen over the place it names.
    places      The story moves outside or inside where its events call for that.
    cutting     Its sentences are gathered into scenes.
    stage       Each scene gets who and what it needs, as the world has them.
    turns       Its events are made explicit, their needs met, and all sorted into turns.
    cues        The turns become what each entity must show.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.story.entity import Entity
from core.story.plan import Plan
from core.story.planner.bodies import with_bodies, with_room_to_get_in, with_toys
from core.story.planner.cues import cues_of
from core.story.planner.cutting import cut, within_limits
from core.story.planner.families import with_families
from core.story.planner.groups import with_members_apart
from core.story.planner.inscriptions import with_first_words
from core.story.planner.places import with_implied_places
from core.story.planner.rehearsal import Rehearsal
from core.story.planner.senses import with_senses
from core.story.planner.skies import with_skies
from core.story.planner.stage import inheritance, opening_world
from core.story.planner.survivors import with_survivors
from core.story.planner.turns import turns_of
from core.story.story import Story
from core.story.world import HELD, State, World

_START = World()
_FORESIGHT = 4  # scenes: what is not needed again so soon need not stay


def plan_story(
    story: Story,
    world: World = _START,
    coming: Sequence[Story] = (),
    *,
    as_one_scene: bool = False,
    clothed: bool = True,
) -> Iterator[Plan]:
    """The plan of each scene.

    `world` is what earlier scenes have left, and the story must have its entities. `coming` are the
    parts of any scenes that follow. Unless it is `clothed`, each garment stays an entity.
    """
    story = with_members_apart(story if as_one_scene else within_limits(story))
    story = with_senses(story, world.by_entity)
    story = with_families(with_bodies(story, world.by_entity, clothed=clothed))
    story = with_survivors(story)
    story = story if as_one_scene else with_skies(story, world)
    story = with_implied_places(with_room_to_get_in(story), world, may_move=not as_one_scene)
    story = with_toys(story, world.by_entity)
    parts = [story.part(story.sentences)] if as_one_scene else list(cut(story, world))
    known = story.by_id
    foreseen = [*parts, *coming]
    for number, part in enumerate(parts):
        plan = _plan_scene(part, known, world, foreseen[number + 1 : number + 1 + _FORESIGHT])
        known, world = known | plan.story.by_id, world_after(world, plan)
        yield plan


def _plan_scene(
    part: Story, known: dict[str, Entity], world: World, coming: Sequence[Story]
) -> Plan:
    """`known` has every entity of the film, and `coming` are the parts of the next scenes."""
    known = known | part.by_id
    opening = with_first_words(opening_world(part, known, world, coming), part)
    rehearsal = Rehearsal(part, known, world, opening, coming)
    turns, opening = turns_of(part, rehearsal), rehearsal.opening
    shown = (*part.by_id, *opening.stage, *filter(None, [opening.place]))
    story = part.with_entities(*Story(tuple(rehearsal.entities.values())).related(shown))
    plan = Plan(story, inheritance(world, story), opening, turns)
    return Plan(story, plan.inherited, opening, turns, cues_of(plan))


def world_after(world: World, *plans: Plan) -> World:
    """The whole world once some scenes are over, given the whole world before them."""
    if not plans:
        return world
    states = world.with_states(state for plan in plans for state in _handed_on(plan)).states
    closing = plans[-1].closing
    stage = tuple(entity for entity in closing.stage if closing.is_here(entity))
    return World(closing.place, closing.light, closing.sky, states, stage)


def _handed_on(plan: Plan) -> Iterator[State]:
    """The states in which a scene ends. A mood that it did not itself tell of has then passed."""
    moved = {event.actor for turn in plan.turns for event in turn.events if event.quality}
    told = {entity for sentence in plan.story.sentences for entity in sentence.entities}
    for state in plan.closing.states:
        is_held = state.spot is not None and state.spot.relation == HELD
        is_idle = is_held and not (state.entity in told or plan.story.by_id[state.entity].is_being)
        yield replace(state, mood=state.mood if state.entity in moved else "", is_idle=is_idle)
