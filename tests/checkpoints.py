"""Checkpoints with random heads, for tests of loading and saving."""

import torch

from voicear_models.reformulating.critic.inputs import CriticInputs
from voicear_models.reformulating.critic.modeling import CriticModel
from voicear_models.runtime.adapter import pack
from voicear_models.runtime.encoders import load_tokenizer
from voicear_trainers.reformulation.assembly import build_inputs, build_network
from voicear_trainers.reformulation.recipe import Recipe

QUESTION = "How should I store bread?"
LONG = "".join(f"<p>Keep loaf {n} {'very ' * n}cool and dry in the old tin box.</p>" for n in range(9))
SHORT = "<p>Keep it dry.</p><p>Eat it soon.</p>"


def untrained(folder, encoder, /, **settings):
    recipe = Recipe(
        **{"data": ["unused"], "encoder": str(encoder), "features": ["positional", "lexical"], "head_size": 8}
        | settings
    )
    inputs = build_inputs(recipe)
    torch.manual_seed(0)
    model = build_network(recipe, inputs, has_traits=True).eval()
    for name, parameter in model.named_parameters():
        if not name.startswith("encoder."):
            torch.nn.init.normal_(parameter, std=0.3)
    model.save_pretrained(folder)
    inputs.save(folder)
    return model


def with_critic(folder, encoder, **settings):
    untrained(folder, encoder, **settings)
    inputs = CriticInputs(load_tokenizer(str(encoder)))
    CriticModel.from_encoder(str(encoder), num_features=len(inputs.feature_names)).save_pretrained(folder / "critic")
    inputs.save(folder / "critic")
    return folder


def as_adapters(checkpoint, folder):
    """The form in which models ship."""
    (folder / "critic").mkdir(parents=True)
    for part in ("", "critic"):
        pack(checkpoint / part, folder / part, rank=1)
    return folder


def scores(result):
    return [unit.score for unit in result.units]
