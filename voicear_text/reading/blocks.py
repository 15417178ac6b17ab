"""Read an answer into blocks: paragraphs, headings, list items, and the places of what cannot be spoken."""

import re
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from voicear_text.reading.code import looks_like_code, looks_like_prose, speak_code
from voicear_text.reading.formats import check_nesting, to_html
from voicear_text.reading.formulas import extract_formulas, power
from voicear_text.reading.inserts import CODE_GAP, FORMULA_GAP, IMAGE_GAP, NO_UNIT, WEB_GAP, Inserts, without_reserved
from voicear_text.rules import table, word_set

_INLINE_MARKS = table("b strong mark = bold; i em u = italic; a = link")
_BLOCK_MARKS = table("blockquote = quote; li = list; h1 h2 h3 h4 h5 h6 dt summary = heading")
_BLOCKS = word_set("p div ul ol dl dd hr section article main header footer aside figure details center address")
_SILENT = word_set("s strike del script style head title template noscript nav button select textarea figcaption rt")
_MEDIA = word_set("img video audio iframe svg object embed canvas picture")
_UNSPOKEN_BLOCKS = {"pre": CODE_GAP, "table": IMAGE_GAP}

_BULLET = r"(?:[-*+–•·▪●◦►✓✔]\s|[•▪●◦►]|\(?(?:\d\d?|[a-hA-H]|i{2,3})\.?\)\s?|\d\d?\.\s(?=\s*+\D)|\d- (?=[A-Z]))"
_OPENING_BULLET = re.compile(rf"\s*+{_BULLET}(?=\s*+\S)(?!\s*+(?:is|are|and|or) )")
_BULLET_LINE = re.compile(rf"\n(?= *+{_BULLET})")
_NUMBER_IN_LINE = re.compile(r"(?:(?<=[a-z)][.:!?] )|(?<=\) )|^)(?=\d\d?\. +[A-Z\[*])")
_LINE_BREAK = "\ue012"
_EXPONENT = re.compile(r"[-−–+]?(?:\d+(?:[./]\d+)?[a-z]?|[a-z])(?: ?[-+] ?\w)?")
_BASE = re.compile(r"(?:\d|\b(?:[a-zA-Z]|[kcm]m|ft|in|mi|yd|mc|sec|mol|kg))$")
_NO_BASE = re.compile(r"\b(?:(?:19|20)\d\d|[A-Z]\d\d)$")  # a year, or a name such as "B12"
_TITLE = re.compile(r"(?i)(?!.*(?:\b(?:yes|no|not|never|is|are|can|do|does|you|it|I|use|answer)\b|n't))[a-z ,'&-]+")
_OPENS_CITATION = re.compile(r"\(([Ss]ee:? (?:also )?|via |cf\. )?$")
_SOURCE_NAME = re.compile(r"(?!Not?\b|Never|Only)(?:(?:[A-Z][\w.&'-]*+|\d{4}|\d\d?$|of|and),? ?){1,5}")
_FOOTNOTE = re.compile(
    r"[\[(]?(?:\d{1,3}|[a-z*†‡]{1,2}|note \d+|(?i:source|ref|link|wiki))(?:[,\s\[\]-]+\d{1,3})*[\])]?"
)


@dataclass
class Block:
    """A stretch of text between two breaks. A code block, table or lone image is a block of one gap."""

    text: str
    marks: frozenset[str]
    spans: list[tuple[int, int, str]] = field(default_factory=list)
    """The start, end and mark of each piece of formatted text, in order."""
    opens_item: bool = False


def read_blocks(answer: str) -> tuple[list[Block], Inserts]:
    """Parse HTML, Markdown or plain text."""
    reader = _Reader()
    body = LexborHTMLParser(to_html(extract_formulas(without_reserved(answer), reader.inserts))).body
    if body is not None:
        reader.read(body, frozenset(), (), 0)
    reader.end_block(frozenset())
    return reader.blocks, reader.inserts


class _Reader:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.inserts = Inserts()
        self._pieces: list[tuple[str, tuple[str, ...]]] = []
        self._opens_item = False

    def read(self, parent: LexborNode, marks: frozenset[str], styles: tuple[str, ...], depth: int) -> None:
        check_nesting(depth)
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if tag == "-text":
                self._add_text(node.text_content or "", marks, styles)
            elif tag in _BLOCKS or tag in _BLOCK_MARKS:
                inner = marks | {_BLOCK_MARKS[tag]} if tag in _BLOCK_MARKS else marks
                inner |= {"step"} if tag == "li" and parent.tag == "ol" else set()
                self.end_block(marks)
                self._opens_item |= tag == "li"
                self.read(node, inner, styles, depth + 1)
                self.end_block(inner)
            elif tag == "a" and self._is_cited(node):
                self._add_insert(node.text(), WEB_GAP, (*styles, "link"))
            elif tag in _INLINE_MARKS:
                self.read(node, marks, (*styles, _INLINE_MARKS[tag]), depth + 1)
            elif tag == "pre" and looks_like_prose(node.text()):
                self.end_block(marks)
                self._add_text(node.text(), marks, ())
                self.end_block(marks)
            elif tag in _UNSPOKEN_BLOCKS:
                self.end_block(marks)
                self.blocks.append(Block(_UNSPOKEN_BLOCKS[tag], marks))
            elif tag == "br":
                self._pieces.append((_LINE_BREAK, ()))
            elif tag in ("code", "tt", "samp"):
                code = self.inserts.visible(node.text())
                self._add_insert(code, speak_code(code), (*styles, "code"))
            elif tag in _MEDIA:
                self._add_insert("", IMAGE_GAP, ())
            elif tag == "math":
                self._add_insert(node.text(), FORMULA_GAP, ())
            elif tag == "sup" and (spoken := self._superscript(node)) is not None:
                self._add_insert(node.text(), spoken, ())
            elif tag not in _SILENT:
                self.read(node, marks, styles, depth + 1)

    def end_block(self, marks: frozenset[str]) -> None:
        """Close the text read so far. A line break closes a block too, unless the sentence plainly runs on."""
        pieces, self._pieces = self._pieces, []
        start = 0
        for index, (text, _) in enumerate(pieces):
            if text == _LINE_BREAK:
                following = pieces[index + 1][0].lstrip() if index + 1 < len(pieces) else ""
                if index and _runs_on(pieces[index - 1][0], following):
                    pieces[index] = (" ", ())
                else:
                    self._add_block(pieces[start:index], marks, is_line=True)
                    start = index + 1
        self._add_block(pieces[start:], marks, is_line=start > 0)

    def _add_text(self, text: str, marks: frozenset[str], styles: tuple[str, ...]) -> None:
        if not self._pieces and text.isspace():
            return
        if "2. " in text and len(_NUMBER_IN_LINE.findall(text)) > 1:
            text = _NUMBER_IN_LINE.sub("\n", text)
        first, *typed_items = _BULLET_LINE.split(text) if "\n" in text else [text]
        self._pieces.append((first, styles))
        for item in typed_items:
            self.end_block(marks)
            self._pieces.append((item, styles))

    def _add_insert(self, visible: str, spoken: str, styles: tuple[str, ...]) -> None:
        self._pieces.append((self.inserts.add(visible, spoken), styles))

    def _is_cited(self, link: LexborNode) -> bool:
        """A link in brackets says nothing if it is only a name or a number, or if the reader is told to see it."""
        opened = _OPENS_CITATION.search(self._pieces[-1][0][-12:]) if self._pieces else None
        if not opened or not link.next or not (link.next.text_content or "").startswith((")", ".)")):
            return False
        return bool(opened[1] or _SOURCE_NAME.fullmatch(link.text()))

    def _superscript(self, node: LexborNode) -> str | None:
        """Speak an exponent or a charge, silence a footnote mark, and return None for ordinary small print."""
        text = node.text().strip()
        before = self._pieces[-1][0][-6:] if self._pieces else ""
        following = (node.next.text_content or "")[:1] if node.next else ""
        opens_term = (following in ("/", "⁄") and not before[-1:].isalpha()) or (
            following.isalpha() and before.endswith(" ")
        )
        if text.isdigit() and opens_term:
            return f" {text}{NO_UNIT * following.isalpha()}"  # The top of a fraction, or the mass of an isotope.
        if text in ("o", "0") and before[-1:].isdigit() and not before.endswith("10"):
            return "°"
        if _EXPONENT.fullmatch(text) and _BASE.search(before) and not _NO_BASE.search(before):
            return {"2": "²", "3": "³"}.get(text) or f" {power(text)} "
        if re.fullmatch(r"\d?[-−+]", text):
            return f" {text[:-1]} {'plus' if text[-1] == '+' else 'minus'} "
        if text in ("st", "nd", "rd", "th"):
            return None
        return "" if text == "TM" or (len(text) < 20 and _FOOTNOTE.fullmatch(text)) else None

    def _add_block(self, pieces: list[tuple[str, tuple[str, ...]]], marks: frozenset[str], is_line: bool) -> None:
        text = "".join([piece for piece, _ in pieces]).replace("\n", " ")
        if not text or text.isspace():
            return
        opens_item, self._opens_item = self._opens_item, False
        if bullet := _OPENING_BULLET.match(text):
            text = " " * bullet.end() + text[bullet.end() :]
            if "heading" not in marks:
                opens_item, marks = True, marks | ({"list", "step"} if re.search(r"\d", bullet[0]) else {"list"})
        elif is_line and len(text) < 40 and not text.rstrip().endswith((".", "!", "?", ":")):
            opens_item, marks = True, marks | {"list"}
        if (
            len(text) < 60
            and _TITLE.fullmatch(text)
            and all("bold" in styles for piece, styles in pieces if piece.strip())
        ):
            marks |= set() if "list" in marks else {"heading"}
        if looks_like_code(text):
            self.blocks.append(Block(CODE_GAP, marks))
            return
        spans, position = [], 0
        for piece, styles in pieces:
            if styles and piece.strip():
                spans += [(position, position + len(piece), style) for style in set(styles)]
            position += len(piece)
        self.blocks.append(Block(text, marks, spans, opens_item))


def _runs_on(line: str, following: str) -> bool:
    line = line.strip()
    if not following[:1].islower() or line.endswith((".", "!", "?", ":")) or _OPENING_BULLET.match(following):
        return False
    return len(line) > 25 or len(following) > 40
