"""This model's code is the voicear package. This file only imports it."""

try:
    from voicear_models.auto import *  # noqa: F403
except ModuleNotFoundError as error:
    raise ImportError(f"this model needs voicear ({error}); run: pip install .  # in a clone of voicear") from error
