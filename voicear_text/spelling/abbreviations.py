"""Abbreviations that are written but never said."""

import re

from voicear_text.rules import after, before, table

_ABBREVIATIONS = table("""
    e.g. e.g eg. E.g. E.g Eg. E.G. eg = for example; i.e. i.e ie. I.e. I.e I.E. ie = , that is,; etc. etc = et cetera
    vs. vs Vs. = versus; approx. approx Approx. = approximately; cf. Cf. = compare; viz. = namely; esp. = especially
    incl. = including; a.k.a. a.k.a aka AKA = also known as; w.r.t. wrt = with respect to
    IMO IMHO imo imho = in my opinion; AFAIK afaik Afaik = as far as I know; IIRC iirc = if I remember correctly
    BTW btw Btw = by the way; FYI = for your information; FWIW = for what it's worth; YMMV = your mileage may vary
    OTOH = on the other hand; ASAP asap = as soon as possible; TBH tbh = to be honest; IANAL = I am not a lawyer
    p.a. = per annum; excl. = excluding; ea. = each; N.B. = note
    Prof. = Professor; Mr. = Mister; Mt. = Mount; govt. govt = government
    tbsp Tbsp = tablespoon; tsp = teaspoon; hrs = hours; mins = minutes; lbs = pounds; yrs = years; Jr. = Junior
""")
_BEFORE_NUMBER = table("p. = page; pp. = pages; fig. Fig. = figure; ca. = about")
_KEYS = frozenset(key.rstrip(".") for key in _ABBREVIATIONS | _BEFORE_NUMBER) | {"Dr"}
_WORD = re.compile(r"(?<![\w.'-])[A-Za-z]++(?:\.[A-Za-z]\b)*+\.?(?![\w'-])")


def expand_abbreviations(text: str) -> str:
    if _KEYS.isdisjoint([word.strip('.,;:!?"()') for word in text.split()]):
        return text
    return _WORD.sub(_expand, text)


def _expand(match: re.Match[str]) -> str:
    word, following = match[0], after(match)[1:2]
    if word == "incl." and not following.isalnum():
        return "included."
    if word in _ABBREVIATIONS:
        return _ABBREVIATIONS[word] + ("." if word == "etc." and following.isupper() else "")
    if word in _BEFORE_NUMBER and following.isdigit():
        return _BEFORE_NUMBER[word]
    if word == "Dr." and following.isupper() and not re.search(r"(?:\S [A-Z]\w+|\d\w\w) $", before(match)):
        return "Doctor"  # After a name it is a drive.
    return _ABBREVIATIONS[word[:-1]] + "." if word[-1] == "." and word[:-1] in _ABBREVIATIONS else word
