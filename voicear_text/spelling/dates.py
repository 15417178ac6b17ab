"""Dates and times of day."""

import re

from voicear_text.rules import Rule, after, any_of, before, table

_MONTHS = table("""
    1 Jan = January; 2 Feb = February; 3 Mar = March; 4 Apr = April; 5 = May; 6 Jun = June; 7 Jul = July
    8 Aug = August; 9 Sep Sept = September; 10 Oct = October; 11 Nov = November; 12 Dec = December
""")
_MONTH = any_of([*filter(str.isalpha, _MONTHS), *_MONTHS.values()])
_LASTS = re.compile(r"\b(?:for|takes?|about|lasts?|in) $")


def _date(year: str, month: str, day: str) -> str | None:
    name = _MONTHS.get(month.lstrip("0"))
    return f"{name} {int(day)}, {year}" if name and 1 <= int(day) <= 31 else None


def _slashed_date(match: re.Match[str]) -> str:
    """Name the month only where the order of day and month is certain."""
    first, second, year = match.groups()
    month, day = sorted((first, second), key=int)
    certain = len(year) == 4 and (int(day) > 12 or day == month)
    return (certain and _date(year, month, day)) or f"{first} slash {second} slash {year}"


def _season(match: re.Match[str]) -> str:
    return f"{match[1]} to {match[2]}" if str(int(match[1]) + 1).endswith(match[2]) else match[0]


def _time(match: re.Match[str]) -> str:
    ends_sentence = match[0].endswith(".") and re.match(r" [A-Z](?![A-Z]{2})", after(match))
    return f"{match[1].replace('.', ':').removesuffix(':00')} {match[2].upper()}M{'.' if ends_sentence else ''}"


RULES = (
    Rule("-/", r"(?<![\w/-])(\d{4})[-/](\d\d)[-/](\d\d)(?![\w/-])", lambda m: _date(*m.groups()) or m[0]),  # 2015-03-04
    Rule("/", r"(?<![\w/])(\d\d?)/(\d\d?)/(\d{4}|\d\d)(?![\w/])", _slashed_date),  # 25/12/2020
    Rule("/", r"\b((?:19|20)\d\d)/(\d\d|(?:19|20)\d\d)\b(?!/)", _season),  # 2019/20
    Rule(  # 3 Dec, Dec. 3
        "JFMASOND",
        r"\b(Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b(?:\.?(?= \d)|(?<=\d ...)|(?<=\d.. ...))",
        lambda m: _MONTHS[m[1]],
    ),
    Rule("-–", rf"\b({_MONTH}(?: \d\d?)?) ?[-–] ?(?=(?:\d\d? )?{_MONTH}\b)", r"\1 to "),  # May-Sept
    Rule("'", r"(?<='\d\d)[-–](?='\d\d\b)", " to "),  # '99-'04
    Rule(
        "mM", r"(?i)(?<![\w.:])(?<![$€£])((?:[01]?\d|2[0-3](?=[:.]))(?:[:.]\d\d)?) ?([ap])(?:\.m\b\.?|m\b)", _time
    ),  # 7.30 p.m.
    Rule(":", r"(?<![\w:])(\d\d?(?::\d\d)?(?: [AP]M)?) ?[-–] ?(?=\d\d?:\d\d)", r"\1 to "),  # 9:00-17:30
    Rule(":", r"\b((?:at|until|by|before) )0?(1[0-2]|[1-9]):00\b(?!:|/| ?(?:per|pace|min))", r"\1\2 o'clock"),
    Rule(  # 1h30m and for 1h30, but not at 9h30
        "h",
        r"(?<![\w.])(\d\d?) ?h ?(\d\d?)( ?m(?:ins?)?)?\b",
        lambda m: f"{m[1]} hr {m[2]} min" if m[3] or (" " not in m[0] and _LASTS.search(before(m))) else m[0],
    ),
)
