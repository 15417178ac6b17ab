from itertools import product

import numpy as np
import pytest
import torch
from torchcrf import CRF

from voicear_models.reformulating.crf import marginals


@pytest.mark.parametrize(("steps", "tags"), [(1, 2), (2, 2), (6, 2), (4, 3)])
def test_marginals_equal_a_sum_over_every_path(steps, tags):
    torch.manual_seed(steps)
    crf = CRF(tags, batch_first=True).double().requires_grad_(False)
    for parameter in crf.parameters():
        parameter.normal_()
    emissions = torch.randn(steps, tags, dtype=torch.float64) * 3
    paths = torch.tensor(list(product(range(tags), repeat=steps)))
    chances = crf(emissions.expand(len(paths), -1, -1), paths, torch.ones_like(paths).bool(), reduction="none").exp()
    expected = torch.einsum("p,pst->st", chances, torch.nn.functional.one_hot(paths).double())

    arrays = (tensor.numpy() for tensor in (emissions, crf.start_transitions, crf.transitions, crf.end_transitions))
    np.testing.assert_allclose(marginals(*arrays), expected.numpy(), atol=1e-10)


def test_long_chains_with_large_scores_stay_finite_and_independent():
    rng = np.random.default_rng(0)
    emissions, start, end = rng.normal(0, 200, (2000, 2, 2)), rng.normal(size=(2, 2)), rng.normal(size=(2, 2))
    transitions = rng.normal(size=(2, 2, 2))
    both = marginals(emissions, start, transitions, end)
    np.testing.assert_allclose(both.sum(axis=-1), 1)
    np.testing.assert_allclose(both[:, 1], marginals(emissions[:, 1], start[1], transitions[1], end[1]))
