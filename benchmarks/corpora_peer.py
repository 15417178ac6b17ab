"""The raw Q/Q and Q/A corpora as a plain script would make them: lxml, dictionaries and BeautifulSoup.

It is written with care: it frees the XML as it goes, and parses only the HTML of the posts that it keeps.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from bs4 import BeautifulSoup
from lxml import etree

from voicear_datasets.splits import split_of


def read(dump: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The questions whose title has a question mark, and the top-scored answer of each."""
    questions: dict[str, Any] = {}
    top: dict[str, Any] = {}
    for _, element in etree.iterparse(dump, tag="row"):
        post = dict(element.attrib)
        if post["PostTypeId"] == "1" and "?" in post["Title"]:
            questions[post["Id"]] = post
        elif post["PostTypeId"] == "2" and (parent := post["ParentId"]) in questions:
            least = int(top[parent]["Score"]) + 1 if parent in top else 1
            if int(post["Score"]) >= least:
                top[parent] = post
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]
    return questions, top


def row(question: dict[str, str], post: dict[str, str]) -> dict[str, Any]:
    return {
        "id": int(question["Id"]),
        "question": question["Title"],
        "text": BeautifulSoup(post["Body"], "lxml").get_text().strip(),
        "tags": question["Tags"].strip("|").split("|"),
        "score": int(post["Score"]),
        "created": question["CreationDate"],
        "url": f"https://generated.stackexchange.com/q/{post['Id']}",
        "author": f"user{post['OwnerUserId']}",
        "license": post["ContentLicense"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    questions, top = read(args.dump)
    parts = defaultdict(list)
    for key, question in questions.items():
        split = split_of("generated", key)
        parts[f"qq-{split}"].append(row(question, question))
        if key in top:
            parts[f"qa-{split}"].append(row(question, top[key]))
    args.out.mkdir(parents=True)
    for name, rows in parts.items():
        pq.write_table(pa.Table.from_pylist(rows), args.out / f"{name}.parquet", compression="zstd")


if __name__ == "__main__":
    main()
