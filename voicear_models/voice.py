"""Text to sound with a local neural voice.

The engine, Piper, is under GPL-3.0-or-later, which is why it is the optional `audio` extra.
"""

import io
import os
import re
import textwrap
import wave
from pathlib import Path
from typing import TYPE_CHECKING, Self

from huggingface_hub import try_to_load_from_cache

from voicear_models.runtime.source import resolve
from voicear_text.errors import VoicearError, needs_extra
from voicear_text.reading.sentences import split_sentences
from voicear_text.spelling.pronunciation import respell

if TYPE_CHECKING:
    from piper import PiperVoice

VOICES = "rhasspy/piper-voices"
DEFAULT_VOICE = "en_US-ljspeech-medium"
MAX_SPOKEN_CHARS = 10_000

_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(\w+)")
_BREATH_CHARS = 500  # The voice's memory grows with the square of what it says at once.
_PAUSE_SECONDS = 0.2
_SAMPLE_BYTES = 2


class Voice:
    """A Piper voice. One instance can serve many threads."""

    def __init__(self, engine: "PiperVoice") -> None:
        self._engine = engine

    @classmethod
    def from_pretrained(cls, name: str | os.PathLike[str] | None = None) -> Self:
        """Load a voice by its Piper name, such as "en_GB-cori-high", or from an .onnx file with its .onnx.json."""
        with needs_extra("audio"):
            from piper import PiperVoice

        model = _find(os.fspath(name or DEFAULT_VOICE))
        try:
            return cls(PiperVoice.load(model))
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            reason = str(error).strip().partition("\n")[0]
            raise VoicearError(f"{model} is not a Piper voice: {reason}") from error

    def wav(self, text: str) -> bytes:
        """Say text that is already speakable, as a 16-bit mono WAV file. Empty text gives a file without sound."""
        if len(text) > MAX_SPOKEN_CHARS:
            raise VoicearError(f"the text has {len(text):,} characters; the voice's limit is {MAX_SPOKEN_CHARS:,}")
        sentences = [respell(sentence) for sentence in split_sentences(text)]
        breaths = [breath for sentence in sentences for breath in textwrap.wrap(sentence, _BREATH_CHARS)]
        sounds = [chunk.audio_int16_bytes for breath in breaths for chunk in self._engine.synthesize(breath)]
        rate = self._engine.config.sample_rate
        file = io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((1, _SAMPLE_BYTES, rate, 0, "NONE", ""))
            writer.writeframes(bytes(_SAMPLE_BYTES * round(rate * _PAUSE_SECONDS)).join(sounds))
        return file.getvalue()


def _find(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    parts = _NAME.fullmatch(name)
    if not parts:
        raise VoicearError(f"{name} is neither a file nor the name of a Piper voice, such as {DEFAULT_VOICE}")
    locale, language, speaker, quality = parts.groups()
    files = [f"{language}/{locale}/{speaker}/{quality}/{name}.onnx{suffix}" for suffix in ("", ".json")]
    # A published voice never changes, so a downloaded one needs no call to the Hub.
    local = [try_to_load_from_cache(VOICES, file) for file in files]
    if all(isinstance(path, str) for path in local):
        return Path(str(local[0]))
    model = resolve(VOICES, allow_patterns=files) / files[0]
    if not model.is_file():
        raise VoicearError(f"{VOICES} has no voice named {name}")
    return model
