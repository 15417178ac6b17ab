import pytest

from tests.dumps import GARDEN
from voicear_datasets.ar import load_ar
from voicear_datasets.corpora.build import build
from voicear_datasets.corpora.settings import BuildSettings
from voicear_text.errors import VoicearError


def build_with_vote(folder, best):
    (folder / "votes.csv").write_text(f"site,answer_id,best\ngarden,204,{best}\n")
    build(GARDEN, folder / "out", BuildSettings(corpora=("ar", "qq"), lexical=False), votes=folder / "votes.csv")
    return folder / "out"


def test_a_built_folder_gives_its_latest_labels(tmp_path):
    assert load_ar(build_with_vote(tmp_path, 1), "test")[0]["best"] == 1
    out = build_with_vote(tmp_path, 2)
    assert load_ar(out / "stackexchange-ar", "test", sites=["garden"])[0]["best"] == 2
    with pytest.raises(VoicearError, match="no labelled answers in its train split"):
        load_ar(out, "train")
    with pytest.raises(VoicearError, match=r"lacks the columns.* units"):
        load_ar(out / "stackexchange-qq", "train")
