"""Arrows, comparisons and arithmetic."""

import re

from voicear_text.reading.formulas import power
from voicear_text.reading.inserts import CODE_GAP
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
_LEADS = re.compile(
    r"(?i)\b(?:go(?:ing)?|open|click|tap|select|choose|under|menu|settings?|preferences|options|file|tools|edit|view"
    r"|apps?|store|navigate|advanced|general|system|display|privacy|accounts?|fl[iy]\w*|flew|route)\b"
)
_TAPS = re.compile(r"(?i)\b(?:settings|menu|tap|click)(?: [a-z]+){0,2}$")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ"
_ON_THE_LINE = str.maketrans(_SUPERSCRIPTS, "0123456789-+n")
_ENDS_IN_TERM = re.compile(r"(?:(?<![\w'])(?:[^\W\d]|[\d.]+)|squared|cubed) *$")


def _arrow(match: re.Match[str]) -> str:
    if not match.start():
        return " "
    nearby = before(match, 40) + after(match, 40)
    is_path = re.search("[>→]|then", nearby) or (after(match).lstrip(' "')[:1].isupper() and _LEADS.search(nearby))
    is_path = is_path or _TAPS.search(before(match, 40))
    if match[0].strip() in (">", ">>") and not is_path:
        return match[0]
    return " to " if re.match(r" ?(?:\d|[A-Z]{2,4}\b)", after(match)) and match[0].strip() != ">" else ", then "


def _dollar_signs(match: re.Match[str]) -> str:
    is_money = re.search(r"\b(?:more|much|less|of|some|saves?|spend|extra|big|the) $", before(match))
    return (
        " money "
        if is_money and not re.search(r"\brat(?:ed|ing)", before(match, 40))
        else f" {len(match[0])} dollar signs "
    )


def _lone_dash(match: re.Match[str]) -> str:
    """A dash is a minus sign where the sentence needs a noun, or in an equation."""
    left, right = before(match, 40), after(match, 40)
    is_named = re.search(r"\b(?:to|the|and|or|is|on|from|marked|press|a|not|was|back) $", left) and (
        re.match(r"[.,;]|$| (?:terminal|sign|side|pole|lead|button|key|post|and|to|is|on)\b", right)
        or re.search(r"(?<!\S)\+(?![^\s.,])", left + right)
    )
    is_in_equation = re.search(r"= ?[^ ,;]+(?: [^ ,;]+)? (?:(?:[-+*/]|minus) [^ ,;]+ )*$", left) and re.match(
        r" \w+(?: \w+)?(?: [-+*/]|[.,]|$)", right
    )
    is_named = (
        is_named
        or re.match(r".*[A-Z\d] #[.,]", f"{left}#{right}")
        or re.search(r"\w \+(?:[,.]| (?:but|and|for)\b)", left + right)
    )
    opens_equation = left.count(" ") < 4 and re.match(r"(?: \w+){1,2}(?: [-+] \w+)* =", right)
    return "minus" if is_named or is_in_equation or opens_equation else match[0]


def _leading_dash(match: re.Match[str]) -> str:
    """The space after a unit that was spelled out does not make the hyphen of 5°-10 a minus sign."""
    is_joint = re.search(r"(?:degrees?|Celsius|Fahrenheit|inch|inches|dollars?|euros?|pounds?|cents) +$", before(match))
    return " dash " if is_joint and after(match)[:1].isdigit() else " minus "


def _comparison(match: re.Match[str]) -> str:
    """Say "x is less than 3", but "keep it less than 3"."""
    needs_verb = _ENDS_IN_TERM.search(before(match))
    return f" {'is ' if needs_verb else ''}{_COMPARISONS[match[0]]} "


def _superscript(match: re.Match[str]) -> str:
    exponent = match[0].translate(_ON_THE_LINE)
    if exponent[-1] in "+-":
        return f" {exponent[:-1]} {'plus' if exponent[-1] == '+' else 'minus'} "
    is_footnote = re.search(r"(?:[a-z]{4}|[.,;:!?\" ])$", before(match))
    is_power = exponent in ("2", "3") and re.search(r"[=/×*]|slash|times|per |\d \w+$", before(match, 40))
    return " " if is_footnote and not (is_power and before(match)[-1].isalpha()) else f" {power(exponent)} "


RULES = (
    Rule("<↔⇄", r"<[-=]+>|[↔⇄]", " to and from "),
    Rule("$", r"\${2,5}(?!\w)", _dollar_signs),
    Rule(
        _ARROW_TRIGGERS,
        rf" ?(?:{_ARROW}|(?<=[a-zA-Z\"]{{2}}) ?>(?= ?\"?(?:[A-Za-z]{{2}}|{CODE_GAP}))|(?<=\w) >(?= [A-Z]\d))",
        _arrow,
    ),  # Settings > Sound
    Rule("-–", r"(?<!\S)[-–](?![^\s.,;])", _lone_dash),
    Rule("%", r"%-?ile", " percentile"),
    Rule("⟩", r"\|([\w+]{1,4})⟩", r" ket \1 "),
    Rule("^*", r"(?:\^|(?<=\d)\*\*) ?(-?(?:[\d.]*\d|[a-zA-Z]\b))", lambda m: f" {power(m[1])} "),
    Rule(_SUPERSCRIPTS, f"[{_SUPERSCRIPTS}]+", _superscript),
    Rule("<>≤≥⩽⩾≠≪≫≈≃≅≡=", any_of(_COMPARISONS), _comparison),
    Rule(
        "~∼",
        r"(?:\b(?:about|around|approximately) )?(?<![\w~])[~∼](?: (?=\d|minus|half|an? ))?(?![A-Z]{2})(?=\w)",
        " about ",
    ),
    Rule(
        "*·",
        r"(?<=\w)(?<!ress|dial| hit| the|then) {1,2}[*·] (?=\w)|(?<=\d)[*·](?=\w| \d)|(?<=\w)[*·](?=\d)"
        r"|(?<=\b\w)[*·](?=\w\b)",
        " times ",
    ),
    Rule("−", r"(?<=[a-z]{2})−(?=[a-z]{2})", "-"),  # a minus sign typed as a hyphen
    Rule(
        "-–",
        r"(?<= )[-–](?=\d)|(?<== )-(?=[a-z])|(?<=\bV[a-z]{2})-(?=\d)|(?<= )-(?=V[a-z]{0,3}\b|[A-Z]{2,4}\b)",
        _leading_dash,
    ),
    Rule("-", r"(?<=\b[a-z\d]) - (?=[b-z\d]\b ?(?:[=+.,]|is\b|$))|(?<=\b[b-z])-(?=[12]\b)", " minus "),  # n-1
    Rule(
        "-",
        r"\b([A-Z][A-Z\d]{0,4}|Rh|Cl|V[a-z]{1,3}|[Gg]ram|Batt?)-(?=[ ,./;]|$)(?!,? (?:and|or|to) \w+-\w)",
        r"\1 minus ",
    ),  # a grade, blood group or pin
    Rule("".join(sign[0] for sign in _NAMES), any_of(_NAMES), lambda m: f" {_NAMES[m[0]]} "),
)
