import ir_measures
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_datasets.metrics.ranks import retrieval_metrics
from voicear_datasets.metrics.retrieval_ranking import RetrievalRanking


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.permutations(range(14)), st.sets(st.integers(0, 13), min_size=1, max_size=4))
def test_agrees_with_ir_measures(scores, relevant):
    measures = {"map": ir_measures.AP, **{f"accuracy_at_{k}": ir_measures.Success @ k for k in (1, 5, 10)}}
    theirs = ir_measures.calc_aggregate(
        measures.values(),
        {"q": {str(place): 1 for place in relevant}},
        {"q": {str(place): float(score) for place, score in enumerate(scores)}},
    )
    assert retrieval_metrics(scores, relevant) == pytest.approx({name: theirs[m] for name, m in measures.items()})


def test_ties_count_against_the_system():
    assert retrieval_metrics([0, 0, 0, 0], [0])["map"] == 1 / 4
    assert retrieval_metrics([1, 1, 1, 0], [0, 1])["map"] == pytest.approx((1 / 2 + 2 / 3) / 2)


@pytest.mark.parametrize(("scores", "relevant"), [([1, float("nan")], [0]), ([1, 2], []), ([1, 2], [2]), ([1], [-1])])
def test_refuses_what_cannot_be_ranked(scores, relevant):
    with pytest.raises(ValueError, match=r"NaN|relevant"):
        retrieval_metrics(scores, relevant)


def test_the_evaluate_module_takes_the_mean_over_queries(tmp_path):
    metric = RetrievalRanking(cache_dir=str(tmp_path))
    found = metric.compute(predictions=[[0.9, 0.1], [0.3, 0.2, 0.1]], references=[[0], [2]], cutoffs=[1, 3])
    assert found == pytest.approx({"map": (1 + 1 / 3) / 2, "accuracy_at_1": 0.5, "accuracy_at_3": 1})
