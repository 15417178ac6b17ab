import json
import sys

import pytest

from voicear_cli.main import main

FILLER = "People have argued about this for many years without ever trying anything at all for themselves, number {}."
POINT = "Store bread in a cool box."


@pytest.fixture
def rows(tmp_path):
    """Lead is right on 4 of 20 answers, and the question's words give away all of them."""
    lines = []
    for number in range(20):
        sentences = [FILLER.format(f"{number}{index}") for index in range(4)]
        sentences.insert(number % 5, POINT)
        row = {"question": "Where do I store bread?", "answer": "\n\n".join(sentences), "best": POINT}
        lines.append(json.dumps(row | {"enough": number < 11, "split": "test", "labelled_by": "<b>me</b>"}))
    (tmp_path / "rows.jsonl").write_text("\n".join(lines))
    return tmp_path / "rows.jsonl"


def evaluate(rows, *options):
    assert main(["evaluate", "reformulation", "--data", str(rows), "--out", str(rows.parent), *options]) == 0
    return json.loads((rows.parent / "reformulation.json").read_text())


def test_tables_are_printed_and_written_beside_the_users_files(rows, capsys):
    systems = evaluate(rows, "--model", "Overlap=jaccard", "lead", "--published")["tables"]["single"]["systems"]
    assert {name: cells["p_at_1"]["mean"] for name, cells in systems.items()} == {
        "Lead": 0.2,
        "Overlap": 1,
        "Upper bound": 1,
    }
    assert systems["Lead"]["p_at_1"]["low"] < 0.2 < systems["Lead"]["p_at_1"]["high"]
    printed = capsys.readouterr().out
    assert "| Overlap | 1.000* " in printed
    assert "| SeqBERT+ | 0.7079 | 0.8336* " in printed
    assert "<b>" not in printed
    assert str(rows.parent) not in printed
    assert (rows.parent / "reformulation.md").read_text().startswith(printed)
    assert (rows.parent / "reformulation.png").read_bytes().startswith(b"\x89PNG")
    assert rows.exists()


def test_the_insufficient_filter_applies_to_the_single_sentence_table_only(rows):
    tables = evaluate(rows, "--model", "lead", "--enough-only")["tables"]
    assert {key: table["answers"] for key, table in tables.items()} == {"single": 11, "multi": 20, "spoken": 20}
    assert tables["single"]["systems"]["Lead"]["p_at_1"]["mean"] == pytest.approx(3 / 11)


def test_labels_without_best_sentences_give_no_figures_for_them(rows):
    rows.write_text(rows.read_text().replace('"best"', '"summary"'))
    tables = evaluate(rows, "--model", "lead")["tables"]
    assert list(tables) == ["multi", "spoken"]
    assert "best_spoken" not in tables["spoken"]["systems"]["Lead"]


def test_only_the_plot_needs_matplotlib_and_its_absence_is_known_before_the_run(rows, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    for module in ("comparison", "saving", "plot"):
        monkeypatch.delitem(sys.modules, f"voicear_trainers.evaluation.{module}", raising=False)
    command = ["evaluate", "reformulation", "--data", str(rows), "--model", "lead"]
    assert main([*command, "--out", str(rows.parent)]) == 1
    out, err = capsys.readouterr()
    assert out == "" and ".[train]" in err
    assert main(command) == 0


def test_two_systems_cannot_share_a_row(rows, capsys):
    assert main(["evaluate", "reformulation", "--data", str(rows), "--model", "Lead=jaccard"]) == 1
    assert "two systems" in capsys.readouterr().err
