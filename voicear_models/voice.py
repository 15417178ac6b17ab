"""Text to sound with a local neural voice.

The engine, Piper, is under GPL-3.0-or-later, which is why it is the optional `audio` extra.
"""

import io
import json
import os
import re
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import onnxruntime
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
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
# The voice's memory grows with what it says at once. Characters are no measure of that: a digit can be ten phonemes.
_BREATH_PHONEMES = 250
_PAUSE_SECONDS = 0.2
_SAMPLE_BYTES = 2
_PEAK = 30_000  # Of 32,767, which leaves room for resampling.


class Voice:
    """A Piper voice. One instance can serve many threads."""

    def __init__(self, engine: "PiperVoice") -> None:
        self._engine = engine

    @classmethod
    def from_pretrained(cls, name: str | os.PathLike[str] | None = None) -> Self:
        """Load a voice by its Piper name, such as "en_GB-cori-high", or from an .onnx file with its .onnx.json."""
        with needs_extra("audio"):
            from piper import PiperConfig, PiperVoice

        model = _find(os.fspath(name or DEFAULT_VOICE))
        options = onnxruntime.SessionOptions()
        options.enable_mem_pattern = False  # It nearly doubles the memory, and no two sentences are of one length.
        options.add_session_config_entry("session.force_spinning_stop", "1")  # An idle thread must leave its core.
        try:
            config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
            session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
            return cls(PiperVoice(session=session, config=config))
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            reason = str(error).strip().partition("\n")[0]
            raise VoicearError(f"{model} is not a Piper voice: {reason}") from error

    @property
    def rate(self) -> int:
        """Samples a second."""
        return self._engine.config.sample_rate

    def stream(self, text: str, speed: float = 1.0) -> Iterator[bytes]:
        """Say text that is already speakable, a sentence at a time, as 16-bit mono samples at `rate`."""
        from piper import SynthesisConfig

        if len(text) > MAX_SPOKEN_CHARS:
            raise VoicearError(f"the text has {len(text):,} characters; the voice's limit is {MAX_SPOKEN_CHARS:,}")
        pace = SynthesisConfig(length_scale=self._engine.config.length_scale / speed)
        pause = b""
        for breath in self._breaths(text, round(_BREATH_PHONEMES * min(speed, 1))):
            sound = np.asarray(self._engine.phoneme_ids_to_audio(self._engine.phonemes_to_ids(breath), pace))
            yield pause + (sound * (_PEAK / np.abs(sound).max(initial=1e-3))).astype("<i2").tobytes()
            pause = bytes(_SAMPLE_BYTES * round(self.rate * _PAUSE_SECONDS))

    def wav(self, text: str) -> bytes:
        """`stream` as one WAV file. Empty text gives a file without sound."""
        return wav_file(b"".join(self.stream(text)), self.rate)

    def _breaths(self, text: str, limit: int) -> Iterator[list[str]]:
        """The phonemes of each sentence. One over the limit is parted at a comma, or else between words."""
        for sentence in split_sentences(_CONTROLS.sub(" ", text)):
            for phonemes in self._engine.phonemize(respell(sentence)):
                while len(phonemes) > limit:
                    ends = (end for mark in ", " for end in range(limit, limit // 2, -1) if phonemes[end - 1] == mark)
                    end = next(ends, limit)
                    yield phonemes[:end]
                    phonemes = phonemes[end:]
                if phonemes:
                    yield phonemes


def wav_file(samples: bytes, rate: int) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, _SAMPLE_BYTES, rate, 0, "NONE", ""))
        writer.writeframes(samples)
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
    try:
        model = resolve(VOICES, allow_patterns=files) / files[0]
    except Exception as error:  # A download that breaks off raises the errors of the Hub client's own libraries.
        reason = str(error.__cause__ or error).strip().partition("\n")[0]
        raise VoicearError(f"the voice {name} could not be downloaded from {VOICES}: {reason}") from error
    if not model.is_file():
        raise VoicearError(f"the voice {name} is not in {VOICES}, or the Hub cannot be reached")
    return model
