"""Whether a sentence makes sense without the one before it, and without the page around it."""

import re

from voicear_text.speech import capitalize

# These only say how the sentence relates to the one before, so it stays true without them.
_LINKS = (
    "However|Therefore|Thus|Hence|Also|Additionally|In addition|Furthermore|Moreover|Besides|Anyway|Anyhow|Still|Yet|"
    "So|And|But|Plus|(?:With that|That) (?:being )?said|Having said that|Nevertheless|Nonetheless|Consequently|"
    "As a result|As such|On the other hand|In other words|In any case|Finally|Lastly|Second(?:ly)?|Third(?:ly)?|"
    "Similarly|Likewise|Again|Conversely|In contrast|Alternatively"
)
_CLAUSE_START = r"(?:I|you|we|it|they|there|the|if|an?|in|for|when|yes|no|this|my|your|to|some|most)\b"
_OTHER_LINKS = (
    "Now|In fact|Indeed|First(?:ly| of all| off)?|For (?:starters|one thing|that matter)|As a consequence|Accordingly|"
    "Because of (?:this|that)|For (?:this|that) reason|Given (?:this|that)|Despite (?:this|that)|Even so|Then again|"
    "(?:Or,? m|M)ore (?:precisely|exactly|specifically|importantly|accurately|to the point)|Specifically|In particular|"
    "That is to say|I mean|Put (?:another way|differently)|Further|On top of (?:this|that)|What's more|As well|"
    "By (?:contrast|comparison)|On the (?:flip side|contrary)|In the same way|(?:Al)?[Tt]hough|Instead|Rather|"
    "Alternately|BUT|HOWEVER|Either way|In any event|Regardless|After all|All in all|Last but not least|"
    "In (?:conclusion|summary|sum)|To (?:conclude|recap|summari[sz]e|sum (?:it |this )?up)"
)
# Other examples may be made up, and would be heard as facts or as advice.
_EXAMPLE = (
    r"For (?:example|instance),?"
    r"(?= (?:if|when|say|suppose|imagine|consider|let's|some|many|most|there"
    r"|(?:you|one) (?:can|could|might)|[A-Z]\w*) )"
)
_CONNECTIVE = re.compile(
    rf"(?:(?:{_LINKS}|{_OTHER_LINKS}),(?! and | or )|{_EXAMPLE}"
    r"|That is,(?! (?:[\w']+ ){0,3}[\w']+,| (?:unless|assuming|provided|until|as long)| if [^,]*$)"
    r"|(?:But|BUT)(?! not| only| for)|And(?! so on| yet| not)|And yet|Therefore|Thus(?! far)|Furthermore|Moreover"
    r"|Additionally|Nevertheless|Consequently|Alternat(?:iv)?ely(?= you)|Then(?= there(?:'s| is| are) the)"
    r"|(?:Or|OR),?(?= (?:you|it) (?:can|could|might|may)| if)|Also(?= note | keep in| remember| be aware)"
    rf"|So(?= (?:\w+(?:ly,|ing)|yeah|while|even|as long|now|by|with|unless|since|just|try|make|don't|all"
    r"|what|how|why|that's|that is|s?he|[A-Z]\w*)(?!\w))"
    rf"|(?:However|So|Also|Hence|Yet|Plus|Similarly|In fact|In addition|As a result|That (?:being )?said"
    rf"|On the other hand|In other words)(?! to be| to (?:the|an?|this) )(?= {_CLAUSE_START})) "
)
_STEP = re.compile(rf"(?:First|Second|Third|Finally|Lastly), (?!{_CLAUSE_START})")
_LEANS = re.compile(
    rf"\"?(?:(?:{_LINKS}|If so|If not),"
    r"|(?:This|That|These|Those|Such|It|Its|They|Their|Them|He|She|His|Her|Another|Others?|Which"
    r"|Both(?= are| of th| have| can| will)|Neither(?= is| of th)"
    r"|The (?:latter|former|same|other|above|rest|second|third|reason(?= is| for th| being))"
    r"|Otherwise|Instead(?! of)|Rather(?! than)|Then|Next|Or|However|Therefore|Thus|Hence|Also"
    r"|But|And|So|Yet|Additionally|Furthermore"
    r"|Moreover|Nevertheless|Consequently|Alternatively|Similarly|Finally|On the other hand|For (?:example|instance)"
    r"|(?:In|For|After|Because of|With|From|Given|Despite|To do|By doing|Doing|Apart from) (?:this|that|these|so)"
    r"|As (?:mentioned|stated|noted|said|shown) (?:above|before|earlier))(?![\w-]))"
)
# An "it" that stands for nothing, and a "this" that means the question, need no earlier sentence.
_STANDS_ALONE = re.compile(
    r"It (?:(?:\w+ly |all )?depends|seems|appears|turns out|looks like|sounds like|takes)\b"
    r"|It(?:'s| is| was| would be| may be| might be| can be)(?: not)?(?: \w+ly| very| quite| also| always| often)? "
    r"(?:(?:im)?possible|important|best|better|safe|fine|easy|easier|hard|difficult|common|true|likely|unlikely|worth|"
    r"necessary|recommended|normal|(?:il)?legal|a good idea|a myth|known|clear|unclear)(?: to| that| for| \w+ing)\b"
    r"|This (?:\w+ly )?depends\b|Those who\b|Other than (?!th)"
)
_POINTS_AWAY = re.compile(
    r"\b(?:(?:previous|other|earlier|existing|accepted|above|their|his|her|\w+'s) answers?"
    r"|in (?:the |a |your )?comments?|above[- ]?mentioned"
    r"|(?:mentioned|listed|shown|said|described|stated) (?:above|below|earlier)|you linked"
    r"|(?:this|these|those|the following) (?:links?|blog ?(?:posts?)?|page|videos?|pictures?|images?|charts?)"
    r"|(?:seen|found|available|see|look|read|listed|described|explained) here|here(?:'s| is) an? (?:link|video|picture)"
    r"|(?:at|from|see|on) a website)\b",
    re.IGNORECASE,
)


def points_away(text: str) -> bool:
    """Say whether the text points at something that only a reader has: a link, a picture, another answer."""
    return bool(_POINTS_AWAY.search(text))


def leans_back(text: str) -> bool:
    """Say whether the text opens on a word that refers to something said before: "This", "However", "The latter"."""
    return bool(_LEANS.match(text)) and not _STANDS_ALONE.match(text)


def connective_end(text: str, start: int = 0) -> int:
    """Where X starts in "However, X". Words that carry meaning, such as "Otherwise" or a step's "First", stay."""
    for _ in range(2):  # "So, again, X"
        rest = capitalize(text[start : start + 200])
        connective = _CONNECTIVE.match(rest)
        if connective and not _STEP.match(rest) and rest.count(" ", connective.end()) >= 2:
            start += connective.end()
    return start


def drop_connective(text: str) -> str:
    """Turn "However, X" into "X"."""
    return capitalize(text[start:]) if (start := connective_end(text)) else text
