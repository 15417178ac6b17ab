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
        ("Workaround: Freeze it in flat bags.", "Freeze it in flat bags."),
        ("Here's some basic info: Rice: Rice is a grain.", "Rice is a grain."),
        ("Allergies: Most people with allergies can eat it.", "Most people with allergies can eat it."),
        ("Brown rice. Brown rice keeps less long.", "Brown rice keeps less long."),
        ("The short answer is that it freezes well.", "It freezes well."),
        ("However, as kim42 points out, it dries out.", "However, it dries out."),
        ("So to answer your question, it freezes well.", "So it freezes well."),
        ("As others have suggested it freezes well.", "It freezes well."),
        ("The trick is, as you suggest, to cool it fast.", "The trick is to cool it fast."),
        ("It keeps, but as I said, it dries out.", "It keeps, but it dries out."),
        ("I would like to add on to Kim's answer: it dries out.", "It dries out."),
        ("It keeps for a month, I hope this helps.", "It keeps for a month."),
        ("It keeps for a month. Link.", "It keeps for a month."),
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
        "Possible solution: Freeze it in flat bags.",
        "Myth: Rice cannot be frozen. Fact: It freezes well.",
        "Brown rice: It keeps less long than other brown rice.",
        "As research suggests, cold rice is healthier.",
        "As you said it was warm, throw it away.",
        "Cook it exactly as Sam said.",
        "It has the same faults as Sam mentioned.",
        "Avoid sticky kinds, such as the Thai states.",
    ],
)
def test_conditions_hedges_and_warnings_stay(text):
    assert empty_clauses(text, QUESTION) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("As a consequence, the rice dries out.", "The rice dries out."),
        ("Or more precisely, the starch hardens.", "The starch hardens."),
        ("For example, if it smells, throw it away.", "If it smells, throw it away."),
        ("Option 2: Freeze it in flat bags.", "Freeze it in flat bags."),
        ("Also, as Sam said, the rice dries out.", "The rice dries out."),
        ("Or you can freeze it.", "You can freeze it."),
        ("Or, the freezer is broken.", None),
        ("For example, take 5 tablets.", None),
        ("That is, unless it was left out.", None),
        ("Similarly to the beans, rice swells.", None),
        ("Then you throw it away.", None),
        ("Option 1: Freeze it in bags. Option 2: Dry it.", None),
    ],
)
def test_an_opening_that_only_ties_to_an_unspoken_sentence_goes(text, expected):
    assert without(text, opening_gaps(text, empty_clauses(text, QUESTION))).text == (expected or text)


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
        ("Basmati, also called pilau rice, is long.", "It's grown in India.", "Basmati is"),
        ("Generally, the grains are long.", "They're dry as well.", "The grains are"),
        ("Basmati is long.", "Its scent is nutty.", "Basmati's"),
        ("The grains are long.", "Their scent is nutty.", "The grains'"),
        ("Ada Lane has farmed for years.", "She grows basmati.", "Ada Lane"),
        ("Ada has a sister.", "She grows basmati.", None),
        ("Rice is dry.", "Its because of the starch.", None),
        ("The rice is clean.", "It's the pot at fault.", None),
        ("Lids are made to fit.", "They put them on at night.", None),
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
