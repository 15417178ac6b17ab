"""Fast tag stripping, for corpora and retrieval, where text is matched and not spoken."""

import re

from selectolax.lexbor import LexborHTMLParser

_BLOCK_TAG = re.compile(r"<(?=/?(?:p|br|li|[uod]l|d[dt]|div|h[1-6r]|pre|blockquote|t[dhr]|table)[\s/>])", re.IGNORECASE)


def plain_text(html: str) -> str:
    """Return the visible text of `html`, with a line break between blocks."""
    if "<" in html or "&" in html:
        tree = LexborHTMLParser(_BLOCK_TAG.sub("\n<", html))
        tree.strip_tags(["script", "style"])
        html = tree.body.text() if tree.body else ""
    return "\n".join(filter(None, map(str.strip, html.splitlines())))
