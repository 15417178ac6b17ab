"""From a question and an answer to the words to speak: clean, score, propose, choose."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from voicear_models.reformulating.baselines import BASELINES
from voicear_models.reformulating.candidates import Candidate, is_speakable, propose
from voicear_models.reformulating.critic.critic import Critic, Verdict
from voicear_models.reformulating.loading import Backend, load_critic, load_scorer
from voicear_models.reformulating.result import Reformulation, ScoredUnit
from voicear_models.reformulating.saving import Origin, save_checkpoint
from voicear_models.reformulating.scores import Scorer, Scores
from voicear_models.reformulating.selection import select
from voicear_models.runtime.checkpoint import CRITIC_FOLDER
from voicear_models.runtime.device import choose_device
from voicear_models.runtime.source import resolve_model
from voicear_text import MAX_WORDS, Unit, count_words, split_units
from voicear_text.errors import VoicearError

MAX_QUESTION_CHARS = 30_000
MAX_UNITS = 2_000
NOTHING_SPEAKABLE = "the answer has nothing speakable"


def check_request(question: str, answer: str, max_words: int) -> None:
    for name, text in (("question", question), ("answer", answer)):
        if not isinstance(text, str):
            raise VoicearError(f"the {name} must be text, not {type(text).__name__}")
    if not question.strip():
        raise VoicearError("the question is empty")
    if len(question) > MAX_QUESTION_CHARS:
        raise VoicearError(f"the question has {len(question):,} characters; the limit is {MAX_QUESTION_CHARS:,}")
    if not isinstance(max_words, int) or max_words < 1:
        raise VoicearError(f"max_words must be a whole number of 1 or more, not {max_words!r}")


def best_reply(
    question: str, units: Sequence[Unit], scores: Scores, critic: Critic | None, max_words: int, single: bool = False
) -> tuple[Candidate, Verdict | None]:
    """What to say, given the scores. `Reformulator` and evaluation both ask this."""
    if critic is None:
        return select(units, scores, max_words, single), None
    if replies := propose(question, units, scores, max_words, single):
        return critic.choose(question, units, scores, replies)
    return Candidate(), None


class Reformulator:
    """Speaks the point of an answer. One instance may serve many threads."""

    def __init__(self, scorer: Scorer, critic: Critic | None = None, origin: Origin | None = None) -> None:
        self.scorer, self.critic, self._origin = scorer, critic, origin

    @classmethod
    def from_pretrained(
        cls,
        name: str | os.PathLike[str] | None = None,
        *,
        critic: str | os.PathLike[str] | None = None,
        device: str | None = None,
        backend: Backend = "auto",
        **hub_options: Any,
    ) -> "Reformulator":
        """
        Args:
            name: "default" or None, "fast", a Hub id, a folder, "lead", "jaccard" or "textrank".
            critic: a Hub id or folder. By default the one in the checkpoint, if it has one.
            device: a torch device. By default a GPU if there is one that works.
            backend: "auto" runs an int8 export on a CPU; "torch" runs the checkpoint exactly.
            hub_options: `revision`, and `token`, `cache_dir` and `local_files_only`, which hold for base encoders too.
        """
        if isinstance(name, str) and name in BASELINES:
            if critic is not None:
                raise VoicearError(f"a critic needs a network's probabilities, which {name} does not give")
            return cls(BASELINES[name])
        folder, device = resolve_model(name or "default", **hub_options), choose_device(device)
        hub_options.pop("revision", None)  # It is this checkpoint's, and not its base encoder's or another critic's.
        scorer = load_scorer(folder, device, backend, **hub_options)
        own = folder / CRITIC_FOLDER if critic is None else resolve_model(critic, **hub_options)
        origin = Origin(str(name), folder.absolute(), own.absolute(), hub_options)
        return cls(scorer, load_critic(own, device, backend, **hub_options) if own.is_dir() else None, origin)

    def save_pretrained(self, save_directory: str | os.PathLike[str]) -> None:
        """Write a checkpoint with the critic and the card. It holds the base encoders too, so it loads offline."""
        save_checkpoint(self.scorer, self.critic, self._origin, Path(save_directory))

    def push_to_hub(self, repo_id: str, *, private: bool = True, token: str | None = None, **commit: str) -> str:
        """Send what `save_pretrained` writes in one commit, with any `commit_message`, and return the address."""
        from voicear_io.hub import push_checkpoint

        with TemporaryDirectory() as parent:
            self.save_pretrained(folder := Path(parent, Path(repo_id).name or "model"))
            return push_checkpoint(folder, repo_id, private, token, **commit)

    def __call__(
        self, question: str, answer: str, max_words: int = MAX_WORDS, single: bool = False, original: str | None = None
    ) -> Reformulation:
        """
        Args:
            answer: HTML, Markdown or plain text.
            single: speak only the best unit.
            original: the answer's first revision, if known, which tells the model what was added later.
        """
        check_request(question, answer, max_words)
        inputs = getattr(self.scorer, "inputs", None)
        return self.choose(
            question, split_units(answer, original, bool(inputs and inputs.remove_brackets)), max_words, single
        )

    def choose(
        self, question: str, units: Sequence[Unit], max_words: int = MAX_WORDS, single: bool = False
    ) -> Reformulation:
        """The same for an answer that is already split."""
        if not units:
            return Reformulation("", 0, False, [], reason=NOTHING_SPEAKABLE)
        if len(units) > MAX_UNITS:
            raise VoicearError(f"the answer has {len(units):,} sentences; the limit is {MAX_UNITS:,}")
        scores = self.scorer.score(question, units)
        reply, verdict = best_reply(question, units, scores, self.critic, max_words, single)
        spoken = {part.unit: [list(span) for span in part.spans] for part in reply.parts}
        scored = [
            ScoredUnit(unit.text, float(score), index in spoken, spoken.get(index, []))
            for index, (unit, score) in enumerate(zip(units, scores.best, strict=True))
        ]
        reason = None
        if not reply.parts:
            too_long = any(is_speakable(unit) and unit.words > max_words for unit in units)
            reason = (
                f"no sentence fits in {max_words} words without changing its meaning" if too_long else NOTHING_SPEAKABLE
            )
        return Reformulation(
            reply.text, count_words(reply.text), reply.truncated, scored, verdict=verdict, reason=reason
        )
