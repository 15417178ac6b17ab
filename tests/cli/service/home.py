"""A small index's threads, and models that count their calls or wait to be released."""

import threading
import time

from voicear_datasets.threads import Answer, Thread
from voicear_models import Reformulator

MARKUP = "<img src=x onerror=document.title='ran'>"
TEA = Answer(2, "<p>Three minutes.</p>", url="https://tea.example/a/2", author="Ada", license="CC BY-SA 4.0")
ROSES = Answer(4, "<p>Prune in late winter.</p>", url="javascript:document.title='ran'", author=MARKUP)
THREADS = [
    Thread("home", 1, "How long should green tea steep?", answers=[TEA]),
    Thread("home", 3, f"When should I prune <b>roses</b>? {MARKUP}", answers=[ROSES]),
    Thread("home", 5, "Why does my bicycle chain squeak?", url="https://tea.example/q/5"),
]
SURE, ABSENT = THREADS[0].title, "who won the world cup"
REQUEST = {"question": "How long should tea steep?", "answer": "<p>I love it.</p><p>Tea should steep 3-4 minutes.</p>"}
JACCARD = Reformulator.from_pretrained("jaccard")


class Held(Reformulator):
    """Jaccard, but it notes each question, and those in `holds` wait for `release`."""

    def __init__(self, *holds):
        vars(self).update(vars(JACCARD))
        self.holds, self.questions, self.release = holds, [], threading.Event()

    def __call__(self, question, *args, **kwargs):
        self.questions.append(question)
        if question in self.holds:
            self.release.wait(60)
        return JACCARD(question, *args, **kwargs)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
