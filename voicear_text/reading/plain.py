"""Fast tag stripping, for corpora and retrieval, where text is matched and not spoken."""

import re

from selectolax.lexbor import LexborHTMLParser

from voicear_text.reading.named_tags import escape_named_tags

_BLOCK_TAG = re.compile(r"<(?=/?(?:p|br|li|[uod]l|d[dt]|div|h[1-6r]|pre|blockquote|t[dhr]|table)[\s/>])", re.IGNORECASE)
_RAISED = re.compile(
    r"(?<=\S)(?<!<p>)(?=<sup>(?!st<|nd<|rd<|th<)(?:[^<>]*+</sup>(/|⁄|&frasl;))?)|(?<=\d)(?=<sub>\d)", re.IGNORECASE
)


def plain_text(html: str) -> str:
    """Return the visible text of `html`, with a line break between blocks.

    A power is written "10^9", and struck-out text is left out.
    """
    if "<" in html or "&" in html:
        html = escape_named_tags(html, "&lt;", is_html=html.lstrip().startswith("<"))
        if "<su" in html or "<SU" in html:
            html = _RAISED.sub(lambda m: "^" if html[m.end() + 3] in "pP" and not m[1] else " ", html)
        tree = LexborHTMLParser(_BLOCK_TAG.sub("\n<", html))
        tree.strip_tags(["script", "style", "s", "strike", "del"])
        html = tree.body.text() if tree.body else ""
    return "\n".join(filter(None, map(str.strip, html.splitlines())))
