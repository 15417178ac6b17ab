"""Importing this module registers voicear's models, processor, tokenizer and pipeline with transformers.

Checkpoints name the classes that are imported here, for `trust_remote_code`.
"""

from transformers import AutoConfig, AutoModel, AutoProcessor, AutoTokenizer
from transformers.pipelines import PIPELINE_REGISTRY

from voicear_models.asking.matching.modeling import JudgeConfig, JudgeModel
from voicear_models.reformulating.configuration import TASK, BertPlusConfig, SeqBertPlusConfig
from voicear_models.reformulating.critic.modeling import CriticConfig, CriticModel
from voicear_models.reformulating.modeling import BertPlusModel, SeqBertPlusModel
from voicear_models.reformulating.pipeline import ReformulationPipeline
from voicear_models.reformulating.processing import ReformulationProcessor, ReformulationTokenizer
from voicear_models.runtime.source import shipped

for config_class, model_class in ((BertPlusConfig, BertPlusModel), (SeqBertPlusConfig, SeqBertPlusModel)):
    AutoConfig.register(config_class.model_type, config_class)
    AutoModel.register(config_class, model_class)
    AutoProcessor.register(config_class, ReformulationProcessor)
    AutoTokenizer.register(config_class, ReformulationTokenizer)

AutoConfig.register(CriticConfig.model_type, CriticConfig)
AutoModel.register(CriticConfig, CriticModel)
AutoConfig.register(JudgeConfig.model_type, JudgeConfig)
AutoModel.register(JudgeConfig, JudgeModel)

PIPELINE_REGISTRY.register_pipeline(
    TASK,
    pipeline_class=ReformulationPipeline,
    pt_model=AutoModel,
    default={"model": (shipped("default"), "main")},
    type="text",
)
