"""Stories are written as breakdowns here, so these tests need no model."""

import pytest

from core.story.breakdown import parse_breakdown
from core.story.planner import plan_story


class Scene:
    """A plan, asked about by the names of its entities."""

    def __init__(self, plan):
        self.plan = plan
        self.names = {entity.id: entity.name for entity in plan.story.entities}
        self.ids = {name: key for key, name in self.names.items()}

    @property
    def shown(self):
        return {self.names[cue.entity] for cue in self.plan.cues}

    @property
    def place(self):
        return self.names.get(self.plan.opening.place)

    @property
    def doings(self):
        """Each event as its actor and its action. An implied one begins with "~"."""
        events = (event for turn in self.plan.turns for event in turn.events)
        return [f"{'~' * e.implied}{self.names[e.actor]} {e.action}" for e in events]

    def entity(self, name):
        return self.plan.story.by_id[self.ids[name]]

    def cues(self, name):
        return [cue for cue in self.plan.cues if cue.entity == self.ids[name]]

    def spot(self, name, *, at_first=False):
        spot = (self.plan.opening if at_first else self.plan.closing)[self.ids[name]].spot
        return spot and f"{spot.relation} {self.names[spot.support]}"

    def forms(self, name):
        return self.plan.closing[self.ids[name]].forms


@pytest.fixture
def planned():
    return lambda breakdown: [Scene(plan) for plan in plan_story(parse_breakdown(breakdown))]


@pytest.fixture
def told(planned, request):
    """Plans paragraphs of events, which are parted by ";", with the module's own `CAST`."""

    def scenes(*paragraphs):
        told = ("> So it was.\n" + events.replace(";", "\n") for events in paragraphs)
        return planned(request.module.CAST + "\n---\n".join(told))

    return scenes
