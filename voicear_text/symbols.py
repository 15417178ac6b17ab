"""Spell out symbols and abbreviations, and remove what has no sound."""

import re
import unicodedata

from voicear_text.inserts import CODE_GAP, FORMULA_GAP, GAPS, PATH_GAP, WEB_GAP
from voicear_text.measures import CURRENCY_SIGNS, plural
from voicear_text.quantities import power
from voicear_text.rules import Rule, any_of, table

_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("’‘‛′´ʼ", "'")
    | dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("º˚", "°")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u20e3™®©", "")
    | {
        "…": "...",
        "⁄": "/",
        "℃": "°C",
        "℉": "°F",
        "\u2126": "Ω",
        "―": "—",
        "。": ".",
        "，": ",",
        "、": ",",
        "∙": "·",
        "【": "(",
        "】": ")",
    }
)
_COMPATIBLE = re.compile("[¼-¾⅐-⅞]|[₀-₉ﬀ-ﬆ！-～\U0001d400-\U0001d7ff]")
_TOP_LEVEL = "com|org|net|edu|gov|info|io|co|uk|de|ca|au|eu|fr|nl|ly|tv|be|me"
_SMILEY = (
    r"(?:(?<![^\s.!?,])(?:[:;=][-^']?[)(DPp|/\\\]]|[:;]-?[oOS*]|[xX]D|\^_*\^|[-oO>T]_+[-oO<T]|<3(?! ?\w)|\(-?[:;]|:[a-z_]{3,24}:)"
    r"|(?<=[a-z])[:;]-[)(DP])\)*(?![^\s.!?,])|¯\\?_?\(ツ\)_?/¯"
)


def _plain_form(match: re.Match[str]) -> str:
    form = unicodedata.normalize("NFKC", match[0])
    return " " + form.replace("⁄", "/") if "⁄" in form else form


def normalize(text: str) -> str:
    """Bring the many ways to type a quotation mark, space or fraction down to one each."""
    if not text.isascii():
        text = _COMPATIBLE.sub(_plain_form, unicodedata.normalize("NFC", text).translate(_PLAIN_FORMS))
    return " ".join(text.split())


def _address(match: re.Match[str]) -> str:
    """The punctuation and closing brackets after an address belong to the sentence."""
    address = match[0].rstrip(".,;:!?'\")]")
    rest = match[0][len(address) :]
    return WEB_GAP + rest.replace(")", "", max(0, address.count("(") - address.count(")")))


def _smiley(match: re.Match[str]) -> str:
    """A smiley often stands for the full stop."""
    after_word = match.string[max(0, match.start() - 2) : match.start()].strip().isalpha()
    return "." if after_word and re.match(" [A-Z][a-z ]", match.string[match.end() : match.end() + 3]) else " "


NOISE_RULES = (
    Rule(":", r"(?i)<?(?:https?|ftps?|file|wss?|ssh|git|[a-z]{2,12}(?<![a-z]{13}))://[^\s<>\"]*+>?", _address),
    Rule("{", r"\{\d\d?\}", " "),
    Rule("@", r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++", "an email address"),
    Rule("wW", r"(?i)www\d?\.[^\s<>\"]++", _address),
    Rule(
        "/", rf"(?<![\w.-])[\w-]++(?:\.[\w-]++)++(?:(?<=\.[a-z]{{2}})|(?<=\.[a-z]{{3}}))(?<!\.js)/[^\s<>\"]*+", _address
    ),
    Rule(
        ".",
        r"(?<![\w.-])[\w-]++\.(?!com?\.|org\.|gov\.|ac\.)(?:[\w-]++\.)+(?:com|org|edu|gov)\b(?:\.[a-z]{2}\b)?",
        WEB_GAP,
    ),
    Rule(":", r"(?i)\b(?:doi|arxiv): ?\d[^\s<>\"]*+", _address),
    Rule("<", r"(?<=\bI )<3(?= [a-zA-Z])", "love"),
    Rule("❌✗✘🚫⛔", "[❌✗✘🚫⛔]", " no "),
    Rule(":;=^_<D¯", _SMILEY, _smiley),
    Rule("/", r"(?<!\S)/(?=[^/\s]{0,30}[ɐ-˿ðæŋ])[^/]{1,40}/", " "),
    Rule("⟩", r"\|([\w+]{1,4})⟩", r" ket \1 "),
    Rule("<", r"(?<=[A-Za-z]{2})<([A-Za-z]\w*+)>", r" of \1"),
    Rule(
        "/\\",
        r"(?<![^\s\"'(])(?:(?:~|\.\.?)?(?:/[\w.*-]++){2,}+/?|~/[\w.-]++|(?:[A-Z]:|%\w+%|HKEY\w+)\\[^\s\"),]*+)",
        lambda m: PATH_GAP + "." * m[0].endswith("."),
    ),
    Rule("<", r"</[a-zA-Z]\w*+>|<[a-zA-Z]\w*+(?: [\w-]++=[^<>]*+| ?/)>", CODE_GAP),
    Rule("<", r"(?<!\w)<([a-zA-Z][\w.-]*+)>", r"\1"),
)
"""These come before asides are removed, because addresses and smileys hold brackets."""

_ABBREVIATIONS = table("""
    e.g. e.g eg. E.g. E.g Eg. E.G. eg = for example; i.e. i.e ie. I.e. I.e I.E. ie = that is,; etc. etc = et cetera
    vs. vs Vs. = versus; approx. approx Approx. = approximately; cf. Cf. = compare; viz. = namely; esp. = especially
    incl. = including; resp. = respectively; a.k.a. a.k.a aka AKA = also known as; w.r.t. wrt = with respect to
    IMO IMHO imo imho = in my opinion; AFAIK afaik Afaik = as far as I know; IIRC iirc = if I remember correctly
    BTW btw Btw = by the way; FYI = for your information; FWIW = for what it's worth; YMMV = your mileage may vary
    OTOH = on the other hand; ASAP asap = as soon as possible; TBH tbh = to be honest; IANAL = I am not a lawyer
    N.B. NB = note; Dr. = Doctor; Prof. = Professor; Mr. = Mister; Mt. = Mount; govt. govt = government
    tbsp Tbsp = tablespoon; tsp = teaspoon; hrs = hours; mins = minutes; lbs = pounds; yrs = years
""")
_SIGNS = table("""
    <= ≤ =< ⩽ = less than or equal to; >= ≥ ⩾ = greater than or equal to; != ≠ =/= <> = not equal to; < = less than
    > = greater than; ≪ << = much less than; ≫ = much greater than; ≈ ≃ ≅ ~= = approximately; ≡ = equivalent to
""")
_SYMBOLS = (
    table("""
    % = percent; ‰ = per mille; & && = and; + = plus; − = minus; ± +/- +- = plus or minus; × ⋅ ∗ = times; ÷ = divided by
    @ = at; ° = degrees; § = section; ¶ = paragraph; № = number; √ = the square root of; ∞ = infinity; ♯ = sharp
    ♭ = flat; ♮ = natural; ∈ = in; ∉ = not in; ¬ = not; ∴ = therefore; ∑ = the sum of; µ = micro; ∆ = delta
""")
    | {"=": "equals", "==": "equals", "===": "equals"}
    | {sign: plural(name) for sign, name in CURRENCY_SIGNS.items() if len(sign) == 1}
)
_VERB = re.compile(
    r"\b(?:is|are|was|were|be|been|being|not|of|at|to|for|with|in|if|when|and|or|has|have|it|usually|about)[, ]*$|^\W*$|[,:] ?$|[a-z]{3} ?$(?<!squared )(?<!cubed )"
)
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ", "0123456789-+n")


def _comparison(match: re.Match[str]) -> str:
    """Say "x is less than 3", but "keep it less than 3"."""
    has_verb = _VERB.search(match.string[max(0, match.start() - 12) : match.start()])
    return f" {'' if has_verb else 'is '}{_SIGNS[match[0]]} "


def _superscript(match: re.Match[str]) -> str:
    exponent = match[0].translate(_SUPERSCRIPTS)
    if exponent[-1] in "+-":
        return f" {exponent[:-1]} {'plus' if exponent[-1] == '+' else 'minus'} "
    is_footnote = re.search(r"(?:[a-z]{4}|[.,;:!?\" ]|^)$", match.string[max(0, match.start() - 4) : match.start()])
    return " " if is_footnote else f" {power(exponent)} "


def _slash(match: re.Match[str]) -> str:
    """Between words a slash offers a choice; between capitals it is part of a name, such as TCP/IP."""
    left, right = match[1], match[2]
    if left.isupper() and right.isupper():
        return f"{left} "
    if len(left) == 1 and len(right) == 1 and not (left + right).isdigit():
        return f"{left} over "
    return f"{left} slash " if left.isdigit() and right.isdigit() else f"{left} or "


SYMBOL_RULES = (
    Rule("\\", r"\\([$%&#*_.])", r"\1"),
    Rule("\\", r"(?<!\S)(?=\S*?\\[a-zA-Z]{2})(?![a-zA-Z]+\\[a-zA-Z]+\b)\S+(?<![.,])", FORMULA_GAP),
    Rule("{}", r"(?<!\S)(?=\S*?(?:[\w$]\{|\}\w|\{\"))\S+(?<![.,])", CODE_GAP),
    Rule("0123456789", r"\b(?=[a-zA-Z_]*+\d)(?=\d*+[a-zA-Z])[a-zA-Z\d]{24,}+", CODE_GAP),
    Rule("/", r"\b([Ww])/(o\b|out\b| |(?=[a-z]{2}))", lambda m: f"{m[1]}ith{'out' if m[2].strip() else ''} "),
    Rule(
        "/",
        r"(?i)\b(?:(and) ?/ ?(or)|(b/c)|(n/a)|(s/he))\b",
        lambda m: "because" if m[3] else "not applicable" if m[4] else "she or he" if m[5] else "and or",
    ),
    Rule(
        "/",
        r"(?:^|(?<=[\"'])|(?<=\b(?:in|to|on|at|of|or|as|is) )|(?<=\b(?:the|and|use) )|(?<=\b(?:with|from) ))/(?![\"'] ?\w)",
        " slash ",
    ),
    Rule("−", r"(?<=[a-z]{2})−(?=[a-z]{2})", "-"),
    Rule("·", r"(?<=[a-z])·(?=[A-Za-z])", " "),
    Rule("-", r"(?<= )-(?=\d)", "minus "),
    Rule("&", r"&c\b\.?", " et cetera"),
    Rule("#", r"(?<=\b[A-Z])#", " sharp "),
    Rule("-=>→⇒➔➜⟶▸›", r"^(?:[-=]{1,3}>|[→⇒➔➜⟶])", " "),
    Rule(
        ">→⇒➔➜⟶▸›",
        r" ?(?:[-=]{1,3}>|[→⇒➔➜⟶▸›]|>>+|(?<=[a-zA-Z\"]{2}) ?>(?= ?\"?[A-Za-z]{2}))",
        lambda m: " to " if m.string[m.end() : m.end() + 2].strip()[:1].isdigit() else ", then ",
    ),
    Rule("=-_*~+#", r"([-=_*~+#])\1{3,}", " "),
    Rule("<>≤≥⩽⩾≠≪≫≈≃≅≡=", any_of(_SIGNS), _comparison),
    Rule("~∼", r"(?:\b(?:about|around|approximately) )?[~∼] ?(?=\d|minus|half|one|two|three)", " about "),
    Rule(
        "^*",
        r" ?(?:\^|(?<=\d)\*\*) ?(?:minus |(-))?([\d.]*\d|[a-zA-Z]\b)",
        lambda m: f" {power('-' * ('minus' in m[0] or bool(m[1])) + m[2])} ",
    ),
    Rule("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ", "[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ]+", _superscript),
    Rule("*·", r"(?<=\w) [*·] (?=\w)|(?<=\d)[*·](?=\w)|(?<=\w)[*·](?=\d)|(?<=\b\w)[*·](?=\w\b)", " times "),
    Rule("*", r"(?<=\b[A-Z])\*", " star "),
    Rule("@", r"(?<!\w)@(?=[^\W\d])", ""),
    Rule("$", r"\$(?=[A-Za-z_])", ""),
    Rule(
        "-",
        r"(?<=\b[a-z\d]) - (?=[a-z\d]\b(?<![a]) ?(?:[=+.,]|is\b|$))|(?<=\b[b-z])-(?=[12]\b)|(?<== )-(?=[a-z])",
        " minus ",
    ),
    Rule("-", r"(?<=\b[ABO])-(?=[ ,.]|$)(?! and| or)", " minus "),
    Rule("°", r"° ?([CF])\b", lambda m: " degrees " + ("Celsius" if m[1] == "C" else "Fahrenheit")),
    Rule("".join(symbol[0] for symbol in _SYMBOLS), any_of(_SYMBOLS), lambda m: f" {_SYMBOLS[m[0]]} "),
    Rule("/\\", r"(?<!\w)(\w++)\"? ?[/\\] ?(?=\"?(\w+))", _slash),
    Rule(
        ".",
        rf"\.(?:(?<=\w\w\.)(?=[a-z]{{2,}}+\b(?! ))|(?<=\w\w\.)(?=(?:{_TOP_LEVEL}|js|py|txt|exe|json|xml|html?|php|pdf|csv|zip)\b)|(?<![^ \"]\.)(?=[a-zA-Z]{{2}})|(?<=\w\.)(?=NET\b))",
        " dot ",
    ),
    Rule("-–—", r" ?(?:—|--+) ?| [-–]+ | [-–](?=[a-zA-Z]{3})", ", "),
    Rule("–", "–", "-"),
    Rule("|•·", r" ?[|•·]+ ?", ", "),
    Rule(".", r" ?\.(?: ?\.)++(\W{0,4}$)?", lambda m: ", " if m[1] is None else "." + m[1]),
)

_WORD = re.compile(r"(?<![\w.'-])[A-Za-z]++(?:\.[A-Za-z]\b)*+\.?(?![\w'-])")
_ABBREVIATION_KEYS = frozenset(key.rstrip(".") for key in _ABBREVIATIONS)
_SOUNDLESS = re.compile(f"[^A-Za-z0-9 .,;:!?'\"{GAPS}-]")


def expand_abbreviations(text: str) -> str:
    if _ABBREVIATION_KEYS.isdisjoint([word.strip('.,;:!?"()') for word in text.split()]):
        return text
    return _WORD.sub(_abbreviation, text)


def _abbreviation(match: re.Match[str]) -> str:
    word = match[0]
    if word in _ABBREVIATIONS:
        ends_sentence = word == "etc." and match.string[match.end() + 1 : match.end() + 2].isupper()
        return _ABBREVIATIONS[word] + "." * ends_sentence
    return _ABBREVIATIONS[word[:-1]] + "." if word[-1] == "." and word[:-1] in _ABBREVIATIONS else word


def name_or_drop_the_rest(text: str) -> str:
    """Keep letters and digits of any script, name mathematical signs and lone Greek letters, and drop all else."""
    return _SOUNDLESS.sub(_last_resort, text)


def _last_resort(match: re.Match[str]) -> str:
    character = match[0]
    category, name = unicodedata.category(character), unicodedata.name(character, "").lower()
    if name.startswith("greek") and category[0] == "L":
        around = match.string[max(0, match.start() - 1) : match.end() + 1]
        if sum(not letter.isascii() for letter in around) == 1:
            return f" {name.split()[-1].replace('lamda', 'lambda')} "
    if category[0] in "LM" or category == "Nd":
        return character if character != "ℹ" else " "
    if category == "Sc" or (category == "Sm" and "\u2200" <= character <= "\u22ff"):
        return f" {name.removesuffix(' sign').removesuffix(' operator')} "
    return " "
