from dataclasses import replace

from core.scene.scene import Film, TitleCard
from core.scene.timeline import Position, Timeline


def test_a_time_falls_on_the_title_card_or_in_a_scene(staged):
    scenes = (replace(staged, seconds=2), replace(staged, seconds=4))
    timeline = Timeline(Film(scenes, title=TitleCard("A film", seconds=1)))
    assert (timeline.starts, timeline.seconds) == ([1, 3], 7)
    assert [timeline.locate(seconds) for seconds in (-1, 0.5, 2, 3, 99)] == [
        Position(None, 0),
        Position(None, 0.5),
        Position(0, 0.5),
        Position(1, 0),
        Position(1, 1),
    ]
    assert timeline.time_of(1, 0.25) == 4
