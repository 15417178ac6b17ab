"""Find TeX formulas among prices, and put the simple ones into words."""

import html
import re

from voicear_text.reading.inserts import FORMULA_GAP, NO_UNIT, Inserts
from voicear_text.rules import DIGITS, Rule, rewrite, table, word_set

MAX_FORMULA_WORDS = 14
DISPLAY_END = "\ue011"
"""Follows a formula that is set on its own line, where authors leave out the full stop."""

_OPENER = re.compile(r"<(?:code|pre)\b[^<>]*>|<[a-z]++ [^<>]*>|`+|\\\$|\$\$?|\\[(\[]|\\begin\{[a-zA-Z*]+\}")
_CLOSERS = {"$$": "$$", "$": "$", "\\(": "\\)", "\\[": "\\]"}
_TEX = re.compile(r"\\[a-zA-Z]|[_^]\{")
_PROSE = re.compile(r"(?<![\\\w])[A-Za-z]{2,}[,.]? [A-Za-z]{2,}\b|[a-z]{3}\. ")
_BLOCK_END = re.compile(r"</(?:p|li|h\d)>|<(?:code|a)\b|\n\n")
_INNER_TAG = re.compile(r"</?(?:br|em|i|strong|span|p)\b[^<>]*>")
_MAX_CHARS = 4000

_GREEK = word_set("""
    alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega
""")
_COMMANDS = table(r"""
    le leq leqslant = ≤; ge geq geqslant = ≥; ne neq = ≠; lt = <; gt = >; ll = ≪; gg = ≫; approx simeq = ≈; sim = ~
    times cdot ast = ×; div = ÷; pm = ±; infty = infinity; to rightarrow mapsto = to; in = in; notin = not in
    equiv = ≡; propto = is proportional to; implies Rightarrow = implies; iff = if and only if; ell = l; hbar = h bar
    sin = sine; cos = cosine; tan = tangent; log = log; ln = natural log; max = max; min = min; mod bmod pmod = mod
    dots ldots cdots = and so on; otimes = tensor; oplus = xor; cup = union; cap = intersect; neg lnot = not; degree = °
    varepsilon = epsilon; varphi = phi; LaTeX = LaTeX; TeX = TeX
""")
_ARGUMENT = r"(?:\{ ?([^{}]*?) ?\}|(\\[a-zA-Z]+|\w))"
_TERM = re.compile(rf"-?[\w.{NO_UNIT}]+|\\[a-zA-Z]+")


def power(exponent: str) -> str:
    """Say "squared", "cubed" or "to the power of minus 4"."""
    return {"2": "squared", "3": "cubed"}.get(exponent) or "to the power of " + re.sub("^[-−–]", "minus ", exponent)


def _single(form: str, argument: str) -> str:
    """Brackets cannot be heard, so an argument of several terms leaves the formula unspeakable."""
    return f" {form.format(argument)} " if _TERM.fullmatch(argument) else "{"


def _fraction(match: re.Match[str]) -> str:
    top, bottom = match[1] or match[2] or "", match[3] or match[4] or ""
    if top.isdigit() and bottom.isdigit():
        return f" {top}/{bottom} "
    return _single("{} over", top) + _single("{}", bottom)


def _command(match: re.Match[str]) -> str:
    name = match[1]
    return f" {name.lower()} " if name.lower() in _GREEK else f" {_COMMANDS.get(name, match[0])} "


_TEX_RULES = (
    Rule(DIGITS, r"(?<=\d)(?=[a-zA-Z](?![a-zA-Z]))", NO_UNIT),
    Rule("\\", r"\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle|rm|bf|it)(?![a-zA-Z])|\\[,;:! ]", " "),
    Rule(
        "\\", r"\\(?:text(?:rm|bf|it|tt|sf)?|math[a-z]{2,4}|operatorname|mbox|boldsymbol|pu) ?" + _ARGUMENT, r" \1\2 "
    ),
    Rule("\\", r"\\ce\{([A-Za-z\d]+)\}", r"\1"),
    Rule("\\", r"\\(hat|bar|vec|tilde) ?" + _ARGUMENT, lambda m: _single("{} " + m[1], m[2] or m[3] or "")),
    Rule("{", r"\{,\}", ","),
    Rule("^", r"\^ ?\{?\\circ\}?", "°"),
    Rule("^", r"\^ ?\{?\\dagger\}?", " dagger "),
    Rule("^", r"\^\{? ?(st|nd|rd|th)\b ?\}?", r"\1"),
    Rule(">", r"\|(\w+|\\[a-zA-Z]+) ?>", r" ket \1 "),
    Rule("'", r"'", " prime "),
    Rule("\\", r"(?:\||\\[lv]?vert|\\mid) ?(\w+|\\[a-zA-Z]+) ?\\rangle|\\ket\{(\w+|\\[a-zA-Z]+)\}", r" ket \1\2 "),
    Rule("_", r"_ ?" + _ARGUMENT, lambda m: _single("{}", m[1] or m[2] or "")),
    Rule("^", r"\^ ?" + _ARGUMENT, lambda m: _single("{}", m[1] or m[2] or "").replace(" ", " ^", 1)),
    Rule("\\", r"\\sqrt ?" + _ARGUMENT, lambda m: _single("the square root of {}", m[1] or m[2] or "")),
    Rule("\\", rf"\\[dt]?frac ?{_ARGUMENT} ?{_ARGUMENT}", _fraction),
    Rule("\\", r"\\([%$])", r"\1"),
    Rule("\\", r"\\([a-zA-Z]+)", _command),
    Rule("^", r"\^ ?(-?[\w.]+)", lambda m: f" {power(m[1])} "),
    Rule("(", r"(?<=[a-zA-Z]) *\( *([\w ,.]+)\)", r" of \1 "),
    Rule("!", r"(?<=\w)!(?!=)", " factorial "),
    Rule("/", r"(?<!\d)/|/(?!\d)", " over "),
    Rule("-", "-", " minus "),
    Rule("*", r"(?<=\w) *\* *(?=\w)", " × "),
    Rule("+=<>", r"\+|[<>!]?=|[<>]", r" \g<0> "),
)
_UNSPOKEN = re.compile(r"[\\{}()\[\]|^_&*#]")


def speak_formula(tex: str) -> str:
    """Put a formula into words and everyday symbols, or return a gap if a listener could not follow it."""
    if len(tex) > 12 * MAX_FORMULA_WORDS:
        return FORMULA_GAP
    words = rewrite(" ".join(tex.split()), _TEX_RULES).split()
    spoken = " ".join(words)
    return FORMULA_GAP if len(words) > MAX_FORMULA_WORDS or _UNSPOKEN.search(spoken) else spoken


def extract_formulas(answer: str, inserts: Inserts) -> str:
    """Replace each formula with an insert. This comes before parsing, as TeX is full of Markdown's signs."""
    if "$" not in answer and "\\" not in answer:
        return answer
    pieces, copied, position = [], 0, 0
    while found := _OPENER.search(answer, position):
        opener, position = found[0], found.end()
        closer = _closer(opener)
        end = answer.find(closer, position, position + _MAX_CHARS) if closer else -1
        if not closer or end < 0:
            continue
        if opener[0] in "<`":
            position = end + len(closer)
        elif _is_formula(
            opener, answer[position:end], answer[found.start() - 1 : found.start()], answer[end + 1 :][:1]
        ):
            pieces += [answer[copied : found.start()], _insert(opener, answer[position:end], inserts)]
            copied = position = end + len(closer)
    return "".join(pieces) + answer[copied:]


def _closer(opener: str) -> str | None:
    if opener.startswith(("<code", "<pre")):
        return "</code>" if opener[1] == "c" else "</pre>"
    return opener if opener[0] == "`" else opener.replace("begin", "end") if "{" in opener else _CLOSERS.get(opener)


def _is_formula(opener: str, body: str, before: str, after: str) -> bool:
    """Tell "$n > 2$" from the text between two prices or two shell variables."""
    if opener.startswith("\\begin"):
        return True
    if not body.strip() or (opener == "$" and _BLOCK_END.search(body)):
        return False
    if _TEX.search(body):
        return not (opener == "$" and after.isdigit() and body[0].isdigit())
    if opener in ("\\[", "\\("):  # These are also Markdown's escaped brackets.
        return bool(re.search(r"[=^_+<>]|^ ?\d*[a-zA-Z] ?$", body))
    if _PROSE.search(body):
        return False
    if opener == "$$":
        return True
    if before.isdigit() or after.isdigit() or (after.isalpha() and body[-1] in " /-("):
        return False
    return not ((body[-1] == " " or body[0].isdigit()) and re.search(r"[A-Za-z]{3}|\b(?:or|to|in)\b", body))


def _insert(opener: str, body: str, inserts: Inserts) -> str:
    tex = html.unescape(_INNER_TAG.sub(" ", body)).strip()
    bare = tex.rstrip(".,; ")
    stop = tex[len(bare) :].strip()[-1:]
    insert = inserts.add(bare, speak_formula(bare.removesuffix("\\")))
    return insert + stop if opener in ("$", "\\(") else f" {insert}{stop or DISPLAY_END} "
