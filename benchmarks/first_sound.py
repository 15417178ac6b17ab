"""The time from a question to the first sound of its answer, through OpenAI's client, for one caller and for eight.

Each caller asks the index's own titles, streams the reply's speech to its end, and asks the next at once.

    python -m benchmarks.first_sound index/
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from openai import OpenAI

from benchmarks.serving import serving
from voicear_cli.service.protocols.openai_speech import RATE
from voicear_models.asking.index import Index


class Turn(NamedTuple):
    """Seconds. `stall` is how long a player that starts at the first sound would wait for later ones."""

    text: float
    sound: float
    stall: float
    speech: float


def take_turn(client: OpenAI, question: str) -> Turn:
    start = time.perf_counter()
    completion = client.chat.completions.create(model="voicear", messages=[{"role": "user", "content": question}])
    text, speech = time.perf_counter() - start, completion.choices[0].message.content or ""
    lateness, played = [], 0.0
    create = client.audio.speech.with_streaming_response.create
    with create(model="voicear", voice="voicear", input=speech, response_format="pcm") as response:
        for sound in response.iter_bytes():
            lateness.append(time.perf_counter() - start - played)
            played += len(sound) / 2 / RATE
    return Turn(text, lateness[0], max(lateness) - lateness[0], played)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index")
    parser.add_argument("--model", default="default")
    parser.add_argument("--questions", type=int, default=32)
    args = parser.parse_args()
    warm_up, *questions = islice((thread.title for thread in Index(args.index) if thread.answers), args.questions + 1)
    with serving("--index", args.index, "--model", args.model) as (_, port):
        ask = partial(take_turn, OpenAI(base_url=f"http://127.0.0.1:{port}/v1", api_key="none", max_retries=0))
        ask(warm_up)
        print("| Callers | Questions | Text: median ms | First sound: median ms | p95 ms | Stalls | Speech: mean s |")
        print("|---|---|---|---|---|---|---|")
        for callers in (1, 8):
            with ThreadPoolExecutor(callers) as pool:
                text, sound, stall, speech = np.array(list(pool.map(ask, questions))).T
            times = " | ".join(f"{1000 * time:.0f}" for time in (np.median(text), *np.percentile(sound, [50, 95])))
            print(f"| {callers} | {len(questions)} | {times} | {sum(stall > 0.1)} | {speech.mean():.1f} |", flush=True)


if __name__ == "__main__":
    main()
