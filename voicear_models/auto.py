"""Importing this module registers voicear's models, processor and pipeline with transformers."""

from transformers import AutoConfig, AutoModel, AutoProcessor
from transformers.pipelines import PIPELINE_REGISTRY

from voicear_models.reformulating.critic.modeling import CriticConfig, CriticModel
from voicear_models.reformulating.modeling import MODELS
from voicear_models.reformulating.pipeline import ReformulationPipeline
from voicear_models.reformulating.processing import ReformulationProcessor
from voicear_models.runtime.checkpoint import DEFAULT_MODEL

for model_type, model_class in MODELS.items():
    AutoConfig.register(model_type, model_class.config_class)
    AutoModel.register(model_class.config_class, model_class)
    AutoProcessor.register(model_class.config_class, ReformulationProcessor)

AutoConfig.register(CriticConfig.model_type, CriticConfig)
AutoModel.register(CriticConfig, CriticModel)

PIPELINE_REGISTRY.register_pipeline(
    "answer-reformulation",
    pipeline_class=ReformulationPipeline,
    pt_model=AutoModel,
    default={"model": (str(DEFAULT_MODEL), "main")},
    type="text",
)
