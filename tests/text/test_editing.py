import pytest

from voicear_text import split_units
from voicear_text.editing.empty import empty_clauses
from voicear_text.editing.pronouns import antecedent
from voicear_text.editing.steps import procedures
from voicear_text.editing.wording import opening_gaps, without

QUESTION = "Can I freeze rice?"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("As Sam said, cold rice keeps for a day.", "Cold rice keeps for a day."),
        ("To answer your question: it freezes well, as others have noted.", "It freezes well."),
        ("I agree with Sam, it freezes well.", "It freezes well."),
        ("Short answer: Yes, it freezes well.", "Yes, it freezes well."),
        ("Cool it within the hour, see this link for details.", "Cool it within the hour."),
        ("Can you freeze rice? Yes, for a month.", "Yes, for a month."),
        ("Brown rice: Brown rice keeps less long.", "Brown rice keeps less long."),
        ("See here for more information.", ""),
    ],
)
def test_a_clause_that_claims_nothing_goes(text, expected):
    assert without(text, empty_clauses(text, QUESTION)).text == expected


@pytest.mark.parametrize(
    "text",
    [
        "For children: Halve the dose each time.",
        "Warning: Never reheat it twice.",
        "I think it freezes well.",
        "As it cools, the starch hardens.",
        "Can you not freeze rice? Yes, you can.",
        "Use it as stated on the packet.",
        "See a doctor if it lasts.",
    ],
)
def test_conditions_hedges_and_warnings_stay(text):
    assert empty_clauses(text, QUESTION) == []


def test_spans_are_the_characters_that_are_spoken():
    text = "However, you can also freeze it."
    wording = without(text, opening_gaps(text))
    assert (wording.text, [text[slice(*span)] for span in wording.spans]) == (
        "You can freeze it.",
        ["you can ", "freeze it."],
    )
    text = "It is not only cheap but also quick."
    assert without(text, opening_gaps(text)).text == text


@pytest.mark.parametrize(
    ("before", "text", "phrase"),
    [
        ("Basmati rice is long and dry.", "It freezes well.", "Basmati rice"),
        ("The grains are long. They cook fast.", "They freeze well.", "The grains"),
        ("The grains are long.", "It freezes well.", None),
        ("Rice is dry, but the sauce is wet.", "It freezes well.", None),
        ("Rice is dry.", "It may be that ice forms.", None),
        ("The problem is the sauce.", "It splits when frozen.", None),
    ],
)
def test_a_pronoun_is_replaced_only_where_one_phrase_fits(before, text, phrase):
    found = antecedent(text, 0, before)
    assert (found and found[1]) == phrase


@pytest.mark.parametrize(
    ("lead", "is_procedure"), [("It is easy.", True), ("There are three good ways to try.", False)]
)
def test_steps_are_told_from_options(lead, is_procedure):
    item = "<li>{} the rice in the largest tray that you have at home, and wait a while.</li>"
    units = split_units(f"<p>{lead}</p><ol>{''.join(map(item.format, ['Spread', 'Chill', 'Freeze']))}</ol>")
    assert procedures(units) == [range(1, 4)] * is_procedure
