"""What goes without saying: where things are done, what stays on stage, and what passes."""

import pytest

CAST = """
who mia: girl, named
who dad: man, named
who baby
who dog
who gull: seagull
thing soup
thing stick
thing barrel
thing balloon
thing sun
thing fence
thing bed
thing bus
thing plane
thing hut
thing door: door, part of hut
thing wall
place cabin: bus, inside bus
place bedroom
place kitchen
place river
"""


@pytest.mark.parametrize(("place", "spot"), [("kitchen", "on Stove"), ("river", None)])
def test_soup_is_cooked_on_a_stove_unless_out_of_doors(told, place, spot):
    [scene] = told(f"scene: {place}; mia cook soup")
    assert scene.spot("Soup") == spot


def test_a_story_with_a_bed_and_no_place_is_in_a_bedroom(told):
    [scene] = told("mia sleep in bed")
    assert scene.place == "Bedroom"


def test_a_bus_does_not_stand_inside_itself(told):
    _, inside = told("scene: river; mia get into bus", "scene: cabin; mia sit in bus")
    assert inside.shown == {"Mia", "Chair"}


def test_whoever_is_waved_at_is_there_already(told):
    [scene] = told("mia wave at dog; dog chase mia")
    assert scene.plan.opening.is_here(scene.ids["Dog"])


def test_what_was_thrown_must_be_walked_to(told):
    [scene] = told("mia throw stick; dog fetch stick")
    assert scene.doings == ["Mia throw", "~Dog walk", "~Dog take", "Dog fetch"]


def test_a_bird_that_flies_down_and_lands_comes_down_once(told):
    [scene] = told("gull fly down; gull land on fence")
    assert [cue.journey.way for cue in scene.cues("Gull") if cue.journey] == ["onto"]


def test_whoever_slips_and_falls_falls_once(told):
    [scene] = told("mia slip; mia fall")
    assert scene.doings.count("Mia fall") == 1


def test_lying_in_the_sun_is_not_being_near_it(told):
    [scene] = told("dog lie in sun")
    assert [event.target for turn in scene.plan.turns for event in turn.events] == [None]


@pytest.mark.parametrize(("thing", "spot"), [("barrel", "in River"), ("balloon", None)])
def test_by_a_river_what_is_heavier_than_air_floats_on_the_water(told, thing, spot):
    [scene] = told(f"scene: river; {thing} float")
    assert scene.spot(thing.title()) == spot


def test_a_mood_lasts_through_the_next_scene(told):
    scenes = told("mia feel angry", "mia wave", "mia nod")
    assert [scene.cues("Mia")[-1].mood for scene in scenes] == ["angry", "angry", ""]


def test_a_verb_with_its_own_particle_still_leads_off_its_goal(told):
    [scene] = told("dog hop off barrel")
    assert (scene.spot("Dog", at_first=True), scene.spot("Dog")) == ("on Barrel", "at Barrel")


def test_nobody_goes_to_bed_in_the_kitchen(told):
    scenes = told("scene: kitchen; mia wave", "mia go to bed")
    assert [scene.place for scene in scenes] == ["Kitchen", "Bedroom"]


def test_whoever_wakes_does_so_where_they_slept(told):
    scenes = told("scene: river; mia sleep", "scene: kitchen; dog sit", "mia wake")
    assert [scene.place for scene in scenes] == ["River", "Kitchen", "River"]


def test_last_words_are_said_by_someone_who_is_still_there(planned):
    [scene] = planned(f"""{CAST}
        > The gull died, and sighed, "Farewell."
          gull die
          gull say "Farewell." """)
    assert scene.doings == ["Gull fall", "Gull say"]


@pytest.mark.parametrize(("later", "shown"), [("gull fly", True), ("dog run", False)])
def test_whoever_is_killed_goes_unless_they_act_again(told, later, shown):
    first, _ = told("dog kill gull", later)
    assert first.plan.closing.is_here(first.ids["Gull"]) == shown


@pytest.mark.parametrize("later", ["gull dance", "dog spit gull out", "mia rescue gull"])
def test_whoever_was_swallowed_can_come_back(told, later):
    first, second = told("dog swallow gull", later)
    assert first.forms("Gull") == {"eaten"}
    assert "Gull" in second.shown
    assert not second.forms("Gull")


def test_words_about_someone_who_is_gone_are_heard_over_those_who_are_left(told):
    _, second = told("dog swallow gull", "gull be")
    assert second.shown == {"Dog"}


@pytest.mark.parametrize(("deed", "wakes"), [("beg to dog", True), ("hear dog", False)])
def test_a_sleeper_wakes_to_speak_and_not_to_hear(told, deed, wakes):
    [scene] = told(f"mia sleep; mia {deed}")
    assert ("~Mia wake" in scene.doings) == wakes


@pytest.mark.parametrize(
    ("event", "name", "is_held"),
    [
        ("dad take mia to river", "Mia", False),
        ("dad catch mia", "Mia", False),
        ("dad lift mia", "Mia", True),
        ("dad take baby", "Baby", True),
        ("dad catch dog", "Dog", True),
    ],
)
def test_people_do_not_pick_each_other_up_unless_that_is_said(told, event, name, is_held):
    [scene] = told(f"scene: river; {event}")
    assert (scene.spot(name) == "held by Dad") == is_held


def test_someone_who_lands_in_a_place_arrives_on_foot(told):
    [scene] = told("scene: river; mia land at river")
    assert {cue.journey.path for cue in scene.cues("Mia") if cue.journey} == {"ground"}


@pytest.mark.parametrize(("event", "vehicle"), [("fly in plane", "Plane"), ("go by bus", "Bus")])
def test_a_passenger_is_aboard_and_the_vehicle_travels(told, event, vehicle):
    [scene] = told(f"mia {event}")
    assert scene.spot("Mia") == f"in {vehicle}"
    assert any(cue.journey for cue in scene.cues(vehicle))


def test_whoever_is_chased_away_leaves_though_the_chaser_stays(told):
    [scene] = told("mia chase dog away; mia dance")
    assert not scene.plan.closing.is_here(scene.ids["Dog"])
    assert scene.plan.closing.is_here(scene.ids["Mia"])


def test_those_who_gather_do_not_wander_off(told):
    [scene] = told("mia and dad gather")
    assert not any(cue.journey and not cue.journey.enters for cue in scene.plan.cues)


def test_a_knock_is_answered_from_inside(told):
    [scene] = told("scene: river; dad knock on door; mia open door")
    assert scene.spot("Mia", at_first=True) == "in Hut"


def test_a_room_needs_no_wall_built_in_it(told):
    [scene] = told("scene: kitchen; mia look at wall")
    assert scene.shown == {"Mia"}


def test_a_face_shows_what_is_happening_only_while_it_does(told):
    [scene] = told("dog chase mia; mia sit")
    moods = [cue.mood for cue in scene.cues("Mia")]
    assert (moods[0], moods[-1]) == ("scared", "")


def test_a_companion_waits_through_a_few_short_pages(told):
    scenes = told("scene: river; mia wave at dad", "mia dance", "mia sing", "mia clap", "dad nod")
    assert all("Dad" in scene.shown for scene in scenes)


def test_whoever_is_called_by_name_stays_to_hear_it(planned):
    _, second = planned(f"""{CAST}
        > Mia waves at Dad and the dog.
          mia wave at dad and dog
        ---
        > She pats the dog. "Look, Dad!"
          mia pat dog
          mia say "Look, Dad!" """)
    assert "Dad" in second.shown


@pytest.mark.parametrize(("verb", "mood"), [("growl", "angry"), ("bark", "")])
def test_some_verbs_of_an_action_have_a_mood_of_their_own(told, verb, mood):
    [scene] = told(f"dog {verb}")
    assert scene.cues("Dog")[0].mood == mood


@pytest.mark.parametrize("events", ["mia sleep", "mia wake", "dad wake mia", "mia yawn; mia sleep"])
def test_nobody_sleeps_on_the_floor_of_a_bedroom(told, events):
    [scene] = told(f"scene: bedroom; {events}")
    assert scene.spot("Mia").startswith("in Bed")


def test_nobody_cooks_in_the_bedroom(told):
    _, second = told("scene: bedroom; mia wake", "dad cook soup")
    assert second.place == "Kitchen"


def test_whoever_is_attacked_again_was_not_killed(told):
    [scene] = told("dog kill gull; mia chase gull")
    assert scene.doings[0] == "Dog hit"


@pytest.mark.parametrize(("verb", "stays"), [("say", True), ("shout", False)])
def test_whoever_goes_off_and_talks_on_stays_in_sight_unless_shouting(planned, verb, stays):
    [scene] = planned(f"""{CAST}
        > Mia went away.
          mia go away
        > "It is late."
          mia {verb} "It is late." """)
    assert scene.plan.closing.is_here(scene.ids["Mia"]) == stays


def test_someone_new_does_not_stand_about_through_a_long_opening(planned):
    first, second = planned(f"""{CAST}
        > Mia had been sitting by the river since the morning, with nothing at all to do.
          mia sit
        > There was nobody to talk to, and she was very tired of it.
        > She saw a dog.
          mia see dog""")
    assert (first.shown, second.shown) == ({"Mia"}, {"Mia", "Dog"})


@pytest.mark.parametrize(("place", "cover"), [("river", "Bush"), ("kitchen", "Sofa")])
def test_nobody_hides_in_the_open(told, place, cover):
    [scene] = told(f"scene: {place}; mia hide")
    assert scene.spot("Mia") == f"behind {cover}"


@pytest.mark.parametrize(("deed", "gets_up"), [("cook soup", True), ("cry", False)])
def test_whoever_has_fallen_gets_up_to_work_and_not_to_cry(told, deed, gets_up):
    [scene] = told(f"mia fall; mia {deed}")
    assert ("~Mia stand" in scene.doings) == gets_up


def test_a_chase_is_after_its_quarry_wherever_it_leads(told):
    [scene] = told("scene: river; dog chase mia along river")
    assert scene.doings == ["Dog chase", "~Mia run"]


def test_what_pops_out_of_something_leaps_from_inside_it(told):
    [scene] = told("dog pop out of barrel")
    assert (scene.spot("Dog", at_first=True), scene.doings) == ("in Barrel", ["Dog jump"])


@pytest.mark.parametrize("verb", ["roll", "fall"])
def test_a_cloud_stays_in_the_sky(planned, verb):
    [scene] = planned(f"thing cloud\n> So it was.\ncloud {verb}")
    assert scene.doings == ["Cloud float"]


def test_whoever_chases_another_away_from_someone_starts_beside_them(told):
    _, scene = told("mia wave at baby", "mia chase dog away from baby")
    assert scene.doings == ["~Mia walk", "~Mia be", "Mia chase", "~Dog run"]
    assert [cue.journey.goal for cue in scene.cues("Mia") if cue.journey] == [
        scene.ids["Baby"],
        scene.ids["Dog"],
    ]


@pytest.mark.parametrize(
    ("way", "first", "last"),
    [
        ("into hut", None, "in Hut"),
        ("out of barrel", "in Barrel", None),
    ],
)
def test_a_quarry_goes_where_the_chase_leads(told, way, first, last):
    [scene] = told(f"mia chase dog {way}")
    assert (scene.spot("Dog", at_first=True), scene.spot("Dog")) == (first, last)
    assert scene.doings == ["~Dog run", "Mia chase"]


def test_whoever_is_driven_off_something_is_first_on_it(told):
    [scene] = told("mia chase dog off bed")
    assert scene.spot("Dog", at_first=True) == "on Bed"
    assert not scene.plan.closing.is_here(scene.ids["Dog"])


def test_a_follower_goes_in_after_the_leader(told):
    [scene] = told("dog follow mia into hut")
    assert scene.doings == ["~Mia walk", "Dog walk"]
    assert scene.spot("Dog") == scene.spot("Mia") == "in Hut"


@pytest.mark.parametrize(
    ("events", "cover"),
    [
        ("dog hide", "Bush"),
        ("dog sit on bed; dog hide", "Sofa"),
        ("dog go to fence; dog hide", "Fence"),
    ],
)
def test_with_no_place_the_things_on_stage_choose_the_cover(told, events, cover):
    [scene] = told(events)
    assert scene.spot("Dog") == f"behind {cover}"


@pytest.mark.parametrize(("who", "spot"), [("kitten", "on Dresser"), ("girl", None)])
def test_a_small_climber_gets_up_to_what_is_on_the_furniture(planned, who, spot):
    told = f"> So it was.\n{who} yawn\n{who} knock jug off dresser"
    [scene] = planned(f"who {who}\nthing jug\nthing dresser\n{told}")
    assert scene.spot(who.title()) == spot


@pytest.mark.parametrize("escape", ["hare break-free", "hare flee from snare"])
def test_whoever_is_caught_tugs_in_vain_until_they_get_out(planned, escape):
    told = f"> So it was.\nhare trap in snare\nhare pull\n---\n> So it went.\n{escape}"
    caught, freed = planned(f"who hare\nthing snare\n{told}")
    assert (caught.spot("Hare"), freed.spot("Hare")) == ("in Snare", None)
    assert [cue.journey.way for cue in freed.cues("Hare") if cue.journey] == ["out"]


def test_whoever_is_saved_after_being_eaten_is_back(told):
    [scene] = told("dog eat gull; mia rescue gull")
    assert "~Gull appear" in scene.doings
    assert scene.plan.closing.is_here(scene.ids["Gull"])


def test_whoever_is_lifted_out_does_not_go_back_in(planned):
    told = "narration: off\n> So it was.\nwren be in net\nboy free wren"
    [scene] = planned(f"who wren\nwho boy\nthing net\n{told}")
    assert scene.spot("Wren") == "at Boy"


@pytest.mark.parametrize(
    "event",
    [
        "owlet hatch from egg",
        "owlet hatch",
        "owlet climb out of egg",
        "owl hatch owlet",
        "egg hatch owlet",
    ],
)
def test_it_is_the_egg_that_breaks_whoever_is_said_to_hatch(planned, event):
    [scene] = planned(f"who owl\nwho owlet\nthing egg\n> So it was.\n{event}")
    [egg] = (name for name in scene.shown if name.startswith("Egg"))
    opening = scene.plan.opening
    assert opening.is_here(scene.ids[egg]) and not opening.is_here(scene.ids["Owlet"])
    assert (scene.forms(egg), scene.forms("Owlet")) == ({"broken"}, set())


@pytest.mark.parametrize(("who", "spot"), [("mia", "in Boat"), ("gull", "in River")])
def test_only_people_need_a_boat_to_sail(told, who, spot):
    [scene] = told(f"scene: river; {who} sail")
    assert scene.spot(who.title()) == spot


@pytest.mark.parametrize(
    ("text", "deed", "spot"),
    [
        ("She was far out at sea.", "wave", "in Boat"),
        ("She stood by the sea.", "wave", None),
        ("She swam out to sea.", "swim", "in Sea"),
    ],
)
def test_whoever_is_at_sea_is_in_a_boat(planned, text, deed, spot):
    [scene] = planned(f"who girl\nplace sea\n> {text}\nscene: sea\ngirl {deed}")
    assert scene.spot("Girl") == spot


def test_hands_are_emptied_of_what_the_story_has_done_with(told):
    [scene] = told("mia take stick\n> So it went.\nmia hug dad")
    assert scene.doings[-2:] == ["~Mia put", "Mia hug"]
    [scene] = told("mia take stick\n> So it went.\nmia hug dad\n> And so.\nmia throw stick")
    assert "~Mia put" not in scene.doings


@pytest.mark.parametrize(("last", "is_kept"), [("mia wave", False), ("mia throw stick", True)])
def test_what_is_carried_idly_goes_no_further_unless_it_is_wanted(told, last, is_kept):
    walk = ("scene: river; mia take stick", "scene: kitchen; mia wave", "scene: bedroom; mia wave")
    scenes = told(*walk, "mia nod", last)
    assert ["Stick" in scene.shown for scene in scenes] == [True, True, *[is_kept] * 3]


def test_a_customer_comes_to_the_counter(planned):
    told = "> So it was.\nbaker stand behind counter\nboy wave\nbaker give bun to boy"
    [scene] = planned(f"who baker\nwho boy\nthing counter\nthing bun\n{told}")
    assert (scene.spot("Baker"), scene.spot("Boy")) == ("behind Counter", "at Counter")


def test_a_plant_comes_up_where_its_seed_was_put(planned):
    told = "> So it was.\nboy plant acorn\n---\n> So it went.\nsapling grow"
    _, scene = planned(f"who boy\nthing acorn\nthing sapling\n{told}")
    assert scene.spot("Sapling", at_first=True) == "instead of Acorn"
    assert scene.forms("Acorn") == {"gone"}


@pytest.mark.parametrize(("deed", "is_left"), [("come", True), ("go past", False)])
def test_a_vehicle_that_comes_was_not_there(told, deed, is_left):
    [scene] = told(f"mia wave\n> So it went.\nbus {deed}")
    bus = scene.ids["Bus"]
    assert (scene.plan.opening.is_here(bus), scene.plan.closing.is_here(bus)) == (False, is_left)
    assert scene.cues("Bus")[0].journey.enters


def test_whoever_has_been_mentioned_is_there_before_they_move(told):
    [scene] = told("mia wave; mentions: dad\n> So it went.\ndad walk to fence")
    assert scene.plan.opening.is_here(scene.ids["Dad"])


@pytest.mark.parametrize(("event", "spot"), [("mia get on bus", "in"), ("gull land on bus", "on")])
def test_people_get_into_what_they_get_on(told, event, spot):
    [scene] = told(event)
    assert scene.spot(event.split()[0].title()) == f"{spot} Bus"


def test_a_driver_comes_in_the_vehicle(planned):
    [scene] = planned("who driver\nthing van\n> So it was.\nvan arrive\ndriver wave")
    assert scene.spot("Driver") == "in Van"


@pytest.mark.parametrize(
    ("events", "is_a_toy"),
    [
        ("scene: river; mia play with plane", True),
        ("scene: bedroom; mia look at plane", True),
        ("scene: river; mia look at plane", False),
        ("scene: bedroom; plane fly past", False),
    ],
)
def test_a_vehicle_that_is_played_with_or_kept_in_a_room_is_a_toy(told, events, is_a_toy):
    [scene] = told(events)
    assert ("toy" in scene.entity("Plane").adjectives) == is_a_toy


@pytest.mark.parametrize(
    ("events", "spot"),
    [
        ("scene: kitchen; mia look at soup", "on Table"),
        ("scene: kitchen; dog sniff soup", None),
        ("scene: kitchen; mia look soup on", None),
        ("scene: river; mia look at soup", None),
    ],
)
def test_food_is_not_left_on_the_floor(told, events, spot):
    [scene] = told(events)
    assert scene.spot("Soup") == spot


@pytest.mark.parametrize(
    ("article", "verb", "comes_in"),
    [("A", "look", True), ("A", "sleep", False), ("The", "look", False)],
)
def test_a_stranger_comes_in_when_first_told_of_unless_at_rest(told, article, verb, comes_in):
    [scene] = told(f"mia wave\n> {article} dog {verb}s.\ndog({article} dog) {verb}")
    assert scene.plan.opening.is_here(scene.ids["Dog"]) != comes_in


@pytest.mark.parametrize(
    ("where", "spot"), [("in nest", "in Nest"), ("near owl", None), ("near nest", None)]
)
def test_where_a_chick_hatches_is_neither_its_shell_nor_the_chick(planned, where, spot):
    [scene] = planned(f"who owl\nwho owlet\nthing nest\n> So it was.\nowlet hatch {where}")
    assert (scene.spot("Egg"), scene.forms("Egg")) == (spot, {"broken"})
    assert not scene.plan.opening.is_here(scene.ids["Owlet"])


@pytest.mark.parametrize(
    ("place", "text"), [("sea", "She gazed out to sea."), ("beach", "She saw foam on the sea.")]
)
def test_a_view_of_the_sea_needs_no_boat(planned, place, text):
    [scene] = planned(f"who girl\nplace {place}\n> {text}\nscene: {place}\ngirl look")
    assert scene.shown == {"Girl"}


def test_a_fish_is_caught_from_the_boat(planned):
    told = "> So it was.\nscene: lake\ngirl sit in boat\ngirl catch fish"
    [scene] = planned(f"who girl\nwho fish\nthing boat\nplace lake\n{told}")
    assert scene.spot("Girl") == "in Boat"


@pytest.mark.parametrize(
    ("deed", "is_inside"), [("wash van", False), ("walk to van", False), ("get out of van", True)]
)
def test_a_driver_who_must_come_to_the_vehicle_is_not_in_it(planned, deed, is_inside):
    [scene] = planned(f"who driver\nthing van\n> So it was.\ndriver {deed}")
    assert (scene.spot("Driver", at_first=True) == "in Van") == is_inside


def test_whoever_is_on_a_car_is_on_top_of_it(planned):
    [scene] = planned("who boy\nthing car\n> So it was.\nboy stand on car")
    assert scene.spot("Boy") == "on Car"


def test_what_a_later_scene_wants_is_not_put_down_for_a_hug(told):
    home, _ = told("mia take stick\n> So it went.\nmia hug dad", "scene: river; mia throw stick")
    assert home.spot("Stick") == "held by Mia"


def test_nobody_holds_whom_they_phone(told):
    [scene] = told("mia phone baby")
    assert scene.spot("Baby") is None


def test_what_has_only_been_named_is_where_it_is_taken_from(told):
    [scene] = told("soup be\n> So it went.\ndog knock soup off bed")
    assert scene.spot("Soup", at_first=True) == "on Bed"


def test_the_sun_is_not_drawn_among_the_stars(told):
    [scene] = told("scene: night;sun set;dog bark")
    assert all(scene.ids.get("Sun") not in world.stage for world in scene.plan.worlds)
    assert scene.ids["Dog"] in scene.plan.worlds[-1].stage
