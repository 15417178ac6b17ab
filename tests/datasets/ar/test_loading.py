import subprocess
import sys

import pytest

from tests.dumps import GARDEN
from tests.hub import USER, LoopbackHub
from voicear_datasets.ar import load_ar
from voicear_datasets.corpora.build import build
from voicear_datasets.corpora.settings import BuildSettings
from voicear_text.errors import VoicearError

FROM_HUB = f"""
import sys, datasets
from voicear_datasets.ar import load_ar
from voicear_datasets.publishing import push
datasets.config.USE_PARQUET_EXPORT = False
push(sys.argv[1], "{USER}/ar")
print(load_ar("{USER}/ar", "test")[0]["id"])
try:
    load_ar("{USER}/absent", "test")
except ValueError as error:
    print(type(error).__name__)
"""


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


def test_a_pushed_corpus_loads_by_name(tmp_path):
    corpus = build_with_vote(tmp_path, 1) / "stackexchange-ar"
    with LoopbackHub(tmp_path / "cache") as env:
        result = subprocess.run([sys.executable, "-c", FROM_HUB, corpus], env=env, capture_output=True, text=True)
    assert result.stdout.split() == ["garden:204", "VoicearError"], result.stderr
