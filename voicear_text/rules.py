"""Rewriting rules that cost almost nothing on text that they do not apply to."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

DIGITS = "0123456789"


class Rule:
    """A substitution that is compiled on first use and tried only on text that holds one of its trigger characters."""

    def __init__(self, triggers: str, pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> None:
        self.triggers = frozenset(triggers)
        self.replacement = replacement
        self._source = pattern

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self._source)


def rewrite(text: str, rules: Sequence[Rule]) -> str:
    """Apply the rules in order. A closing full stop, which nearly every text has, triggers none of them."""
    present = set(text.removesuffix("."))
    for rule in rules:
        if not rule.triggers.isdisjoint(present):
            text, count = rule.pattern.subn(rule.replacement, text)
            if count:
                present = set(text)
    return text


def any_of(options: Iterable[str]) -> str:
    """Make a pattern that matches the longest of some literal strings."""
    return "(?:" + "|".join(map(re.escape, sorted(options, key=len, reverse=True))) + ")"


def word_set(words: str) -> frozenset[str]:
    """Read a list of words that is written as running text."""
    return frozenset(words.split())


def table(entries: str) -> dict[str, str]:
    """Read a table that is written as "key key = value; key = value"."""
    rows = (entry.rpartition(" = ") for entry in entries.replace("\n", ";").split(";") if entry.strip())
    return {key: value.strip() for keys, _, value in rows for key in keys.split()}


def before(match: re.Match[str], chars: int = 20) -> str:
    """A short look behind a match. Its fixed length keeps a rule linear in the text."""
    return match.string[max(0, match.start() - chars) : match.start()]


def after(match: re.Match[str], chars: int = 20) -> str:
    """A short look ahead of a match."""
    return match.string[match.end() : match.end() + chars]
