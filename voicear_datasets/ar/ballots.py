"""One labeller's row in a user's file, whose sentences are named by number or by quoting them."""

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from voicear_datasets.ar.votes import Vote
from voicear_text import Unit
from voicear_text.errors import VoicearError
from voicear_text.overlap import locate
from voicear_text.reading.sentences import split_sentences

COLUMNS = ("best", "summary", "enough", "clear", "sentences", "units", "labelled_by")
UNNAMED = "unnamed"
LIKENESS = 80  # Of 100: room for a typo, or for markup that was copied along.
NUMBER = re.compile(r"-?\d{1,18}(\.0)?")  # A spreadsheet writes 2.0 in a column that has gaps.
LIST_ITEM = re.compile(r"""('(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|[\d.]+)\s*,?""")
REPLIES = dict.fromkeys(("yes", "y", "true", "1", "1.0"), True) | dict.fromkeys(("no", "n", "false", "0", "0.0"), False)


@dataclass(frozen=True)
class Ballot:
    vote: Vote
    sentences: tuple[str, ...] | None
    """What the vote's numbers count. None stands for voicear's own units."""
    quoted: bool = False
    labelled_by: str | None = None

    def on(self, units: Sequence[Unit]) -> Vote:
        """The vote as positions in `units`. Raises if it cannot be about this answer."""
        if self.sentences is None or (not self.quoted and list(self.sentences) == [unit.source for unit in units]):
            _check_range(self.vote, len(units))
            return self.vote
        places = [_find(quote, units) for quote in self.sentences] if self.quoted else locate(self.sentences, units)
        return self.vote.carried(places)


def read_ballot(cells: Mapping[str, Any]) -> Ballot | None:
    """None if the row is not labelled. The messages of its errors follow "row 7"."""
    ballot = _read_vote(cells)
    return ballot and replace(ballot, labelled_by=text_in(cells, "labelled_by"))


def labellers(ballots: Iterable[Ballot], unnamed: str = UNNAMED) -> str:
    """Who made a label, such as "model+people" where both voted."""
    return "+".join(sorted({ballot.labelled_by or unnamed for ballot in ballots}))


def text_in(cells: Mapping[str, Any], column: str) -> str | None:
    return None if is_blank(cell := cells.get(column)) else " ".join(str(cell).split())


def _read_vote(cells: Mapping[str, Any]) -> Ballot | None:
    best, summary = _sentences(cells.get("best")), _sentences(cells.get("summary"))
    vote = Vote(enough=_reply(cells, "enough"), clear=_reply(cells, "clear") is not False)
    if not best and not summary:
        return None if vote.clear else Ballot(Vote(clear=False), ())
    if len(best) > 1:
        raise VoicearError("names more than one best sentence; several go in summary")
    summary = summary or best
    vote = replace(vote, enough=vote.enough if best else None)
    numbers = [whole_number(item) for item in best + summary]
    if None in numbers:
        if any(number is not None for number in numbers):
            raise VoicearError(f"mixes sentence numbers with the text {(best + summary)[numbers.index(None)][:60]!r}")
        quotes = best + [quote for passage in summary for quote in _split(passage)]
        vote = replace(vote, best=0 if best else None, summary=frozenset(range(len(best), len(quotes))))
        return Ballot(vote, tuple(quotes), quoted=True)
    chosen = frozenset(number for number in numbers[len(best) :] if number is not None)
    vote = replace(vote, best=numbers[0] if best else None, summary=chosen)
    if is_blank(listed := cells.get("sentences") or cells.get("units")):
        return Ballot(vote, None)
    if not isinstance(sentences := _literal(listed), list):
        raise VoicearError('has sentences that are not a list, such as ["First.", "Second."]')
    _check_range(vote, len(sentences))
    return Ballot(vote, tuple(map(str, sentences)))


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def whole_number(cell: Any) -> int | None:
    text = str(cell).strip()
    return int(text.removesuffix(".0")) if NUMBER.fullmatch(text) else None


def _find(quote: str, units: Sequence[Unit]) -> int:
    """Quotes come in any order, and may have been pasted on the wrong row, so a few shared words are not enough."""
    (place,) = locate([quote], units)
    forms = () if place is None else (units[place].source, units[place].text)
    if place is None or max(fuzz.partial_ratio(quote, form, processor=default_process) for form in forms) < LIKENESS:
        raise VoicearError(f"quotes {quote[:60]!r}, which is not in what the answer speaks")
    return place


def _sentences(cell: Any) -> list[str]:
    """A cell's sentence numbers or quotes: a list, numbers between separators, or one passage."""
    if is_blank(cell):
        return []
    if isinstance(items := _literal(cell), list):
        return [str(item) for item in items if not is_blank(item)]
    parts = re.findall(r"[^\s,;|]+", str(cell))
    return parts if all(NUMBER.fullmatch(part) for part in parts) else [str(cell).strip()]


def _literal(cell: Any) -> Any:
    """CSV holds a list as JSON or Python text. `Dataset.to_csv` leaves out the commas, so they are put back."""
    if isinstance(cell, str) and cell.lstrip().startswith("["):
        try:
            return ast.literal_eval(LIST_ITEM.sub(r"\1,", cell.strip()))
        except (ValueError, SyntaxError, TypeError, RecursionError):
            return cell
    return cell


def _split(passage: str) -> list[str]:
    return [text for line in passage.splitlines() for text in split_sentences(line) if re.search(r"\w", text)]


def _reply(cells: Mapping[str, Any], column: str) -> bool | None:
    if is_blank(cell := cells.get(column)):
        return None
    if (reply := REPLIES.get(str(cell).strip().lower())) is None:
        raise VoicearError(f"has {cell!r} for {column}; write yes or no")
    return reply


def _check_range(vote: Vote, count: int) -> None:
    for number in (vote.best, *vote.summary):
        if number is not None and not 0 <= number < count:
            raise VoicearError(f"names sentence {number}, but there are {count}, counted from 0")
