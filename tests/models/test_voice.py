import io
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
