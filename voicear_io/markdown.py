"""Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence


def inert(text: str) -> str:
    return re.sub(r"[\\`<>\[\]|]|\*(?=\S)", r"\\\g<0>", " ".join(text.split()))


def table(header: Sequence[str], rows: Iterable[Sequence[object]], floats: str = ".4g") -> str:
    def cell(value: object) -> str:
        return inert(format(value, floats if isinstance(value, float) else "," if type(value) is int else ""))

    return "\n".join(f"| {' | '.join(map(cell, row))} |" for row in (header, ["---"] * len(header), *rows))
