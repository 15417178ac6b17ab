"""Does spoken text sound clearer and shorter than the same sentences with only their tags stripped?

Piper says both, and Whisper writes down what it hears. Each transcript is scored against its own text.

    python -m benchmarks.audio data/labelled/stackexchange.jsonl.gz
"""

import argparse
import io
import json
import random
import re
import wave
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import jiwer
import numpy as np
from scipy.signal import resample_poly
from tqdm import tqdm
from transformers import pipeline

from voicear_io.tables import read_rows
from voicear_models.reformulating.reformulator import Reformulator
from voicear_models.voice import Voice
from voicear_text import split_units
from voicear_text.cleaning.noise import normalize
from voicear_text.spelling import spell_out

WHISPER_RATE = 16_000
SIDES = ("Tags stripped", "voicear")


class Listener:
    def __init__(self, model: str) -> None:
        self._voice = Voice.from_pretrained()
        self._whisper = pipeline("automatic-speech-recognition", model=model)
        # A text that both sides share is heard once, which also keeps the voice's randomness out of the difference.
        self.hear = cache(self._hear)

    def _hear(self, text: str) -> tuple[str, float]:
        with wave.open(io.BytesIO(self._voice.wav(text))) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), dtype=np.int16) / 2**15
            sound = resample_poly(samples, WHISPER_RATE, file.getframerate()).astype(np.float32)
        seconds = len(sound) / WHISPER_RATE
        settings = {"language": "en", "num_beams": 1}
        return self._whisper(sound, return_timestamps=seconds > 30, generate_kwargs=settings)["text"], seconds

    def comparable(self, text: str) -> str:
        """Write "5 ml" and "five milliliters" alike. Brackets go first: Whisper's normaliser drops their text."""
        return self._whisper.tokenizer.normalize(spell_out(normalize(re.sub(r"[()\[\]]", " ", text))))


def chosen_texts(path: str, model: str | None, max_words: int) -> Iterator[tuple[str, str]]:
    """Give the units chosen from random answers outside the test split, as written and as spoken."""
    rows = [row.values for row in read_rows(path, ["question", "answer"]).checked()]
    random.Random(0).shuffle(rows)
    reformulator = Reformulator.from_pretrained(model)
    for row in rows:
        if row.get("split") != "test":
            result = reformulator(row["question"], row["answer"], max_words=max_words)
            scored = zip(split_units(row["answer"]), result.units, strict=True)
            chosen = [unit for unit, score in scored if score.selected]
            if chosen and not result.truncated:
                yield " ".join(unit.source for unit in chosen), " ".join(unit.text for unit in chosen)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", help="a file with question and answer columns")
    parser.add_argument("--answers", type=int, default=100)
    parser.add_argument("--model", help="the model that chooses the sentences")
    parser.add_argument("--max-words", type=int, default=55)
    parser.add_argument("--whisper", default="openai/whisper-tiny")
    parser.add_argument("--transcripts", type=Path, help="write each text and what was heard to this JSON file")
    args = parser.parse_args()
    pairs = list(islice(chosen_texts(args.rows, args.model, args.max_words), args.answers))
    listener = Listener(args.whisper)
    heard = [[(text, *listener.hear(text)) for text in pair] for pair in tqdm(pairs)]
    if args.transcripts:
        args.transcripts.write_text(json.dumps(heard, indent=1))

    changed = [pair for pair in heard if pair[0][0] != pair[1][0]]
    print("| Answers | Text | Word error rate | Seconds of speech an answer |\n|---|---|---|---|")
    for name, group in ((f"all {len(heard)}", heard), (f"the {len(changed)} that differ", changed)):
        for side, trials in zip(SIDES, zip(*group, strict=True), strict=False):
            texts, transcripts, seconds = zip(*trials, strict=True)
            errors = jiwer.wer(list(map(listener.comparable, texts)), list(map(listener.comparable, transcripts)))
            print(f"| {name} | {side} | {errors:.1%} | {np.mean(seconds):.1f} |")


if __name__ == "__main__":
    main()
