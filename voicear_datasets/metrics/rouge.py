"""ROUGE-1, ROUGE-2 and ROUGE-L without stemming, as recall and as F-measure."""

import re
from collections import Counter
from itertools import pairwise

from rapidfuzz.distance import LCSseq


def rouge_metrics(prediction: str, reference: str) -> dict[str, float]:
    """Words are runs of letters and digits in any script, which on ASCII text is what `rouge-score` counts."""
    said, wanted = (re.findall(r"[^\W_]+", text.lower()) for text in (prediction, reference))
    overlaps = {
        "1": ((Counter(said) & Counter(wanted)).total(), len(said), len(wanted)),
        "2": ((Counter(pairwise(said)) & Counter(pairwise(wanted))).total(), len(said) - 1, len(wanted) - 1),
        "l": (LCSseq.similarity(said, wanted), len(said), len(wanted)),
    }
    values = {}
    for order, (hits, predicted, expected) in overlaps.items():
        values[f"rouge_{order}_recall"] = hits / expected if hits else 0.0
        values[f"rouge_{order}_f"] = 2 * hits / (predicted + expected) if hits else 0.0
    return values
