"""Join sentences that must be heard together: short blocks, lists, and a lead-in with what it introduces."""

import re
from collections.abc import Iterator
from itertools import groupby

from voicear_text.cleaning.gaps import STAND_INS, dangles
from voicear_text.joining.passages import Passage, Piece
from voicear_text.rules import word_set
from voicear_text.speech import as_sentence, is_closed
from voicear_text.unit import MAX_WORDS, Unit

SHORT_BLOCK_WORDS = 25
"""A block under this length is not split, as in the paper."""
_SHORT_ITEM_WORDS = 12
_TOPIC_WORDS = 4
_SCRAP_WORDS = 2

_VERDICT = re.compile(
    r"(?:In short[:,]? |(?:The )?(?:short |simple )?answer is:? |(?:Well|Actually|Unfortunately|Sadly|Again),? )?\"?"
    r"(?:yes|no|nope|yep|yeah|sure|maybe|absolutely|definitely|certainly|probably|correct|yes and no|of course"
    r"|not (?:really|at all|necessarily|exactly|quite|always|yet))(?: not)?[\".!,]*",
    re.IGNORECASE,
)
_ANNOUNCES = re.compile(
    r"\b(?:following|follows|below|like (?:so|this)|here(?: is| are|'s)|this is (?:how|what)"
    r"|(?:two|three|four|five|\d|several|few|some|many|of)(?: \w+)? (?:steps|ways|options|reasons|things))\b"
    r"|^(?:this|these|here|according to|from|per)\b|\b(?:here|examples?(?: \w+)?|these(?: \w+){0,4})$"
    r"|\bthis(?: (?!issue|problem|error|question|behaviou?r|case|purpose|feature|situation)\w+)?$",
    re.IGNORECASE,
)
_ALWAYS_ANNOUNCES = re.compile(
    r"\b(?:as follows|the following(?: \w+){0,2}|(?:[Ss]ee|shown|listed|described) below)\W*$"
)
_POINTS_AT_FIGURE = re.compile(r"(?:See )?(?:[Tt]he|[Tt]his) (?:table|image|picture|screenshot|figure|chart|diagram)\b")
_CONTINUES = word_set("and or but so then where which to with in for if as is are instead")
# Without this tail, a sentence that introduced a code block or an image stands alone.
_SHOWING = re.compile(
    r"(?:[,;.] (?:like this|such as|that is|as in|namely|see|example)|[,;.]? for (?:example|instance)"
    r"|,? as (?:shown|seen|described|follows)(?: below| here)?|,? like so),?:?$",
    re.IGNORECASE,
)


def join_passages(passages: list[Passage]) -> list[Unit]:
    joined: list[Piece] = []
    for piece in _gather_lists([_keep_whole(passage) for passage in passages]):
        if not joined or not _attach(joined[-1], piece):
            joined.append(piece)
    return [_finish(piece) for piece in joined]


def _keep_whole(passage: Passage) -> Passage:
    if len(passage.pieces) == 1 or passage.words >= SHORT_BLOCK_WORDS:
        return passage
    *sentences, last = passage.pieces
    # A closing lead-in belongs with what follows, and must not drag the sentences before it along.
    apart = [last] if last.text.endswith(":") or (last.before_gap and not is_closed(last.text)) else []
    for piece in sentences[1:] + ([] if apart else [last]):
        sentences[0].extend(piece)
    return Passage([sentences[0], *apart], passage.opens_item)


def _gather_lists(passages: list[Passage]) -> Iterator[Piece]:
    """Run short items together. A long item stays a paragraph of its own."""
    for is_short_item, group in groupby(passages, _is_short_item):
        pieces = [piece for passage in group for piece in passage.pieces]
        if not is_short_item:
            yield from pieces
            continue
        phrases = not any(map(_is_sentence, pieces))
        joint = "; " if any("," in piece.text.rstrip(",") or ":" in piece.text for piece in pieces) else ", "
        run = pieces[0]
        for piece in pieces[1:]:
            if run.words + piece.words > MAX_WORDS - 10:
                yield run
                run = piece
            elif phrases:
                run.text = run.text.removesuffix(".")
                run.extend(piece, " " if run.text.endswith((" and", " or")) else joint)
            else:
                run.extend(piece)
        yield run


def _is_short_item(passage: Passage) -> bool:
    first = passage.pieces[0]
    leads_in = first.text.endswith(":") and not first.before_gap
    return passage.opens_item and len(passage.pieces) == 1 and first.words <= _SHORT_ITEM_WORDS and not leads_in


def _is_sentence(item: Piece) -> bool:
    if re.search(r"[.!?] |[!?]$", item.text):
        return True
    return item.text[0].isupper() and item.words > (1 if item.text.endswith(".") else 7)


def _attach(last: Piece, piece: Piece) -> bool:
    """Append the piece to the one before it if that one cannot stand alone."""
    is_verdict = last.words < 7 and _VERDICT.fullmatch(last.text)
    if is_verdict and "heading" not in piece.marks:
        last.extend(piece)
        return True
    if last.words + piece.words > MAX_WORDS and last.words > _TOPIC_WORDS:
        return False
    is_open = not is_closed(last.text)
    runs_on = is_open and piece.text[0].islower() and "list" not in piece.marks
    if last.before_gap:
        return runs_on and _bridge_gap(last, piece)
    if last.words <= _SCRAP_WORDS and piece.words <= _SCRAP_WORDS and last.marks ^ piece.marks <= {"block_start"}:
        last.extend(piece, ": " if last.text.endswith(":") else None)
        return True
    if not is_open or ("heading" in piece.marks and last.text != "In short:") or last.words > MAX_WORDS:
        return False
    starts_list = "list" in piece.marks and "list" not in last.marks
    is_topic = last.words <= _TOPIC_WORDS and not last.marks.isdisjoint(("heading", "bold"))
    if last.text.endswith(":") or is_topic or (starts_list and "heading" not in last.marks):
        last.marks -= {"heading"} if is_topic else set()
        last.extend(piece, ": ")
    elif last.text.endswith((",", ";")) and (runs_on or "quote" in piece.marks):
        last.extend(piece, ", ")
    elif (runs_on and "heading" not in last.marks) or (dangles(last.text) and "quote" in piece.marks):
        last.extend(piece, " ")
    else:
        return False
    return True


def _bridge_gap(last: Piece, piece: Piece) -> bool:
    """Join the halves of a sentence that has a code block, formula or image in its middle."""
    if last.text.endswith(":") and piece.text.split()[0] not in _CONTINUES:
        return False
    stand_in = STAND_INS.get(last.before_gap)
    last.marks.add("incomplete")
    last.extend(piece, f" {stand_in} " if stand_in and dangles(last.text) else ", ")
    return True


def _finish(piece: Piece) -> Unit:
    text, marks = piece.text, piece.marks
    if text.endswith(":") or (piece.before_gap and not is_closed(text) and ("list" not in marks or dangles(text))):
        showing = _SHOWING.search(text[-30:]) if piece.words > 8 else None
        text = text[: -len(showing[0])] if showing else text.rstrip(":, ")
        sentence = text.rpartition(". ")[2]
        if len(sentence.split()) < (6 if piece.before_gap else 12) or _ANNOUNCES.search(sentence) or dangles(text):
            marks.add("lead_in")
    elif (
        _ALWAYS_ANNOUNCES.search(text[-40:])
        or ("heading" in marks and text.endswith("?"))
        or (piece.before_gap and piece.words <= _SHORT_ITEM_WORDS and _POINTS_AT_FIGURE.match(text))
    ):
        marks.add("lead_in")
    return Unit(as_sentence(text), frozenset(marks), piece.source)
