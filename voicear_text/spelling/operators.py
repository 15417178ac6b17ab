"""Arrows, comparisons and arithmetic."""

import re

from voicear_text.reading.formulas import power
from voicear_text.rules import Rule, after, any_of, before, table
from voicear_text.spelling.money import CURRENCY_SIGNS
from voicear_text.spelling.numbers import plural

_COMPARISONS = table("""
    <= ≤ =< ⩽ = less than or equal to; >= ≥ ⩾ = greater than or equal to; != ≠ =/= <> = not equal to; < = less than
    > = greater than; ≪ << = much less than; ≫ = much greater than; ≈ ≃ ≅ ~= = approximately; ≡ = equivalent to
""")
_NAMES = table("""
    % = percent; ‰ = per mille; & && = and; + = plus; − = minus; ± +/- +- = plus or minus; × ⋅ ∗ = times; ÷ = divided by
    @ = at; ° = degrees; § = section; ¶ = paragraph; № = number; √ = the square root of; ∞ = infinity; ♯ = sharp
    ♭ = flat; ♮ = natural; ∈ = in; ∉ = not in; ¬ = not; ∴ = therefore; ∑ = the sum of; µ = micro; ∆ = delta
    °C = degrees Celsius; °F = degrees Fahrenheit; ↑ = up; ↓ = down; ← = left arrow; ⌀ = diameter; ⌘ = Command
""")
_NAMES |= dict.fromkeys(("=", "==", "==="), "equals")
_NAMES |= {sign: plural(name) for sign, name in CURRENCY_SIGNS.items() if len(sign) == 1}

_ARROW = r"[-=]{1,3}>|[→⇒➔➜⟶▸›]|>>+"
_ARROW_TRIGGERS = ">→⇒➔➜⟶▸›"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ"
_ON_THE_LINE = str.maketrans(_SUPERSCRIPTS, "0123456789-+n")
_ENDS_IN_TERM = re.compile(r"(?:(?<![\w'])(?:[^\W\d]|[\d.]+)|squared|cubed) *$")


def _arrow(match: re.Match[str]) -> str:
    if not match.start():
        return " "
    is_path = after(match).lstrip(' "')[:1].isupper() or re.search("[>→]|then", before(match, 40) + after(match, 40))
    if match[0].strip() in (">", ">>") and not is_path:
        return match[0]
    return " to " if re.match(r" ?(?:\d|[A-Z]{2,4}\b)", after(match)) and match[0].strip() != ">" else ", then "


def _keys(match: re.Match[str]) -> str:
    return match[0].replace("*", " star ").replace("#", " hash ")


def _comparison(match: re.Match[str]) -> str:
    """Say "x is less than 3", but "keep it less than 3"."""
    needs_verb = _ENDS_IN_TERM.search(before(match))
    return f" {'is ' if needs_verb else ''}{_COMPARISONS[match[0]]} "


def _superscript(match: re.Match[str]) -> str:
    exponent = match[0].translate(_ON_THE_LINE)
    if exponent[-1] in "+-":
        return f" {exponent[:-1]} {'plus' if exponent[-1] == '+' else 'minus'} "
    is_footnote = re.search(r"(?:[a-z]{4}|[.,;:!?\" ])$", before(match))
    return " " if is_footnote else f" {power(exponent)} "


RULES = (
    Rule("<↔⇄", r"<[-=]+>|[↔⇄]", " to and from "),
    Rule(">", r"\b[A-Z]\w++(?: > [A-Z]\w++){2,}", lambda m: m[0].replace(" >", ", then")),
    Rule("$", r"\${2,5}(?!\w)", lambda m: f" {len(m[0])} dollar signs "),
    Rule(_ARROW_TRIGGERS, rf" ?(?:{_ARROW}|(?<=[a-zA-Z\"]{{2}}) ?>(?= ?\"?[A-Za-z]{{2}}))", _arrow),  # Settings > Sound
    Rule(
        "-–",
        r"\b((?:to|the|and|or|is|on|from|marked|press) )[-–]"
        r"(?=[.,;]|$| (?:terminal|sign|side|pole|lead|button|key|post|and|to|is|on)\b)",
        r"\1minus",
    ),
    Rule("*#", r"(?<![\w*#])(?=[\d*#]*[*#]\d)[*#][\d*#]{2,16}(?!\w)|(?<=ress )[*#](?!\w)", _keys),  # *#06#
    Rule("*", r"(?<=\b[1-5])\*(?= [a-z]{3}|[,.]|$)", " star"),
    Rule("%", r"%-?ile", " percentile"),
    Rule("⟩", r"\|([\w+]{1,4})⟩", r" ket \1 "),
    Rule("^*", r"(?:\^|(?<=\d)\*\*) ?(-?(?:[\d.]*\d|[a-zA-Z]\b))", lambda m: f" {power(m[1])} "),
    Rule(_SUPERSCRIPTS, f"[{_SUPERSCRIPTS}]+", _superscript),
    Rule("<>≤≥⩽⩾≠≪≫≈≃≅≡=", any_of(_COMPARISONS), _comparison),
    Rule("~∼", r"(?:\b(?:about|around|approximately) )?(?<![\w~])[~∼] ?(?=\w)", " about "),
    Rule("*·", r"(?<=\w) [*·] (?=\w)|(?<=\d)[*·](?=\w| \d)|(?<=\w)[*·](?=\d)|(?<=\b\w)[*·](?=\w\b)", " times "),
    Rule("·", r"(?<=[a-z])·(?=[A-Za-z])", " "),  # N·m
    Rule("*", r"(?<=\b[A-Z])\*", " star "),  # A* search
    Rule("−", r"(?<=[a-z]{2})−(?=[a-z]{2})", "-"),  # a minus sign typed as a hyphen
    Rule("-–", r"(?<= )[-–](?=\d)|(?<== )-(?=[a-z])", " minus "),
    Rule("-", r"(?<=\b[a-z\d]) - (?=[b-z\d]\b ?(?:[=+.,]|is\b|$))|(?<=\b[b-z])-(?=[12]\b)", " minus "),  # n-1
    Rule(
        "-", r"\b([A-Z][A-Z\d]{0,4}|Rh|Vol)-(?=[ ,./;]|$)(?!,? (?:and|or|to) \w+-\w)", r"\1 minus "
    ),  # a grade, blood group or pin
    Rule("".join(sign[0] for sign in _NAMES), any_of(_NAMES), lambda m: f" {_NAMES[m[0]]} "),
)
