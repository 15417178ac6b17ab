import csv
import datetime
import decimal
import json
import re
import subprocess
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from voicear_cli.main import main
from voicear_io.tables import read_rows, reading
from voicear_models import Reformulator
from voicear_models.reformulating.critic.critic import Verdict
from voicear_models.reformulating.result import Reformulation, ScoredUnit
from voicear_text import MAX_ANSWER_CHARS

ADDED = ["text", "words", "truncated", "units", "verdict", "reason", "error"]
ROWS = [{"id": f"00{n}", "question": "How long?", "answer": f"Steep the tea for {n} minutes."} for n in range(2, 6)]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(source, *arguments):
    return main(["reformulate", "--model", "lead", "--input", source, *arguments])


def save(rows, name="in.jsonl"):
    with Path(name).open("w", encoding="utf-8") as file:
        file.writelines((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows)
    return name


def load(name):
    return [row.cells for row in read_rows(name, ["question"])]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.jsonl", "out.json", "out.parquet", "out.csv.gz"])
def test_rows_order_and_columns_are_kept(name, capsys):
    assert run(save(ROWS), "--output", name) == 0
    assert capsys.readouterr() == ("", "")
    for before, after in zip(ROWS, load(name), strict=True):
        assert list(after) == [*before, *ADDED]
        assert after.items() >= before.items()
        assert after["text"] == before["answer"]


def test_bad_rows_are_numbered_and_the_others_written(capsys):
    wrong = [{"question": "Why?", "answer": answer} for answer in (None, 7, "x" * (MAX_ANSWER_CHARS + 1))]
    assert run(save([ROWS[0], "{oops", *wrong, {"question": "Why?", "answer": ""}, ROWS[1]])) == 1
    out, err = capsys.readouterr()
    rows = [json.loads(line) for line in out.splitlines()]
    assert [row["text"] for row in rows] == [ROWS[0]["answer"], None, None, None, None, "", ROWS[1]["answer"]]
    assert [f"row {number}:" in err for number in range(1, 8)] == [bool(row["error"]) for row in rows]
    assert rows[3]["answer"] == 7
    assert "nothing speakable in 1 of 7 rows (row 6)" in err


def test_the_users_own_column_names(capsys):
    source = save([{"Title": "How long?", "Body": "Three minutes will do."}])
    assert run(source) == 1
    err = capsys.readouterr().err
    assert all(part in err for part in ("'Title', 'Body'", "--question-column", "--answer-column"))
    assert run(source, "--question-column", "title", "--answer-column", "Body") == 0
    assert json.loads(capsys.readouterr().out)["text"] == "Three minutes will do."


def test_an_input_column_named_like_ours_is_kept_even_if_only_a_late_row_has_it(capsys):
    late = ROWS[0] | {"text": "mine", "voicear_text": "mine too"}
    assert run(save([*ROWS * 30, late]), "--output", "out.csv") == 0
    last = load("out.csv")[-1]
    assert (last["text"], last["voicear_text"], last["voicear_text_2"]) == ("mine", "mine too", late["answer"])
    assert "voicear_text_2" in capsys.readouterr().err


def test_parquet_types_are_kept(monkeypatch):
    monkeypatch.setattr(reading, "PARQUET_BATCH_ROWS", 3)
    table = pa.Table.from_pylist(ROWS)
    for name, value, kind in [
        ("votes", 3, pa.int8()),
        ("seen", datetime.datetime(2026, 1, 2), pa.timestamp("ms", "UTC")),
        ("price", decimal.Decimal("1.50"), pa.decimal128(5, 2)),
        ("site", "tea", pa.dictionary(pa.int32(), pa.string())),
        ("blob", b"\xff", pa.binary()),
        ("ratio", float("inf"), pa.float32()),
    ]:
        table = table.append_column(name, pa.array([value, None] * 2, kind))
    pq.write_table(table, "in.parquet")
    assert run("in.parquet", "--output", "out.jsonl") == 0
    assert load("out.jsonl")[0].items() >= {"price": "1.50", "seen": "2026-01-02T00:00:00+00:00", "ratio": None}.items()
    assert run("in.parquet", "--output", "in.parquet") == 0
    written = pq.read_table("in.parquet")
    assert written.select(table.column_names).equals(table)
    assert written["text"].to_pylist() == [row["answer"] for row in ROWS]


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        (None, 3, 3),
        (1, 2.5, 2.5),
        (1, "two", "two"),
        ("one", 2, "2"),
        ([], ["a"], ["a"]),
        ({}, {}, "{}"),
        pytest.param(None, json.loads("[" * 60 + "]" * 60), "[" * 60 + "]" * 60, id="deep"),
        (2**60 + 1, 0.5, "0.5"),
        ({"a": 1}, {"b": 2}, {"a": None, "b": 2}),
    ],
)
def test_json_values_that_change_type_still_reach_parquet(monkeypatch, first, last, expected):
    monkeypatch.setattr("voicear_io.tables.parquet.PARQUET_BATCH_ROWS", 1)
    assert run(save([ROWS[0] | {"x": first}, ROWS[1] | {"x": last}]), "--output", "out.parquet") == 0
    assert load("out.parquet")[-1]["x"] == expected


def test_text_stays_text_in_a_spreadsheet_and_reads_back_the_same():
    row = {"question": "=1+1", "answer": "- Boil the water.\n- Add the tea.", "@note": "+cmd", "votes": "-5"}
    assert run(save([row]), "--output", "out.csv") == 0
    assert run("out.csv", "--output", "out.csv") == 0
    with Path("out.csv").open(newline="", encoding="utf-8") as file:
        (written,) = csv.DictReader(file)
    assert (written["question"], written["'@note"], written["votes"]) == ("'=1+1", "'+cmd", "-5")
    assert written["voicear_units"] == written["units"]


def test_writing_over_a_spreadsheets_file_keeps_its_form_and_permissions(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes("\ufeffTea notes\r\nQuestion;Answer\r\nWhere?;At the café.\r\n".encode())
    path.chmod(0o600)
    assert run("mine.csv", "--output", "mine.csv") == 0
    assert path.read_bytes().decode().startswith("\ufeffTea notes\r\nQuestion;Answer;text;")
    assert load(path)[0]["text"] == "At the café."
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_row_that_cannot_be_read_is_never_written_over(tmp_path, capsys):
    before = (tmp_path / save([ROWS[0], "{oops"])).read_bytes()
    assert run("in.jsonl", "--output", "in.jsonl") == 1
    assert "row 2" in capsys.readouterr().err
    assert (tmp_path / "in.jsonl").read_bytes() == before


def test_an_interrupted_run_leaves_the_earlier_output(tmp_path, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    (tmp_path / "out.csv").write_text("earlier")
    monkeypatch.setattr(Reformulator, "__call__", interrupt)
    assert run(save(ROWS), "--output", "out.csv") == 130
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert {path.name for path in tmp_path.iterdir()} == {"in.jsonl", "out.csv"}


def test_a_crash_in_one_row_spares_the_others(monkeypatch, capsys):
    call = Reformulator.__call__
    monkeypatch.setattr(Reformulator, "__call__", lambda *texts, **options: call(*texts) if "3" in texts[2] else 1 / 0)
    assert run(save(ROWS[:2]), "--output", "out.csv") == 1
    assert "row 1: ZeroDivisionError" in capsys.readouterr().err
    assert load("out.csv")[1]["text"] == ROWS[1]["answer"]


COUNTING_RANK = """
import os, pathlib, sys
from voicear_cli.main import main
from voicear_models import Reformulator

calls, call = [], Reformulator.__call__
Reformulator.__call__ = lambda *arguments, **options: calls.append(1) or call(*arguments, **options)
status = main(sys.argv[1:])
pathlib.Path("calls-" + os.environ["RANK"]).write_text(str(len(calls)))
sys.exit(status)
"""


def test_two_ranks_share_the_rows_and_one_writes_them_in_order(tmp_path, capsys, two_ranks):
    source = save([{"question": "How long?", "answer": f"Wait for {n} days."} for n in range(131)])
    (tmp_path / "rank.py").write_text(COUNTING_RANK)
    launcher = two_ranks[:-2]  # Without its `-m voicear_cli`.
    done = subprocess.run(
        [*launcher, "rank.py", "reformulate", "--model", "lead", "--input", source],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    assert run(source) == 0
    assert done.stdout == capsys.readouterr().out
    assert [(tmp_path / f"calls-{rank}").read_text() for rank in (0, 1)] == ["66", "65"]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("cp1252", "\r\n"), ("utf-16", "\r\n")])
def test_writing_over_a_csv_file_only_adds_to_its_rows(tmp_path, encoding, end):
    theirs = [
        "question ,answer,+tel,+tel,",
        'Hot?,"- At 180°C\n- Twice",+44 20 7946,"007",@ann',
        "",
        "Why?,=Heat &mu;.",
    ]
    (tmp_path / "mine.csv").write_bytes((end.join(theirs) + end).encode(encoding))
    assert run("mine.csv", "--output", "mine.csv") == 0
    written = (tmp_path / "mine.csv").read_bytes().decode(encoding)
    assert re.fullmatch("".join(re.escape(row) + ",.*" * bool(row) + end for row in theirs), written)
    first, second = load("mine.csv")
    assert "180 degrees" in first["text"]
    assert (second["error"], json.loads(second["units"])[0]["selected"]) == ("", True)


def test_our_own_cells_are_safe_beside_the_users(tmp_path, monkeypatch):
    monkeypatch.setattr(Reformulator, "__call__", lambda *_, **__: Reformulation("=1+1", 1, False, []))
    (tmp_path / "mine.csv").write_text("question,answer\nSum?,=1+1\n")
    assert run("mine.csv", "--output", "out.csv") == 0
    assert (tmp_path / "out.csv").read_text().splitlines()[1].startswith("Sum?,=1+1,'=1+1,")


@pytest.mark.parametrize(("name", "form"), [("mine.jsonl", "%s\n"), ("mine.json", "[\n %s ]")])
def test_json_numbers_keep_their_digits(tmp_path, capsys, name, form):
    theirs = '{"question":"NaN?","answer":"Yes.","sum":12345678901234567.89,"v":[1.10],"x":NaN'
    (tmp_path / name).write_text(form % (theirs + "}"))
    assert run(name) == run(name, "--output", "out.csv") == run(name, "--output", name) == 0
    assert theirs.replace(":NaN", ":null") in capsys.readouterr().out
    assert load("out.csv")[0]["sum"] == "12345678901234567.89"
    assert theirs in (tmp_path / name).read_text()
    assert load(name)[0]["text"] == "Yes."


def test_a_workbook_is_read_and_never_written_over(tmp_path, capsys):
    book = openpyxl.Workbook()
    book.active.append(["Question", "Answer"]), book.active.append(["Where?", "At the café."])
    book.save("mine.xlsx")
    assert run("mine.xlsx", "--output", "mine.xlsx") == 1
    assert ".csv" in capsys.readouterr().err
    assert run("mine.xlsx", "--output", "out.csv") == 0
    assert load("out.csv")[0]["text"] == "At the café."


def test_a_verdict_and_the_spoken_stretches_reach_parquet(monkeypatch):
    verdict = Verdict(0.75, 0.5, 0.5, 0.25, True)
    result = Reformulation("Yes.", 1, False, [ScoredUnit("Yes.", 0.5, True, [[0, 4]])], verdict=verdict)
    monkeypatch.setattr(Reformulator, "__call__", lambda *_, **__: result)
    assert run(save([ROWS[0], "{oops"]), "--output", "out.parquet") == 1
    good, bad = load("out.parquet")
    assert good.items() >= result.to_dict().items()
    assert bad["verdict"] is None
