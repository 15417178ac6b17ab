import pytest
from datasets import Dataset, DatasetDict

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
    with pytest.raises(VoicearError, match="no column 'answer'"):
        load_ar(out / "stackexchange-qq", "train")


def labels(name, count=30, **more):
    row = {"answer": "<p>I love peas.</p><p>Sow them in March.</p>", "best": "Sow them in March.", **more}
    return Dataset.from_list([{"question": f"When, {name} {number}?", **row} for number in range(count)])


def questions(source, split, **options):
    rows = load_ar(source, split, **options)
    assert set(rows["best"]) == {1}
    return set(rows["question"])


@pytest.mark.parametrize("form", ["files", "folder", "nested", "saved", "memory"])
def test_the_users_own_splits_are_kept(tmp_path, form):
    source = data = DatasetDict(train=labels("train"), dev=labels("dev", 12))
    if form == "saved":
        data.save_to_disk(source := tmp_path)
    elif form != "memory":
        folder = tmp_path / ("data" if form == "nested" else "")
        folder.mkdir(exist_ok=True)
        for split, rows in data.items():
            rows.to_csv(folder / f"my_{split}.csv")
        source = sorted(folder.iterdir()) if form == "files" else tmp_path
    assert questions(source, "train") == set(data["train"]["question"])
    assert questions(source, "validation") == set(data["dev"]["question"])


def test_training_data_alone_is_split_by_hash_and_test_data_is_not(tmp_path):
    train, test = tmp_path / "train.csv", tmp_path / "test.csv"
    labels("train").to_csv(train), labels("test").to_csv(test)
    shares = [questions(train, split) for split in ("train", "validation", "test")]
    assert sum(map(len, shares)) == 30
    assert questions(labels("train"), "validation") == questions([train, test], "validation") == shares[1]
    assert questions([train, test], "train") == shares[0] | shares[2]
    assert len(questions(test, "test")) == 30
    with pytest.raises(VoicearError, match="named as test"):
        load_ar(test, "train")


def test_a_split_column_outranks_a_files_name_but_not_a_datasets_splits(tmp_path):
    rows = labels("mine", split="train", score=3, accepted="yes")
    rows.to_csv(tmp_path / "test.csv")
    loaded = load_ar(tmp_path / "test.csv", "train")
    assert (len(loaded), loaded[0]["score"], loaded[0]["accepted"]) == (30, 3, True)
    assert load_ar(loaded, "train").to_list() == loaded.to_list()
    assert len(questions(rows.train_test_split(5, seed=0), "test")) == 5


def test_labels_are_chosen_by_their_makers():
    people = labels("shared", 2, split="test", labelled_by="people").to_list()
    model = [row | {"best": "I love peas.", "labelled_by": "model"} for row in people[:1] * 2]
    data = Dataset.from_list(model + people)
    assert load_ar(data, "test")["labelled_by"] == ["model+people", "people"]
    assert len(questions(data, "test", labelled_by=["people"])) == 2
    assert load_ar(data, "test", labelled_by=["model"])["best"] == [0]
    with pytest.raises(VoicearError, match="no labels by 'humans'; it has model, people"):
        load_ar(data, "test", labelled_by=["humans"])
