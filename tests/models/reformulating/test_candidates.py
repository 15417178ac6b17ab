import re

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_models.reformulating.candidates import propose
from voicear_models.reformulating.critic.alignment import align
from voicear_models.reformulating.scores import Scores
from voicear_text import Unit, count_words
from voicear_text.editing.steps import MORE_STEPS

PADDING = Unit(" ".join(["Chatter"] * 60) + ".")


def proposed(units, best, max_words=55, single=False):
    units, best = [unit if isinstance(unit, Unit) else Unit(unit) for unit in units], np.array(best, float)
    return [reply.text for reply in propose("Why?", units, Scores(best, best), max_words, single)]


def test_replies_are_sets_of_units_edited_for_their_place():
    units = ["Salt is the old way.", "However, it makes fish tough.", "As Sam said, ice works.", PADDING]
    assert {
        "Salt makes fish tough.",
        "Salt is the old way. However, it makes fish tough.",
        "Salt is the old way. Ice works.",
    } <= set(proposed(units, [0.3, 0.4, 0.3, 0]))


def test_an_answer_that_fits_keeps_all_that_it_claims():
    assert proposed(["Tighten the nut.", "Never do this on a gas line.", "See this link."], [1, 0, 0]) == [
        "Tighten the nut. Never do this on a gas line."
    ]


def test_steps_are_given_whole_or_say_that_more_follow():
    marks = frozenset({"step", "block_start"})
    steps = [Unit(f"{verb} the beans for ten minutes.", marks) for verb in ("Soak", "Boil", "Simmer")]
    texts = proposed([*steps, PADDING], [0.2, 0.6, 0.2, 0], max_words=18)
    whole = [" ".join(step.text for step in steps[:count]) for count in (1, 2, 3)]
    assert sorted(texts) == sorted([f"{whole[0]} {MORE_STEPS}", f"{whole[1]} {MORE_STEPS}", whole[2]])


def test_a_unit_that_cannot_be_cut_gives_way_to_an_unlikely_one():
    assert proposed([PADDING] * 4 + ["Ask a vet."], [4, 3, 2, 1, 0]) == ["Ask a vet."]
    assert proposed([PADDING], [1]) == []


def test_a_judged_text_is_found_again_in_the_units():
    units = [Unit("Salt is old."), Unit("We tried it."), Unit("However, it makes fish tough, sadly.")]
    reply = align("Salt is old. Brine makes fish tough.", units)
    assert [(part.unit, part.text, part.spans) for part in reply.parts] == [
        (0, "Salt is old.", ((0, 12),)),
        (2, "Brine makes fish tough.", ((12, 29),)),
    ]
    assert align("Nothing alike.", units).parts == ()


OPENINGS = ["However,", "As Sam said,", "You can also", "Flour is fine.", "It", "See this link.", "Stir the"]
UNITS = st.builds(
    lambda opening, length, tail, marks: Unit(f"{opening} {'word ' * length}end{tail}.", frozenset(marks)),
    st.sampled_from(OPENINGS),
    st.integers(0, 40),
    st.sampled_from(["", ", because it is so", ", but only if it rains", ", as others have said"]),
    st.sets(st.sampled_from(["lead_in", "step", "block_start"])),
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(UNITS, st.floats(0, 1)), min_size=1, max_size=10), st.integers(1, 80), st.booleans())
def test_every_candidate_keeps_the_promises(scored, limit, single):
    units, best = zip(*scored, strict=True)
    for reply in propose("Why?", units, Scores(np.array(best), np.array(best)), limit, single):
        assert 0 < count_words(reply.text) <= limit
        assert reply.indices == sorted(set(reply.indices))
        assert len(reply.parts) == 1 or not single
        for part in reply.parts:
            unit = units[part.unit]
            assert "lead_in" not in unit.marks
            assert ("only if it rains" in part.text) == ("only if it rains" in unit.text)
            own = re.findall(r"\w+", "".join(unit.text[slice(*span)] for span in part.spans).lower())
            assert re.findall(r"\w+", part.text.removesuffix(MORE_STEPS).lower())[-len(own) :] == own
