import io
import socket
import wave
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from voicear_models.voice import MAX_SPOKEN_CHARS, Voice
from voicear_text.errors import VoicearError


@pytest.fixture(scope="module")
def voice():
    return Voice.from_pretrained()


def listen(data):
    with wave.open(io.BytesIO(data)) as file:
        assert (file.getnchannels(), file.getsampwidth()) == (1, 2)
        samples = np.frombuffer(file.readframes(file.getnframes()), dtype=np.int16)
        return samples, len(samples) / file.getframerate()


def test_a_sentence_takes_about_as_long_as_a_person_would(voice):
    samples, seconds = listen(voice.wav("Keep the flour dry and cool."))
    assert 1 < seconds < 4
    assert samples.std() > 500


@pytest.mark.parametrize("text", ["", " \n"])
def test_nothing_to_say_gives_a_valid_empty_file(voice, text):
    assert listen(voice.wav(text))[1] == 0


def test_threads_each_hear_their_own_text(voice):
    with ThreadPoolExecutor(4) as pool:
        seconds = [
            listen(data)[1] for data in pool.map(voice.wav, ["No.", "Water the seedlings. Then wait a day."] * 2)
        ]
    assert max(seconds[0::2]) < 1.5 < min(seconds[1::2])


def test_too_much_text_is_refused(voice):
    with pytest.raises(VoicearError, match="limit"):
        voice.wav("a" * (MAX_SPOKEN_CHARS + 1))


def test_a_wrong_name_or_file_is_named(tmp_path):
    with pytest.raises(VoicearError, match="alice is neither"):
        Voice.from_pretrained("alice")
    (tmp_path / "voice.onnx").write_text("not a model")
    with pytest.raises(VoicearError, match="not a Piper voice"):
        Voice.from_pretrained(tmp_path / "voice.onnx")


def test_control_characters_are_passed_over(voice):
    assert len(list(voice.stream("Stop.\0 Wait\x1b\ud83d here."))) == 2


@pytest.mark.parametrize("speed", [0.25, 1])
def test_long_numbers_are_said_whole_in_short_breaths(voice, monkeypatch, speed):
    """Memory follows the phonemes that are said at once."""
    text, breaths = "777777777777 " * 38, []
    monkeypatch.setattr("piper.PiperVoice.phonemes_to_ids", lambda _, phonemes: breaths.append(phonemes) or [1, 0, 2])
    list(voice.stream(text, speed))
    assert max(map(len, breaths)) <= 250 * speed + 1
    assert "".join(map("".join, breaths)) == "".join(map("".join, voice._engine.phonemize(text.strip())))


def test_a_download_that_fails_names_the_voice(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(VoicearError, match="the voice en_US-nobody-low"):
            Voice.from_pretrained("en_US-nobody-low")
