"""Models that find an answer and choose what to say of it. Names load on first use; none needs torch until it runs."""

from typing import TYPE_CHECKING

from voicear_text.lazy import lazy_names

if TYPE_CHECKING:
    from voicear_models.answerer import Answerer, Reply
    from voicear_models.configuration import BertPlusConfig, SeqBertPlusConfig
    from voicear_models.modeling import BertPlusModel, SeqBertPlusModel
    from voicear_models.processing import ReformulationProcessor
    from voicear_models.reformulator import Reformulation, Reformulator
    from voicear_models.retrieval.base import Retriever
    from voicear_models.retrieval.indexing import build_index
    from voicear_models.voice import Voice

__all__ = [
    "Answerer",
    "BertPlusConfig",
    "BertPlusModel",
    "Reformulation",
    "ReformulationProcessor",
    "Reformulator",
    "Reply",
    "Retriever",
    "SeqBertPlusConfig",
    "SeqBertPlusModel",
    "Voice",
    "build_index",
]

__getattr__ = lazy_names(
    __name__,
    {
        "Answerer": "answerer",
        "BertPlusConfig": "configuration",
        "BertPlusModel": "modeling",
        "Reformulation": "reformulator",
        "ReformulationProcessor": "processing",
        "Reformulator": "reformulator",
        "Reply": "answerer",
        "Retriever": "retrieval.base",
        "SeqBertPlusConfig": "configuration",
        "SeqBertPlusModel": "modeling",
        "Voice": "voice",
        "build_index": "retrieval.indexing",
    },
)
