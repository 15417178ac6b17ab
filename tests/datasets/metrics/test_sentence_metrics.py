"""The reformulation metrics against independent implementations."""

import evaluate
import ir_measures
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from scipy import stats
from sklearn import metrics as sk

from voicear_datasets.metrics import sentence_ranking, sentence_selection, summary_rouge
from voicear_datasets.metrics.rouge import rouge_metrics
from voicear_datasets.metrics.sentences import ranking_metrics, selection_metrics
from voicear_datasets.metrics.uncertainty import bootstrap_interval, mean, paired_p_value

TEXTS = st.lists(st.sampled_from(["The", "the", "cat's", "mat,", "2.5", "sat", "on_it", "--"]), max_size=15).map(
    " ".join
)


def test_ranking_matches_ir_measures_and_scikit_learn(tmp_path):
    rng = np.random.default_rng(0)
    scores, best = rng.random((60, 8)), rng.integers(0, 8, 60)
    ours = sentence_ranking.SentenceRanking(cache_dir=str(tmp_path)).compute(predictions=scores, references=best)
    measures = {"p_at_1": ir_measures.P @ 1, "ndcg_at_3": ir_measures.nDCG @ 3, "ndcg_at_5": ir_measures.nDCG @ 5}
    run = {str(key): {str(index): float(value) for index, value in enumerate(row)} for key, row in enumerate(scores)}
    theirs = ir_measures.calc_aggregate(measures.values(), {str(key): {str(at): 1} for key, at in enumerate(best)}, run)
    assert ours == pytest.approx({name: theirs[measure] for name, measure in measures.items()})
    assert ours["ndcg_at_3"] == pytest.approx(sk.ndcg_score(np.eye(8)[best], scores, k=3))


def test_ties_and_unspeakable_sentences_count_against_the_system():
    assert ranking_metrics([1, 1, 1], 0) == {"p_at_1": 0, "ndcg_at_3": 0.5, "ndcg_at_5": 0.5}
    assert set(ranking_metrics([1, 0], None).values()) == {0}
    assert selection_metrics([0], [], 2)["success"] == selection_metrics([], [], 0)["exact_match"] == 0
    with pytest.raises(ValueError, match="NaN"):
        ranking_metrics([np.nan, 0], 0)


def test_selection_matches_scikit_learn(tmp_path):
    rng = np.random.default_rng(0)
    chosen, wanted = rng.integers(0, 2, (2, 80, 4))
    wanted[np.arange(80), rng.integers(0, 4, 80)] = 1
    module = sentence_selection.SentenceSelection(cache_dir=str(tmp_path))
    precision, recall, f1, _ = sk.precision_recall_fscore_support(wanted, chosen, average="samples", zero_division=0)
    assert module.compute(predictions=chosen, references=wanted) == pytest.approx(
        {
            "success": (chosen >= wanted).all(axis=1).mean(),
            "exact_match": sk.accuracy_score(wanted, chosen),
            "precision": precision,
            "recall": recall,
            "f1": f1,
            "accuracy": 1 - sk.hamming_loss(wanted, chosen),
            "micro_f1": sk.f1_score(wanted, chosen, average="micro"),
        }
    )
    with pytest.raises(ValueError, match="a 0 or a 1"):
        module.compute(predictions=[[0.9, 0.1]], references=[[1, 0]])


@settings(derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_rouge_matches_rouge_score(prediction, reference):
    ours = rouge_metrics(prediction, reference)
    for name, score in RougeScorer(["rouge1", "rouge2", "rougeL"]).score(reference, prediction).items():
        order = name[-1].lower()
        assert (ours[f"rouge_{order}_recall"], ours[f"rouge_{order}_f"]) == pytest.approx(
            (score.recall, score.fmeasure)
        )


@pytest.mark.parametrize(
    ("module", "predictions", "references", "name", "value"),
    [
        (sentence_ranking, [[0.2, 0.9], [0.5]], [1, None], "p_at_1", 0.5),
        (sentence_selection, [[1, 1]], [[0, 1]], "precision", 0.5),
        (summary_rouge, ["più caffè"], ["Più tè"], "rouge_1_recall", 0.5),
    ],
)
def test_evaluate_loads_each_module_by_path(tmp_path, module, predictions, references, name, value):
    metric = evaluate.load(module.__file__, cache_dir=str(tmp_path))
    assert metric.compute(predictions=predictions, references=references)[name] == value


def weighted(values, weights, axis=-1):
    return (values * weights).sum(axis) / weights.sum(axis)


def test_interval_matches_scipy_and_skips_nan():
    rng = np.random.default_rng(1)
    values, weights = rng.exponential(size=150), rng.integers(1, 6, 150)
    theirs = stats.bootstrap((values, weights), weighted, paired=True, method="percentile", rng=rng)
    assert bootstrap_interval(values, weights) == pytest.approx(theirs.confidence_interval, abs=0.015)
    assert mean([[1, np.nan], [0, 1]]).tolist() == [0.5, 1]


def test_p_value_matches_scipys_exact_tests():
    system, lead = np.array([(1, 0)] * 18 + [(0, 1)] * 8 + [(1, 1)] * 40).T
    assert paired_p_value(system, lead) == pytest.approx(stats.binomtest(18, 26).pvalue, abs=0.01)
    assert paired_p_value(lead, lead) == 1

    rng = np.random.default_rng(2)
    values, weights = rng.random(20) + np.repeat([0.2, 0], 10), rng.integers(1, 6, 20)

    def gap(one, other, axis):
        return weighted(values[one], weights[one], axis) - weighted(values[other], weights[other], axis)

    exact = stats.permutation_test((np.arange(10), np.arange(10, 20)), gap, permutation_type="samples")
    assert paired_p_value(values[:10], values[10:], weights[:10], weights[10:]) == pytest.approx(
        exact.pvalue, abs=0.015
    )
