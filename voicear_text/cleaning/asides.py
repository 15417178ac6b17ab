"""Say what stands in brackets, with pauses in place of the brackets."""

import re

from voicear_text.cleaning.boilerplate import strip_label
from voicear_text.cleaning.empty_asides import says_nothing
from voicear_text.cleaning.gaps import dangles
from voicear_text.cleaning.run_ons import SENTENCE_OPENER
from voicear_text.reading.brackets import bracket_pairs
from voicear_text.reading.inserts import CODE_GAP, FOREIGN_GAP, FORMULA_GAP
from voicear_text.rules import Rule, rewrite, table, word_set

_OPERATOR = r"[-+*/×÷^=<>]"
_NAMES_A_LABEL = "option|step|point|case|equation|answer|item|question|choice|part|figure|rule|section|paragraph"
_INTERVAL = r"[\[(](-?[\d.]++), ?(-?[\d.]++)[\])]"
_SUM = rf"[\w.]{{1,8}}(?: ?{_OPERATOR} ?[\w.]{{1,8}}){{1,8}}"

_COUNTS = table("1 = one; 2 = two; 3 = three; 4 = four; 5 = five; 6 = six")
_MAX_DEPTH = 3
_MAX_SUM_CHARS = 32
_ARITHMETIC = str.maketrans(
    {"(": " open bracket ", ")": " close bracket ", "-": " minus ", "/": " over ", "*": " times "}
)


def _grouped(match: re.Match[str]) -> str:
    terms = re.sub("(?<=.)-", " minus ", match[1]).replace("/", " over ")
    return f" {terms}, all {'divided by' if match[2] in '/÷' else 'times'} "


def _arithmetic(match: re.Match[str]) -> str:
    if len(match[0]) > _MAX_SUM_CHARS:
        return FORMULA_GAP
    return match[0].translate(_ARITHMETIC)


_NOTATION = (
    Rule("(", r"(?<=[a-zA-Z]{2})\((e?s)\)", r"\1"),  # word(s)
    Rule("(", r"(?<=[a-z])y\(ies\)", "ies"),
    Rule("(", r"(?<![\w)])\(([a-zA-Z]{1,5}-?)\)(?=[a-z]{2})", r"\1"),  # (un)safe
    Rule("(", r"(?i)\(((?:but |or |and )?not|never|non-?|plus|minus)[!?]*\)", r" \1 "),
    Rule("(", rf"(?i)\b({_NAMES_A_LABEL}) \((\w\w?)\)(?:( or| and) \((\w\w?)\))?", r"\1 \2\3 \4"),  # option (b)
    Rule(
        "(", r"\b(is|are|was|were|of|to|as|shows?|showed|reads|says) \(([$€£][\d,.]+[kKM]?)\)", r"\1 -\2"
    ),  # a loss, as accountants write it
    Rule("(", r"\b(is|are|was|of|in|to|from|and|or) \(([^().]{1,20})\)(?=[.?!]?$)", r"\1 \2"),  # The answer is (b).
    Rule("(", r"\(([-+])\)", lambda sign: " plus " if sign[1] == "+" else " minus "),
    Rule("(", r"(?<=\d)\(([a-zA-Z])\)", r" \1 "),  # 401(k)
    Rule("(", r"(?<=[a-z])\(([IVX]{1,4})\)", r" \1 "),  # iron(III)
    Rule("(", r"\((\d{2,5})\) ?(?=\d{3,4}[- ]?\d{3,4}\b)", r" \1 "),  # (555) 123-4567
    Rule(  # 2 (400 g) tins
        "(",
        r"(?<![\w.,/-])([1-6]) \(([\d.]+)[ -]?([a-z]{1,6})\.?\)(?= (?:tin|can|jar|bottle|pack|bag|box|block|carton))",
        lambda m: f"{_COUNTS[m[1]]} {m[2]}-{m[3]}",
    ),
    Rule("(", r"(?<=[A-Za-z])\(([A-Z][A-Za-z\d]{0,4})\)(?=\d)", r" \1 "),  # Ca(OH)2
    Rule("(", r"(?<=\w)\(\)", ""),
    Rule("(", r"(?<=[A-Z]{2})\([^() ]{1,60}\)", lambda m: m[0].replace(",", ", ")),  # a spreadsheet's arguments
    Rule(
        "(", r"\b([a-z]|[A-Z](?!\(\d+\))|sin|cos|tan|log|ln|exp|sqrt|max|min|abs)\(([^()]{1,24})\)", r"\1 of \2 "
    ),  # f(x)
    Rule("(", r"([$€£])\(([\d,.]+)\)", r"-\1\2"),
    Rule("(", r"(?<=\d) ?\(0\) ?(?=\d)", " "),  # +44 (0)20, whose 0 is not dialled after the country's code
    Rule("(", rf"(?<![^ =])(?<![-+*/×÷^] )\(({_SUM})\) ?([*/×÷]|x(?= ))(?= ?[\w.]++(?![(^]))", _grouped),  # (a+b)/2
    Rule(  # Other grouping is said as it is written.
        "(",
        rf"(?<!\S)(?:(?:[\w.]{{1,12}} ?{_OPERATOR}? ?(?<![A-Za-z]{{2}} ))?\(+{_SUM}\)+"
        rf"(?: ?[+*/×÷^=] ?[\w.()]{{0,24}}[\w)]){{1,8}}|[\w.]{{1,12}} ?[+*/×÷^=] ?\({_SUM}\)"
        r"|(?=\S{0,40}?(?:[\w)][*/^]\(|\)[*/^][\d(]))\S+(?<![.,]))",
        _arithmetic,
    ),
    Rule("(", r"(?<![\w.])[a-zA-Z]\w++(?:(?:\.\w++)++|(?<=[a-z]))\((?=\w++[(.]\w|\w*[a-z][A-Z])[^ ]*\)", CODE_GAP),
    Rule("(", r"(?<=[=+*/×^]) ?\((-?[\d.]+)\)", r" \1"),
    Rule("[(", rf"(?<=\b(?:in|to|of) ){_INTERVAL}", r"the range \1 to \2"),
    Rule("[(", rf"\b(range|interval) {_INTERVAL}", r"\1 \2 to \3"),
)
_ENUMERATOR = re.compile(r" (?:[a-e]|(?:(?<=[,:;] )|(?<=and )|(?<= or ))\d)\) ")
# "(1) wash and (2) dry" counts the clauses, but "(1) bolt and (2) washers" counts things.
_ENUMERATES = re.compile(r"\((?:1\) .{0,300}\(2\) (?!(?:\S+ )?\w+s\b)|[ai]\) .{0,300}\((?:b|ii)\) )")
_LABEL = re.compile(r"\d\d?|[a-h]|i{1,3}|iv|\*+")
_NOTE_MARK = re.compile(r"[1-9]\d{0,2}(?: ?[,;–-] ?\d{1,3})*|\*+|[a-z]|note \d+")
_OPENS_ITEM = re.compile(r"(?:^|[.,:;!?\"]|\b(?:and|or|but|either|then|to|that|because|if|are|is)) ?$")
_ENDS_SENTENCE = re.compile(r"(?<!\b[a-z]\.[a-z])(?<!\betc)[.!?][\"']?$")
_OPENS_SENTENCE = re.compile(rf"{SENTENCE_OPENER}(?:'\w+|,)? [a-z]")
_INNER_STOP = re.compile(r"(?<=[a-z]{3})(?<!incl|excl|prox)[.!] (?=[A-Z])")
_CLAUSE = re.compile(
    r"(?i:(?:I|you|we|it|they|there|he|she|this|that)(?:'\w+| (?:is|are|was|were|has|have|can|will|may|do|does|\w+ed))"
    r"|(?:it|this) \w+s"
    r"|don't|do not|never|make sure|be careful)\b|[A-Z][a-z]* .*[.!?]$"
)
# The name in its own script, before the same name in ours: "Pain (Japanese: ..., Pein)".
_ORIGINAL_SCRIPT = re.compile(rf"^((?:[A-Z]\w+: )?){FOREIGN_GAP}[,;]? (?=[A-Z][^\W\d])")
_ASKS = re.compile(
    r"(?i)^(?:is|are|was|do|does|did|can|could|would|will|have|has)|\b(?:wh[aoyei]\w*|how|maybe"
    r"|perhaps|possibly|right)\b"
)
_RUNS_INTO_ASIDE = word_set("""
    a an the is are was were be been and or but of to in on at for with by from as my your their its some any this that
    it's can could will would may might should has have very
""")


def speak_asides(text: str, remove: bool = False) -> str:
    """Set off each remark in brackets by pauses, unless it says nothing. `remove` drops those in round brackets."""
    if "(" not in text and "[" not in text:
        return text
    text = rewrite(text, _NOTATION)
    if _ENUMERATES.search(text):
        text = re.sub(r"(?<!\S)\((?:\d|[a-h]|i{1,3}|iv)\) ", "", text)
    return _ENUMERATOR.sub(" ", _unbracket(text, remove, _MAX_DEPTH)).replace(" (", ", ")


def _unbracket(text: str, remove: bool, depth: int) -> str:
    pieces, copied, before = [], 0, ""
    for start, end in bracket_pairs(text) if depth else ():
        before = (before + text[copied:start])[-100:]
        aside, after = text[start + 1 : end - 1].strip(), text[end : end + 12]
        if text[start] == "[":
            said = _supplied(_unbracket(aside, remove, depth - 1), before, after)
        elif remove or says_nothing(aside, before):
            said = " "
        else:
            said = _set_off(_unbracket(aside, remove, depth - 1).strip(" ,;"), before.rstrip(), after.lstrip())
        pieces += [text[copied:start], said]
        before, copied = before + said, end
    return "".join(pieces) + text[copied:]


def _supplied(words: str, before: str, after: str) -> str:
    """Square brackets hold a note's mark, or words that an editor put into the sentence."""
    if words.isalpha() and after[:1].isalpha():
        return words
    if re.search(r"\b(?:[A-Za-z]|reg|pins?|bits?|[A-Z]{2,}+|\w+_\w+)$", before[-20:]) and words.isalnum():
        return f" {words} "  # an index
    if words.isdigit() and before.endswith(" ") and dangles(before) and re.match(" [a-z]", after):
        return words
    if _NOTE_MARK.fullmatch(words) or says_nothing(words, before):
        return " "
    is_remark = " " in words and before.endswith(" ") and after[:1] in ".!?" and not dangles(before)
    return _set_off(words, before.rstrip(), after) if is_remark else words


def _set_off(aside: str, before: str, after: str) -> str:
    is_count = aside.isdigit() and (
        before[-1:].isalpha() or before.endswith(",") or after[:2].islower() or after[:2].isupper()
    )
    if _LABEL.fullmatch(aside) and (_OPENS_ITEM.search(before[-10:]) or "*" in aside) and not is_count:
        return " "
    aside = strip_label(_ORIGINAL_SCRIPT.sub(r"\1", aside))[0]
    is_last = not after.strip(".!?\"' ")
    stands_apart = not before or _ENDS_SENTENCE.search(before[-8:])
    if stands_apart and (is_last or after[0].isupper() or after[0] == "("):
        return f" {_as_sentence(aside)} "
    if is_last and "?" not in after and '"' not in after and _CLAUSE.match(aside) and before[-1:].isalnum():
        return f". {_as_sentence(aside)}"
    if _OPENS_SENTENCE.match(after) and before[-1:].isalnum() and not (dangles(before) or aside.endswith(("?", "!"))):
        return f", {aside.rstrip('.')}. "  # The brackets stood for the full stop.
    if not is_last:
        aside = _INNER_STOP.sub("; ", aside)
    if after and not aside.endswith("etc."):
        doubts = aside.endswith("?") and not _ASKS.search(aside)
        aside = aside.rstrip(".!?") + " perhaps" * doubts
    if aside.count(" ") < 3 and after[:1].isalnum() and before.rpartition(" ")[2] in _RUNS_INTO_ASIDE:
        return f" {aside} "  # a (very) hot pan
    return f", {aside}" if not after or after[0] in ".,;:!?" else f", {aside}, "


def _as_sentence(aside: str) -> str:
    opening = aside[:1].upper() + aside[1:] if aside.partition(" ")[0].islower() else aside
    return opening if aside.rstrip("\"'").endswith((".", "!", "?", ":")) else f"{opening}."
