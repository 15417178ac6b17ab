import bz2
import csv
import gzip
import io
import json
import lzma

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_io.tables import MissingColumnsError, formats, read_rows
from voicear_text.errors import VoicearError

COLUMNS = ["question", "answer"]
EXPECTED = [{"question": "Tea, or café?", "answer": 'Say "tea".\nThen; wait.'}, {"question": "Why?", "answer": "Heat."}]
CLEAN = 'question,answer\n"Tea, or café?","Say ""tea"".\nThen; wait."\nWhy?,Heat.\n'


@pytest.fixture
def read(tmp_path):
    def read(content, name="rows.csv", required=COLUMNS):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_rows(tmp_path / name, required)

    return read


def saved(separator=",", end="\n", header=COLUMNS, above="", extra=(), **options):
    file = io.StringIO()
    rows = [[*header, *extra], *([*row.values(), *extra] for row in EXPECTED)]
    csv.writer(file, delimiter=separator, lineterminator=end, **options).writerows(rows)
    return above + file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.rstrip(),
        "\ufeff" + CLEAN,
        CLEAN + "\n   \n,\n",
        CLEAN.replace('."\n', '." \n'),
        CLEAN.replace(',"', ', "').replace(",answer", ", answer").replace(",Heat", ", Heat"),
        saved(";"),
        saved("\t"),
        saved("|"),
        saved(end="\r\n"),
        saved(end="\r", quoting=csv.QUOTE_ALL),
        saved(header=["QUESTION ", " Answer"]),
        saved(";", above="sep=;\n"),
        saved(above='"Our question, and its answer",\nExported,2026-01-02\n\n'),
        saved(extra=["", ""]),
        saved(end="\r\n").encode("cp1252"),
        saved("\t", end="\r\n").encode("utf-16"),
        ("\ufeff" + saved("\t")).encode("utf-16-be"),
    ],
)
def test_a_file_as_users_save_it_gives_the_clean_rows(read, content):
    assert [row.values for row in read(content).checked()] == EXPECTED


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_compressed_files_are_read_and_a_cut_one_is_refused(read, suffix, module):
    packed = module.compress(CLEAN.encode())
    assert [row.values for row in read(packed, f"rows.CSV.{suffix}")] == EXPECTED
    with pytest.raises(VoicearError, match="cut short"):
        list(read(packed[:-12], f"rows.csv.{suffix}"))


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + "\r\n\r\n".join(map(json.dumps, EXPECTED)),
        json.dumps(EXPECTED),
        json.dumps(EXPECTED, indent=2),
        "\n".join(map(json.dumps, EXPECTED)).replace('"answer"', '"Answer"'),
    ],
)
def test_json_as_lines_or_as_one_array(read, content):
    assert [row.values for row in read(content, "rows.jsonl").checked()] == EXPECTED


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    rows=st.lists(st.lists(st.text(' ,;|\t"\r\naé\u2028\0'), min_size=2, max_size=2), max_size=5),
    separator=st.sampled_from(",;\t|"),
)
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "property.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows([COLUMNS, *rows])
    found = [list(row.values.values()) for row in read_rows(path, COLUMNS).checked()]
    assert found == [row for row in rows if "".join(row).strip()]


def test_a_huge_cell_of_many_lines(read):
    answer = "A line of text.\n" * 100_000
    assert [row.values["answer"] for row in read(f'question,answer\nWhy?,"{answer}"\n')] == [answer]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"Why?,Heat, mostly.", "3 cells for 2 columns"),
        (b"Why?", "has no 'answer'"),
        (b"Why?,Caf\xe9.", "UTF-8"),
        (b'Why?,"Heat', "quote"),
        (b'Why?,"Say "tea" twice"', "quote"),
    ],
)
@pytest.mark.parametrize("after", [b"C?,Three.", b'C?,"Three."'])
def test_a_bad_csv_row_has_its_spreadsheet_number_and_spares_the_others(read, bad, cause, after):
    first, second, third = read(b'question,answer\nA?,"\xc3\x96ne\nmore."\n\n' + bad + b"\n" + after + b"\n")
    assert (first.number, second.number, third.number) == (2, 4, 5)
    assert cause in second.error
    assert (first.error, third.error, third.values["answer"]) == (None, None, "Three.")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"question": ', "not valid JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"question": "Why?"}', "has no 'answer'"),
        (b'{"question": "\xff", "answer": ""}', "UTF-8"),
        (b'{"question": "\\ud83d", "answer": ""}', "UTF-8"),
        pytest.param(b'{"a":' * 50_000, "too deep", id="deep"),
    ],
)
def test_a_bad_json_line_spares_the_others(read, bad, cause):
    first, second = read(bad + b"\n" + json.dumps(EXPECTED[0]).encode(), "rows.jsonl")
    assert cause in first.error
    assert (second.number, second.values, second.error) == (2, EXPECTED[0], None)


@pytest.mark.parametrize("content", ['question,answer\nWhy?,"Heat,\nand', "question,answer,votes\nWhy?,He"])
def test_a_file_that_ends_in_mid_row_stops_a_checked_read(read, content):
    with pytest.raises(VoicearError, match=r"row 2 .*mid-row"):
        list(read(content).checked())


def test_quotes_in_an_unquoted_tsv_are_text(read):
    (row,) = read('question\tanswer\nWhy?\t"Best" is a matter of taste.\n', "rows.tsv")
    assert row.values["answer"] == '"Best" is a matter of taste.'


def test_repeated_and_unnamed_columns_keep_their_cells(read):
    (row,) = read(",question,answer,note,note,\n0,Why?,Heat.,a,b,c\n")
    assert list(row.cells.values()) == ["0", "Why?", "Heat.", "a", "b", "c"]


def test_missing_columns_are_named_with_those_found(read):
    with pytest.raises(MissingColumnsError) as caught:
        read("My export\nTitle;Body;Votes\nWhy, oh, why, oh?;Heat.;3\n")
    assert (caught.value.missing, caught.value.found) == (COLUMNS, ["Title", "Body", "Votes"])


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "rows.csv", "empty"),
        (b"\n", "rows.jsonl", "empty"),
        (CLEAN.encode("utf-16")[:-1], "rows.csv", "cut short"),
        ("question,answer,answer\n", "rows.csv", "more than one column"),
        (CLEAN, "rows.jsonl", "one JSON object a line"),
        (CLEAN, "rows.parquet", "Parquet"),
        (CLEAN, "rows.csv.gz", "damaged"),
        (CLEAN, "rows.xlsx", "spreadsheet"),
        (CLEAN, "rows.docx", ".csv"),
    ],
)
def test_a_fault_of_the_whole_file_names_its_cause(read, content, name, cause):
    with pytest.raises(VoicearError, match=cause):
        list(read(content, name))


def test_an_endless_line_is_refused(read, monkeypatch):
    monkeypatch.setattr(formats, "MAX_RECORD_CHARS", 1000)
    with pytest.raises(VoicearError, match="over 1,000 characters"):
        list(read(CLEAN + "x" * 5000))


def test_the_encoding_may_show_only_far_down(read):
    rows = "question,answer\n" + "Why?,Heat.\n" * 5000 + "How?,180°C – don’t peek.\n"
    assert list(read(rows.encode("cp1252")))[-1].values["answer"] == "180°C – don’t peek."


def test_a_workbook_gives_the_sheet_that_has_the_columns(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    sheet = book.create_sheet()
    for row in ([], ["My questions, all"], [*COLUMNS, "votes"], *([*row.values(), 3] for row in EXPECTED)):
        sheet.append(row)
    book.save(tmp_path / "rows.xlsx")
    rows = list(read_rows(tmp_path / "rows.xlsx", COLUMNS).checked())
    assert [row.values for row in rows] == EXPECTED
    assert (rows[1].number, rows[1].cells["votes"]) == (5, "3")


@pytest.mark.parametrize("separator", ",;\t")
def test_stray_quotes_that_pair_up_are_named_once(read, caplog, separator):
    table = read('question@answer\nHe said?@"Never\nHow wide?@Very.\nHow long?@12"\n'.replace("@", separator))
    assert list(table) == list(table)
    (warning,) = caplog.messages
    assert "row 2 may have a stray quote" in warning


def test_a_cell_of_several_lines_of_prose_raises_no_doubt(read, caplog):
    (row,) = read('question,answer\nRice?,"Yes.\nCool it first, though."\n')
    assert (row.values["answer"], caplog.messages) == ("Yes.\nCool it first, though.", [])
