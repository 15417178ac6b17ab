import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_models import Reformulator
from voicear_models.reformulating.scores import Scores
from voicear_models.reformulating.selection import fill, select
from voicear_text import Unit, count_words
from voicear_text.errors import VoicearError

PADDING = Unit(" ".join(["Chatter"] * 60) + ".")


def spoken(units, best, summary=None, **options):
    """Select among the units and a long one that nobody wants, so that the answer never fits whole."""
    units = [unit if isinstance(unit, Unit) else Unit(unit) for unit in units]
    scores = Scores(np.array([*best, 0.0]), np.array([*(summary or best), 0.0]))
    return select([*units, PADDING], scores, **options)


def test_it_stops_when_the_point_is_made_and_keeps_the_order():
    units = ["Good question.", "Oil keeps rust off.", "Wipe the blade with oil.", "My uncle had one."]
    assert spoken(units, [0.01, 0.01, 0.9, 0.01]).text == "Wipe the blade with oil."
    assert spoken(units, [0.01, 0.02, 0.9, 0.01], [0.1, 0.8, 0.9, 0.1]).indices == [1, 2]
    assert spoken(units, [0.01, 0.4, 0.5, 0.01], single=True).indices == [2]


def test_a_unit_that_leans_on_the_one_before_brings_it_along():
    assert spoken(["Hello.", "Salt draws out water.", "This keeps the fish sound."], [0, 0, 0.9]).indices == [1, 2]


def test_a_connective_is_dropped_when_what_it_answered_is_cut():
    assert spoken(["Some say so.", "However, frost kills the buds."], [0, 0.9]).text == "Frost kills the buds."


def test_a_stranded_unit_gives_way_to_a_good_one_that_stands_alone():
    units = [PADDING, "This keeps the fish sound.", "Salt preserves fish for months."]
    assert spoken(units, [0, 0.5, 0.4]).text == "Salt preserves fish for months."


def test_a_jump_needs_a_better_reason_than_the_next_sentence():
    units = [
        "Wipe the blade with oil.",
        "Any light oil will do.",
        "My uncle had one.",
        "Store the knife in a dry place.",
    ]
    assert spoken(units, [0.9, 0.03, 0, 0.03]).indices == [0, 1]
    assert spoken(units, [0.7, 0, 0, 0.3]).indices == [0, 3]


def test_nothing_is_put_before_a_stranded_unit():
    units = ["Sugar feeds the yeast.", PADDING, "This ruins the loaf."]
    assert spoken(units, [0.2, 0, 0.8]).text == "This ruins the loaf."


def test_a_scrap_is_neither_added_on_a_chance_nor_left_alone():
    units = ["We shall see.", "Most seeds sprout within a week."]
    assert spoken(units, [0.1, 0.8]).indices == [1]
    assert spoken(units, [0.9, 0.01]).indices == [0, 1]


def test_it_does_not_end_on_a_lead_in():
    lead_in = Unit("Run the following.", frozenset({"lead_in"}))
    assert spoken(["Restart the router at the wall.", lead_in], [0.3, 0.6]).text == "Restart the router at the wall."
    assert select([Unit("Restart the router at the wall."), lead_in], Scores(np.ones(2), np.ones(2))).indices == [0]


def test_an_answer_that_fits_is_only_cleaned():
    units = [Unit("Well."), Unit("However, it varies a lot."), Unit("Ask again.")]
    assert select(units, Scores(np.array([0, 1, 0]), np.zeros(3))).text == "Well. However, it varies a lot. Ask again."


def test_a_best_unit_over_the_limit_is_cut_at_a_clause_or_gives_way():
    chosen = spoken(["Soak the beans overnight in cold water, because dry ones cook slowly."], [1], max_words=10)
    assert (chosen.text, chosen.truncated) == ("Soak the beans overnight in cold water.", True)
    units = ["You can give a dog a small dose, but only if a vet has told you so.", "Ask a vet first."]
    assert spoken(units, [0.9, 0.1], max_words=10).text == "Ask a vet first."
    result = Reformulator.from_pretrained("lead")("Can I?", units[0], max_words=10)
    assert (result.text, result.reason) == ("", "no sentence fits in 10 words without changing its meaning")


def test_the_papers_rule_fills_the_budget_in_rank_order():
    assert fill([30, 20, 10, 2], [4, 3, 2, 1], 55) == [0, 1]
    assert fill([30, 70, 10], [1, 3, 2], 55) == [1]


UNITS = st.builds(
    lambda opening, length, marks: Unit(" ".join([opening, *["word"] * length]) + ".", frozenset(marks)),
    st.sampled_from(["This", "However,", "Flour", "They", "Yes,"]),
    st.integers(1, 70),
    st.sets(st.sampled_from(["lead_in", "incomplete", "list"]), max_size=1),
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.tuples(UNITS, st.floats(0, 1), st.floats(0, 1)), min_size=1, max_size=9),
    st.integers(1, 80),
    st.booleans(),
    st.booleans(),
)
def test_the_promises_hold_for_any_scores(scored, limit, single, probabilities):
    units, best, summary = zip(*scored, strict=True)
    chosen = select(units, Scores(np.array(best), np.array(summary), probabilities), limit, single)
    assert count_words(chosen.text) <= limit
    assert chosen.text or not any("lead_in" not in unit.marks and unit.words <= limit for unit in units)
    assert all("lead_in" not in units[index].marks for index in chosen.indices)
    assert chosen.indices == sorted(set(chosen.indices))
    if single or chosen.truncated:
        assert len(chosen.indices) <= 1
    if not chosen.truncated:
        assert chosen.text.lower().count("word") == sum(units[index].words - 1 for index in chosen.indices)


@pytest.mark.parametrize("answer", ["", " \n", "<pre><code>x = 1</code></pre>", '<img src="a.png" alt="a chart">'])
def test_nothing_speakable_gives_an_empty_result(answer):
    result = Reformulator.from_pretrained("lead")("Why?", answer)
    assert result.to_dict() == {
        "text": "",
        "words": 0,
        "truncated": False,
        "units": [],
        "verdict": None,
        "reason": "the answer has nothing speakable",
    }


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ((" ", "Yes."), "question is empty"),
        (("Why?", None), "answer must be text"),
        (("Why?" * 10_000, "Yes."), "limit"),
        (("Why?", "<p>Go on then.</p>" * 2500), "limit"),
        (("Why?", "Yes.", 0), "max_words"),
    ],
)
def test_bad_requests_are_refused_by_name(arguments, named):
    with pytest.raises(VoicearError, match=named):
        Reformulator.from_pretrained("lead")(*arguments)
