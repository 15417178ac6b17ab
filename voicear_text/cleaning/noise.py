"""What has no sound: addresses, paths, smileys, stray tags. It goes before asides do, as it holds brackets."""

import re
import unicodedata

from voicear_text.reading.brackets import FOOTNOTE_MARK
from voicear_text.reading.inserts import CODE_GAP, IMAGE_GAP, PATH_GAP, WEB_GAP
from voicear_text.rules import DIGITS, Rule, after, before, rewrite
from voicear_text.spelling.leftovers import PICTURE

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
_EMAIL_SIGNS = str.maketrans({"@": " at ", ".": " dot ", "_": " underscore ", "-": " dash ", "+": " plus "})
_COMPATIBLE = re.compile("[¼-¾⅐-⅞]|[₀-₉Ⅰ-ⅿ㎀-㏟ﬀ-ﬆ！-～\U0001d400-\U0001d7ff]")
_REST_OF_ADDRESS = r"[^\s<>\"]*+"
_LABEL = r"[\w-]++"
_FACE = (
    r"[:;=][-^']?[)(DPp|/\\\]]|[:;]-?[oOS*]|[xX]D|\^_*+\^|[-oO>T]_++[-oO<T]"
    r"|(?<=[.!] )<3(?! ?\w|[.,]\d)|<3$|\(-?[:;]|:[a-z_]{3,24}:"
)
_SMILEY = rf"(?:(?<![^\s.!?,])(?:{_FACE})|(?<=[a-z])[:;]-[)(DP])(?![^\s.!?,)])|¯\\?_?\(ツ\)_?/¯"
# After a word that is plainly inflected, and so no name such as "python3": "factors2, 3."
_GLUED_FOOTNOTE = (
    r"(?<![\w.])(?!windows|class|series|access)([a-z]{4,}+(?:(?<=s)|(?<=ed|ly|ia|en|ty|ce)|(?<=ing|ent))"
    r"(?=\d\d?(?:[,-] ?\d\d?)*+(?:[,;] |\.?$))|[a-z]{4,}+,(?=\d\d? (?:but|and|which|while)\b))\d\d?(?:[,-] ?\d\d?\b)*+"
)
_PATH = r"(?:~|\.\.?)?(?:/[\w.*-]++){2,}+/?|~/[\w.-]++|(?:[A-Z]:|%\w+%|HKEY\w+)\\[^\s\"),]*+"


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


def _email(match: re.Match[str]) -> str:
    return match[0].removeprefix("mailto:").translate(_EMAIL_SIGNS)


def _stars(match: re.Match[str]) -> str:
    count = len(match[0].rstrip("☆"))
    if before(match).rstrip()[-1:].isdigit():
        return " star "
    return f" {count} out of {len(match[0])} stars " if "☆" in match[0] else f" {count} stars " if count > 1 else " "


def _item_number(match: re.Match[str]) -> str:
    """The "2)" that opens an item goes, but not the end of "(p. 2)"."""
    left = before(match, 300)
    return match[0] if left.rfind("(") > left.rfind(")") else ""


def _face(match: re.Match[str]) -> str:
    """A smiley or emoji often stands for the full stop."""
    if match[0] == "<3" and re.search(
        r"(?i)\d|\b(?:kids|child\w*|aged?|keep|is|be|if|for|was)\b[^.!]*$", before(match, 40)
    ):
        return match[0]
    return "." if before(match, 2).strip().isalpha() and re.match(" [A-Z][a-z ]", after(match)) else " "


_RULES = (
    Rule("&", r"&(?:amp;| )?#x200[bB];", " "),  # a space of no width, escaped twice
    Rule(">", r"(?:^|(?<=[:.] ))(?:> ?)++(?=\"?(?:[A-Za-z][a-z']|[AI] [a-z]))", ""),  # a quotation's mark
    Rule("$", r"(?:^|(?<=: ))\$ (?=[a-z]{2})", ""),  # a shell's prompt
    Rule(")", r"\d(?:(?<=^.)|(?<=[:.] .))\d?\) (?!(?:is|are|and|or) )(?=[A-Za-z])", _item_number),
    Rule(".", r"et(?<!\wet)(?:\. ?al\b| al(\.)(?=[a-z]))", lambda m: "et al " if m[1] else "et al"),
    Rule("²", r"(?<=\bCO)²", "2"),
    Rule(":", rf"(?i)<?(?:https?|[a-z]{{2,12}}(?<![a-z]{{13}}))://{_REST_OF_ADDRESS}>?", _address),
    Rule("@", rf"(?<![\w.+-])(?:mailto:)?[\w.+-]++@{_LABEL}(?:\.{_LABEL})++", _email),
    Rule(".", rf"(?:www|WWW)\d?\.(?=\w){_REST_OF_ADDRESS}", _address),
    Rule(  # example.org/page
        "/",
        rf"(?<![\w.-]){_LABEL}(?:\.{_LABEL})++(?:(?<=\.[a-z]{{2}})|(?<=\.[a-z]{{3}}))(?<!\.js|\.ft"
        rf"|\.oz|\.lb|\.yd|\.hr|\.mi|\.kg|\.ml|\.cm)(?<!\.lbs|\.min|\.day)(?<!sq\.in)/{_REST_OF_ADDRESS}",
        _address,
    ),
    Rule(  # forum.example.org; a bare "example.org" is a name, and is said
        ".",
        rf"(?<![\w.-]){_LABEL}\.(?!com?\.|org\.|gov\.|ac\.)(?:{_LABEL}\.)+(?:com|org|edu|gov)\b(?:\.[a-z]{{2}}\b)?",
        WEB_GAP,
    ),
    Rule(":", rf"(?i)\b(?:doi|arxiv): ?(?:\d|[a-z-]++/){_REST_OF_ADDRESS}", _address),
    Rule(".", FOOTNOTE_MARK, "."),
    Rule(DIGITS, _GLUED_FOOTNOTE, r"\1"),
    Rule("<", r"(?<=\bI )<3(?= [a-zA-Z])", "love"),
    Rule(":;=^_<D¯", _SMILEY, _face),
    Rule("/", r"(?<!\S)/(?=[^/\s]{0,30}[ɐ-˿ðæŋ])[^/]{1,40}/", IMAGE_GAP),  # /fəˈnɛtɪks/ can only be seen
    Rule("/", r"(?<![\w/])(?<!\d )/?[ru]/(?=[A-Za-z]\w{3})", ""),  # /u/name
    Rule("/\\", rf"(?<![^\s\"'(])(?<![\d%€] )(?:{_PATH})", lambda m: PATH_GAP + "." * m[0].endswith(".")),
    Rule("<", r"(?<=[A-Za-z]{2})<([A-Za-z]\w*+)>", r" of \1"),  # List<String>
    Rule("<", r"(?<!\S)</([a-z]\w*+)>", r"slash \1"),
    Rule("<", r"</[a-zA-Z]\w*+>|<[a-zA-Z]\w*+(?: [\w-]++=[^<>]*+| ?/)>", CODE_GAP),
    Rule("<", r"(?<!\w)<([a-zA-Z][\w.-]*+)>", r"\1"),  # <name>
)


def remove_noise(text: str) -> str:
    if not text.isascii():
        text = re.sub("[★⭐]++☆*+", _stars, text.replace("⚠", " Warning: "))
        text = re.sub(f"(?:{PICTURE})++", _face, re.sub(r"(?<=\bI )[❤♥]", "love", text))
    return rewrite(text, _RULES)
