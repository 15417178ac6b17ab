import pytest

from voicear_text import MAX_ANSWER_CHARS, split_units
from voicear_text.errors import VoicearError

LONG = "Loosen the soil around the roots with a fork before you lift the plant out of the bed."


def texts(answer):
    return [unit.text for unit in split_units(answer)]


@pytest.mark.parametrize(
    "answer",
    [
        "<p>Pack these:</p><ul><li>a map</li><li>a torch</li></ul><p>Leave <b>early</b>\nin May.</p>",
        "Pack these:\n\n* a map\n* a torch\n\nLeave **early** in May.",
        "Pack these:\r\n\r\n1. a map\r\n2. a torch\r\n\r\nLeave <b>early</b> in May.",
        "Pack these:\n• a map\n• a torch\n\nLeave early\nin May.",
        "<p>Pack these:<br>a map<br>a torch</p><p>Leave early<br>in May and do not wait for the warm weather.</p>",
        "    Pack these:\n    - a map\n    - a torch\n\n    Leave early in May.",
    ],
)
def test_every_format_gives_the_same_units(answer):
    packing, leaving = split_units(answer)
    assert packing.text == "Pack these: a map, a torch."
    assert "list" in packing.marks
    assert leaving.text.startswith("Leave early in May")


def test_only_long_blocks_are_split():
    assert texts("Dig it up. Then replant it.") == ["Dig it up. Then replant it."]
    first, second = split_units(f"{LONG} {LONG}")
    assert ("block_start" in first.marks, "block_start" in second.marks) == (True, False)


def test_a_lead_in_joins_only_the_start_of_long_items_and_quotes():
    for body in (f"- {LONG} {LONG}\n- {LONG}", f"> {LONG} {LONG} {LONG}"):
        assert texts(f"The book says:\n\n{body}") == [f"The book says: {LONG}", LONG, LONG]


def test_a_very_long_list_becomes_several_units_and_loses_no_item():
    units = split_units("".join(f"<li>bean {number}</li>" for number in range(100)))
    assert max(unit.words for unit in units) <= 55
    assert " ".join(unit.text for unit in units).lower().count("bean") == 100


def test_a_closing_lead_in_does_not_spoil_the_sentences_before_it():
    answer, lead_in = split_units("Lime is enough. It looks like this\n\n![](a.png)")
    assert (answer.text, "lead_in" in answer.marks, "lead_in" in lead_in.marks) == ("Lime is enough.", False, True)


def test_a_bare_verdict_stays_with_its_reason():
    assert texts(f"<p>No.</p><p>{LONG}</p>") == [f"No. {LONG}"]


@pytest.mark.parametrize(
    ("answer", "spoken"),
    [
        ("## Pruning\n\nCut it *hard*!", ["Pruning: Cut it hard!"]),
        ("## TL;DR\n\nDon't.", ["In short: Don't."]),
        ("Short answer: never.\n\nLong answer: it rots.", ["In short: never.", "It rots."]),
        ("Update the app.\n\n**EDIT 2:** it works.", ["Update the app.", "It works."]),
        ("Great question! Use lime.\n\nHope this helps! Cheers", ["Use lime."]),
        ("Use lime.\n\nSource: [a blog](http://example.org)\n\nhttp://example.org/b", ["Use lime."]),
        ("Use lime.\n\nReferences:\n\n1. Smith, Soils\n\nThen water it.", ["Use lime.", "Then water it."]),
        ("Use lime.\n\n```\nlime --all\n```\n\n| a | b |\n|-|-|\n| 1 | 2 |", ["Use lime."]),
        ("Use lime.\n\n    It is the cheapest of them all.", ["Use lime.", "It is the cheapest of them all."]),
        ("Use lime.\n\nif (x == 1) { go(); }", ["Use lime."]),
        ("The sign says 出口 in red.", ["The sign says a foreign word in red."]),
        ("مرحبا بالعالم", ["مرحبا بالعالم."]),
        ("1984. That was the year.", ["1984. That was the year."]),
        ("(Only in winter.)", ["Only in winter."]),
        ("The chart is at http://example.org/c.", ["The chart is at a website."]),
        ("Lime helps a lot, http://example.org/c Chalk does too.", ["Lime helps a lot. Chalk does too."]),
        ("Lime helps.12 Chalk works.13", ["Lime helps. Chalk works."]),
        ("Type\n\n    lime(1)\n\nto start it.", ["Type some code to start it."]),
        ("Thanks!", ["Thanks!"]),
        ("just water it and wait", ["Just water it and wait."]),
        ("<p>Stop <b>when <i>x<y holds</p><a href='http://exa", ["Stop when x is less than y holds."]),
        ("<p>Fine.</p><script>alert(1)</script><!-- hidden -->", ["Fine."]),
    ],
)
def test_what_is_said_of_a_post(answer, spoken):
    assert texts(answer) == spoken


@pytest.mark.parametrize(
    "answer", ["", " \n", "<pre><code>x = 1</code></pre>", "![a cat](cat.png)", "🎉", "<p>---</p>"]
)
def test_nothing_speakable_gives_no_units(answer):
    assert split_units(answer) == []


@pytest.mark.parametrize(
    ("answer", "marks"),
    [
        ("Use **lime**.", {"bold"}),
        ("Use *lime* or [chalk](http://example.org).", {"italic", "link"}),
        ("> Use `lime`.", {"quote", "code"}),
        ("# Lime is the cheapest way to do it", {"heading"}),
        ("Edit: use lime.", {"edited"}),
        ("Run the following:\n\n    lime(1)", {"lead_in", "code"}),
        ("It looks like this:\n\n![](a.png)", {"lead_in"}),
        ("You can reset the timer from its settings page:\n\n![](a.png)", set()),
        ("The shop has many examples of tools for that:\n\n![](a.png)", set()),
        ("The table shows it.\n\n| a |\n|-|\n| 1 |", {"lead_in"}),
        ("It is pronounced /ˈkʌlə/.", {"lead_in"}),
        ("Then $\\int_0^1 f$ is small.", {"incomplete"}),
        ("Type\n\n    lime(1)\n\nto start it.", {"incomplete", "code"}),
    ],
)
def test_marks(answer, marks):
    (unit,) = split_units(answer)
    assert unit.marks - {"block_start"} == marks


def test_units_missing_from_the_first_revision_are_edited():
    units = split_units("<p>Use <b>lime</b> in the autumn.</p><p>Chalk works too.</p>", "Use **lime** in the autum.")
    assert ["edited" in unit.marks for unit in units] == [False, True]


def test_source_is_the_visible_text():
    (unit,) = split_units("<p>Use 5% <code>a[0]</code> (or more).</p>")
    assert unit.source == "Use 5% a[0] (or more)."


def test_a_long_answer_is_read_to_its_end():
    assert texts(f"{LONG} " * 350) == [LONG] * 350


@pytest.mark.parametrize("answer", ["a" * (MAX_ANSWER_CHARS + 1), "<div>" * 5000, "> " * 5000 + "a"], ids=len)
def test_past_the_limits_it_refuses(answer):
    with pytest.raises(VoicearError, match=r"limit|nests"):
        split_units(answer)
