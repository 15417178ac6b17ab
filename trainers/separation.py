"""How well a value tells positives from negatives."""

import numpy as np
from sklearn.metrics import roc_auc_score


def auc(values: np.ndarray, labels: np.ndarray) -> float:
    """Negative labels are unknown. With only one class, it is a half, so that a small validation set can still rank."""
    known = labels >= 0
    return float(roc_auc_score(labels[known], values[known])) if len(set(labels[known])) == 2 else 0.5
