"""Models that find an answer and choose what to say of it. Names load on first use; none needs torch until it runs."""

from typing import TYPE_CHECKING

from voicear_text.lazy import lazy_names

if TYPE_CHECKING:
    from voicear_models.answerer import Answerer
    from voicear_models.configuration import BertPlusConfig, SeqBertPlusConfig
    from voicear_models.modeling import BertPlusModel, SeqBertPlusModel
    from voicear_models.processing import ReformulationProcessor
    from voicear_models.reformulator import Reformulation, Reformulator
    from voicear_models.voice import Voice

__all__ = [
    "Answerer",
    "BertPlusConfig",
    "BertPlusModel",
    "Reformulation",
    "ReformulationProcessor",
    "Reformulator",
    "SeqBertPlusConfig",
    "SeqBertPlusModel",
    "Voice",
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
        "SeqBertPlusConfig": "configuration",
        "SeqBertPlusModel": "modeling",
        "Voice": "voice",
    },
)
