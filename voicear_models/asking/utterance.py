"""What a listener said: the question without what people put around it, or a request about the last reply."""

import re
from typing import Literal

from voicear_models.retrieval.words import WORD, plain_word

Request = Literal["yes", "no", "more", "another", "source", "again", "thanks", "stop"]

_GAP = r"[\s,.!?:;…—-]"
_NAMES = "alexa|siri|google|assistant|computer|jarvis|mycroft|nabu|cortana|bixby|echo|voicear"
_ASKS = r"(?=(?:what|why|how|when|where|which|who|is|are|can|could|do|does|did|should|will|tell|explain|please|i)\b)"
_SURELY_ASKS = r"(?=(?:what|why|how|when|where|which|who|tell me|(?:is|are|can|do|does|should) (?:i|you|it|there))\b)"
# A bare name is a wake word only before a question: "google maps won't load" is about Google.
_OPENING = re.compile(
    rf"{_GAP}*+(?:(?:(?:hey|hi|hello|ok|okay)(?:{_GAP}++(?:{_NAMES}|there))?|(?:{_NAMES})(?=,|{_GAP}++{_SURELY_ASKS})"
    rf"|(?:alexa|siri)(?= (?:{_ASKS}(?!\w+ not)|(?:yes|no|say|repeat|another|more|stop)\b))"
    rf"|u+[hm]+|erm?|h+m+|a+h+|oh|please|excuse me|(?:i have a |i've got a |just a )?quick question"
    rf"|(?:so|well|right|alright|sorry|actually|like|basically)(?=,|{_GAP}++(?:{_ASKS}|u[hm]\b|like\b))"
    rf"|(?:(?:can|could|would|will) you (?:please )?)?(?:tell me|let me know|explain(?: to me)?|find out)"
    rf"(?= (?:what|why|how|when|where|which|who|if|whether|is|are|can|do|does)\b)"
    rf"|(?:do you|does any(?:one|body)) (?:happen to )?know(?= (?:what|why|how|when|where|which|who|if|whether)\b)"
    rf"|i(?: was|'m| am)? (?:just )?(?:wonder(?:ing|ed)?|curious)(?! about)"
    rf"|i(?:'d like| would like| want| need) to know){_GAP}++)++",
    re.IGNORECASE,
)
_HESITATION = re.compile(r",? \b(?:u[hm]+|erm)\b,?(?= )", re.IGNORECASE)
_CLOSING = re.compile(r"(?:,? (?:please|thanks|thank you|by any chance)|, (?:alexa|siri))++(?=[.?! ]*$)", re.IGNORECASE)
_EMBEDDED = re.compile(r"(?:if|whether) ", re.IGNORECASE)

_POLITE = r"(?:(?:can|could|would|will) you )?(?:please )?"
_REQUESTS: dict[Request, str] = {
    "more": rf"(?:yes )?{_POLITE}(?:(?:tell|give) me |say |read |i want to (?:hear|know) )?"
    r"(?:some |a bit |a little )?more(?: details?| information| about (?:that|it|this))?"
    r"|go on|continue|keep going|carry on|what else|and then|then what|and|anything else"
    r"|is there more|is that all|elaborate",
    "another": rf"(?:no )?{_POLITE}(?:(?:give|read|tell) me |is there |are there |do you have |try |read )?"
    r"(?:another(?: one| answer| opinion)?|(?:a |any |the )?(?:different|other|next) (?:answers?|opinions?|one))"
    r"|next|what do (?:others|other people) (?:say|think)",
    "source": r"who (?:said|says|wrote) (?:that|this|it|so)|says who|whose answer (?:is|was) (?:that|this|it)"
    r"|(?:whats|what is) (?:the|your) source|source|where (?:is|was|did|does) (?:that|this|it) (?:come )?from"
    r"|wheres that from|where did you (?:get|hear|read|find) (?:that|this|it)(?: from)?|how do you know(?: that)?",
    "again": rf"{_POLITE}(?:(?:say|read) (?:that|it) again|say again|repeat(?: that| it| the answer)?(?: again)?)|again"
    r"|come again|one more time|pardon(?: me)?|what was that|what did you(?: just)? say|i didnt (?:catch|hear) that",
    "yes": r"(?:(?:yes|yeah|yep|yup|sure|ok|okay|alright|all right|of course|why not|go ahead|go on|please|do|do it"
    r"|read it(?: out| to me)?|lets hear it|thats (?:it|right|the one)|correct) ?)+",
    "no": r"(?:(?:no|nope|nah|not really|not that(?: one)?|dont|thats not (?:it|what i (?:asked|meant))"
    r"|thanks|thank you) ?)+",
    "thanks": r"(?:(?:great|good|cool|perfect) )?(?:thanks(?: a lot)?|thank you(?: very much)?|cheers)",
    "stop": r"stop|cancel|never ?mind|forget it|thats (?:all|enough)",
}
_ORDER: tuple[Request, ...] = ("more", "another", "source", "again", "thanks", "yes", "no", "stop")
_LONGEST_REQUEST = 10

_FRAGMENT = re.compile(r"(?:(?:and|but|or) )?(?:what|how) about |(?:and|but|or) (?:also )?", re.IGNORECASE)
_QUESTION_WORD = re.compile(r"(?:what|why|how|when|where|which|who|whose)(?:'?s)?\b", re.IGNORECASE)
_AUXILIARY = re.compile(
    r"(?:is|are|am|was|were|do|does|did|can|could|should|shall|will|wo|would|has|have|must|may|might)(?:n?'?t)?\b",
    re.IGNORECASE,
)


def question_in(utterance: str) -> str:
    """The utterance without wake words and fillers, unless nothing else was said."""
    said = " ".join(utterance.replace("’", "'").split())
    question = said
    if opening := _OPENING.match(said):
        question = said[opening.end() :]
        if re.search(r"(?:know|me|wonder\w*|out|curious)\W*$", opening[0], re.IGNORECASE) and _EMBEDDED.match(question):
            question = "is it true that " + question.partition(" ")[2]
    question = _CLOSING.sub("", _HESITATION.sub("", question))
    return question if WORD.search(question) else said


def request_in(utterance: str) -> Request | None:
    for text in (utterance, question_in(utterance)):
        words = [plain_word(word) for word in WORD.findall(text)]
        for name in _ORDER if len(words) <= _LONGEST_REQUEST else ():
            if re.fullmatch(_REQUESTS[name], " ".join(words)):
                return name
    return None


def without_link(question: str) -> tuple[str, bool]:
    """Take off an opening "and" or "what about". The flag says that the rest is no question by itself."""
    if not (link := _FRAGMENT.match(question)):
        return question, False
    rest = question[link.end() :]
    return rest, not (_QUESTION_WORD.match(rest) or _AUXILIARY.match(rest))


def wants_yes_or_no(question: str) -> bool:
    """Its last sentence opens on a verb such as "is" or "can", or it has such a clause and no "what" or "how"."""
    last = re.split(r"[.?!:] +(?=\w)", question)[-1]
    if _AUXILIARY.match(last):
        return True
    asks = re.search(rf"\b{_AUXILIARY.pattern} (?:i|it|that|this|they|we|you|there)\b", last, re.IGNORECASE)
    return bool(asks) and not re.search(rf"\b{_QUESTION_WORD.pattern}", last, re.IGNORECASE)
