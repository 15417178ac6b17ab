import numpy as np
import pytest
from safetensors.numpy import save_file

from voicear_io.damage import naming_damage
from voicear_text.errors import VoicearError


@pytest.fixture
def model(tmp_path):
    (tmp_path / "head").mkdir()
    (tmp_path / "head/config.json").write_text('{"size": 3}')
    (tmp_path / "._config.json").write_bytes(b"\0\5")
    save_file({"weight": np.zeros(99)}, tmp_path / "model.safetensors")
    return tmp_path


@pytest.mark.parametrize("name", ["head/config.json", "model.safetensors"])
@pytest.mark.parametrize("damage", [lambda data: data[:-3], lambda data: bytes(len(data))])
def test_the_damaged_file_is_named(model, name, damage):
    (model / name).write_bytes(damage((model / name).read_bytes()))
    with pytest.raises(VoicearError, match=f"{name} is damaged"), naming_damage(model):
        raise KeyError("size")


def test_another_failure_is_left_as_it_is(model):
    with pytest.raises(KeyError), naming_damage(model):
        raise KeyError("size")
