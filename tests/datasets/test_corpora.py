"""What the built corpora hold, as `load_dataset` sees them."""

from dataclasses import replace
from statistics import fmean

import pytest
from datasets import concatenate_datasets, load_dataset
from huggingface_hub import DatasetCard

from tests.dumps import GARDEN, answer, question, write_dump
from voicear_datasets.builders import StackExchangeQA
from voicear_datasets.corpora import shards, site
from voicear_datasets.corpora.build import build
from voicear_datasets.corpora.settings import BuildSettings
from voicear_datasets.dumps import join
from voicear_datasets.splits import split_of

RAW = BuildSettings(("qq", "qa"), lexical=False)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("voicear")
    build(GARDEN, out, BuildSettings(mteb=True))
    return out


def load(out, corpus, config):
    return load_dataset(str(out / f"stackexchange-{corpus}"), config, cache_dir=str(out / "cache"))


def rows(out, corpus, config):
    return sorted(concatenate_datasets(list(load(out, corpus, config).values())), key=str)


def test_pairs_keep_their_thread_s_split_and_their_credit(built):
    for corpus, size in {"qq": 29, "qa": 27}.items():
        splits = load(built, corpus, "garden")
        assert (list(splits), sum(map(len, splits.values()))) == (["train", "validation", "test"], size)
        for split, members in splits.items():
            assert {split_of("garden", id) for id in members["id"]} == {split}
            assert all(row["author"] and row["license"] == "CC BY-SA 4.0" for row in members)


def test_qa_takes_the_top_scored_answer_over_the_accepted_one(built):
    (cats,) = [row for row in rows(built, "qa", "garden") if "cats" in row["tags"]]
    assert (cats["score"], cats["accepted"]) == (12, False)
    assert cats["answer"].startswith("Cats love bare")
    assert cats["url"] is None


def test_lexical_versions(built):
    (row,) = [row for row in rows(built, "qq", "garden") if row["id"] == 1]
    versions = list(zip(row["question_tokens"], row["question_lemmas"], row["question_pos"], strict=True))
    assert ("tomatoes", "tomato", "NNS") in versions


def test_a_site_without_labels_has_only_unlabelled_answers(built):
    splits = load(built, "ar", "garden")
    assert list(splits) == ["unlabelled"]
    edited = {row["answer_id"] for row in splits["unlabelled"] if any("edited" in marks for marks in row["marks"])}
    assert edited == {203}


def test_duplicates_do_not_give_their_original_away(built):
    first, second = rows(built, "qq", "garden-duplicates")
    assert [(row["id"], row["original_id"]) for row in (first, second)] == [(160, 1), (161, 32)]
    assert first["body"].startswith("This is my first year")
    assert first["original_question"] == "How often should I water tomatoes in pots?"


@pytest.mark.parametrize(
    ("corpus", "subset", "sizes"),
    [("qq", "garden", (29, 29)), ("qa", "garden", (27, 27)), ("qq", "garden-duplicates", (28, 2))],
)
def test_mteb_judgements_point_at_queries_and_documents(built, corpus, subset, sizes):
    documents, queries, qrels = (rows(built, corpus, f"{subset}-{part}") for part in ("corpus", "queries", "qrels"))
    assert (len(documents), len(queries)) == sizes
    assert {row["query-id"] for row in qrels} == {row["id"] for row in queries}
    assert {row["corpus-id"] for row in qrels} <= {row["id"] for row in documents}


def test_the_card_states_the_rows_facts_and_quotes_no_post(built):
    card, pairs = DatasetCard.load(built / "stackexchange-qa" / "README.md"), rows(built, "qa", "garden")
    assert card.data.license == ["cc-by-sa-4.0"]
    assert f"| {fmean(len(row['answer'].split()) for row in pairs):.2f} |" in card.text
    assert f"| 30 | 27 | {len(load(built, 'qa', 'garden')['test'])} |" in card.text
    assert "tomato" not in card.content


def test_an_export_of_bare_questions_gives_qq_with_declared_columns(tmp_path):
    (tmp_path / "diy.csv").write_text("Id,Title,Body\n1,Why?,<p>So.</p>\n")
    build(tmp_path / "diy.csv", tmp_path)
    (only,) = load(tmp_path, "qq", "diy").values()
    assert (only[0]["body"], only[0]["score"], only.features["score"].dtype) == ("So.", None, "int64")
    assert [path.name for path in tmp_path.glob("stackexchange-*")] == ["stackexchange-qq"]


def test_a_column_that_is_null_throughout_the_first_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(join, "BATCH_POSTS", 2)
    posts = [*map(question, range(1, 30)), question(30, CreationDate="2024-01-01", Tags="|doors|")]
    build(write_dump(tmp_path / "diy", posts), tmp_path, RAW)
    assert {row["created"] for row in rows(tmp_path, "qq", "diy")} == {None, "2024-01-01"}


def test_workers_and_shards_change_no_row(tmp_path, monkeypatch, built):
    monkeypatch.setattr(join, "BATCH_POSTS", 10)
    monkeypatch.setattr(site, "POSTS_PER_WORKER", 30)
    monkeypatch.setattr(shards, "ROW_GROUP_BYTES", 1000)
    monkeypatch.setattr(shards, "SHARD_BYTES", 5000)
    build(GARDEN, tmp_path, BuildSettings(("qa", "ar"), lexical=False))
    assert len(list(tmp_path.glob("stackexchange-qa/data/garden/*/garden-train-*"))) > 1
    for corpus, column in {"qa": "answer", "ar": "units"}.items():
        for split, members in load(built, corpus, "garden").items():
            assert list(load(tmp_path, corpus, "garden")[split][column]) == list(members[column])


def test_a_builder_follows_its_dump_and_its_settings(tmp_path):
    def answers(settings):
        builder = StackExchangeQA(tmp_path / "diy", settings=settings, cache_dir=str(tmp_path / "cache"))
        builder.download_and_prepare()
        return sorted(text for split in builder.as_dataset().values() for text in split["answer"])

    write_dump(tmp_path / "diy", [question(1), answer(2, 1, "Old.")])
    assert answers(RAW) == ["Old."]
    write_dump(tmp_path / "diy", [question(1), answer(2, 1, "New.", 9), question(3), answer(4, 3, "Weak.")])
    assert answers(RAW) == ["New.", "Weak."]
    assert answers(replace(RAW, min_score=5)) == ["New."]
