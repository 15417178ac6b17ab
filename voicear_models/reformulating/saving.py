"""Write a loaded model as a checkpoint that needs no other download."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voicear_io.atomic import replacing, scratch
from voicear_models.reformulating.baselines import BASELINES, Baseline
from voicear_models.reformulating.critic.critic import Critic
from voicear_models.reformulating.loading import load_critic, load_scorer
from voicear_models.reformulating.scores import Scorer
from voicear_models.reformulating.usage import CALL, CARD_FILE, write_usage
from voicear_models.runtime.checkpoint import CRITIC_FOLDER, RUN_FILE, write_config
from voicear_models.runtime.source import resolve
from voicear_text.errors import VoicearError


@dataclass(frozen=True)
class Origin:
    """Where a model was loaded from. Its export has lost precision, so the weights are read from there again."""

    name: str
    scorer: Path
    critic: Path
    hub_options: dict[str, Any] = field(repr=False)


def save_checkpoint(scorer: Scorer, critic: Critic | None, origin: Origin | None, folder: Path) -> None:
    """Other files stay in `folder`, as does a README that is not a card. None is replaced before all are written."""
    if folder.is_file():
        raise VoicearError(f"{folder} is a file, and a checkpoint is a folder")
    if critic is None and (folder / CRITIC_FOLDER).exists():
        raise VoicearError(f"{folder / CRITIC_FOLDER} would be loaded with this model: remove it, or save elsewhere")
    with scratch(folder) as draft:
        _write_scorer(scorer, origin, draft)
        write_usage(draft, folder.resolve().name)
        if critic:
            _write_critic(critic, origin, draft / CRITIC_FOLDER)
        if (folder / CARD_FILE).exists() and CALL.encode() not in (folder / CARD_FILE).read_bytes():
            (draft / CARD_FILE).unlink()
        (folder / RUN_FILE).unlink(missing_ok=True)  # It tells of the weights that are replaced.
        for path in list(draft.iterdir()):
            with replacing(folder / path.name) as target:
                shutil.move(path, target)


def _write_scorer(scorer: Any, origin: Origin | None, folder: Path) -> None:
    if isinstance(scorer, Baseline):
        write_config(folder, "voicear-baseline", baseline=next(n for n, known in BASELINES.items() if known == scorer))
    elif hasattr(scorer, "save"):
        scorer.save(folder)
    else:
        from voicear_models.reformulating.processing import ReformulationProcessor

        stored = origin and load_scorer(origin.scorer, "cpu", "torch", **origin.hub_options)
        ReformulationProcessor(scorer.inputs).save_pretrained(folder)
        if not _write_network(scorer, stored, folder):
            return
    if origin:
        if origin.scorer.parent.name == "snapshots":
            with suppress(VoicearError):  # Loading had no need of the cards, and saving must work offline.
                resolve(origin.name, allow_patterns=f"*{CARD_FILE}", revision=origin.scorer.name, **origin.hub_options)
        _copy_records(origin.scorer, folder)


def _write_critic(critic: Critic, origin: Origin | None, folder: Path) -> None:
    stored = origin and load_critic(origin.critic, "cpu", "torch", **origin.hub_options).runtime
    if _write_network(critic.runtime, stored, folder) and origin:
        _copy_records(origin.critic, folder)
    critic.runtime.inputs.save(folder)


def _write_network(running: Any, stored: Any, folder: Path) -> bool:
    """Save the torch model that is running, or else the stored one. Say whether the stored card is true of it."""
    from voicear_models.runtime.adapter import weights_digest
    from voicear_models.runtime.export import hushed

    if not hasattr(running, "model") and stored is None:
        raise VoicearError("only a model that `from_pretrained` loaded can be saved")
    model = (running if hasattr(running, "model") else stored).model
    with hushed():
        model.save_pretrained(folder)
    if stored is None:
        return False
    return model is stored.model or weights_digest(model.state_dict()) == weights_digest(stored.model.state_dict())


def _copy_records(source: Path, folder: Path) -> None:
    for name in (CARD_FILE, RUN_FILE):
        if (source / name).exists():
            shutil.copyfile(source / name, folder / name)
