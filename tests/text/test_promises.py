"""Properties that hold for any answer."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_text import MARKS, Unit, count_words, split_units
from voicear_text.shorten import shorten
from voicear_text.speech import is_closed

quick = settings(derandomize=True, max_examples=300, deadline=None, database=None)

FRAGMENTS = [
    *[
        "<p>",
        "</p>",
        "<b>",
        "</b>",
        "<li>",
        "<ul>",
        "<br>",
        "<pre>",
        "</pre>",
        "<code>",
        "</code>",
        "<sup>",
        "</sup>",
        "<blockquote>",
        "<img>",
        "&amp;",
        "&#983040;",
    ],
    *[
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "*",
        "**",
        "_",
        "`",
        "```",
        "#",
        ">",
        "<",
        "|",
        "\\",
        "$",
        "$$",
        "^",
        "~",
        "/",
        "-",
        "--",
        ":",
        ";",
        ",",
        ".",
        "...",
        "!",
        "?",
        '"',
        "'",
        "=",
        "+",
        "%",
        "°",
        "🎉",
        ":-)",
        "½",
        "²",
        "é",
    ],
    *[
        r"http://example.org/a",
        r"www.example.org",
        r"\frac{1}{2}",
        r"\alpha",
        r"Yes",
        r"No",
        r"Edit",
        r"TL;DR",
        r"tea",
        r"not",
        r"x",
        r"5",
        r"0.5",
        r"12",
        r"kg",
        r"e.g.",
    ],
    *[" ", " ", " ", "\n", "\n\n", "    "],
]
soup = st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join)


@quick
@given(soup | st.text())
def test_nothing_but_words_and_punctuation_reaches_the_voice(answer):
    for unit in split_units(answer):
        assert not re.search(r"[<>()\[\]{}*_`#|\\$^~/=+%°&@🎉\ue000-\uf8ff\U000f0000-\U0010ffff]", unit.text)
        assert "example.org" not in unit.text
        assert is_closed(unit.text)
        assert unit.marks <= set(MARKS)
        assert all(any(character.isalnum() for character in word) for word in unit.text.split(" "))


@quick
@given(soup, st.integers(1, 12))
def test_a_shortened_unit_is_a_start_of_it_within_the_limit(answer, limit):
    for unit in split_units(answer):
        text = shorten(unit, limit)
        assert count_words(text) <= limit
        assert "".join(re.findall(r"\w", unit.text)).startswith("".join(re.findall(r"\w", text)))


FACTS = st.one_of(
    st.sampled_from(["not", "never", "no", "without", "cannot", "flour", "water"]).map(lambda word: (word, word)),
    st.builds(
        lambda sign, number, unit: (sign[0] + unit[0].format(number), f"{sign[1]}{number} {unit[1]}"),
        st.sampled_from([("", ""), ("-", "minus "), ("−", "minus "), ("+", "plus "), ("~", "about ")]),
        st.integers(2, 10**7).map(str) | st.sampled_from(["0.5", "12.125", "1,500"]),
        st.sampled_from(
            [
                ("{}%", "percent"),
                ("{} °C", "degrees Celsius"),
                ("{}kg", "kilograms"),
                ("€{}", "euros"),
                ("${}", "dollars"),
            ]
        ),
    ),
)
DRESS = st.sampled_from(["{}", "<b>{}</b>", '<a href="http://example.org">{}</a>', "{} (see here)", "{} 🎉"])
FRAME = st.sampled_from(["{}", "<p>{}</p>", "> {}", "- {}", "<h2>{}</h2>", "Note:\n\n{}\n\n```\ncode\n```"])


@quick
@given(st.lists(st.tuples(FACTS, DRESS), min_size=1, max_size=12), FRAME)
def test_negations_numbers_signs_and_units_are_all_said_in_order(facts, frame):
    sentence = "Take " + " then ".join(dress.format(written) for (written, _), dress in facts) + "."
    expected = "Take " + " then ".join(spoken for (_, spoken), _ in facts) + "."
    assert " ".join(unit.text for unit in split_units(frame.format(sentence))).removeprefix("Note: ") == expected


def test_words_are_counted_as_spoken():
    assert split_units("5% at 20°C") == [
        Unit("5 percent at 20 degrees Celsius.", frozenset({"block_start"}), "5% at 20°C")
    ]
    assert split_units("5% at 20°C")[0].words == 6
