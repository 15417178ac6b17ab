from fractions import Fraction
from math import prod

from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_datasets.ar.votes import Vote, aggregate, most_likely

SENTENCES = 6


def vote(best, summary, enough=True, clear=True):
    return Vote(best, enough, frozenset(summary), clear)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.frozensets(st.integers(0, SENTENCES - 1), min_size=1), min_size=1, max_size=7))
def test_summary_maximises_equation_1_whatever_the_order_of_votes(selections):
    p = [Fraction(sum(index in chosen for chosen in selections), len(selections)) for index in range(SENTENCES)]

    def likelihood(chosen):
        return prod(p[index] if index in chosen else 1 - p[index] for index in range(SENTENCES))

    winner = most_likely(selections)
    assert winner in selections
    assert likelihood(winner) == max(map(likelihood, selections))
    assert most_likely(selections[::-1]) == winner


def test_summary_is_one_labellers_selection_not_a_vote_per_sentence():
    label = aggregate([vote(0, {0, 1}), vote(1, {1, 2}), vote(0, {0, 2})])
    assert label.summary == [0, 1]  # A majority on each sentence would give all three, which nobody chose.
    assert label.references == [[0, 1], [1, 2], [0, 2]]


def test_long_selections_do_not_underflow():
    common, rare = frozenset(range(3000)), frozenset(range(3000, 5999))
    assert most_likely([rare, common, common]) == common


def test_majorities_and_agreement():
    label = aggregate([vote(2, {2}), vote(2, {2}, enough=False), vote(2, {2}, enough=False), vote(0, {0}, clear=False)])
    assert (label.best, label.enough, label.clear, label.agreement) == (2, False, True, 0.75)
    assert aggregate([vote(1, {1})]).agreement is None


def test_a_tie_goes_to_the_sentence_in_more_summaries_then_to_the_earlier():
    assert aggregate([vote(0, {0, 3}), vote(3, {3})]).best == 3
    assert aggregate([vote(3, {3}), vote(1, {1})]).best == 1


def test_votes_for_an_unspoken_sentence_are_not_given_to_the_runner_up():
    places = [None, 0, 0]
    label = aggregate([Vote(best, None, frozenset({best})).carried(places) for best in (0, 0, 2)])
    assert (label.best, label.enough) == (None, False)
