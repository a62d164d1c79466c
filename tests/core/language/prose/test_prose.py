import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import CraftError
from core.language.genre import is_a_story
from core.language.prose.model import StoryModel
from core.language.reader import Reader
from core.language.script import Script, parse
from core.story.story import Story


@pytest.fixture(scope="module")
def reader(encoder):
    return Reader(encoder)


@pytest.fixture(scope="module")
def story(reader):
    return lambda text: reader.story(parse(text))


def cast(story):
    return {each.name: each.common_noun for each in story.entities if each.is_being}


def events(story):
    """Each as "actor action object relation target", by their names."""
    names = {each.id: each.name for each in story.entities}
    return [
        " ".join(
            filter(
                None,
                (
                    names.get(each.actor),
                    each.action,
                    names.get(each.object),
                    each.relation,
                    names.get(each.target),
                ),
            )
        )
        for sentence in story.sentences
        for each in sentence.events
    ]


def said(story):
    return [
        (story.by_id[event.actor].name, words.of(sentence.text))
        for sentence in story.sentences
        for event in sentence.events
        for words in event.speech
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "There was once a girl called Thandeka. She fed a goat. The girl sang, and it ran off.",
            {"Thandeka": "girl", "Goat": "goat"},
        ),
        (
            "Peter Moss opened the gate. Mrs. Moss came out and waved. Mr. Moss hugged her.",
            {"Peter Moss": "man", "Mrs. Moss": "woman"},
        ),
        (
            "I am called Ada. I had a dog, and his name was Pickle. I fed him and he barked.",
            {"Ada": "girl", "Pickle": "dog"},
        ),
        (
            "An old man sat by a tree. He wished that he had a horse, but he never bought one.",
            {"Man": "man"},
        ),
        (
            "A fox met a crow. The fox ran as fast as a tiger. The crow flew up and laughed.",
            {"Fox": "fox", "Crow": "crow"},
        ),
        (
            "Monday: A boy fed a duck.\n\nTuesday: He ran and fell.\n\nMoral: Never hurry.",
            {"Boy": "boy", "Duck": "duck"},
        ),
    ],
)
def test_the_cast_is_those_who_are_there_once_each(story, text, expected):
    assert cast(story(text)) == expected


def test_members_are_picked_out_of_their_group(story):
    read = story(
        "Two frogs sat on a log. The first frog jumped. The second frog sang. The first frog swam."
    )
    group, first, second = (each for each in read.entities if each.is_being)
    assert (group.count, first.group, second.group) == (2, group.id, group.id)
    assert events(read)[1:] == ["First frog jump", "Second frog sing", "First frog swim"]


def test_things_of_one_noun_are_told_apart_by_their_looks(story):
    read = story("Ada found a red ball. Ivo found a blue ball. A dog took the red ball.")
    assert events(read)[-1] == "Dog take Ball"
    assert [each.adjectives for each in read.entities if each.noun == "ball"] == [
        ("red",),
        ("blue",),
    ]


def test_prepositions_particles_and_lists_are_taken_as_written(story):
    read = story("Ada and Ivo crawled under a table. A cat jumped off a chair. It fell asleep.")
    assert events(read) == [
        "Ada crawl under Table",
        "Ivo crawl under Table",
        "Cat jump off Chair",
        "Cat sleep",
    ]


@pytest.mark.parametrize(
    "who",
    [
        "girl",
        pytest.param("hen", marks=pytest.mark.xfail(reason='"she" goes to the fox', strict=True)),
    ],
)
def test_speech_finds_its_speaker(story, who):
    read = story(
        f"A {who} met a fox, who bowed.\n\n'Where are you going?' asked the fox.\n\n"
        "'To the mill,' she said, and she ran away."
    )
    assert said(read) == [("Fox", "Where are you going?"), (who.title(), "To the mill,")]


def test_a_child_needs_no_stops_or_quotation_marks(story):
    read = story(
        "i went to the shop with my dad and then he said do you want a cake and i said yes please"
    )
    assert said(read) == [("Dad", "do you want a cake"), ("Me", "yes please")]


def test_the_place_changes_when_the_story_moves(story):
    read = story(
        "Ada ate a cake in the kitchen. Then she walked to the beach. She swam and played."
    )
    assert [each.place and read.by_id[each.place].noun for each in read.sentences] == [
        "kitchen",
        "beach",
        None,
    ]


def test_a_later_scene_means_the_people_of_the_earlier_ones(reader, story):
    earlier = story("Ada met a wolf. He growled at her, but she did not run.")
    later = reader.story(Script.of_caption("The wolf sat down, and she laughed."), earlier)
    assert cast(later) == cast(earlier)
    assert events(later) == ["Wolf sit down", "Ada laugh"]


def test_a_word_that_may_mean_either_is_marked_with_the_other(story):
    read = story("Ivo and Ben sat on a wall. Ivo looked at Ben. Ben looked at Ivo. Later he fell.")
    last = read.sentences[-1]
    [doubt] = last.doubts
    assert doubt.words.of(last.text) == "he"
    assert {read.by_id[each].name for each in (doubt.entity, *doubt.others)} == {"Ivo", "Ben"}


WORDS = (
    "I we Ada Mr. the a 2 fox of said ran to and then 's . , ! \" ' — \n Monday: Ivo: 狐 \U0001f98a"
)


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=25))
def test_any_text_is_kept_whole_and_every_id_is_declared(reader, words):
    text = " ".join(["I ran but I fell", *words])
    read = reader.story(Script.of_caption(text))
    assert read.text == text
    assert {entity for each in read.sentences for entity in each.entities} <= read.by_id.keys()


def test_weights_of_another_kind_are_refused(tmp_path):
    (tmp_path / "weights").write_text("none")
    with pytest.raises(CraftError, match="damaged or of another kind"):
        StoryModel.load(tmp_path / "weights")


class TestWithoutTheStoryEncoder:
    TALE = "A fox saw a crow. It sang, but the fox ran away."

    def test_a_story_is_read_by_the_rules_with_one_warning(self, reader, hub):
        read = reader.story(parse(self.TALE))
        [notice] = (notice for each in read.sentences for notice in each.notices)
        assert hub.requests and "`craft models add`" in notice.message
        assert set(cast(read)) == {"Fox", "Crow"}

    def test_a_caption_starts_no_download(self, reader, hub):
        assert reader.read(self.TALE).entities
        assert not hub.requests


def test_whoever_holds_a_piece_of_something_holds_that(story):
    told = story("One day a hen sat on a wall. She held a piece of bread. A dog came and barked.")
    assert "Hen hold Bread" in events(told)


def test_we_is_never_a_crowd_of_strangers(story):
    read = story("All of us went to the park. Then I sat on a bench, and I ate an apple.")
    assert [each.count for each in read.entities if each.is_being] == [1]


def test_a_voice_is_heard_and_not_drawn(story):
    read = story('An old man sat in a cave. He heard a voice. "Go home!" said the voice. He ran.')
    assert cast(read) == {"Man": "man"}
    assert [e.action for each in read.sentences for e in each.events if e.speech] == ["voice"]


def test_words_after_a_colon_are_those_of_whoever_was_about_to_speak(story):
    read = story('A mouse met a cow. The mouse bowed, and said:\n\n"Please, cow, give me milk."')
    assert said(read) == [("Mouse", "Please, cow, give me milk.")]


def test_whoever_comes_with_something_has_it(story):
    read = story("One day a girl met a man with a basket. She smiled, but he walked on.")
    assert {"Man have Basket", "Man carry Basket"} & {*events(read)}


def test_what_a_child_had_is_in_their_hand(story):
    read = story("yesterday we went to the fair and i had a lollipop. it was the best day ever")
    assert any(each.startswith("Me") and each.endswith("Lollipop") for each in events(read))


def test_a_hat_that_is_taken_was_on_its_owner(story):
    read = story("One day a farmer walked home. A monkey snatched his hat, but he only laughed.")
    assert "Farmer have Hat" in events(read)


def test_an_object_may_follow_a_particle(story):
    assert "Goat eat Cabbage" in " ".join(
        events(story("A goat came to a farm. It was hungry, so it ate up the cabbage and ran."))
    )


def test_names_say_who_is_old_and_who_is_a_cub(story):
    read = story("Nani was in the woods. She met Mummy Fox and Baby Fox, but she did not run.")
    traits = {each.name: {*each.adjectives, each.pronoun} for each in read.entities}
    assert {"old", "she"} <= traits["Nani"]
    assert "she" in traits["Mummy Fox"] and "baby" in traits["Baby Fox"]


def test_a_run_on_story_is_cut_at_its_clauses_and_may_go_to_the_moon(story):
    read = story(
        "i was in the garden with my dog and then a big rocket came down by the tree and then "
        "we got in the rocket and flew to the moon and we ate a cake"
    )
    last = read.sentences[-1]
    assert (last.text, read.by_id[last.place].noun) == ("and we ate a cake", "moon")


def test_who_is_named_before_a_gift_receives_it(story):
    assert "Farmer give Apple to Horse" in events(
        story("A farmer had a horse. It was hungry, so he gave the horse an apple, and it ate.")
    )


def test_the_mother_of_young_animals_is_grown(story):
    read = story("Three piglets were lost, but their mother found them, so they ran home.")
    assert cast(read)["Mother"] == "pig"


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("A little otter was sad, so she cried. Then Daddy came and hugged her.", ["otter"] * 2),
        ("A bear cub was lost, so he cried. Then Mum came and hugged him.", ["bear"] * 2),
        ("A wolf was hungry, so he howled. Then Granny came and shouted.", ["wolf", "woman"]),
        (
            "A goose left her pond, but she came back. A gosling woke. It ran to its mother.",
            ["goose", "gosling"],
        ),
        ("A kitten broke a cup, but it hid. Then Mum came in and frowned.", ["kitten", "woman"]),
        (
            "A farmer had a dog, but it slept all day. So one day its master shouted.",
            ["farmer", "dog"],
        ),
        (
            "A king had a son, but he was lazy. One day the son ran to his father.",
            ["king", "prince"],
        ),
        (
            "Three sheep saw a wolf, but it left. “Good!” said one of the sheep.",
            ["sheep", "wolf", "sheep"],
        ),
    ],
)
def test_a_relative_or_a_master_is_whom_the_story_has_made_likely(story, text, drawn):
    assert is_a_story(parse(text), Story())
    assert list(cast(story(text)).values()) == drawn


@pytest.mark.parametrize(("state", "dies"), [("dead tired", False), ("dead inside a hut", True)])
def test_dead_may_only_mean_very(story, state, dies):
    read = story(f"A mule walked all day, but nobody came. At last he was {state}.")
    assert any(event.action == "die" for event in read.events) == dies


def test_what_is_about_to_happen_does_not(story):
    read = story("A heron caught a frog. He was about to eat it, but then a dog barked.")
    assert not [each for each in events(read) if " eat" in each]


def test_an_animals_mother_is_of_its_species_and_a_milkmaid_is_no_cow(story):
    read = story("A little goat ran to his mother. A milkmaid came and milked a cow, but it ran.")
    assert (cast(read)["Mother"], cast(read)["Milkmaid"]) in (
        ("goat", "milkmaid"),
        ("goat", "woman"),
    )


def test_a_bowl_of_soup_is_one_thing(story):
    read = story("Ada was hungry, so she took a bowl of soup. Then she ate the soup in the bowl.")
    assert [each.common_noun for each in read.entities if each.is_portable] == ["soup"]


def test_a_name_that_barks_is_a_dog(story):
    read = story("Mia went to the park with Bongani. Bongani barked, and then he ran to the gate.")
    assert cast(read) == {"Mia": "girl", "Bongani": "dog"}


def test_a_toads_neighbours_and_the_victor_of_two_hens_are_no_people(story):
    read = story(
        "A toad called to his neighbours, but they hid. Two hens fought, and the victor flew off."
    )
    assert set(cast(read).values()) == {"toad", "hen"}


def test_what_is_in_a_beak_is_held(story):
    read = story(
        "A crow sat in a tree with a piece of cheese in her beak. A fox came, but she hid."
    )
    assert {"Crow have Cheese", "Crow hold Cheese"} & {*events(read)}


def test_a_speech_goes_on_after_its_tag_with_no_doubt(story):
    read = story('A cat caught a bird. "Spare me!" begged the bird. "I am thin." But it did not.')
    assert [name for name, _ in said(read)] == ["Bird", "Bird"]
    assert not any(doubt.words.of(read.text) == "I am thin." for doubt in read.doubts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A mole sat on a log and was caught by an owl, but he got away.", "Owl catch Mole"),
        ("A Hare, chased by two dogs, hid himself under a cart, but they ran on.", "Hare hide"),
        ("A cart hit a rock, and the farmer was thrown into a pond, but he swam.", "Farmer fall"),
        ("A bear met a badger. He sat down, but then he turned to the badger.", "Bear turn"),
        ("A cook had a duck. It ran, but at last he caught it. Then he ate it.", "Cook eat Duck"),
        ("Ada had no shoes, so her aunt took her to the market.", "Aunt lead Ada"),
        ("Ada and Ivo were hungry, so their aunt handed them plums.", "Aunt give Plum to Ivo"),
        ("A hen saw a wolf, but she hid. The wolf ate some of the girl's plums.", "Wolf eat Plum"),
        ("A boy was cross, so he threw down his hat, and then he ran.", "Boy throw Hat"),
        ("A stoat was in a snare, but at last he managed to get free.", "Stoat break-free"),
        ("A cow had no grass, so she grew thinner, but nobody came.", "Cow shrink"),
        ("One day an old man fell ill, but nobody came, so he wept.", "Man lie"),
    ],
)
def test_an_event_agrees_with_the_grammar_of_its_sentence(story, text, expected):
    assert is_a_story(parse(text), Story())
    assert [each for each in events(story(text)) if each.startswith(expected)]


@pytest.mark.parametrize(
    ("text", "absurd"),
    [
        ("A Boar ran, but he was pierced by a spear, and then he was killed.", "Boar kill"),
        ("Ada came home, but she was late. The rice was cooked in a pot.", "Rice cook"),
        ("A goat did not like the herd, so she broke away from it and ran.", "break"),
        ("A boy met a ram. He was cross, so he broke one of his horns.", "break Ram"),
        ("A lion met a fox. Then the lion turned to the fox, but it ran.", "become"),
        ("Ada was glad, so she went out with her aunt. They enjoyed the butterflies.", "eat"),
        ("A hare met a mole, so they set up as bakers, but they soon quarrelled.", "sink"),
    ],
)
def test_nobody_does_what_they_cannot_or_comes_to_harm_by_a_guess(story, text, absurd):
    assert is_a_story(parse(text), Story())
    assert not [each for each in events(story(text)) if absurd in each]


def test_a_pot_of_honey_is_one_thing(story):
    read = story("A bear had a pot of honey. He was hungry, so he ate the honey, and then slept.")
    assert [each.common_noun for each in read.entities if each.is_portable] == ["pot"]
    assert "Bear eat Honey" in events(read)


def test_a_named_river_is_nobody(story):
    read = story(
        "River Moro wandered past a farm. A goat came to River Moro, but it did not drink."
    )
    assert [each.name for each in read.entities if not each.is_place] == ["Goat"]


def test_the_kid_of_a_fable_is_a_goat(story):
    read = story("A Kid stood on a wall. He saw a Wolf, but he only laughed at him.")
    assert cast(read) == {"Kid": "baby goat", "Wolf": "wolf"}


def test_a_near_thing_does_not_happen_and_what_is_in_a_stomach_was_eaten(story):
    told = events(
        story(
            "A greedy pig found a bun. He ran to it and nearly fell. "
            "Soon the bun was lying in the pig's belly."
        )
    )
    assert told[-1] == "Pig eat Bun"
    assert not any("fall" in each for each in told)


def test_knees_and_heels_say_how_someone_moves(story):
    read = story("A miller met a giant. He fell on his knees. Then the miller took to his heels.")
    assert events(read)[-2:] == ["Miller kneel", "Miller flee"]
