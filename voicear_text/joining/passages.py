"""Turn blocks into passages: spoken sentences that carry their marks."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from voicear_text.cleaning.boilerplate import is_pleasantry, only_points, source_label, strip_label
from voicear_text.cleaning.scripts import hide_other_scripts, quotes_other_scripts
from voicear_text.reading.blocks import Block
from voicear_text.reading.formulas import DISPLAY_END
from voicear_text.reading.inserts import CODE_GAP, WEB_GAP, Inserts
from voicear_text.reading.sentences import sentence_spans, split_sentences
from voicear_text.speech import as_sentence, capitalize, is_closed, to_speech
from voicear_text.unit import count_words

_REFERENCE = re.compile(r"\s*\[\d\d?\]:? [A-Z].{0,300}\b(?:et al|(?:19|20)\d\d\)?\.?\s*$|\((?:19|20)\d\d\))")


@dataclass
class Piece:
    """A unit in the making. Its text still ends as its author ended it, which shows what it joins."""

    text: str
    source: str
    marks: set[str]
    before_gap: str = ""
    """The gap that follows, if what comes next in the answer cannot be spoken."""

    @property
    def words(self) -> int:
        return count_words(self.text)

    def extend(self, other: "Piece", joint: str | None = None) -> None:
        """Append a piece as a new sentence, or with `joint` in place of this piece's closing punctuation."""
        if joint is None:
            self.text = f"{as_sentence(self.text)} {capitalize(other.text)}"
        else:
            self.text = f"{self.text.rstrip(',;:')}{joint}{other.text}"
        self.source = f"{self.source} {other.source}"
        self.marks |= other.marks - {"block_start"}
        self.before_gap = other.before_gap


@dataclass
class Passage:
    """The speakable sentences of one block."""

    pieces: list[Piece] = field(default_factory=list)
    opens_item: bool = False

    @property
    def words(self) -> int:
        return sum(piece.words for piece in self.pieces)


def speak_blocks(blocks: list[Block], inserts: Inserts, remove_brackets: bool) -> list[Passage]:
    """Speak each block, leaving out labels, pleasantries and lists of sources."""
    passages: list[Passage] = []
    last: Piece | None = None
    quotes_scripts = quotes_other_scripts("".join([block.text for block in blocks]))
    in_sources = after_edit_label = False
    for block in blocks:
        cited = source_label(block.text)
        if cited == "" or (in_sources and _is_citation(block, inserts)):
            in_sources = True
            continue
        in_sources = False
        if passages and _REFERENCE.match(block.text):
            continue
        pieces: list[Piece] = []
        for start, end in sentence_spans(block.text):
            written = block.text[start:end]
            marks = _marks(block, start, end)
            cited = source_label(written)
            if cited is not None and (passages or pieces) and _is_credit(cited, marks):
                continue
            sentence, is_edit = strip_label(inserts.spoken(written))
            after_edit_label |= is_edit
            speech = to_speech(hide_other_scripts(sentence) if quotes_scripts else sentence, remove_brackets)
            if speech.closing_gap == WEB_GAP and only_points(speech.text):
                continue
            if speech.text and not is_pleasantry(speech.text):
                marks |= {"edited"} if after_edit_label else set()
                marks |= {"incomplete"} if speech.incomplete else set()
                source = " ".join(inserts.visible(written).replace(DISPLAY_END, "").split())
                last = Piece(speech.text, source, marks, speech.closing_gap)
                pieces.append(last)
            elif speech.closing_gap and last:
                last.before_gap = speech.closing_gap
                last.marks |= {"code"} if written == CODE_GAP and not is_closed(last.text) else set()
        if pieces:
            pieces[0].marks.add("block_start")
            passages.append(Passage(pieces, block.opens_item))
            after_edit_label = False
    return passages or _speak_remarks(blocks, inserts)


def _speak_remarks(blocks: list[Block], inserts: Inserts) -> list[Passage]:
    """An answer that is nothing but a remark in brackets or a "Thanks!" is still better heard than not."""
    passages = []
    for block in blocks:
        text = block.text.strip()
        for sentence in split_sentences(text[1:-1] if text[:1] + text[-1:] == "()" else text):
            if spoken := to_speech(inserts.spoken(sentence)).text:
                passages.append(Passage([Piece(spoken, inserts.visible(sentence), set(block.marks))]))
    return passages


def _marks(block: Block, start: int, end: int) -> set[str]:
    marks = set(block.marks)
    if block.spans:
        first = bisect_left(block.spans, start + 1, key=lambda span: span[1])
        last = bisect_left(block.spans, end, key=lambda span: span[0])
        marks.update(mark for _, _, mark in block.spans[first:last])
    return marks


def _is_credit(cited: str, marks: set[str]) -> bool:
    """What follows "Source:" names a work or the author's trade, unless it is one entry among others or warns."""
    if "link" in marks or "http" in cited or "www." in cited:
        return True
    return "list" not in marks and count_words(cited) < 15 and not re.search(r"\d ?[a-zA-Z]|\b(?:not|but)\b", cited)


def _is_citation(block: Block, inserts: Inserts) -> bool:
    """Under a "Sources" label, the list and the links belong to it; ordinary paragraphs go on with the answer."""
    linked = any(mark == "link" for _, _, mark in block.spans) or "http" in block.text
    return "quote" not in block.marks and (block.opens_item or linked) and count_words(inserts.visible(block.text)) < 45
