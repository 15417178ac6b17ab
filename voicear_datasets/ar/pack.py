"""Pack a file of model-made labels for shipping: python -m voicear_datasets.ar.pack FILE NAME"""

import argparse
import gzip
import json
import sys
from dataclasses import asdict, fields
from pathlib import Path

from voicear_datasets.ar import shipped
from voicear_datasets.ar.files import LabelledAnswer, read_labelled
from voicear_datasets.ar.fingerprints import digest, fingerprint_sentences, visible
from voicear_datasets.ar.shipped import ShippedLabel
from voicear_io.atomic import replacing
from voicear_text.errors import VoicearError

COLUMNS = [field.name for field in fields(ShippedLabel) if field.name != "label_set"]


def pack(source: Path, name: str) -> Path:
    """Write the label set `name` into the package. The same source gives the same bytes."""
    labels = [asdict(_strip(answer, name)) for answer in read_labelled(source)]
    lines = [{"format": shipped.FORMAT, "columns": COLUMNS}, *([label[key] for key in COLUMNS] for label in labels)]
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    target = shipped.FOLDER / f"{name}{shipped.SUFFIX}"
    with replacing(target) as draft:
        draft.write_bytes(gzip.compress(text.encode(), mtime=0))
    return target


def _strip(answer: LabelledAnswer, name: str) -> ShippedLabel:
    post, (ballot, *others) = answer.post, answer.ballots.values()
    if others:
        raise VoicearError(f"{answer.path}: rows {list(answer.ballots)} label one answer; a set holds one label each")
    text = visible(post["answer"])
    return ShippedLabel(
        label_set=name,
        site=post["site"],
        question_id=post["question_id"],
        answer_id=post["answer_id"],
        title=digest(post["question"]),
        post=digest(text),
        sentences=" ".join(fingerprint_sentences(ballot.sentences or (), text)),
        best=ballot.vote.best,
        enough=ballot.vote.enough,
        summary=sorted(ballot.vote.summary),
        clear=ballot.vote.clear,
        split=answer.split,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Pack model-made labels as post keys and fingerprints.")
    parser.add_argument("file", type=Path, help="a labelled file with site, ids and sentences")
    parser.add_argument("name", help="the name of the label set")
    args = parser.parse_args()
    try:
        print(pack(args.file, args.name))
    except (VoicearError, OSError) as error:
        sys.exit(str(error))
