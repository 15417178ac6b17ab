"""`datasets` builders that give the AR columns to two sets labelled by people: lfqa_summary and SOSum.

Their own sentences stay the units, so that figures compare with the published ones. Neither source has a licence
file, so voicear fetches them and never republishes them.
"""

import ast
import csv
import hashlib
import html
import json
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

import voicear_text
from voicear_datasets.ar.features import AR_FEATURES
from voicear_datasets.ar.rows import make_row
from voicear_datasets.ar.votes import Vote, aggregate, most_voted
from voicear_datasets.row import Row
from voicear_datasets.splits import SPLITS, split_of
from voicear_text import Unit, speak
from voicear_text.errors import VoicearError, needs_extra

with needs_extra("datasets"):
    import datasets

GITHUB = "https://raw.githubusercontent.com"


class PublicSet(datasets.GeneratorBasedBuilder):
    """Builds from `source`, a folder or the address of one. Downloads must be the pinned files."""

    SOURCE: ClassVar[str]
    SHA256: ClassVar[dict[str, str]]

    def __init__(self, source: str | os.PathLike[str] | None = None, **kwargs: Any) -> None:
        self.source = os.fspath(source or self.SOURCE)
        self.remote = self.source.startswith(("http://", "https://"))
        super().__init__(config_id=self._fingerprint(), **kwargs)

    @classmethod
    def is_in(cls, folder: Path) -> bool:
        return all((folder / name).is_file() for name in cls.SHA256)

    def rows(self, files: dict[str, Path], split: str) -> Iterator[Row]:
        raise NotImplementedError

    def _fingerprint(self) -> str:
        """`datasets` ignores changes to code and to a folder's content, so both go into the cache's name."""
        code = [*Path(voicear_text.__file__).parent.rglob("*.py"), *Path(__file__).parents[1].rglob("*.py")]
        data = [] if self.remote else [Path(self.source, name) for name in self.SHA256]
        return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(code) + data)).hexdigest()[:16]

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(description=self.__doc__, features=AR_FEATURES)

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        files = {name: self._fetch(name, dl_manager) for name in self.SHA256}
        return [datasets.SplitGenerator(split, {"files": files, "split": split}) for split in SPLITS]

    def _fetch(self, name: str, dl_manager: datasets.DownloadManager) -> Path:
        if not self.remote:
            return Path(self.source, name)
        url = f"{self.source}/{name}"
        try:
            path = Path(dl_manager.download(url))
        except Exception as error:  # Each HTTP client under fsspec has errors of its own.
            raise VoicearError(f"cannot download {url}; fetch its folder yourself and name that") from error
        if hashlib.sha256(path.read_bytes()).hexdigest() != self.SHA256[name]:
            path.unlink()
            raise VoicearError(f"{url} is not the pinned file: its SHA-256 differs")
        return path

    def _generate_examples(self, files: dict[str, Path], split: str) -> Iterator[tuple[str, Row]]:
        for row in self.rows(files, split):
            yield row["id"], row


class LfqaSummary(PublicSet):
    """Long answers with summary sentences marked by three people each (Potluri, Xu and Choi, ACL 2023)."""

    SOURCE = f"{GITHUB}/acpotluri/lfqa_summary/a02b04caeb77db7795b6f8cf59436c337f674d47/data"
    SHA256: ClassVar = {
        "train.json": "5e90ccda51da3f649abf60f9938c31c1eb8671ce90946944f52291511e4a6381",
        "dev.json": "2b6952d36f7888f12901e9ef7628b532c850a612d8b030402e34499165774b99",
        "test.json": "a96a7e5151bbd49c9075762cb3293f51e3cfd63d94105e47c835670e4aa8e687",
    }

    def rows(self, files: dict[str, Path], split: str) -> Iterator[Row]:
        """A question that the source repeats across splits stays only in the last of them, so test is whole."""
        own, *later = (json.loads(path.read_bytes()) for path in list(files.values())[SPLITS.index(split) :])
        held_out = {record["question"] for records in later for record in records.values()}
        for key, record in own.items():
            if record["question"] in held_out:
                continue
            selections = [
                frozenset(index for index, chosen in enumerate(record[f"is_summary_{labeller}"]) if chosen)
                for labeller in (1, 2, 3)
            ]
            label = aggregate([Vote(summary=selection) for selection in selections])
            yield make_row(
                [Unit(speak(html.escape(sentence, quote=False))) for sentence in record["answer_sentences"]],
                replace(label, best=most_voted(index for selection in selections for index in selection)),
                id=f"lfqa_summary:{key}",
                site=record["dataset"].lower(),
                question=record["question"],
                answer=record["answer_paragraph"],
                labelled_by="people",
                label_set="lfqa_summary",
            )


class SOSum(PublicSet):
    """Stack Overflow answers with summary sentences marked by people (Kou, Chen and Zhang, MSR 2022)."""

    SOURCE = (
        f"{GITHUB}/BonanKou/SOSum-A-Dataset-of-Extractive-Summaries-of-Stack-Overflow-Posts-and-labeling-tools"
        "/4587714b1efabc75725751ee5f1fde64c6480734/data"
    )
    SHA256: ClassVar = {
        "question.csv": "dd72cbda569dddf9b2856b1f18562eaab083e3fcff736f7a6316ab747c9c632a",
        "answer.csv": "737a878953cb6d2b7b69deaab62adea84bf98990c6436953d15d8be466a3d03a",
    }
    CODE_BLOCK = "BIGBLOCK"

    def rows(self, files: dict[str, Path], split: str) -> Iterator[Row]:
        """An answer is not `clear` if it has no label, or if the source lists its id under two questions."""
        questions: dict[int, dict[int, str]] = defaultdict(dict)
        for question in _read_csv(files["question.csv"]):
            for answer_id in ast.literal_eval(question["answer_posts"]):
                questions[answer_id][int(question["question_id"])] = question["question_title"]
        for number, answer in enumerate(_read_csv(files["answer.csv"])):
            answer_id = int(answer["answer_id"])
            question_id, title = max(questions[answer_id].items())
            if split_of("stackoverflow", question_id) != split:
                continue
            sentences = [text.replace(self.CODE_BLOCK, "") for text in ast.literal_eval(answer["answer_body"])]
            summary = frozenset(ast.literal_eval(answer["truth"]))
            yield make_row(
                [Unit(speak(sentence)) for sentence in sentences],
                aggregate([Vote(summary=summary, clear=bool(summary) and len(questions[answer_id]) == 1)]),
                id=f"sosum:{answer_id}:{number}",
                site="stackoverflow",
                question_id=question_id,
                answer_id=answer_id,
                question=title,
                answer=" ".join(filter(None, sentences)),
                labelled_by="people",
                label_set="sosum",
                url=f"https://stackoverflow.com/a/{answer_id}",
            )


PUBLIC_SETS: dict[str, type[PublicSet]] = {"lfqa_summary": LfqaSummary, "sosum": SOSum}


def _read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
