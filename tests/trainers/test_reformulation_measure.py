import numpy as np
import pytest

from voicear_models.reformulating.baselines import BASELINES
from voicear_models.reformulating.scores import Scores
from voicear_trainers.evaluation.reformulation import measure, score_rows, upper_bound

UNITS = [" ".join([word] * 20).capitalize() + "." for word in ("oak", "elm", "ash", "fir")]


def answer(units=UNITS, **label):
    row = {"id": "a", "question": "Which tree?", "units": units, "marks": [[] for _ in units], "enough": True}
    return row | {"best": 2, "summary": [1, 2], "references": [[1, 2], [0, 1]]} | label


def lead(row):
    return {name: values[0] for name, values in measure([row], score_rows(BASELINES["lead"], [row])).items()}


def test_lead_on_a_worked_example():
    values = lead(answer())
    expected = {"p_at_1": 0, "ndcg_at_3": 0.5, "single_rouge_1_f": 0, "success": 0, "f1": 0.5, "accuracy": 0.5}
    expected |= {"rouge_1_recall": 0.5, "best_spoken": 0, "spoken_words": 40, "spoken_reference_f1": 1}
    assert {name: values[name] for name in expected} == expected
    assert values["best_reference_f1"] == 1


def test_without_a_word_limit_a_model_stops_where_its_scores_do():
    row = answer(summary=[0, 2, 3], references=[[0, 2, 3]])
    values = measure([row], [upper_bound(row)], rouge=False)
    assert (values["p_at_1"], values["best_reference_f1"], values["spoken_reference_f1"]) == (1, 1, 0.8)
    assert not any("rouge" in name for name in values)


def test_constant_scores_earn_nothing():
    values = measure([answer(best=0, summary=[0, 1])], [Scores(np.ones(4), np.ones(4))])
    assert values["p_at_1"] == values["f1"] == values["single_rouge_l_f"] == 0


@pytest.mark.parametrize("units", [UNITS, []])
def test_an_unspeakable_best_sentence_is_a_miss(units):
    values = lead(answer(units, best=None, summary=[], references=[]))
    assert values["p_at_1"] == values["best_spoken"] == values["success"] == values["best_reference_f1"] == 0


def test_a_set_without_best_sentences_has_no_value_for_them():
    values = lead(answer(best=None, enough=None))
    assert np.isnan([values["p_at_1"], values["best_spoken"]]).all()
    assert values["f1"] == 0.5
