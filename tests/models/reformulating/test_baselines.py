from types import SimpleNamespace

import pytest
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.text_rank import TextRankSummarizer

from voicear_models.reformulating.baselines import BASELINES
from voicear_models.reformulating.features.exchange import words_of
from voicear_text import Unit

TEXTS = ["Prune the roses in spring.", "Roses like sun, and the roses like water.", "Sun dries the soil.", "Good luck."]
UNITS = [Unit(text) for text in TEXTS]


def test_textrank_equals_sumy():
    sentences = [Sentence(text, SimpleNamespace(to_words=words_of)) for text in TEXTS]
    rated = TextRankSummarizer().rate_sentences(ObjectDocumentModel([Paragraph(sentences)]))
    assert BASELINES["textrank"].score("Why?", UNITS).best == pytest.approx([rated[s] for s in sentences], abs=1e-3)


def test_lead_ranks_by_place_and_jaccard_by_shared_words():
    assert list(BASELINES["lead"].score("Why?", UNITS).best.argsort()) == [3, 2, 1, 0]
    assert BASELINES["jaccard"].score("What dries the soil?", UNITS).best.argmax() == 2
