"""The models behind their queues, and the conversations in progress. Every protocol is a shell around this."""

import copy
import hashlib
import time
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from cachetools import TTLCache

from voicear_cli.service.lanes import Lanes
from voicear_cli.service.limits import Limits
from voicear_cli.service.problems import NoIndexError, NoVoiceError
from voicear_text import MAX_WORDS
from voicear_text.errors import VoicearError

if TYPE_CHECKING:
    from voicear_models import Answerer, Reformulation, Reformulator, Reply, Voice
    from voicear_models.asking.conversation import Conversation

KEPT_CONVERSATIONS = 512
KEPT_SECONDS = 600
REPLAYED_TURNS = 12


class Assistant:
    """Use it from one event loop."""

    def __init__(
        self,
        reformulator: "Reformulator",
        answerer: "Answerer | None" = None,
        voice: str | None = None,
        limits: Limits | None = None,
    ) -> None:
        self.reformulator, self._answerer, self._voice_name = reformulator, answerer, voice
        self.limits = limits or Limits()
        self.coverage = answerer.coverage if answerer else None
        self.lanes = Lanes(self.limits.max_queue)
        self._voice: Voice | None = None
        self._conversations: TTLCache[Hashable, Conversation] = TTLCache(KEPT_CONVERSATIONS, KEPT_SECONDS)

    @property
    def answerer(self) -> "Answerer":
        if self._answerer is None:
            raise NoIndexError("no index is loaded; start the service with --index DIR")
        return self._answerer

    async def reformulate(self, question: str, answer: str, max_words: int, single: bool) -> "Reformulation":
        # The question is read again beside each part of the answer, so a long one makes any answer slow.
        lane = self.lanes.for_size(len(answer) + 10 * len(question))
        return await lane.run(partial(self.reformulator, question, answer, max_words, single))

    async def ask(self, question: str, max_words: int, single: bool) -> "Reply":
        return await self.lanes.for_size(len(question)).run(partial(self.answerer, question, max_words, single))

    async def chat(
        self, history: Sequence[str], utterance: str, max_words: int = MAX_WORDS, single: bool = False
    ) -> "Reply":
        """Reply to a client that sends all its earlier utterances. They are replayed only if they are new here."""
        keys = [repr((max_words, single)).encode()]
        for said in (*history, utterance):
            keys.append(hashlib.sha256(keys[-1] + said.encode(errors="replace")).digest())
        oldest = max(0, len(history) - REPLAYED_TURNS)
        known = next((turn for turn in range(len(history), oldest, -1) if keys[turn] in self._conversations), oldest)
        # A copy, since the client may go back to this point and say something else.
        conversation = copy.copy(self._conversations.get(keys[known])) or self.answerer.conversation(max_words, single)
        for said in history[known:]:
            await self.lanes.for_size(len(said)).run(partial(_replay, conversation, said))
        return await self._turn(conversation, utterance, keys[-1])

    async def converse(self, name: Hashable, utterance: str) -> "Reply":
        """Reply to a client that names its conversation."""
        conversation = copy.copy(self._conversations.get(name)) or self.answerer.conversation()
        return await self._turn(conversation, utterance, name)

    async def _turn(self, conversation: "Conversation", utterance: str, key: Hashable) -> "Reply":
        reply = await self.lanes.for_size(len(utterance)).run(partial(conversation, utterance))
        self._conversations[key] = conversation
        return reply

    async def speak(self, text: str, speed: float = 1.0) -> tuple[AsyncIterator[bytes], int]:
        """The samples and their rate.

        Each sentence is a job that is due when the ones before it have played, so a new client's first goes ahead.
        """
        start = time.monotonic()
        voice = self._voice or await self.lanes.speech.run(self._load_voice)
        sentences = voice.stream(text, speed)

        async def sounds() -> AsyncIterator[bytes]:
            due = start
            while sound := await self.lanes.speech.run(lambda: next(sentences, b""), due):
                due += len(sound) / 2 / voice.rate
                yield sound

        return sounds(), voice.rate

    def _load_voice(self) -> "Voice":
        """Loaded at first use, which may download it. After a failure, the next request tries again."""
        from voicear_models import Voice

        try:
            self._voice = self._voice or Voice.from_pretrained(self._voice_name)
        except VoicearError as error:
            raise NoVoiceError(str(error)) from error
        return self._voice


def _replay(conversation: "Conversation", utterance: str) -> None:
    """A turn that was refused stays in the client's history, and must not spoil the turns after it."""
    with suppress(VoicearError):
        conversation(utterance)
