import stat

import numpy as np
import pytest
from safetensors.numpy import save_file

from voicear_io.atomic import replacing


def test_a_failure_leaves_the_earlier_folder_and_no_litter(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/earlier").touch()
    with pytest.raises(RuntimeError), replacing(tmp_path / "out") as draft:
        draft.mkdir()
        raise RuntimeError("stopped")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["earlier", "out"]


def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "rows").touch(mode=0o600)
    with replacing(tmp_path / "rows") as draft:
        draft.write_text("new")
    assert (tmp_path / "rows").read_text() == "new"
    assert stat.S_IMODE((tmp_path / "rows").stat().st_mode) == 0o600


def test_weights_are_as_readable_as_the_files_beside_them(tmp_path):
    with replacing(tmp_path / "model") as draft:
        draft.mkdir()
        (draft / "config.json").touch()
        save_file({"weight": np.zeros(1)}, draft / "model.safetensors")
    assert len({path.stat().st_mode for path in (tmp_path / "model").iterdir()}) == 1
