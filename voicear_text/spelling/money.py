"""Prices, whose currency is written before the amount but said after it."""

import re

from voicear_text.rules import Rule, after, any_of, before, table
from voicear_text.spelling.numbers import DIGIT_GROUPS, NUMBER, counted, value

CURRENCY_SIGNS = table("""
    $ = dollar; US$ = US dollar; A$ AU$ = Australian dollar; C$ CA$ = Canadian dollar; NZ$ = New Zealand dollar
    HK$ = Hong Kong dollar; S$ = Singapore dollar; R$ = real; € = euro; £ = pound; ¥ = yen; ₹ Rs Rs. = rupee
    ₽ = ruble; ₩ = won; ₪ = shekel; ₺ = lira; ฿ = baht; ₿ = bitcoin; ₳ = ada; ¢ = cent
    MX$ Mex$ = Mexican peso; NT$ = Taiwan dollar; CN¥ = yuan; ₱ = peso; ₫ = dong
""")
CURRENCY_CODES = table("""
    USD = US dollar; EUR = euro; GBP = British pound; JPY = yen; CHF = Swiss franc; CAD = Canadian dollar
    AUD = Australian dollar; NZD = New Zealand dollar; HKD = Hong Kong dollar; SGD = Singapore dollar
    INR = rupee; CNY RMB = yuan; THB = baht; MXN = Mexican peso; COP = Colombian peso; CLP = Chilean peso
    ARS = Argentine peso; TWD = Taiwan dollar
""")
_SCALES = table("""
    k K thousand = thousand; m M mn mm MM mil million = million; b B bn billion = billion; T tn trillion = trillion
    L lakh lakhs = lakh; Cr cr crore crores = crore
""")

_SIGN, _CODE = any_of(CURRENCY_SIGNS), any_of(CURRENCY_CODES)
_SIGN_TRIGGERS = "$€£¥₹₽₩₪₺฿₿₳¢₱₫R"
_CODE_TRIGGERS = "DRPYFBNS"
_PRICE = (
    rf"(?:(?<![A-Za-z])|(?=\W))(?P<sign>{_SIGN})(?<!\d.) ?(?P<low>{DIGIT_GROUPS}(?:,?[xX]{{2,3}}\b|(?<=0)s\b)?)"
    rf"(?:(?P<low_scale>[kKmMBL]|bn| [mb]illion)?(?P<dash>[-–~]| [-–~] )(?P<again>(?P=sign))?(?P<high>{DIGIT_GROUPS}))?"
    r"(?:(?P<scale> ?(?:thousand|(?:m|b|tr)illion|bn|mn|tn|mil|lakhs?|crores?|[Cc]r)|MM|mm"
    r"|[kKmMbBLT]| [kKMB](?![&/-]))\b)?"
    rf"(?: ?(?P<code>{_CODE})\b| (?P<word>dollar|euro|pound(?=s)|peso)s?\b)?"
)


def _price(match: re.Match[str]) -> str:
    name = CURRENCY_CODES[match["code"]] if match["code"] else CURRENCY_SIGNS[match["sign"]]
    if match["word"] == "peso":
        name = "peso"
    if name == "yen" and re.search("Chin|Beijing|Shanghai|yuan|RMB", before(match, 100) + after(match, 100)):
        name = "yuan"
    low_scale, scale = (_SCALES.get((match[group] or "").strip()) for group in ("low_scale", "scale"))
    if " " in (match["dash"] or "") and low_scale == scale and value(match["high"]) < value(match["low"]):
        # No range: it is taken away, or the dash is a pause.
        low, high = (f"{match[group]} {scale or ''}".strip() for group in ("low", "high"))
        return f"{counted(low, name, match)} dash {counted(high, name, match) if match['again'] else high}"
    amount = " ".join(filter(None, (match["low"], low_scale, match["high"] and "to", match["high"], scale)))
    exact = re.fullmatch(r"([\d,]+(?=\.)|\d+)[.,](\d\d)", amount)
    if not exact or not name.endswith(("dollar", "euro", "pound")):
        return counted(amount, name, match)
    whole, cents = exact[1], int(exact[2])
    small = f"{cents} {'pence' if name.endswith('pound') else 'cent' if cents == 1 else 'cents'}"
    if not cents:
        return counted(whole, name, match)
    return small if whole == "0" else f"{counted(whole, name, match)} and {small}"


RULES = (
    Rule("/", r"(?<![\w$€£.,/])([2-9]|1[02])/(?=[$€£]\d)", r"\1 for "),  # 5/$1
    Rule("-", r"([$€£])-(?=\d)(?<!\d..)", r" minus \1"),
    Rule("L", r"(?<=\d) ?LPA\b", " lakh per annum"),
    Rule("p", r"(?<=[$€£])([\d,.]+) ?pp\b", r"\1 per person"),
    Rule(_SIGN_TRIGGERS, _PRICE, lambda m: f" {_price(m)} "),  # $5, £2-3m
    Rule(_SIGN_TRIGGERS, rf"({NUMBER}k?) ?({_SIGN})(?!\w)(?: USD)?", lambda m: counted(m[1], CURRENCY_SIGNS[m[2]], m)),
    Rule(  # EUR 5-10
        _CODE_TRIGGERS,
        rf"\b({_CODE}) ?({DIGIT_GROUPS}(?:[-–]{DIGIT_GROUPS})?(?: [mb]illion)?)\b",
        lambda m: counted(m[2], CURRENCY_CODES[m[1]], m),
    ),
    Rule(_CODE_TRIGGERS, rf"({NUMBER}) ?({_CODE})\b", lambda m: counted(m[1], CURRENCY_CODES[m[2]], m)),  # 5 EUR
)
