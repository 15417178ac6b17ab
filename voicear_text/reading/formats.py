"""Tell HTML, Markdown and plain text apart, and bring all three to HTML."""

import html
import re
import textwrap
from functools import cache
from typing import TYPE_CHECKING

from voicear_text.errors import VoicearError
from voicear_text.reading.named_tags import escape_named_tags
from voicear_text.rules import Rule, rewrite, word_set

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_NESTING = 100

_BLOCK_TAGS = "p|div|h[1-6r]|[uod]l|li|pre|blockquote|table|html|head|body|section|article|main|figure|details|center"
_OTHER_TAGS = (
    "a|abbr|audio|b|big|br|button|caption|cite|code|d[dt]|del|em|figcaption|font|footer|header|i|iframe|img|ins|kbd|"
    "mark|math|meta|nav|q|s|samp|script|small|source|span|strike|strong|style|su[bp]|summary|svg|t[dhrt]|tbody|thead|"
    "title|u|var|video|wbr"
)
# Attributes must have values, so that "a <b and c> d" stays a comparison.
_ATTRIBUTE = r"""\s++(?:[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)|controls|open|hidden|allowfullscreen)"""
_TAG_REST = rf"/?(?:{_BLOCK_TAGS}|{_OTHER_TAGS})(?:{_ATTRIBUTE})*+\s*+/?>"

_OPENS_AS_HTML = re.compile(rf"\s*+<(?:!doctype|\?xml|(?:{_BLOCK_TAGS})[\s/>])", re.IGNORECASE)
_MARKDOWN_BLOCK = re.compile(r"^(?:#{1,6} |```|~~~|> |[-*] )|\]\(|\*\*", re.MULTILINE)
_ANY_MARKUP = re.compile(r"[<*_`\[\\|]|~~|^(?: {0,3}(?:[#>+=-]|\d+[.)])| {4}|\t)", re.MULTILINE)
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)[^<>]*+>")
_REFERENCE = re.compile(r"&#?\w++;")  # Without its semicolon, "&not" is two words.
_NEVER_NESTS = word_set("p li tr td th option br hr img input meta link source wbr col path")

_LESS_THAN = "\ue010"
_KEEP_AS_TEXT = (
    Rule("<", rf"(?i)<(?!{_TAG_REST}|!--|https?://[^\s<>]*+>)", _LESS_THAN),
    Rule("*", r"(?<=[\d)])\*(?=[\d(])|(?<=\d)\*(?=[a-z]\b)|(?<=\b[a-z])\*(?=\d|[a-z]\b)", "&#42;"),
    Rule("*", r"(?<![\w*])\*(?=#\d|\d+#)|(?<=\b[1-5])\*(?= [a-z])", r"\\*"),
    Rule("[", r"\[(?=[^\[\]]*+\[[^\[\]]*+\[)", "&#91;"),  # The parser is slow on brackets that never close.
    # A year, or a number that is the answer, is no list marker.
    Rule(".", r"(?m)^(\d{3,9}|\d\d?(?=\. *$)|\A(?![01]\.)\d\d?)\.(?=\s|$)", r"\1\\."),
    Rule(">", r"(?m)^>(?=[=\d])", "&gt;"),
)
_NEVER_CLOSED = (Rule("<", r"<(?=[a-zA-Z][^<>\"]*+<)", "&lt;"),)
# A short line before a capital was ended by its author; any other was wrapped.
_ENDED_LINE = re.compile(r"^([^\n<>]{0,44}[^\s<>,])\n(?=[A-Z\d])", re.MULTILINE)
_WRAPPED = re.compile(r"\b(?:a|an|the|of|to|in|on|at|by|for|from|with|and|or|than|is|are|was|about|not|that|as)$")


def is_html(answer: str) -> bool:
    """Say whether the answer is an HTML document or fragment, as opposed to text that may hold some tags."""
    named = re.match(r"\s*+<(\w+)> [a-z]", answer)  # "<div> is a block."
    if not _OPENS_AS_HTML.match(answer) or (named and f"</{named[1]}" not in answer):
        return False
    return answer.rstrip().endswith(">") or not _MARKDOWN_BLOCK.search(answer)


def to_html(answer: str) -> str:
    """Return the answer as HTML. Raise `VoicearError` if it nests too deeply to be parsed quickly."""
    if is_html(answer):
        page = rewrite(escape_named_tags(answer, "&lt;", is_html=True), _NEVER_CLOSED)
    else:
        text = textwrap.dedent(answer.replace("\r\n", "\n").replace("\r", "\n"))
        if _ANY_MARKUP.search(text):
            text = escape_named_tags(text, _LESS_THAN, is_html=False)
            if "-->" not in text:
                text = text.replace("<!--", f"{_LESS_THAN}!--")
            page = _markdown().render(rewrite(text, _KEEP_AS_TEXT)).replace(_LESS_THAN, "&lt;")
            page = page.replace("<p>", "<p>\n")
        else:
            text = _REFERENCE.sub(lambda reference: html.unescape(reference[0]), text)
            page = html.escape(text, quote=False).replace("\n\n", "\n<p>\n")
        page = _ENDED_LINE.sub(lambda line: line[0] if _WRAPPED.search(line[1]) else f"{line[1]}<br>", page)
    if page.count("<") > MAX_NESTING:
        _check_tags(page)
    return page


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise VoicearError(f"the answer's markup nests more than {MAX_NESTING} levels deep")


def _check_tags(page: str) -> None:
    """Estimate the depth before parsing, because an HTML parser's time grows with its square."""
    open_tags: list[str] = []
    for closes, name in _TAG.findall(page.lower()):
        if name in _NEVER_NESTS:
            continue
        if not closes:
            open_tags.append(name)
            check_nesting(len(open_tags))
        elif open_tags and open_tags[-1] == name:
            open_tags.pop()


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Past its own limit the parser drops text silently, so ours must be reached first.
    return MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 5}).enable(["strikethrough", "table"])
