import json

import pytest

from tests.dumps import GARDEN
from voicear_cli.main import main
from voicear_datasets import read_source, read_threads
from voicear_text.errors import VoicearError

PAGE = """\
---
title: Help
---
# Help

Welcome.

## Delivery

### Q: Do you ship *abroad*? {#abroad}
### Can I order from France?

A: Yes, see [the list][list].

#### Duties

```
# not a heading?
```

### Returns

Within 30 days.

[list]: https://example.org/list
"""


def test_a_table_with_credits_phrasings_and_several_answers(tmp_path, caplog):
    (tmp_path / "Shop FAQ.csv").write_text(
        "Question,Answer,URL,Licence,Phrasings,Question 2\n"
        "Do you ship?,Yes.,https://example.org/a,CC BY 4.0,Can you post it?|Is there delivery?,Will you send it?\n"
        "do you ship?,By van.,,,,\nWhen?,,,,,\n"
    )
    (entry,) = read_source(tmp_path / "Shop FAQ.csv")
    assert (entry.site, entry.title, entry.curated) == ("Shop FAQ", "Do you ship?", True)
    assert entry.phrasings == ["Can you post it?", "Is there delivery?", "Will you send it?"]
    credits = [(answer.body, answer.url, answer.author, answer.license) for answer in entry.answers]
    assert credits == [("Yes.", "https://example.org/a", "", "CC BY 4.0"), ("By van.", "", "", "")]
    assert "left out 1 of its rows" in caplog.text


def test_other_columns_are_named(tmp_path):
    (tmp_path / "faq.jsonl").write_text(json.dumps({"q": "How many?", "a": 42, "phrasings": ["What number?"]}))
    with pytest.raises(VoicearError, match="--question-column"):
        read_source(tmp_path / "faq.jsonl")
    (entry,) = read_source(tmp_path / "faq.jsonl", "help", "q", "a")
    assert (entry.site, entry.origin, entry.answers[0].body, entry.phrasings) == ("help", "", "42", ["What number?"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown(tmp_path, encoding, newline):
    (tmp_path / "faq.md").write_text(PAGE, encoding, newline=newline)
    abroad, returns = read_source(tmp_path / "faq.md")
    assert (abroad.title, abroad.phrasings) == ("Do you ship abroad?", ["Can I order from France?"])
    assert all(part in abroad.answers[0].body for part in ("Duties", "not a heading", "[list]: https"))
    assert abroad.answers[0].body.startswith("Yes")
    assert (returns.title, returns.answers[0].body) == ("Returns", "Within 30 days.")
    assert [entry.title for entry in read_source(tmp_path)] == [abroad.title, returns.title]


def test_a_dump_is_still_a_dump_and_its_built_corpus_is_a_source(tmp_path):
    threads = list(read_source(GARDEN))
    assert threads == list(read_threads(GARDEN))
    assert main(["build", str(GARDEN), "--out", str(tmp_path), "--corpora", "qa", "--raw-only"]) == 0
    entries = list(read_source(tmp_path / "stackexchange-qa"))
    authors = {thread.title: thread.answers[0].author for thread in threads if thread.answers}
    assert len(entries) > 20
    assert all(
        (one.site, one.curated, one.answers[0].author) == ("garden", False, authors[one.title]) for one in entries
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("a.md", b"No headings.", "no row"), ("a.md", b"# caf\xe9?\nYes.", "not UTF-8"), ("a.pdf", b"", "is not a")],
)
def test_bad_sources_are_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(VoicearError, match=message):
        list(read_source(tmp_path / name))
